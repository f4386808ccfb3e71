// rules/crew/tagged.h: lists the entities that may have a tag, without looking at all the others.
#pragma once
#include "sim/sim.h"

typedef struct {
    NameId tag;
    bool *archetypes, *machines, *states; // by their numbers: whether they can give it
    EntityIds entities;                   // in order
} TagList;
// All zeros is ready for use.
typedef VEC(TagList *) Tagged;

void tagged_free(Tagged *tagged);
void tagged_note(const Tagged *tagged, const Sim *sim, EntityRef entity, bool removed);
// All that have it, and some that have it in another state.
const EntityIds *tagged_list(Tagged *tagged, const Sim *sim, NameId tag);
// Replaces `found` by all that have it now, in order.
void tagged_now(Tagged *tagged, const Sim *sim, NameId tag, EntityIds *found);
