// client/weather.h: what the sky of a world is like, as a camera finds it.
#pragma once
#include "render/scene.h"
#include "sim/sim.h"

// `tick` may be between two.
Daylight weather_daylight(const Sim *sim, double tick, const Camera *camera);
