// client/vehicle/hold_panel.h: what is in a craft's hold, and what its crew can do from there.
#pragma once
#include "client/vehicle/bridge.h"

// Returns false to close it.
bool hold_panel_run(const Bridge *bridge, const Playhouse *house);
