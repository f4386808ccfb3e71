// server/interest.h: which chunks one client knows, and keeping them up to date within its budget.
// When a chunk's news does not fit, it is skipped and the chunk is sent afresh later, nearest
// first. So a slow client gets the newest state and never a growing queue.
#pragma once
#include "server/glimpses.h"

// Nothing more about the world is queued for a client that has this much waiting.
enum { BACKLOG_BUDGET = 48 << 10 };

typedef struct {
    Int3 at;
    int32_t distance;
} Owed;

typedef struct {
    bool started;
    Int3 centre;
    Table regions;  // chunk -> how well the client knows it
    VEC(Owed) owed; // those to send afresh
    bool sorted;
    // In a world with a height, the cells of all other chunks follow, with what budget is left.
    Table plan;          // chunk -> how well the client knows its cells
    VEC(Int3) unplanned; // those whose cells are to be sent
    VEC(Int3) scratch;
    Glimpses glimpses;
} Interest;

void interest_free(Interest *interest);
// Those that a player in the chunk `centre` is told of.
Cells interest_chunks(const Sim *sim, Int3 centre);
// Sends this tick's news to the client of that player.
void interest_serve(Interest *interest, News *news, EntityRef player, Link *link);
