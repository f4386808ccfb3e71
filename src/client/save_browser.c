#include "client/save_browser.h"

#include "base/os.h"

#include <time.h>

static int compare_ages(const void *a, const void *b) {
    const ListedSave *first = a, *second = b;
    return first->written == second->written  ? strcmp(first->path, second->path)
           : first->written < second->written ? 1
                                              : -1;
}

void save_browser_open(SaveBrowser *browser) {
    save_browser_free(browser);
    Strings names = {0};
    char *folder = os_data_path("saves", &(Error){""});
    if (folder)
        os_list_folder(folder, &names, &(Error){""});
    VEC_EACH (name, &names) {
        if (!text_ends_with(*name, ".save"))
            continue;
        char *path = string_format("%s/%s", folder, *name);
        VEC_PUSH(&browser->saves, (ListedSave){path, os_file_time(path)});
    }
    if (browser->saves.count)
        qsort(browser->saves.items, browser->saves.count, sizeof(ListedSave), compare_ages);
    strings_free(&names);
    free(folder);
}

void save_browser_free(SaveBrowser *browser) {
    VEC_EACH (save, &browser->saves)
        free(save->path);
    VEC_FREE(&browser->saves);
    browser->scrolled = 0;
}

char *save_browser_run(SaveBrowser *browser, Ui *ui, Rect room) {
    const char *chosen = NULL;
    ListRows rows = ui_list(ui, room, browser->saves.count, ROW_HEIGHT, &browser->scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        const ListedSave *save = &browser->saves.items[i];
        char date[48] = "";
        struct tm parts;
        if (localtime_r(&(time_t){save->written}, &parts))
            strftime(date, sizeof date, "%e %b %Y, %H:%M", &parts);
        if (ui_button_as(ui, list_row(rows, i),
                         (ButtonLook){text_after_slash(save->path), .note = date}))
            chosen = save->path;
    }
    return chosen ? string_copy(chosen) : NULL;
}
