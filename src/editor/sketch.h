// editor/sketch.h: a map that is being edited, with its whole history. Changes add up to one step
// until sketch_commit.
#pragma once
#include "store/map.h"

// Things are numbered from 1 in the order that they were added, and keep their numbers for ever.
typedef uint32_t ThingId;
typedef VEC(ThingId) ThingIds;

typedef struct {
    Placement
        placed;   // its archetype is 0 while it is not there. Overrides are never changed in place
    ThingId next; // in the same cell
} Thing;

// A change holds what is not in the map, so undoing and redoing it are the same exchange.
typedef struct {
    Int3 cell;
    uint16_t plane;
    CellValue value;
} CellChange;

typedef struct {
    ThingId thing;
    Placement placed;
} ThingChange;

typedef struct {
    size_t cells, things; // where its changes end
    Int3 size;
    NameId world;
    uint64_t version;
    const char *label;
} SketchStep;

typedef struct {
    Map *map; // but for its placements
    VEC(Thing) things;
    Table by_cell; // the first thing in each
    VEC(CellChange) cell_changes;
    VEC(ThingChange) thing_changes;
    VEC(SketchStep) steps; // the first stands for the map as it was opened
    size_t done;           // the last step that is in force
    bool changing;         // there are changes to commit
    Int3 size_before;      // those
    NameId world_before;
    uint64_t versions;
    // For whoever shows it, who empties them.
    ThingIds stale;
    Cells rebuilt; // where blocks or panes have changed
} Sketch;

// Takes over the map.
Sketch *sketch_create(Map *map);
void sketch_destroy(Sketch *sketch);
// A map of its own, in the order that it would be saved in.
Map *sketch_snapshot(const Sketch *sketch);
// Moves it and its history onto other content, by names. If it fails, nothing has changed.
bool sketch_transplant(Sketch *sketch, const Content *content, Error *error);

// The map grows to hold what is put in it, but nothing goes outside these.
Cells sketch_limits(void);
Cells sketch_cells(const Sketch *sketch);
void sketch_set(Sketch *sketch, Plane plane, Int3 cell, CellValue value);
bool sketch_set_world(Sketch *sketch, NameId world, Error *error);
// Both take a reference of their own to the overrides. Adding returns 0 outside the limits.
ThingId sketch_add(Sketch *sketch, Placement placed);
void sketch_change(Sketch *sketch, ThingId thing, Placement placed);
void sketch_remove(Sketch *sketch, ThingId thing);

// `label` must last. Without any change, there is no step.
void sketch_commit(Sketch *sketch, const char *label);
// They return the label of the step, or NULL if there is none.
const char *sketch_undo(Sketch *sketch);
const char *sketch_redo(Sketch *sketch);

// Appends those in the cells, in the order of their numbers.
void sketch_within(const Sketch *sketch, Cells cells, ThingIds *found);

static inline bool plane_has_panes(Plane plane) {
    return plane >= PLANE_PANE && plane < PLANE_AREA;
}

static inline const Placement *sketch_thing(const Sketch *sketch, ThingId thing) {
    return &sketch->things.items[thing].placed;
}

static inline ThingId sketch_first_at(const Sketch *sketch, Int3 cell) {
    return (ThingId)table_number(&sketch->by_cell, int3_key(cell));
}

static inline const Content *sketch_content(const Sketch *sketch) {
    return sketch->map->grid->content;
}

// The same number means the same map. It is 0 for the map as it was opened.
static inline uint64_t sketch_version(const Sketch *sketch) {
    return sketch->steps.items[sketch->done].version;
}
