// import/gltf_parts.h: the steps of gltf_import. Assimp reads the meshes, skins and keys. Names and
// materials, of which it loses some, are read from the file's own JSON.
#pragma once
#include "base/image.h"
#include "base/json.h"
#include "content/model.h"
#include "import/draft.h"

#include <assimp/scene.h>

typedef struct {
    const char *path;
    Json *json;                  // the names of its nodes and materials are their numbers
    Strings node_names;          // as they were, by those numbers
    const struct aiScene *scene; // of the default scene
    void (*release)(const struct aiScene *scene);
} GltfFile;

// Close it even if this fails.
bool gltf_open(GltfFile *file, const char *path, Error *error);
void gltf_close(GltfFile *file);
// The file that a URI of it names, which the caller frees; NULL unless that is a relative path.
char *gltf_path_of(const GltfFile *file, const char *uri);

// These three take anything, and give NULL, 0 or `fallback` for what is not there.
size_t gltf_length(const Json *list);
Json *gltf_item(const Json *list, size_t index);
double gltf_number(const Json *number, double fallback);
// The item of one of the file's lists that a value gives the number of, or NULL.
Json *gltf_lookup(const GltfFile *file, const char *list, const Json *number);
// The number that a node or a material is named by; SIZE_MAX for one that Assimp made up.
size_t gltf_number_of(const struct aiString *name);

typedef struct {
    const struct aiNode *own;
    size_t parent, end; // the first is its own parent; its descendants come before `end`
    Affine rest;        // into the model
    size_t mover;       // the nearest node from it upwards that is animated, plus one; or 0
    uint32_t joint;     // if it is a mover that vertices follow: plus one
} GltfNode;

// The nodes, each before its children.
typedef struct {
    VEC(GltfNode) nodes;
    Table by_number; // to their place plus one
    uint32_t joints;
} GltfRig;

bool gltf_rig_read(GltfRig *rig, const GltfFile *file, Error *error);
void gltf_rig_free(GltfRig *rig);
// NULL if it is not in the scene.
GltfNode *gltf_rig_find(const GltfRig *rig, const struct aiString *name);
// The joint, plus one, that moves a node; 0 if nothing does.
uint32_t gltf_rig_joint(GltfRig *rig, const GltfNode *node);
// Once its vertices have asked for their joints.
bool gltf_rig_animate(const GltfRig *rig, const GltfFile *file, Model *model, Error *error);
Affine gltf_affine(const struct aiMatrix4x4 *matrix);

typedef struct {
    char *name; // as models know it
    Image image;
    char *fault; // which image it stands in for and why, or NULL
} GltfTexture;

typedef struct {
    ModelPart part; // its texture is borrowed
    Vec3 color;     // linear
    unsigned uv_set;
    Affine uv_transform;
} GltfMaterial;

typedef struct {
    VEC(GltfMaterial) materials; // as Assimp numbers them
    VEC(GltfTexture) textures;
    Table by_image; // to their place plus one
} GltfSurfaces;

// Textures are named textures/STEM/IMAGE.
void gltf_surfaces_read(GltfSurfaces *surfaces, const GltfFile *file, const char *stem);
void gltf_surfaces_free(GltfSurfaces *surfaces);

// Adds the triangles of a node and its descendants, less `offset`, to an empty model.
bool gltf_gather(const GltfFile *file, GltfRig *rig, const GltfSurfaces *surfaces, size_t node,
                 Vec3 offset, Model *model, Error *error);
