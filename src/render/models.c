#include "render/models.h"

#include "render/model_shaders.h"
#include "render/stream.h"

#include <assert.h>

// Instances of one model and level are drawn together if they agree in these.
enum { BATCH_POSED = 1, BATCH_TORCHLIT = 2, BATCH_CAGED = 4, BATCH_KINDS = 8 };

typedef struct {
    Stream instances;
    GLuint buffers[2]; // vertices and indices
} Uploaded;

struct Models {
    uint32_t count, texture_count;
    Uploaded *uploaded; // two for each model: as it is, and for a cage
    GLuint *textures;   // by texture
    GLuint poses;
    size_t pose_rows;
    ModelProgram programs[TRAIT_SETS];
    const ModelProgram *in_use;
    uint32_t *batch_ends;
    VEC(ModelInstance) sorted;
};

static uint32_t batch_count(const Models *models) {
    return MODEL_LEVEL_LIMIT * models->count * BATCH_KINDS;
}

Models *models_create(const Content *content) {
    Models *models = NEW(Models);
    models->count = names_count(&content->names[KIND_MODEL]);
    models->texture_count = names_count(&content->names[KIND_TEXTURE]);
    models->uploaded = NEW_ARRAY(Uploaded, 2 * (size_t)models->count);
    models->textures = NEW_ARRAY(GLuint, models->texture_count);
    models->batch_ends = NEW_ARRAY(uint32_t, batch_count(models));
    return models;
}

void models_destroy(Models *models) {
    if (!models)
        return;
    for (NameId id = 0; id < 2 * models->count; id++) {
        stream_free(models->uploaded[id].instances);
        glDeleteBuffers(2, models->uploaded[id].buffers);
    }
    for (size_t traits = 0; traits < TRAIT_SETS; traits++)
        glDeleteProgram(models->programs[traits].id);
    glDeleteTextures((GLsizei)models->texture_count, models->textures);
    glDeleteTextures(1, &models->poses);
    free(models->uploaded);
    free(models->textures);
    free(models->batch_ends);
    VEC_FREE(&models->sorted);
    free(models);
}

// NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
static const void *as_pointer(size_t offset) {
    return (const void *)offset;
}
// NOLINTEND(performance-no-int-to-ptr)

static void upload_model(Uploaded *uploaded, const Model *model) {
    static const Attribute of_instances[] = {
        {4, GL_FLOAT, false, offsetof(ModelInstance, place.rows[0])},
        {4, GL_FLOAT, false, offsetof(ModelInstance, place.rows[1])},
        {4, GL_FLOAT, false, offsetof(ModelInstance, place.rows[2])},
        {2, GL_FLOAT, false, offsetof(ModelInstance, gust)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(ModelInstance, dye)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(ModelInstance, lamps)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(ModelInstance, reach)},
        {3, GL_UNSIGNED_BYTE, true, offsetof(ModelInstance, sky)},
        {4, GL_UNSIGNED_INT, false, offsetof(ModelInstance, corners[0])},
        {4, GL_UNSIGNED_INT, false, offsetof(ModelInstance, corners[4])},
        {0},
    };
    static const Attribute of_vertices[] = {
        {3, GL_FLOAT, false, offsetof(ModelVertex, position)},
        {2, GL_FLOAT, false, offsetof(ModelVertex, uv)},
        {4, GL_BYTE, false, offsetof(ModelVertex, normal)}, // and the sway
        {4, GL_UNSIGNED_BYTE, false, offsetof(ModelVertex, color)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(ModelVertex, joints)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(ModelVertex, weights)},
    };
    glGenBuffers(2, uploaded->buffers);
    uploaded->instances = stream_make(sizeof(ModelInstance), 1, of_instances, uploaded->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->indices.count * sizeof(uint32_t)),
                 model->indices.items, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, uploaded->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices.count * sizeof(ModelVertex)),
                 model->vertices.items, GL_STATIC_DRAW);
    for (GLuint i = 0; i < COUNT_OF(of_vertices); i++) {
        GLuint location = i + (GLuint)COUNT_OF(of_instances) - 1;
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, of_vertices[i].count, of_vertices[i].type,
                              of_vertices[i].normalised, sizeof(ModelVertex),
                              as_pointer(of_vertices[i].offset));
    }
}

// Light from a cage varies across a facet, so facets that differ can share no vertex.
static void upload_unshared(Uploaded *uploaded, const Model *model) {
    Model split = {0};
    Table known = {0};
    VEC_EACH (part, &model->parts) {
        for (size_t i = split.indices.count, end = i + 3 * (size_t)part->triangles; i < end; i++) {
            ModelVertex vertex = model->vertices.items[model->indices.items[i]];
            const ModelVertex *last =
                &model->vertices.items[model->indices.items[part->faceted ? i - i % 3 + 2 : i]];
            memcpy(vertex.normal, last->normal, sizeof vertex.normal);
            memcpy(vertex.color, last->color, sizeof vertex.color);
            vertex.coat = last->coat;
            Key key = {model->indices.items[i], 0};
            memcpy(&key.high, (const char *)&vertex + offsetof(ModelVertex, normal),
                   sizeof key.high);
            if (!table_find(&known, key)) {
                VEC_PUSH(&split.vertices, vertex);
                table_set_number(&known, key, split.vertices.count);
            }
            VEC_PUSH(&split.indices, (uint32_t)table_number(&known, key) - 1);
        }
    }
    upload_model(uploaded, &split);
    table_free(&known);
    VEC_FREE(&split.vertices);
    VEC_FREE(&split.indices);
}

static void set_bounds(const ModelProgram *program, Box box) {
    float bounds[2][AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        bounds[0][axis] = (float)box.min.on[axis];
        bounds[1][axis] = (float)(1 / MAX(box.max.on[axis] - box.min.on[axis], 1e-6));
    }
    glUniform3fv(program->bounds, 2, bounds[0]);
}

// One that cannot be read, or is too large for the GPU, is named and drawn white.
static void upload_texture(const Content *content, NameId id) {
    const PackFile *file = content_file(content, KIND_TEXTURE, id);
    Image image;
    Error error;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    bool ok = image_decode(buffer_slice(&file->bytes), &image, &error) &&
              (MAX(image.width, image.height) <= limit ||
               error_set(&error, "this GPU takes no more than %d pixels a side", limit));
    if (!ok)
        log_line("%s: %s", file->origin, error.message);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ok ? image.width : 1, ok ? image.height : 1, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, ok ? image.pixels : &(Pixel){255, 255, 255, 255});
    // Choosing a level costs each pixel, and a small picture is seldom drawn smaller still.
    bool large = ok && MAX(image.width, image.height) > SPRITE_SIDE;
    if (large)
        glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    large ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(image.pixels);
}

static void bind_texture(Models *models, const Content *content, NameId id) {
    bool is_new = !models->textures[id];
    if (is_new)
        glGenTextures(1, &models->textures[id]);
    glActiveTexture(GL_TEXTURE0 + MODEL_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, models->textures[id]);
    if (is_new)
        upload_texture(content, id);
}

static void upload_poses(Models *models, const ModelList *list) {
    size_t whole_rows = list->poses.count / POSES_ACROSS, rest = list->poses.count % POSES_ACROSS;
    if (!models->poses)
        glGenTextures(1, &models->poses);
    glActiveTexture(GL_TEXTURE0 + MODEL_POSE_UNIT);
    glBindTexture(GL_TEXTURE_2D, models->poses);
    if (whole_rows >= models->pose_rows) {
        models->pose_rows = 2 * whole_rows + 1;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * POSES_ACROSS, (GLsizei)models->pose_rows, 0,
                     GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3 * POSES_ACROSS, (GLsizei)whole_rows, GL_RGBA,
                    GL_FLOAT, list->poses.items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)whole_rows, 3 * (GLsizei)rest, 1, GL_RGBA, GL_FLOAT,
                    list->poses.items + whole_rows * POSES_ACROSS);
}

// Finer levels come first, since they are nearer.
static uint32_t batch_of(const Models *models, const ModelInstance *instance) {
    const uint8_t *reach = instance->reach;
    return (instance->level * models->count + instance->model) * BATCH_KINDS +
           (instance->pose >= 0 ? BATCH_POSED : 0) + (instance->cage ? BATCH_CAGED : 0) +
           (reach[0] | reach[1] | reach[2] | reach[3] ? BATCH_TORCHLIT : 0);
}

// Within a batch they keep their order.
static void sort_into_batches(Models *models, const ModelList *list) {
    uint32_t *ends = models->batch_ends;
    memset(ends, 0, batch_count(models) * sizeof *ends);
    VEC_EACH (instance, &list->instances)
        ends[batch_of(models, instance)]++;
    for (uint32_t batch = 0, total = 0; batch < batch_count(models); batch++) {
        total += ends[batch];
        ends[batch] = total - ends[batch];
    }
    VEC_RESERVE(&models->sorted, list->instances.count);
    VEC_EACH (instance, &list->instances)
        models->sorted.items[ends[batch_of(models, instance)]++] = *instance;
}

static unsigned traits_of(const Model *model, const ModelPart *part, uint32_t batch) {
    unsigned traits =
        (part->faceted ? 0 : TRAIT_SMOOTH) | (batch & BATCH_TORCHLIT ? TRAIT_TORCHLIT : 0);
    if (part->texture_id)
        traits |= TRAIT_TEXTURED | (part->cutout ? TRAIT_CUTOUT : 0);
    if (batch & BATCH_CAGED)
        traits |= TRAIT_CAGED | TRAIT_SMOOTH;
    if (batch & BATCH_POSED)
        traits |= TRAIT_POSED | (model->blended ? TRAIT_BLENDED : 0);
    return traits;
}

static uint32_t draw_batch(Models *models, const Scene *scene, const float *projection,
                           const ModelInstance *first, uint32_t count) {
    const Model *model = &scene->models.content->models[first->model];
    Uploaded *uploaded = &models->uploaded[2 * first->model + (first->cage != CAGE_NONE)];
    if (!uploaded->instances.array)
        (first->cage ? upload_unshared : upload_model)(uploaded, model);
    stream_fill(uploaded->instances, first, count * sizeof *first, GL_STREAM_DRAW);
    uint32_t calls = 0;
    size_t start = 0;
    VEC_EACH (part, &model->parts) {
        const void *indices = as_pointer(3 * start * sizeof(uint32_t));
        start += part->triangles;
        if (part->level != first->level)
            continue;
        unsigned traits = traits_of(model, part, batch_of(models, first)) |
                          (scene->water.present ? TRAIT_SUBMERGED : 0);
        if (models->in_use != &models->programs[traits])
            model_program_use(&models->programs[traits], traits, scene, projection);
        models->in_use = &models->programs[traits];
        if (first->cage)
            set_bounds(models->in_use, model->bounds);
        if (part->texture_id)
            bind_texture(models, scene->models.content, part->texture_id);
        (part->two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * part->triangles), GL_UNSIGNED_INT,
                                indices, (GLsizei)count);
        calls++;
    }
    return calls;
}

uint32_t models_draw(Models *models, const Scene *scene, const float *projection) {
    const ModelList *list = &scene->models;
    if (!list->instances.count)
        return 0;
    assert(names_count(&list->content->names[KIND_MODEL]) == models->count);
    GLint unit = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    if (list->poses.count)
        upload_poses(models, list);
    sort_into_batches(models, list);
    models->in_use = NULL;
    uint32_t calls = 0;
    for (uint32_t start = 0; start < list->instances.count;) {
        const ModelInstance *first = &models->sorted.items[start];
        uint32_t end = models->batch_ends[batch_of(models, first)];
        calls += draw_batch(models, scene, projection, first, end - start);
        start = end;
    }
    glDisable(GL_CULL_FACE);
    glActiveTexture((GLenum)unit);
    return calls;
}
