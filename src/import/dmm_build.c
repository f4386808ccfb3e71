// Raises each tile of the floor plan into a column of blocks.
#include "import/dmm_plan.h"

static Cells column(Int3 cell, int low, int high) {
    return (Cells){at_height(cell, low), at_height(cell, high)};
}

static bool is_opaque(const Plan *plan, CellValue block) {
    return plan->content->blocks[block].draw == DRAW_OPAQUE;
}

// What would not hold air does not replace the ceiling of the deck below.
static CellValue floor_block(const Plan *plan, Int3 cell, const Tile *tile) {
    if (plan_is_open(plan, cell, FACE_BOTTOM))
        return tile->grating;
    CellValue below = grid_get(plan->map->grid, PLANE_BLOCK, at_height(cell, FLOOR_Y));
    return below && !plan->content->blocks[tile->floor].airtight ? below : tile->floor;
}

static void build_blocks(const Plan *plan, Int3 cell, const Tile *tile) {
    Grid *grid = plan->map->grid;
    Site site = plan->sites[plan_index(plan, cell)];
    bool is_open_air = tile->outdoors && site.exposed;
    grid_set(grid, PLANE_BLOCK, at_height(cell, FLOOR_Y), floor_block(plan, cell, tile));
    if (tile->wall)
        grid_fill(grid, PLANE_BLOCK, column(cell, OBJECT_Y, UPPER_Y), tile->wall);
    bool has_lintel = tile->door || ((tile->shutter || site.sealed) && !tile->wall);
    if (tile->ceiling && (has_lintel || !is_open_air))
        grid_fill(grid, PLANE_BLOCK, column(cell, has_lintel ? UPPER_Y : CEILING_Y, CEILING_Y),
                  tile->ceiling);
    if (site.sealed && tile->firelock && tile->lintel)
        grid_set(grid, PLANE_BLOCK, at_height(cell, UPPER_Y), tile->lintel);
}

// Rock looks like rock from every side that can be seen.
static void paint_wall(const Plan *plan, Int3 cell, CellValue sprite) {
    Grid *grid = plan->map->grid;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Tile *next = plan_tile(plan, side_step(cell, side));
        if (!is_opaque(plan, next->wall))
            grid_fill(grid, PLANE_SPRITE + side_face(side), column(cell, FLOOR_Y, CEILING_Y),
                      sprite);
    }
    grid_set(grid, PLANE_SPRITE + FACE_TOP, at_height(cell, CEILING_Y), sprite);
    grid_set(grid, PLANE_SPRITE + FACE_BOTTOM, at_height(cell, FLOOR_Y), sprite);
}

static void paint_room(const Plan *plan, Int3 cell, const Tile *tile) {
    Grid *grid = plan->map->grid;
    grid_set(grid, PLANE_AREA, at_height(cell, FLOOR_Y), tile->area);
    grid_set(grid, PLANE_SPRITE + FACE_TOP, at_height(cell, FLOOR_Y),
             plan_is_open(plan, cell, FACE_BOTTOM) ? 0 : tile->tiles);
    for (Side side = 0; tile->room_paint && tile->ceiling && side < SIDE_COUNT; side++) {
        Int3 beside = side_step(cell, side);
        const Tile *next = plan_tile(plan, beside);
        if (is_opaque(plan, next->wall) && !next->wall_paint)
            grid_set(grid, PLANE_SPRITE + side_face(side_opposite(side)),
                     at_height(beside, OBJECT_Y), tile->room_paint);
    }
}

// A pane that lies against a wall would add nothing but flicker.
static void build_panes(const Plan *plan, Int3 cell, const Tile *tile) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        CellValue upper = tile->panes[side] ? tile->panes[side] : tile->transoms[side];
        if (!upper || is_opaque(plan, plan_tile(plan, side_step(cell, side))->wall))
            continue;
        if (tile->panes[side])
            grid_set_pane(plan->map->grid, at_height(cell, OBJECT_Y), side_face(side), upper);
        grid_set_pane(plan->map->grid, at_height(cell, UPPER_Y), side_face(side), upper);
    }
}

void plan_build(const Plan *plan) {
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell);
        build_panes(plan, cell, tile);
        if (!tile->floor)
            continue;
        build_blocks(plan, cell, tile);
        if (!tile->wall)
            paint_room(plan, cell, tile);
        else if (tile->wall_paint)
            paint_wall(plan, cell, tile->wall_paint);
    }
}
