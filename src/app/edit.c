// perigee edit.
#include "app/edit.h"

#include "base/os.h"
#include "editor/papers.h"
#include "server/host.h"

#include <stdio.h>

bool edit_in(const Options *options, Display *display, bool *closed, Error *error) {
    Editor *editor = editor_create(
        display, &options->packs,
        options->name ? options->name : display->preferences.settings.name.bytes, error);
    bool ok =
        editor && papers_open(editor, host_import_request(options, &options->operands), error);
    for (int64_t frame = 1; ok && !editor->quitting && !os_stop_asked(); frame++) {
        editor_frame(editor);
        if (frame == options->frames) {
            puts("drawn");
            break;
        }
    }
    *closed = ok && editor->closed;
    editor_destroy(editor);
    return ok;
}

bool run_edit(const Options *options, Error *error) {
    os_catch_stop();
    Display *display = display_open(
        NULL, (WindowSetup){WINDOW_SHOWN, options->width, options->height, false}, error);
    if (!display)
        return false;
    display->preferences = preferences_load();
    bool closed = false, ok = edit_in(options, display, &closed, error);
    display_close(display);
    return ok;
}
