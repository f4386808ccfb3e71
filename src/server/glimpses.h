// server/glimpses.h: which people one client knows of, and keeping them up to date within its
// budget. The more that it sees, the less often it is told of those who are far off or behind it.
#pragma once
#include "server/news.h"

typedef struct {
    EntityId id;
    uint32_t number, turn, version; // as in their Member
    uint32_t seen, told;            // the crowd's ticks; the second is 0 until they have been sent
    Vec3 known;                     // where they then were
    uint32_t period;                // the ticks from then to their next move
    bool numbered;                  // the client has been told which of these it is
    bool exact;                     // whether that was told exactly
} Glimpse;

// All zeros is ready for use.
typedef struct {
    VEC(Glimpse) known;
    VEC(uint32_t) indices; // by number: where they are among those, plus one
    EntityId viewer;
    bool bodiless;
    bool knows_own_place; // from its acknowledgements
    double crowding;      // what each block of distance adds to the ticks between two moves
    uint64_t own_told;    // a hash of the last news of the viewer's own parts
    Buffer records;
} Glimpses;

void glimpses_free(Glimpses *glimpses);
// This comes before a tick's news of chunks, in which they may come back as something else.
void glimpses_forget_gone(Glimpses *glimpses, const News *news, EntityRef player, Link *link);
void glimpses_serve(Glimpses *glimpses, News *news, EntityRef player, Link *link);
