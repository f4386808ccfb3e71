// store/map_checks.h: finds what is likely to be a mistake in a map.
#pragma once
#include "store/map.h"

typedef enum {
    FLAW_NO_SPAWN,
    FLAW_LEAK,
    FLAW_UNREACHABLE,
    FLAW_UNPOWERED,
    FLAW_LOOSE,
    FLAW_GOAL, // or a route
    FLAW_KIND_COUNT
} FlawKind;

typedef struct {
    FlawKind kind;
    Int3 cell;
    char text[120];
} Flaw;
typedef VEC(Flaw) Flaws;

// Starts a world from the map, which takes its blocks, and appends the flaws by kind and by place.
// It only reads the content and the overrides, so any thread may do it.
bool map_check(Map *map, Flaws *flaws, Error *error);
// An empty world of the kind that it is played in.
Sim *map_world(const Map *map);
