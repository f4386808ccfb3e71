// client/looks.h: how an entity's other components change the way that it is drawn.
#pragma once
#include "sim/sim.h"

// A sprite that the code itself knows by name, or 0 if the content lacks it.
NameId looks_sprite(const Content *content, const char *name);
// Whether it lacks power, and has no light of its own that shines all the same.
bool looks_unpowered(const Sim *sim, EntityRef entity);
// Its look, which it must have: dark and still without power, and suited or dead if it is.
Look looks_shown(const Sim *sim, EntityRef entity);
// The fluid that its gauge shows, as a look of its own. Fails if there is none to draw.
bool looks_gauge(const Sim *sim, EntityRef entity, Look *look);
// A component of what a person holds, as its archetype has it; or NULL.
const void *looks_held(const Sim *sim, EntityRef person, const FieldTable *component);
