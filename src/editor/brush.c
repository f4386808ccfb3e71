#include "editor/brush.h"

#include "editor/mirror.h"
#include "world/pieces.h"

static Spot spot_of(const Sketch *sketch, const Brush *brush, Int3 cell) {
    return (Spot){cell, sketch_content(sketch)->conduits[brush->name].lane};
}

NameId brush_sample(const Sketch *sketch, const Brush *brush, Dab dab) {
    const Grid *grid = sketch->map->grid;
    switch (brush->kind) {
    case BRUSH_BLOCK:
        return grid_get(grid, PLANE_BLOCK, dab.cell);
    case BRUSH_PAINT:
        return grid_get(grid, PLANE_SPRITE + dab.face, dab.cell);
    case BRUSH_PANE:
        return grid_pane(grid, dab.cell, dab.face);
    case BRUSH_CONDUIT:
        return piece_conduit(grid, spot_of(sketch, brush, dab.cell));
    case BRUSH_AREA:
        return grid_get(grid, PLANE_AREA, dab.cell);
    default:
        return 0;
    }
}

// A block's paint goes with it, and its area stays for as long as there is any block.
static void set_block(Sketch *sketch, Int3 cell, CellValue block) {
    if (grid_get(sketch->map->grid, PLANE_BLOCK, cell) == block)
        return;
    sketch_set(sketch, PLANE_BLOCK, cell, block);
    for (Face face = 0; face < FACE_COUNT; face++)
        sketch_set(sketch, PLANE_SPRITE + face, cell, 0);
    if (!block)
        sketch_set(sketch, PLANE_AREA, cell, 0);
}

static void set_piece(Sketch *sketch, Spot spot, NameId conduit) {
    Plane plane = PLANE_CONDUIT + (Plane)spot.lane;
    sketch_set(sketch, plane, spot.cell, conduit ? piece_value(conduit, JOINS_ALL) : 0);
    for (Face face = 0; conduit && face < FACE_COUNT; face++) {
        Int3 beside = int3_step(spot.cell, face);
        CellValue value = grid_get(sketch->map->grid, plane, beside);
        if (value)
            sketch_set(sketch, plane, beside, (CellValue)(value | 1 << face_opposite(face)));
    }
}

bool brush_cuts_doorway(const Content *content, const Brush *brush) {
    const Look *look = brush->kind == BRUSH_THING && !brush->erases &&
                               archetype_component(content, brush->name, &leaves_fields)
                           ? archetype_component(content, brush->name, &look_fields)
                           : NULL;
    return look && look->offset.z == 0; // a thin door stands on an edge instead
}

// Going over the same cell twice does not pile up twins.
static void set_thing(Sketch *sketch, const Brush *brush, Int3 cell) {
    for (ThingId id = sketch_first_at(sketch, cell), next = 0; id; id = next) {
        const Placement *placed = sketch_thing(sketch, id);
        next = sketch->things.items[id].next;
        if (!brush->erases && placed->archetype == brush->name && placed->yaw == brush->yaw)
            return;
        if (brush->erases &&
            !(brush->spared >> category_of(sketch_content(sketch), placed->archetype) & 1))
            sketch_remove(sketch, id);
    }
    if (brush_cuts_doorway(sketch_content(sketch), brush))
        set_block(sketch, cell, 0);
    if (!brush->erases && brush->name)
        sketch_add(sketch, (Placement){brush->name, cell, brush->yaw, brush->overrides});
}

void brush_dab(Sketch *sketch, const Brush *brush, Dab dab) {
    CellValue value = brush->erases ? 0 : (CellValue)brush->name;
    bool sticks = !value || grid_get(sketch->map->grid, PLANE_BLOCK, dab.cell);
    if (brush->kind == BRUSH_BLOCK)
        set_block(sketch, dab.cell, value);
    else if (brush->kind == BRUSH_THING)
        set_thing(sketch, brush, dab.cell);
    else if (brush->kind == BRUSH_PANE)
        sketch_set(sketch, PLANE_PANE + face_axis(dab.face),
                   face_sign(dab.face) > 0 ? int3_step(dab.cell, dab.face) : dab.cell, value);
    else if (brush->kind == BRUSH_CONDUIT)
        set_piece(sketch, spot_of(sketch, brush, dab.cell), value);
    else if (sticks)
        sketch_set(sketch, brush->kind == BRUSH_AREA ? PLANE_AREA : PLANE_SPRITE + dab.face,
                   dab.cell, value);
}

void brush_trace(Dab from, Int3 to, bool square, Dabs *dabs) {
    Int3 whole = int3_sub(to, from.cell), gone = {0};
    VEC_PUSH(dabs, from);
    while (!int3_equal(from.cell, to)) {
        Axis next = AXIS_X;
        double least = INFINITY;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            int32_t length = abs(whole.on[axis]);
            if (gone.on[axis] == length)
                continue;
            double lag = square ? -length : (gone.on[axis] + 0.5) / length;
            next = lag < least ? axis : next;
            least = MIN(lag, least);
        }
        gone.on[next]++;
        from.cell = int3_step(from.cell, face_towards(next, whole.on[next] > 0));
        VEC_PUSH(dabs, from);
    }
}

void brush_box(Sketch *sketch, const Brush *brush, Cells cells, Face face) {
    cells = cells_overlap(cells, sketch_limits());
    BOX_EACH (cell, cells)
        brush_dab(sketch, brush, (Dab){cell, face});
}

static void line_room(Sketch *sketch, const Brush *brush, Cells cells, Int3 cell) {
    const Grid *grid = sketch->map->grid;
    for (Face face = 0; face < FACE_COUNT && !grid_solid(grid, cell); face++) {
        Int3 beside = int3_step(cell, face);
        if (face_axis(face) != AXIS_Y && brush->kind == BRUSH_PAINT)
            brush_dab(sketch, brush, (Dab){beside, face_opposite(face)});
        else if (face_axis(face) != AXIS_Y && !cells_contain(cells, beside))
            brush_dab(sketch, brush, (Dab){cell, face});
    }
}

static bool has_door(const Sketch *sketch, Int3 cell) {
    for (ThingId id = sketch_first_at(sketch, cell); id; id = sketch->things.items[id].next)
        if (archetype_component(sketch_content(sketch), sketch_thing(sketch, id)->archetype,
                                &leaves_fields))
            return true;
    return false;
}

// A room that is drawn against another keeps the doors of the wall that they share.
static bool is_doorway(const Sketch *sketch, Int3 cell) {
    return !grid_get(sketch->map->grid, PLANE_BLOCK, cell) && has_door(sketch, cell);
}

void brush_room(Sketch *sketch, const Brush *brush, Cells cells, int32_t level) {
    cells = cells_overlap(cells, sketch_limits());
    Cells inside = cells_grow(cells, -1);
    BOX_EACH (cell, cells) {
        bool between = cell.y >= inside.min.y && cell.y <= inside.max.y,
             on_edge = !cells_contain(inside, int3(cell.x, inside.min.y, cell.z));
        if (brush->kind == BRUSH_BLOCK && (cells_contain(inside, cell) || is_doorway(sketch, cell)))
            set_block(sketch, cell, 0);
        else if (brush->kind == BRUSH_PAINT || brush->kind == BRUSH_PANE)
            between ? line_room(sketch, brush, cells, cell) : (void)0;
        else if (brush->kind == BRUSH_BLOCK ||
                 (cell.y == level && (on_edge || brush->kind == BRUSH_AREA)))
            brush_dab(sketch, brush, (Dab){cell, FACE_TOP});
    }
}

// Whether a flood that has got to the dab goes on through that side of it.
static bool flows(const Sketch *sketch, const Brush *brush, Dab dab, Face side) {
    const Grid *grid = sketch->map->grid;
    if (brush->kind == BRUSH_CONDUIT && brush_sample(sketch, brush, dab))
        return piece_links(grid, spot_of(sketch, brush, dab.cell)) >> side & 1;
    if (face_axis(side) == face_axis(dab.face))
        return false;
    if (brush->kind == BRUSH_BLOCK ||
        (brush->kind == BRUSH_PANE && brush_sample(sketch, brush, dab)))
        return true;
    bool on_surface = brush->kind != BRUSH_THING && brush->kind != BRUSH_PANE;
    Int3 front = on_surface ? int3_step(dab.cell, dab.face) : dab.cell,
         next = int3_step(front, side);
    return !grid_solid(grid, next) && !grid_pane(grid, front, side) && !has_door(sketch, front) &&
           (brush->kind == BRUSH_PANE ||
            grid_get(grid, PLANE_BLOCK, int3_step(next, face_opposite(dab.face))));
}

void brush_flood(Sketch *sketch, const Brush *brush, Dab dab) {
    if (brush->kind != BRUSH_PAINT && brush->kind != BRUSH_PANE)
        dab.face = FACE_TOP;
    NameId sample = brush_sample(sketch, brush, dab);
    Cells cells = sketch_cells(sketch);
    Table seen = {0};
    Dabs found = {0};
    if (cells_contain(cells, dab.cell))
        VEC_PUSH(&found, dab);
    table_set_number(&seen, int3_key(dab.cell), 1);
    for (size_t i = 0; i < found.count; i++) {
        for (Face side = 0; side < FACE_COUNT; side++) {
            Dab next = {int3_step(found.items[i].cell, side), dab.face};
            if (cells_contain(cells, next.cell) && !table_find(&seen, int3_key(next.cell)) &&
                brush_sample(sketch, brush, next) == sample &&
                flows(sketch, brush, found.items[i], side)) {
                table_set_number(&seen, int3_key(next.cell), 1);
                VEC_PUSH(&found, next);
            }
        }
    }
    VEC_EACH (each, &found)
        brush_dab(sketch, brush, *each);
    VEC_FREE(&found);
    table_free(&seen);
}

size_t brush_replace(Sketch *sketch, const Brush *brush, Dab dab, Cells cells) {
    const Grid *grid = sketch->map->grid;
    NameId sample = brush_sample(sketch, brush, dab);
    bool has_faces = brush->kind == BRUSH_PAINT || brush->kind == BRUSH_PANE;
    size_t count = 0;
    cells = sample ? cells_overlap(cells, cells_grow(grid->bounds, 1)) : cells_none();
    BOX_EACH (cell, cells) {
        for (Face face = 0; face < (has_faces ? FACE_COUNT : 1); face++) {
            if (brush_sample(sketch, brush, (Dab){cell, face}) != sample)
                continue;
            count++;
            if (brush->kind == BRUSH_BLOCK && !brush->erases) // and it keeps its paint
                sketch_set(sketch, PLANE_BLOCK, cell, (CellValue)brush->name);
            else
                brush_dab(sketch, brush, (Dab){cell, face});
        }
    }
    return count;
}
