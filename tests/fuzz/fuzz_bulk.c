// The bytes of air and fluid, as a recording holds them.
#include "support/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Scenario world = scenario_start(NULL, "void");
    run(&world,
        "fill 0 0 0 5 2 5 hull\nfill 1 1 1 4 1 4 nothing\nspawn tank 1 1 1\nlay pipe 1 1 1 4 1 1");
    Buffer bytes = {0};
    put_slice(&bytes,
              slice_of(world.sim->bulks.kinds.items[data[0] % world.sim->bulks.kinds.count]->name));
    buffer_append(&bytes, data + 1, size - 1);
    if (bulk_decode(world.sim, buffer_slice(&bytes), &(Error){""}))
        run(&world, "tick 8\nhash\nair total\nfluid total");
    VEC_FREE(&bytes);
    scenario_end(&world);
    return 0;
}
