// render/vista.h: goes through the tiles from near to far, and draws what faces the eye, is in view
// and is not behind the ground.
#pragma once
#include "render/nearby.h"

// Every tile with a relief must have a shadow. It notes in each how much was hidden.
void vista_draw(const Nearby *nearby, const Sight *sight, Scene *scene);
// Whether that height from the eye could be seen over any of these columns.
bool vista_may_see(const Tiles *tiles, Cells columns, float height);
