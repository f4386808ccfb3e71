#include "rules/plots/wrecking.h"

#include "sim/walking.h"
#include "world/pieces.h"

// Whatever is there at all has at least this.
#define LEAST_STRENGTH 0.01

static double strength_of(const Grid *grid, CellValue block) {
    return block && !grid_block(grid, block)->liquid
               ? fmax(grid_block(grid, block)->strength, LEAST_STRENGTH)
               : 0;
}

double wreck_strength(const Sim *sim, Int3 cell) {
    const Grid *grid = sim->grid;
    double strength = strength_of(grid, grid_get(grid, PLANE_BLOCK, cell));
    for (Face face = 0; face < FACE_COUNT; face++)
        strength = fmax(strength, strength_of(grid, grid_pane(grid, cell, face)));
    for (int32_t lane = 0; strength == 0 && lane < LANE_COUNT; lane++)
        if (piece_conduit(grid, (Spot){cell, lane}))
            strength = LEAST_STRENGTH;
    return strength;
}

void wreck_all_in(Sim *sim, Int3 cell) {
    Grid *grid = sim->grid;
    if (strength_of(grid, grid_get(grid, PLANE_BLOCK, cell)) > 0)
        grid_remove_block(grid, cell);
    for (Face face = 0; face < FACE_COUNT; face++)
        if (grid_pane(grid, cell, face))
            grid_set_pane(grid, cell, face, 0);
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        if (piece_conduit(grid, (Spot){cell, lane}))
            piece_remove(grid, (Spot){cell, lane});
    walking_wake(sim, (Cells){cell, cell});
}
