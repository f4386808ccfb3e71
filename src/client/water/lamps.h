// client/water/lamps.h: the lights that move in a submerged world. They are kept out of the grid,
// and the nearest few are drawn by the shader.
#pragma once
#include "client/view.h"
#include "rules/water/water.h"

// Its own, or a craft's usual one. With neither, its reach is 0.
Beam lamps_beam(const Sim *sim, EntityRef entity);
// Before the world's lights are brought up to date.
void lamps_hold(View *view, const Viewpoint *viewpoint);
// After sight has been traced, and before the terrain is drawn.
void lamps_add(View *view, const Viewpoint *viewpoint);
// The shafts that the beams make in the water.
void lamps_add_shafts(View *view);
