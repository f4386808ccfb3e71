// server/moderation/deeds.h: turns what the rules say of players' deeds into entries of the log.
#pragma once
#include "rules/staff/blame.h"
#include "server/moderation/journal.h"

Blotter *deeds_create(Journal *journal);
void deeds_destroy(Blotter *blotter);
// An entry with its doer and their place. It borrows from the entity.
Entry deeds_entry(const Sim *sim, EntityRef doer, EntryKind kind);
// Adds to an object of amounts by name, as an entry's `stock` is.
void deeds_tally(Json *stock, const char *item, int64_t amount);
