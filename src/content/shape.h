// content/shape.h: what something that is off the grid is solid in, and where others join it.
// Points are as they lie at yaw 0, from the entity's position. content/content.h includes it.
#pragma once
#include "base/fields.h"

#define SHAPE_REACH 16
#define SHAPE_RANGE RANGE(-SHAPE_REACH, SHAPE_REACH)
enum { SHAPE_LIST_LIMIT = 24 };

#define PART_FIELDS(X, S)                                                                 \
    X(S, VEC3, at, "The middle of its underside", SHAPE_RANGE)                            \
    X(S, VEC3, size, "Width, height and depth", RANGE(0.01, SHAPE_REACH))                 \
    X(S, REAL, yaw, "Turns it about its middle", RANGE(-360, 360))                        \
    X(S, REAL, rise, "How much higher its front is than its back", RANGE(0, SHAPE_REACH)) \
    X(S, BOOL, wedge, "Only its top rises", PLAIN)                                        \
    X(S, BOOL, round, "It rolls, like a log that stands on end", PLAIN)
DECLARE_FIELDS(ShapePart, part, PART_FIELDS);

#define SOCKET_FIELDS(X, S)                                                   \
    X(S, NAME, kind, "Any word, by which plugs know it", .kind = KIND_SOCKET) \
    X(S, VEC3, at, "Where it is", SHAPE_RANGE)                                \
    X(S, REAL, yaw, "The way that it faces", RANGE(-360, 360))
DECLARE_FIELDS(Socket, socket, SOCKET_FIELDS);

#define PLUG_FIELDS(X, S)                                                                          \
    X(S, NAMES, to, "The kinds of socket that it fits", .kind = KIND_SOCKET)                       \
    X(S, VEC3, at, "Where it is", SHAPE_RANGE)                                                     \
    X(S, REAL, yaw, "The way that it faces, which is turned to meet the socket", RANGE(-360, 360)) \
    X(S, REAL, step, "Degrees by which a builder may pivot it there, or 0", RANGE(0, 180))
DECLARE_FIELDS(Plug, plug, PLUG_FIELDS);

#define LEG_FIELDS(X, S)                                                                          \
    X(S, NAME, archetype, "What is stacked from here down to the ground", .kind = KIND_ARCHETYPE) \
    X(S, VEC3, at, "Where it starts", SHAPE_RANGE)
DECLARE_FIELDS(Leg, leg, LEG_FIELDS);

// The lists of a shape: their key, type and table.
#define SHAPE_LISTS(X) \
    X(parts, ShapePart, part) X(sockets, Socket, socket) X(plugs, Plug, plug) X(legs, Leg, leg)

// NOLINTNEXTLINE(bugprone-macro-parentheses): `key` is a name being declared.
#define SHAPE_MEMBER(key, Type, label) VEC(Type) key;
typedef struct {
    SHAPE_LISTS(SHAPE_MEMBER)
} ShapeKind;
