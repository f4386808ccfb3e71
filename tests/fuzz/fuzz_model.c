// Whatever reads as a model must be safe to draw, and read back the same once written.
#include "content/model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    assert_read_safely((Slice){(const char *)bytes, size});
    return 0;
}
