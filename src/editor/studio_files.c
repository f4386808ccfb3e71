#include "editor/studio_files.h"

#include "base/json_rewrite.h"
#include "base/os.h"
#include "content/machine_graph.h"
#include "content/shipped.h"
#include "rules/rules.h"
#include "server/host.h"

#include <ctype.h>

enum { NAME_LIMIT = 100 };

static bool same_bytes(const Buffer *a, const Buffer *b) {
    return a->count == b->count && (!a->count || memcmp(a->items, b->items, a->count) == 0);
}

static void set_bytes(Buffer *buffer, Slice bytes) {
    buffer->count = 0;
    VEC_RESERVE(buffer, bytes.size);
    buffer_append(buffer, bytes.bytes, bytes.size);
}

static const PackFile *file_in(const Content *content, const char *path) {
    VEC_EACH (file, &content->files)
        if (text_is(slice_of(file->path), path))
            return file;
    return NULL;
}

// It need not be there yet.
static bool is_shipped(const char *path) {
    char *shipped = shipped_folder(), *above = string_format("%s/", path), *slash = NULL;
    while (os_path_kind(above) == PATH_MISSING && (slash = strrchr(above, '/')))
        *slash = '\0';
    char *whole = os_whole_path(os_path_kind(above) == PATH_MISSING ? "." : above);
    while (!os_same_file(whole, shipped) && (slash = strrchr(whole, '/')))
        *slash = '\0';
    bool inside = os_same_file(whole, shipped);
    free(whole);
    free(above);
    free(shipped);
    return inside;
}

static bool is_writable(const char *pack) {
    return os_path_kind(pack) == PATH_FOLDER && !is_shipped(pack);
}

const char *studio_pack(const StudioFiles *files) {
    const Strings *packs = files->packs;
    return packs->count && is_writable(packs->items[packs->count - 1])
               ? packs->items[packs->count - 1]
               : NULL;
}

static const char *pack_holding(const StudioFiles *files, const PackFile *file) {
    VEC_EACH (pack, files->packs) {
        size_t size = strlen(*pack);
        if (strncmp(file->origin, *pack, size) == 0 && file->origin[size] == '/' &&
            strcmp(file->origin + size + 1, file->path) == 0 && is_writable(*pack))
            return *pack;
    }
    return NULL;
}

bool studio_owns(const StudioFiles *files, const PackFile *file) {
    return pack_holding(files, file);
}

const char *studio_file_pack(const StudioFiles *files, const StudioFile *file) {
    const PackFile *disk = file_in(files->disk, file->path);
    const char *own = disk ? pack_holding(files, disk) : NULL;
    return own ? own : studio_pack(files);
}

bool studio_file_changed(const StudioFile *file) {
    return !same_bytes(&file->text, &file->saved);
}

static void retire(StudioFiles *files, Content *content) {
    if (content && content != files->content && content != files->sound)
        VEC_PUSH(&files->retired, content);
}

static void parse(StudioFile *file) {
    json_object_put(file->json);
    file->json = json_parse(buffer_slice(&file->text), &(Error){""});
}

// A file with changes goes by its path alone in the mistakes, having no other place yet.
static void revise(StudioFiles *files) {
    VEC(PackFile) changed = {0};
    VEC_EACH (each, &files->files) {
        StudioFile *file = *each;
        parse(file);
        if (studio_file_changed(file) && file->text.count)
            VEC_PUSH(&changed, (PackFile){file->path, "", file->path, file->text});
    }
    strings_free(&files->mistakes);
    Content *content = files->content, *sound = files->sound;
    Schema schema = rulebook_schema(game_rules);
    files->content =
        content_revise(&schema, files->disk, changed.items, changed.count, &files->mistakes);
    if (!files->mistakes.count)
        files->sound = files->content;
    retire(files, content);
    retire(files, sound == content ? NULL : sound);
    for (NameId id = 1; id < names_count(&files->content->names[KIND_MACHINE]); id++)
        if (!files->content->machines[id].broken)
            machine_find_flaws(files->content, id, &files->mistakes);
    if (files->trouble)
        VEC_PUSH(&files->mistakes, string_copy(files->trouble));
    files->version++;
    VEC_FREE(&changed);
}

static uint64_t stamp_of(const Strings *packs) {
    uint64_t stamp = 0;
    VEC_EACH (pack, packs)
        stamp = 31 * stamp + os_path_stamp(*pack);
    return stamp;
}

// Packs that cannot be read at all leave it as it was, or else with the shipped ones alone.
static void read_disk(StudioFiles *files) {
    char *shipped = shipped_folder();
    Schema schema = rulebook_schema(game_rules);
    Strings mistakes = {0};
    files->stamp = stamp_of(files->packs);
    Content *disk = content_read(&schema, shipped, files->packs, &mistakes);
    free(files->trouble);
    files->trouble = !disk->blocks && mistakes.count ? string_copy(mistakes.items[0]) : NULL;
    content_destroy(files->trouble ? disk : files->disk);
    if (!files->trouble)
        files->disk = disk;
    else if (!files->disk)
        files->disk = content_read(&schema, shipped, &(Strings){0}, &mistakes);
    VEC_EACH (each, &files->files) {
        const PackFile *now = file_in(files->disk, (*each)->path);
        if (studio_file_changed(*each))
            continue;
        set_bytes(&(*each)->saved, now ? buffer_slice(&now->bytes) : slice_of(""));
        set_bytes(&(*each)->text, buffer_slice(&(*each)->saved));
    }
    strings_free(&mistakes);
    free(shipped);
    revise(files);
}

void studio_files_open(StudioFiles *files, Strings *packs) {
    *files = (StudioFiles){.packs = packs};
    read_disk(files);
    if (!files->sound)
        files->sound = host_load_content(&(Strings){0}, &(Error){""});
}

void studio_files_watch(StudioFiles *files) {
    if (stamp_of(files->packs) != files->stamp)
        read_disk(files);
}

void studio_files_sweep(StudioFiles *files) {
    while (files->retired.count)
        content_destroy(files->retired.items[--files->retired.count]);
}

static void forget_steps(StudioSteps *steps) {
    VEC_EACH (step, steps)
        VEC_FREE(&step->text);
    VEC_FREE(steps);
}

void studio_files_close(StudioFiles *files) {
    VEC_EACH (each, &files->files) {
        free((*each)->name);
        free((*each)->path);
        VEC_FREE(&(*each)->text);
        VEC_FREE(&(*each)->saved);
        json_object_put((*each)->json);
        free(*each);
    }
    VEC_FREE(&files->files);
    forget_steps(&files->done);
    forget_steps(&files->undone);
    studio_files_sweep(files);
    VEC_FREE(&files->retired);
    content_destroy(files->sound == files->content ? NULL : files->sound);
    content_destroy(files->content);
    content_destroy(files->disk);
    strings_free(&files->mistakes);
    free(files->trouble);
}

// It has no text if it is not on disk.
static StudioFile *open_file(StudioFiles *files, const DefinitionFolder *folder, Slice name) {
    VEC_EACH (each, &files->files)
        if ((*each)->folder == folder && text_is(name, (*each)->name))
            return *each;
    StudioFile *file = NEW(StudioFile);
    file->folder = folder;
    file->name = string_format("%.*s", SLICE_PRINT(name));
    file->path = string_format("%s/%s.json", folder->folder, file->name);
    const PackFile *disk = file_in(files->disk, file->path);
    if (disk) {
        memcpy(file->path, disk->path, strlen(file->path)); // as it is spelled there
        set_bytes(&file->saved, buffer_slice(&disk->bytes));
        set_bytes(&file->text, buffer_slice(&disk->bytes));
    }
    parse(file);
    VEC_PUSH(&files->files, file);
    return file;
}

StudioFile *studio_file(StudioFiles *files, const DefinitionFolder *folder, Slice name) {
    StudioFile *file = open_file(files, folder, name);
    return file_in(files->content, file->path) ? file : NULL;
}

static void change_text(StudioFiles *files, StudioFile *file, Slice text, bool joined) {
    forget_steps(&files->undone);
    VEC_PUSH(&files->done, (StudioStep){file, file->text, joined});
    file->text = (Buffer){0};
    set_bytes(&file->text, text);
}

static bool check_name(const char *name, Error *error) {
    bool ok = *name && strlen(name) <= NAME_LIMIT && !strstr(name, "//") && *name != '/' &&
              !text_ends_with(name, "/");
    for (const char *at = name; *at; at++)
        ok &= isalnum((unsigned char)*at) || strchr("_-/", *at);
    return ok ||
           error_set(error, "A name is up to %d letters, digits, _ and -, with / for folders.",
                     NAME_LIMIT);
}

StudioFile *studio_file_create(StudioFiles *files, const DefinitionFolder *folder, const char *name,
                               Slice text, Error *error) {
    if (!check_name(name, error))
        return NULL;
    if (studio_file(files, folder, slice_of(name))) {
        error_write(error, "There is already a \"%s\" among the %s.", name, folder->folder);
        return NULL;
    }
    StudioFile *file = open_file(files, folder, slice_of(name));
    change_text(files, file, text, false);
    revise(files);
    return file;
}

void studio_file_revert(StudioFiles *files, StudioFile *file) {
    const PackFile *disk = file_in(files->disk, file->path);
    set_bytes(&file->saved, disk ? buffer_slice(&disk->bytes) : slice_of(""));
    change_text(files, file, buffer_slice(&file->saved), false);
    revise(files);
}

void studio_file_mistakes(const StudioFiles *files, const StudioFile *file, Strings *mistakes) {
    const PackFile *loaded = file_in(files->content, file->path);
    size_t size = loaded ? strlen(loaded->origin) : 0;
    VEC_EACH (mistake, &files->mistakes)
        if (loaded && strncmp(*mistake, loaded->origin, size) == 0 && (*mistake)[size] == ':')
            VEC_PUSH(mistakes, string_copy(*mistake + size + 2));
}

// Leaves its new text in `text`.
static bool was_edited(const StudioFile *file, Buffer *text) {
    if (file->json)
        json_rewrite(buffer_slice(&file->text), file->json, text);
    return file->json && !same_bytes(text, &file->text);
}

bool studio_commit(StudioFiles *files, bool may_drop, Error *comment) {
    Buffer text = {0};
    Slice lost = {0};
    VEC_EACH (each, &files->files)
        if (!may_drop && !lost.size && was_edited(*each, &text))
            lost = json_lost_comment(buffer_slice(&(*each)->text), buffer_slice(&text));
    size_t before = files->done.count;
    VEC_EACH (each, &files->files)
        if (!lost.size && was_edited(*each, &text))
            change_text(files, *each, buffer_slice(&text), files->done.count > before);
    VEC_FREE(&text);
    if (files->done.count > before)
        revise(files);
    return !lost.size || error_set(comment, "%.*s", SLICE_PRINT(lost));
}

void studio_abandon(StudioFiles *files) {
    VEC_EACH (each, &files->files)
        parse(*each);
    files->version++;
}

// A file that has been saved stays on disk, so the step that made it goes back to that.
static StudioFile *take_step(StudioFiles *files, StudioSteps *from, StudioSteps *to) {
    StudioFile *file = NULL;
    for (bool more = from->count; more;) {
        StudioStep step = from->items[--from->count];
        VEC_PUSH(to, (StudioStep){step.file, step.file->text, file});
        file = !file || step.file->folder->kind == KIND_MACHINE ? step.file : file;
        step.file->text = step.text;
        if (!step.text.count)
            set_bytes(&step.file->text, buffer_slice(&step.file->saved));
        more = step.joined;
    }
    if (file)
        revise(files);
    return file;
}

StudioFile *studio_undo(StudioFiles *files) {
    return take_step(files, &files->done, &files->undone);
}

StudioFile *studio_redo(StudioFiles *files) {
    return take_step(files, &files->undone, &files->done);
}

size_t studio_unsaved(const StudioFiles *files) {
    size_t count = 0;
    VEC_EACH (each, &files->files)
        count += studio_file_changed(*each);
    return count;
}

static bool write_manifest(const StudioFiles *files, const char *folder, const char *path,
                           Error *error) {
    const char *name = strrchr(folder, '/') + 1;
    Json *manifest = json_object_new_object(), *depends = json_object_new_array();
    json_object_object_add(manifest, "name", json_object_new_string(name));
    json_object_object_add(manifest, "depends", depends);
    bool ok = check_name(name, error);
    char *loaded = string_format("%.*s", SLICE_PRINT(buffer_slice(&files->disk->pack_names)));
    for (const char *each = strtok(loaded, ","); each; each = strtok(NULL, ",")) {
        Slice other = text_trim(slice_of(each));
        json_object_array_add(depends, json_slice(other));
        ok = ok && (!text_is(other, name) ||
                    error_set(error, "A pack called \"%s\" is loaded already.", name));
    }
    Strings there = {0};
    ok = ok && os_make_folder(folder, error) && os_list_folder(folder, &there, error) &&
         (!there.count || error_set(error, "%s holds other files, and no pack.json.", folder));
    Buffer text = {0};
    json_rewrite(slice_of(""), manifest, &text);
    ok = ok && os_write_file(path, buffer_slice(&text), FILE_SHARED, error);
    strings_free(&there);
    VEC_FREE(&text);
    free(loaded);
    json_object_put(manifest);
    return ok;
}

static bool load_pack(StudioFiles *files, const char *folder, Error *error) {
    VEC_EACH (pack, files->packs)
        if (os_same_file(*pack, folder))
            return error_set(error, "%s is loaded already.", folder);
    bool troubled = files->trouble;
    VEC_PUSH(files->packs, os_whole_path(folder));
    read_disk(files);
    if (troubled || !files->trouble)
        return true;
    error_write(error, "%s", files->trouble);
    free(files->packs->items[--files->packs->count]);
    read_disk(files);
    return false;
}

bool studio_add_pack(StudioFiles *files, const char *name, Error *error) {
    char *inside = string_format("packs/%s", name);
    char *folder = strchr(name, '/')         ? string_copy(name)
                   : check_name(name, error) ? os_data_path(inside, error)
                                             : NULL;
    free(inside);
    if (!folder)
        return false;
    char *manifest = string_format("%s/pack.json", folder);
    bool ok =
        (!is_shipped(folder) || error_set(error, "That is among the game's own packs.")) &&
        (os_path_kind(manifest) == PATH_FILE || write_manifest(files, folder, manifest, error)) &&
        load_pack(files, folder, error);
    free(manifest);
    free(folder);
    return ok;
}

const StudioFile *studio_conflict(StudioFiles *files) {
    studio_files_watch(files);
    VEC_EACH (each, &files->files) {
        const PackFile *disk = file_in(files->disk, (*each)->path);
        if (studio_file_changed(*each) && disk && studio_owns(files, disk) &&
            !same_bytes(&disk->bytes, &(*each)->saved))
            return *each;
    }
    return NULL;
}

static bool save_file(const StudioFiles *files, StudioFile *file, Error *error) {
    const char *pack = studio_file_pack(files, file);
    if (!pack)
        return error_set(error, "There is no pack of yours to save %s in.", file->path);
    char *path = string_format("%s/%s", pack, file->path),
         *folder = string_format("%.*s", (int)(strrchr(path, '/') - path), path);
    // A link may lead anywhere.
    bool ok =
        (!is_shipped(folder) || error_set(error, "%s is among the game's own packs.", path)) &&
        os_make_folder(folder, error) &&
        os_write_file(path, buffer_slice(&file->text), FILE_SHARED, error);
    if (ok)
        set_bytes(&file->saved, buffer_slice(&file->text));
    free(folder);
    free(path);
    return ok;
}

bool studio_save(StudioFiles *files, Error *error) {
    bool ok = true;
    VEC_EACH (each, &files->files)
        if (studio_file_changed(*each))
            READ_ON(error, &ok, save_file(files, *each, &cause));
    read_disk(files);
    return ok;
}
