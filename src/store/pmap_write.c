// Every line tells of one place and stands among its neighbours, so that edits to different rooms
// have an unchanged line between them, which is what a merge needs.
#include "store/pmap.h"

#include "store/pmap_words.h"

// Rows tell of every cell, so a larger map than this keeps to columns, which skip what is empty.
#define ROWS_CELL_LIMIT 64e6
enum { NO_DETAIL = -1 };

// One value that is not zero, in the column that tells of it.
typedef struct {
    int16_t x, detail, y; // detail is an index of pmap_details, or NO_DETAIL for a block
    CellValue value;
} Mark;
typedef VEC(Mark) Row;

typedef struct {
    const Mark *marks;
    size_t count;
} Column;

// Players take the first spawn point that is free, so those keep their order and come first. The
// others follow by row.
typedef struct {
    const Placement **placements;
    size_t spawn_points;
} Order;

typedef struct {
    const Map *map;
    Row *rows; // by Z + 1: paint on the outside of the map is seen from beyond it
    Order order;
    size_t placed;
    PmapKeys keys; // if its blocks go in rows
    Buffer *out;
} Writer;

static void gather_layer(Writer *writer, const Chunk *chunk, int16_t detail, int y) {
    Plane plane = detail == NO_DETAIL ? PLANE_BLOCK : pmap_details[detail].plane;
    Int3 offset = detail == NO_DETAIL ? int3(0, 0, 0) : pmap_details[detail].offset;
    const Values *values = chunk_values(chunk, plane, y);
    if (!values || (plane == PLANE_BLOCK && chunk->layers[y]->shared && !values->at[0][0]))
        return;
    Cells cells = chunk_cells(chunk->at);
    cells.max.y = cells.min.y += y;
    cells = cells_overlap(cells, pmap_plane_cells(writer->map, plane));
    BOX_EACH (cell, cells) {
        CellValue value = values->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK];
        Int3 seen_from = int3_sub(cell, offset);
        if (value)
            VEC_PUSH(&writer->rows[seen_from.z + 1],
                     (Mark){(int16_t)seen_from.x, detail, (int16_t)seen_from.y, value});
    }
}

static void gather_marks(Writer *writer) {
    TABLE_EACH (entry, &writer->map->grid->chunks)
        for (int detail = writer->keys.count ? 0 : NO_DETAIL; detail < PMAP_WRITTEN_DETAILS;
             detail++)
            for (int y = 0; y < CHUNK_SIDE; y++)
                gather_layer(writer, entry->pointer, (int16_t)detail, y);
}

static int compare_marks(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    return a->x != b->x             ? a->x - b->x
           : a->detail != b->detail ? a->detail - b->detail
                                    : a->y - b->y;
}

static int compare_placements(const void *first, const void *second) {
    const Placement *a = *(const Placement *const *)first, *b = *(const Placement *const *)second;
    if (a->cell.z != b->cell.z)
        return a->cell.z < b->cell.z ? -1 : 1;
    if (a->cell.x != b->cell.x)
        return a->cell.x < b->cell.x ? -1 : 1;
    return (a > b) - (a < b);
}

static Order find_order(const Map *map) {
    const Content *content = map->grid->content;
    Order order = {.placements = NEW_ARRAY(const Placement *, map->placements.count)};
    size_t others = map->placements.count;
    VEC_EACH (placement, &map->placements) {
        bool is_spawn_point = map_is_spawn_point(content, placement->archetype);
        order.placements[is_spawn_point ? order.spawn_points++ : --others] = placement;
    }
    qsort(order.placements + others, map->placements.count - others, sizeof *order.placements,
          compare_placements);
    return order;
}

void pmap_order_placements(Map *map) {
    Order order = find_order(map);
    Placement *ordered = NEW_ARRAY(Placement, map->placements.count);
    for (size_t i = 0; i < map->placements.count; i++)
        ordered[i] = *order.placements[i];
    free(map->placements.items);
    map->placements.items = ordered;
    map->placements.capacity = map->placements.count;
    free(order.placements);
}

static void write_name(Buffer *out, const char *name) {
    size_t plain = 0;
    while (!pmap_ends_word(name[plain]))
        plain++;
    VEC_PUSH(out, ' ');
    if (plain && !name[plain]) {
        buffer_append(out, name, plain);
        return;
    }
    VEC_PUSH(out, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\' || *name == '\n')
            VEC_PUSH(out, '\\');
        VEC_PUSH(out, *name == '\n' ? 'n' : *name);
    }
    VEC_PUSH(out, '"');
}

static void write_range(Buffer *out, int first, int last) {
    if (first == last)
        buffer_print(out, " %d", first);
    else
        buffer_print(out, " %d..%d", first, last);
}

static void write_blocks(Writer *writer, CellValue block, int count) {
    if (count)
        write_name(writer->out, grid_name(writer->map->grid, PLANE_BLOCK, block));
    if (count > 1)
        buffer_print(writer->out, "*%d", count);
}

static void write_column(Writer *writer, Column column, int last_x, int z) {
    buffer_print(writer->out, "at");
    write_range(writer->out, column.marks->x, last_x);
    write_range(writer->out, z, z);
    int height = 0;
    for (const Mark *mark = column.marks, *end = mark + column.count; mark < end;) {
        Mark first = *mark;
        int count = 0;
        for (; mark < end && mark->detail == first.detail && mark->value == first.value &&
               mark->y == first.y + count;
             mark++)
            count++;
        if (first.detail == NO_DETAIL) {
            write_blocks(writer, 0, first.y - height);
            write_blocks(writer, first.value, count);
            height = first.y + count;
        } else {
            const PmapDetail *detail = &pmap_details[first.detail];
            buffer_print(writer->out, "; %s", detail->word);
            write_range(writer->out, first.y, first.y + count - 1);
            write_name(writer->out, grid_name(writer->map->grid, detail->plane, first.value));
        }
    }
    VEC_PUSH(writer->out, '\n');
}

// The same overrides in one spelling and order. Faulty ones stay as they are for the reader to
// name.
static Json *tidy_overrides(const Content *content, Json *overrides) {
    Patch patch = {0};
    Error error;
    bool valid = patch_read(&patch, overrides, &content->schema, content->names, &error);
    Json *tidy = valid ? json_object_new_object() : json_object_get(overrides);
    for (size_t i = 0; valid && i < patch.count; i++) {
        const PatchPart *part = &patch.items[i];
        const FieldTable *table = content->schema.components[part->component];
        json_object_object_add(
            tidy, table->name,
            part->values ? fields_to_json(table, part->values, part->mask, content->names) : NULL);
    }
    patch_free(&patch);
    return tidy;
}

static void write_placement(Writer *writer, const Placement *placement) {
    const Content *content = writer->map->grid->content;
    Int3 cell = placement->cell;
    buffer_print(writer->out, "place %d %d %d", cell.x, cell.y, cell.z);
    write_name(writer->out, content_name(content, KIND_ARCHETYPE, placement->archetype));
    if (placement->yaw != 0) {
        Json *yaw = json_real(placement->yaw);
        buffer_print(writer->out, " %s", json_text(yaw));
        json_object_put(yaw);
    }
    if (placement->overrides && json_object_object_length(placement->overrides)) {
        Json *overrides = tidy_overrides(content, placement->overrides);
        buffer_print(writer->out, " %s", json_text(overrides));
        json_object_put(overrides);
    }
    VEC_PUSH(writer->out, '\n');
}

// Writes those that come before this column.
static void write_placements_until(Writer *writer, int32_t x, int32_t z) {
    for (; writer->placed < writer->map->placements.count; writer->placed++) {
        const Placement *placement = writer->order.placements[writer->placed];
        if (placement->cell.z > z || (placement->cell.z == z && placement->cell.x >= x))
            return;
        write_placement(writer, placement);
    }
}

static Column column_at(const Row *row, size_t start) {
    Column column = {row->items + start, 0};
    while (start + column.count < row->count && column.marks[column.count].x == column.marks->x)
        column.count++;
    return column;
}

static bool columns_equal(Column a, Column b) {
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (a.marks[i].detail != b.marks[i].detail || a.marks[i].y != b.marks[i].y ||
            a.marks[i].value != b.marks[i].value)
            return false;
    return a.count == b.count;
}

// A wall may run past many rooms, so each of its columns keeps its own line.
static bool is_bare_wall(const Grid *grid, int x, int z) {
    return grid_solid(grid, int3(x, 1, z)) &&
           !(grid_solid(grid, int3(x, 1, z - 1)) && grid_solid(grid, int3(x, 1, z + 1)));
}

static void write_row(Writer *writer, int z) {
    const Grid *grid = writer->map->grid;
    Row *row = &writer->rows[z + 1];
    VEC_SORT(row, compare_marks);
    // Even an empty row has a heading, which parts it from the rows beside it.
    bool inside = z >= 0 && z < writer->map->size.z;
    if (inside && writer->keys.count)
        pmap_write_row(writer->map, &writer->keys, z, writer->out);
    else if (inside || row->count)
        buffer_print(writer->out, "# row %d\n", z);
    for (size_t at = 0; at < row->count;) {
        Column column = column_at(row, at);
        int last_x = column.marks->x;
        for (at += column.count; at < row->count && row->items[at].x == last_x + 1; last_x++) {
            if (is_bare_wall(grid, last_x, z) || is_bare_wall(grid, last_x + 1, z) ||
                !columns_equal(column, column_at(row, at)))
                break;
            at += column.count;
        }
        write_placements_until(writer, column.marks->x, z);
        write_column(writer, column, last_x, z);
    }
    write_placements_until(writer, INT32_MAX, z);
    VEC_FREE(row);
}

// Such a map is mostly ground, which a line for each column would make several times as long.
static void write_world(Writer *writer) {
    const Map *map = writer->map;
    buffer_print(writer->out, "world");
    write_name(writer->out, content_name(map->grid->content, KIND_WORLD, map->world));
    VEC_PUSH(writer->out, '\n');
    if (cells_volume(pmap_plane_cells(map, PLANE_BLOCK)) <= ROWS_CELL_LIMIT)
        pmap_choose_keys(map, &writer->keys);
    VEC_EACH (key, &writer->keys) {
        buffer_print(writer->out, "key %s", key->letters);
        write_name(writer->out, key->name);
        VEC_PUSH(writer->out, '\n');
    }
}

void pmap_write(const Map *map, Buffer *out) {
    Writer writer = {.map = map, .rows = NEW_ARRAY(Row, (size_t)map->size.z + 2), .out = out};
    buffer_print(out, "pmap %d\nsize %d %d %d\n", PMAP_VERSION, map->size.x, map->size.y,
                 map->size.z);
    if (map->world)
        write_world(&writer);
    writer.order = find_order(map);
    while (writer.placed < writer.order.spawn_points)
        write_placement(&writer, writer.order.placements[writer.placed++]);
    gather_marks(&writer);
    for (int z = -1; z <= map->size.z; z++)
        write_row(&writer, z);
    write_placements_until(&writer, INT32_MAX, INT32_MAX);
    buffer_print(out, "end\n");
    free(writer.order.placements);
    free(writer.rows);
    VEC_FREE(&writer.keys);
}
