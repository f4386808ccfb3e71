#include "store/site.h"

#include "world/land.h"

// Sites are tried this far from the spawn, which keeps this much clear around it.
enum { SEARCH_REACH = 28, SEARCH_STRIDE = 2, SPAWN_MARGIN = 4 };
// How far ground is cleared above the map, and propped up under it.
enum { HEADROOM = 16, FOOTING = 16 };
// What counts against a site, in blocks of distance.
enum { COST_OF_EARTH = 1, COST_OF_STEP = 6, COST_OF_THING = 10, COST_OF_FLAW = 1000 };

typedef struct {
    int32_t ground;
    bool poor; // wet, or under an overhang
} Column;

static Column column_at(const Grid *grid, int32_t x, int32_t z) {
    const LandSurvey *survey = grid_survey(grid, int3_shift(int3(x, 0, z), CHUNK_BITS));
    int index = (z & CHUNK_MASK) * CHUNK_SIDE + (x & CHUNK_MASK);
    return (Column){MAX(survey->ground[index], survey->water[index]),
                    survey->water[index] > survey->ground[index] || survey->rough[index] >= 1};
}

static Cells flattened(Cells cells) {
    cells.min.y = cells.max.y = 0;
    return cells;
}

static bool stands_in(Cells site, const LandThing *thing) {
    return cells_contain(flattened(cells_grow(site, 1)), int3(thing->cell.x, 0, thing->cell.z));
}

static bool is_built_on(const Grid *grid, Cells site, const LandBoxes *structures) {
    VEC_EACH (box, structures)
        if (!cells_empty(cells_overlap(flattened(*box), flattened(site))))
            return true;
    Cells chunks = cells_shift(site, CHUNK_BITS);
    BOX_EACH (at, chunks)
        if (grid_loaded(grid, at) && grid_loaded(grid, at)->touched)
            return true;
    return false;
}

// The row of ground along its north edge is where people step off it.
static int64_t earthworks(const Grid *grid, Cells site) {
    Cells columns = flattened(site);
    columns.min.z--;
    int64_t cost = 0;
    BOX_EACH (at, columns) {
        Column column = column_at(grid, at.x, at.z);
        cost += column.poor * COST_OF_FLAW + abs(column.ground - 1 - site.min.y) *
                                                 (at.z < site.min.z ? COST_OF_STEP : COST_OF_EARTH);
    }
    return cost;
}

static Cells choose_site(const Grid *grid, Int3 size, Int3 spawn, const LandThings *things,
                         const LandBoxes *structures) {
    Cells best = cells_none();
    int64_t least = INT64_MAX;
    int32_t reach = (SEARCH_REACH + MAX(size.x, size.z) / 2) / SEARCH_STRIDE;
    Cells steps = flattened(cells_around(int3(0, 0, 0), reach));
    BOX_EACH (step, steps) {
        Int3 door = int3(spawn.x + step.x * SEARCH_STRIDE, 0, spawn.z + step.z * SEARCH_STRIDE);
        Int3 min =
            int3(door.x - size.x / 2, column_at(grid, door.x, door.z - 1).ground - 1, door.z);
        Cells site = {min, int3_add(min, int3_sub(size, int3(1, 1, 1)))};
        // To the south, its door faces the spawn.
        int64_t cost = SEARCH_STRIDE * (abs(step.x) + abs(step.z) * (step.z < 0 ? 3 : 1)) +
                       2 * abs(min.y + 1 - spawn.y);
        if (cost >= least ||
            cells_contain(flattened(cells_grow(site, SPAWN_MARGIN)), int3(spawn.x, 0, spawn.z)))
            continue;
        VEC_EACH (thing, things)
            cost += stands_in(site, thing) * COST_OF_THING;
        cost += earthworks(grid, site) + is_built_on(grid, site, structures) * 100 * COST_OF_FLAW;
        if (cost < least) {
            least = cost;
            best = site;
        }
    }
    return best;
}

static void level(Grid *grid, Cells site, const Grid *plan) {
    Cells above = site;
    above.min.y++;
    above.max.y += HEADROOM;
    grid_fill(grid, PLANE_BLOCK, above, 0);
    Cells columns = flattened(site);
    BOX_EACH (at, columns) {
        CellValue prop = grid_get(plan, PLANE_BLOCK, int3(at.x - site.min.x, 0, at.z - site.min.z));
        for (Int3 cell = int3(at.x, site.min.y - 1, at.z);
             prop && cell.y >= site.min.y - FOOTING && !grid_solid(grid, cell); cell.y--)
            grid_set(grid, PLANE_BLOCK, cell, prop);
    }
}

bool site_build(Sim *sim, const Map *map, Error *error) {
    Grid *grid = sim->grid;
    if (MAX(map->size.x, map->size.z) > CHUNK_SIDE)
        return error_set(error, "a landing's map is at most %d blocks wide and deep", CHUNK_SIDE);
    Int3 spawn = land_spawn(grid->land);
    Cells area = cells_around(spawn, SEARCH_REACH + 3 * MAX(map->size.x, map->size.z) / 2 + 2);
    Cells columns = flattened(cells_shift(area, CHUNK_BITS));
    LandThings things = {0};
    LandBoxes structures = {0};
    BOX_EACH (column, columns)
        land_things(grid->land, grid_survey(grid, column), &things);
    land_structures(grid->land, area, &structures);
    Cells site = choose_site(grid, map->size, spawn, &things, &structures);
    VEC_EACH (thing, &things)
        if (stands_in(site, thing))
            grid_set(grid, PLANE_TAKEN, thing->cell, 1);
    VEC_FREE(&things);
    VEC_FREE(&structures);
    level(grid, site, map->grid);
    return map_stamp(map, sim, site.min, error);
}
