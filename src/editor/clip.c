#include "editor/clip.h"

#include "editor/things.h"
#include "rules/power/power.h"
#include "sim/currents.h"
#include "world/pieces.h"

// Panes close the far sides too.
static Cells plane_cells(Plane plane, Cells cells) {
    if (plane_has_panes(plane))
        cells.max.on[plane - PLANE_PANE]++;
    return cells;
}

typedef VEC(CellChange) Entries;

// Appends all that is not zero. Most layers of most planes are not there at all.
static void list_values(const Grid *grid, Cells cells, Entries *entries) {
    for (Plane plane = 0; plane < PLANE_COUNT; plane++) {
        Cells all = plane_cells(plane, cells), chunks = cells_shift(all, CHUNK_BITS);
        BOX_EACH (at, chunks) {
            const Chunk *chunk = grid_loaded(grid, at);
            Cells part = cells_overlap(all, chunk_cells(at)), layer = part;
            for (int32_t y = part.min.y; chunk && y <= part.max.y; y++) {
                const Values *values = chunk_values(chunk, plane, y & CHUNK_MASK);
                layer.min.y = layer.max.y = y;
                if (!values)
                    continue;
                BOX_EACH (cell, layer) {
                    CellValue value = values->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK];
                    if (value)
                        VEC_PUSH(entries, (CellChange){cell, (uint16_t)plane, value});
                }
            }
        }
    }
}

// Only areas have numbers that differ between grids of one content.
static CellValue value_in(Grid *to, const Grid *from, const CellChange *entry) {
    CellValue value = entry->value;
    Error error;
    if (entry->plane == PLANE_AREA &&
        !grid_intern(to, PLANE_AREA, slice_of(grid_name(from, PLANE_AREA, value)), &value, &error))
        return 0;
    return value;
}

static Vec3 turn_vector(Vec3 vector, Turn turn) {
    return turn == TURN_CLOCKWISE ? vec3(0 - vector.z, vector.y, vector.x)
           : turn == TURN_MIRROR  ? vec3(0 - vector.x, vector.y, vector.z)
                                  : vector;
}

static Face turn_face(Face face, Turn turn) {
    Int3 step = vec3_cell(turn_vector(vec3_of(int3_step(int3(0, 0, 0), face)), turn));
    return face_towards(step.x ? AXIS_X : step.y ? AXIS_Y : AXIS_Z, step.x + step.y + step.z > 0);
}

static double turn_yaw(double yaw, Turn turn) {
    return turn == TURN_NONE ? yaw : yaw_normal(turn == TURN_MIRROR ? 360 - yaw : yaw + 90);
}

static Vec3 carry_point(Vec3 point, Cells cells, Turn turn, Int3 origin) {
    Box box = box_of_cells(cells);
    Vec3 within = turn_vector(vec3_sub(point, box.min), turn);
    within.x -= MIN(turn_vector(vec3_sub(box.max, box.min), turn).x, 0);
    return vec3_add(within, vec3_of(origin));
}

static Int3 carry_cell(Int3 cell, Cells cells, Turn turn, Int3 origin) {
    return vec3_cell(carry_point(cell_middle(cell), cells, turn, origin));
}

// Overrides those fields with the values of the record.
static void override(const Content *content, Placement *placed, const FieldTable *table,
                     FieldMask mask, const void *record) {
    if (!mask)
        return;
    Json *fields = fields_to_json(table, record, mask, content->names),
         *copy = overrides_copy(placed->overrides);
    json_object_object_foreach (fields, name, value)
        overrides_set(copy, table->name, name, json_object_get(value));
    json_object_put(fields);
    json_object_put(placed->overrides);
    placed->overrides = copy;
}

Placement clip_carry(const Content *content, Placement placed, Cells cells, Turn turn,
                     Int3 origin) {
    json_object_get(placed.overrides);
    placed.cell = carry_cell(placed.cell, cells, turn, origin);
    placed.yaw = turn_yaw(placed.yaw, turn);
    const Json *exact = placed.overrides ? json_get(placed.overrides, place_fields.name) : NULL;
    Place place = {0};
    if (exact && thing_component(content, &placed, &place_fields, &place)) {
        Place moved = place;
        Vec3 point = carry_point(place.position, cells, turn, origin);
        // Rounding keeps sums of decimals from growing tails.
        for (Axis axis = 0; axis < AXIS_COUNT && json_get(exact, "position"); axis++)
            moved.position.on[axis] = round(point.on[axis] * 1e8) / 1e8;
        moved.yaw = json_get(exact, "yaw") ? turn_yaw(place.yaw, turn) : place.yaw;
        override(content, &placed, &place_fields, fields_differing(&place_fields, &place, &moved),
                 &moved);
    }
    Battery battery;
    if (turn && thing_component(content, &placed, &battery_fields, &battery)) {
        Battery turned = battery;
        turned.intake = vec3_cell(turn_vector(vec3_of(battery.intake), turn));
        override(content, &placed, &battery_fields,
                 fields_differing(&battery_fields, &battery, &turned), &turned);
    }
    Current current;
    if (turn && thing_component(content, &placed, &current_fields, &current)) {
        Current turned = current;
        turned.velocity = turn_vector(current.velocity, turn);
        if (turn == TURN_CLOCKWISE)
            turned.size = vec3(current.size.z, current.size.y, current.size.x);
        override(content, &placed, &current_fields,
                 fields_differing(&current_fields, &current, &turned), &turned);
    }
    Port port;
    if (turn == TURN_MIRROR && thing_component(content, &placed, &port_fields, &port)) {
        Port flipped = port;
        flipped.flipped ^= port.side != 0;
        override(content, &placed, &port_fields, fields_differing(&port_fields, &port, &flipped),
                 &flipped);
    }
    return placed;
}

static void carry_values(const Grid *from, Cells cells, Turn turn, Grid *to) {
    Entries entries = {0};
    list_values(from, cells, &entries);
    VEC_EACH (entry, &entries) {
        Plane plane = entry->plane;
        Int3 cell = carry_cell(entry->cell, cells, turn, int3(0, 0, 0));
        CellValue value = value_in(to, from, entry);
        if (plane >= PLANE_CONDUIT) {
            uint32_t joins = 0;
            for (Face face = 0; face < FACE_COUNT; face++)
                joins |= ((uint32_t)value >> face & 1) << turn_face(face, turn);
            value = piece_value(value >> FACE_COUNT, joins);
        } else if (plane >= PLANE_SPRITE && plane < PLANE_PANE) {
            plane = PLANE_SPRITE + turn_face((Face)(plane - PLANE_SPRITE), turn);
        }
        if (plane_has_panes(plane))
            grid_set_pane(to, cell,
                          turn_face(face_towards((Axis)(plane - PLANE_PANE), false), turn), value);
        else
            grid_set(to, plane, cell, value);
    }
    VEC_FREE(&entries);
}

Map *clip_copy(const Sketch *sketch, Cells cells, bool blocks, const ThingIds *things) {
    const Content *content = sketch_content(sketch);
    Error error;
    Map *clip =
        map_create(content, int3_add(int3_sub(cells.max, cells.min), int3(1, 1, 1)), &error);
    assert(clip);
    if (blocks)
        carry_values(sketch->map->grid, cells, TURN_NONE, clip->grid);
    VEC_EACH (thing, things)
        VEC_PUSH(&clip->placements, clip_carry(content, *sketch_thing(sketch, *thing), cells,
                                               TURN_NONE, int3(0, 0, 0)));
    return clip;
}

void clip_clear(Sketch *sketch, Cells cells, bool blocks, const ThingIds *things) {
    Entries entries = {0};
    if (blocks)
        list_values(sketch->map->grid, cells, &entries);
    VEC_EACH (entry, &entries)
        sketch_set(sketch, entry->plane, entry->cell, 0);
    VEC_EACH (thing, things)
        sketch_remove(sketch, *thing);
    VEC_FREE(&entries);
}

Map *clip_turn(Map *clip, Turn turn) {
    const Content *content = clip->grid->content;
    Int3 size = clip->size;
    Error error;
    Map *turned =
        map_create(content, turn == TURN_CLOCKWISE ? int3(size.z, size.y, size.x) : size, &error);
    assert(turned);
    Cells cells = clip_cells(clip, int3(0, 0, 0));
    carry_values(clip->grid, cells, turn, turned->grid);
    VEC_EACH (placed, &clip->placements)
        VEC_PUSH(&turned->placements, clip_carry(content, *placed, cells, turn, int3(0, 0, 0)));
    map_destroy(clip);
    return turned;
}

// A pane on the outside of the box belongs to the room next door as well, and stays.
static bool is_shared(const CellChange *entry, Cells cells) {
    if (!plane_has_panes(entry->plane))
        return false;
    Axis axis = (Axis)(entry->plane - PLANE_PANE);
    return entry->cell.on[axis] == cells.min.on[axis] || entry->cell.on[axis] > cells.max.on[axis];
}

static void paste_values(Sketch *sketch, const Map *clip, Int3 origin) {
    Cells cells = clip_cells(clip, origin);
    Entries entries = {0};
    list_values(sketch->map->grid, cells, &entries);
    VEC_EACH (entry, &entries)
        if (!is_shared(entry, cells) &&
            !grid_get(clip->grid, entry->plane, int3_sub(entry->cell, origin)))
            sketch_set(sketch, entry->plane, entry->cell, 0);
    entries.count = 0;
    list_values(clip->grid, clip_cells(clip, int3(0, 0, 0)), &entries);
    VEC_EACH (entry, &entries)
        sketch_set(sketch, entry->plane, int3_add(entry->cell, origin),
                   value_in(sketch->map->grid, clip->grid, entry));
    VEC_FREE(&entries);
}

void clip_paste(Sketch *sketch, const Map *clip, Int3 origin, ThingIds *added) {
    if (!cells_empty(clip->grid->bounds)) {
        ThingIds covered = {0};
        sketch_within(sketch, clip_cells(clip, origin), &covered);
        clip_clear(sketch, cells_none(), false, &covered);
        VEC_FREE(&covered);
        paste_values(sketch, clip, origin);
    }
    VEC_EACH (placed, &clip->placements) {
        Placement carried = clip_carry(sketch_content(sketch), *placed,
                                       clip_cells(clip, int3(0, 0, 0)), TURN_NONE, origin);
        ThingId thing = sketch_add(sketch, carried);
        json_object_put(carried.overrides);
        if (thing && added)
            VEC_PUSH(added, thing);
    }
}
