// rules/crew/floors.h: what is in the way of someone who walks from cell to cell. It follows from
// the blocks and the furniture, and is kept only to save working it out again.
#pragma once
#include "sim/sim.h"

// The low bits are those of the level faces that cannot be crossed.
enum {
    TILE_DOORS = FACE_COUNT, // shifts the bits of the faces that lead through a door
    TILE_BLOCKED = 1 << 12,
    TILE_HOLE = 1 << 13, // it has no floor
    TILE_DOORWAY = 1 << 14,
    TILE_LADDER = 1 << 15,
};

extern const Face level_faces[4];

// What a search has found of one cell.
typedef struct {
    uint32_t search; // the rest holds only if that is the one in hand
    uint16_t steps;
    uint8_t from;  // the face that it was entered through
    uint8_t holes; // how many cells with no floor lead up to it
} Visit;

// One height of one chunk, by z * CHUNK_SIDE + x.
typedef struct {
    Int3 origin;
    bool stale;
    uint16_t tiles[LAYER_CELLS];
    Visit visits[LAYER_CELLS];
} Deck;

// All zeros is ready for use.
typedef struct {
    Table decks;
    Table furniture; // an entity -> a hash of what it was taken to be
    Deck *last;
} Floors;

void floors_free(Floors *floors);
// Takes in the changes to the grid. Call it before each search.
void floors_refresh(Floors *floors, Sim *sim);
// Before the entity's place in space is changed, or it is removed.
void floors_note(Floors *floors, const Sim *sim, EntityRef entity, bool removed);

Deck *floors_deck(Floors *floors, const Sim *sim, Int3 cell);
// NULL unless a search has been there before.
Deck *floors_known_deck(Floors *floors, Int3 cell);

static inline size_t deck_index(Int3 cell) {
    return (size_t)(cell.z & CHUNK_MASK) * CHUNK_SIDE + (size_t)(cell.x & CHUNK_MASK);
}

static inline uint16_t floors_tile(Floors *floors, const Sim *sim, Int3 cell) {
    return floors_deck(floors, sim, cell)->tiles[deck_index(cell)];
}

// The room that a person takes in going from the middle of a cell for `length` through a face.
Box floors_passage(const Sim *sim, Int3 cell, Face face, double length);
// The cell that someone at that point stands in.
static inline Int3 floors_cell(Vec3 position) {
    return vec3_cell(vec3(position.x, position.y + 0.05, position.z));
}
