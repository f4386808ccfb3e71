// client/builder.h: putting pieces up, while the player holds a tool that some piece asks for.
#pragma once
#include "client/display.h"
#include "rules/carpentry/carpentry.h"

typedef struct {
    NameId archetype;
    const char *title;
    const Buildable *buildable;
} Piece;

// All zeros is ready for use.
typedef struct {
    NameId tool;       // what was held at the last update
    VEC(Piece) pieces; // that it builds, by category
    size_t chosen, scrolled;
    bool focused; // the palette has put the focus on the chosen piece, since it was opened
    int32_t turn;
    Proposal proposal; // whose refusal covers the cost too
    char shortage[sizeof(Text) + 48];
} Builder;

void builder_free(Builder *builder);

static inline bool builder_is_active(const Builder *builder) {
    return builder->pieces.count > 0;
}

// Follows what is held. The rest are only for while it is active.
void builder_update(Builder *builder, const Connection *connection);
// After view_build: finds where the piece would go, and adds its ghost.
void builder_aim(Builder *builder, const Connection *connection, View *view);
// Returns whether the action is its own.
bool builder_act(Builder *builder, Connection *connection, const View *view, Action action);
// The piece, its cost, the keys, and why it cannot be built.
void builder_draw(const Builder *builder, Display *display, const Connection *connection);
// The palette of pieces. Returns false once it has been closed.
bool builder_run_palette(Builder *builder, Display *display, const Connection *connection);
