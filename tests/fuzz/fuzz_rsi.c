// Any meta.json is a sheet or an error.
#include "base/os.h"
#include "import/dmi.h"
#include "support/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Slice input = {(const char *)bytes, size};
    Error error;
    static const char *meta, *folder;
    static Pixel pixels[64 * 64];
    if (!meta) {
        meta = test_file("a.rsi/meta.json", "");
        folder = test_path("a.rsi");
        assert_ok(image_write(&(Image){64, 64, pixels}, test_path("a.rsi/a.png"), &error), &error);
    }
    assert_ok(os_write_file(meta, input, FILE_SHARED, &error), &error);
    IconSheet sheet;
    rsi_read(folder, &sheet, &error);
    icon_sheet_free(&sheet);
    return 0;
}
