#include "import/vox.h"

#include "store/map.h"

// A small file can show a model any number of times.
enum { DEPTH_LIMIT = 64, VISIT_LIMIT = 1000000, VOXEL_LIMIT = 64000000, VOLUME_LIMIT = 1 << 28 };
enum { MOVE_LIMIT = 1000000, NO_ROTATION = 4 };

typedef struct {
    Int3 rows[AXIS_COUNT], move;
} Transform;

typedef struct {
    Int3 size;
    Slice voxels; // four bytes each
    Transform transform;
} Instance;

typedef struct {
    VEC(Instance) models, shown;
    VEC(Slice) nodes; // whole chunks
    Table node_ids, hidden_layers;
    size_t visits, voxels;
} Parser;

typedef struct {
    int64_t hidden, frame, rotation, move[AXIS_COUNT];
} Attributes;

static Slice take_bytes(Reader *reader, size_t size) {
    reader->failed |= size > reader->rest.size;
    if (reader->failed)
        return slice_of("");
    Slice taken = {reader->rest.bytes, size};
    reader->rest = (Slice){taken.bytes + size, reader->rest.size - size};
    return taken;
}

static uint32_t take_word(Reader *reader) {
    Slice bytes = take_bytes(reader, 4);
    uint32_t word = 0;
    for (size_t i = 0; i < bytes.size; i++)
        word |= (uint32_t)(uint8_t)bytes.bytes[i] << 8 * i;
    return word;
}

static Attributes take_attributes(Reader *reader) {
    Attributes found = {.rotation = NO_ROTATION};
    for (uint32_t left = take_word(reader); left && !reader->failed; left--) {
        Slice key = take_bytes(reader, take_word(reader)),
              value = take_bytes(reader, take_word(reader));
        int64_t *numbers = text_is(key, "_hidden") ? &found.hidden
                           : text_is(key, "_f")    ? &found.frame
                           : text_is(key, "_r")    ? &found.rotation
                           : text_is(key, "_t")    ? found.move
                                                   : NULL;
        Error ignored;
        for (int i = 0; numbers && i < (numbers == found.move ? AXIS_COUNT : 1); i++)
            reader->failed |= !text_to_integer(text_take_word(&value), -MOVE_LIMIT, MOVE_LIMIT,
                                               &numbers[i], &ignored);
    }
    return found;
}

static Int3 turned(const Transform *transform, Int3 point) {
    Int3 result;
    for (Axis i = 0; i < AXIS_COUNT; i++)
        result.on[i] = transform->rows[i].x * point.x + transform->rows[i].y * point.y +
                       transform->rows[i].z * point.z;
    return result;
}

// The rotation byte gives the columns of the first two rows, and then three signs.
static bool compose(Transform *transform, Attributes frame) {
    int64_t columns[] = {frame.rotation & 3, frame.rotation >> 2 & 3, 0};
    columns[2] = 3 - columns[0] - columns[1];
    if (MAX(columns[0], columns[1]) > 2 || columns[0] == columns[1])
        return false;
    Transform result = {
        .move = int3_add(
            transform->move,
            turned(transform, int3((int)frame.move[0], (int)frame.move[1], (int)frame.move[2])))};
    for (Axis row = 0; row < AXIS_COUNT; row++)
        for (Axis i = 0; i < AXIS_COUNT; i++)
            result.rows[row].on[columns[i]] =
                transform->rows[row].on[i] * (frame.rotation >> (4 + i) & 1 ? -1 : 1);
    *transform = result;
    return true;
}

static bool show(Parser *parser, uint32_t model, Transform transform, Error *error) {
    if (model >= parser->models.count)
        return error_set(error, "it has no model %u", model);
    Instance instance = parser->models.items[model];
    instance.transform = transform;
    VEC_PUSH(&parser->shown, instance);
    parser->voxels += instance.voxels.size / 4;
    return parser->voxels <= VOXEL_LIMIT ||
           error_set(error, "the scene passes the limit of %d voxels", VOXEL_LIMIT);
}

// Takes a list of frames and gives the earliest. Unless `model` is NULL, each starts with one.
static Attributes take_first_frame(Reader *reader, uint32_t *model) {
    Attributes first = {.frame = INT64_MAX, .rotation = NO_ROTATION};
    for (uint32_t left = take_word(reader); left && !reader->failed; left--) {
        uint32_t number = model ? take_word(reader) : 0;
        Attributes frame = take_attributes(reader);
        if (frame.frame >= first.frame)
            continue;
        first = frame;
        if (model)
            *model = number;
    }
    return first;
}

static bool visit(Parser *parser, uint32_t id, Transform transform, int depth, Error *error) {
    uint64_t place = table_number(&parser->node_ids, key_of(id));
    if (!place || !parser->nodes.items)
        return error_set(error, "its scene has no node %u", id);
    Reader reader = {.rest = parser->nodes.items[place - 1]};
    parser->visits += 1 + reader.rest.size / 256;
    if (depth > DEPTH_LIMIT || parser->visits > VISIT_LIMIT)
        return error_set(error, "its scene passes the limit of %d nodes, nested %d deep",
                         VISIT_LIMIT, DEPTH_LIMIT);
    Slice kind = take_bytes(&reader, 4);
    take_bytes(&reader, 12); // two sizes and its id
    if (take_attributes(&reader).hidden)
        return true;
    bool ok = true;
    if (text_is(kind, "nGRP")) {
        for (uint32_t left = take_word(&reader); ok && left && !reader.failed; left--) {
            uint32_t child = take_word(&reader);
            ok = reader.failed || visit(parser, child, transform, depth + 1, error);
        }
    } else if (text_is(kind, "nSHP")) {
        uint32_t model = UINT32_MAX;
        take_first_frame(&reader, &model);
        ok = reader.failed || show(parser, model, transform, error);
    } else {
        uint32_t child = take_word(&reader);
        take_word(&reader); // reserved
        bool hidden = table_number(&parser->hidden_layers, key_of(take_word(&reader)));
        bool turns = compose(&transform, take_first_frame(&reader, NULL));
        reader.failed |= !turns;
        ok = reader.failed || hidden || visit(parser, child, transform, depth + 1, error);
    }
    return ok && (!reader.failed || error_set(error, "node %u of its scene is damaged", id));
}

static bool read_chunk(Parser *parser, Reader *file, Voxels *voxels) {
    const char *start = file->rest.bytes;
    Slice kind = take_bytes(file, 4);
    uint32_t size = take_word(file), children = take_word(file);
    Reader body = {.rest = take_bytes(file, size)};
    take_bytes(file, children);
    if (text_is(kind, "SIZE")) {
        Instance model = {0};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            model.size.on[axis] = (int32_t)(take_word(&body) % MOVE_LIMIT);
        VEC_PUSH(&parser->models, model);
    } else if (text_is(kind, "XYZI") && parser->models.count) {
        parser->models.items[parser->models.count - 1].voxels =
            take_bytes(&body, (size_t)take_word(&body) * 4);
    } else if (text_is(kind, "RGBA")) {
        Slice colors = take_bytes(&body, (VOX_COLORS - 1) * sizeof(Pixel));
        memcpy(voxels->palette + 1, colors.bytes, colors.size);
    } else if (text_is(kind, "LAYR")) {
        uint32_t id = take_word(&body);
        if (take_attributes(&body).hidden)
            table_set_number(&parser->hidden_layers, key_of(id), 1);
    } else if (!file->failed &&
               (text_is(kind, "nTRN") || text_is(kind, "nGRP") || text_is(kind, "nSHP"))) {
        VEC_PUSH(&parser->nodes, (Slice){start, (size_t)size + 12});
        table_set_number(&parser->node_ids, key_of(take_word(&body)), parser->nodes.count);
    }
    return !file->failed && !body.failed;
}

// It is the voxel's middle that is turned. Their Z is up, and their Y is north.
static Int3 cell_of(const Instance *instance, const uint8_t *voxel) {
    Int3 doubled;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        doubled.on[axis] = 2 * (voxel[axis] - instance->size.on[axis] / 2) + 1;
    Int3 cell =
        int3_add(int3_shift(turned(&instance->transform, doubled), 1), instance->transform.move);
    return int3(cell.x, cell.z, -cell.y);
}

// Measures the scene, and once there are cells, fills them.
static void sweep(const Parser *parser, Cells *bounds, Voxels *voxels) {
    VEC_EACH (instance, &parser->shown) {
        for (size_t at = 0; at < instance->voxels.size; at += 4) {
            const uint8_t *voxel = (const uint8_t *)instance->voxels.bytes + at;
            Int3 cell = cell_of(instance, voxel);
            if (voxel[3] && voxels->cells) {
                uint8_t *color =
                    &voxels->cells[vox_index(voxels->size, int3_sub(cell, bounds->min))];
                voxels->filled += !*color;
                *color = voxel[3];
            } else if (voxel[3]) {
                *bounds = cells_union(*bounds, (Cells){cell, cell});
            }
        }
    }
}

static bool assemble(const Parser *parser, Voxels *voxels, Error *error) {
    Cells bounds = {{{INT32_MAX, INT32_MAX, INT32_MAX}}, {{INT32_MIN, INT32_MIN, INT32_MIN}}};
    sweep(parser, &bounds, voxels);
    if (bounds.min.x > bounds.max.x)
        return error_set(error, "it has no visible voxels");
    Int3 size = voxels->size = int3_add(int3_sub(bounds.max, bounds.min), int3(1, 1, 1));
    if (MAX(size.x, MAX(size.y, size.z)) > MAP_SIDE_LIMIT ||
        (double)size.x * size.y * size.z > VOLUME_LIMIT)
        return error_set(error, "%dx%dx%d is past the limit of %d a side and %d in all", size.x,
                         size.z, size.y, MAP_SIDE_LIMIT, VOLUME_LIMIT);
    voxels->cells = NEW_ARRAY(uint8_t, (size_t)cells_volume(bounds));
    sweep(parser, &bounds, voxels);
    return true;
}

// A cube of colours without its black, and then ramps of red, green, blue and grey.
static void set_usual_palette(Pixel *palette) {
    for (int i = 0; i < 215; i++)
        *++palette = (Pixel){(uint8_t)(255 - i / 36 * 51), (uint8_t)(255 - i / 6 % 6 * 51),
                             (uint8_t)(255 - i % 6 * 51), 255};
    for (int ramp = 0; ramp < 4; ramp++) {
        for (int level = 14; level > 0; level--) {
            uint8_t value = (uint8_t)(level * 17);
            if (level % 3)
                *++palette = (Pixel){ramp % 3 == 0 ? value : 0, ramp % 2 ? value : 0,
                                     ramp > 1 ? value : 0, 255};
        }
    }
}

static bool read_scene(Parser *parser, Slice bytes, Voxels *voxels, Error *error) {
    Reader file = {.rest = bytes};
    if (!text_is(take_bytes(&file, 4), "VOX "))
        return error_set(error, "not a MagicaVoxel file");
    take_bytes(&file, 8); // the version, and MAIN
    uint32_t size = take_word(&file), children = take_word(&file);
    take_bytes(&file, size);
    Reader chunks = {.rest = take_bytes(&file, children)};
    if (file.failed)
        return error_set(error, "the file is cut short");
    while (chunks.rest.size) {
        size_t at = (size_t)(chunks.rest.bytes - bytes.bytes);
        if (!read_chunk(parser, &chunks, voxels))
            return error_set(error, "the chunk at byte %zu is damaged", at);
    }
    Transform still = {.rows = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    return parser->nodes.count ? visit(parser, 0, still, 0, error) : show(parser, 0, still, error);
}

bool vox_parse(Slice file, Voxels *voxels, Error *error) {
    *voxels = (Voxels){0};
    set_usual_palette(voxels->palette);
    Parser parser = {0};
    bool ok = read_scene(&parser, file, voxels, error) && assemble(&parser, voxels, error);
    VEC_FREE(&parser.models);
    VEC_FREE(&parser.shown);
    VEC_FREE(&parser.nodes);
    table_free(&parser.node_ids);
    table_free(&parser.hidden_layers);
    return ok;
}
