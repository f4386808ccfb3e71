// client/research/lab_hud.h: shows the points as they come in, to whoever works at a lab desk.
#pragma once
#include "client/modules.h"

Module *lab_hud_create(void);
