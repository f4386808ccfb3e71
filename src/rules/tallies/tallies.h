// rules/tallies/tallies.h: the numbers of a save, for machines: "has money 100", "add money -100"
// and "pay debt 50". Each world keeps what was added in it, so that none writes to another, and the
// save's is their sum.
#pragma once
#include "content/tally.h"
#include "sim/commands.h"

#define TALLIED_FIELDS(X, S)                               \
    X(S, NAME, tally, "Which", .kind = KIND_TALLY, SECRET) \
    X(S, REAL, amount, "A whole number", RANGE(-1e15, 1e15), SECRET)
// As a component, what one world has added.
DECLARE_COMPONENT(Tallied, tallied, TALLIED_FIELDS);

#define COUNTED_FIELDS(X, S)                       \
    X(S, NAME, tally, "Which", .kind = KIND_TALLY) \
    X(S, INT, amount, "How much", RANGE(-TALLY_LIMIT, TALLY_LIMIT))
// Players are briefed with one for each tally that has a title; and it is the command that adds to
// one.
DECLARE_COMMAND(TallyCount, tally_count, COUNTED_FIELDS);

extern const Family tallies_family;

int32_t tallies_get(const Sim *sim, NameId tally);
// It stops at 0, and at the tally's most.
void tallies_add(Sim *sim, NameId tally, int32_t amount);
