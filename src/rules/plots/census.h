// rules/plots/census.h: what and who is on the station, and drawing lots among them.
#pragma once
#include "base/random.h"
#include "sim/sim.h"

// Replaces `found` by all that have any of the tags, held or not.
void census_tagged(Sim *sim, const NameList *tags, EntityIds *found);
// Whether it is a player's, who has not left.
bool census_is_played(const Sim *sim, EntityRef entity);
// Replaces `found` by those.
void census_players(const Sim *sim, EntityIds *found);
// Whether there is enough to breathe in a cell, and nothing that harms.
bool census_good_air(const Sim *sim, Int3 cell);

// Any one of them, of which there must be some.
EntityId draw_one_of(Random *random, const EntityIds *ids);

// A draw by weight, among names that are offered one at a time. All zeros has none yet.
typedef struct {
    int32_t total;
    NameId drawn;
} Raffle;
void raffle_offer(Raffle *raffle, Random *random, NameId name, int32_t weight);
