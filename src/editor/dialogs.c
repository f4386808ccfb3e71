#include "editor/dialogs.h"

#include "base/os.h"
#include "client/map_browser.h"

#include <stdarg.h>
#include <stdio.h>

enum { PATH_LENGTH_LIMIT = 1000 };

Rect dialog_begin(Editor *editor, const char *title, float width, float height) {
    Ui *ui = &editor->display->ui;
    bool closes = os_stop_asked();
    for (InputEvent event; window_poll(editor->display->window, &event);) {
        closes |= event.kind == INPUT_CLOSE;
        if (ui_feed(ui, &event))
            break;
    }
    ui->key.name = closes ? KEY_ESCAPE : ui->key.name;
    if (!editor->in_dialog)
        ui->focus = 0;
    editor->in_dialog = true;
    editor_begin(editor);
    canvas_box(ui->canvas, ui->screen, (Pixel){4, 7, 14, 150});
    return ui_panel(ui, rect_centred(ui->screen, width, height), title);
}

void dialog_end(Editor *editor) {
    display_present(editor->display, editor->view);
}

int dialog_buttons(Editor *editor, Rect *room, const char *const *labels) {
    Ui *ui = &editor->display->ui;
    int count = 0, chosen = -1;
    while (labels[count])
        count++;
    Rect row = cut_bottom(room, ROW_HEIGHT, ROW_GAP);
    row = cut_right(&row, (float)count * (140 + ROW_GAP) - ROW_GAP, 0);
    for (int i = 0; i < count; i++)
        if (ui_button_as(ui, cut_left(&row, 140, ROW_GAP), (ButtonLook){labels[i], .lit = !i}))
            chosen = i;
    chosen = ui_take_key(ui, KEY_ESCAPE) ? count - 1 : chosen;
    editor->in_dialog = chosen < 0;
    return chosen;
}

int dialog_ask(Editor *editor, const char *title, const char *const *labels, const char *format,
               ...) {
    Error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    int chosen = -1;
    for (; chosen < 0; dialog_end(editor)) {
        size_t lines = MIN(strlen(text.message) / 60 + 2, 18);
        Rect room = dialog_begin(editor, title, 640, 150 + 21 * (float)lines);
        chosen = dialog_buttons(editor, &room, labels);
        ui_paragraph(&editor->display->ui, room, text.message,
                     (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    }
    return chosen;
}

void dialog_tell(Editor *editor, const char *title, const char *text) {
    dialog_ask(editor, title, ANSWERS("Close"), "%s", text);
}

char *dialog_name(Editor *editor, const char *title, const char *help, const char *suggestion) {
    Ui *ui = &editor->display->ui;
    TextField *field = text_field_create(PATH_LENGTH_LIMIT);
    text_field_set(field, suggestion);
    text_field_press(field, (KeyPress){.name = KEY_SELECT_ALL});
    int chosen = -1;
    for (; chosen < 0; dialog_end(editor)) {
        Rect room = dialog_begin(editor, title, 760, 220);
        bool entered = ui_text_field(ui, cut_top(&room, ROW_HEIGHT, 4), field, "");
        ui_label(ui, cut_top(&room, 22, 0), help, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
        chosen = dialog_buttons(editor, &room, ANSWERS("Save", "Cancel"));
        chosen = entered ? 0 : chosen;
    }
    editor->in_dialog = false;
    Slice text = text_trim(text_field_text(field));
    char *name = !chosen && text.size ? string_format("%.*s", SLICE_PRINT(text)) : NULL;
    text_field_destroy(field);
    return name;
}

char *dialog_browse(Editor *editor) {
    MapBrowser browser = {0};
    map_browser_open(&browser);
    char *path = NULL;
    for (bool open = true; open; dialog_end(editor)) {
        Rect room = dialog_begin(editor, "Open a map", 680, 560),
             foot = cut_bottom(&room, ROW_HEIGHT, ROW_GAP);
        path = map_browser_run(&browser, &editor->display->ui, room);
        open = dialog_buttons(editor, &foot, ANSWERS("Cancel")) < 0 && !path;
    }
    editor->in_dialog = false;
    map_browser_free(&browser);
    return path;
}
