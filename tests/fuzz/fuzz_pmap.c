// Whatever reads as a map must save, and read back to the same bytes.
#include "fuzz/target.h"
#include "import/map_checks.h"

static void try_input(Slice input) {
    Error error;
    Map *map = pmap_read(test_content(), input, &error);
    if (map && is_quick_to_save(map))
        assert_survives_saving(map);
    map_destroy(map);
}

static void sow(Seeds *seeds) {
    seeds_add_shipped(seeds, "maps", 6000);
    seeds_add_file(seeds, "examples/cove/maps/cove.pmap");
}

DEFINE_TARGET(pmap);
