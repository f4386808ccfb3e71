// client/chart.h: flat pictures of a world from above, with north at the top.
#pragma once
#include "render/inset.h"
#include "render/swatches.h"
#include "sim/sim.h"

// An area, and the spot in it that is furthest from its edge.
typedef struct {
    CellValue area;
    int32_t cells;
    double bulk; // more for a hall than for a winding passage of as many cells
    Vec3 middle;
} ChartRoom;

// All zeros is an empty one.
typedef struct {
    InsetPicture picture;
    int32_t west, north; // the block at its top left
    double blocks_per_pixel;
    VEC(ChartRoom) rooms; // the bulkiest first
} Chart;

void chart_free(Chart *chart);
// Whatever draws one starts with the first of these, and ends with the second.
void chart_begin(Chart *chart, int width, int height);
void chart_stamp(Chart *chart);

// The floors, walls, panes and doors at the height of `middle`. It is of all that the world has, or
// if that is too wide, of what is around `middle`.
void chart_draw_deck(Chart *chart, const Sim *sim, const Swatches *swatches, Int3 middle);

typedef struct {
    int32_t west, north;
    int32_t stride;        // blocks to a pixel
    int32_t columns, rows; // of surveys
} ChartSheet;

// The bare land, with its hills shaded. Any thread may draw it.
void chart_draw_land(Chart *chart, const Land *land, const Swatches *swatches, ChartSheet sheet);
