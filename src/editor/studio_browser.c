#include "editor/studio_browser.h"

#include "editor/form_rows.h"

#include <stdio.h>

enum { FOLDERS_ACROSS = 3, MAIN_FOLDERS = 5 };

static void forget_entries(StudioBrowser *browser) {
    while (browser->entries.count)
        free(browser->entries.items[--browser->entries.count].name);
}

static int compare_entries(const void *first, const void *second) {
    const StudioEntry *a = first, *b = second;
    int names = strcmp(a->name, b->name);
    return a->own != b->own ? b->own - a->own
           : names          ? names
                            : strcmp(a->folder->folder, b->folder->folder);
}

static StudioEntry entry_for(const StudioFiles *files, const DefinitionFolder *folder,
                             const PackFile *file) {
    StudioEntry entry = {folder,
                         string_format("%.*s", SLICE_PRINT(pack_file_name(file, folder->folder))),
                         .note = "", .color = COLOR_ACCENT, .own = true};
    entry.picture = picture_of_name(files->content, folder->kind, entry.name);
    if (!*file->pack) {
        entry.note = "●";
        entry.color = COLOR_WARNING;
    } else if ((entry.own = studio_owns(files, file))) {
        entry.note = "yours";
    }
    VEC_EACH (mistake, &files->mistakes) {
        if (strncmp(*mistake, file->origin, strlen(file->origin)) == 0) {
            entry.note = "mistake";
            entry.color = FORM_COLOR_BAD;
        }
    }
    return entry;
}

void studio_browser_list(StudioBrowser *browser, const StudioFiles *files) {
    forget_entries(browser);
    VEC_EACH (file, &files->content->files)
        for (const DefinitionFolder *folder = definition_folders; folder->folder; folder++)
            if (pack_file_name(file, folder->folder).size)
                VEC_PUSH(&browser->entries, entry_for(files, folder, file));
    VEC_SORT(&browser->entries, compare_entries);
}

void studio_browser_free(StudioBrowser *browser) {
    forget_entries(browser);
    VEC_FREE(&browser->entries);
    VEC_FREE(&browser->found);
    text_field_destroy(browser->search);
}

static void folder_buttons(StudioBrowser *browser, Ui *ui, Rect *rest, bool searching) {
    float width = (rest->width + FORM_GAP) / FOLDERS_ACROSS - FORM_GAP;
    Rect row = {0};
    bool last = false;
    for (size_t i = 0; !last; i++) {
        const DefinitionFolder *folder = &definition_folders[i];
        last = !folder->folder || (!browser->more_folders && i == MAIN_FOLDERS);
        row = i % FOLDERS_ACROSS ? row : cut_top(rest, FORM_ROW - 2, FORM_GAP);
        const char *label = !last ? folder->folder : browser->more_folders ? "fewer" : "more…";
        if (!small_button(ui, cut_left(&row, width, FORM_GAP),
                          (SmallLook){label, .dim = last,
                                      .lit = !last && !searching && folder == browser->folder}))
            continue;
        browser->more_folders ^= last;
        browser->folder = last ? browser->folder : folder;
        browser->first = 0;
        text_field_set(browser->search, "");
    }
    cut_top(rest, FORM_GAP, 0);
}

// The wheel is for what the pointer is over.
static ListRows list_rows(StudioBrowser *browser, Ui *ui, Rect rect, KeyPress wheel) {
    KeyPress key = ui->key;
    bool pages = key.name == KEY_PAGE_UP || key.name == KEY_PAGE_DOWN;
    ui->key = wheel.name || pages ? wheel : key;
    ListRows rows = ui_list(ui, rect, browser->found.count, 32, &browser->first);
    ui->key = wheel.name || pages ? key : ui->key;
    return rows;
}

const StudioEntry *studio_browser(StudioBrowser *browser, Ui *ui, Rect rect, const Content *content,
                                  const StudioFile *open) {
    if (ui->focus == ui->widgets.count && text_field_text(browser->search).size &&
        ui_take_key(ui, KEY_ESCAPE))
        text_field_set(browser->search, "");
    KeyPress key = ui->key;
    bool pages = ui_take_key(ui, KEY_PAGE_UP) || ui_take_key(ui, KEY_PAGE_DOWN),
         scrolls = pages && ui_points_at(ui, rect);
    bool entered =
        ui_text_field(ui, cut_top(&rect, 32, 2 * FORM_GAP), browser->search, "Search everything");
    ui->key = pages && !scrolls ? key : ui->key;
    folder_buttons(browser, ui, &rect, text_field_text(browser->search).size);
    Slice search = text_trim(text_field_text(browser->search));
    browser->found.count = 0;
    const StudioEntry *chosen = NULL;
    VEC_EACH (entry, &browser->entries) {
        char path[sizeof(Text)];
        snprintf(path, sizeof path, "%s/%s", entry->folder->folder, entry->name);
        if (search.size ? !search_matches(search, path) : entry->folder != browser->folder)
            continue;
        VEC_PUSH(&browser->found, entry);
        chosen = entered && (!chosen || text_is(search, path)) ? entry : chosen;
    }
    ListRows rows = list_rows(browser, ui, rect, scrolls ? key : (KeyPress){0});
    for (size_t i = rows.first; i < rows.end; i++) {
        const StudioEntry *entry = browser->found.items[i];
        bool lit = open && open->folder == entry->folder && strcmp(open->name, entry->name) == 0;
        if (small_button(ui, list_row(rows, i),
                         (SmallLook){entry->name, .left = true, .lit = lit, .bare = !lit,
                                     .content = content, .picture = entry->picture,
                                     .note = search.size && !*entry->note ? entry->folder->folder
                                                                          : entry->note,
                                     .note_color = *entry->note ? entry->color : COLOR_DIM}))
            chosen = entry;
    }
    if (!browser->found.count)
        ui_paragraph(ui, rect, "Nothing matches.", (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    return chosen;
}
