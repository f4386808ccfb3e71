// store/ferry.h: carries things between the worlds of a save. Each crossing begins and ends between
// two ticks, so no commit can hold half of one.
#pragma once
#include "sim/sim.h"

// From now on, berths that are sailing or hailing are answered after each tick. What was kept for a
// missing pack, in a holder that has travelled since, follows it at once.
void ferry_start(Sim *any);
// Takes an entity, and all that is in it, to where new players arrive in a world that
// genesis_require finds or makes. Returns that world. If it fails, nothing has changed.
Sim *ferry_send(Sim *any, EntityId entity, Slice world, Error *error);
