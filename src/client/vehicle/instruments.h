// client/vehicle/instruments.h: a craft's gauges, keys, sights and warnings.
#pragma once
#include "client/vehicle/bridge.h"

// What is most wrong, or NULL.
const char *instruments_warning(const Bridge *bridge, const Sim *sim);
void instruments_draw(const Bridge *bridge, const Playhouse *house);
