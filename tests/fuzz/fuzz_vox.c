// Any bytes are a scene or an error.
#include "import/vox.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Slice input = {(const char *)bytes, size};
    Error error;
    Voxels voxels;
    if (vox_parse(input, &voxels, &error))
        free(voxels.cells);
    return 0;
}
