// rules/cinematics/spellbound.h: what is kept safe and still while a cinematic has the camera.
#pragma once
#include "sim/sim.h"

#define SPELLBOUND_FIELDS(X, S)                            \
    X(S, ENTITY, seat, "It lasts as long as this", SECRET) \
    X(S, VEC3, position, "Where it is kept", ANYWHERE, SECRET)
// A watcher has one, and so has the craft that they pilot. Nothing may harm or move what has one.
DECLARE_COMPONENT(Spellbound, spellbound, SPELLBOUND_FIELDS);
