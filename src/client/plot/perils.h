// client/plot/perils.h: draws the tails of meteors and the whirl of singularities, which also shake
// and darken the view.
#pragma once
#include "client/modules.h"

Module *perils_create(void);
