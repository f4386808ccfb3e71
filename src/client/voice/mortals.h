// client/voice/mortals.h: a ghost's list of the living crew, to follow and to take over.
#pragma once
#include "client/modules.h"
#include "rules/ghosts/haunting.h"

// All zeros is ready for use.
typedef struct {
    VEC(Mortal) items;
    bool known, sorted;
    size_t first; // of the rows in view
    double ask_at;
} Mortals;

void mortals_free(Mortals *mortals);
void mortals_hear(Mortals *mortals, const Mortal *mortal);
// Has the server list them afresh, unless it did so a moment ago.
void mortals_ask(Mortals *mortals, Connection *connection);
// The one that comes after `entity` in the list, or before; or 0 if it is empty.
EntityId mortals_next(Mortals *mortals, EntityId entity, bool backwards);
// Returns false to close it.
bool mortals_run(Mortals *mortals, const Playhouse *house);
