// rules/minds/diving.h: steering in a world that is all water, where up and down are as free as any
// other way.
#pragma once
#include "rules/minds/steer.h"

void diving_step(const Mover *mover, int32_t *budget);
// Faces it that way, and tips its model by up to `lean` degrees to match.
void diving_face(Sim *sim, EntityRef entity, double yaw, double pitch, double lean);
