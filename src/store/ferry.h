// store/ferry.h: carries things between the worlds of a save. Each crossing begins and ends between
// two ticks, so no commit can hold half of one. If another server runs the far world, one commit
// moves the cargo into a row of its own, and one of that server's moves it out.
#pragma once
#include "sim/sim.h"

// From now on, berths that are sailing or hailing are answered after each tick. What was kept for a
// missing pack, in a holder that has travelled since, follows it at once.
void ferry_start(Sim *any);
// Takes an entity, and all that is in it, to where new players arrive in a world that
// genesis_require finds or makes. Returns that world. If it fails, nothing has changed.
Sim *ferry_send(Sim *any, EntityId entity, Slice world, Error *error);
// Whether that world is one for ferry_send_abroad instead.
bool ferry_goes_abroad(const Sim *any, Slice world);
// The same for a world that another server runs. The entity is gone from here at once.
bool ferry_send_abroad(Sim *any, EntityId entity, Slice world, Error *error);
