// rules/staff/undoing.h: the parts of a world that a rollback puts back, described by names alone.
#pragma once
#include "sim/commands.h"
#include "world/pieces.h"

// A part of a cell is its block with the paint on it, one of its panes, or a lane of conduit. It is
// known by its first plane.
static inline Plane part_of_plane(Plane plane) {
    return plane < PLANE_PANE ? PLANE_BLOCK : plane;
}

static inline bool plane_is_built(Plane plane) {
    return plane < PLANE_AREA || plane >= PLANE_CONDUIT;
}

// A block and its six sprites; of a pane or a lane, only the first counts.
typedef struct {
    CellValue values[PLANE_PANE];
} PartState;

static inline bool part_states_equal(PartState a, PartState b) {
    return memcmp(a.values, b.values, sizeof a.values) == 0;
}

static inline Key part_key(Plane part, Int3 cell) {
    return spot_key((Spot){cell, (int32_t)part});
}

PartState part_read(const Grid *grid, Plane part, Int3 cell);
// Appends "block", "pane west" or "lane 3".
void part_put_name(Plane part, Buffer *out);
bool part_find(Slice name, Plane *part);
// Appends a line for each name, such as "hull" and the sprites of its faces, less the empty lines
// at the end.
void part_put_state(const Grid *grid, Plane part, PartState state, Buffer *out);
// Fails for a name that the world does not know.
bool part_take_state(const Grid *grid, Plane part, Slice text, PartState *state, Error *error);

#define PUT_BACK_FIELDS(X, S) X(S, SLICE, parts, "What put_back_add wrote", PLAIN)
DECLARE_COMMAND(PutBack, put_back, PUT_BACK_FIELDS);
void put_back_add(Buffer *parts, Plane part, Int3 cell, Slice state);

// Whether it stands where it was built or placed, as a door, a machine or a building's piece does.
bool undoing_is_fixture(const Sim *sim, EntityRef entity);
// How it would be made again: whole, as new if it was taken apart, and without the items, gas and
// fluid that it spills when it goes. Release it with json_object_put.
Json *undoing_blueprint(const Sim *sim, EntityRef fixture, bool taken_apart);

#define REINSTATE_FIELDS(X, S)                                   \
    X(S, ENTITY, entity, "The number that it had", PLAIN)        \
    X(S, NAME, archetype, "What it was", .kind = KIND_ARCHETYPE) \
    X(S, SLICE, blueprint, "JSON from undoing_blueprint", PLAIN)
DECLARE_COMMAND(Reinstate, reinstate, REINSTATE_FIELDS);

#define RECLAIM_FIELDS(X, S)                         \
    X(S, ENTITY, entity, "Who carries them", PLAIN)  \
    X(S, NAME, item, "What", .kind = KIND_ARCHETYPE) \
    X(S, INT, amount, "At most how many", RANGE(1, INT32_MAX))
DECLARE_COMMAND(Reclaim, reclaim, RECLAIM_FIELDS);
// How many of them that would find.
int32_t undoing_count_stock(const Sim *sim, EntityRef holder, NameId item);
