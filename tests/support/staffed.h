// support/staffed.h: a server with a save, a config file, a log and a recording, whose moderator is
// Mo, and whose players are real clients.
#pragma once
#include "support/callers.h"
#include "support/station.h"

typedef struct {
    Venue venue;
    Host host;
    Options options;
    Scenario *world; // for lines that no staff have typed
} Staffed;

// Its map is a hall with air from 1 1 1 to 10 2 10, where players start at 5 1 5.
const char *staffed_map(const char *file, const char *more_lines);
// `settings` are further sections of its config file. With a `name` that has been used, it goes on
// from those files.
Staffed *staffed_start(const char *name, bool rounds, const char *settings);
// Its recording must replay to the same hash.
void staffed_end(Staffed *staffed);

Guest *staffed_join(Staffed *staffed, const char *name);
// Runs a line as that player, and gives all that they have heard, which holds until the next.
const char *staffed_run(Staffed *staffed, Guest *guest, const char *format, ...) PRINTF_LIKE(3, 4);
const char *staffed_heard(Guest *guest);
// A player's entity, and the world that it is in.
int staffed_entity(const Guest *guest);
Sim *staffed_world_of(const Staffed *staffed, const Guest *guest);
