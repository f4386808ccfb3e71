#include "import/formats.h"

enum { ROOF_REACH = 8, VIEW_REACH = 24 };

static bool has_roof(const Grid *grid, Int3 cell) {
    for (int up = 1; up <= ROOF_REACH; up++)
        if (grid_solid(grid, int3(cell.x, cell.y + up, cell.z)))
            return true;
    return false;
}

static bool is_floor(const Grid *grid, Int3 cell) {
    return grid_solid(grid, int3_step(cell, FACE_BOTTOM)) && !grid_solid(grid, cell);
}

// A roof counts for most, then being low, then elbow room, and last being near the middle.
static double score_floor(const Map *map, const Table *taken, Int3 cell) {
    int free_cells = 0;
    Cells around = {int3_add(cell, int3(-1, 0, -1)), int3_add(cell, int3(1, 0, 1))};
    BOX_EACH (next, around)
        free_cells += is_floor(map->grid, next) && !table_number(taken, int3_key(next));
    double from_middle =
        fabs(2.0 * cell.x + 1 - map->size.x) + fabs(2.0 * cell.z + 1 - map->size.z);
    return has_roof(map->grid, cell) * 1e12 - cell.y * 1e7 + free_cells * 1e5 - from_middle;
}

static bool find_floor(const Map *map, Int3 *best) {
    Table taken = {0};
    VEC_EACH (placement, &map->placements)
        table_set_number(&taken, int3_key(placement->cell), 1);
    double best_score = -INFINITY;
    Cells cells = {int3(0, 1, 0), int3_sub(map->size, int3(1, 1, 1))};
    BOX_EACH (cell, cells) {
        if (!is_floor(map->grid, cell) || table_number(&taken, int3_key(cell)))
            continue;
        double score = score_floor(map, &taken, cell);
        if (score > best_score) {
            best_score = score;
            *best = cell;
        }
    }
    table_free(&taken);
    return isfinite(best_score);
}

int spawn_point_yaw(const Grid *grid, Int3 cell) {
    static const Face faces[] = {FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST};
    int best_yaw = 0, best_view = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        int view = 0;
        for (Int3 next = int3_step(cell, faces[quarter]); view < VIEW_REACH && is_floor(grid, next);
             next = int3_step(next, faces[quarter]))
            view++;
        if (view > best_view) {
            best_view = view;
            best_yaw = quarter * 90;
        }
    }
    return best_yaw;
}

void spawn_point_ensure(Map *map) {
    const Content *content = map->grid->content;
    Placement spawn = {.archetype = content_find(content, KIND_ARCHETYPE, "spawn_point")};
    if (!spawn.archetype)
        return;
    VEC_EACH (placement, &map->placements)
        if (map_is_spawn_point(content, placement->archetype))
            return;
    if (!find_floor(map, &spawn.cell))
        return;
    spawn.yaw = spawn_point_yaw(map->grid, spawn.cell);
    VEC_PUSH(&map->placements, spawn);
}
