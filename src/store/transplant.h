// store/transplant.h: moves the running worlds of a save onto other content, by names, as saving
// and loading would.
#pragma once
#include "sim/worlds.h"

// Each Sim stays where it is and keeps its observers, but all that it points to is new, and nothing
// watches it yet. It fails, changing nothing, if any uses what the content lacks or a script
// does not load.
bool transplant(Sim *sim, const Content *content, Error *error);
// Puts other worlds, one for each, in the places of a save's. Observers are told of a reload, from
// content that may be the same. It destroys the old worlds; or if it fails, the others.
bool transplant_in(Sim *sim, Sims *others, Error *error);
