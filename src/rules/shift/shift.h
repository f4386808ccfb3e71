// rules/shift/shift.h: rounds, from the lobby to the summary.
#pragma once
#include "sim/commands.h"

typedef enum { PHASE_ENDLESS, PHASE_LOBBY, PHASE_WORK, PHASE_EVACUATION, PHASE_SUMMARY } Phase;
extern const char *const phase_names[];

#define SHIFT_FIELDS(X, S)                                                                         \
    X(S, CHOICE, phase, "How far the round has come; the persistent mode is endless",              \
      .choices = phase_names)                                                                      \
    X(S, COUNT, began, "The tick at which work began", TICK_RANGE)                                 \
    X(S, COUNT, length, "The ticks of work before evacuation is called, or 0", TICK_RANGE)         \
    X(S, BOOL, events, "Whether incidents befall the station", PLAIN)                              \
    X(S, BOOL, traitor, "Whether one of the crew is a traitor", SECRET)                            \
    X(S, BOOL, respawn, "Whether the dead may join a round again", PLAIN)                          \
    X(S, BOOL, events_chosen, "The host has said whether there are incidents", SECRET)             \
    X(S, INT, round, "Which it is, from 1; or 0 in the persistent mode", RANGE(0, INT32_MAX))      \
    X(S, COUNT, countdown, "The ticks from the call until the shuttle leaves", TICK_RANGE)         \
    X(S, COUNT, ends, "The tick at which the lobby, evacuation or summary ends, or 0", TICK_RANGE) \
    X(S, COUNT, recallable, "The tick until which the evacuation can be recalled", TICK_RANGE)
// A world with a crew has one entity with it.
DECLARE_COMPONENT(Shift, shift, SHIFT_FIELDS);

// NULL in a world that has none.
const Shift *shift_in(const Sim *sim);
// The first world of the save that has one, or NULL.
Sim *shift_world(const Sim *any);
// In the summary, whether they got away alive; before it, whether they are aboard the shuttle.
bool shift_escaped(const Sim *sim, EntityRef person);

extern const Family shift_family;
