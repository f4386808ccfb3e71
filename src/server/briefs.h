// server/briefs.h: sends a player what the families have to say to them alone.
#pragma once
#include "net/link.h"

// All zeros is ready for use.
typedef struct {
    Briefing briefing;
    Buffer messages, fields;
    uint64_t told; // a hash of what they were last sent, or 0
    bool due;      // without waiting for its turn, since the player has asked for something
} Briefs;

void briefs_free(Briefs *briefs);
void briefs_serve(Briefs *briefs, const Sim *sim, EntityRef player, Link *link);
