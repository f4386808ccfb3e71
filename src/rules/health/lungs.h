// rules/health/lungs.h: breathing, for this folder only.
#pragma once
#include "rules/health/health.h"

// One second of it. It may remove the entity.
void lungs_breathe(Sim *sim, EntityRef entity);
