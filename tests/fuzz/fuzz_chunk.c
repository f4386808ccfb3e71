// The bytes of a chunk, which a client takes from a server.
#include "fuzz/target.h"
#include "support/busy.h"
#include "world/grid_codec.h"

static void try_input(Slice input) {
    Grid *grid = grid_create(test_content());
    grid_watch(grid, WATCH_SAVE);
    Error error;
    Cells cells;
    if (grid_decode(grid, input, &error) && grid_take_change(grid, WATCH_SAVE, &cells)) {
        // What was accepted must survive being written and read again.
        Buffer first = {0}, second = {0};
        grid_encode(grid, cells, &first);
        if (!grid_decode(grid, buffer_slice(&first), &error))
            abort();
        grid_encode(grid, cells, &second);
        if (first.count != second.count || memcmp(first.items, second.items, first.count) != 0)
            abort();
        VEC_FREE(&first);
        VEC_FREE(&second);
    }
    grid_destroy(grid);
}

static void sow(Seeds *seeds) {
    Scenario world = scenario_start(NULL, "void");
    busy_build(&world);
    run(&world, "pane 1 1 1 north glass\npaint 1 0 1 top sprites/floors/wood");
    grid_encode(world.sim->grid, chunk_cells(int3(0, 0, 0)), seeds_add(seeds));
    grid_encode(world.sim->grid, (Cells){int3(0, 0, 0), int3(2, 2, 2)}, seeds_add(seeds));
    scenario_end(&world);
}

DEFINE_TARGET(chunk);
