#include "render/daylight.h"

// The share of the range at which the fog begins to close in.
#define CLEAR_SHARE 0.5
// Under water: how far one sees, and the depth at which half the light is left.
#define WATER_RANGE 40.0
#define HALF_LIGHT_DEPTH 36.0
// The sun gives way to the moon at this height, where neither gives any light.
#define CHANGEOVER (-0.07)

typedef struct {
    double height; // of the sun, as its sine
    Vec3 direct, diffuse, zenith, horizon, glow;
    double stars;
} Mood;

// clang-format off
static const Mood moods[] = {
    {-0.30, {{0.16, 0.21, 0.36}}, {{0.15, 0.18, 0.34}}, {{0.02, 0.03, 0.1}}, {{0.07, 0.11, 0.23}}, {{0.07, 0.11, 0.23}}, 1},
    {-0.16, {{0.07, 0.08, 0.13}}, {{0.21, 0.21, 0.36}}, {{0.03, 0.05, 0.16}}, {{0.13, 0.13, 0.28}}, {{0.42, 0.2, 0.26}}, 0.7},
    {CHANGEOVER, {{0, 0, 0}}, {{0.36, 0.31, 0.42}}, {{0.1, 0.14, 0.35}}, {{0.36, 0.28, 0.46}}, {{0.95, 0.42, 0.24}}, 0.15},
    {0.03, {{0.85, 0.4, 0.14}}, {{0.46, 0.41, 0.5}}, {{0.2, 0.3, 0.58}}, {{0.72, 0.53, 0.58}}, {{1, 0.62, 0.22}}, 0},
    {0.17, {{0.85, 0.58, 0.28}}, {{0.52, 0.52, 0.6}}, {{0.25, 0.44, 0.78}}, {{0.8, 0.74, 0.74}}, {{1, 0.82, 0.46}}, 0},
    {0.45, {{0.54, 0.49, 0.38}}, {{0.58, 0.62, 0.72}}, {{0.24, 0.49, 0.9}}, {{0.7, 0.84, 0.96}}, {{0.96, 0.96, 0.92}}, 0},
};
// clang-format on

Daylight daylight_from(Vec3 sun, double range) {
    const Mood *low = moods;
    while (low + 2 < moods + COUNT_OF(moods) && low[1].height < sun.y)
        low++;
    const Mood *high = low + 1;
    double share = CLAMP((sun.y - low->height) / (high->height - low->height), 0, 1);
    return (Daylight){.has_sun = true,
                      .sun = sun,
                      .caster = vec3_scale(sun, sun.y < CHANGEOVER ? -1 : 1),
                      .direct = vec3_mix(low->direct, high->direct, share),
                      .diffuse = vec3_mix(low->diffuse, high->diffuse, share),
                      .zenith = vec3_mix(low->zenith, high->zenith, share),
                      .horizon = vec3_mix(low->horizon, high->horizon, share),
                      .glow = vec3_mix(low->glow, high->glow, share),
                      .fog_start = CLEAR_SHARE * range,
                      .fog_end = range,
                      .stars = low->stars + (high->stars - low->stars) * share};
}

static Vec3 filtered(Vec3 color, Vec3 filter) {
    return vec3(color.x * filter.x, color.y * filter.y, color.z * filter.z);
}

void daylight_submerge(Daylight *daylight, double depth) {
    double left = 1 / (1 + depth / HALF_LIGHT_DEPTH);
    Vec3 light = vec3_scale(vec3_add(daylight->diffuse, vec3_scale(daylight->direct, 0.8)), left);
    daylight->submerged = true;
    daylight->horizon = filtered(light, vec3(0.05, 0.33, 0.42));
    daylight->glow = filtered(light, vec3(0.1, 0.46, 0.5));
    daylight->zenith = filtered(light, vec3(0.22, 0.66, 0.72));
    daylight->direct = filtered(daylight->direct, vec3(0.5, 0.9, 0.9));
    daylight->diffuse = filtered(daylight->diffuse, vec3(0.6, 0.98, 1));
    daylight->fog_start = 0;
    daylight->fog_end = MIN(daylight->fog_end, WATER_RANGE);
    daylight->stars = 0;
}

DaylightUniform daylight_uniform(const Daylight *daylight) {
    const Vec3 colors[] = {daylight->sun,    daylight->caster,  daylight->direct, daylight->diffuse,
                           daylight->zenith, daylight->horizon, daylight->glow};
    DaylightUniform uniform = {0};
    for (size_t row = 0; row < COUNT_OF(colors); row++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            uniform.rows[row][axis] = (float)colors[row].on[axis];
    uniform.rows[0][3] = (float)daylight->fog_start;
    uniform.rows[1][3] = (float)(1 / MAX(daylight->fog_end - daylight->fog_start, 1));
    uniform.rows[2][3] = daylight->submerged;
    return uniform;
}
