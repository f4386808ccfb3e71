// After the box come the planes that are not all zeros. Each is its number, and then runs that
// cover the box: a length and an index into the names so far. An index one past those adds a
// name, which follows it.
#include "world/grid_codec.h"

typedef struct {
    const Grid *grid;
    Plane plane;
    Buffer *out;
    Table indices; // value -> its index + 1
    CellValue value;
    uint32_t length;
} Runs;

static void end_run(Runs *runs) {
    put_unsigned(runs->out, runs->length);
    uint64_t known = table_number(&runs->indices, key_of(runs->value));
    put_unsigned(runs->out, known ? known - 1 : runs->indices.count);
    if (!known) {
        table_set_number(&runs->indices, key_of(runs->value), runs->indices.count + 1);
        put_slice(runs->out, slice_of(grid_name(runs->grid, runs->plane, runs->value)));
    }
}

static inline void add(Runs *runs, CellValue value, uint32_t count) {
    if (value != runs->value) {
        if (runs->length)
            end_run(runs);
        runs->value = value;
        runs->length = 0;
    }
    runs->length += count;
}

static bool encode_plane(const Grid *grid, const Chunk *chunk, Plane plane, Cells local,
                         Buffer *out) {
    size_t start = out->count;
    put_unsigned(out, plane);
    Runs runs = {.grid = grid, .plane = plane, .out = out};
    uint32_t area = (uint32_t)((local.max.x - local.min.x + 1) * (local.max.z - local.min.z + 1));
    for (int y = local.min.y; y <= local.max.y; y++) {
        const Values *values = chunk_values(chunk, plane, y);
        if (!values || (plane == PLANE_BLOCK && chunk->layers[y]->shared)) {
            add(&runs, values ? values->at[0][0] : 0, area);
            continue;
        }
        for (int z = local.min.z; z <= local.max.z; z++)
            for (int x = local.min.x; x <= local.max.x; x++)
                add(&runs, values->at[z][x], 1);
    }
    bool holds_any = runs.value || runs.indices.count;
    if (holds_any)
        end_run(&runs);
    else
        out->count = start;
    table_free(&runs.indices);
    return holds_any;
}

bool grid_encode(const Grid *grid, Cells cells, Buffer *out) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        put_signed(out, cells.min.on[axis]);
        put_unsigned(out, (uint64_t)(cells.max.on[axis] - cells.min.on[axis]));
    }
    Int3 at = int3_shift(cells.min, CHUNK_BITS);
    const Chunk *chunk = grid_chunk(grid, at);
    Cells local = {int3_sub(cells.min, chunk_origin(at)), int3_sub(cells.max, chunk_origin(at))};
    bool holds_any = grid->land != NULL; // on a land, even emptiness must be told
    for (Plane plane = 0; chunk && plane < PLANE_COUNT; plane++)
        holds_any |= encode_plane(grid, chunk, plane, local, out);
    return holds_any;
}

// Fills a run with as few boxes as it can: part of a row, whole rows, whole layers.
static void write_run(Grid *grid, Plane plane, Cells cells, int32_t from, int32_t length,
                      CellValue value) {
    int32_t width = cells.max.x - cells.min.x + 1, depth = cells.max.z - cells.min.z + 1;
    while (length) {
        Int3 at = int3(from % width, from / width / depth, from / width % depth);
        Int3 size = int3(MIN(length, width - at.x), 1, 1);
        if (size.x == width)
            size.z = MIN(length / width, depth - at.z);
        if (size.x == width && size.z == depth)
            size.y = length / width / depth;
        Int3 first = int3_add(cells.min, at);
        grid_fill(grid, plane, (Cells){first, int3_add(first, int3_sub(size, int3(1, 1, 1)))},
                  value);
        from += size.x * size.y * size.z;
        length -= size.x * size.y * size.z;
    }
}

static bool decode_plane(Grid *grid, Plane plane, Cells cells, Reader *reader, Error *error) {
    VEC(CellValue) values = {0};
    int32_t volume = (int32_t)cells_volume(cells);
    bool ok = true;
    for (int32_t done = 0; ok && done < volume;) {
        int32_t length = (int32_t)take_below(reader, (uint64_t)(volume - done) + 1);
        size_t index = take_below(reader, values.count + 1);
        CellValue value = 0;
        if (index < values.count) {
            value = values.items[index];
        } else {
            Slice name = take_slice(reader);
            reader->failed |= memchr(name.bytes, 0, name.size) != NULL;
            ok = reader->failed || grid_intern(grid, plane, name, &value, error);
            VEC_PUSH(&values, value);
        }
        if (reader->failed)
            break;
        if (ok && value)
            write_run(grid, plane, cells, done, length, value);
        done += length;
    }
    VEC_FREE(&values);
    return ok;
}

bool grid_decode(Grid *grid, Slice bytes, Error *error) {
    Reader reader = {.rest = bytes};
    Cells cells;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int32_t min = cells.min.on[axis] = take_int32(&reader);
        reader.failed |=
            min < -COORDINATE_LIMIT || min > COORDINATE_LIMIT + 1; // the last cell's far panes
        cells.max.on[axis] =
            min + (int32_t)take_below(&reader, (uint64_t)(CHUNK_SIDE - (min & CHUNK_MASK)));
    }
    for (Plane plane = 0; !reader.failed && plane < PLANE_COUNT; plane++)
        grid_fill(grid, plane, cells, 0);
    while (reader_has_more(&reader))
        if (!decode_plane(grid, (Plane)take_below(&reader, PLANE_COUNT), cells, &reader, error))
            return false;
    return !reader.failed || error_set(error, "a chunk's bytes are malformed");
}
