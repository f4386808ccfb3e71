// client/pipework.h: draws conduits: those that lie open, and those that a scanner finds.
#pragma once
#include "render/scene.h"
#include "rules/scanner/scanner.h"
#include "world/pieces.h"

typedef struct {
    // Each lane has one place across every block, so that a run is straight whatever joins it.
    double offsets[LANE_COUNT];
    double scale; // of all widths, so that the lanes fit side by side
    Spots spots;
} Pipework;

Pipework pipework_make(const Content *content);
void pipework_free(Pipework *pipework);

// Hidden pieces within `scanned` blocks of the eye glow through what hides them. Pieces at height
// `cut` or above are left out.
void pipework_add(Pipework *pipework, const Lights *lights, const Sight *sight, int32_t cut,
                  int32_t scanned, Scene *scene);
// An arrow on each piece whose reading has a direction.
void pipework_add_arrows(const Pipework *pipework, const Lights *lights, const Readings *readings,
                         Scene *scene);
// Around the piece of that conduit in a cell, or around what would be laid there.
Box pipework_box(const Pipework *pipework, const Grid *grid, Int3 cell, NameId conduit);
