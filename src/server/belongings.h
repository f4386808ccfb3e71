// server/belongings.h: tells a player, and nobody else, what they carry.
#pragma once
#include "net/link.h"

// All zeros is ready for use.
typedef struct {
    Buffer messages, title;
    uint64_t told; // the hash of the messages that were last sent
    bool due;      // they may differ now
} Belongings;

void belongings_free(Belongings *belongings);
// Sends the whole list if any of it has changed.
void belongings_serve(Belongings *belongings, const Sim *sim, EntityRef player, Link *link);
