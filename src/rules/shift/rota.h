// rules/shift/rota.h: where a round stands in its host's rotation of maps, by their titles. It is
// saved with the round, so a server that starts again goes on from there.
#pragma once
#include "sim/commands.h"

#define ROTA_FIELDS(X, S)                                                        \
    X(S, TEXT, map, "This round's; empty if it is the host's usual one", SECRET) \
    X(S, TEXT, next, "What has been chosen for the next, or nothing", SECRET)
// The entity that has the shift may have one.
DECLARE_COMPONENT(Rota, rota, ROTA_FIELDS);

#define NEXT_MAP_FIELDS(X, S) X(S, TEXT, map, "A title, or nothing", PLAIN)
DECLARE_COMMAND(NextMap, next_map, NEXT_MAP_FIELDS);

// All zeros if it has none.
Rota rota_in(const Sim *station);
// The world must have a shift.
Rota *rota_for_writing(Sim *station);
