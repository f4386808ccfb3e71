// import/dmm_plan.h: one level of a .dmm as a floor plan, and the steps that turn it into a map.
#pragma once
#include "import/dmm.h"
#include "import/formats.h"
#include "rules/items/items.h"
#include "sim/components.h"

enum { FLOOR_Y, OBJECT_Y, UPPER_Y, CEILING_Y };

// Clockwise, a quarter turn each, so that a side times 90 is its yaw.
typedef enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_COUNT } Side;

// An atom that becomes an entity.
typedef struct {
    const DmmAtom *atom;
    const PathRule *rule;
    const Look *look; // the archetype's, or NULL
    const Item *item; // likewise
    int yaw;          // of its dir
    bool has_dir, solid, airlock;
    CellValue area;
    CardReader reader;      // empty leaves the archetype's
    NameList contents;      // likewise
    const char *state;      // that it starts in, or NULL
    Vec3 shift;             // from the middle of its tile's floor
    const DmmAtom *pairing; // what joins an airlock to others, or NULL
    int pairing_yaw;
} Thing;

// What one entry of the dictionary stands for. Zero is none.
typedef struct {
    CellValue floor, wall, ceiling, panes[SIDE_COUNT]; // blocks
    CellValue tiles, room_paint, wall_paint;           // sprites
    CellValue transoms[SIDE_COUNT];                    // the panes over thin doors
    CellValue area;
    bool door, shutter, shut, furnished, outdoors, arrivals;
    double top; // the height of its tallest furniture
    uint32_t first_thing, thing_count;
    uint32_t main_door; // which of them is its airlock, or else its thin door, plus one
} Tile;

// What depends on a tile's neighbours.
typedef struct {
    bool exposed : 1; // its air would escape to space
    bool cleared : 1; // its furniture must let walkers through
} Spot;

typedef struct {
    const Content *content;
    const ImportTables *tables;
    const Dmm *dmm;
    Map *map;
    const PathRule **rules; // by atom; NULL where it has no mapping
    Tile *tiles;            // by entry; empty unless the level uses it
    VEC(Thing) things;
    Spot *spots;                       // by plan_index
    Table shutter_ids, switched_areas; // those that occur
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
    return &plan->tiles[plan->dmm->tiles[plan_index(plan, cell)]];
}

static inline Thing *plan_thing(const Plan *plan, const Tile *tile, uint32_t index) {
    return &plan->things.items[tile->first_thing + index];
}

// Whether its overrides depend on which tile it is on, so that its placements cannot share them.
static inline bool thing_is_singular(const Thing *thing) {
    return thing->pairing || vec3_dot(thing->shift, thing->shift) > 0;
}

// Whether a wall or a pane stands on that side of a tile.
static inline bool plan_barred(const Plan *plan, Int3 cell, Side side) {
    const Tile *next = plan_tile(plan, side_step(cell, side));
    return next->wall || next->panes[side_opposite(side)] || plan_tile(plan, cell)->panes[side];
}

// These make the things of the tile that is being read. A yaw is negative where there is no dir.
void plan_add_thing(Plan *plan, Tile *tile, const DmmAtom *atom, const PathRule *rule, int yaw);
// For an object that is nothing itself, but says something of the doors on its tile.
void plan_mark_doors(const Plan *plan, const Tile *tile, const DmmAtom *atom, const PathRule *rule,
                     int yaw);
// Puts loose items into the tile's locker, or lays them out on its furniture.
void plan_arrange_items(Plan *plan, Tile *tile);

// Replaces `channel` by that of a thing, which is empty if it is wired to nothing.
void plan_channel(const Plan *plan, const Thing *thing, Int3 cell, Buffer *channel);

// The steps, in order. The first fills in the rules, tiles and things.
bool plan_read_tiles(Plan *plan, Error *error);
void plan_find_wiring(Plan *plan);
void plan_find_exposed(Plan *plan);
void plan_clear_ways(Plan *plan);
void plan_build(const Plan *plan);
void plan_furnish(const Plan *plan);
