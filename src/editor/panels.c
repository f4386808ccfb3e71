#include "editor/panels.h"

#include <stdarg.h>
#include <stdio.h>

Rect panel_back(Editor *editor, Rect rect) {
    canvas_box(editor->display->canvas, rect, COLOR_BAR);
    canvas_frame(editor->display->canvas, rect, 1, FORM_COLOR_FACE);
    return rect_inset(rect, PANEL_GAP + 2, PANEL_GAP + 1);
}

bool panel_button(Editor *editor, Rect rect, SmallLook look) {
    Ui *ui = &editor->display->ui;
    if (look.help && ui_points_at(ui, rect) && !editor->stroke.active) {
        snprintf(editor->tip.bytes, sizeof editor->tip.bytes, "%s", look.help);
        editor->tip_about = rect;
    }
    return small_button(ui, rect, look);
}

int panel_stepper(Editor *editor, Rect rect, const char *label, const char *help) {
    int step = panel_button(editor, cut_right(&rect, PANEL_ROW, 0), (SmallLook){"+", .help = help});
    step -= panel_button(editor, cut_left(&rect, PANEL_ROW, 0), (SmallLook){"−", .help = help});
    canvas_box(editor->display->canvas, rect, FORM_COLOR_WELL);
    ui_label(&editor->display->ui, rect, label, (TextStyle){FONT_SMALL, COLOR_TEXT, 0.5F});
    return step;
}

void panel_draw_icon(Editor *editor, Rect rect, Icon icon) {
    Display *display = editor->display;
    if (icon.picture)
        canvas_picture(display->canvas, rect, editor->content, icon.picture - 1,
                       (Pixel){255, 255, 255, 255});
    else if (icon.modelled)
        portraits_draw(&display->portraits, display->canvas, rect, editor->content,
                       &(Lot){.item = icon.modelled});
    else
        ui_label(&display->ui, rect, "◇", (TextStyle){FONT_TITLE, COLOR_DIM, 0.5F});
}

Icon panel_icon(const Content *content, NameKind kind, NameId id) {
    const ModelLook *model =
        kind == KIND_ARCHETYPE ? archetype_component(content, id, &model_fields) : NULL;
    return (Icon){name_picture(content, kind, id), model && model->model ? id : 0};
}

bool panel_row(Editor *editor, Rect rect, Icon icon, const char *label, const char *note,
               bool lit) {
    Ui *ui = &editor->display->ui;
    bool pressed = panel_button(editor, rect, (SmallLook){"", label, .lit = lit, .bare = !lit});
    rect = rect_inset(rect, 4, 0);
    if (icon.picture || icon.modelled)
        panel_draw_icon(editor, cut_left(&rect, rect.height, 6), icon);
    float width = canvas_text_width(ui->canvas, FONT_SMALL, slice_of(note)) + 1;
    ui_label(ui, cut_right(&rect, MIN(width, rect.width / 2), 4), note,
             (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    if (canvas_text_width(ui->canvas, FONT_SMALL, slice_of(label)) <= rect.width &&
        editor->tip_about.y == rect.y)
        editor->tip.bytes[0] = '\0'; // it can be read as it is
    ui_label(ui, rect, label, (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
    return pressed;
}

bool panel_field(Editor *editor, Rect rect, TextField *field, const char *hint) {
    Ui *ui = &editor->display->ui;
    if (ui->pressed && ui_points_at(ui, rect))
        editor->typing = field;
    else if (ui->pressed && editor->typing == field)
        editor->typing = NULL;
    size_t focus = ui->focus;
    ui->focus = editor->typing == field ? ui->widgets.count : SIZE_MAX;
    bool entered = ui_text_field(ui, rect, field, hint);
    ui->focus = focus;
    if (editor->typing == field && (entered || ui_take_key(ui, KEY_ESCAPE)))
        editor->typing = NULL;
    return entered;
}

bool panel_field_changed(TextField *field, Buffer *seen) {
    Slice text = text_trim(text_field_text(field));
    if (seen->items && text.size == seen->count &&
        (!text.size || memcmp(text.bytes, seen->items, text.size) == 0))
        return false;
    seen->count = 0;
    buffer_print(seen, "%.*s", SLICE_PRINT(text));
    return true;
}

ListRows panel_list(Editor *editor, Rect rect, size_t count, float row_height, size_t *first) {
    Ui *ui = &editor->display->ui;
    KeyPress key = ui->key;
    size_t gripped = ui->gripped;
    bool over = ui_points_at(ui, rect);
    // Every list takes the same number for its bar, so only the one under the pointer may have it.
    bool beside = ui->x >= rect.x && ui->x < rect.x + rect.width + 60;
    ui->key.name = over ? key.name : KEY_NONE;
    ui->gripped = beside ? gripped : 0;
    ListRows rows = ui_list(ui, rect, count, row_height, first);
    ui->key = over ? ui->key : key;
    ui->gripped = beside ? ui->gripped : gripped;
    return rows;
}

void panel_text(Editor *editor, Rect rect, Pixel color, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ui_label(&editor->display->ui, rect, text, (TextStyle){FONT_SMALL, color, 0});
}

Rect panel_part(Rect row, int index, int count) {
    float step = (row.width + PANEL_GAP) / (float)count;
    return (Rect){row.x + step * (float)index, row.y, step - PANEL_GAP, row.height};
}

void panel_draw_tip(Editor *editor) {
    Ui *ui = &editor->display->ui;
    if (!editor->tip.bytes[0])
        return;
    Rect about = editor->tip_about,
         rect = {about.x, about.y + about.height + 6,
                 canvas_text_width(ui->canvas, FONT_SMALL, slice_of(editor->tip.bytes)) + 18, 24};
    rect.x = MAX(MIN(rect.x, ui->screen.width - rect.width - 4), 0);
    rect.y = rect.y + rect.height > ui->screen.height ? about.y - rect.height - 6 : rect.y;
    canvas_box(ui->canvas, rect, FORM_COLOR_WELL);
    canvas_frame(ui->canvas, rect, 1, COLOR_DIM);
    ui_label(ui, rect, editor->tip.bytes, (TextStyle){FONT_SMALL, COLOR_TEXT, 0.5F});
    editor->tip.bytes[0] = '\0';
}
