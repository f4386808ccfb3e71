// An import table, which must then be safe to import with.
#include "fuzz/target.h"
#include "import/formats.h"

static void try_input(Slice input) {
    static const char map[] = "\"a\" = (/obj/machinery/door/airlock{dir = 4},/obj/structure/cable,"
                              "/turf/open/floor,/area/station)\n(1,1,1) = {\"\naa\n\"}";
    ImportTables tables = {0};
    Error error;
    if (tables_add(&tables, test_content(), "a.json", input, &error))
        map_destroy(
            dmm_import(test_content(), &tables, slice_of(map), &(ImportRequest){0}, NULL, &error));
    tables_free(&tables);
}

static void sow(Seeds *seeds) {
    seeds_add_shipped(seeds, "import", 12000);
}

DEFINE_TARGET(tables);
