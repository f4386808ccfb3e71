// import/dmm_plan.h: levels of a .dmm as a floor plan, and the steps that turn it into a map. The Y
// of a cell of the plan is its deck.
#pragma once
#include "import/dmm_traits.h"
#include "import/formats.h"
#include "rules/items/items.h"
#include "sim/components.h"

// A ceiling is the floor of the deck above.
enum { FLOOR_Y, OBJECT_Y, UPPER_Y, CEILING_Y, DECK_HEIGHT = CEILING_Y };

// Clockwise, a quarter turn each, so that a side times 90 is its yaw.
typedef enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_COUNT } Side;

// A picture of the user's own. Zero is none.
typedef struct {
    NameId sprite;
    int width, height; // of what it shows, in pixels
} Worn;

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
    Worn worn;
    int layer;        // how many decals lie under it
    uint32_t fitting; // which of its tile's joins it to a pipe, plus one
} Thing;

// An atom that is a piece of conduit, or has one under it.
typedef struct {
    const PathRule *rule;
    uint8_t openings[SIDE_COUNT]; // an Opening each
    uint32_t layers;              // as bits
    bool up, down;                // it joins the decks above and below
    bool smart;                   // it has no sides of its own, but joins what is beside it
} Fitting;

// A fitting on one tile.
typedef struct {
    const Fitting *fitting;
    Int3 cell;
    uint32_t leader;                // leads to the node that stands for its network
    uint32_t beyond[OPENING_COUNT]; // the node at its outlet and at its side port, plus one
    NameId conduit;
    uint8_t joins; // faces, as bits
    bool turned;   // it faces the other way
} Node;

// How a thing on one tile is joined to what is around it. Zero leaves the archetype's.
typedef struct {
    uint8_t conduits[OPENING_COUNT]; // of its ports
    uint8_t intake;                  // the side that it is charged from, plus one
    bool flipped;
} Hookup;

// What one entry of the dictionary stands for. Zero is none.
typedef struct {
    CellValue floor, wall, ceiling, panes[SIDE_COUNT]; // blocks
    CellValue tiles, room_paint, wall_paint;           // sprites
    CellValue transoms[SIDE_COUNT];                    // the panes over thin doors
    CellValue lintel;                                  // if it is not the ceiling's block
    CellValue grating;                                 // what an object lays over an opening
    CellValue area;
    const DmmAtom *turf;    // or NULL
    const PathRule *ground; // of its turf, or NULL
    const PathRule *dock;   // of what makes it one, or NULL
    bool door, shutter, shut, furnished, outdoors, arrivals;
    bool seal, firelock, storage, ladder;
    uint8_t stairs; // the side that they rise to, plus one
    uint8_t decals;
    uint8_t terminal; // the side that it points to, plus one
    uint32_t first_fitting, fitting_count;
    double top; // the height of its tallest furniture
    uint32_t first_thing, thing_count;
    uint32_t main_door; // which of them is its airlock, or else its thin door, plus one
} Tile;

// What depends on a tile's neighbours.
typedef struct {
    bool exposed : 1;  // its air would escape to space
    bool cleared : 1;  // its furniture must let walkers through
    bool sealed : 1;   // flaps, a fan or a firelock stand in it
    bool draughty : 1; // only an open shutter lies between it and space
    bool open : 1;     // air passes between it and the deck below
} Site;

typedef struct {
    const Content *content;
    const ImportTables *tables;
    const Dmm *dmm;
    Map *map;
    const PathRule **rules; // by atom; NULL where it has no mapping
    Tile *tiles;            // by entry; empty unless the level uses it
    uint32_t *uses;         // by entry: how many tiles of the plan have it
    Variants variants;
    VEC(Thing) things;
    VEC(Fitting) fittings;
    VEC(Node) nodes;
    uint32_t *first_nodes; // by plan_index
    bool draws_sides;      // its cables name their sides, as in old maps
    Site *sites;           // by plan_index
    Table shutter_ids, belt_ids, reversed_ids, switched_areas; // those that occur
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

static inline Side side_turned(Side side, unsigned quarters) {
    return (side + quarters) % SIDE_COUNT;
}

static inline Opening node_opening(const Node *node, Side side) {
    return node->fitting->openings[node->turned ? side_opposite(side) : side];
}

static inline Cells plan_cells(const Plan *plan) {
    return (Cells){int3(0, 0, 0),
                   int3(plan->dmm->width - 1, plan->dmm->decks - 1, plan->dmm->height - 1)};
}

// The block of the map that is so far above a tile's floor.
static inline Int3 at_height(Int3 cell, int y) {
    return int3(cell.x, cell.y * DECK_HEIGHT + y, cell.z);
}

static inline bool plan_holds(const Plan *plan, Int3 cell) {
    return cell.x >= 0 && cell.z >= 0 && cell.x < plan->dmm->width && cell.z < plan->dmm->height &&
           cell.y >= 0 && cell.y < plan->dmm->decks;
}

static inline size_t plan_index(const Plan *plan, Int3 cell) {
    size_t row = (size_t)cell.y * (size_t)plan->dmm->height + (size_t)cell.z;
    return row * (size_t)plan->dmm->width + (size_t)cell.x;
}

// Beyond the edge lies the empty tile.
static inline const Tile *plan_tile(const Plan *plan, Int3 cell) {
    if (!plan_holds(plan, cell))
        return &plan->tiles[0];
    return &plan->tiles[plan->dmm->tiles[plan_index(plan, cell)]];
}

// Whether air passes through a tile's top or bottom to another deck.
static inline bool plan_is_open(const Plan *plan, Int3 cell, Face face) {
    cell.y += face == FACE_TOP;
    return plan_holds(plan, cell) && plan->sites[plan_index(plan, cell)].open;
}

static inline Thing *plan_thing(const Plan *plan, const Tile *tile, uint32_t index) {
    return &plan->things.items[tile->first_thing + index];
}

// `state` if the archetype's machine has it, and otherwise NULL.
const char *archetype_state(const Content *content, NameId archetype, const char *state);

// Whether its overrides depend on which tile it is on, so that its placements cannot share them.
static inline bool thing_is_singular(const Thing *thing) {
    return thing->pairing || vec3_dot(thing->shift, thing->shift) > 0;
}

// Whether a picture that was drawn from above belongs on its top, as on a table or a mat.
static inline bool look_is_low(const Look *look) {
    return look->shape == SHAPE_BOX && 2 * look->size.y <= look->size.z;
}

// Whether a wall or a pane stands on that side of a tile.
static inline bool plan_barred(const Plan *plan, Int3 cell, Side side) {
    const Tile *next = plan_tile(plan, side_step(cell, side));
    return next->wall || next->panes[side_opposite(side)] || plan_tile(plan, cell)->panes[side];
}

// Whether a pane or a thin door parts a tile from the next.
static inline bool plan_glazed(const Plan *plan, Int3 cell, Side side) {
    const Tile *tile = plan_tile(plan, cell), *next = plan_tile(plan, side_step(cell, side));
    return tile->panes[side] || tile->transoms[side] || next->panes[side_opposite(side)] ||
           next->transoms[side_opposite(side)];
}

// These make the things of the tile that is being read. A yaw is negative where there is no dir.
void plan_add_thing(Plan *plan, Tile *tile, const DmmAtom *atom, const PathRule *rule, int yaw);
// For an object that is nothing itself, but says something of the doors on its tile.
void plan_mark_doors(const Plan *plan, const Tile *tile, const DmmAtom *atom, const PathRule *rule,
                     int yaw);
// Puts loose items into the tile's locker, or lays them out on its furniture.
void plan_arrange_items(Plan *plan, Tile *tile);

// Whether an atom's icon_state names two sides, as "1-4" does.
bool atom_draws_sides(const DmmAtom *atom);
// Gives the tile's newest fitting, plus one, or 0 if the atom opens nowhere.
uint32_t plan_add_fitting(Plan *plan, Tile *tile, const DmmAtom *atom, const PathRule *rule,
                          int yaw);
// Joins the tile's portables to its connector.
void plan_connect_portables(const Plan *plan, const Tile *tile);

// Fills in a thing's ports, and turns a junction towards its outlet.
void plan_hook_ports(const Plan *plan, const Thing *thing, Int3 cell, Hookup *hookup, int *yaw);
// Finds the terminal of storage. Returns whether a cable lies there.
bool plan_hook_storage(const Plan *plan, Int3 cell, Hookup *hookup);
// The way that a belt carries things.
int plan_belt_yaw(const Plan *plan, const Thing *belt, Int3 cell);
// Whether the lever of a belt runs it backwards.
bool plan_is_reversed(const Plan *plan, const Thing *belt);

// Replaces `channel` by that of a thing, which is empty if it is wired to nothing.
void plan_channel(const Plan *plan, const Thing *thing, Int3 cell, Buffer *channel);

// The steps, in order. The first fills in the rules, tiles and things.
bool plan_read_tiles(Plan *plan, Error *error);
// Adds its pictures to the request's pack, if it has one, and its key to any report.
void plan_wear_icons(Plan *plan, const ImportRequest *request, Json *report);
void plan_find_wiring(Plan *plan);
void plan_find_openings(Plan *plan);
void plan_find_seals(Plan *plan);
void plan_find_exposed(Plan *plan);
void plan_clear_ways(Plan *plan);
void plan_build(const Plan *plan);
void plan_link_fittings(Plan *plan);
void plan_lay_conduits(Plan *plan);
void plan_place_air(Plan *plan);
void plan_furnish(const Plan *plan);
// Adds its key to any report.
bool plan_dock_shuttle(const Plan *plan, Json *report, Error *error);

// Adds the keys that count what became of the objects.
void plan_report_objects(const Plan *plan, Json *report);
