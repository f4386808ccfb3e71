// client/water/drift.h: what drifts in a submerged world: specks, plumes, the bubbles of wakes, and
// what shows currents and heat. Only wakes are stored; the rest follows from the time.
#pragma once
#include "client/view.h"

// `seconds` is the time since the last frame.
void drift_add(View *view, const Viewpoint *viewpoint, double seconds);
// The bubbles behind something that is no entity here, and that set out `age` seconds ago to go
// `length` blocks. It draws nothing in a world that is not submerged, or once they have all burst.
void drift_add_trail(View *view, Vec3 from, Vec3 velocity, double length, double age);
