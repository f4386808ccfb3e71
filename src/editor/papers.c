#include "editor/papers.h"

#include "base/os.h"
#include "editor/dialogs.h"
#include "editor/intake.h"
#include "editor/panels.h"
#include "store/pmap.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

// These are in the data folder. The clipboard is a file so that every window shares it.
#define CLIPBOARD_FILE "editor/clipboard.pmap"
#define PREFAB_FOLDER "prefabs/"
#define ENDING ".pmap"
#define NEW_SIZE int3(64, 4, 64)
#define UNSAVED UINT64_MAX
// So many windows can have one map open, each with an autosave of its own.
enum { WINDOW_LIMIT = 16 };

const char *papers_title(const Papers *papers) {
    return papers->source ? text_after_slash(papers->source) : "A new map";
}

static uint64_t hash_of(const Buffer *bytes) {
    return XXH3_64bits(bytes->items, bytes->count) | 1;
}

// `hash` may be NULL.
static Map *read_map(const Editor *editor, const char *path, uint64_t *hash, Error *error) {
    Buffer text = {0};
    Map *map = NULL;
    if (os_read_file(path, &text, error) &&
        !(map = pmap_read(editor->content, buffer_slice(&text), error)))
        error_prepend(error, "%s: ", path);
    if (hash)
        *hash = hash_of(&text);
    VEC_FREE(&text);
    return map;
}

// The same before and after the file is made.
static char *whole_path(const char *path) {
    const char *name = text_after_slash(path);
    if (os_path_kind(path) != PATH_MISSING)
        return os_whole_path(path);
    char *folder = string_format("%.*s.", (int)(name - path), path), *whole = os_whole_path(folder),
         *joined = string_format("%s/%s", whole, name);
    free(folder);
    free(whole);
    return joined;
}

static void drop_autosave(Editor *editor) {
    Papers *papers = &editor->papers;
    if (!papers->autosaved)
        return;
    clerk_wait(&editor->clerk);
    remove(papers->autosave);
    papers->autosaved = false;
}

static void release_autosave(Papers *papers) {
    if (papers->autosave)
        os_release(papers->claim);
    free(papers->autosave);
    papers->autosave = NULL;
}

// Takes the first that no other window has: one that was left behind, or else one that is empty.
static void claim_autosave(Papers *papers, bool left_behind) {
    const char *whole = papers->source ? papers->source : "new";
    uint64_t hash = XXH3_64bits(whole, strlen(whole)) >> 32;
    for (int number = 1; !papers->autosave && number <= WINDOW_LIMIT; number++) {
        Error error;
        char *name = string_format("editor/autosaves/%.60s-%08" PRIx64 "-%d" ENDING,
                                   text_after_slash(whole), hash, number),
             *claim_name = string_format("editor/claims/%08" PRIx64 "-%d", hash, number);
        char *path = os_data_path(name, &error), *claim = os_data_path(claim_name, &error);
        if (path && claim && (os_path_kind(path) == PATH_FILE) == left_behind &&
            (papers->claim = os_claim(claim)) >= 0)
            papers->autosave = string_copy(path);
        free(name);
        free(claim_name);
        free(path);
        free(claim);
    }
}

// `source` may be NULL.
static void name_papers(Papers *papers, const char *source, bool recovers) {
    char *whole = source ? whole_path(source) : NULL;
    free(papers->source);
    papers->source = whole;
    papers->path = whole && text_ends_with(whole, ENDING) ? whole : NULL;
    release_autosave(papers);
    claim_autosave(papers, recovers);
    claim_autosave(papers, false);
}

// Returns the name of the copy, which no file had before; or NULL.
static char *keep_copy(const char *path, const Buffer *bytes, Error *error) {
    char *copy = string_format("%s.orig", path);
    for (int number = 2; os_path_kind(copy) != PATH_MISSING; number++) {
        free(copy);
        copy = string_format("%s.orig%d", path, number);
    }
    if (os_write_file(copy, buffer_slice(bytes), FILE_SHARED, error))
        return copy;
    free(copy);
    return NULL;
}

// One that cannot be read, for want of a pack perhaps, is moved out of the way of the next.
static void recover(Editor *editor) {
    Papers *papers = &editor->papers;
    if (!papers->autosave || os_path_kind(papers->autosave) != PATH_FILE)
        return;
    log_line("found unsaved work in %s", papers->autosave);
    int answer =
        dialog_ask(editor, "Recover unsaved work?", ANSWERS("Recover", "Discard", "Set aside"),
                   "%s was being edited when the editor last stopped, and had changes "
                   "that were not saved.",
                   papers_title(papers));
    Error error = {""}, trouble;
    Map *map = answer ? NULL : read_map(editor, papers->autosave, NULL, &error);
    papers->autosaved = true;
    if (map) {
        editor_adopt(editor, map);
        papers->saved_version = UNSAVED;
    } else if (answer != 1 && !os_stop_asked()) {
        Buffer bytes = {0};
        char *copy = os_read_file(papers->autosave, &bytes, &trouble)
                         ? keep_copy(papers->autosave, &bytes, &trouble)
                         : NULL;
        dialog_ask(editor, "It is set aside", ANSWERS("Close"), "%s%sThe unsaved work is in %s",
                   error.message, *error.message ? ". " : "", copy ? copy : papers->autosave);
        papers->autosaved = copy != NULL;
        free(copy);
        VEC_FREE(&bytes);
    } else {
        papers->autosaved = answer == 1;
    }
}

static void take_up(Editor *editor, Map *map, const char *source, bool is_pmap, uint64_t hash) {
    drop_autosave(editor);
    editor_adopt(editor, map);
    Papers *papers = &editor->papers;
    name_papers(papers, source, true);
    papers->path = is_pmap ? papers->path : NULL;
    papers->hash = hash;
    papers->ours = false;
    papers->saved_version = 0;
    recover(editor);
}

bool papers_open(Editor *editor, ImportRequest request, Error *error) {
    const Strings *files = request.files;
    const char *first = files->count ? files->items[0] : NULL;
    bool is_ours = files->count == 1 && text_ends_with(first, ENDING);
    if (is_ours && !intake_own_pack(editor, first, error))
        return false;
    uint64_t hash = 0;
    Map *map = !first || (is_ours && os_path_kind(first) == PATH_MISSING)
                   ? map_create(editor->content, NEW_SIZE, error)
               : is_ours ? read_map(editor, first, &hash, error)
                         : intake_map(editor, request, error);
    if (map)
        take_up(editor, map, first, is_ours, hash);
    return map != NULL;
}

void papers_update(Editor *editor, double now) {
    Papers *papers = &editor->papers;
    bool unsaved = editor_unsaved(editor) && papers->autosave;
    Error error;
    if (!unsaved)
        drop_autosave(editor);
    papers->autosaved |= unsaved;
    if (!clerk_update(&editor->clerk, editor->sketch, unsaved ? papers->autosave : NULL, now,
                      &error))
        editor_warn(editor, error.message);
}

void papers_autosave(Editor *editor) {
    Papers *papers = &editor->papers;
    if (!editor_unsaved(editor) || !papers->autosave)
        return;
    clerk_wait(&editor->clerk);
    Map *map = sketch_snapshot(editor->sketch);
    Error error;
    papers->autosaved = true;
    if (!map_write_file(map, papers->autosave, &error))
        log_line("perigee: cannot autosave: %s", error.message);
    map_destroy(map);
}

void papers_close(Editor *editor) {
    if (editor->quitting || !editor_unsaved(editor))
        drop_autosave(editor);
    else
        papers_autosave(editor);
    free(editor->papers.source);
    release_autosave(&editor->papers);
}

static bool is_as_written(const Editor *editor, const Buffer *bytes) {
    Error error;
    Buffer again = {0};
    Map *map = pmap_read(editor->content, buffer_slice(bytes), &error);
    if (map)
        pmap_write(map, &again);
    bool same = hash_of(&again) == hash_of(bytes);
    map_destroy(map);
    VEC_FREE(&again);
    return same;
}

// Whether the file that is there may go. If the user says no, the message is empty.
static bool clear_way(Editor *editor, const char *path, bool is_own, const Buffer *bytes,
                      Error *error) {
    const Papers *papers = &editor->papers;
    const char *name = text_after_slash(path);
    error_write(error, "%s", "");
    if (!is_own || !papers->hash)
        return !dialog_ask(editor, "Write over it?", ANSWERS("Write over", "Cancel"),
                           "There is already a file %s.", path);
    bool is_same = hash_of(bytes) == papers->hash;
    if (is_same && (papers->ours || is_as_written(editor, bytes)))
        return true;
    if (dialog_ask(editor, "Write over it?", ANSWERS("Write over", "Cancel"),
                   "%s %s What is there now will be kept beside it, as %s.orig.", name,
                   is_same ? "was written by hand. Saving puts its lines in the editor's order, "
                             "without the comments."
                           : "has been changed by something else since it was opened.",
                   name))
        return false;
    char *copy = keep_copy(path, bytes, error);
    bool kept = copy != NULL;
    free(copy);
    return kept;
}

static bool write_map(Editor *editor, const char *path, Error *error) {
    Papers *papers = &editor->papers;
    bool is_own = papers->path && strcmp(path, papers->path) == 0,
         exists = os_path_kind(path) != PATH_MISSING;
    Buffer bytes = {0};
    bool ok = !exists || os_read_file(path, &bytes, error);
    if (ok && !(exists && is_own && !editor_unsaved(editor) && hash_of(&bytes) == papers->hash)) {
        ok = !exists || clear_way(editor, path, is_own, &bytes, error);
        Map *map = sketch_snapshot(editor->sketch);
        bytes.count = 0;
        pmap_write(map, &bytes);
        map_destroy(map);
        ok = ok && os_write_file(path, buffer_slice(&bytes), FILE_SHARED, error);
        papers->ours |= ok;
    }
    papers->hash = ok ? hash_of(&bytes) : papers->hash;
    VEC_FREE(&bytes);
    return ok;
}

static void save_to(Editor *editor, const char *name) {
    Papers *papers = &editor->papers;
    char *ended = string_format("%s%s", name, text_ends_with(name, ENDING) ? "" : ENDING),
         *path = whole_path(ended);
    Error error;
    if (!text_ends_with(path, ENDING)) {
        dialog_ask(editor, "It is not saved", ANSWERS("Close"), "%s is a link to %s.", ended, path);
    } else if (write_map(editor, path, &error)) {
        drop_autosave(editor);
        name_papers(papers, path, false);
        papers->saved_version = sketch_version(editor->sketch);
        editor_say(editor, "Saved %s", text_after_slash(path));
        log_line("saved %s", path);
    } else if (error.message[0]) {
        dialog_tell(editor, "It is not saved", error.message);
    }
    free(ended);
    free(path);
}

void papers_save_as(Editor *editor) {
    const char *source = editor->papers.source;
    char *usual = source ? NULL : whole_path("map");
    source = source ? source : usual;
    const char *dot = strrchr(text_after_slash(source), '.');
    char *suggestion = string_format("%.*s" ENDING,
                                     (int)(dot ? (size_t)(dot - source) : strlen(source)), source),
         *name = dialog_name(editor, "Save the map as", "A path, which gets the ending .pmap",
                             suggestion);
    if (name)
        save_to(editor, name);
    free(name);
    free(suggestion);
    free(usual);
}

void papers_save(Editor *editor) {
    if (editor->papers.path)
        save_to(editor, editor->papers.path);
    else
        papers_save_as(editor);
}

bool papers_let_go(Editor *editor) {
    if (!editor_unsaved(editor))
        return true;
    log_line("%s has unsaved changes", papers_title(&editor->papers));
    int answer = dialog_ask(editor, "Save your changes?", ANSWERS("Save", "Discard", "Cancel"),
                            "%s has changes that are not saved.", papers_title(&editor->papers));
    if (answer == 0)
        papers_save(editor);
    return answer == 1 || !editor_unsaved(editor);
}

static void open_instead(Editor *editor, const Strings *files) {
    Error error;
    bool ok = intake_is_art(editor, files)
                  ? intake_art(editor, files, &error)
                  : !papers_let_go(editor) ||
                        papers_open(editor, (ImportRequest){.files = files}, &error);
    if (!ok && error.message[0])
        dialog_tell(editor, "Cannot open it", error.message);
}

void papers_new(Editor *editor) {
    NewMap wanted = {.size = NEW_SIZE};
    if (!dialog_new_map(editor, &wanted) || !papers_let_go(editor))
        return;
    Error error;
    Map *map = map_create_filled(editor->content, wanted.size, wanted.block, wanted.world, &error);
    if (map)
        take_up(editor, map, NULL, false, 0);
    else
        dialog_tell(editor, "Cannot make it", error.message);
}

void papers_browse(Editor *editor) {
    char *path = dialog_browse(editor);
    if (path)
        open_instead(editor, &(Strings){.items = &path, .count = 1});
    free(path);
}

void papers_take_dropped(Editor *editor) {
    open_instead(editor, &editor->dropped);
    strings_free(&editor->dropped);
}

static bool write_selection(Editor *editor, const char *name, bool asks) {
    Error error = {"Nothing is selected"};
    Map *clip = selection_copy(&editor->selection, editor->sketch);
    char *path = clip ? os_data_path(name, &error) : NULL;
    bool wanted = !path || !asks || os_path_kind(path) == PATH_MISSING ||
                  !dialog_ask(editor, "Write over it?", ANSWERS("Write over", "Cancel"),
                              "There is already a prefab %s.", path),
         ok = wanted && path && map_write_file(clip, path, &error);
    if (ok)
        editor_say(editor, asks ? "Kept as %s" : "Copied", path);
    else if (wanted)
        editor_warn(editor, error.message);
    map_destroy(clip);
    free(path);
    return ok;
}

bool papers_copy(Editor *editor) {
    return write_selection(editor, CLIPBOARD_FILE, false);
}

static Map *read_clip(const Editor *editor, const char *name, Error *error) {
    char *path = os_data_path(name, error);
    Map *clip =
        path && (os_path_kind(path) == PATH_FILE || error_set(error, "There is nothing to paste"))
            ? read_map(editor, path, NULL, error)
            : NULL;
    free(path);
    return clip;
}

void papers_paste(Editor *editor) {
    Error error;
    editor_float(editor, read_clip(editor, CLIPBOARD_FILE, &error));
    if (!editor->floating)
        editor_warn(editor, error.message);
}

void papers_keep_prefab(Editor *editor) {
    if (cells_empty(selection_cells(&editor->selection, editor->sketch))) {
        editor_warn(editor, "Nothing is selected");
        return;
    }
    char *name =
        dialog_name(editor, "Keep as a prefab", "It will be on the palette's last shelf", "");
    if (!name)
        return;
    for (char *at = name; *at; at++)
        *at = *at == '/' || (at == name && *at == '.') ? '-' : *at;
    char *file = string_format(PREFAB_FOLDER "%s" ENDING, name);
    write_selection(editor, file, true);
    palette_refresh(&editor->palette);
    free(file);
    free(name);
}

void papers_list_prefabs(Strings *names) {
    Error error;
    Strings files = {0};
    char *folder = os_data_path(PREFAB_FOLDER, &error);
    if (folder)
        os_list_folder(folder, &files, &error);
    VEC_EACH (file, &files)
        if (text_ends_with(*file, ENDING))
            VEC_PUSH(names, string_format("%.*s", (int)(strlen(*file) - strlen(ENDING)), *file));
    strings_free(&files);
    free(folder);
}

Map *papers_read_prefab(const Editor *editor, const char *name, Error *error) {
    char *file = string_format(PREFAB_FOLDER "%s" ENDING, name);
    Map *clip = read_clip(editor, file, error);
    free(file);
    return clip;
}
