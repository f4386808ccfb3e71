// net/haze_codec.h: one layer of haze as runs: a length and a mark, and so on. Cells after the last
// run are HAZE_OUTSIDE.
#pragma once
#include "world/haze.h"

void haze_encode(const Haze *haze, Int3 layer, Buffer *out);
// Replaces the layer. Fails, changing nothing, on a mark that means nothing in this content.
bool haze_decode(Haze *haze, const Content *content, Int3 layer, Slice runs, Error *error);
