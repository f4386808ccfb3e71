#include "editor/selection.h"

#include "editor/things.h"

void selection_clear(Selection *selection) {
    selection->things.count = 0;
    selection->boxed = false;
    selection->version++;
}

void selection_toggle(Selection *selection, ThingId thing) {
    size_t kept = 0;
    VEC_EACH (each, &selection->things)
        if (*each != thing)
            selection->things.items[kept++] = *each;
    if (kept == selection->things.count)
        VEC_PUSH(&selection->things, thing);
    else
        selection->things.count = kept;
    selection->boxed = false;
    selection->version++;
}

bool selection_has(const Selection *selection, ThingId thing) {
    VEC_EACH (each, &selection->things)
        if (*each == thing)
            return true;
    return false;
}

void selection_box(Selection *selection, const Sketch *sketch, Cells cells) {
    selection_clear(selection);
    selection->box = cells_overlap(cells, sketch_limits());
    selection->boxed = !cells_empty(selection->box);
    sketch_within(sketch, selection->box, &selection->things);
}

void selection_refresh(Selection *selection, const Sketch *sketch) {
    size_t kept = 0;
    VEC_EACH (each, &selection->things)
        if (sketch_thing(sketch, *each)->archetype)
            selection->things.items[kept++] = *each;
    selection->things.count = kept;
    if (selection->boxed)
        selection_box(selection, sketch, selection->box);
}

Cells selection_cells(const Selection *selection, const Sketch *sketch) {
    if (selection->boxed)
        return selection->box;
    Cells cells = cells_none();
    VEC_EACH (thing, &selection->things)
        cells = cells_union(cells, cells_around(sketch_thing(sketch, *thing)->cell, 0));
    return cells;
}

Map *selection_copy(const Selection *selection, const Sketch *sketch) {
    Cells cells = selection_cells(selection, sketch);
    return cells_empty(cells) ? NULL
                              : clip_copy(sketch, cells, selection->boxed, &selection->things);
}

void selection_delete(Selection *selection, Sketch *sketch) {
    clip_clear(sketch, selection->box, selection->boxed, &selection->things);
    selection_clear(selection);
}

static bool check_room(Cells cells, Error *error) {
    return (cells_contain(sketch_limits(), cells.min) &&
            cells_contain(sketch_limits(), cells.max)) ||
           error_set(error, "It would not fit: a map runs from 0 to %d each way",
                     MAP_SIDE_LIMIT - 1);
}

// The things keep their numbers, and so spawn points keep their order.
bool selection_move(Selection *selection, Sketch *sketch, Turn turn, Int3 by, Error *error) {
    Cells cells = selection_cells(selection, sketch);
    if (cells_empty(cells))
        return error_set(error, "Nothing is selected");
    Int3 span = int3_sub(cells.max, cells.min), origin = int3_add(cells.min, by);
    if (turn == TURN_CLOCKWISE) {
        origin = int3_add(origin, int3((span.x - span.z) / 2, 0, (span.z - span.x) / 2));
        origin = int3_max(origin, int3(0, 0, 0));
        span = int3(span.z, span.y, span.x);
    }
    Cells to = {origin, int3_add(origin, span)};
    if (!check_room(to, error))
        return false;
    VEC(Placement) carried = {0};
    VEC_EACH (thing, &selection->things)
        VEC_PUSH(&carried, clip_carry(sketch_content(sketch), *sketch_thing(sketch, *thing), cells,
                                      turn, origin));
    if (selection->boxed) {
        Map *clip = clip_turn(clip_copy(sketch, cells, true, &(ThingIds){0}), turn);
        clip_clear(sketch, cells, true, &selection->things);
        clip_paste(sketch, clip, origin, NULL);
        map_destroy(clip);
        selection->box = to;
    }
    for (size_t i = 0; i < carried.count; i++) {
        sketch_change(sketch, selection->things.items[i], carried.items[i]);
        json_object_put(carried.items[i].overrides);
    }
    VEC_FREE(&carried);
    return true;
}

bool selection_paste(Selection *selection, Sketch *sketch, const Map *clip, Int3 origin,
                     Error *error) {
    if (!check_room(clip_cells(clip, origin), error))
        return false;
    selection_clear(selection);
    clip_paste(sketch, clip, origin, &selection->things);
    things_relink(sketch, &selection->things);
    selection->boxed = !cells_empty(clip->grid->bounds);
    selection->box = clip_cells(clip, origin);
    return true;
}
