#include "editor/form_rows.h"

#include "sim/components.h"

#include <stdio.h>
#include <strings.h>
#include <xxhash.h>

#define COLOR_HOVER ((Pixel){48, 70, 104, 255})
#define COLOR_LIT ((Pixel){40, 92, 132, 255})
#define HELP_HEIGHT 50.0F
#define PICTURE_ROW 36.0F
#define BAR_WIDTH 6.0F
#define RESET_WIDTH 20.0F
#define LABEL_SHARE 0.34F
#define SCROLL_STEP (3 * (FORM_ROW + FORM_GAP))
// The bar is no stop for the focus, so it has a number that no widget has.
#define BAR_GRIP (SIZE_MAX - 1)
enum { TYPED_LIMIT = 1024 };
enum { FOLD_OPEN = 1, FOLD_SHUT };

// A value that would not do.
typedef struct {
    FormScope control, scope;
    char *typed, *why;
} Refusal;

typedef struct {
    char *name, *note;
    uint16_t picture;
} Option;

typedef struct {
    FormScope control, asked; // 0 if there is none
    bool open, opening, any, pictured;
    Text title;
    TextField *search;
    VEC(Option) options;
    VEC(const Option *) found;
    size_t first, marked; // among those found
    size_t opener;        // the widget that gets the focus back
} Picker;

struct Form {
    Ui *ui;
    const Content *content;
    uint64_t subject;
    Rect whole, view, labelled;
    float scroll, used;
    FormScope scope;
    Text help;
    bool pointed;       // the help is for what is under the pointer
    bool moved, tabbed; // the keys moved the focus at the end of the last frame
    Table folds;        // a control -> how the user has left it
    FormScope typing;   // the entry that the keyboard belongs to, or 0
    bool typing_seen, typing_fresh, settling;
    TextField *field;
    FormScope entered; // the control that last gave a value
    Buffer value;
    VEC(Refusal) refusals;
    Picker picker;
};

Form *form_create(void) {
    Form *form = NEW(Form);
    form->field = text_field_create(TYPED_LIMIT);
    form->picker.search = text_field_create(TYPED_LIMIT);
    return form;
}

static void drop_refusal(Form *form, Refusal *refusal) {
    if (!refusal)
        return;
    free(refusal->typed);
    free(refusal->why);
    *refusal = form->refusals.items[--form->refusals.count];
}

static void shut_picker(Picker *picker) {
    VEC_EACH (option, &picker->options) {
        free(option->name);
        free(option->note);
    }
    picker->options.count = picker->first = picker->marked = 0;
    picker->open = picker->pictured = false;
    text_field_set(picker->search, "");
}

static void start_afresh(Form *form) {
    VEC_EACH (refusal, &form->refusals) {
        free(refusal->typed);
        free(refusal->why);
    }
    form->refusals.count = 0;
    shut_picker(&form->picker);
    form->scroll = 0;
    form->typing = form->picker.control = 0;
}

void form_destroy(Form *form) {
    if (!form)
        return;
    start_afresh(form);
    text_field_destroy(form->field);
    text_field_destroy(form->picker.search);
    VEC_FREE(&form->picker.options);
    VEC_FREE(&form->picker.found);
    VEC_FREE(&form->refusals);
    VEC_FREE(&form->value);
    table_free(&form->folds);
    free(form);
}

void form_begin(Form *form, Ui *ui, const Content *content, Rect rect, uint64_t subject) {
    if (subject != form->subject)
        start_afresh(form);
    form->ui = ui;
    form->content = content;
    form->scope = form->subject = subject;
    form->whole = form->view = rect;
    form->view.height -= HELP_HEIGHT + 2 * FORM_GAP;
    form->view.width -= BAR_WIDTH + FORM_GAP;
    form->used = 0;
    form->help.bytes[0] = 0;
    form->pointed = form->typing_seen = false;
}

bool form_typing(const Form *form) {
    return form->typing || form->picker.open;
}

void form_settle(Form *form) {
    form->settling = true;
}

const Content *form_content(const Form *form) {
    return form->content;
}

static FormScope named(const Form *form, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), form->scope) | 1;
}

FormScope form_enter(Form *form, const char *name) {
    FormScope outer = form->scope;
    form->scope = named(form, name);
    return outer;
}

void form_leave(Form *form, FormScope outer) {
    VEC_EACH (refusal, &form->refusals)
        if (refusal->scope == form->scope)
            form_note(form, refusal->why, FORM_COLOR_BAD);
    form->scope = outer;
}

static bool shows(const Form *form, Rect rect) {
    return !form->picker.open && rect.y > form->view.y - 1 &&
           rect.y + rect.height < form->view.y + form->view.height + 1;
}

static Rect take_row(Form *form, float height, float gap) {
    Rect row = {form->view.x, form->view.y + form->used - form->scroll, form->view.width, height};
    form->used += height + gap;
    return row;
}

Rect form_row(Form *form) {
    return take_row(form, FORM_ROW, FORM_GAP);
}

// What is pointed at comes before what has the focus.
static void offer_help(Form *form, Rect rect, const char *label, const char *help) {
    bool pointed = ui_points_at(form->ui, rect);
    if (!help || !shows(form, rect) ||
        !(pointed || (!form->pointed && rects_meet(rect, form->ui->focus_rect))))
        return;
    form->pointed = pointed;
    snprintf(form->help.bytes, sizeof form->help.bytes, "%s%s%s", label, *label ? ": " : "", help);
}

static Rect control_of(Rect row) {
    cut_left(&row, row.width * LABEL_SHARE, FORM_GAP);
    cut_right(&row, RESET_WIDTH, 1);
    return row;
}

Rect form_labelled(Form *form, const char *label, const char *help, bool own) {
    Rect row = form->labelled = form_row(form);
    offer_help(form, row, label, help);
    if (shows(form, row)) {
        if (own)
            canvas_box(form->ui->canvas, (Rect){row.x, row.y + 3, 3, row.height - 6}, COLOR_ACCENT);
        ui_label(form->ui, (Rect){row.x + 8, row.y, row.width * LABEL_SHARE - 8, row.height}, label,
                 (TextStyle){FONT_SMALL, own ? COLOR_TEXT : COLOR_DIM, 0});
    }
    return control_of(row);
}

Rect form_continued(Form *form) {
    return control_of(form_row(form));
}

Rect form_heighten(Form *form, Rect rect) {
    form->used += PICTURE_ROW - rect.height;
    rect.height = PICTURE_ROW;
    return rect;
}

bool form_end_button(Form *form, SmallLook look) {
    Rect row = form->labelled;
    look.bare = true;
    return form_button(form, cut_right(&row, RESET_WIDTH, 0), look);
}

void form_heading(Form *form, const char *text) {
    form->used += form->used > 0 ? 2 * FORM_GAP : 0;
    Rect row = form_row(form);
    if (!shows(form, row))
        return;
    ui_label(form->ui, row, text, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    canvas_box(form->ui->canvas, cut_bottom(&row, 1, 0), FORM_COLOR_EDGE);
}

Rect form_fold(Form *form, const char *name, const char *label, int buttons, bool *open) {
    Key key = key_of(named(form, name));
    if (table_number(&form->folds, key))
        *open = table_number(&form->folds, key) == FOLD_OPEN;
    char text[256];
    snprintf(text, sizeof text, "%s %s", *open ? "▾" : "▸", label);
    Rect row = form_row(form), end = cut_right(&row, (float)buttons * FORM_ROW, 0);
    bool cut = canvas_text_width(form->ui->canvas, FONT_SMALL, slice_of(text)) > row.width - 12;
    if (form_button(form, row, (SmallLook){text, cut ? label : NULL, .left = true, .lit = *open}))
        table_set_number(&form->folds, key, *open ? FOLD_SHUT : FOLD_OPEN);
    return end;
}

void form_unfold(Form *form, const char *name) {
    table_set_number(&form->folds, key_of(named(form, name)), FOLD_OPEN);
}

void form_note(Form *form, const char *text, Pixel color) {
    Canvas *canvas = form->ui->canvas;
    for (Slice rest = slice_of(text); rest.size;) {
        Rect row = take_row(form, canvas_line_height(FONT_SMALL), 0);
        Slice line = canvas_take_line(canvas, FONT_SMALL, &rest, row.width - 8);
        if (shows(form, row))
            canvas_text(canvas, row.x + 8, row.y, line, (TextStyle){FONT_SMALL, color, 0});
    }
    form->used += FORM_GAP;
}

void form_swatch(Form *form, Rect rect, Pixel color) {
    if (shows(form, rect))
        canvas_box(form->ui->canvas, rect, color);
}

static void draw_label(Ui *ui, Rect rect, SmallLook look) {
    if (look.picture)
        canvas_picture(ui->canvas, rect_inset(cut_left(&rect, PICTURE_ROW, 0), 1, 1), look.content,
                       look.picture - 1, (Pixel){255, 255, 255, 255});
    if (look.note && *look.note)
        ui_label(
            ui,
            cut_right(&rect, canvas_text_width(ui->canvas, FONT_SMALL, slice_of(look.note)) + 6, 0),
            look.note, (TextStyle){FONT_SMALL, look.note_color, 0});
    Pixel color = look.disabled           ? FORM_COLOR_FAINT
                  : look.dim              ? COLOR_DIM
                  : look.bare && look.lit ? COLOR_ACCENT
                                          : COLOR_TEXT;
    bool sign = text_length(slice_of(look.label)) == 1 && !look.left;
    ui_label(ui, rect_inset(rect, look.left ? 6 : 1, 0), look.label,
             (TextStyle){sign ? FONT_TEXT : FONT_SMALL, color, look.left ? 0 : 0.5F});
}

bool small_button(Ui *ui, Rect rect, SmallLook look) {
    Touch touch = ui_touch(ui, rect);
    bool hovered = touch.hovered && !look.disabled;
    if (!look.bare || hovered)
        canvas_box(ui->canvas, rect,
                   look.lit && !look.bare ? COLOR_LIT
                   : hovered              ? COLOR_HOVER
                                          : FORM_COLOR_FACE);
    if (touch.focused && !ui->pointing)
        canvas_frame(ui->canvas, rect, 1, COLOR_ACCENT);
    draw_label(ui, rect, look);
    bool worked =
        !look.disabled && (touch.clicked || (touch.focused && ui_take_key(ui, KEY_ENTER)));
    ui->clicked |= worked;
    return worked;
}

// One that is out of view keeps its place in the order, and comes into view with the focus.
static Touch touch_hidden(Form *form, Rect rect) {
    if (form->picker.open)
        return (Touch){0};
    Touch touch = ui_touch(form->ui, (Rect){rect.x, rect.y, 0, rect.height});
    if (touch.focused && form->moved)
        form->scroll += rect.y < form->view.y
                            ? rect.y - form->view.y
                            : rect.y + rect.height - form->view.y - form->view.height;
    return touch;
}

bool form_button(Form *form, Rect rect, SmallLook look) {
    if (!shows(form, rect)) {
        touch_hidden(form, rect);
        return false;
    }
    offer_help(form, rect, "", look.help);
    look.content = form->content;
    return small_button(form->ui, rect, look);
}

static Refusal *refusal_of(const Form *form, FormScope control) {
    VEC_EACH (refusal, &form->refusals)
        if (refusal->control == control)
            return refusal;
    return NULL;
}

static void keep_value(Form *form, Slice value) {
    form->value.count = 0;
    buffer_print(&form->value, "%.*s", SLICE_PRINT(value));
}

static const char *give_value(Form *form, FormScope control) {
    drop_refusal(form, refusal_of(form, control));
    form->entered = control;
    return form->value.items;
}

void form_refuse(Form *form, const char *why) {
    drop_refusal(form, refusal_of(form, form->entered));
    VEC_PUSH(&form->refusals,
             (Refusal){form->entered, form->scope,
                       string_format("%.*s", SLICE_PRINT(buffer_slice(&form->value))),
                       string_copy(why)});
}

void form_start_typing(Form *form, const char *name) {
    form->typing = named(form, name);
    form->typing_fresh = form->typing_seen = true;
}

// Returns whether that is the end of it.
static bool take_typing(Form *form, Touch touch) {
    Ui *ui = form->ui;
    KeyPress key = ui->key;
    text_field_type(form->field, buffer_slice(&ui->typed));
    ui->typed.count = 0;
    if (key.name == KEY_TAB || key.name == KEY_UP || key.name == KEY_DOWN)
        return true;
    if (key.name > KEY_TAB && key.name != KEY_PAGE_UP && key.name != KEY_PAGE_DOWN &&
        ui_take_key(ui, key.name))
        text_field_press(form->field, key);
    return ui_take_key(ui, KEY_ENTER) || form->settling || (ui->pressed && !touch.hovered);
}

const char *form_entry(Form *form, Rect rect, const char *name, SmallLook look) {
    Ui *ui = form->ui;
    FormScope control = named(form, name);
    bool shown = shows(form, rect), ended = false;
    size_t index = ui->widgets.count;
    Touch touch = shown ? ui_touch(ui, rect) : touch_hidden(form, rect);
    Refusal *refusal = refusal_of(form, control);
    const char *before = look.label;
    look.label = refusal ? refusal->typed : before;
    // On the release, so that the press has ended the typing in any other.
    if (!form->typing &&
        (touch.clicked || (touch.focused && (form->tabbed || ui_take_key(ui, KEY_ENTER)))))
        form_start_typing(form, name);
    bool typing = form->typing == control;
    if (typing && form->typing_fresh) {
        text_field_set(form->field, look.label);
        text_field_press(form->field, (KeyPress){.name = KEY_SELECT_ALL});
        form->typing_fresh = false;
        ui->focus = index;
    }
    form->typing_seen |= typing;
    if (shown) {
        offer_help(form, rect, "", look.help);
        canvas_box(ui->canvas, rect, FORM_COLOR_WELL);
        canvas_frame(ui->canvas, rect, 1,
                     refusal                                      ? FORM_COLOR_BAD
                     : typing || (touch.focused && !ui->pointing) ? COLOR_ACCENT
                     : touch.hovered                              ? COLOR_DIM
                                                                  : FORM_COLOR_EDGE);
        look.left = true;
        if (!typing)
            draw_label(ui, rect, look);
    }
    if (typing && ui_take_key(ui, KEY_ESCAPE)) {
        drop_refusal(form, refusal);
        form->typing = 0;
    } else if (typing) {
        ended = take_typing(form, touch);
    }
    if (typing && shown)
        text_field_draw(form->field, ui->canvas,
                        rect_centred(rect, rect.width - 12, canvas_line_height(FONT_SMALL)),
                        FONT_SMALL);
    if (!ended)
        return NULL;
    form->typing = 0;
    keep_value(form, text_field_text(form->field));
    const char *value = give_value(form, control);
    return strcmp(value, before) != 0 ? value : NULL;
}

const char *form_picker(Form *form, Rect rect, const char *name, SmallLook look) {
    Picker *picker = &form->picker;
    FormScope control = named(form, name);
    size_t index = form->ui->widgets.count;
    picker->opening = form_button(form, rect, look) || picker->asked == control;
    if (picker->opening) {
        picker->asked = 0;
        picker->control = control;
        picker->opener = index;
        picker->open = true;
    }
    if (picker->open || picker->control != control)
        return NULL;
    picker->control = 0;
    return give_value(form, control);
}

void form_start_picking(Form *form, const char *name) {
    form->picker.asked = named(form, name);
}

bool form_opens(Form *form, const char *title, bool any) {
    Picker *picker = &form->picker;
    if (!picker->opening)
        return false;
    picker->opening = false;
    picker->any = any;
    snprintf(picker->title.bytes, sizeof picker->title.bytes, "%s", title);
    return true;
}

void form_offer(Form *form, const char *name, const char *note, uint16_t picture) {
    VEC_PUSH(&form->picker.options,
             (Option){string_copy(name), string_copy(note ? note : ""), picture});
    form->picker.pictured |= picture != 0;
}

uint16_t name_picture(const Content *content, NameKind kind, NameId id) {
    if (kind == KIND_RECIPE)
        return name_picture(content, KIND_ARCHETYPE, content->recipes[id].output.item);
    const Look *look =
        kind == KIND_ARCHETYPE ? archetype_component(content, id, &look_fields) : NULL;
    NameId sprite = kind == KIND_SPRITE    ? id
                    : kind == KIND_BLOCK   ? content->blocks[id].sprite
                    : kind == KIND_CONDUIT ? content->conduits[id].sprite
                    : look                 ? look->sprite
                                           : 0;
    return sprite ? (uint16_t)(content->sprites[sprite].first + 1) : 0;
}

uint16_t picture_of_name(const Content *content, NameKind kind, const char *name) {
    NameId id = 0;
    return kind < KIND_COUNT && names_find(&content->names[kind], slice_of(name), &id)
               ? name_picture(content, kind, id)
               : 0;
}

void form_offer_names(Form *form, NameKind kind) {
    for (NameId id = 1; id < names_count(&form->content->names[kind]); id++)
        form_offer(form, content_name(form->content, kind, id), NULL,
                   name_picture(form->content, kind, id));
}

bool search_matches(Slice search, const char *text) {
    for (Slice word = text_take_word(&search); word.size; word = text_take_word(&search)) {
        const char *at = text;
        while (*at && strncasecmp(at, word.bytes, word.size) != 0)
            at++;
        if (!*at)
            return false;
    }
    return true;
}

// What was typed exactly comes first. NULL stands for it if it is a new word.
static void find_options(Picker *picker, Slice search) {
    picker->found.count = 0;
    VEC_EACH (option, &picker->options)
        if (!picker->found.count && search.size && text_is(search, option->name))
            VEC_PUSH(&picker->found, option);
    const Option *exact = picker->found.count ? picker->found.items[0] : NULL;
    if (!exact && picker->any && search.size)
        VEC_PUSH(&picker->found, NULL);
    VEC_EACH (option, &picker->options)
        if (option != exact && search_matches(search, option->name))
            VEC_PUSH(&picker->found, option);
}

static void draw_picker(Form *form) {
    Picker *picker = &form->picker;
    Ui *ui = form->ui;
    Rect rest = form->whole, top = cut_top(&rest, FORM_ROW, FORM_GAP);
    canvas_box(ui->canvas, form->whole, FORM_COLOR_PANEL);
    bool leaves = small_button(ui, cut_right(&top, 60, FORM_GAP), (SmallLook){.label = "Cancel"}) ||
                  ui_take_key(ui, KEY_ESCAPE);
    ui_label(ui, top, picker->title.bytes, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    int step = ui_take_key(ui, KEY_DOWN) - ui_take_key(ui, KEY_UP);
    if (ui->typed.count || ui->key.name == KEY_BACKSPACE)
        picker->first = picker->marked = 0;
    // The wheel is for the list.
    KeyPress key = ui->key;
    bool scrolls = ui_take_key(ui, KEY_PAGE_UP) || ui_take_key(ui, KEY_PAGE_DOWN);
    ui->focus = ui->widgets.count;
    bool takes = ui_text_field(ui, cut_top(&rest, 32, 2 * FORM_GAP), picker->search,
                               picker->any ? "Search, or type a new one" : "Search");
    ui->key = scrolls ? key : ui->key;
    Slice search = text_trim(text_field_text(picker->search));
    find_options(picker, search);
    size_t count = picker->found.count;
    if (step > 0 ? picker->marked + 1 < count : step && picker->marked)
        picker->marked += (size_t)step;
    ListRows rows =
        ui_list(ui, rest, count, picker->pictured ? PICTURE_ROW : FORM_ROW, &picker->first);
    if (step && (picker->marked < rows.first || picker->marked >= rows.end))
        picker->first = picker->marked - (step > 0 ? rows.end - rows.first - 1 : 0);
    for (size_t i = rows.first; i < rows.end; i++) {
        const Option *option = picker->found.items[i];
        char fresh[256];
        snprintf(fresh, sizeof fresh, "New: %.*s", SLICE_PRINT(search));
        const char *label = !option ? fresh : *option->name ? option->name : "(none)";
        if (small_button(
                ui, list_row(rows, i),
                (SmallLook){label, .left = true, .lit = i == picker->marked,
                            .content = form->content, .picture = option ? option->picture : 0,
                            .note = option ? option->note : NULL, .note_color = COLOR_DIM})) {
            picker->marked = i;
            takes = true;
        }
    }
    if (!count)
        ui_paragraph(ui, rest, "Nothing matches.", (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    if (takes && picker->marked < count) {
        const Option *option = picker->found.items[picker->marked];
        keep_value(form, option ? slice_of(option->name) : search);
    } else if (leaves) {
        picker->control = 0;
    } else {
        return;
    }
    shut_picker(picker);
    ui->focus = picker->opener;
}

static void scroll(Form *form) {
    Ui *ui = form->ui;
    Rect view = form->view, bar = {view.x + view.width + FORM_GAP, view.y, BAR_WIDTH, view.height};
    if (ui_points_at(ui, form->whole) || rects_meet(ui->focus_rect, view) > ui->pointing)
        form->scroll +=
            SCROLL_STEP * (float)(ui_take_key(ui, KEY_PAGE_DOWN) - ui_take_key(ui, KEY_PAGE_UP));
    if (ui->pressed && ui_points_at(ui, rect_inset(bar, -FORM_GAP, 0)))
        ui->gripped = BAR_GRIP;
    if (ui->gripped == BAR_GRIP)
        form->scroll = (ui->y - bar.y) / bar.height * form->used - view.height / 2;
    form->scroll = CLAMP(form->scroll, 0, MAX(form->used - view.height, 0));
    if (form->used <= view.height)
        return;
    float share = bar.height / form->used;
    canvas_box(ui->canvas, bar, FORM_COLOR_WELL);
    canvas_box(ui->canvas,
               (Rect){bar.x, bar.y + form->scroll * share, bar.width, view.height * share},
               FORM_COLOR_FAINT);
}

void form_end(Form *form) {
    Ui *ui = form->ui;
    if (!form->typing_seen)
        form->typing = 0;
    form->settling = false;
    form->tabbed = ui->key.name == KEY_TAB;
    form->moved = form->tabbed || ui->key.name == KEY_UP || ui->key.name == KEY_DOWN;
    if (form->picker.open) {
        draw_picker(form);
        return;
    }
    scroll(form);
    Rect rest = form->whole, help = cut_bottom(&rest, HELP_HEIGHT, 0);
    canvas_box(ui->canvas, cut_top(&help, 1, 1), FORM_COLOR_EDGE);
    ui_paragraph(ui, help, form->help.bytes, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
}
