// Whatever reads as a model must be safe to draw, and read back the same once written.
#include "content/model_checks.h"
#include "fuzz/target.h"

static void try_input(Slice input) {
    assert_read_safely(input);
}

static void sow(Seeds *seeds) {
    seeds_add_shipped(seeds, "models", 8000);
}

DEFINE_TARGET(model);
