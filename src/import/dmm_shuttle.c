// Docks a cabin at a station's airlock. The source game's shuttles are in files of their own, and
// its docks only mark where one would lie.
#include "import/dmm_overrides.h"

#include "rules/travel/travel.h"
#include "store/pmap.h"

// How many tiles from the hatch the inner door of an airlock may be.
enum { LOCK_DEPTH = 4 };

// A cabin's map is entered from the north, by the middle of that side.
typedef struct {
    Int3 hatch;  // the tile that the middle of that side is on
    Side inward; // from the hatch to the helm
} Mooring;

typedef struct {
    const PathRule *rule;
    Mooring mooring;
} Dock;

typedef VEC(Dock) Docks;

static unsigned turns_of(Mooring mooring) {
    return side_opposite(mooring.inward);
}

// The tile on which a column of the cabin lies.
static Int3 tile_of(const Map *cabin, Mooring mooring, Int3 cell) {
    Int3 step = int3(cell.x - cabin->size.x / 2, 0, cell.z);
    return int3_add(mooring.hatch, travel_turned(step, turns_of(mooring)));
}

static Int3 block_of(const Map *cabin, Mooring mooring, Int3 cell) {
    return at_height(tile_of(cabin, mooring, cell), cell.y);
}

// A lattice gives way.
static bool is_empty(const Plan *plan, Int3 cell) {
    const Tile *tile = plan_tile(plan, cell);
    return plan_holds(plan, cell) && !tile->wall && !tile->thing_count && !tile->fitting_count &&
           !tile->ceiling && !plan_tile(plan, int3_step(cell, FACE_TOP))->floor;
}

static bool fits(const Plan *plan, const Map *cabin, Mooring mooring) {
    Cells columns = {int3(0, 0, 0), int3(cabin->size.x - 1, 0, cabin->size.z - 1)};
    BOX_EACH (cell, columns)
        if (!is_empty(plan, tile_of(cabin, mooring, cell)))
            return false;
    return cabin->size.y <= STATION_HEIGHT;
}

// One that leads inside, and not only to more space.
static bool is_airlock(const Plan *plan, Int3 cell, Side inside) {
    const Tile *behind = plan_tile(plan, side_step(cell, inside));
    return plan_tile(plan, cell)->door && behind->ceiling && !behind->wall;
}

// Returns whether the map marks any, though there may be no airlock beside them.
static bool find_docks(const Plan *plan, Docks *docks) {
    bool marked = false;
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        const PathRule *rule = plan_tile(plan, cell)->dock;
        marked |= rule != NULL;
        for (Side side = 0; rule && side < SIDE_COUNT; side++)
            if (is_airlock(plan, side_step(cell, side), side))
                VEC_PUSH(docks, (Dock){rule, {cell, side_opposite(side)}});
    }
    return marked;
}

static Plane turned_plane(Plane plane, unsigned turns) {
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (plane == PLANE_SPRITE + side_face(side))
            return PLANE_SPRITE + side_face(side_turned(side, turns));
    return plane;
}

static bool copy_plane(const Plan *plan, const Map *cabin, Mooring mooring, Plane plane,
                       Error *error) {
    Grid *grid = plan->map->grid;
    Cells cells = {int3(0, 0, 0), int3_sub(cabin->size, int3(1, 1, 1))};
    BOX_EACH (cell, cells) {
        CellValue value = grid_get(cabin->grid, plane, cell);
        if (value && !grid_intern(grid, plane, slice_of(grid_name(cabin->grid, plane, value)),
                                  &value, error))
            return false;
        grid_set(grid, turned_plane(plane, turns_of(mooring)), block_of(cabin, mooring, cell),
                 value);
    }
    return true;
}

static Json *copy_overrides(const Placement *placed) {
    Json *copy = NULL;
    if (placed->overrides)
        json_object_deep_copy(placed->overrides, &copy, NULL);
    return copy;
}

static bool is_on_way_in(Mooring mooring, Int3 cell) {
    Int3 tile = mooring.hatch;
    bool found = false;
    for (int i = 0; i < LOCK_DEPTH; i++) {
        tile = side_step(tile, side_opposite(mooring.inward));
        found |= int3_equal(at_height(tile, OBJECT_Y), cell);
    }
    return found;
}

// Its airlocks no longer lead to space, and anyone may have to leave by them.
static void unlock_way_in(const Plan *plan, Mooring mooring) {
    VEC_EACH (placed, &plan->map->placements) {
        if (!is_on_way_in(mooring, placed->cell) ||
            !archetype_values(plan->content, placed->archetype, "door"))
            continue;
        Json *overrides = copy_overrides(placed);
        override_field(&overrides, "reader", "all", json_object_new_array());
        override_field(&overrides, "reader", "any", json_object_new_array());
        json_object_object_del(overrides, "machine");
        json_object_put(placed->overrides);
        placed->overrides = overrides;
    }
}

static bool stamp(const Plan *plan, Map *cabin, Mooring mooring, Error *error) {
    for (Plane plane = PLANE_BLOCK; plane < PLANE_PANE; plane++)
        if (!copy_plane(plan, cabin, mooring, plane, error))
            return false;
    unlock_way_in(plan, mooring);
    unsigned turns = turns_of(mooring);
    VEC_EACH (placed, &cabin->placements) {
        Json *overrides = copy_overrides(placed);
        if (turns && archetype_values(plan->content, placed->archetype, "berth"))
            override_field(&overrides, "berth", "turns", json_object_new_int((int)turns));
        VEC_PUSH(&plan->map->placements,
                 (Placement){placed->archetype, block_of(cabin, mooring, placed->cell),
                             yaw_normal(placed->yaw + 90 * turns), overrides});
    }
    return copy_plane(plan, cabin, mooring, PLANE_AREA, error);
}

// The first of the lowest rank, of those that are left; or NULL.
static Dock *best_dock(const Docks *docks) {
    Dock *best = NULL;
    VEC_EACH (dock, docks)
        if (dock->rule && (!best || dock->rule->rank < best->rule->rank))
            best = dock;
    return best;
}

// `*used` is then the dock that has the cabin, or NULL if it fits at none.
static bool moor(const Plan *plan, const Docks *docks, const Dock **used, Error *error) {
    Map *cabin = NULL;
    NameId name = 0;
    bool ok = true;
    for (Dock *dock; ok && !*used && (dock = best_dock(docks)) != NULL; dock->rule = NULL) {
        if (dock->rule->shuttle != name) {
            map_destroy(cabin);
            name = dock->rule->shuttle;
            cabin = pmap_read_named(plan->content, name, error);
        }
        ok = cabin != NULL;
        if (ok && fits(plan, cabin, dock->mooring)) {
            ok = stamp(plan, cabin, dock->mooring, error);
            *used = dock;
        }
    }
    map_destroy(cabin);
    return ok;
}

bool plan_dock_shuttle(const Plan *plan, Json *report, Error *error) {
    Docks docks = {0};
    const Dock *used = NULL;
    bool marked = find_docks(plan, &docks), ok = moor(plan, &docks, &used, error);
    if (report && used)
        json_object_object_add(report, "shuttle",
                               json_int3(at_height(used->mooring.hatch, OBJECT_Y)));
    else if (report && marked)
        json_add_text(report, "no_shuttle",
                      docks.count ? "no dock has enough empty space before its airlock"
                                  : "no dock lies beside an airlock");
    VEC_FREE(&docks);
    return ok;
}
