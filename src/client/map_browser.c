#include "client/map_browser.h"

#include "base/os.h"

enum { PATH_LENGTH_LIMIT = 1000 };

static void add_entries(MapBrowser *browser, const Strings *names, PathKind kind) {
    VEC_EACH (name, names) {
        char *path = string_format("%s/%s", browser->folder, *name);
        if (os_path_kind(path) == kind &&
            (kind == PATH_FOLDER || text_ends_with(path, ".dmm") || text_ends_with(path, ".pmap")))
            VEC_PUSH(&browser->entries,
                     string_format("%s%s", *name, kind == PATH_FOLDER ? "/" : ""));
        free(path);
    }
}

static void enter(MapBrowser *browser, const char *folder) {
    Strings names = {0};
    if (!os_list_folder(folder, &names, &browser->trouble))
        return;
    char *whole = os_whole_path(folder);
    free(browser->folder);
    strings_free(&browser->entries);
    *browser = (MapBrowser){.folder = whole, .typed = browser->typed};
    VEC_PUSH(&browser->entries, string_copy("../"));
    add_entries(browser, &names, PATH_FOLDER);
    add_entries(browser, &names, PATH_FILE);
    strings_free(&names);
    text_field_set(browser->typed, "");
}

void map_browser_open(MapBrowser *browser) {
    if (!browser->typed) {
        browser->typed = text_field_create(PATH_LENGTH_LIMIT);
        browser->folder = os_whole_path(".");
    }
    enter(browser, browser->folder);
}

void map_browser_free(MapBrowser *browser) {
    free(browser->folder);
    strings_free(&browser->entries);
    text_field_destroy(browser->typed);
}

static char *choose(MapBrowser *browser, Slice name) {
    char *path = name.size && name.bytes[0] == '/'
                     ? string_format("%.*s", SLICE_PRINT(name))
                     : string_format("%s/%.*s", browser->folder, SLICE_PRINT(name));
    if (os_path_kind(path) == PATH_FILE)
        return path;
    enter(browser, path);
    free(path);
    return NULL;
}

char *map_browser_run(MapBrowser *browser, Ui *ui, Rect room) {
    bool entered = ui_text_field(ui, cut_top(&room, ROW_HEIGHT, 4), browser->typed,
                                 "Type a path, or choose below");
    bool troubled = browser->trouble.message[0];
    ui_label(ui, cut_top(&room, 26, 4), troubled ? browser->trouble.message : browser->folder,
             (TextStyle){FONT_SMALL, troubled ? COLOR_WARNING : COLOR_DIM, 0});
    const char *chosen = NULL;
    ListRows rows = ui_list(ui, room, browser->entries.count, 30, &browser->scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        const char *entry = browser->entries.items[i];
        const char *kind = !i ? "up one folder" : text_ends_with(entry, "/") ? "folder" : "map";
        if (ui_button_as(ui, list_row(rows, i),
                         (ButtonLook){entry, kind, .lit = !text_ends_with(entry, "/")}))
            chosen = entry;
    }
    if (entered)
        return choose(browser, text_trim(text_field_text(browser->typed)));
    return chosen ? choose(browser, slice_of(chosen)) : NULL;
}
