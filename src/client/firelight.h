// client/firelight.h: the light of fires, as a few lamps that stand for many burning cells.
#pragma once
#include "world/haze.h"
#include "world/lights.h"

enum { FIRE_LAMP_LIMIT = 24 };

// All zeros is ready for use.
typedef struct {
    Lamp lamps[FIRE_LAMP_LIMIT]; // that it has put into the lights, the nearest first
    size_t count;
} Firelight;

// Moves its lamps to the fires nearest the eye. A lamp that stays as it was costs nothing.
void firelight_update(Firelight *firelight, const Haze *haze, Vec3 eye, Lights *lights);
