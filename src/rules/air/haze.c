// Works out what can be seen and heard of the air.
#include "rules/air/rooms.h"

// Thinner air carries no sound.
#define SILENT_KPA 5.0
// Each level of a cloud is this many times as thick as the one before.
#define LEVEL_RATIO 3.0

static uint8_t mark_of(const Content *content, uint32_t width, const Mixture *mixture) {
    double kelvin = mixture_kelvin(content, mixture);
    double kpa_each = GAS_CONSTANT * kelvin / 1000 / CELL_LITRES; // for a millimole
    const Gas *fuel = &content->gases[mixture_fuel(content, mixture)];
    if (fuel->burns_with && kelvin > fuel->ignites_kelvin) {
        double level = HAZE_LEVELS * (kelvin - fuel->ignites_kelvin) /
                       MAX(fuel->fiercest_kelvin - fuel->ignites_kelvin, 1);
        return (uint8_t)(HAZE_FIRE + MIN(level * 2, HAZE_LEVELS - 1));
    }
    uint8_t mark =
        (double)amounts_total(mixture) * kpa_each < SILENT_KPA ? HAZE_VACUUM : HAZE_CLEAR;
    double thickest = 1;
    for (NameId gas = 1; gas < width; gas++) {
        double shows = content->gases[gas].shows_kpa;
        double thickness = shows > 0 ? (double)mixture->of[gas] * kpa_each / shows : 0;
        if (thickness <= thickest)
            continue;
        thickest = thickness;
        int level = 0;
        for (; level < HAZE_LEVELS - 1 && thickness >= LEVEL_RATIO; level++)
            thickness /= LEVEL_RATIO;
        mark = (uint8_t)(HAZE_GAS + HAZE_LEVELS * (int)gas + level);
    }
    return mark;
}

void air_refresh_haze(Sim *sim) {
    Air *air = sim->air;
    if (!air)
        return;
    VEC_EACH (each, &air->stale_haze) {
        AirLayer *layer = *each;
        HazeMarks marks = {0};
        for (int z = 0; z < CHUNK_SIDE; z++) {
            for (uint32_t bits = layer->kept[z]; bits; bits &= bits - 1) {
                int x = __builtin_ctz(bits);
                Mixture mixture =
                    strip_mixture(air, layer->strips[z][x / STRIP_CELLS], x % STRIP_CELLS);
                marks.at[z][x] = mark_of(sim->content, air->width, &mixture);
            }
        }
        haze_put(&sim->haze, layer->at, &marks);
        layer->haze_stale = false;
    }
    air->stale_haze.count = 0;
}
