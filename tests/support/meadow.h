// support/meadow.h: a level land of grass with a few trees, whose surface is Y = 1.
#pragma once
#include "support/scenario.h"

// Writes a pack that has it as the world `meadow`, and returns its folder. `more` are further
// fields of the land, each after a comma.
const char *meadow_pack(const char *more);
Scenario meadow_start(void);

// The name of a block, which holds until the next line is run.
const char *block_at(Scenario *world, int x, int y, int z);
// How many entities have a tag.
int count_tagged(Scenario *world, const char *tag);
void put_at(Scenario *world, int entity, double x, double y, double z);
