// Checks a file, mends what Assimp would get wrong, and has Assimp read the result.
#include "base/os.h"
#include "base/os_library.h"
#include "import/gltf_parts.h"

#include <assimp/cimport.h>
#include <ctype.h>

// Stands before the number in a name, so that none that Assimp makes up is taken for one.
#define NUMBER_MARK '#'

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, WORD_BYTES = 4, READING_SECONDS = 60 };

typedef struct {
    __typeof__(aiImportFileFromMemory) *read;
    __typeof__(aiGetErrorString) *explain;
    Slice bytes;
    const char *ending;
    const struct aiScene *scene;
} Reading;

size_t gltf_length(const Json *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

Json *gltf_item(const Json *list, size_t index) {
    return index < gltf_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

double gltf_number(const Json *number, double fallback) {
    bool is_number =
        json_object_is_type(number, json_type_double) || json_object_is_type(number, json_type_int);
    return is_number && isfinite(json_object_get_double(number)) ? json_object_get_double(number)
                                                                 : fallback;
}

Json *gltf_lookup(const GltfFile *file, const char *list, const Json *number) {
    return json_object_is_type(number, json_type_int)
               ? gltf_item(json_object_object_get(file->json, list),
                           (size_t)json_object_get_int64(number))
               : NULL;
}

size_t gltf_number_of(const struct aiString *name) {
    return name->data[0] == NUMBER_MARK ? strtoul(name->data + 1, NULL, 10) : SIZE_MAX;
}

static char *beside(const GltfFile *file, Slice name) {
    const char *slash = strrchr(file->path, '/');
    return string_format("%.*s%.*s", slash ? (int)(slash + 1 - file->path) : 0, file->path,
                         SLICE_PRINT(name));
}

char *gltf_path_of(const GltfFile *file, const char *uri) {
    Buffer name = {0};
    for (const char *at = uri; *at; at++) {
        bool escaped =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        VEC_PUSH(&name, (char)(escaped ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at));
        at += escaped ? 2 : 0;
    }
    char *path = name.count && *uri != '/' && name.items[0] != '/' && !strchr(uri, ':')
                     ? beside(file, buffer_slice(&name))
                     : NULL;
    VEC_FREE(&name);
    return path;
}

static uint32_t word_at(Slice bytes, size_t at) {
    uint32_t word = 0;
    for (size_t byte = 0; byte < WORD_BYTES && at + byte < bytes.size; byte++)
        word |= (uint32_t)(uint8_t)bytes.bytes[at + byte] << 8 * byte;
    return word;
}

static void put_word(Buffer *out, size_t word) {
    for (int byte = 0; byte < WORD_BYTES; byte++)
        VEC_PUSH(out, (char)(word >> 8 * byte));
}

// Finds its JSON, and the chunks after that.
static bool split_glb(Slice bytes, Slice *text, Slice *rest, Error *error) {
    size_t start = GLB_HEADER + CHUNK_HEADER, whole = word_at(bytes, 8),
           size = word_at(bytes, GLB_HEADER);
    if (bytes.size < start || whole > bytes.size)
        return error_set(error, "is cut short: it has %zu of its %zu bytes", bytes.size,
                         MAX(whole, start));
    if (word_at(bytes, WORD_BYTES) != 2)
        return error_set(error, "is GLB version %u, and only version 2 is read",
                         word_at(bytes, WORD_BYTES));
    if (start + size > whole || memcmp(bytes.bytes + start - WORD_BYTES, "JSON", WORD_BYTES) != 0)
        return error_set(error, "is damaged: it does not start with its JSON");
    *text = (Slice){bytes.bytes + start, size};
    *rest = (Slice){bytes.bytes + start + size, whole - start - size};
    while (text->size && !text->bytes[text->size - 1])
        text->size--;
    return true;
}

static void join_glb(const char *text, Slice rest, Buffer *out) {
    size_t size = (strlen(text) + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
    buffer_print(out, "glTF");
    put_word(out, 2);
    put_word(out, GLB_HEADER + CHUNK_HEADER + size + rest.size);
    put_word(out, size);
    buffer_print(out, "JSON%-*s", (int)size, text);
    buffer_append(out, rest.bytes, rest.size);
}

// The others that a file may require change only how its materials shine.
static bool check_extensions(const Json *required, Error *error) {
    static const char *const known[] = {"KHR_texture_transform", "KHR_materials_", "KHR_lights_"};
    for (size_t i = 0; i < gltf_length(required); i++) {
        Slice name;
        bool is_known = false;
        if (!json_to_slice(gltf_item(required, i), &name, error))
            return error_prefix(error, "extensionsRequired: ");
        for (size_t k = 0; k < COUNT_OF(known); k++)
            is_known |= strncmp(name.bytes, known[k], strlen(known[k])) == 0;
        if (!is_known)
            return error_set(error, "needs %.*s, which is not read; export it without that",
                             SLICE_PRINT(name));
    }
    return true;
}

// Assimp is handed bytes, so it needs each path spelled out, and it decodes none.
static bool locate_buffer(const GltfFile *file, Json *buffer, Error *error) {
    const char *uri = json_object_get_string(json_object_object_get(buffer, "uri"));
    if (!uri || strncmp(uri, "data:", strlen("data:")) == 0)
        return true;
    char *path = gltf_path_of(file, uri);
    double size = gltf_number(json_object_object_get(buffer, "byteLength"), 0);
    bool ok = (path && os_path_kind(path) == PATH_FILE) ||
              error_set(error, "its buffer %s is missing", path ? path : uri);
    if (ok && size > (double)os_file_size(path))
        ok = error_set(error, "its buffer %s is cut short: it has %.0f of its %.0f bytes", path,
                       (double)os_file_size(path), size);
    if (ok && os_file_size(path) > FILE_SIZE_LIMIT)
        ok = error_set(error, "its buffer %s is larger than the limit of %zu MiB", path,
                       FILE_SIZE_LIMIT >> 20);
    if (ok)
        json_add_text(buffer, "uri", path);
    free(path);
    return ok;
}

// A small file could otherwise ask for any amount of memory.
static bool check_sizes(const GltfFile *file, Error *error) {
    const Json *accessors = json_object_object_get(file->json, "accessors"),
               *nodes = json_object_object_get(file->json, "nodes");
    for (size_t i = 0; i < gltf_length(accessors); i++)
        if (gltf_number(json_object_object_get(gltf_item(accessors, i), "count"), 0) >
            3 * MODEL_TRIANGLE_LIMIT)
            return error_set(error, "accessor %zu is past the limit of %d triangles", i,
                             MODEL_TRIANGLE_LIMIT);
    Table adopted = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < gltf_length(nodes); i++) {
        const Json *children = json_object_object_get(gltf_item(nodes, i), "children");
        for (size_t k = 0; ok && k < gltf_length(children); k++) {
            uint64_t child = json_object_get_uint64(gltf_item(children, k));
            ok = table_count(&adopted, key_of(child), true) == 1 ||
                 error_set(error, "node %zu has more than one parent", (size_t)child);
        }
    }
    table_free(&adopted);
    return ok;
}

// Assimp ties bones and channels to nodes by their names, which may repeat or be missing.
static void name_by_numbers(const Json *list, Strings *names) {
    for (size_t i = 0; i < gltf_length(list); i++) {
        Json *item = gltf_item(list, i);
        const char *name = json_object_get_string(json_object_object_get(item, "name"));
        if (names)
            VEC_PUSH(names, string_copy(name ? name : ""));
        char *number = string_format("%c%zu", NUMBER_MARK, i);
        if (json_object_is_type(item, json_type_object))
            json_add_text(item, "name", number);
        free(number);
    }
}

// Returns its number. `item` is freed.
static int append(const GltfFile *file, const char *key, char *item) {
    Json *list = json_object_object_get(file->json, key);
    if (gltf_length(list))
        json_object_array_add(list, json_tokener_parse(item));
    free(item);
    return (int)gltf_length(list) - 1;
}

// A skin need have no inverse bind matrices, but Assimp crashes without them. So it gets zeros.
static void give_matrices(const GltfFile *file, Json *skin) {
    enum { DIGITS = 88, BYTES = DIGITS / 4 * 3 }; // of base64, which hold a matrix
    size_t joints = gltf_length(json_object_object_get(skin, "joints"));
    if (!joints || json_object_object_get(skin, "inverseBindMatrices"))
        return;
    char *zeros = memset(NEW_ARRAY(char, DIGITS *joints + 1), 'A', DIGITS * joints);
    int buffer = append(
        file, "buffers",
        string_format("{'byteLength': %zu, 'uri': 'data:application/octet-stream;base64,%s'}",
                      BYTES * joints, zeros));
    int view = append(file, "bufferViews",
                      string_format("{'buffer': %d, 'byteLength': %zu}", buffer, BYTES * joints));
    int accessor = append(
        file, "accessors",
        string_format("{'bufferView': %d, 'count': %zu, 'componentType': 5126, 'type': 'MAT4'}",
                      view, joints));
    json_add_int(skin, "inverseBindMatrices", accessor);
    free(zeros);
}

static bool prepare(GltfFile *file, Error *error) {
    Json *json = file->json;
    const char *version = json_object_get_string(
        json_object_object_get(json_object_object_get(json, "asset"), "version"));
    if (!version || *version != '2')
        return error_set(error, "is not glTF 2.0%s%s", version ? ", but " : "",
                         version ? version : "");
    if (!check_extensions(json_object_object_get(json, "extensionsRequired"), error) ||
        !check_sizes(file, error))
        return false;
    if (!json_object_object_get(json, "scene"))
        json_add_int(json, "scene", 0);
    if (!gltf_lookup(file, "scenes", json_object_object_get(json, "scene")))
        return error_set(error, "has no scene");
    const Json *buffers = json_object_object_get(json, "buffers");
    for (size_t i = 0; i < gltf_length(buffers); i++)
        if (!locate_buffer(file, gltf_item(buffers, i), error))
            return false;
    const Json *skins = json_object_object_get(json, "skins");
    for (size_t i = 0; i < gltf_length(skins); i++)
        give_matrices(file, gltf_item(skins, i));
    name_by_numbers(json_object_object_get(json, "nodes"), &file->node_names);
    name_by_numbers(json_object_object_get(json, "materials"), NULL);
    return true;
}

static void read_scene(void *context) {
    Reading *reading = context;
    reading->scene =
        reading->read(reading->bytes.bytes, (unsigned)reading->bytes.size, 0, reading->ending);
}

// It is loaded only now, since that takes longer than starting the game does.
static bool run_assimp(GltfFile *file, Slice bytes, const char *ending, Error *error) {
    static const char *const names[] = {"aiImportFileFromMemory", "aiGetErrorString",
                                        "aiReleaseImport", NULL};
    void (*functions[COUNT_OF(names)])(void);
    if (!os_load_library(PERIGEE_ASSIMP, names, functions, error))
        return error_prefix(error, "reading glTF needs the Assimp library: ");
    Reading reading = {(__typeof__(reading.read))functions[0],
                       (__typeof__(reading.explain))functions[1], bytes, ending, NULL};
    file->release = (__typeof__(file->release))functions[2];
    // It trusts much of what it reads.
    if (!os_survives(read_scene, &reading, READING_SECONDS))
        return error_set(error, "is damaged: Assimp crashed or hung while reading it");
    read_scene(&reading);
    file->scene = reading.scene;
    return (file->scene && file->scene->mRootNode) ||
           error_set(error, "is damaged: %s", reading.explain());
}

static bool read_bytes(GltfFile *file, Slice bytes, Error *error) {
    bool is_glb = bytes.size >= WORD_BYTES && memcmp(bytes.bytes, "glTF", WORD_BYTES) == 0;
    Slice text = bytes, rest = {0};
    if (is_glb && !split_glb(bytes, &text, &rest, error))
        return false;
    if (!(file->json = json_parse(text, error)))
        return error_prefix(error, "is not readable glTF: ");
    if (!prepare(file, error))
        return false;
    Buffer mended = {0};
    if (is_glb)
        join_glb(json_text(file->json), rest, &mended);
    else
        buffer_print(&mended, "%s", json_text(file->json));
    bool ok = run_assimp(file, buffer_slice(&mended), is_glb ? "glb" : "gltf", error);
    VEC_FREE(&mended);
    return ok;
}

bool gltf_open(GltfFile *file, const char *path, Error *error) {
    *file = (GltfFile){.path = path};
    Buffer bytes = {0};
    bool ok = os_read_file(path, &bytes, error) &&
              (read_bytes(file, buffer_slice(&bytes), error) || error_prefix(error, "%s: ", path));
    VEC_FREE(&bytes);
    return ok;
}

void gltf_close(GltfFile *file) {
    if (file->scene)
        file->release(file->scene);
    json_object_put(file->json);
    strings_free(&file->node_names);
}
