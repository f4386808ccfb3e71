// rules/fluids/fluids.h: pipes and tanks as arrays of cells, each empty or holding one fluid.
#pragma once
#include "rules/conduits/conduits.h"

// A piece of pipe has this many cells, and every other holder a multiple of it.
enum { PIPE_CELLS = 32, HOLDER_CELL_LIMIT = 1 << 20 };

#define FLUID_HOLDER_FIELDS(X, S)                                                          \
    X(S, INT, pipes, "Its size, in pipes of 32 cells", RANGE(1, HOLDER_CELL_LIMIT / 32.0)) \
    X(S, AMOUNTS, starts_with, "Cells of each when it is made", .kind = KIND_FLUID,        \
      RANGE(0, HOLDER_CELL_LIMIT), SECRET)                                                 \
    X(S, NAME, fluid, "What its gauge shows most of", .kind = KIND_FLUID)                  \
    X(S, INT, percent, "How full its gauge shows it", RANGE(0, 100))                       \
    X(S, BOOL, mixed, "Its gauge shows more than one fluid", PLAIN)
// Its fluid is spilled when it is removed.
DECLARE_COMPONENT(FluidHolder, fluid_holder, FLUID_HOLDER_FIELDS);

#define PUMP_FIELDS(X, S)                                                                 \
    X(S, BOOL, on, "Whether it is switched on", PLAIN)                                    \
    X(S, INT, rate, "Cells a second", RANGE(0, PIPE_CELLS *TICKS_PER_SECOND))             \
    X(S, BOOL, pours, "It empties onto the floor, and not into its outlet", PLAIN)        \
    X(S, NAME, only, "The one fluid that it passes, or none for all", .kind = KIND_FLUID) \
    X(S, NAME, becomes, "What it turns that into, or none", .kind = KIND_FLUID)
// It moves fluid from its own holder to its outlet, and drives the pipes on both sides.
DECLARE_COMPONENT(Pump, pump, PUMP_FIELDS);

#define DRAIN_FIELDS(X, S)                           \
    X(S, INT, rate, "Cells a second", RANGE(0, 1e5)) \
    X(S, INT, reach, "Blocks", RANGE(0, 8))
// It takes puddles into its holder.
DECLARE_COMPONENT(Drain, drain, DRAIN_FIELDS);

#define PUDDLE_FIELDS(X, S)                                                   \
    X(S, AMOUNTS, cells, "Of each fluid", .kind = KIND_FLUID, RANGE(0, 1e15)) \
    X(S, INT, deepest, "What one holds before the next cell gets some", RANGE(1, 1e9))
// Its look takes its tint from what is in it.
DECLARE_COMPONENT(Puddle, puddle, PUDDLE_FIELDS);

#define GAUGE_FIELDS(X, S)                                                    \
    X(S, NAME, sprite, "What the fluid is drawn with", .kind = KIND_SPRITE)   \
    X(S, VEC3, size, "Of the box that shows it when it is full", RANGE(0, 1)) \
    X(S, VEC3, offset, "To its right, up and forward", RANGE(-LOOK_OFFSET_LIMIT, LOOK_OFFSET_LIMIT))
// Shows the fluid in its holder, as high as that is full.
DECLARE_COMPONENT(Gauge, gauge, GAUGE_FIELDS);

#define FLUID_SET_FIELDS(X, S)                                     \
    X(S, ENTITY, entity, "The holder", PLAIN)                      \
    X(S, NAME, fluid, "All that it will hold", .kind = KIND_FLUID) \
    X(S, INT, cells, "How much", RANGE(0, HOLDER_CELL_LIMIT))
DECLARE_COMMAND(FluidSet, fluid_set, FLUID_SET_FIELDS);

extern const Family fluids_family;

// How many cells of each fluid are in an entity's holder, and in a piece of pipe.
Amounts fluids_held(const Sim *sim, EntityRef holder);
Amounts fluids_in_piece(const Sim *sim, Spot spot);
// The same for all holders and pipes, and for all puddles.
Amounts fluids_total(const Sim *sim);
Amounts fluids_spilled(Sim *sim);
// Lists the pieces of a network that a running pump feeds, and those that one draws from.
void fluids_ends(Sim *sim, const Mesh *mesh, PieceNumbers *sources, PieceNumbers *sinks);
// How many pipes the next tick will work on.
size_t fluids_awake_pipes(const Sim *sim);
