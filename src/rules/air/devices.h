// rules/air/devices.h: the parts of the ducts family, for this folder only.
#pragma once
#include "rules/air/ducts.h"

// Machines work five times a second.
enum { TICKS_PER_STROKE = 6 };
#define STROKE_SECONDS (TICKS_PER_STROKE * TICK_SECONDS)

// In pipe_air.c. The entity that holds a network's gas, which is made if there is none.
EntityRef pipe_air_holder(Sim *sim, Mesh *mesh);
void pipe_air_note(Sim *sim, EntityRef entity);
void pipe_air_settle(Sim *sim);
void pipe_air_begin(Sim *sim);

void blowers_step(Sim *sim);
void sensors_step(Sim *sim);
