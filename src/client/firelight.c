#include "client/firelight.h"

#include "client/clouds.h"

// One lamp stands for a square of this side in one layer.
enum { PATCH_SIDE = 4, FIRELIGHT_RANGE = 40 };

static Rgbs color_of(uint8_t mark) {
    return rgbs_of(mark % HAZE_LEVELS < HAZE_LEVELS / 2 ? int3(13, 8, 3) : int3(15, 11, 5));
}

// It goes in the burning cell nearest the middle, so it stays put as the fire spreads. Fire above
// fire needs none. Its colour is 0 if there is none.
static Lamp lamp_for(const Haze *haze, const HazeLayer *layer, Cells patch) {
    Int3 middle = int3_add(patch.min, int3(PATCH_SIDE / 2, 0, PATCH_SIDE / 2));
    Lamp lamp = {0};
    int32_t nearest = INT32_MAX;
    BOX_EACH (cell, patch) {
        uint8_t mark = layer->marks.at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK];
        int32_t distance = cells_distance((Cells){cell, cell}, middle);
        if (mark_burns(mark) && distance < nearest &&
            !mark_burns(haze_at(haze, int3_step(cell, FACE_BOTTOM)))) {
            nearest = distance;
            lamp = (Lamp){.cell = cell, .color = color_of(mark)};
        }
    }
    return lamp;
}

static void keep_if_near(Firelight *chosen, Lamp lamp, Vec3 eye) {
    double distance = vec3_distance(cell_middle(lamp.cell), eye);
    size_t at = chosen->count;
    for (; at && vec3_distance(cell_middle(chosen->lamps[at - 1].cell), eye) > distance; at--)
        if (at < FIRE_LAMP_LIMIT)
            chosen->lamps[at] = chosen->lamps[at - 1];
    if (at < FIRE_LAMP_LIMIT)
        chosen->lamps[at] = lamp;
    chosen->count = MIN(chosen->count + 1, FIRE_LAMP_LIMIT);
}

static void choose_in_layer(Firelight *chosen, const Haze *haze, const HazeLayer *layer,
                            Int3 origin, Vec3 eye) {
    for (int z = 0; z < CHUNK_SIDE; z += PATCH_SIDE) {
        for (int x = 0; x < CHUNK_SIDE; x += PATCH_SIDE) {
            Int3 first = int3_add(origin, int3(x, 0, z));
            if (vec3_distance(vec3_of(first), eye) > FIRELIGHT_RANGE)
                continue;
            Lamp lamp =
                lamp_for(haze, layer,
                         (Cells){first, int3_add(first, int3(PATCH_SIDE - 1, 0, PATCH_SIDE - 1))});
            if (lamp.color)
                keep_if_near(chosen, lamp, eye);
        }
    }
}

void firelight_update(Firelight *firelight, const Haze *haze, Vec3 eye, Lights *lights) {
    Firelight chosen = {0};
    TABLE_EACH (entry, &haze->layers) {
        const HazeLayer *layer = entry->pointer;
        if (layer->shows)
            choose_in_layer(&chosen, haze, layer, layer_origin(int3_from_key(entry->key)), eye);
    }
    // Adding first means that what stays never reaches a count of zero.
    for (size_t i = 0; i < chosen.count; i++)
        lights_add_lamp(lights, chosen.lamps[i].cell, chosen.lamps[i].color);
    for (size_t i = 0; i < firelight->count; i++)
        lights_remove_lamp(lights, firelight->lamps[i].cell, firelight->lamps[i].color);
    *firelight = chosen;
}
