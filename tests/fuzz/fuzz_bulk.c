// The bytes of air and fluid, as a recording holds them.
#include "fuzz/target.h"
#include "support/scenario.h"

static Scenario start_room(void) {
    Scenario world = scenario_start(NULL, "void");
    run(&world,
        "fill 0 0 0 5 2 5 hull\nfill 1 1 1 4 1 4 nothing\nspawn tank 1 1 1\nlay pipe 1 1 1 4 1 1");
    return world;
}

static void try_input(Slice input) {
    Scenario world = start_room();
    if (bulk_decode(world.sim, input, &(Error){""}))
        run(&world, "tick 8\nhash\nair total\nfluid total");
    scenario_end(&world);
}

static void sow(Seeds *seeds) {
    Scenario world = start_room();
    run(&world, "air fill 2 1 2\nfluid 1 set water 50\ntick 30");
    TABLE_EACH (entry, &world.sim->bulks.marks)
        bulk_encode(world.sim, bulk_of_key(&world.sim->bulks, entry->key), seeds_add(seeds));
    scenario_end(&world);
}

DEFINE_TARGET(bulk);
