#include "editor/sketch.h"

#include "store/pmap.h"
#include "world/pieces.h"

static void unlink_thing(Sketch *sketch, ThingId id) {
    Thing *things = sketch->things.items;
    Int3 cell = things[id].placed.cell;
    ThingId before = sketch_first_at(sketch, cell);
    if (before != id) {
        while (things[before].next != id)
            before = things[before].next;
        things[before].next = things[id].next;
    } else if (things[id].next) {
        table_set_number(&sketch->by_cell, int3_key(cell), things[id].next);
    } else {
        table_remove(&sketch->by_cell, int3_key(cell));
    }
}

static void exchange_thing(Sketch *sketch, ThingChange *change) {
    Thing *thing = &sketch->things.items[change->thing];
    Placement was = thing->placed;
    if (was.archetype)
        unlink_thing(sketch, change->thing);
    thing->placed = change->placed;
    change->placed = was;
    if (thing->placed.archetype) {
        thing->next = sketch_first_at(sketch, thing->placed.cell);
        table_set_number(&sketch->by_cell, int3_key(thing->placed.cell), change->thing);
    }
    VEC_PUSH(&sketch->stale, change->thing);
}

static void exchange_cell(Sketch *sketch, CellChange *change) {
    CellValue was = grid_get(sketch->map->grid, change->plane, change->cell);
    grid_set(sketch->map->grid, change->plane, change->cell, change->value);
    change->value = was;
    if (change->plane == PLANE_BLOCK || plane_has_panes(change->plane))
        sketch->rebuilt = cells_union(sketch->rebuilt, (Cells){change->cell, change->cell});
}

Sketch *sketch_create(Map *map) {
    Sketch *sketch = NEW(Sketch);
    sketch->map = map;
    sketch->rebuilt = cells_none();
    VEC_PUSH(&sketch->steps, (SketchStep){0});
    VEC_PUSH(&sketch->things, (Thing){0});
    VEC_EACH (placed, &map->placements) {
        VEC_PUSH(&sketch->things, (Thing){0});
        exchange_thing(sketch, &(ThingChange){(ThingId)sketch->things.count - 1, *placed});
    }
    VEC_FREE(&map->placements);
    return sketch;
}

void sketch_destroy(Sketch *sketch) {
    if (!sketch)
        return;
    VEC_EACH (thing, &sketch->things)
        json_object_put(thing->placed.overrides);
    VEC_EACH (change, &sketch->thing_changes)
        json_object_put(change->placed.overrides);
    VEC_FREE(&sketch->things);
    VEC_FREE(&sketch->cell_changes);
    VEC_FREE(&sketch->thing_changes);
    VEC_FREE(&sketch->steps);
    VEC_FREE(&sketch->stale);
    table_free(&sketch->by_cell);
    map_destroy(sketch->map);
    free(sketch);
}

Map *sketch_snapshot(const Sketch *sketch) {
    Map *map = map_copy(sketch->map);
    VEC_EACH (thing, &sketch->things) {
        if (thing->placed.archetype) {
            json_object_get(thing->placed.overrides);
            VEC_PUSH(&map->placements, thing->placed);
        }
    }
    pmap_order_placements(map);
    return map;
}

static bool rename_id(const Content *from, const Content *to, NameKind kind, NameId *old,
                      bool write, Error *error) {
    NameId id = 0;
    bool ok = !*old ||
              names_require(&to->names[kind], slice_of(content_name(from, kind, *old)), &id, error);
    *old = write ? id : *old;
    return ok;
}

static bool rename_value(const Grid *from, Grid *to, CellChange *change, Error *error) {
    Plane plane = change->plane;
    Slice name = slice_of(grid_name(from, plane, change->value));
    if (plane == PLANE_AREA || !change->value)
        return grid_intern(to, plane, name, &change->value, error);
    if (plane >= PLANE_CONDUIT)
        return piece_read(to->content, name, &change->value, error);
    NameId id = 0;
    NameKind kind = plane == PLANE_BLOCK || plane_has_panes(plane) ? KIND_BLOCK : KIND_SPRITE;
    bool ok = names_require(&to->content->names[kind], name, &id, error);
    change->value = (CellValue)id;
    return ok;
}

// Without `write`, it only finds out whether all the names are there.
static bool rename_all(Sketch *sketch, Grid *to, bool write, Error *error) {
    const Content *from = sketch_content(sketch);
    bool ok = true;
    VEC_EACH (thing, &sketch->things)
        ok = ok &&
             rename_id(from, to->content, KIND_ARCHETYPE, &thing->placed.archetype, write, error);
    VEC_EACH (change, &sketch->thing_changes)
        ok = ok &&
             rename_id(from, to->content, KIND_ARCHETYPE, &change->placed.archetype, write, error);
    VEC_EACH (step, &sketch->steps)
        ok = ok && rename_id(from, to->content, KIND_WORLD, &step->world, write, error);
    VEC_EACH (change, &sketch->cell_changes) {
        CellChange trial = *change;
        ok = ok && rename_value(sketch->map->grid, to, write ? change : &trial, error);
    }
    return ok;
}

bool sketch_transplant(Sketch *sketch, const Content *content, Error *error) {
    Buffer text = {0};
    Map *old = sketch_snapshot(sketch);
    pmap_write(old, &text);
    map_destroy(old);
    Map *map = pmap_read(content, buffer_slice(&text), error);
    VEC_FREE(&text);
    bool ok = map && rename_all(sketch, map->grid, false, error) &&
              rename_all(sketch, map->grid, true, error);
    if (ok) {
        Grid *grid = sketch->map->grid;
        sketch->map->grid = map->grid;
        sketch->map->world = map->world;
        map->grid = grid;
    }
    map_destroy(map);
    return ok;
}

Cells sketch_limits(void) {
    return (Cells){.max = int3(MAP_SIDE_LIMIT - 1, MAP_SIDE_LIMIT - 1, MAP_SIDE_LIMIT - 1)};
}

Cells sketch_cells(const Sketch *sketch) {
    return (Cells){.max = int3_sub(sketch->map->size, int3(1, 1, 1))};
}

// The first change of a step ends all that could have been redone.
static void begin_change(Sketch *sketch) {
    if (sketch->changing)
        return;
    const SketchStep *last = &sketch->steps.items[sketch->done];
    while (sketch->thing_changes.count > last->things)
        json_object_put(
            sketch->thing_changes.items[--sketch->thing_changes.count].placed.overrides);
    sketch->cell_changes.count = last->cells;
    sketch->steps.count = sketch->done + 1;
    sketch->size_before = sketch->map->size;
    sketch->world_before = sketch->map->world;
    sketch->changing = true;
}

static void grow_to(Sketch *sketch, Int3 cell) {
    sketch->map->size = int3_max(sketch->map->size, int3_add(cell, int3(1, 1, 1)));
}

void sketch_set(Sketch *sketch, Plane plane, Int3 cell, CellValue value) {
    Int3 within = cell; // a pane may close the far side of the map
    if (plane_has_panes(plane) && cell.on[plane - PLANE_PANE] > 0)
        within.on[plane - PLANE_PANE]--;
    if (grid_get(sketch->map->grid, plane, cell) == value ||
        !cells_contain(sketch_limits(), within))
        return;
    begin_change(sketch);
    grow_to(sketch, within);
    CellChange change = {cell, (uint16_t)plane, value};
    exchange_cell(sketch, &change);
    VEC_PUSH(&sketch->cell_changes, change);
}

bool sketch_set_world(Sketch *sketch, NameId world, Error *error) {
    if (world == sketch->map->world)
        return true;
    begin_change(sketch);
    return map_set_world(sketch->map, world, error);
}

void sketch_change(Sketch *sketch, ThingId thing, Placement placed) {
    const Placement *was = sketch_thing(sketch, thing);
    if (!cells_contain(sketch_limits(), placed.cell) ||
        (was->archetype == placed.archetype && int3_equal(was->cell, placed.cell) &&
         was->yaw == placed.yaw && json_object_equal(was->overrides, placed.overrides)))
        return;
    begin_change(sketch);
    grow_to(sketch, placed.cell);
    json_object_get(placed.overrides);
    ThingChange change = {thing, placed};
    exchange_thing(sketch, &change);
    VEC_PUSH(&sketch->thing_changes, change);
}

ThingId sketch_add(Sketch *sketch, Placement placed) {
    if (!cells_contain(sketch_limits(), placed.cell))
        return 0;
    ThingId thing = (ThingId)sketch->things.count;
    VEC_PUSH(&sketch->things, (Thing){0});
    sketch_change(sketch, thing, placed);
    return thing;
}

void sketch_remove(Sketch *sketch, ThingId thing) {
    sketch_change(sketch, thing, (Placement){0});
}

void sketch_commit(Sketch *sketch, const char *label) {
    if (!sketch->changing)
        return;
    sketch->changing = false;
    sketch->done++;
    sketch->versions++;
    VEC_PUSH(&sketch->steps,
             (SketchStep){sketch->cell_changes.count, sketch->thing_changes.count,
                          sketch->size_before, sketch->world_before, sketch->versions, label});
}

static const char *exchange_step(Sketch *sketch, SketchStep *step, bool backwards) {
    assert(!sketch->changing);
    const SketchStep *before = step - 1;
    for (size_t i = 0; i < step->cells - before->cells; i++)
        exchange_cell(
            sketch,
            &sketch->cell_changes.items[backwards ? step->cells - 1 - i : before->cells + i]);
    for (size_t i = 0; i < step->things - before->things; i++)
        exchange_thing(
            sketch,
            &sketch->thing_changes.items[backwards ? step->things - 1 - i : before->things + i]);
    Int3 size = sketch->map->size;
    sketch->map->size = step->size;
    step->size = size;
    NameId world = sketch->map->world;
    sketch->map->world = step->world;
    step->world = world;
    return step->label;
}

const char *sketch_undo(Sketch *sketch) {
    return sketch->done ? exchange_step(sketch, &sketch->steps.items[sketch->done--], true) : NULL;
}

const char *sketch_redo(Sketch *sketch) {
    return sketch->done + 1 < sketch->steps.count
               ? exchange_step(sketch, &sketch->steps.items[++sketch->done], false)
               : NULL;
}

static int compare_things(const void *first, const void *second) {
    ThingId a = *(const ThingId *)first, b = *(const ThingId *)second;
    return (a > b) - (a < b);
}

void sketch_within(const Sketch *sketch, Cells cells, ThingIds *found) {
    if (cells_empty(cells))
        return;
    // A look-up costs about as much as passing over this many things.
    if (cells_volume(cells) * 8 > (double)sketch->things.count) {
        for (ThingId id = 1; id < sketch->things.count; id++)
            if (sketch_thing(sketch, id)->archetype &&
                cells_contain(cells, sketch_thing(sketch, id)->cell))
                VEC_PUSH(found, id);
        return;
    }
    size_t start = found->count;
    BOX_EACH (cell, cells)
        for (ThingId id = sketch_first_at(sketch, cell); id; id = sketch->things.items[id].next)
            VEC_PUSH(found, id);
    if (found->count > start)
        qsort(found->items + start, found->count - start, sizeof(ThingId), compare_things);
}
