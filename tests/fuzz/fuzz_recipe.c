// The recipe of a land, which a client takes from a server.
#include "support/support.h"
#include "world/land.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Grid *grid = grid_create(test_content());
    Land *land = land_open(grid, (Slice){(const char *)data, size}, &(Error){""});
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
    return 0;
}
