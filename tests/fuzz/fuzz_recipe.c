// The recipe of a land, which a client takes from a server.
#include "fuzz/target.h"
#include "world/land.h"

static void try_input(Slice input) {
    Grid *grid = grid_create(test_content());
    Land *land = land_open(grid, input, &(Error){""});
    if (land) {
        grid_set_land(grid, land);
        LandThings things = {0};
        for (int32_t x = -COORDINATE_LIMIT; x <= 0; x += COORDINATE_LIMIT) {
            grid_solid(grid, int3(x, -1, -x));
            grid_solid(grid, int3(x, 1, -x));
            land_things(land, grid_survey(grid, int3_shift(int3(x, 0, -x), CHUNK_BITS)), &things);
        }
        VEC_FREE(&things);
    }
    grid_destroy(grid);
}

static void sow(Seeds *seeds) {
    seeds_add_file(seeds, "tests/world/first_land.json");
}

DEFINE_TARGET(recipe);
