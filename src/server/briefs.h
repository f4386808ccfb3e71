// server/briefs.h: sends a player what the families have to say to them alone.
#pragma once
#include "net/link.h"

// All zeros is ready for use.
typedef struct {
    Briefing briefing;
    Link *link;   // while they are being briefed
    size_t count; // of the briefs so far
    Buffer fields;
    VEC(uint64_t) sent; // a hash of each that the client has
    bool told;          // or else the client's are all out of date
    bool due;           // without waiting for its turn, since the player has asked for something
} Briefs;

void briefs_free(Briefs *briefs);
void briefs_serve(Briefs *briefs, const Sim *sim, EntityRef player, Link *link);
