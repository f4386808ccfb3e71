// sim/commands.h: the commands that build and change a world.
#pragma once
#include "sim/sim.h"

// Declares a command's struct, table and type: for `fill`, fill_command and submit_fill.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#define DECLARE_COMMAND(Type, label, FIELDS)                                                      \
    DECLARE_FIELDS(Type, label, FIELDS);                                                          \
    extern const CommandType label##_command;                                                     \
    static inline bool submit_##label(Sim *sim, Type arguments, EntityId *result, Error *error) { \
        return sim_submit(sim, &label##_command, &arguments, result, error);                      \
    }                                                                                             \
    extern const FieldTable label##_fields

// Follows `static bool apply_LABEL(Sim *, const Type *, EntityId *result, Error *)`. The defaults
// come last.
#define DEFINE_COMMAND(Type, label, FIELDS, ...)                                    \
    static bool dispatch_##label(Sim *sim, const void *arguments, EntityId *result, \
                                 Error *error) {                                    \
        return apply_##label(sim, (const Type *)arguments, result, error);          \
    }                                                                               \
    const CommandType label##_command = {&label##_fields, dispatch_##label};        \
    DEFINE_FIELDS(Type, label, FIELDS, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

enum { FILL_CHUNK_LIMIT = 8192 };

extern const char *const face_names[];

#define FILL_FIELDS(X, S)                        \
    X(S, INT3, from, "One corner", ANYWHERE)     \
    X(S, INT3, to, "The other corner", ANYWHERE) \
    X(S, NAME, block, "What to fill it with", .kind = KIND_BLOCK)
// Also takes away the paint and the panes inside the box.
DECLARE_COMMAND(Fill, fill, FILL_FIELDS);

#define PAINT_FIELDS(X, S)                                  \
    X(S, INT3, cell, "The block", ANYWHERE)                 \
    X(S, CHOICE, face, "Which face", .choices = face_names) \
    X(S, NAME, sprite, "Its sprite, or none", .kind = KIND_SPRITE)
DECLARE_COMMAND(Paint, paint, PAINT_FIELDS);

#define PANE_FIELDS(X, S)                                   \
    X(S, INT3, cell, "The cell", ANYWHERE)                  \
    X(S, CHOICE, face, "Which face", .choices = face_names) \
    X(S, NAME, block, "What the pane is made of", .kind = KIND_BLOCK)
DECLARE_COMMAND(Pane, pane, PANE_FIELDS);

#define SPAWN_FIELDS(X, S)                                        \
    X(S, NAME, archetype, "What to make", .kind = KIND_ARCHETYPE) \
    X(S, INT3, cell, "Where it stands", ANYWHERE)                 \
    X(S, SLICE, overrides, "JSON for some of its fields, or nothing", PLAIN)
DECLARE_COMMAND(Spawn, spawn, SPAWN_FIELDS);

#define SET_FIELDS(X, S)                          \
    X(S, ENTITY, entity, "What to change", PLAIN) \
    X(S, SLICE, overrides, "JSON for some of its fields", PLAIN)
DECLARE_COMMAND(Set, set, SET_FIELDS);

#define REMOVE_FIELDS(X, S) X(S, ENTITY, entity, "What to remove", PLAIN)
DECLARE_COMMAND(Remove, remove, REMOVE_FIELDS);

#define SEND_FIELDS(X, S)                        \
    X(S, ENTITY, entity, "Whose machine", PLAIN) \
    X(S, NAME, event, "What happens to it", .kind = KIND_EVENT)
DECLARE_COMMAND(Send, send, SEND_FIELDS);
