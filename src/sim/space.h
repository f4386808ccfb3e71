// sim/space.h: finds entities by where they are.
#pragma once
#include "base/fields.h"

enum { BIN_BITS = 2 };

typedef struct {
    Box box; // its body, or just its position
    EntityId id;
    uint32_t handle;
    bool solid, walker;
} Occupant;

// The entities whose positions are in one cube of cells, in no particular order.
typedef struct {
    Int3 at;
    VEC(Occupant) occupants;
} Bin;

static inline Cells bin_cells(const Bin *bin) {
    int32_t side = 1 << BIN_BITS;
    Int3 min = int3(bin->at.x * side, bin->at.y * side, bin->at.z * side);
    return (Cells){min, int3_add(min, int3(side - 1, side - 1, side - 1))};
}

typedef struct {
    Bin *bin;
    size_t index;
} Seat;

typedef struct {
    Table bins;
    VEC(Seat) seats; // by handle - 1
    VEC(uint32_t) free_handles;
    VEC(Bin *) spare_bins;
    Vec3 largest; // no body has been wider, higher or deeper
} Space;

void space_free(Space *space);
// Adds an occupant whose handle is 0, and otherwise replaces it. Returns its handle.
uint32_t space_put(Space *space, Vec3 position, const Occupant *occupant);
// Moves an occupant's box without changing its size.
void space_move(Space *space, uint32_t handle, Vec3 position, const Box *box);
static inline const Occupant *space_occupant(const Space *space, uint32_t handle) {
    Seat seat = space->seats.items[handle - 1];
    return &seat.bin->occupants.items[seat.index];
}

void space_remove(Space *space, uint32_t handle);

// Visits occupants. The space must not change meanwhile.
typedef struct {
    const Space *space;
    Cells bins;
    Int3 at;
    const Occupant *next, *end;
} SpaceSearch;

// Those whose position is in a bin that the cells touch: all that are in the cells, and some more.
SpaceSearch space_within(const Space *space, Cells cells);
// All whose box meets this one, and some more.
SpaceSearch space_near(const Space *space, Box box);
bool space_next_bin(SpaceSearch *search);

// NULL after the last.
static inline const Occupant *space_next(SpaceSearch *search) {
    return search->next != search->end || space_next_bin(search) ? search->next++ : NULL;
}
