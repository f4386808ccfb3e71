// world/pieces.h: the pieces of conduit in a grid. A piece is its conduit's number and a bit for
// each face that it may join through. Two pieces of a lane are linked if each may join the other.
#pragma once
#include "world/grid.h"

enum { JOINS_ALL = (1 << FACE_COUNT) - 1 };

// Where a piece is, or could be.
typedef struct {
    Int3 cell;
    int32_t lane;
} Spot;

static inline Key spot_key(Spot spot) {
    Key key = int3_key(spot.cell);
    return (Key){key.low, key.high | (uint64_t)spot.lane << 32};
}

static inline Spot spot_step(Spot spot, Face face) {
    return (Spot){int3_step(spot.cell, face), spot.lane};
}

static inline CellValue piece_value(NameId conduit, uint32_t joins) {
    return (CellValue)(conduit << FACE_COUNT | joins);
}

// Adds the name of every piece in the order of their values: "cable" may join through all faces,
// and "cable:we" through two. The letters stand for west, east, down, up, north and south.
void pieces_name_all(const Content *content, Names *names);
// Reads such a name, with its letters in any order.
bool piece_read(const Content *content, Slice name, CellValue *value, Error *error);

// 0 if there is no piece, or its pack is missing.
NameId piece_conduit(const Grid *grid, Spot spot);
// The faces through which it is linked, as bits.
uint32_t piece_links(const Grid *grid, Spot spot);
// Puts down a piece that links to every piece of its lane beside it.
void piece_lay(Grid *grid, Int3 cell, NameId conduit);
void piece_remove(Grid *grid, Spot spot);
// Appends the spots within `cells` that have a piece, by chunk and then by lane.
typedef VEC(Spot) Spots;
void pieces_within(const Grid *grid, Cells cells, Spots *spots);
// All of them in some lanes, given as bits, in an order that depends only on where they are.
void pieces_all(const Grid *grid, uint32_t lanes, Spots *spots);
// Whether a block's pieces can be seen and worked on: it can be seen into, or they lie on its bare
// top.
bool pieces_exposed(const Grid *grid, Int3 cell);
