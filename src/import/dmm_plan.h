// import/dmm_plan.h: one level of a .dmm as a floor plan, and the steps that turn it into a map.
#pragma once
#include "import/dmm.h"
#include "import/formats.h"
#include "sim/components.h"

enum { FLOOR_Y, OBJECT_Y, UPPER_Y, CEILING_Y };

// Clockwise, a quarter turn each, so that a side times 90 is its yaw.
typedef enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_COUNT } Side;

// An atom that becomes an entity.
typedef struct {
    const DmmAtom *atom;
    NameId archetype;
    const Look *look; // the archetype's, or NULL
    int yaw;          // of its dir
    bool has_dir, solid, door, arrivals;
} Thing;

// What one entry of the dictionary stands for. Zero is none.
typedef struct {
    CellValue floor, wall, ceiling, panes[SIDE_COUNT]; // blocks
    CellValue tiles, room_paint, wall_paint;           // sprites
    CellValue seal;                                    // the wall that it becomes beside space
    CellValue area;
    bool door, furnished, outdoors, arrivals;
    uint32_t first_thing, thing_count;
} Tile;

// What depends on a tile's neighbours.
typedef struct {
    bool sealed : 1;  // its seal has become a wall
    bool exposed : 1; // its air would escape to space
    bool cleared : 1; // its furniture must let walkers through
} Spot;

typedef struct {
    const Content *content;
    const Dmm *dmm;
    Map *map;
    const PathRule **rules; // by atom; NULL where it has no mapping
    Tile *tiles;            // by entry; empty unless the level uses it
    Tile *sealed_tiles;     // the same, for where they are sealed
    VEC(Thing) things;
    Spot *spots; // by plan_index
} Plan;

static inline Face side_face(Side side) {
    return (Face[]){FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST}[side];
}

static inline Side side_opposite(Side side) {
    return (side + 2) % SIDE_COUNT;
}

static inline Int3 side_step(Int3 cell, Side side) {
    return int3_step(cell, side_face(side));
}

// Where the objects of each tile stand.
static inline Cells plan_cells(const Plan *plan) {
    return (Cells){int3(0, OBJECT_Y, 0),
                   int3(plan->dmm->width - 1, OBJECT_Y, plan->dmm->height - 1)};
}

static inline bool plan_holds(const Plan *plan, Int3 cell) {
    return cell.x >= 0 && cell.z >= 0 && cell.x < plan->dmm->width && cell.z < plan->dmm->height;
}

static inline size_t plan_index(const Plan *plan, Int3 cell) {
    return (size_t)cell.z * (size_t)plan->dmm->width + (size_t)cell.x;
}

// Beyond the edge lies the empty tile.
static inline const Tile *plan_tile(const Plan *plan, Int3 cell) {
    if (!plan_holds(plan, cell))
        return &plan->tiles[0];
    size_t at = plan_index(plan, cell);
    return &(plan->spots[at].sealed ? plan->sealed_tiles : plan->tiles)[plan->dmm->tiles[at]];
}

// Whether a wall or a pane stands on that side of a tile.
static inline bool plan_barred(const Plan *plan, Int3 cell, Side side) {
    const Tile *next = plan_tile(plan, side_step(cell, side));
    return next->wall || next->panes[side_opposite(side)] || plan_tile(plan, cell)->panes[side];
}

// The steps, in order. The first fills in the rules, tiles and things.
bool plan_read_tiles(Plan *plan, const ImportTables *tables, Error *error);
void plan_seal(Plan *plan);
void plan_find_exposed(Plan *plan);
void plan_clear_ways(Plan *plan);
void plan_build(const Plan *plan);
void plan_furnish(const Plan *plan);
