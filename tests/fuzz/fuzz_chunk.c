// The bytes of a chunk, which a client takes from a server.
#include "support/support.h"
#include "world/grid_codec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Grid *grid = grid_create(test_content());
    grid_watch(grid, WATCH_SAVE);
    Error error;
    Cells cells;
    if (grid_decode(grid, (Slice){(const char *)data, size}, &error) &&
        grid_take_change(grid, WATCH_SAVE, &cells)) {
        // What was accepted must survive being written and read again.
        Buffer first = {0}, second = {0};
        grid_encode(grid, cells, &first);
        if (!grid_decode(grid, buffer_slice(&first), &error))
            abort();
        grid_encode(grid, cells, &second);
        if (first.count != second.count || memcmp(first.items, second.items, first.count) != 0)
            abort();
        VEC_FREE(&first);
        VEC_FREE(&second);
    }
    grid_destroy(grid);
    return 0;
}
