// support/voyage.h: a save that starts on the shipped station, and what is in all of its worlds.
#pragma once
#include "server/host.h"
#include "support/station.h"

// In the cabin of the station's shuttle.
#define CABIN_CELL "30 1 60"

// `save` may be NULL. The scenario's world is the host's.
Scenario voyage_open(Host *host, const Options *options, const char *save);
// Saves, and returns the hash of all the worlds.
uint64_t voyage_close(Host *host, Scenario *scenario);

// The one entity with that tag in the console's world.
int voyage_find(Scenario *scenario, const char *tag);
// Puts a full locker, a tank of oil, a canister, a loose rock and a crew member into the cabin.
// Returns the locker.
int voyage_load_cargo(Scenario *scenario);
// The name of the world that an entity is in. It fails if that is not just one.
const char *voyage_world_of(const Sim *any, int entity);
// Removes the NPCs and their posts, so that only the test makes and moves items.
void voyage_dismiss_crew(Scenario *scenario);
// A hash of every item that is not wild: its number, kind, amount and holder.
uint64_t voyage_census(const Sim *any);
