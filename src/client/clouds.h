// client/clouds.h: draws a world's haze: gas as clouds, fire as flames, and either as a mist when
// the eye is in it.
#pragma once
#include "render/scene.h"
#include "sim/sim.h"

// A cell with gas or fire in it.
typedef struct {
    Int3 cell;
    uint8_t mark;
    uint8_t distance; // in steps of its own
    float strength;   // with which it is drawn
} Wisp;

// All zeros is ready for use.
typedef struct {
    VEC(Wisp) found, sorted;
    Mist mist; // follows what is around the eye, a little late
    bool started;
} Clouds;

void clouds_free(Clouds *clouds);
// Leaves out what is at height `cut` or above. `seconds` is the time since the last frame.
void clouds_add(Clouds *clouds, const Sim *sim, const Lights *lights, const Sight *sight,
                int32_t cut, double seconds, Scene *scene);

static inline bool mark_burns(uint8_t mark) {
    return mark >= HAZE_FIRE && mark < HAZE_FIRE + HAZE_LEVELS;
}
