// Any text is a map or an error.
#include "base/os.h"
#include "import/formats.h"
#include "support/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Slice input = {(const char *)bytes, size};
    Error error;
    static const char *path;
    static Pixel pixels[64 * 64];
    if (!path) {
        path = test_path("a.tmx");
        assert_ok(image_write(&(Image){64, 64, pixels}, test_path("tilesheet.png"), &error),
                  &error);
    }
    assert_ok(os_write_file(path, input, FILE_SHARED, &error), &error);
    Draft draft = {0};
    Json *report = json_object_new_object();
    map_destroy(tiled_import(test_content(), path, &draft, report, &error));
    draft_free(&draft);
    json_object_put(report);
    return 0;
}
