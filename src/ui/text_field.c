#include "ui/text_field.h"

#define STB_TEXTEDIT_CHARTYPE uint32_t
#include <stb_textedit.h>

struct TextField {
    uint32_t *characters;
    int length, limit;
    bool concealed;
    STB_TexteditState state;
    Buffer bytes;
    Strings history;
    size_t recalled; // history.count when it is a new line
};

static void delete_characters(TextField *field, int at, int count) {
    field->length -= count;
    memmove(field->characters + at, field->characters + at + count,
            (size_t)(field->length - at) * sizeof(uint32_t));
}

static bool insert_characters(TextField *field, int at, const uint32_t *characters, int count) {
    if (field->length + count > field->limit)
        return false;
    memmove(field->characters + at + count, field->characters + at,
            (size_t)(field->length - at) * sizeof(uint32_t));
    memcpy(field->characters + at, characters, (size_t)count * sizeof(uint32_t));
    field->length += count;
    return true;
}

// The mouse does not place the cursor, so the editor needs no real widths.
static void lay_out_row(StbTexteditRow *row, const TextField *field, int start) {
    *row = (StbTexteditRow){.x1 = (float)(field->length - start),
                            .baseline_y_delta = 1,
                            .ymax = 1,
                            .num_chars = field->length - start};
}

// Keys are numbered above all characters.
#define EDIT_KEY(name) (0x200000 | (name))
enum { EDIT_WORD = 0x400000, EDIT_REDO = KEY_COUNT };

#define STB_TEXTEDIT_STRING TextField
#define STB_TEXTEDIT_STRINGLEN(field) ((field)->length)
#define STB_TEXTEDIT_LAYOUTROW lay_out_row
#define STB_TEXTEDIT_GETWIDTH(field, start, index) 1.0F
#define STB_TEXTEDIT_KEYTOTEXT(key) ((key) < EDIT_KEY(0) ? (key) : -1)
#define STB_TEXTEDIT_GETCHAR(field, index) ((field)->characters[index])
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_IS_SPACE(character) ((character) == ' ')
#define STB_TEXTEDIT_DELETECHARS delete_characters
#define STB_TEXTEDIT_INSERTCHARS insert_characters
#define STB_TEXTEDIT_K_SHIFT 0x800000
#define STB_TEXTEDIT_K_LEFT EDIT_KEY(KEY_LEFT)
#define STB_TEXTEDIT_K_RIGHT EDIT_KEY(KEY_RIGHT)
#define STB_TEXTEDIT_K_WORDLEFT (EDIT_KEY(KEY_LEFT) | EDIT_WORD)
#define STB_TEXTEDIT_K_WORDRIGHT (EDIT_KEY(KEY_RIGHT) | EDIT_WORD)
#define STB_TEXTEDIT_K_UP EDIT_KEY(KEY_UP)
#define STB_TEXTEDIT_K_DOWN EDIT_KEY(KEY_DOWN)
#define STB_TEXTEDIT_K_PGUP EDIT_KEY(KEY_PAGE_UP)
#define STB_TEXTEDIT_K_PGDOWN EDIT_KEY(KEY_PAGE_DOWN)
#define STB_TEXTEDIT_K_LINESTART EDIT_KEY(KEY_HOME)
#define STB_TEXTEDIT_K_LINEEND EDIT_KEY(KEY_END)
#define STB_TEXTEDIT_K_TEXTSTART (EDIT_KEY(KEY_HOME) | EDIT_WORD)
#define STB_TEXTEDIT_K_TEXTEND (EDIT_KEY(KEY_END) | EDIT_WORD)
#define STB_TEXTEDIT_K_DELETE EDIT_KEY(KEY_DELETE)
#define STB_TEXTEDIT_K_BACKSPACE EDIT_KEY(KEY_BACKSPACE)
#define STB_TEXTEDIT_K_UNDO EDIT_KEY(KEY_UNDO)
#define STB_TEXTEDIT_K_REDO EDIT_KEY(EDIT_REDO)
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb_textedit.h>

static void clear(TextField *field) {
    field->length = 0;
    stb_textedit_initialize_state(&field->state, true);
}

TextField *text_field_create(int limit) {
    TextField *field = NEW(TextField);
    field->characters = NEW_ARRAY(uint32_t, (size_t)limit);
    field->limit = limit;
    clear(field);
    return field;
}

void text_field_destroy(TextField *field) {
    if (!field)
        return;
    free(field->characters);
    VEC_FREE(&field->bytes);
    strings_free(&field->history);
    free(field);
}

void text_field_type(TextField *field, Slice text) {
    while (text.size) {
        uint32_t character = text_take_character(&text);
        stb_textedit_key(field, &field->state,
                         character < ' ' || character == 0x7f ? ' ' : (int)character);
    }
}

void text_field_set(TextField *field, const char *text) {
    clear(field);
    text_field_type(field, slice_of(text));
}

static void recall(TextField *field, size_t index) {
    field->recalled = index;
    text_field_set(field, index < field->history.count ? field->history.items[index] : "");
}

void text_field_press(TextField *field, KeyPress key) {
    if (key.name == KEY_UP && field->recalled) {
        recall(field, field->recalled - 1);
    } else if (key.name == KEY_DOWN && field->recalled < field->history.count) {
        recall(field, field->recalled + 1);
    } else if (key.name == KEY_SELECT_ALL) {
        field->state.select_start = 0;
        field->state.cursor = field->state.select_end = field->length;
    } else if (key.name == KEY_UNDO) {
        stb_textedit_key(field, &field->state,
                         key.shift ? STB_TEXTEDIT_K_REDO : STB_TEXTEDIT_K_UNDO);
    } else if (key.name != KEY_UP && key.name != KEY_DOWN) {
        stb_textedit_key(field, &field->state,
                         EDIT_KEY((int)key.name) | (key.shift ? STB_TEXTEDIT_K_SHIFT : 0) |
                             (key.control ? EDIT_WORD : 0));
    }
}

static Slice spell(TextField *field, int from, int to, bool concealed) {
    field->bytes.count = 0;
    for (int i = from; i < to; i++)
        text_put_character(&field->bytes, concealed ? U'•' : field->characters[i]);
    return field->bytes.count ? buffer_slice(&field->bytes) : slice_of("");
}

static Slice text_between(TextField *field, int from, int to) {
    return spell(field, from, to, field->concealed);
}

Slice text_field_text(TextField *field) {
    return spell(field, 0, field->length, false);
}

Slice text_field_shown(TextField *field) {
    return text_between(field, 0, field->length);
}

void text_field_conceal(TextField *field) {
    field->concealed = true;
}

void text_field_submit(TextField *field) {
    Slice text = text_field_text(field);
    if (text.size)
        VEC_PUSH(&field->history, string_format("%.*s", SLICE_PRINT(text)));
    recall(field, field->history.count);
}

static float width_between(TextField *field, Canvas *canvas, Font font, int from, int to) {
    return canvas_text_width(canvas, font, text_between(field, from, to));
}

void text_field_draw(TextField *field, Canvas *canvas, Rect rect, Font font) {
    // A long line scrolls, so that the cursor stays in view.
    const STB_TexteditState *state = &field->state;
    int first = state->cursor, last = state->cursor;
    float used = 0;
    while (first && (used += width_between(field, canvas, font, first - 1, first)) < rect.width)
        first--;
    while (last < field->length &&
           (used += width_between(field, canvas, font, last, last + 1)) < rect.width)
        last++;
    int from = CLAMP(MIN(state->select_start, state->select_end), first, last);
    int to = CLAMP(MAX(state->select_start, state->select_end), first, last);
    if (from < to)
        canvas_box(canvas,
                   (Rect){rect.x + width_between(field, canvas, font, first, from), rect.y,
                          width_between(field, canvas, font, from, to), rect.height},
                   (Pixel){50, 100, 150, 255});
    canvas_text(canvas, rect.x, rect.y, text_between(field, first, last),
                (TextStyle){font, COLOR_TEXT, 0});
    canvas_box(canvas,
               (Rect){rect.x + width_between(field, canvas, font, first, state->cursor), rect.y + 1,
                      2, rect.height - 2},
               COLOR_ACCENT);
}
