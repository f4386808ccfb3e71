// net/haze_codec.h: how one layer of haze has changed, as runs: how many cells stay as they were,
// how many follow with one mark, and that mark.
#pragma once
#include "world/haze.h"

// Appends nothing if it is as `before`.
void haze_encode(const Haze *haze, Int3 layer, const HazeMarks *before, Buffer *out);
// Fails, changing nothing, on a mark that means nothing in this content.
bool haze_decode(Haze *haze, const Content *content, Int3 layer, Slice runs, Error *error);
