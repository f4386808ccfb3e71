// server/profile.h: where the time of a server's ticks goes: by system, and by pack.
#pragma once
#include "server/service.h"
#include "sim/worlds.h"

// The server's own systems. Each family of rules is one too.
typedef enum {
    PART_SCRIPTS,
    PART_HEARING,
    PART_AFTERMATH,
    PART_SERVICES,
    PART_TELLING,
    PART_SAVING,
    PART_SENDING,
    TICK_PART_COUNT
} TickPart;

enum { TICK_BOUND_COUNT = 8 };
// In seconds, for the histogram.
extern const double tick_bounds[TICK_BOUND_COUNT];

typedef struct {
    char *name;
    double seconds;  // in all
    double marks[2]; // what that was at the start of the last spell, and of this one
} Expense;
typedef VEC(Expense) Expenses;

typedef struct {
    Service service;
    Meter meter;
    size_t family_count;
    Expenses systems; // the families, and then the parts
    Expenses packs;   // whose time is also part of some system's
    double began, lapped, script_began;
    uint64_t ticks, marks[2];
    uint64_t within[TICK_BOUND_COUNT]; // ticks that took no longer than each bound
    double seconds, longest[2];        // in all; of the last spell, and of this one
    double longest_gap[2];             // from the start of one tick to that of the next
} Profile;

extern const ServiceType profile_service;

void profile_begin_tick(Profile *profile);
// The time since the last of these went to that part.
void profile_lap(Profile *profile, TickPart part);
void profile_end_tick(Profile *profile);
