#include "server/briefs.h"

#include <xxhash.h>

enum { TICKS_BETWEEN_BRIEFINGS = TICKS_PER_SECOND / 5 };

void briefs_free(Briefs *briefs) {
    VEC_FREE(&briefs->sent);
    VEC_FREE(&briefs->fields);
}

static void put(Briefing *self, const FieldTable *type, const void *record) {
    Briefs *briefs = (Briefs *)self;
    Envelope envelope = envelope_seal(type, record, &briefs->fields);
    uint64_t hash =
        XXH3_64bits_withSeed(envelope.fields.bytes, envelope.fields.size, (uintptr_t)type);
    size_t index = briefs->count++;
    if (index == briefs->sent.count)
        VEC_PUSH(&briefs->sent, hash);
    else if (briefs->sent.items[index] == hash)
        return;
    briefs->sent.items[index] = hash;
    link_put(briefs->link,
             &(Message){MESSAGE_BRIEF, .brief = {index, envelope.type, envelope.fields}});
}

static void keep_first(Briefs *briefs, size_t count) {
    briefs->sent.count = count;
    link_put(briefs->link, &(Message){MESSAGE_BRIEFING, .stamp = {count}});
}

void briefs_serve(Briefs *briefs, const Sim *sim, EntityRef player, Link *link) {
    if (briefs->told && !briefs->due && (sim->state.tick + player.id) % TICKS_BETWEEN_BRIEFINGS)
        return;
    briefs->briefing.put = put;
    briefs->link = link;
    briefs->count = 0;
    if (!briefs->told)
        keep_first(briefs, 0);
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->brief)
            (*family)->brief(sim, player, &briefs->briefing);
    if (briefs->count < briefs->sent.count)
        keep_first(briefs, briefs->count);
    briefs->told = true;
    briefs->due = false;
}
