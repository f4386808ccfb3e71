#include "world/haze.h"

void haze_free(Haze *haze) {
    table_free_pointers(&haze->layers);
    VEC_FREE(&haze->changes);
}

const HazeMarks *haze_marks(const Haze *haze, Int3 layer) {
    static const HazeMarks outside = {0};
    const HazeLayer *kept = table_pointer(&haze->layers, int3_key(layer));
    return kept ? &kept->marks : &outside;
}

void haze_put(Haze *haze, Int3 layer, const HazeMarks *marks) {
    HazeLayer *kept = table_pointer(&haze->layers, int3_key(layer));
    if (memcmp(haze_marks(haze, layer), marks, sizeof *marks) == 0)
        return;
    if (haze->watched)
        VEC_PUSH(&haze->changes, (HazeChange){layer, *haze_marks(haze, layer)});
    uint8_t highest = 0;
    for (int z = 0; z < CHUNK_SIDE; z++)
        for (int x = 0; x < CHUNK_SIDE; x++)
            highest = MAX(highest, marks->at[z][x]);
    if (highest == HAZE_OUTSIDE) {
        table_remove(&haze->layers, int3_key(layer));
        free(kept);
        return;
    }
    if (!kept)
        table_set_pointer(&haze->layers, int3_key(layer), kept = NEW(HazeLayer));
    *kept = (HazeLayer){*marks, highest >= HAZE_FIRE};
}

uint8_t haze_at(const Haze *haze, Int3 cell) {
    const HazeLayer *layer = table_pointer(&haze->layers, int3_key(layer_of(cell)));
    return layer ? layer->marks.at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] : HAZE_OUTSIDE;
}
