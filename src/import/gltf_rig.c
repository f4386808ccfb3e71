// The tree of nodes, and its animations, which are sampled into poses.
#include "import/gltf_parts.h"

#define FRAMES_PER_SECOND 30.0
#define SHORTEST_SECONDS (1 / FRAMES_PER_SECOND)
enum { DEPTH_LIMIT = 64 };

typedef enum { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } ChannelPath;

// What one animation does to one node.
typedef struct {
    const struct aiNodeAnim *keys; // or NULL
    bool steps[PATH_COUNT];        // it jumps from key to key
} Track;

Affine gltf_affine(const struct aiMatrix4x4 *m) {
    return (Affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

// A glTF model faces south, and ours north.
static Affine about_face(void) {
    return affine_scale(vec3(-1, 1, -1));
}

static bool add_node(GltfRig *rig, const struct aiNode *own, size_t parent, int depth,
                     Error *error) {
    if (depth > DEPTH_LIMIT)
        return error_set(error, "its nodes nest deeper than %d", DEPTH_LIMIT);
    size_t at = rig->nodes.count;
    Affine outer = at ? rig->nodes.items[parent].rest : about_face();
    VEC_PUSH(&rig->nodes,
             (GltfNode){own, parent,
                        .rest = affine_multiply(outer, gltf_affine(&own->mTransformation))});
    table_set_number(&rig->by_number, key_of(gltf_number_of(&own->mName)), at + 1);
    for (unsigned i = 0; i < own->mNumChildren; i++)
        if (!add_node(rig, own->mChildren[i], at, depth + 1, error))
            return false;
    rig->nodes.items[at].end = rig->nodes.count;
    return true;
}

GltfNode *gltf_rig_find(const GltfRig *rig, const struct aiString *name) {
    uint64_t place = table_number(&rig->by_number, key_of(gltf_number_of(name)));
    return place ? &rig->nodes.items[place - 1] : NULL;
}

bool gltf_rig_read(GltfRig *rig, const GltfFile *file, Error *error) {
    const struct aiScene *scene = file->scene;
    if (!add_node(rig, scene->mRootNode, 0, 0, error))
        return false;
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        for (unsigned k = 0; k < scene->mAnimations[i]->mNumChannels; k++) {
            GltfNode *node = gltf_rig_find(rig, &scene->mAnimations[i]->mChannels[k]->mNodeName);
            if (node)
                node->mover = (size_t)(node - rig->nodes.items) + 1;
        }
    }
    VEC_EACH (node, &rig->nodes)
        node->mover = node->mover ? node->mover : rig->nodes.items[node->parent].mover;
    return true;
}

void gltf_rig_free(GltfRig *rig) {
    VEC_FREE(&rig->nodes);
    table_free(&rig->by_number);
}

uint32_t gltf_rig_joint(GltfRig *rig, const GltfNode *node) {
    if (!node->mover)
        return 0;
    GltfNode *mover = &rig->nodes.items[node->mover - 1];
    if (!mover->joint)
        mover->joint = ++rig->joints;
    return mover->joint;
}

// Both kinds of key start with their time.
typedef struct {
    size_t before, after;
    double share;
} Between;

static Between find_keys(const void *keys, size_t size, size_t count, double time, bool steps) {
    size_t low = 0, high = count - 1;
    double times[2];
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        memcpy(times, (const char *)keys + middle * size, sizeof *times);
        *(times[0] <= time ? &low : &high) = middle;
    }
    memcpy(&times[0], (const char *)keys + low * size, sizeof *times);
    memcpy(&times[1], (const char *)keys + high * size, sizeof *times);
    double share = time >= times[1]            ? 1
                   : time <= times[0] || steps ? 0
                                               : (time - times[0]) / (times[1] - times[0]);
    return (Between){low, high, share};
}

static Vec3 vector_at(const struct aiVectorKey *keys, size_t count, double time, bool steps,
                      Vec3 otherwise) {
    if (!count)
        return otherwise;
    Between at = find_keys(keys, sizeof *keys, count, time, steps);
    struct aiVector3D from = keys[at.before].mValue, to = keys[at.after].mValue;
    return vec3_mix(vec3(from.x, from.y, from.z), vec3(to.x, to.y, to.z), at.share);
}

static Affine rotation_at(const struct aiQuatKey *keys, size_t count, double time, bool steps) {
    if (!count)
        return affine_identity();
    Between at = find_keys(keys, sizeof *keys, count, time, steps);
    struct aiQuaternion a = keys[at.before].mValue, b = keys[at.after].mValue;
    double cosine = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z,
           angle = acos(MIN(fabs(cosine), 0.999999));
    // Along the shorter arc, at an even pace. Its length does not matter.
    double from = sin((1 - at.share) * angle), to = copysign(sin(at.share * angle), cosine);
    Vec3 axis = vec3(from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z);
    double sine = sqrt(vec3_dot(axis, axis)),
           degrees = 2 * atan2(sine, from * a.w + to * b.w) / RADIANS_PER_DEGREE;
    return sine > 0 && isfinite(sine + degrees) ? affine_turn(vec3_scale(axis, degrees / sine))
                                                : affine_identity();
}

// Assimp gives a key for whatever of a node is not animated.
static Affine local_at(const GltfNode *node, const Track *track, double time) {
    const struct aiNodeAnim *keys = track->keys;
    if (!keys)
        return gltf_affine(&node->own->mTransformation);
    Vec3 move = vector_at(keys->mPositionKeys, keys->mNumPositionKeys, time,
                          track->steps[PATH_TRANSLATION], vec3(0, 0, 0));
    Vec3 scale = vector_at(keys->mScalingKeys, keys->mNumScalingKeys, time,
                           track->steps[PATH_SCALE], vec3(1, 1, 1));
    Affine turn =
        rotation_at(keys->mRotationKeys, keys->mNumRotationKeys, time, track->steps[PATH_ROTATION]);
    return affine_multiply(affine_move(move), affine_multiply(turn, affine_scale(scale)));
}

// Assimp does not say which channels step.
static void find_steps(const GltfRig *rig, const Json *animation, Track *tracks) {
    static const char *const paths[PATH_COUNT] = {"translation", "rotation", "scale"};
    const Json *channels = json_object_object_get(animation, "channels");
    for (size_t i = 0; i < gltf_length(channels); i++) {
        const Json *channel = gltf_item(channels, i),
                   *target = json_object_object_get(channel, "target");
        const Json *sampler =
            gltf_item(json_object_object_get(animation, "samplers"),
                      json_object_get_uint64(json_object_object_get(channel, "sampler")));
        const char *way = json_object_get_string(json_object_object_get(sampler, "interpolation")),
                   *path = json_object_get_string(json_object_object_get(target, "path"));
        uint64_t place =
            table_number(&rig->by_number,
                         key_of(json_object_get_uint64(json_object_object_get(target, "node"))));
        for (ChannelPath each = 0; place && way && path && each < PATH_COUNT; each++)
            tracks[place - 1].steps[each] |=
                strcmp(way, "STEP") == 0 && strcmp(path, paths[each]) == 0;
    }
}

static void add_frame(const GltfRig *rig, const Track *tracks, double time, Affine *placed,
                      Model *model) {
    VEC_RESERVE(&model->poses, rig->joints);
    for (size_t i = 0; i < rig->nodes.count; i++) {
        const GltfNode *node = &rig->nodes.items[i];
        placed[i] = affine_multiply(i ? placed[node->parent] : about_face(),
                                    local_at(node, &tracks[i], time));
        if (node->joint)
            model->poses.items[model->poses.count + node->joint - 1] =
                affine_multiply(placed[i], affine_inverse(node->rest));
    }
    model->poses.count += rig->joints;
}

static void name_animation(Model *model, const char *wanted) {
    char *stem = text_printable(text_trim((Slice){wanted, MIN(strlen(wanted), 64)}));
    for (int copy = 1; names_count(&model->animation_names) < model->animations.count; copy++) {
        char *name = *stem && copy == 1 ? string_copy(stem)
                                        : string_format("%s_%d", *stem ? stem : "animation", copy);
        names_add(&model->animation_names, slice_of(name));
        free(name);
    }
    free(stem);
}

static bool add_animation(const GltfRig *rig, const struct aiAnimation *own, const Json *json,
                          Model *model, Error *error) {
    double seconds = own->mDuration / own->mTicksPerSecond;
    seconds = seconds > SHORTEST_SECONDS ? seconds : SHORTEST_SECONDS;
    double frames = ceil(seconds * FRAMES_PER_SECOND - 0.01) + 1;
    if (frames * MAX(rig->joints, 1) + (double)model->poses.count > MODEL_POSE_LIMIT)
        return error_set(error, "its animations are past the limit of %d poses", MODEL_POSE_LIMIT);
    VEC_PUSH(&model->animations, (Animation){.seconds = seconds, .frames = (uint32_t)frames});
    name_animation(model, own->mName.data);
    Track *tracks = NEW_ARRAY(Track, rig->nodes.count);
    Affine *placed = NEW_ARRAY(Affine, rig->nodes.count);
    for (unsigned i = 0; i < own->mNumChannels; i++) {
        const GltfNode *node = gltf_rig_find(rig, &own->mChannels[i]->mNodeName);
        if (node)
            tracks[node - rig->nodes.items].keys = own->mChannels[i];
    }
    find_steps(rig, json, tracks);
    for (uint32_t frame = 0; frame < (uint32_t)frames; frame++)
        add_frame(rig, tracks, own->mDuration * frame / (frames - 1), placed, model);
    free(tracks);
    free(placed);
    return true;
}

bool gltf_rig_animate(const GltfRig *rig, const GltfFile *file, Model *model, Error *error) {
    model->joints = rig->joints;
    for (unsigned i = 0; i < file->scene->mNumAnimations; i++)
        if (!add_animation(rig, file->scene->mAnimations[i],
                           gltf_item(json_object_object_get(file->json, "animations"), i), model,
                           error))
            return false;
    return true;
}
