// client/water/drift.h: what drifts in a submerged world: specks, plumes, the bubbles of wakes, and
// what shows currents and heat. Only wakes are stored; the rest follows from the time.
#pragma once
#include "client/view.h"

// `seconds` is the time since the last frame.
void drift_add(View *view, const Viewpoint *viewpoint, double seconds);
