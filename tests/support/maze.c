#include "support/maze.h"

CellValue block_named(const char *name) {
    NameId id = 0;
    assert_true(names_find(&test_content()->names[KIND_BLOCK], slice_of(name), &id));
    return (CellValue)id;
}

Int3 random_cell(Random *random, Cells within) {
    Int3 cell;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        cell.on[axis] = random_between(random, within.min.on[axis], within.max.on[axis]);
    return cell;
}

Cells random_cells(Random *random, Cells within, int32_t most) {
    Int3 first = random_cell(random, within);
    Int3 extent = random_cell(random, (Cells){int3(0, 0, 0), int3(most - 1, most - 1, most - 1)});
    return cells_overlap((Cells){first, int3_add(first, extent)}, within);
}

void maze_change(Grid *grid, Random *random, Cells within) {
    static const char *const names[] = {"hull", "hull", "porous", "glass", "scaffold", "nothing"};
    Cells cells = random_cells(random, within, 12);
    Axis thin = (Axis)random_between(random, 0, AXIS_COUNT - 1);
    int32_t last = cells.min.on[thin] + random_between(random, 0, 1);
    cells.max.on[thin] = MIN(cells.max.on[thin], last);
    grid_fill(grid, PLANE_BLOCK, cells, block_named(names[random_next(random) % COUNT_OF(names)]));
}

Grid *maze_create(Random *random, Cells within, int boxes) {
    Grid *grid = grid_create(test_content());
    for (int i = 0; i < boxes; i++) {
        maze_change(grid, random, within);
        Plane pane = PLANE_PANE + (Plane)random_between(random, 0, AXIS_COUNT - 1);
        grid_fill(grid, pane, random_cells(random, within, 2), block_named("glass"));
        Plane paint = PLANE_SPRITE + (Plane)random_between(random, 0, FACE_COUNT - 1);
        Cells painted = random_cells(random, within, 6);
        grid_fill(grid, paint, painted, (CellValue)random_between(random, 1, 9));
    }
    return grid;
}
