// master.h: what is done to a whole take once its layers are mixed.
#pragma once
#include "take.h"

// Adds an echo that dies away in that time.
void master_room(const Take *take, double seconds);
// Removes any offset, ends it in silence or cuts out its loop, and sets its loudness.
void master_finish(Take *take);
