// support/busy.h: random play in a small room, for tests of whatever must keep up with a world.
#pragma once
#include "base/random.h"
#include "support/scenario.h"

// Builds the room, across four chunks, with doors and wanderers in it.
void busy_build(Scenario *world);
// Runs one random command or a few ticks. The same stream and state always give the same one.
void busy_step(Scenario *world, Random *random);
