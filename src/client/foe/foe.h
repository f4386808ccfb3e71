// client/foe/foe.h: what a player is shown of those that fight them.
#pragma once
#include "client/modules.h"

#define COLOR_MENACE ((Pixel){255, 112, 92, 255})

// The health, phase and hint of the nearest boss that is fighting.
Module *boss_bar_create(void);
// A sign over whatever is about to attack, or an arrow towards it when it is out of view.
Module *menaces_create(void);
