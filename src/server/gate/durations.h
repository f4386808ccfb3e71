// server/gate/durations.h: lengths of time, as people type and read them.
#pragma once
#include "base/fields.h"

// Takes "30m", "2 days" or "forever", which is 0, off the words.
bool duration_take(Slice *words, uint64_t *seconds, Error *error);
// To the nearest of a fitting unit, as in "3 hours".
Text duration_text(uint64_t seconds);
