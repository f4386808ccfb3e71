// Whatever reads as a map must save, and read back to the same bytes.
#include "import/map_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Error error;
    Map *map = pmap_read(test_content(), (Slice){(const char *)bytes, size}, &error);
    if (map && is_quick_to_save(map))
        assert_survives_saving(map);
    map_destroy(map);
    return 0;
}
