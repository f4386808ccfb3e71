// rules/shift/rounds.h: how the host sets up a shift, and how a round moves from phase to phase.
#pragma once
#include "rules/shift/shift.h"

enum { MINUTES_LIMIT = 24 * 60 };

typedef enum { SETTING_AS_IT_IS, SETTING_OFF, SETTING_ON } Setting;
extern const char *const setting_names[];

#define SHIFT_RULES_FIELDS(X, S)                                                               \
    X(S, CHOICE, events, "Whether incidents befall the station", .choices = setting_names)     \
    X(S, CHOICE, traitor, "Whether there is a traitor", .choices = setting_names)              \
    X(S, CHOICE, respawn, "Whether the dead may join a round again", .choices = setting_names) \
    X(S, REAL, minutes, "Of work in a round; 0 has no limit, and -1 leaves it",                \
      RANGE(-1, MINUTES_LIMIT))                                                                \
    X(S, REAL, countdown, "Seconds until the shuttle leaves; 0 leaves it", RANGE(0, 3600))
// It gives the world a shift if it has none.
DECLARE_COMMAND(ShiftRules, shift_rules, SHIFT_RULES_FIELDS);

typedef enum { MOVE_START, MOVE_EVACUATE, MOVE_RECALL, MOVE_END, MOVE_NEXT, MOVE_WAIT } RoundMove;

#define ROUND_MOVE_FIELDS(X, S) X(S, CHOICE, move, "A RoundMove", .choices = move_names)
// The host's: it does at once what would otherwise take time or a console. Waiting draws the
// summary out.
DECLARE_COMMAND(RoundMoveOrder, round_move, ROUND_MOVE_FIELDS);

// Makes a station that has just been placed wait in the lobby of a round. `before` is the last
// round's shift, whose settings it keeps, or NULL for the first.
bool rounds_open(Sim *sim, const Shift *before, Error *error);
// The tick at which the phase that it is in is to end, or 0.
uint64_t rounds_phase_ends(const Shift *shift);
// Whether its summary is over, so that whoever hosts it should make the next round's worlds.
bool rounds_next_is_due(const Sim *sim);
uint64_t rounds_next_seed(uint64_t seed);

// The rest is for this folder.

// Makes the world's shift if it has none. NULL if the packs have no such archetype.
Shift *rounds_edit(Sim *sim);
bool rounds_is_overdue(const Sim *sim, const Shift *shift);
void rounds_announce(Sim *sim, const char *title, const char *text, const char *sound);
void rounds_step(Sim *sim);
