#include "net/haze_codec.h"

void haze_encode(const Haze *haze, Int3 layer, Buffer *out) {
    const HazeLayer *kept = table_pointer(&haze->layers, int3_key(layer));
    const uint8_t *marks = kept ? (const uint8_t *)&kept->marks : NULL;
    for (size_t start = 0, end = 0; marks && start < LAYER_CELLS; start = end) {
        while (end < LAYER_CELLS && marks[end] == marks[start])
            end++;
        put_unsigned(out, end - start);
        put_unsigned(out, marks[start]);
    }
}

bool haze_decode(Haze *haze, const Content *content, Int3 layer, Slice runs, Error *error) {
    uint32_t limit = HAZE_GAS + HAZE_LEVELS * names_count(&content->names[KIND_GAS]);
    HazeMarks marks = {0};
    size_t filled = 0;
    for (Reader reader = {.rest = runs}; reader.rest.size;) {
        uint32_t length = take_below(&reader, LAYER_CELLS - filled + 1);
        uint32_t mark = take_below(&reader, MIN(limit, UINT8_MAX + 1));
        if (reader.failed || (mark > HAZE_CLEAR && mark < HAZE_FIRE))
            return error_set(error, "a layer of haze is malformed");
        memset((uint8_t *)&marks + filled, (int)mark, length);
        filled += length;
    }
    haze_put(haze, layer, &marks);
    return true;
}
