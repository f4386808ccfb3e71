// store/transplant.h: moves the running worlds of a save onto other content, by names, as saving
// and loading would.
#pragma once
#include "sim/sim.h"

// Each Sim stays where it is and keeps its observers, but all that it points to is new, and nothing
// watches it yet. It fails, changing nothing, if any uses what the content lacks or a script
// does not load.
bool transplant(Sim *sim, const Content *content, Error *error);
