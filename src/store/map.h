// store/map.h: a map in memory: what importers make, what a .pmap holds and what a world starts as.
#pragma once
#include "sim/sim.h"

enum { MAP_SIDE_LIMIT = 2048 };

// One archetype, placed.
typedef struct {
    NameId archetype;
    Int3 cell;       // it stands at the middle of this cell's bottom face
    double yaw;      // degrees
    Json *overrides; // {"component": {"field": value}}, or NULL; the placement holds a reference
} Placement;

typedef struct {
    Int3 size;    // its cells run from 0 up to this; size.y raises the height of a bounded world
    NameId world; // the kind that it is played in, or 0 for a station
    Grid *grid;
    VEC(Placement) placements;
} Map;

// Fails for a size that is not positive, or past the limit.
Map *map_create(const Content *content, Int3 size, Error *error);
// One that is all one block, for a kind of world.
Map *map_create_filled(const Content *content, Int3 size, NameId block, NameId world, Error *error);
// Fails for a kind that is generated.
bool map_set_world(Map *map, NameId world, Error *error);
// The kind of world that it is played in.
NameId map_kind(const Map *map);
void map_destroy(Map *map);
// It shares the overrides, and nothing else.
Map *map_copy(const Map *map);

// Makes its entity, which gets the world's next number.
bool map_place(const Placement *placed, Sim *sim, Int3 origin, Error *error);
// Turns a new, empty world into the map, whose blocks it takes.
bool map_start(Map *map, Sim *sim, Error *error);
// Copies it into a world, with its first cell at `origin`. Its empty cells change nothing.
bool map_stamp(const Map *map, Sim *sim, Int3 origin, Error *error);

static inline bool map_is_spawn_point(const Content *content, NameId archetype) {
    return archetype_is(content, archetype, "spawn_point");
}
