// client/vehicle/cockpit.h: the frame of the window that the crew look through.
#pragma once
#include "client/vehicle/bridge.h"

// From the bottom of the screen to the top of the instruments.
#define CONSOLE_HEIGHT 100.0F

void cockpit_draw(const Bridge *bridge, const Playhouse *house);
