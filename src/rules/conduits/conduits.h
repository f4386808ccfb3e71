// rules/conduits/conduits.h: the networks that linked pieces make, and how things are joined to
// them. A thing is joined to the piece in its own cell, or else to the one in the block under it.
#pragma once
#include "sim/commands.h"
#include "world/pieces.h"

#define PORT_FIELDS(X, S)                                                                     \
    X(S, NAME, conduit, "The lane that it is joined to", .kind = KIND_CONDUIT)                \
    X(S, BOOL, any, "Failing that, any lane that carries the same will do", PLAIN)            \
    X(S, NAME, outlet, "The lane that it feeds, or none for the same", .kind = KIND_CONDUIT)  \
    X(S, NAME, side, "The lane of a third port, on its right, or none", .kind = KIND_CONDUIT) \
    X(S, BOOL, flipped, "That port is on its left", PLAIN)
// Without one, a thing is joined to any lane. A junction feeds the cell ahead of it, and anything
// else feeds its own.
DECLARE_COMPONENT(Port, port, PORT_FIELDS);

#define JUNCTION_FIELDS(X, S) \
    X(S, BOOL, open, "It lets everything through, as if it were not there", PLAIN)
// It parts the piece that it is joined to from the one ahead, and from the one at its side port.
// Ahead is the first linked side, going clockwise from its front.
DECLARE_COMPONENT(Junction, junction, JUNCTION_FIELDS);

enum { RUN_LIMIT = 100000 };

#define RUN_FIELDS(X, S)                                    \
    X(S, NAME, conduit, "Which kind", .kind = KIND_CONDUIT) \
    X(S, INT3, from, "One end", ANYWHERE)                   \
    X(S, INT3, to, "The other end", ANYWHERE)
DECLARE_COMMAND(Lay, lay, RUN_FIELDS);
DECLARE_COMMAND(Cut, cut, RUN_FIELDS);

extern const Family conduits_family;

typedef struct {
    Int3 cell;
    uint32_t linked[FACE_COUNT]; // the index of the piece through each face plus one, or 0
} Piece;

// It is worked out when it is first asked for, and holds until the next sim_settle.
typedef struct {
    int32_t lane;
    Medium medium;
    VEC(Piece) pieces; // in an order that depends only on the network's shape
    double litres;
    uint32_t number; // among the networks
    EntityId air;    // the entity that holds its gas, or 0
    uint32_t tally;  // for whoever is going through the networks; it is 0 between times
} Mesh;

// A piece in its network. Its mesh is NULL if there is no piece.
typedef struct {
    Mesh *mesh;
    uint32_t index;
} Tie;

Tie conduits_at(Sim *sim, Spot spot);

// The first lane of the medium that something in that cell would be joined to.
Tie conduits_under(Sim *sim, Int3 cell, Medium medium);
// The same for one lane.
Tie conduits_in_lane(Sim *sim, Int3 cell, int32_t lane);

typedef enum { PORT_OWN, PORT_OUTLET, PORT_SIDE } PortKind;
// What one of an entity's ports is joined to.
Tie conduits_port(Sim *sim, EntityRef entity, Medium medium, PortKind kind);

typedef VEC(uint32_t) PieceNumbers;
#define UNREACHED UINT32_MAX
// Replaces `steps` by how far each piece is from the nearest of those in `from`.
void mesh_distances(const Mesh *mesh, const PieceNumbers *from, PieceNumbers *steps);
// The first face through which the next piece is nearer, or FACE_COUNT.
Face mesh_descent(const Mesh *mesh, const PieceNumbers *steps, uint32_t index);

// The lanes that carry a medium, as bits.
uint32_t conduits_lanes(const Content *content, Medium medium);

typedef VEC(Mesh *) Meshes;
// The networks that the last changes have broken up. They are there for the `settle` of the
// families after this one, and can no longer be found from their pieces.
const Meshes *conduits_broken(const Sim *sim);
// The boxes in which pieces changed, for the same.
typedef VEC(Cells) Boxes;
const Boxes *conduits_changes(const Sim *sim);
