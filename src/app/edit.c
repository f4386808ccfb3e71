// perigee edit, and perigee menu, which leads to the editor too.
#include "app/edit.h"

#include "app/subcommands.h"
#include "base/os.h"
#include "client/launch.h"
#include "editor/papers.h"
#include "editor/script.h"
#include "server/host.h"
#include "store/pmap.h"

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

static Map *run_script(const Content *content, const char *path, const char *file, Error *error) {
    Buffer script = {0}, old = {0};
    Map *map = NULL;
    bool ok = os_read_file(file, &script, error);
    if (ok && !script_starts_anew(buffer_slice(&script)) && os_path_kind(path) != PATH_MISSING)
        ok = os_read_file(path, &old, error) &&
             ((map = pmap_read(content, buffer_slice(&old), error)) ||
              error_prefix(error, "%s: ", path));
    if (ok && !(map = script_edit(content, map, buffer_slice(&script), error)))
        error_prepend(error, "%s: ", file);
    VEC_FREE(&script);
    VEC_FREE(&old);
    return map;
}

static bool report_flaws(Map *map, const char *path, Error *error) {
    Flaws flaws = {0};
    size_t things = map->placements.count;
    bool ok = map_check(map, &flaws, error);
    VEC_EACH (flaw, &flaws)
        log_line("%s: %d,%d,%d: %s", path, flaw->cell.x, flaw->cell.y, flaw->cell.z, flaw->text);
    if (ok)
        printf("Wrote %s: %zu things, %zu findings\n", path, things, flaws.count);
    VEC_FREE(&flaws);
    return ok;
}

static bool edit_by_script(const Options *options, Error *error) {
    const char *path = options->operands.count == 1 ? options->operands.items[0] : "";
    if (!text_ends_with(path, ".pmap"))
        return error_set(error, "--script needs one .pmap to write");
    Content *content = host_load_content(&options->packs, error);
    Map *map = content ? run_script(content, path, options->script, error) : NULL;
    bool ok = map && map_write_file(map, path, error) && report_flaws(map, path, error);
    map_destroy(map);
    content_destroy(content);
    return ok;
}

static Display *open_window(const Options *options, Error *error) {
    os_catch_stop();
    Display *display = display_open(NULL, launch_window(options), error);
    if (display)
        display->preferences = preferences_load();
    return display;
}

bool run_edit(const Options *options, Error *error) {
    if (options->script)
        return edit_by_script(options, error);
    Display *display = open_window(options, error);
    if (!display)
        return false;
    bool closed = false, ok = edit_in(options, display, &closed, error);
    display_close(display);
    return ok;
}

bool run_menu(const Options *options, Error *error) {
    Display *display = open_window(options, error);
    if (!display)
        return false;
    bool ok = main_menu_run(options, display, edit_in, error);
    display_close(display);
    return ok;
}
