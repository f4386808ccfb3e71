#include "store/site.h"

#include "world/land.h"

// Sites are tried this far from the spawn, which keeps this much clear around it.
enum { SEARCH_REACH = 28, SEARCH_STRIDE = 2, SPAWN_MARGIN = 4 };
// How far ground is cleared above the map, and propped up under it.
enum { HEADROOM = 16, FOOTING = 16 };
// What counts against a site, in blocks of distance.
enum { COST_OF_EARTH = 1, COST_OF_STEP = 6, COST_OF_THING = 10, COST_OF_FLAW = 1000 };
// Water this deep is no river. It is sought on ever coarser grids.
enum { SEA_DEPTH = 5, SEA_STRIDE = 8, SEA_STRIDE_LIMIT = 512 };
// Shores are sought this far from it, along lines this far to either side.
enum { SHORE_REACH = 400, SHORE_SPREAD = 24, SHORE_STRIDE = 4 };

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

// Those that the land has in the chunks of an area.
static LandThings things_about(const Grid *grid, Cells area) {
    Cells columns = flattened(cells_shift(area, CHUNK_BITS));
    LandThings things = {0};
    BOX_EACH (column, columns)
        land_things(grid->land, grid_survey(grid, column), &things);
    return things;
}

static bool build_near_spawn(Sim *sim, const Map *map, Error *error) {
    Grid *grid = sim->grid;
    Int3 spawn = land_spawn(grid->land);
    Cells area = cells_around(spawn, SEARCH_REACH + 3 * MAX(map->size.x, map->size.z) / 2 + 2);
    LandThings things = things_about(grid, area);
    LandBoxes structures = {0};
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

// The map's height, if that column of it is empty.
static int32_t lowest_block(const Map *map, Int3 column) {
    int32_t y = 0;
    while (y < map->size.y && !grid_get(map->grid, PLANE_BLOCK, int3(column.x, y, column.z)))
        y++;
    return y;
}

static bool build_at(Sim *sim, const Map *map, Int3 origin, Error *error) {
    Grid *grid = sim->grid;
    Cells columns = flattened((Cells){.max = int3_sub(map->size, int3(1, 1, 1))});
    LandThings things = things_about(grid, (Cells){origin, int3_add(origin, columns.max)});
    VEC_EACH (thing, &things)
        if (lowest_block(map, int3_sub(thing->cell, origin)) < map->size.y)
            grid_set(grid, PLANE_TAKEN, thing->cell, 1);
    VEC_FREE(&things);
    BOX_EACH (column, columns) {
        int32_t lowest = lowest_block(map, column);
        if (lowest == map->size.y)
            continue;
        for (Int3 cell = int3_add(origin, int3(column.x, lowest, column.z));
             cell.y < origin.y + map->size.y + HEADROOM; cell.y++)
            if (grid_get(grid, PLANE_BLOCK, cell))
                grid_set(grid, PLANE_BLOCK, cell, 0);
    }
    return map_stamp(map, sim, origin, error);
}

// Roughly the nearest column to `from` that has open sea over it.
static bool find_sea(const Land *land, Int3 from, Int3 *sea) {
    LandSurvey *survey = NEW(LandSurvey);
    int64_t least = INT64_MAX;
    for (int32_t stride = SEA_STRIDE; least == INT64_MAX && stride <= SEA_STRIDE_LIMIT;
         stride *= 2) {
        int32_t half = stride * CHUNK_SIDE / 2;
        land_survey(land, from.x - half, from.z - half, stride, survey);
        for (int32_t i = 0; i < LAYER_CELLS; i++) {
            int64_t x = i % CHUNK_SIDE * stride - half, z = i / CHUNK_SIDE * stride - half;
            if (survey->water[i] || survey->ground[i] > -SEA_DEPTH || x * x + z * z >= least)
                continue;
            least = x * x + z * z;
            *sea = int3(from.x + (int32_t)x, 0, from.z + (int32_t)z);
        }
    }
    free(survey);
    return least != INT64_MAX;
}

// A map whose north edge has its middle at `door`, once it is turned clockwise about that.
typedef struct {
    Int3 door;
    unsigned quarters;
} Shore;

static Int3 shore_cell(Shore shore, const Map *map, Int3 cell) {
    cell.x -= map->size.x / 2;
    return int3_add(shore.door, travel_turned(cell, shore.quarters));
}

static Cells shore_cells(Shore shore, const Map *map) {
    Int3 first = shore_cell(shore, map, int3(0, 0, 0)),
         last = shore_cell(shore, map, int3_sub(map->size, int3(1, 1, 1)));
    return (Cells){int3_min(first, last), int3_max(first, last)};
}

// Moves it from the sea to the first dry column behind it.
static bool run_aground(const Grid *grid, Shore *shore) {
    Int3 step = travel_turned(int3(0, 0, -1), shore->quarters);
    for (int i = 0; i < SHORE_REACH; i++) {
        shore->door = int3_add(shore->door, step);
        if (!column_at(grid, shore->door.x, shore->door.z).poor)
            return true;
    }
    return false;
}

// A good shore is near, low behind the door, and has water under the far half of the map.
static int64_t shore_cost(const Grid *grid, Shore shore, const Map *map, Int3 spawn) {
    int64_t cost = abs(shore.door.x - spawn.x) + abs(shore.door.z - spawn.z);
    Cells columns = {int3(0, 0, -2), int3(map->size.x - 1, 0, map->size.z - 1)};
    BOX_EACH (own, columns) {
        Int3 at = shore_cell(shore, map, own);
        Column column = column_at(grid, at.x, at.z);
        if (own.z < 0)
            cost += (abs(column.ground - 1) + column.poor) * COST_OF_STEP;
        else if (own.z >= map->size.z / 2)
            cost += !column.poor * COST_OF_FLAW;
    }
    LandBoxes structures = {0};
    land_structures(grid->land, shore_cells(shore, map), &structures);
    cost += is_built_on(grid, shore_cells(shore, map), &structures) * 100 * COST_OF_FLAW;
    VEC_FREE(&structures);
    return cost;
}

static bool choose_shore(const Grid *grid, const Map *map, int32_t y, Shore *best) {
    Int3 spawn = land_spawn(grid->land), sea;
    if (!find_sea(grid->land, spawn, &sea))
        return false;
    int64_t least = INT64_MAX;
    for (unsigned quarters = 0; quarters < 4; quarters++) {
        // Only the ways that lead towards the spawn are worth surveying.
        Int3 inland = travel_turned(int3(0, 0, -1), quarters);
        if (inland.x * (spawn.x - sea.x) + inland.z * (spawn.z - sea.z) < 0)
            continue;
        for (int32_t aside = -SHORE_SPREAD; aside <= SHORE_SPREAD; aside += SHORE_STRIDE) {
            Shore shore = {int3_add(sea, travel_turned(int3(aside, y, 0), quarters)), quarters};
            int64_t cost =
                run_aground(grid, &shore) ? shore_cost(grid, shore, map, spawn) : INT64_MAX;
            if (cost < least) {
                least = cost;
                *best = shore;
            }
        }
    }
    return least != INT64_MAX;
}

static bool build_on_shore(Sim *sim, const Map *map, int32_t y, Error *error) {
    Shore shore = {0};
    if (!choose_shore(sim->grid, map, y, &shore))
        return true;
    Cells site = shore_cells(shore, map), own = {.max = int3_sub(map->size, int3(1, 1, 1))};
    Map *turned =
        map_create(sim->content, int3_add(int3_sub(site.max, site.min), int3(1, 1, 1)), error);
    if (!turned)
        return false;
    BOX_EACH (cell, own)
        grid_set(turned->grid, PLANE_BLOCK, int3_sub(shore_cell(shore, map, cell), site.min),
                 grid_get(map->grid, PLANE_BLOCK, cell));
    VEC_EACH (placed, &map->placements) {
        Placement moved = {placed->archetype,
                           int3_sub(shore_cell(shore, map, placed->cell), site.min),
                           placed->yaw + 90.0 * shore.quarters, json_object_get(placed->overrides)};
        VEC_PUSH(&turned->placements, moved);
    }
    bool ok = build_at(sim, turned, site.min, error);
    map_destroy(turned);
    return ok;
}

bool site_build(Sim *sim, const Map *map, const Landing *landing, Error *error) {
    if (landing->site == LANDING_FIXED)
        return build_at(sim, map, landing->at, error);
    if (MAX(map->size.x, map->size.z) > CHUNK_SIDE)
        return error_set(error, "a landing's map is at most %d blocks wide and deep", CHUNK_SIDE);
    return landing->site == LANDING_SHORE ? build_on_shore(sim, map, landing->at.y, error)
                                          : build_near_spawn(sim, map, error);
}
