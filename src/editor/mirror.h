// editor/mirror.h: a world that looks like a sketch, for a view to draw. It never ticks.
#pragma once
#include "editor/sketch.h"

typedef enum {
    CATEGORY_DOORS,
    CATEGORY_LIGHTS,
    CATEGORY_MARKERS, // what cannot be seen in the game
    CATEGORY_POWER,
    CATEGORY_PLUMBING,
    CATEGORY_ITEMS,
    CATEGORY_CREATURES,
    CATEGORY_FURNITURE,
    CATEGORY_NOTES, // markers that only keep data, such as what an import could not use
    CATEGORY_COUNT
} Category;

extern const char *const category_titles[CATEGORY_COUNT];

Category category_of(const Content *content, NameId archetype);

// The entities that were made for one thing: itself, and then what it holds.
typedef struct {
    EntityId first;
    uint32_t count;
    Int3 cell;
    bool behind; // the thing has changed since
} Reflection;

typedef struct {
    Sim *sim;
    WorldKind kind;              // its own copy, in which the water can be made clear
    Grid *own_grid;              // which waits while the world has the sketch's
    VEC(Reflection) reflections; // by thing
    ThingIds behind;
    Table things;         // by entity
    Table landmarks;      // the things that are goals or points of lines, shown or not
    Category *categories; // by archetype
    uint32_t hidden;      // categories, as bits
} Mirror;

// The sketch must outlive it, and have only one.
Mirror *mirror_create(Sketch *sketch, uint32_t hidden);
void mirror_destroy(Mirror *mirror);
// Catches up with the sketch: at once for lights and within those cells, and elsewhere a little at
// a time, so that a large paste holds no frame up.
void mirror_update(Mirror *mirror, Sketch *sketch, Cells seen);
// The part of that which brings `landmarks` up to date.
void mirror_note_landmarks(Mirror *mirror, const Sketch *sketch);
void mirror_hide(Mirror *mirror, Sketch *sketch, uint32_t hidden);

// Its slot is NULL if the thing is hidden.
EntityRef mirror_entity(const Mirror *mirror, ThingId thing);

static inline ThingId mirror_thing(const Mirror *mirror, EntityId entity) {
    return (ThingId)table_number(&mirror->things, key_of(entity));
}
