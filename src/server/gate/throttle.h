// server/gate/throttle.h: how often each household has done something, in a fixed amount of memory.
// Now and then two share an allowance, and nobody can tell beforehand which.
#pragma once
#include "net/ip.h"

enum { THROTTLE_SLOTS = 8192 };

// All zeros is a fresh one.
typedef struct {
    uint64_t salt;
    double *clear_at; // for each slot, the minute by which all that it did is forgotten
} Throttle;

// A minute's worth may come at once. `ticks` is the server's.
bool throttle_allows(Throttle *throttle, IpRange household, uint32_t ticks, int per_minute);
void throttle_count(Throttle *throttle, IpRange household, uint32_t ticks, int per_minute);
void throttle_free(Throttle *throttle);
