// rules/crew/routes.h: turns a way into corners, and walks an NPC along them by the `walk` command.
#pragma once
#include "rules/crew/crew.h"
#include "rules/crew/ways.h"

// Sends the search's person to a cell that it has found. A long way is planned only in part.
void routes_plan(Sim *sim, Ways *ways, Int3 cell, Vec3 goal, bool hurry);
void routes_stop(Sim *sim, EntityRef person);
// One tick of it. The route is dropped at its end, and marked if it is blocked.
void routes_follow(Sim *sim, EntityRef person);
// Turns them to a point without a step.
void routes_face(Sim *sim, EntityRef person, Vec3 point);
