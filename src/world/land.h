// world/land.h: an endless land, which is a function of its recipe and nothing else. Any thread may
// ask about it, in any order, and gets the same answers.
#pragma once
#include "world/grid.h"

// A recipe of a later version is refused. Whatever moves a block under an old one must raise this,
// and keep the old way for old recipes.
enum { LAND_VERSION = 1, RECIPE_LIMIT = 512 << 10, BLUEPRINT_SIDE_LIMIT = 96 };

// Reads a recipe, as store/recipe.h makes them, for one grid. The land and its chunks borrow from
// that grid, so it must outlive all who use them.
Land *land_open(Grid *grid, Slice recipe, Error *error);
// It is freed when its last holder lets go. Opening it counts as holding it.
Land *land_hold(Land *land);
void land_release(Land *land);
Slice land_recipe(const Land *land);
const Biome *land_biome(const Land *land, uint8_t biome);
// The block that its seas are made of.
CellValue land_water(const Land *land);

// The surface of 32x32 columns, by Z and then X.
typedef struct LandSurvey {
    int32_t x, z, stride;
    int32_t ground[LAYER_CELLS]; // the first cell above it, give or take `rough`
    int32_t water[LAYER_CELLS];  // the first cell above that; it is dry unless this is higher
    float rough[LAYER_CELLS];    // how far overhangs reach
    int32_t roof[LAYER_CELLS];   // caves stay below this
    CellValue top[LAYER_CELLS], soil[LAYER_CELLS];
    uint8_t biome[LAYER_CELLS], temperature[LAYER_CELLS], moisture[LAYER_CELLS];
    bool flooded[LAYER_CELLS]; // its caves are
    // Bare ground and water lie between these. Structures may reach higher.
    int32_t lowest, highest;
} LandSurvey;

// Samples every `stride` blocks from that corner, which gives a coarse view of a wide area as
// quickly as a full one of a chunk.
void land_survey(const Land *land, int32_t x, int32_t z, int32_t stride, LandSurvey *survey);

// `survey` is that of the chunk's own columns. Give it to grid_adopt or chunk_free.
Chunk *land_generate(const Land *land, const LandSurvey *survey, Int3 at);
// No chunk of those columns has anything in it from this height up.
int32_t land_ceiling(const Land *land, const LandSurvey *survey);

// A tree, a rock or the like. It is an entity only while someone is near, or once it has changed.
typedef struct {
    NameId archetype;
    Int3 cell;
    uint8_t variety; // random, for its yaw and its size
    bool built;      // it is part of a structure, and needs no ground under it
} LandThing;
typedef VEC(LandThing) LandThings;
// Appends those in the survey's area. In a coarse survey their heights are as coarse.
void land_things(const Land *land, const LandSurvey *survey, LandThings *things);
// Whether one is still there: nobody has taken it, built over it or dug under it. It loads nothing.
bool land_thing_stands(const Grid *grid, const LandThing *thing);

static inline double land_thing_yaw(const LandThing *thing) {
    return thing->variety * (360.0 / 256);
}

// The boxes of the structures that reach into an area, whatever their height. Their foundations go
// further down.
typedef VEC(Cells) LandBoxes;
void land_structures(const Land *land, Cells area, LandBoxes *boxes);

// Dry, level ground near the origin, with nothing on it.
Int3 land_spawn(const Land *land);
