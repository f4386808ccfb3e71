#include "net/haze_codec.h"

void haze_encode(const Haze *haze, Int3 layer, const HazeMarks *before, Buffer *out) {
    const uint8_t *marks = (const uint8_t *)haze_marks(haze, layer), *old = (const uint8_t *)before;
    if (memcmp(marks, old, LAYER_CELLS) == 0)
        return;
    for (size_t start = 0, done = 0; start < LAYER_CELLS; start = MAX(start + 1, done)) {
        if (marks[start] == old[start])
            continue;
        put_unsigned(out, start - done);
        for (done = start; done < LAYER_CELLS && marks[done] == marks[start];)
            done++;
        put_unsigned(out, done - start);
        put_unsigned(out, marks[start]);
    }
}

bool haze_decode(Haze *haze, const Content *content, Int3 layer, Slice runs, Error *error) {
    uint32_t limit = HAZE_GAS + HAZE_LEVELS * names_count(&content->names[KIND_GAS]);
    HazeMarks marks = *haze_marks(haze, layer);
    size_t filled = 0;
    for (Reader reader = {.rest = runs}; reader.rest.size;) {
        filled += take_below(&reader, LAYER_CELLS - filled + 1);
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
