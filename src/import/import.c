// Sorts out the files that someone named, and hands them to the importer of their format.
#include "import/import.h"

#include "base/os.h"
#include "import/formats.h"
#include "store/pmap.h"

#include <ctype.h>
#include <inttypes.h>
#include <xxhash.h>

typedef struct {
    Strings tables, layers;
    const char *map;      // any that is one file
    const Format *format; // of that, if it brings its own blocks
} Inputs;

static const Format *const formats[] = {MAP_FORMATS(FORMAT_ADDRESS) NULL};

const Format *format_among(const Format *const *list, const char *path) {
    for (; *list; list++) {
        for (const char *const *ending = (*list)->endings; *ending; ending++)
            if (text_ends_with(path, *ending))
                return *list;
        if ((*list)->is_named && (*list)->is_named(path))
            return *list;
    }
    return NULL;
}

const Format *format_of_map(const char *path) {
    return format_among(formats, path);
}

// Runs of digits compare as numbers, so that layer2 comes before layer10.
static int compare_naturally(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    while (*a || *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            char *a_end = NULL, *b_end = NULL;
            unsigned long long a_number = strtoull(a, &a_end, 10),
                               b_number = strtoull(b, &b_end, 10);
            if (a_number != b_number)
                return a_number < b_number ? -1 : 1;
            a = a_end;
            b = b_end;
            continue;
        }
        int order = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
        if (order)
            return order;
    }
    return strcmp(*(char *const *)first, *(char *const *)second);
}

// Whether a shell might list them so. By its language, it puts either of layer1 and layer10 first.
static bool listed_before(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return (*a == '.' && isdigit((unsigned char)*b)) || (*b == '.' && isdigit((unsigned char)*a)) ||
           *a < *b;
}

static Strings *list_for(Inputs *inputs, const char *file) {
    return text_ends_with(file, ".png")    ? &inputs->layers
           : text_ends_with(file, ".json") ? &inputs->tables
                                           : NULL;
}

static bool add_folder(Inputs *inputs, const char *folder, Error *error) {
    Strings names = {0};
    size_t layers = inputs->layers.count;
    bool ok = os_list_folder(folder, &names, error);
    VEC_SORT(&names, compare_naturally);
    VEC_EACH (name, &names) {
        Strings *list = list_for(inputs, *name);
        if (list)
            VEC_PUSH(list, string_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/",
                                         *name));
    }
    strings_free(&names);
    return ok && (inputs->layers.count > layers ||
                  error_set(error, "%s: the folder holds no .png layers", folder));
}

static bool refuse_ending(const char *path, Error *error) {
    Buffer endings = {0};
    for (const Format *const *format = formats; *format; format++)
        for (const char *const *ending = (*format)->endings; *ending; ending++)
            buffer_print(&endings, "%s%s",
                         !endings.count           ? ""
                         : format[1] || ending[1] ? ", "
                                                  : " or ",
                         *ending);
    error_write(error, "%s: not a map: its name must end in .pmap, .dmm or .png, or in %s", path,
                endings.items);
    VEC_FREE(&endings);
    return false;
}

static bool add_input(Inputs *inputs, const char *path, Error *error) {
    PathKind kind = os_path_kind(path);
    const Format *format = format_of_map(path);
    Strings *list = format ? NULL : list_for(inputs, path);
    if (kind == PATH_FOLDER)
        return add_folder(inputs, path, error);
    if (kind == PATH_MISSING)
        return error_set(error, "%s: no such file or folder", path);
    if (list) {
        VEC_PUSH(list, string_copy(path));
        return true;
    }
    if (!format && !text_ends_with(path, ".pmap") && !text_ends_with(path, ".dmm"))
        return refuse_ending(path, error);
    if (inputs->map)
        return error_set(error, "%s: only one map is read at a time, and %s is one", path,
                         inputs->map);
    inputs->map = path;
    inputs->format = format;
    return true;
}

static bool gather_inputs(const ImportRequest *request, Inputs *inputs, Error *error) {
    VEC_EACH (path, request->files)
        if (!add_input(inputs, *path, error))
            return false;
    // A shell lists layer10 before layer2, which nobody means.
    bool alphabetical = true;
    for (size_t i = 1; i < inputs->layers.count; i++)
        alphabetical &= listed_before(inputs->layers.items[i - 1], inputs->layers.items[i]);
    if (alphabetical)
        VEC_SORT(&inputs->layers, compare_naturally);
    if (inputs->map && inputs->layers.count)
        return error_set(error, "%s: it cannot be read together with PNG layers", inputs->map);
    if (!inputs->map && !inputs->layers.count)
        return error_set(error, "no map was given: name a .pmap, a .dmm or PNG layers");
    const char *first = inputs->map ? inputs->map : inputs->layers.items[0];
    if (request->level != 0 && request->level != 1 && !text_ends_with(first, ".dmm"))
        return error_set(error, "%s: there is no level %d; only a .dmm has more than level 1",
                         first, request->level);
    if ((request->stack || request->icons) && !text_ends_with(first, ".dmm"))
        return error_set(error, "%s: --%s is only for a .dmm", first,
                         request->stack ? "stack" : "icons");
    if (request->icons && os_path_kind(request->icons) != PATH_FOLDER)
        return error_set(error, "%s: no such folder of icons", request->icons);
    return true;
}

static bool load_tables(const Content *content, const Strings *files, ImportTables *tables,
                        Error *error) {
    Buffer text = {0};
    bool ok = tables_add_packs(tables, content, error);
    VEC_EACH (file, files)
        ok = ok && os_read_file(*file, &text, error) &&
             tables_add(tables, content, *file, buffer_slice(&text), error);
    VEC_FREE(&text);
    return ok;
}

// With no tables, it is a .pmap.
static Map *read_map_file(const Content *content, const ImportTables *tables, const char *file,
                          const ImportRequest *request, Json *report, Error *error) {
    Buffer text = {0};
    Map *map = NULL;
    if (os_read_file(file, &text, error)) {
        map = tables ? dmm_import(content, tables, buffer_slice(&text), request, report, error)
                     : pmap_read(content, buffer_slice(&text), error);
        if (!map)
            error_prepend(error, "%s: ", file);
    }
    VEC_FREE(&text);
    return map;
}

static Map *read_with_own_blocks(const Content *content, const Inputs *inputs, Draft *pack,
                                 Json *report, Error *error) {
    Json *own = report ? json_object_get(report) : json_object_new_object();
    Map *map = inputs->format->read_map(content, inputs->map, pack, own, error);
    json_object_put(own);
    return map;
}

static Map *read_foreign(const Content *content, const Inputs *inputs, const ImportRequest *request,
                         Json *report, Error *error) {
    ImportTables tables = {0};
    Map *map = NULL;
    if (inputs->format)
        map = read_with_own_blocks(content, inputs, request->pack, report, error);
    else if (load_tables(content, &inputs->tables, &tables, error))
        map = inputs->map ? read_map_file(content, &tables, inputs->map, request, report, error)
                          : layers_import(content, &tables, &inputs->layers, report, error);
    tables_free(&tables);
    if (map && !request->pack) {
        spawn_point_ensure(map);
        pmap_order_placements(map);
    }
    return map;
}

Map *import_map(const Content *content, const ImportRequest *request, Json *report, Error *error) {
    Inputs inputs = {0};
    Map *map = NULL;
    if (gather_inputs(request, &inputs, error))
        map = inputs.map && text_ends_with(inputs.map, ".pmap")
                  ? read_map_file(content, NULL, inputs.map, request, report, error)
                  : read_foreign(content, &inputs, request, report, error);
    strings_free(&inputs.tables);
    strings_free(&inputs.layers);
    if (map && report) {
        json_object_object_add(report, "map_size", json_int3(map->size));
        json_add_count(report, "entities", map->placements.count);
    }
    return map;
}

void import_add_block(Draft *pack, const char *name, const Image *image) {
    bool holed = false;
    for (int i = 0; i < image->width * image->height; i++)
        holed |= image->pixels[i].a < UINT8_MAX;
    char *sprite = string_format("sprites/%s", name);
    draft_sprite(pack, sprite, image);
    buffer_print(
        draft_file(pack, DRAFT_KEEP, "blocks/%s.json", name),
        "{\n  \"inherits\": \"templates/wall\",\n  \"draw\": \"%s\",\n  \"sprite\": \"%s\",\n"
        "  \"top\": \"%s\",\n  \"bottom\": \"%s\"\n}\n",
        holed ? "cutout" : "opaque", sprite, sprite, sprite);
    free(sprite);
}

bool import_brings_pack(const ImportRequest *request) {
    bool brings = request->icons;
    VEC_EACH (path, request->files)
        brings |= format_of_map(*path) != NULL;
    return brings;
}

bool import_draft_pack(const Content *content, const ImportRequest *request, Draft *pack,
                       Error *error) {
    ImportRequest first = *request;
    first.pack = pack;
    Map *map = import_map(content, &first, NULL, error);
    bool ok = map;
    map_destroy(map);
    Names stems = {0};
    if (ok && pack->files.count)
        draft_name_pack(pack,
                        draft_fresh_name(&stems, draft_stem(request->files->items[0]), "map"));
    names_free(&stems);
    return ok;
}

char *import_pack_beside(const char *map) {
    Slice stem = draft_stem(map);
    return string_format("%.*s.pack", (int)(stem.bytes + stem.size - map), map);
}

// It is named after its bytes, so that it is never stale.
static bool store_pack(const Draft *pack, char **folder, Error *error) {
    uint64_t hash = 0;
    for (NameId id = 0; id < pack->files.count; id++) {
        const Buffer *bytes = &pack->files.items[id].bytes;
        hash = XXH3_64bits_withSeed(bytes->items, bytes->count,
                                    hash ^ names_key(slice_of(names_text(&pack->paths, id))).low);
    }
    char *name = string_format("imported/%016" PRIx64, hash);
    *folder = os_data_path(name, error);
    free(name);
    return *folder && draft_write(pack, *folder, error);
}

bool import_find_pack(const Content *content, const ImportRequest *request, char **folder,
                      Error *error) {
    *folder = NULL;
    Draft pack = {0};
    bool ok = true;
    if (import_brings_pack(request))
        ok = import_draft_pack(content, request, &pack, error) &&
             (!pack.files.count || store_pack(&pack, folder, error));
    else if (request->files->count == 1 && text_ends_with(request->files->items[0], ".pmap"))
        *folder = import_pack_beside(request->files->items[0]);
    draft_free(&pack);
    if (*folder && (!ok || os_path_kind(*folder) != PATH_FOLDER)) {
        free(*folder);
        *folder = NULL;
    }
    return ok;
}

bool import_check_tables(const Content *content, Error *error) {
    ImportTables tables = {0};
    bool ok = tables_add_packs(&tables, content, error);
    tables_free(&tables);
    return ok;
}
