// client/arms/trigger.h: turns a player's buttons into shots and reloads, and foresees what the
// server will make of them, so that the gun answers at once. It needs no window.
#pragma once
#include "client/connection.h"
#include "rules/arms/arms.h"

// All zeros is ready for use. Times are on the connection's clock.
typedef struct {
    double pulled_until; // a click that came a little early waits for the gun
    double ready_at, fired_at;
    uint64_t shots;
    GunReadout foreseen;
    double foreseen_until;
    double lift; // degrees by which recoil has raised the aim, and that it has yet to sink
} Trigger;

// The gun that the player holds and can use, as its archetype has it; or NULL.
const Gun *trigger_gun(const Connection *connection);
// Of the gun or the spare that they hold. Its `gun` is 0 if there is none, or until it is known.
GunReadout trigger_readout(const Trigger *trigger, const Connection *connection);
// With an empty gun it reloads instead. Returns false if there is nothing to do that with.
bool trigger_pull(Trigger *trigger, Connection *connection);
void trigger_reload(Trigger *trigger, Connection *connection);
// In each frame. `held` is whether the button is still down, and `seen` the tick that was drawn.
void trigger_update(Trigger *trigger, Connection *connection, bool held, double seen,
                    double seconds);
