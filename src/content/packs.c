#include "base/os.h"
#include "content/loading.h"

#include <physfs.h>

enum { FOLDER_DEPTH_LIMIT = 64 };

static const struct {
    const char *name, *ending;
} folders[] = {
    {"blocks", ".json"},   {"entities", ".json"},  {"machines", ".json"}, {"worlds", ".json"},
    {"sprites", ".png"},   {"maps", ".pmap"},      {"import", ".json"},   {"sounds", ".json"},
    {"audio", ".ogg"},     {"audio", ".wav"},      {"steps", ".json"},    {"components", ".json"},
    {"scripts", ".lua"},   {"keys", ".json"},      {"gases", ".json"},    {"fluids", ".json"},
    {"conduits", ".json"}, {"lands", ".json"},     {"biomes", ".json"},   {"features", ".json"},
    {"tints", ".json"},    {"recipes", ".json"},   {"shapes", ".json"},   {"models", ".pmodel"},
    {"textures", ".png"},  {"parts", ".json"},     {"jobs", ".json"},     {"radios", ".json"},
    {"goals", ".json"},    {"incidents", ".json"}, {"sciences", ".json"}, {"experiments", ".json"},
    {"techs", ".json"},    {"duties", ".json"},    {"wares", ".json"},    {"lessons", ".json"},
    {"topics", ".json"},   {"tallies", ".json"},   {"missions", ".json"}, {"cinematics", ".json"},
};

typedef struct {
    const char *path;
    char *root; // the folder inside it that holds pack.json
    Json *manifest;
    Slice name;
    VEC(PackFile) files;
    enum { PACK_WAITING, PACK_ADDING, PACK_ADDED } progress;
} Pack;
typedef VEC(Pack) Packs;

static bool physfs_failed(const Pack *pack, const char *path, Error *error) {
    return error_set(error, "%s/%s: %s", pack->path, path,
                     PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
}

static bool read_file(const Pack *pack, const char *path, Buffer *bytes, Error *error) {
    char *inside = string_format("%s/%s", pack->root, path);
    PHYSFS_File *file = PHYSFS_openRead(inside);
    free(inside);
    if (!file)
        return physfs_failed(pack, path, error);
    size_t size = (size_t)PHYSFS_fileLength(file);
    bool ok = size <= FILE_SIZE_LIMIT || error_set(error, "%s/%s: larger than the limit of %zu MiB",
                                                   pack->path, path, FILE_SIZE_LIMIT >> 20);
    if (ok) {
        VEC_RESERVE(bytes, size);
        bytes->count = size;
        ok = PHYSFS_readBytes(file, bytes->items, size) == (PHYSFS_sint64)size ||
             physfs_failed(pack, path, error);
    }
    PHYSFS_close(file);
    return ok;
}

// Notes and the sources of art may lie anywhere in a pack, but a definition that would go unread
// is a mistake.
static bool add_file(Pack *pack, const char *path, Error *error) {
    const char *slash = strchr(path, '/');
    if (!slash)
        return !text_ends_with(path, ".json") || strcmp(path, "pack.json") == 0 ||
               error_set(error, "%s/%s: it belongs in a folder such as blocks or entities",
                         pack->path, path);
    bool known = false;
    Guess guess = {.typed = {path, (size_t)(slash - path)}};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (!text_is(guess.typed, folders[i].name))
            continue;
        known = true;
        if (text_ends_with(path, ".txt") && strstr(path, folders[i].ending))
            return error_set(error, "%s/%s: its name must end in %s", pack->path, path,
                             folders[i].ending);
        if (!text_ends_with(path, folders[i].ending))
            continue;
        VEC_PUSH(&pack->files, (PackFile){.path = string_copy(path),
                                          .pack = string_format("%.*s", SLICE_PRINT(pack->name)),
                                          .origin = string_format("%s/%s", pack->path, path)});
        return read_file(pack, path, &pack->files.items[pack->files.count - 1].bytes, error);
    }
    if (!text_ends_with(path, ".json") || known)
        return true;
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        guess_offer(&guess, folders[i].name);
    guess_report(&guess, "folder", error);
    return error_prefix(error, "%s/%s: ", pack->path, path);
}

// Asking the system costs as much as reading a small file does.
static bool is_named_as_file(const char *name) {
    return text_ends_with(name, ".json") || text_ends_with(name, ".png") ||
           text_ends_with(name, ".ogg") || text_ends_with(name, ".pmodel");
}

static bool add_folder(Pack *pack, const char *folder, int depth, Error *error) {
    if (depth > FOLDER_DEPTH_LIMIT)
        return error_set(error, "%s: folders nest deeper than %d", pack->path, FOLDER_DEPTH_LIMIT);
    char *inside = string_format("%s/%s", pack->root, folder);
    char **names = PHYSFS_enumerateFiles(inside); // sorted
    free(inside);
    bool ok = names || physfs_failed(pack, folder, error);
    for (char **name = names; ok && *name; name++) {
        if (**name == '.' || strcmp(*name, "__MACOSX") == 0)
            continue;
        char *path = string_format("%s%s%s", folder, depth ? "/" : "", *name);
        inside = string_format("%s/%s", pack->root, path);
        PHYSFS_Stat status = {.filetype = PHYSFS_FILETYPE_REGULAR};
        if (!is_named_as_file(*name) && !PHYSFS_stat(inside, &status))
            ok = physfs_failed(pack, path, error);
        else if (status.filetype == PHYSFS_FILETYPE_DIRECTORY)
            ok = add_folder(pack, path, depth + 1, error);
        else
            ok = add_file(pack, path, error);
        free(inside);
        free(path);
    }
    PHYSFS_freeList(names);
    return ok;
}

static bool check_manifest(Pack *pack, Error *error) {
    static const char *const keys[] = {"name", "version", "depends", "access", "modifiers", NULL};
    if (!pack->manifest || !json_only_keys(pack->manifest, keys, error))
        return false;
    const Json *depends = json_get(pack->manifest, "depends");
    if (depends && !json_expect(depends, json_type_array, error))
        return error_prefix(error, "depends: ");
    return json_to_slice(json_get(pack->manifest, "name"), &pack->name, error) ||
           error_prefix(error, "name: ");
}

static bool read_manifest(Pack *pack, Error *error) {
    Buffer bytes = {0};
    bool ok = read_file(pack, "pack.json", &bytes, error);
    if (ok) {
        pack->manifest = json_parse(buffer_slice(&bytes), error);
        ok = check_manifest(pack, error) || error_prefix(error, "%s/pack.json: ", pack->path);
    }
    VEC_FREE(&bytes);
    return ok;
}

// Zipping a folder puts the folder itself into the zip.
static char *find_root(const char *path) {
    bool nested = os_path_kind(path) == PATH_FILE && !PHYSFS_exists("pack.json");
    char **names = PHYSFS_enumerateFiles("");
    const char *found = "";
    for (char **name = names; nested && name && *name; name++) {
        char *manifest = string_format("%s/pack.json", *name);
        found = PHYSFS_exists(manifest) ? *name : found;
        free(manifest);
    }
    char *root = string_copy(found);
    PHYSFS_freeList(names);
    return root;
}

static bool read_pack(Pack *pack, Error *error) {
    if (!PHYSFS_mount(pack->path, NULL, 0))
        return error_set(error, "%s: not a pack's folder or zip file (%s)", pack->path,
                         PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    pack->root = find_root(pack->path);
    bool ok = read_manifest(pack, error) && add_folder(pack, "", 0, error);
    PHYSFS_unmount(pack->path);
    return ok;
}

static void free_file(PackFile *file) {
    free(file->path);
    free(file->origin);
    free(file->pack);
    VEC_FREE(&file->bytes);
}

// Scripts replace nothing: two packs may well both have a main.lua.
NameId packs_file_number(Names *paths, const PackFile *file) {
    return names_add(paths,
                     slice_of(pack_file_name(file, "scripts").size ? file->origin : file->path));
}

// `paths` numbers the files that the content has so far.
static void move_files(Content *content, Pack *pack, Names *paths) {
    VEC_EACH (file, &pack->files) {
        NameId at = packs_file_number(paths, file);
        if (at == content->files.count) {
            VEC_PUSH(&content->files, *file);
        } else {
            free_file(&content->files.items[at]);
            content->files.items[at] = *file;
        }
    }
    pack->files.count = 0;
}

static bool declare_names(Content *content, const Pack *pack, const char *key, NameKind kind,
                          Error *error) {
    const Json *list = json_get(pack->manifest, key);
    if (list && !json_expect(list, json_type_array, error))
        return error_prefix(error, "%s: ", key);
    for (size_t i = 0; list && i < json_object_array_length(list); i++) {
        Slice name;
        if (!json_to_slice(json_object_array_get_idx(list, i), &name, error))
            return error_prefix(error, "%s: ", key);
        names_add(&content->names[kind], text_trim(name));
    }
    return true;
}

static bool add_pack(Content *content, Packs *packs, const Names *names, NameId id, Names *paths,
                     Error *error) {
    Pack *pack = &packs->items[id];
    if (pack->progress == PACK_ADDING)
        return error_set(error, "\"%s\" depends on itself", names_text(names, id));
    if (pack->progress == PACK_ADDED)
        return true;
    pack->progress = PACK_ADDING;
    const Json *depends = json_get(pack->manifest, "depends");
    for (size_t i = 0; depends && i < json_object_array_length(depends); i++) {
        Slice name;
        NameId other = 0;
        if (!json_to_slice(json_object_array_get_idx(depends, i), &name, error) ||
            !names_require(names, name, &other, error) ||
            !add_pack(content, packs, names, other, paths, error))
            return error_prefix(error, "%s/pack.json: depends: ", pack->path);
    }
    if (!declare_names(content, pack, "access", KIND_ACCESS, error) ||
        !declare_names(content, pack, "modifiers", KIND_MODIFIER, error))
        return error_prefix(error, "%s/pack.json: ", pack->path);
    pack->progress = PACK_ADDED;
    buffer_print(&content->pack_names, "%s%s", content->pack_names.count ? ", " : "",
                 names_text(names, id));
    move_files(content, pack, paths);
    return true;
}

static bool read_packs(const Strings *paths, Packs *packs, Names *names, Error *error) {
    VEC_EACH (path, paths) {
        bool seen = false;
        VEC_EACH (earlier, packs)
            seen |= os_same_file(earlier->path, *path);
        if (seen)
            continue;
        VEC_PUSH(packs, (Pack){.path = *path});
        Pack *pack = &packs->items[packs->count - 1];
        if (!read_pack(pack, error))
            return false;
        NameId id = names_add(names, pack->name);
        if (id != packs->count - 1)
            return error_set(error, "%s: %s is already called \"%s\"", pack->path,
                             packs->items[id].path, names_text(names, id));
    }
    return true;
}

bool packs_read(Content *content, const Strings *paths, Error *error) {
    if (!PHYSFS_init(NULL))
        return error_set(error, "cannot read packs: %s",
                         PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    PHYSFS_permitSymbolicLinks(1);
    Packs packs = {0};
    Names names = {.noun = "pack"}, file_paths = {0};
    bool ok = read_packs(paths, &packs, &names, error);
    PHYSFS_deinit();
    for (NameId id = 0; ok && id < packs.count; id++)
        ok = add_pack(content, &packs, &names, id, &file_paths, error);
    VEC_EACH (pack, &packs) {
        json_object_put(pack->manifest);
        free(pack->root);
        VEC_EACH (file, &pack->files)
            free_file(file);
        VEC_FREE(&pack->files);
    }
    VEC_FREE(&packs);
    names_free(&names);
    names_free(&file_paths);
    return ok;
}

void packs_free(Content *content) {
    VEC_EACH (file, &content->files)
        free_file(file);
    VEC_FREE(&content->files);
    VEC_FREE(&content->pack_names);
}

Slice pack_file_name(const PackFile *file, const char *folder) {
    size_t skipped = strlen(folder) + 1;
    const char *slash = strchr(file->path, '/');
    if (!text_is((Slice){file->path, (size_t)(slash - file->path)}, folder))
        return (Slice){0};
    return (Slice){slash + 1, (size_t)(strrchr(file->path, '.') - file->path) - skipped};
}

Slice pack_file_asset(const PackFile *file, const char *folder) {
    Slice name = pack_file_name(file, folder);
    return name.size ? (Slice){file->path, strlen(folder) + 1 + name.size} : name;
}
