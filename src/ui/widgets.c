#include "ui/widgets.h"

#include <stdio.h>

#define COLOR_EDGE ((Pixel){58, 76, 104, 255})
#define COLOR_FACE ((Pixel){32, 46, 70, 255})
#define COLOR_HOVER ((Pixel){48, 70, 104, 255})
#define COLOR_LIT ((Pixel){40, 92, 132, 255})
#define COLOR_WELL ((Pixel){8, 12, 21, 255})
#define COLOR_OFF ((Pixel){22, 29, 43, 255})
#define COLOR_FAINT ((Pixel){120, 133, 153, 255})
#define TEXT_INSET 12.0F
#define SCROLL_BAR_WIDTH 8.0F
#define LIST_GAP 4.0F
enum { ROWS_SCROLLED = 3 };

static void draw_face(Ui *ui, Rect rect, Pixel color, Touch touch) {
    canvas_box(ui->canvas, rect, color);
    if (touch.focused)
        canvas_frame(ui->canvas, rect, 2, COLOR_ACCENT);
    else if (touch.hovered)
        canvas_frame(ui->canvas, rect, 1, COLOR_DIM);
}

static bool is_worked(Ui *ui, Touch touch) {
    bool worked = touch.clicked || (touch.focused && ui_take_key(ui, KEY_ENTER));
    ui->clicked |= worked;
    return worked;
}

// -1, 0 or 1.
static int take_sideways(Ui *ui, Touch touch) {
    return touch.focused ? ui_take_key(ui, KEY_RIGHT) - ui_take_key(ui, KEY_LEFT) : 0;
}

Rect ui_panel(Ui *ui, Rect rect, const char *title) {
    canvas_box(ui->canvas, rect, COLOR_PANEL);
    canvas_frame(ui->canvas, rect, 1, COLOR_EDGE);
    canvas_box(ui->canvas, (Rect){rect.x, rect.y, rect.width, 3}, COLOR_ACCENT);
    Rect inside = rect_inset(rect, PANEL_PADDING, PANEL_PADDING);
    if (title)
        ui_label(ui, cut_top(&inside, 32, PANEL_TITLE_HEIGHT - 32), title,
                 (TextStyle){FONT_TITLE, COLOR_TEXT, 0});
    return inside;
}

void ui_label(Ui *ui, Rect rect, const char *text, TextStyle style) {
    Slice whole = slice_of(text), rest = whole;
    float y = rect.y + (rect.height - canvas_line_height(style.font)) / 2;
    if (canvas_text_width(ui->canvas, style.font, whole) <= rect.width) {
        canvas_text(ui->canvas, rect.x + rect.width * style.align, y, whole, style);
        return;
    }
    style.align = 0;
    float room = rect.width - canvas_text_width(ui->canvas, style.font, slice_of("…"));
    Slice shown = {text, 0};
    for (text_take_character(&rest);
         rest.size &&
         canvas_text_width(ui->canvas, style.font, (Slice){text, whole.size - rest.size}) <= room;
         text_take_character(&rest))
        shown.size = whole.size - rest.size;
    canvas_text(ui->canvas, rect.x + canvas_text(ui->canvas, rect.x, y, shown, style), y,
                slice_of("…"), style);
}

void ui_paragraph(Ui *ui, Rect rect, const char *text, TextStyle style) {
    float height = canvas_line_height(style.font);
    for (Slice rest = slice_of(text); rest.size && rect.height >= height;)
        canvas_text(ui->canvas, rect.x + rect.width * style.align, cut_top(&rect, height, 0).y,
                    canvas_take_line(ui->canvas, style.font, &rest, rect.width), style);
}

void ui_plate(Ui *ui, float x, float y, const char *text, TextStyle style) {
    float width = canvas_text_width(ui->canvas, style.font, slice_of(text));
    canvas_box(
        ui->canvas,
        (Rect){x - width * style.align - 8, y - 2, width + 16, canvas_line_height(style.font) + 4},
        COLOR_PLATE);
    canvas_text(ui->canvas, x, y, slice_of(text), style);
}

void ui_tooltip(Ui *ui, Rect about, const char *text) {
    Rect rect =
        rect_centred(about, canvas_text_width(ui->canvas, FONT_BOLD, slice_of(text)) + 16, 26);
    rect.y = about.y - rect.height - 2;
    canvas_box(ui->canvas, rect, COLOR_WELL);
    canvas_frame(ui->canvas, rect, 1, COLOR_DIM);
    ui_label(ui, rect, text, (TextStyle){FONT_BOLD, COLOR_TEXT, 0.5F});
}

bool ui_button_as(Ui *ui, Rect rect, ButtonLook look) {
    Touch touch = ui_touch(ui, rect);
    draw_face(ui, rect,
              look.disabled   ? COLOR_OFF
              : look.lit      ? COLOR_LIT
              : touch.hovered ? COLOR_HOVER
              : look.faded    ? COLOR_OFF
                              : COLOR_FACE,
              touch);
    Rect inside = rect_inset(rect, TEXT_INSET, 0);
    cut_left(&inside, look.indent, 0);
    if (look.note) {
        float width = canvas_text_width(ui->canvas, FONT_SMALL, slice_of(look.note)) + 1;
        ui_label(ui, cut_right(&inside, MIN(width, inside.width * 0.55F), ROW_GAP), look.note,
                 (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    }
    ui_label(ui, inside, look.label,
             (TextStyle){FONT_BOLD,
                         look.disabled ? COLOR_FAINT
                         : look.faded  ? COLOR_DIM
                                       : COLOR_TEXT,
                         look.note ? 0 : 0.5F});
    return !look.disabled && is_worked(ui, touch);
}

bool ui_button(Ui *ui, Rect rect, const char *label) {
    return ui_button_as(ui, rect, (ButtonLook){.label = label});
}

bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *on) {
    Touch touch = ui_touch(ui, rect);
    bool worked = is_worked(ui, touch);
    *on ^= worked;
    draw_face(ui, rect, touch.hovered ? COLOR_HOVER : COLOR_FACE, touch);
    Rect inside = rect_inset(rect, TEXT_INSET, 0),
         box = rect_centred(cut_left(&inside, 20, TEXT_INSET), 20, 20);
    canvas_box(ui->canvas, box, *on ? COLOR_ACCENT : COLOR_WELL);
    if (*on)
        ui_label(ui, box, "✓", (TextStyle){FONT_BOLD, COLOR_WELL, 0.5F});
    else
        canvas_frame(ui->canvas, box, 1, COLOR_DIM);
    ui_label(ui, inside, label, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    return worked;
}

bool ui_slider(Ui *ui, Rect rect, SliderRange range, double *value) {
    Touch touch = ui_touch(ui, rect);
    Rect track = rect_centred(rect, rect.width - 3 * TEXT_INSET, 6);
    double before = *value, span = range.high - range.low;
    int steps = take_sideways(ui, touch);
    if (touch.gripped || steps) {
        double wanted = steps ? before + steps * range.step
                              : range.low + span * (ui->x - track.x) / track.width;
        wanted = round(wanted / range.step) * range.step;
        *value = CLAMP(wanted, range.low, range.high);
    }
    double share = (*value - range.low) / span;
    draw_face(ui, rect, touch.hovered ? COLOR_HOVER : COLOR_FACE, touch);
    ui_progress(ui, track, share);
    canvas_box(ui->canvas, (Rect){track.x + track.width * (float)share - 4, track.y - 7, 8, 20},
               COLOR_TEXT);
    return *value != before;
}

bool ui_choice(Ui *ui, Rect rect, const char *const *choices, size_t *chosen) {
    Touch touch = ui_touch(ui, rect);
    size_t count = 1, before = *chosen;
    while (choices[count])
        count++;
    int steps = take_sideways(ui, touch);
    if (is_worked(ui, touch))
        steps = touch.clicked && ui->x < rect.x + rect.width / 4 ? -1 : 1;
    *chosen = (before + (steps < 0 ? count - 1 : (size_t)steps)) % count;
    draw_face(ui, rect, touch.hovered ? COLOR_HOVER : COLOR_FACE, touch);
    TextStyle arrow = {FONT_TEXT, count > 1 ? COLOR_ACCENT : COLOR_FAINT, 0.5F};
    ui_label(ui, cut_left(&rect, rect.height, 0), "◀", arrow);
    ui_label(ui, cut_right(&rect, rect.height, 0), "▶", arrow);
    ui_label(ui, rect, choices[*chosen], (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
    return *chosen != before;
}

bool ui_text_field(Ui *ui, Rect rect, TextField *field, const char *hint) {
    Touch touch = ui_touch(ui, rect);
    KeyPress key = ui->key;
    if (touch.focused && ui->key_is_pad && ui_take_key(ui, KEY_ENTER))
        ui->keypad = (Keypad){.open = true, .high = rect.y > ui->screen.height / 2};
    if (touch.focused) {
        text_field_type(field, buffer_slice(&ui->typed));
        // A gamepad has no Tab, so its cross must always lead out of the field.
        bool edits =
            key.name > KEY_TAB && key.name != KEY_UP && key.name != KEY_DOWN && !ui->key_is_pad;
        if (edits && ui_take_key(ui, key.name))
            text_field_press(field, key);
    }
    canvas_frame(ui->canvas, rect, 1, COLOR_EDGE);
    draw_face(ui, rect_inset(rect, 1, 1), COLOR_WELL, touch);
    Rect line = rect_centred(rect, rect.width - 2 * TEXT_INSET, canvas_line_height(FONT_TEXT));
    char *text = text_printable(text_field_shown(field));
    if (!*text || !touch.focused)
        ui_label(ui, line, *text ? text : hint,
                 (TextStyle){FONT_TEXT, *text ? COLOR_TEXT : COLOR_FAINT, 0});
    free(text);
    if (touch.focused)
        text_field_draw(field, ui->canvas, line, FONT_TEXT);
    return touch.focused && ui_take_key(ui, KEY_ENTER);
}

void ui_progress(Ui *ui, Rect rect, double share) {
    ui_meter(ui, rect, share, COLOR_ACCENT);
}

void ui_meter(Ui *ui, Rect rect, double share, Pixel color) {
    canvas_box(ui->canvas, rect, COLOR_WELL);
    rect.width *= (float)CLAMP(share, 0, 1);
    canvas_box(ui->canvas, rect, color);
}

Rect list_row(ListRows rows, size_t index) {
    rows.top.y += rows.step * (float)(index - rows.first);
    return rows.top;
}

static bool has_focus_in(const Ui *ui, Rect row) {
    Rect focus = ui->focus_rect;
    float x = focus.x + focus.width / 2 - row.x, y = focus.y + focus.height / 2 - row.y;
    return x > 0 && x < row.width && y > 0 && y < row.height;
}

static bool is_attended(const Ui *ui, Rect list) {
    return ui->pointing ? ui_points_at(ui, list) : has_focus_in(ui, list);
}

// Of several lists, it is the one with the pointer or the focus, or else the first.
static bool has_wheel(const Ui *ui, Rect list) {
    bool elsewhere = false;
    VEC_EACH (other, &ui->last_lists)
        elsewhere |= is_attended(ui, *other);
    return !elsewhere || is_attended(ui, list);
}

// An arrow at the edge moves the rows under the focus, which itself stays where it is.
static double rows_asked(Ui *ui, Rect list, ListRows rows, size_t count) {
    if (rows.first && has_focus_in(ui, rows.top) && ui_take_key(ui, KEY_UP))
        return -1;
    if (rows.end < count && has_focus_in(ui, list_row(rows, rows.end - 1)) &&
        ui_take_key(ui, KEY_DOWN))
        return 1;
    if (!has_wheel(ui, list))
        return 0;
    return ROWS_SCROLLED * (ui_take_key(ui, KEY_PAGE_DOWN) - ui_take_key(ui, KEY_PAGE_UP));
}

ListRows ui_list(Ui *ui, Rect rect, size_t count, float row_height, size_t *first) {
    float step = row_height + LIST_GAP;
    size_t fit = (size_t)MAX((rect.height + LIST_GAP) / step + 0.01F, 1);
    if (count <= fit) {
        *first = 0;
        return (ListRows){0, count, cut_top(&rect, row_height, 0), step};
    }
    VEC_PUSH(&ui->lists, rect);
    Rect whole = rect, bar = cut_right(&rect, SCROLL_BAR_WIDTH, ROW_GAP),
         top = cut_top(&rect, row_height, 0);
    double wanted =
        (double)*first + rows_asked(ui, whole, (ListRows){*first, *first + fit, top, step}, count);
    // The bar is no stop for the focus, so it has a number that no widget has.
    if (ui->pressed && ui_points_at(ui, rect_inset(bar, -ROW_GAP, 0)))
        ui->gripped = SIZE_MAX;
    if (ui->gripped == SIZE_MAX)
        wanted = round((ui->y - bar.y) / bar.height * (double)count - (double)fit / 2);
    *first = (size_t)CLAMP(wanted, 0, (double)(count - fit));
    canvas_box(ui->canvas, bar, COLOR_WELL);
    float each = bar.height / (float)count;
    canvas_box(ui->canvas,
               (Rect){bar.x, bar.y + each * (float)*first, bar.width, each * (float)fit},
               COLOR_FAINT);
    return (ListRows){*first, *first + fit, top, step};
}

void ui_slot_contents(Ui *ui, Rect rect, SlotLook look) {
    if (!look.content)
        return;
    canvas_picture(ui->canvas, rect_inset(rect, 4, 4), look.content, look.cell,
                   (Pixel){255, 255, 255, look.faded ? 90 : 255});
    if (look.amount < 2)
        return;
    char amount[12];
    snprintf(amount, sizeof amount, "%d", look.amount);
    float x = rect.x + rect.width - 4, y = rect.y + rect.height - canvas_line_height(FONT_BOLD);
    float width = canvas_text_width(ui->canvas, FONT_BOLD, slice_of(amount));
    canvas_box(ui->canvas, (Rect){x - width - 2, y + 2, width + 4, 16}, COLOR_PLATE);
    canvas_text(ui->canvas, x, y, slice_of(amount), (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
}

void ui_slot(Ui *ui, Rect rect, SlotLook look, Touch touch) {
    draw_face(ui, rect, look.lit ? COLOR_LIT : look.content ? COLOR_SLOT : COLOR_PLATE, touch);
    if (!touch.focused && !touch.hovered)
        canvas_frame(ui->canvas, rect, look.lit ? 2 : 1, look.lit ? COLOR_TEXT : COLOR_EDGE);
    ui_slot_contents(ui, rect, look);
    if (look.caption)
        canvas_text(ui->canvas, rect.x + 4, rect.y + 1, slice_of(look.caption),
                    (TextStyle){FONT_SMALL, COLOR_DIM, 0});
}
