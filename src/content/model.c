// The file is MAGIC and the version, and then what model_write writes, in the byte codec. Vertices
// and poses are many, and so are each one run of records of a fixed size.
#include "content/model.h"

#define MAGIC "PMODEL"
#define LONGEST_ANIMATION 3600.0

enum { FLOAT_BYTES = 4, VERTEX_BYTES = 5 * FLOAT_BYTES + 16, POSE_BYTES = 12 * FLOAT_BYTES };
enum { NAME_LIMIT = 255 };

static void put_floats(Buffer *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        for (int byte = 0; byte < FLOAT_BYTES; byte++)
            VEC_PUSH(out, (char)(bits >> 8 * byte));
    }
}

static void put_vertex(Buffer *out, const ModelVertex *vertex) {
    put_floats(out, vertex->position, COUNT_OF(vertex->position));
    put_floats(out, vertex->uv, COUNT_OF(vertex->uv));
    buffer_append(out, vertex->normal, sizeof vertex->normal);
    buffer_append(out, &vertex->sway, 1);
    buffer_append(out, vertex->color, sizeof vertex->color);
    buffer_append(out, &vertex->coat, 1);
    buffer_append(out, vertex->joints, sizeof vertex->joints);
    buffer_append(out, vertex->weights, sizeof vertex->weights);
}

static void put_name(Buffer *out, const char *name) {
    put_slice(out, slice_of(name ? name : ""));
}

void model_write(const Model *model, Buffer *out) {
    buffer_append(out, MAGIC, strlen(MAGIC));
    put_unsigned(out, MODEL_VERSION);
    put_name(out, model->climate);
    put_unsigned(out, model->joints);
    put_unsigned(out, model->levels.count);
    VEC_EACH (distance, &model->levels)
        put_real(out, *distance);
    put_unsigned(out, model->parts.count);
    VEC_EACH (part, &model->parts) {
        put_unsigned(out, part->triangles);
        put_unsigned(out, part->level);
        put_name(out, part->texture);
        put_unsigned(out, part->faceted);
        put_unsigned(out, part->two_sided);
        put_unsigned(out, part->cutout);
    }
    put_unsigned(out, model->vertices.count * VERTEX_BYTES);
    VEC_EACH (vertex, &model->vertices)
        put_vertex(out, vertex);
    VEC_EACH (index, &model->indices)
        put_unsigned(out, *index);
    put_unsigned(out, model->animations.count);
    for (NameId id = 0; id < model->animations.count; id++) {
        put_name(out, names_text(&model->animation_names, id));
        put_real(out, model->animations.items[id].seconds);
        put_unsigned(out, model->animations.items[id].frames);
    }
    put_unsigned(out, model->poses.count * POSE_BYTES);
    VEC_EACH (pose, &model->poses)
        for (Axis row = 0; row < AXIS_COUNT; row++)
            put_floats(out, pose->rows[row], COUNT_OF(pose->rows[row]));
}

// These two take from a run of records, whose size has been checked.
static bool take_floats(const char **at, float *values, size_t count) {
    bool sane = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        for (int byte = 0; byte < FLOAT_BYTES; byte++)
            bits |= (uint32_t)(uint8_t)(*at)[byte] << 8 * byte;
        *at += FLOAT_BYTES;
        memcpy(&values[i], &bits, sizeof bits);
        sane &= fabsf(values[i]) <= MODEL_EXTENT_LIMIT;
    }
    return sane;
}

static void take_bytes(const char **at, void *bytes, size_t count) {
    memcpy(bytes, *at, count);
    *at += count;
}

static bool within(uint64_t count, uint32_t limit, const char *noun, Error *error) {
    return count <= limit || error_set(error, "has more than the limit of %u %s", limit, noun);
}

static bool take_count(Reader *reader, uint32_t limit, const char *noun, uint32_t *count,
                       Error *error) {
    uint64_t value = take_unsigned(reader);
    *count = (uint32_t)value;
    return within(value, limit, noun, error);
}

static Slice take_name(Reader *reader) {
    Slice name = take_slice(reader);
    reader->failed |= name.size > NAME_LIMIT || !text_is_printable(name);
    return name;
}

static char *copy_name(Slice name) {
    return name.size ? string_format("%.*s", SLICE_PRINT(name)) : NULL;
}

static bool read_levels(Model *model, Reader *reader, Error *error) {
    uint32_t count = 0;
    if (!take_count(reader, MODEL_LEVEL_LIMIT, "levels of detail", &count, error))
        return false;
    bool rising = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        double from = take_real(reader);
        rising &= i ? from > model->levels.items[i - 1] : from == 0;
        VEC_PUSH(&model->levels, from);
    }
    return rising || error_set(error, "its levels of detail must start at 0 and go further out");
}

static bool read_parts(Model *model, Reader *reader, Error *error) {
    uint32_t count = 0;
    if (!take_count(reader, MODEL_PART_LIMIT, "parts", &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        ModelPart part = {0};
        if (!take_count(reader, MODEL_TRIANGLE_LIMIT, "triangles", &part.triangles, error))
            return false;
        part.level = take_below(reader, model->levels.count);
        part.texture = copy_name(take_name(reader));
        part.faceted = take_below(reader, 2);
        part.two_sided = take_below(reader, 2);
        part.cutout = take_below(reader, 2);
        VEC_PUSH(&model->parts, part);
    }
    return true;
}

static bool read_vertex(Model *model, const char *at, ModelVertex *vertex, Error *error) {
    if (!take_floats(&at, vertex->position, COUNT_OF(vertex->position)) ||
        !take_floats(&at, vertex->uv, COUNT_OF(vertex->uv)))
        return error_set(error, "is not within %d of the origin", MODEL_EXTENT_LIMIT);
    take_bytes(&at, vertex->normal, sizeof vertex->normal);
    take_bytes(&at, &vertex->sway, 1);
    take_bytes(&at, vertex->color, sizeof vertex->color);
    take_bytes(&at, &vertex->coat, 1);
    take_bytes(&at, vertex->joints, sizeof vertex->joints);
    take_bytes(&at, vertex->weights, sizeof vertex->weights);
    if (vertex->coat >= COAT_COUNT)
        return error_set(error, "has an unknown coat");
    for (int i = 0; i < VERTEX_JOINTS; i++) {
        if ((vertex->weights[i] || vertex->joints[i]) && vertex->joints[i] >= model->joints)
            return error_set(error, "follows joint %d of %u", vertex->joints[i], model->joints);
        model->blended |= i && vertex->weights[i];
    }
    model->dyed |= vertex->coat == COAT_DYED;
    Vec3 point = vec3(vertex->position[0], vertex->position[1], vertex->position[2]);
    model->radius = MAX(model->radius, sqrt(vec3_dot(point, point)));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        model->bounds.min.on[axis] = MIN(model->bounds.min.on[axis], point.on[axis]);
        model->bounds.max.on[axis] = MAX(model->bounds.max.on[axis], point.on[axis]);
    }
    return true;
}

static bool read_vertices(Model *model, Reader *reader, Error *error) {
    Slice run = take_slice(reader);
    size_t count = run.size / VERTEX_BYTES;
    reader->failed |= run.size % VERTEX_BYTES != 0;
    if (!within(count, MODEL_VERTEX_LIMIT, "vertices", error))
        return false;
    VEC_RESERVE(&model->vertices, count);
    model->vertices.count = count;
    if (count)
        model->bounds = box_grow((Box){0}, -MODEL_EXTENT_LIMIT);
    for (size_t i = 0; i < count; i++)
        if (!read_vertex(model, run.bytes + i * VERTEX_BYTES, &model->vertices.items[i], error))
            return error_prefix(error, "vertex %zu ", i);
    return true;
}

static bool read_triangles(Model *model, Reader *reader, Error *error) {
    size_t count = 0;
    VEC_EACH (part, &model->parts)
        count += part->triangles;
    if (!within(count, MODEL_TRIANGLE_LIMIT, "triangles", error))
        return false;
    for (size_t i = 0; i < 3 * count && !reader->failed; i++) {
        uint64_t index = take_unsigned(reader);
        if (index >= model->vertices.count)
            return error_set(error, "triangle %zu uses a vertex past the last of %zu", i / 3,
                             model->vertices.count);
        VEC_PUSH(&model->indices, (uint32_t)index);
    }
    return count || error_set(error, "has no triangles");
}

static bool read_poses(Model *model, Reader *reader, size_t count, Error *error) {
    Slice run = take_slice(reader);
    if (run.size != count * POSE_BYTES)
        return error_set(error, "its poses do not match its frames and joints");
    VEC_RESERVE(&model->poses, count);
    for (; model->poses.count < count; model->poses.count++)
        for (Axis row = 0; row < AXIS_COUNT; row++)
            if (!take_floats(&run.bytes, model->poses.items[model->poses.count].rows[row], 4))
                return error_set(error, "pose %zu is not within %d of the origin",
                                 model->poses.count, MODEL_EXTENT_LIMIT);
    return true;
}

static bool read_animations(Model *model, Reader *reader, Error *error) {
    uint32_t count = 0, poses = 0;
    if (!take_count(reader, MODEL_ANIMATION_LIMIT, "animations", &count, error))
        return false;
    for (NameId id = 0; id < count; id++) {
        Slice name = take_name(reader);
        Animation animation = {.seconds = take_real(reader), .first = poses};
        if (!take_count(reader, MODEL_POSE_LIMIT, "poses", &animation.frames, error) ||
            !within(poses += animation.frames * model->joints, MODEL_POSE_LIMIT, "poses", error))
            return false;
        if (!name.size || names_add(&model->animation_names, name) != id)
            return error_set(error, "animation %u has no name of its own", id);
        if (!(animation.seconds >= 0.001 && animation.seconds <= LONGEST_ANIMATION) ||
            animation.frames < 2)
            return error_set(error, "\"%.*s\" needs two frames, and from 0.001 to %g seconds",
                             SLICE_PRINT(name), LONGEST_ANIMATION);
        VEC_PUSH(&model->animations, animation);
    }
    return read_poses(model, reader, poses, error);
}

bool model_read(Slice file, Model *model, Error *error) {
    *model = (Model){.animation_names.noun = "animation"};
    size_t skipped = strlen(MAGIC);
    if (file.size < skipped || memcmp(file.bytes, MAGIC, skipped) != 0)
        return error_set(error, "not a Perigee model; perigee import makes them from glTF");
    Reader reader = {.rest = {file.bytes + skipped, file.size - skipped}};
    if (take_unsigned(&reader) > MODEL_VERSION)
        return error_set(error, "is from a newer Perigee; this one reads models up to version %d",
                         MODEL_VERSION);
    model->climate = copy_name(take_name(&reader));
    bool ok = take_count(&reader, MODEL_JOINT_LIMIT, "joints", &model->joints, error) &&
              read_levels(model, &reader, error) && read_parts(model, &reader, error) &&
              read_vertices(model, &reader, error) && read_triangles(model, &reader, error) &&
              read_animations(model, &reader, error);
    if (reader.failed || (ok && reader.rest.size))
        ok = error_set(error, "is cut short or damaged");
    if (!ok)
        model_free(model);
    return ok;
}

void model_free(Model *model) {
    VEC_EACH (part, &model->parts)
        free(part->texture);
    VEC_FREE(&model->vertices);
    VEC_FREE(&model->indices);
    VEC_FREE(&model->parts);
    VEC_FREE(&model->levels);
    VEC_FREE(&model->animations);
    VEC_FREE(&model->poses);
    names_free(&model->animation_names);
    free(model->climate);
    *model = (Model){0};
}

const Animation *model_animation(const Model *model, const char *name) {
    NameId id = 0;
    return names_find(&model->animation_names, slice_of(name), &id) ? &model->animations.items[id]
                                                                    : NULL;
}

Affine model_pose(const Model *model, const Animation *animation, double share, uint32_t joint) {
    if (!animation)
        return affine_identity();
    double at = share * (animation->frames - 1);
    uint32_t frame = MIN((uint32_t)at, animation->frames - 2);
    const Affine *before = &model->poses.items[animation->first + frame * model->joints + joint];
    return affine_mix(*before, before[model->joints], (float)(at - frame));
}
