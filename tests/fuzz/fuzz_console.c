// Console lines, with the JSON in them. A line that is refused must change nothing.
#include "sim/hash.h"
#include "support/busy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// These may rightly take minutes.
static bool is_long_work(Slice line) {
    line = text_without_byte_order_mark(line);
    Slice verb = text_take_word(&line);
    return text_is(verb, "tick") || text_is(verb, "walk") || text_is(verb, "fill");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Scenario world = scenario_start(NULL, "void");
    busy_build(&world);
    Slice line = {(const char *)data, size};
    uint64_t before = sim_hash(world.sim);
    Json *result = is_long_work(line) ? NULL : console_run(&world.console, line);
    if (result && !console_succeeded(result) && sim_hash(world.sim) != before)
        abort();
    json_object_put(result);
    run(&world, "tick 2\nlight 0 1 1");
    scenario_end(&world);
    return 0;
}
