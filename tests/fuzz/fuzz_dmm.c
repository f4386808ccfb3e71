// Whatever imports must make a map that saves and reads back.
#include "import/formats.h"
#include "import/map_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static ImportTables tables;
    Error error;
    if (!tables.listings.count)
        assert_ok(tables_add_packs(&tables, test_content(), &error), &error);
    Json *report = json_object_new_object();
    Map *map = dmm_import(test_content(), &tables, (Slice){(const char *)bytes, size},
                          &(ImportRequest){0}, report, &error);
    if (map && is_quick_to_save(map)) {
        spawn_point_ensure(map);
        assert_survives_saving(map);
    }
    map_destroy(map);
    json_object_put(report);
    return 0;
}
