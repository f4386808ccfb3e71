#include "server/briefs.h"

#include <xxhash.h>

enum { TICKS_BETWEEN_BRIEFINGS = TICKS_PER_SECOND / 5 };

void briefs_free(Briefs *briefs) {
    VEC_FREE(&briefs->messages);
    VEC_FREE(&briefs->fields);
}

static void put(Briefing *self, const FieldTable *type, const void *record) {
    Briefs *briefs = (Briefs *)self;
    message_put(&briefs->messages, &(Message){MESSAGE_BRIEF, .envelope = envelope_seal(
                                                                 type, record, &briefs->fields)});
}

void briefs_serve(Briefs *briefs, const Sim *sim, EntityRef player, Link *link) {
    if (briefs->told && !briefs->due && (sim->state.tick + player.id) % TICKS_BETWEEN_BRIEFINGS)
        return;
    briefs->due = false;
    briefs->briefing.put = put;
    briefs->messages.count = 0;
    message_put(&briefs->messages, &(Message){MESSAGE_BRIEFING, .stamp = {0}});
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->brief)
            (*family)->brief(sim, player, &briefs->briefing);
    uint64_t hash = XXH3_64bits(briefs->messages.items, briefs->messages.count);
    if (hash != briefs->told)
        link_put_bytes(link, buffer_slice(&briefs->messages));
    briefs->told = hash;
}
