// Decides which models a file becomes, and drafts them.
#include "import/art.h"
#include "import/gltf_parts.h"

// Something that moves and is longer than this, or anything longer than the second, was not made
// in metres. Its archetype scales it down to a length of one or two blocks.
#define LONGEST_CREATURE 20.0
#define LONGEST_THING 256.0

typedef struct {
    Draft *draft;
    Json *report;
    size_t pieces;
} Import;

// It is read back, so that nothing is written that a pack would refuse.
static bool add_model(Import *import, const Model *model, const char *stem, const char *piece,
                      Error *error) {
    char *name = piece ? string_format("%s/%s", stem, piece) : string_copy(stem);
    Buffer *bytes = draft_file(import->draft, DRAFT_REPLACE, "models/%s.pmodel", name);
    model_write(model, bytes);
    Model checked;
    bool ok = model_read(buffer_slice(bytes), &checked, error);
    Vec3 size = vec3_sub(checked.bounds.max, checked.bounds.min);
    double length = MAX(size.x, MAX(size.y, size.z)), scale = 1;
    if (length > (checked.joints ? LONGEST_CREATURE : LONGEST_THING))
        scale = MAX(1 / pow(10, round(log10(length / 1.5))), 0.0001);
    model_free(&checked);
    art_add_model(import->draft, name, scale, import->report);
    free(name);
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
            ok = add_model(import, &piece, stem,
                           draft_fresh_name(&names, slice_of(wanted), "piece"), error);
            import->pieces++;
        }
        model_free(&piece);
    }
    names_free(&names);
    return ok;
}

static void add_textures(const Import *import, const GltfSurfaces *surfaces) {
    Json *replaced = report_part(import->report, "missing_textures", json_type_object);
    VEC_EACH (texture, &surfaces->textures) {
        image_encode(&texture->image,
                     draft_file(import->draft, texture->fault ? DRAFT_KEEP : DRAFT_REPLACE,
                                "%s.png", texture->name));
        if (texture->fault)
            json_add_text(replaced, texture->name, texture->fault);
    }
}

static bool convert(Import *import, const GltfFile *file, const char *stem, Error *error) {
    GltfSurfaces surfaces = {0};
    gltf_surfaces_read(&surfaces, file, stem);
    GltfRig rig = {0};
    Model whole = {0};
    bool ok = gltf_rig_read(&rig, file, error) &&
              gltf_gather(file, &rig, &surfaces, 0, vec3(0, 0, 0), &whole, error) &&
              gltf_rig_animate(&rig, file, &whole, error) &&
              add_model(import, &whole, stem, NULL, error);
    if (ok && is_kit(file, &rig))
        ok = add_pieces(import, file, &rig, &surfaces, stem, error);
    else
        import->pieces++;
    report_count(import->report, "triangles", whole.indices.count / 3);
    report_count(import->report, "pieces", import->pieces);
    Json *animations = report_part(import->report, "animations", json_type_array);
    VEC_EACH (name, &whole.animation_names.texts)
        json_object_array_add(animations, json_object_new_string(*name));
    if (ok)
        add_textures(import, &surfaces);
    model_free(&whole);
    gltf_rig_free(&rig);
    gltf_surfaces_free(&surfaces);
    return ok || error_prefix(error, "%s: ", file->path);
}

static bool gltf_import(const char *path, const char *stem, Draft *draft, Json *report,
                        Error *error) {
    GltfFile file;
    bool ok =
        gltf_open(&file, path, error) && convert(&(Import){draft, report, 0}, &file, stem, error);
    gltf_close(&file);
    return ok;
}

const Format gltf_format = {{".gltf", ".glb"}, .read_art = gltf_import};
