// render/diorama.h: meshes a round piece of a world as a model of flat colours, for the minimap. It
// works on a copy of the grid, so that it can run on any thread.
#pragma once
#include "render/inset.h"
#include "render/swatches.h"

enum { DIORAMA_RADIUS_LIMIT = 80, DIORAMA_HEIGHT = 63 };

typedef struct {
    Int3 middle;
    int32_t radius;
    int32_t cut; // it shows DIORAMA_HEIGHT blocks below this, which is no further from the middle
} DioramaFrame;

// Something that is no block, such as a door.
typedef struct {
    Box box;
    Pixel color;
} Inlay;
typedef VEC(Inlay) Inlays;

typedef struct {
    Box box;           // around its foot
    Pixel plain, dyed; // its colour is their sum, once the second has taken the climate's
} OutlineTier;

// What stands for one kind of the land's things, such as a tree's trunk and crown.
typedef struct {
    bool shown;
    NameId tint;
    OutlineTier tiers[2];
} Outline;

typedef struct Diorama Diorama;

// The grid must outlive it, and must be one that is never saved: it takes the marks of WATCH_SAVE.
// It takes over the outlines, which are by archetype.
Diorama *diorama_create(Grid *grid, Outline *outlines);
void diorama_destroy(Diorama *diorama);

// These two are for the grid's own thread, while no build runs.
// Forgets what has changed, and returns a box round all of that.
Cells diorama_follow(Diorama *diorama);
// Copies what the next build needs.
void diorama_prepare(Diorama *diorama, DioramaFrame frame);

void diorama_build(Diorama *diorama, const Swatches *swatches, const Inlays *inlays,
                   InsetModel *model);
void diorama_free_model(InsetModel *model);

static inline Cells diorama_cells(DioramaFrame frame) {
    Cells cells = cells_around(frame.middle, frame.radius);
    cells.min.y = frame.cut - DIORAMA_HEIGHT;
    cells.max.y = frame.cut;
    return cells;
}
