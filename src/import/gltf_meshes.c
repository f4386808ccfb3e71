// Puts meshes where their nodes or bones have them at rest, as the parts of one model.
#include "import/gltf_parts.h"

#include <xxhash.h>

// The bones that pull hardest on one vertex.
typedef struct {
    unsigned bones[VERTEX_JOINTS];
    float weights[VERTEX_JOINTS];
} Pulls;

typedef struct {
    Affine place;
    uint32_t joint; // plus one, or 0
} Bone;

typedef struct {
    GltfRig *rig;
    Model *model;
    Vec3 offset;
    Table welded; // the hash of a vertex -> its index plus one
    // Of the mesh that is being added. A mesh with no skin has its node as its one bone.
    const struct aiMesh *mesh;
    const GltfMaterial *material;
    Bone *bones;
    Pulls *pulls;
} Gatherer;

static Vec3 vector_of(struct aiVector3D vector) {
    return vec3(vector.x, vector.y, vector.z);
}

static void add_pull(Pulls *pulls, unsigned bone, float weight) {
    for (int i = 0; i < VERTEX_JOINTS; i++) {
        if (!(weight > pulls->weights[i] && weight <= MODEL_EXTENT_LIMIT))
            continue;
        Pulls before = *pulls;
        pulls->bones[i] = bone;
        pulls->weights[i] = weight;
        bone = before.bones[i];
        weight = before.weights[i];
    }
}

static void find_bones(Gatherer *gatherer, const GltfNode *node) {
    const struct aiMesh *mesh = gatherer->mesh;
    gatherer->bones = NEW_ARRAY(Bone, mesh->mNumBones + 1);
    gatherer->pulls = NEW_ARRAY(Pulls, mesh->mNumVertices);
    gatherer->bones[0] =
        (Bone){node->rest, mesh->mNumBones ? 0 : gltf_rig_joint(gatherer->rig, node)};
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const GltfNode *own = gltf_rig_find(gatherer->rig, &bone->mName);
        // All zeros stands for none.
        Affine unbind =
            bone->mOffsetMatrix.d4 != 0 ? gltf_affine(&bone->mOffsetMatrix) : affine_identity();
        for (unsigned k = 0; own && k < bone->mNumWeights; k++) {
            struct aiVertexWeight weight = bone->mWeights[k];
            if (weight.mVertexId >= mesh->mNumVertices || !(weight.mWeight > 0))
                continue;
            gatherer->bones[i + 1] =
                (Bone){affine_multiply(own->rest, unbind), gltf_rig_joint(gatherer->rig, own)};
            add_pull(&gatherer->pulls[weight.mVertexId], i + 1, weight.mWeight);
        }
    }
}

// Fills in its joints and weights, and returns where they put it at rest.
static Affine bind(const Gatherer *gatherer, unsigned index, ModelVertex *vertex) {
    Pulls pulls = gatherer->pulls[index];
    pulls.weights[0] = pulls.weights[0] > 0 ? pulls.weights[0] : 1;
    float total = 0, so_far = 0;
    for (int i = 0; i < VERTEX_JOINTS; i++)
        total += pulls.weights[i];
    Affine place = gatherer->bones[pulls.bones[0]].place;
    for (int i = 0; i < VERTEX_JOINTS && pulls.weights[i] > 0; i++) {
        const Bone *bone = &gatherer->bones[pulls.bones[i]];
        long given = lroundf(UINT8_MAX * so_far / total); // so that the rounded weights add up
        so_far += pulls.weights[i];
        place = affine_mix(place, bone->place, pulls.weights[i] / so_far);
        vertex->joints[i] = (uint8_t)(bone->joint ? bone->joint - 1 : 0);
        vertex->weights[i] =
            (uint8_t)(bone->joint ? lroundf(UINT8_MAX * so_far / total) - given : 0);
    }
    return place;
}

// Our colours are multiplied as they are shown, and glTF's as light.
static uint8_t shown(double linear) {
    linear = linear > 0 ? MIN(linear, 1) : 0;
    return (uint8_t)lround(
        UINT8_MAX * (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

static void paint(const Gatherer *gatherer, unsigned index, ModelVertex *vertex) {
    const struct aiMesh *mesh = gatherer->mesh;
    const GltfMaterial *material = gatherer->material;
    struct aiColor4D own =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    vertex->color[0] = shown(own.r * material->color.x);
    vertex->color[1] = shown(own.g * material->color.y);
    vertex->color[2] = shown(own.b * material->color.z);
    if (!material->part.texture || !mesh->mTextureCoords[material->uv_set])
        return;
    struct aiVector3D flipped = mesh->mTextureCoords[material->uv_set][index]; // by Assimp
    Vec3 uv = affine_point(material->uv_transform, vec3(flipped.x, 1 - flipped.y, 0));
    vertex->uv[0] = (float)uv.x;
    vertex->uv[1] = (float)uv.y;
}

static void add_corner(Gatherer *gatherer, ModelVertex vertex, Vec3 point, Vec3 normal) {
    Model *model = gatherer->model;
    normal = vec3_dot(normal, normal) > 0.5 ? normal : vec3(0, 1, 0);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        vertex.position[axis] = (float)(point.on[axis] - gatherer->offset.on[axis]);
        vertex.normal[axis] = (int8_t)lround(normal.on[axis] * INT8_MAX);
    }
    XXH128_hash_t hash = XXH3_128bits(&vertex, sizeof vertex);
    Key key = {hash.low64, hash.high64};
    if (!table_find(&gatherer->welded, key)) {
        VEC_PUSH(&model->vertices, vertex);
        table_set_number(&gatherer->welded, key, model->vertices.count);
    }
    VEC_PUSH(&model->indices, (uint32_t)table_number(&gatherer->welded, key) - 1);
}

static void add_triangle(Gatherer *gatherer, const unsigned *indices) {
    const struct aiMesh *mesh = gatherer->mesh;
    ModelVertex vertices[3] = {0};
    Affine places[3];
    Vec3 points[3];
    for (int i = 0; i < 3; i++) {
        places[i] = bind(gatherer, indices[i], &vertices[i]);
        points[i] = affine_point(places[i], vector_of(mesh->mVertices[indices[i]]));
        paint(gatherer, indices[i], &vertices[i]);
    }
    bool mirrored = affine_determinant(places[0]) < 0;
    const int order[] = {0, mirrored ? 2 : 1, mirrored ? 1 : 2};
    Vec3 flat = triangle_normal(points[0], points[order[1]], points[order[2]]);
    for (int k = 0; k < 3; k++) {
        int i = order[k];
        add_corner(gatherer, vertices[i], points[i],
                   mesh->mNormals ? affine_normal(places[i], vector_of(mesh->mNormals[indices[i]]))
                                  : flat);
    }
}

static bool add_mesh(Gatherer *gatherer, const GltfNode *node, Error *error) {
    const struct aiMesh *mesh = gatherer->mesh;
    if (gatherer->model->indices.count / 3 + mesh->mNumFaces > MODEL_TRIANGLE_LIMIT)
        return error_set(error, "has more than the limit of %d triangles", MODEL_TRIANGLE_LIMIT);
    find_bones(gatherer, node);
    bool ok = true;
    for (unsigned i = 0; ok && mesh->mVertices && i < mesh->mNumFaces; i++) {
        const unsigned *indices = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        ok = MAX(indices[0], MAX(indices[1], indices[2])) < mesh->mNumVertices ||
             error_set(error, "is damaged: a triangle uses a vertex that is not there");
        if (ok)
            add_triangle(gatherer, indices);
    }
    free(gatherer->bones);
    free(gatherer->pulls);
    return ok;
}

static bool drawn_alike(const ModelPart *a, const ModelPart *b) {
    return a->texture == b->texture && a->two_sided == b->two_sided && a->cutout == b->cutout;
}

// Colours are in the vertices, so materials that differ in nothing else share a part.
static bool add_part(Gatherer *gatherer, const struct aiScene *scene, const GltfSurfaces *surfaces,
                     size_t first, ModelPart part, Error *error) {
    Model *model = gatherer->model;
    size_t before = model->indices.count;
    for (size_t i = first; i < gatherer->rig->nodes.items[first].end; i++) {
        const GltfNode *node = &gatherer->rig->nodes.items[i];
        for (unsigned k = 0; k < node->own->mNumMeshes; k++) {
            gatherer->mesh = scene->mMeshes[node->own->mMeshes[k]];
            gatherer->material =
                &surfaces->materials
                     .items[MIN(gatherer->mesh->mMaterialIndex, surfaces->materials.count - 1)];
            if (drawn_alike(&gatherer->material->part, &part) && !add_mesh(gatherer, node, error))
                return false;
        }
    }
    part.triangles = (uint32_t)(model->indices.count - before) / 3;
    if (part.triangles) {
        part.texture = part.texture ? string_copy(part.texture) : NULL;
        VEC_PUSH(&model->parts, part);
    }
    return true;
}

bool gltf_gather(const GltfFile *file, GltfRig *rig, const GltfSurfaces *surfaces, size_t node,
                 Vec3 offset, Model *model, Error *error) {
    Gatherer gatherer = {rig, model, .offset = offset};
    VEC_PUSH(&model->levels, 0);
    bool ok = true;
    VEC_EACH (material, &surfaces->materials) {
        const GltfMaterial *first = surfaces->materials.items;
        while (!drawn_alike(&first->part, &material->part))
            first++;
        ok = ok && (first != material ||
                    add_part(&gatherer, file->scene, surfaces, node, material->part, error));
    }
    table_free(&gatherer.welded);
    return ok;
}
