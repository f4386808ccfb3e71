// rules/carpentry/carpentry.h: building off the grid, with pieces that stand on the ground or join
// each other by the sockets and plugs of their shapes.
#pragma once
#include "sim/commands.h"
#include "sim/shapes.h"

#define BUILDABLE_FIELDS(X, S)                                                  \
    X(S, TEXT, category, "Where a builder's list has it", PLAIN)                \
    X(S, NAME, tool, "A tag of what the builder must hold", .kind = KIND_TAG)   \
    X(S, NAME, material, "The item that it is made of", .kind = KIND_ARCHETYPE) \
    X(S, INT, cost, "How many of that", RANGE(0, 1000))                         \
    X(S, BOOL, stands, "It may stand on the ground, joined to nothing", PLAIN)  \
    X(S, NAME, sound, "Sounds when it is built", .kind = KIND_SOUND)
// It needs a shape.
DECLARE_COMPONENT(Buildable, buildable, BUILDABLE_FIELDS);

#define SUPPORT_FIELDS(X, S) X(S, ENTITY, holds, "The piece whose leg it is", SECRET)
// It goes when that piece does.
DECLARE_COMPONENT(Support, support, SUPPORT_FIELDS);

// Degrees for each turn of a piece that is joined to nothing.
#define FREE_TURN 22.5
// Beyond a person's reach, in blocks.
#define BUILDING_REACH 2.5

#define ERECT_FIELDS(X, S)                                                                \
    X(S, ENTITY, entity, "Who builds it", PLAIN)                                          \
    X(S, NAME, piece, "What", .kind = KIND_ARCHETYPE)                                     \
    X(S, ENTITY, host, "What it joins, or 0 if it stands on the ground", PLAIN)           \
    X(S, INT, socket, "Which of the host's", RANGE(0, SHAPE_LIST_LIMIT - 1))              \
    X(S, INT, plug, "Which of its own", RANGE(0, SHAPE_LIST_LIMIT - 1))                   \
    X(S, INT, turn, "How many of that plug's steps it is pivoted by", RANGE(-1000, 1000)) \
    X(S, VEC3, position, "With no host: the point on the ground", ANYWHERE)               \
    X(S, REAL, yaw, "With no host: the way that it faces", RANGE(0, 360))
// A refusal's message is for the player.
DECLARE_COMMAND(Erect, erect, ERECT_FIELDS);

extern const Family carpentry_family;

// NULL if the archetype is no piece.
const Buildable *carpentry_buildable(const Content *content, NameId archetype);
// One with no parts if the archetype has none.
const ShapeKind *carpentry_shape(const Content *content, NameId archetype);
// How far a line of sight gets, up to `length`. It passes through plants, water and people.
double carpentry_sight(const Sim *sim, EntityId person, Vec3 eye, Vec3 direction, double length);
// Whether the point is on the ground, or on a piece that is level.
bool carpentry_has_footing(const Sim *sim, Vec3 point);

// Where a piece would go. It needs no secrets, so a client can show it.
typedef struct {
    Erect order;
    Place place;
    const char *refusal; // why it cannot go there, or NULL; the tool and the cost are not looked at
} Proposal;

// For someone who looks that way, and has pivoted the piece `turn` times.
Proposal carpentry_propose(const Sim *sim, EntityRef person, NameId piece, Vec3 eye, Vec3 direction,
                           int32_t turn);
// Fills in the place and the refusal from the order.
void carpentry_judge(const Sim *sim, Proposal *proposal);
