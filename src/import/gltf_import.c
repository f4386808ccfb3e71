// Decides which models a file becomes, and writes them.
#include "import/gltf.h"

#include "base/os.h"
#include "import/gltf_parts.h"

#include <assert.h>

// Something that moves and is longer than this, or anything longer than the second, was not made
// in metres. Its archetype scales it down to a length of one or two blocks.
#define LONGEST_CREATURE 20.0
#define LONGEST_THING 256.0

typedef struct {
    char *name; // under models/
    Buffer bytes;
    double scale;
} Made;

typedef struct {
    Names stems;
    VEC(Made) models;
    VEC(GltfSurfaces) surfaces; // of each file
    size_t triangles, pieces;
    Json *animations;
} Import;

bool gltf_is_named(const char *path) {
    return text_ends_with(path, ".gltf") || text_ends_with(path, ".glb");
}

// It is read back, so that nothing is written that a pack would refuse.
static bool add_model(Import *import, const Model *model, const char *stem, const char *piece,
                      Error *error) {
    Made made = {.name = piece ? string_format("%s/%s", stem, piece) : string_copy(stem),
                 .scale = 1};
    model_write(model, &made.bytes);
    Model checked;
    bool ok = model_read(buffer_slice(&made.bytes), &checked, error);
    Vec3 size = vec3_sub(checked.bounds.max, checked.bounds.min);
    double length = MAX(size.x, MAX(size.y, size.z));
    if (length > (checked.joints ? LONGEST_CREATURE : LONGEST_THING))
        made.scale = MAX(1 / pow(10, round(log10(length / 1.5))), 0.0001);
    model_free(&checked);
    VEC_PUSH(&import->models, made);
    return ok;
}

static bool has_meshes(const GltfRig *rig, size_t first) {
    for (size_t i = first; i < rig->nodes.items[first].end; i++)
        if (rig->nodes.items[i].own->mNumMeshes)
            return true;
    return false;
}

// A kit is a scene that does not move, with meshes under several roots. Assimp puts those under one
// of its own.
static bool is_kit(const GltfFile *file, const GltfRig *rig) {
    size_t roots = 0;
    for (size_t i = 1; i < rig->nodes.count; i = rig->nodes.items[i].end)
        roots += has_meshes(rig, i);
    return roots > 1 && gltf_number_of(&rig->nodes.items[0].own->mName) == SIZE_MAX &&
           !file->scene->mNumAnimations &&
           !gltf_length(json_object_object_get(file->json, "skins"));
}

// Where its root stands only keeps a piece apart from the others.
static bool add_pieces(Import *import, const GltfFile *file, GltfRig *rig,
                       const GltfSurfaces *surfaces, const char *stem, Error *error) {
    Names names = {0};
    bool ok = true;
    for (size_t i = 1; ok && i < rig->nodes.count; i = rig->nodes.items[i].end) {
        const GltfNode *root = &rig->nodes.items[i];
        size_t number = gltf_number_of(&root->own->mName);
        Model piece = {0};
        ok = gltf_gather(file, rig, surfaces, i, affine_point(root->rest, vec3(0, 0, 0)), &piece,
                         error);
        if (ok && piece.parts.count) {
            const char *wanted =
                number < file->node_names.count ? file->node_names.items[number] : "";
            ok = add_model(import, &piece, stem, gltf_fresh_name(&names, slice_of(wanted), "piece"),
                           error);
            import->pieces++;
        }
        model_free(&piece);
    }
    names_free(&names);
    return ok;
}

static bool convert(Import *import, const GltfFile *file, Error *error) {
    const char *stem = gltf_fresh_name(&import->stems, gltf_stem(file->path), "model");
    VEC_PUSH(&import->surfaces, (GltfSurfaces){0});
    GltfSurfaces *surfaces = &import->surfaces.items[import->surfaces.count - 1];
    gltf_surfaces_read(surfaces, file, stem);
    GltfRig rig = {0};
    Model whole = {0};
    bool ok = gltf_rig_read(&rig, file, error) &&
              gltf_gather(file, &rig, surfaces, 0, vec3(0, 0, 0), &whole, error) &&
              gltf_rig_animate(&rig, file, &whole, error) &&
              add_model(import, &whole, stem, NULL, error);
    if (ok && is_kit(file, &rig))
        ok = add_pieces(import, file, &rig, surfaces, stem, error);
    else
        import->pieces++;
    import->triangles += whole.indices.count / 3;
    VEC_EACH (name, &whole.animation_names.texts)
        json_object_array_add(import->animations, json_object_new_string(*name));
    model_free(&whole);
    gltf_rig_free(&rig);
    return ok || error_prefix(error, "%s: ", file->path);
}

static bool read_file(Import *import, const char *path, Error *error) {
    if (!gltf_is_named(path))
        return error_set(error, "%s: it cannot be imported together with glTF", path);
    GltfFile file;
    bool ok = gltf_open(&file, path, error) && convert(import, &file, error);
    gltf_close(&file);
    return ok;
}

static bool make_room_for(const char *path, Error *error) {
    char *folder = string_format("%.*s", (int)(strrchr(path, '/') - path), path);
    bool ok = os_make_folder(folder, error);
    free(folder);
    return ok;
}

// These two free what they are given. What a maker may have edited since is kept.
static bool write_unless_there(char *path, char *text, Error *error) {
    bool ok =
        os_path_kind(path) != PATH_MISSING ||
        (make_room_for(path, error) && os_write_file(path, slice_of(text), FILE_SHARED, error));
    free(path);
    free(text);
    return ok;
}

static bool write_texture(char *path, const GltfTexture *texture, Error *error) {
    bool ok = (texture->fault && os_path_kind(path) != PATH_MISSING) ||
              (make_room_for(path, error) && image_write(&texture->image, path, error));
    free(path);
    return ok;
}

static bool write_model(const char *pack, const Made *made, Error *error) {
    char *path = string_format("%s/models/%s.pmodel", pack, made->name);
    bool ok =
        make_room_for(path, error) &&
        os_write_file(path, buffer_slice(&made->bytes), FILE_SHARED, error) &&
        write_unless_there(
            string_format("%s/entities/imported/%s.json", pack, made->name),
            string_format(
                "{ \"components\": { \"model\": { \"model\": \"models/%s\", \"scale\": %g } } }\n",
                made->name, made->scale),
            error);
    free(path);
    return ok;
}

static bool write_pack(const Import *import, const char *pack, Error *error) {
    assert(import->stems.texts.items);
    bool ok = write_unless_there(
        string_format("%s/pack.json", pack),
        string_format("{ \"name\": \"imported_%s\" }\n", names_text(&import->stems, 0)), error);
    VEC_EACH (surfaces, &import->surfaces)
        VEC_EACH (texture, &surfaces->textures)
            ok = ok &&
                 write_texture(string_format("%s/%s.png", pack, texture->name), texture, error);
    VEC_EACH (made, &import->models)
        ok = ok && write_model(pack, made, error);
    return ok;
}

static void fill_report(const Import *import, Json *report) {
    Json *models = json_object_new_array(), *replaced = json_object_new_object();
    VEC_EACH (made, &import->models)
        json_object_array_add(models, json_object_new_string(made->name));
    VEC_EACH (surfaces, &import->surfaces)
        VEC_EACH (texture, &surfaces->textures)
            if (texture->fault)
                json_object_object_add(replaced, texture->name,
                                       json_object_new_string(texture->fault));
    json_object_object_add(report, "triangles", json_object_new_uint64(import->triangles));
    json_object_object_add(report, "pieces", json_object_new_uint64(import->pieces));
    json_object_object_add(report, "animations", json_object_get(import->animations));
    json_object_object_add(report, "models", models);
    json_object_object_add(report, "missing_textures", replaced);
}

bool gltf_import(const Strings *files, const char *pack, Json *report, Error *error) {
    Import import = {.animations = json_object_new_array()};
    bool ok = (files->count || error_set(error, "no model was given")) &&
              (os_path_kind(pack) != PATH_FILE ||
               error_set(error, "%s is a file; models go into a pack's folder", pack));
    VEC_EACH (path, files)
        ok = ok && read_file(&import, *path, error);
    ok = ok && write_pack(&import, pack, error);
    if (ok)
        fill_report(&import, report);
    VEC_EACH (made, &import.models) {
        free(made->name);
        VEC_FREE(&made->bytes);
    }
    VEC_EACH (surfaces, &import.surfaces)
        gltf_surfaces_free(surfaces);
    VEC_FREE(&import.models);
    VEC_FREE(&import.surfaces);
    names_free(&import.stems);
    json_object_put(import.animations);
    return ok;
}

void gltf_describe(const Json *report, Buffer *out) {
    const Json *animations = json_get(report, "animations"), *models = json_get(report, "models");
    int pieces = json_object_get_int(json_get(report, "pieces"));
    buffer_print(out, "%d triangles in %d piece%s.\n",
                 json_object_get_int(json_get(report, "triangles")), pieces,
                 pieces == 1 ? "" : "s");
    for (size_t i = 0; i < gltf_length(animations); i++)
        buffer_print(out, "%s%s%s",
                     i ? ", " : "Animations: ", json_object_get_string(gltf_item(animations, i)),
                     i + 1 < gltf_length(animations) ? "" : ".\n");
    buffer_print(out,
                 "To see it, play with this folder as a --pack, and in the console: spawn "
                 "imported/%s X Y Z\n",
                 json_object_get_string(gltf_item(models, gltf_length(models) - 1)));
}
