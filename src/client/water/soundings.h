// client/water/soundings.h: a chart of caves, as they are at one height.
#pragma once
#include "client/chart.h"

enum { SOUNDING_LIMIT = 512 };

// `layer` is one cell high and no wider than that, and `detail` is the pixels to a block. Rock is
// dark, and its edge has the colour of what it is made of. Water is paler the nearer its floor is,
// and what is open only above or below that height shows faintly.
void soundings_draw(Chart *chart, const Grid *grid, const Swatches *swatches, Cells layer,
                    int detail);
