#include "render/water.h"

// The depth at which no daylight is left.
#define DARK_DEPTH 100.0
// The share of a cone, from its rim inwards, over which it grows to its full light.
#define RIM_SOFTNESS 0.7
// The patterns on the rock repeat after this, so that floats stay fine.
#define PATTERN_BLOCKS 4096.0

WaterLamp water_lamp_all_round(Vec3 position, Vec3 color, double reach) {
    return (WaterLamp){
        .position = position, .color = color, .reach = reach, .stop = reach, .rim = -8};
}

static double worth_of(const WaterLamp *lamp, Vec3 eye) {
    return lamp->reach - vec3_distance(lamp->position, eye);
}

void water_offer_lamp(Water *water, WaterLamp lamp, Vec3 eye) {
    int at = water->lamp_count;
    for (; at && worth_of(&water->lamps[at - 1], eye) < worth_of(&lamp, eye); at--)
        if (at < WATER_LAMP_LIMIT)
            water->lamps[at] = water->lamps[at - 1];
    if (at < WATER_LAMP_LIMIT)
        water->lamps[at] = lamp;
    water->lamp_count = MIN(water->lamp_count + 1, WATER_LAMP_LIMIT);
}

double water_daylight(const Water *water, double y) {
    double left = CLAMP(1 - (water->surface - y) / DARK_DEPTH, 0, 1);
    return MIN(1.8 * left * left, 1);
}

bool water_lamp_touches(const WaterLamp *lamp, Vec3 point, double radius) {
    Vec3 way = vec3_sub(point, lamp->position);
    double squared = vec3_dot(way, way), along = vec3_dot(way, lamp->way);
    if (squared > (lamp->reach + radius) * (lamp->reach + radius))
        return false;
    return lamp->rim < 0 || sqrt(MAX(squared - along * along, 0)) * lamp->rim -
                                    along * sqrt(1 - lamp->rim * lamp->rim) <
                                radius;
}

static void set_row(float *row, Vec3 three, double last) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        row[axis] = (float)three.on[axis];
    row[3] = (float)last;
}

WaterUniform water_uniform(const Water *water, Vec3 eye) {
    WaterUniform uniform = {0};
    Vec3 murk = water->murk;
    set_row(uniform.rows[0], murk, water->range > 0 ? 1 / water->range : 0);
    set_row(uniform.rows[1], vec3_scale(murk, 1 / fmax(fmax(murk.x, murk.y), fmax(murk.z, 1e-6))),
            0);
    set_row(uniform.rows[2],
            vec3(fmod(eye.x, PATTERN_BLOCKS), 1 - (water->surface - eye.y) / DARK_DEPTH,
                 fmod(eye.z, PATTERN_BLOCKS)),
            fmod(eye.y, PATTERN_BLOCKS));
    set_row(uniform.rows[3],
            vec3(water_daylight(water, eye.y), 1 / DARK_DEPTH, 4 + 3 * water->lamp_count), 0);
    for (int i = 0; i < water->lamp_count; i++) {
        const WaterLamp *lamp = &water->lamps[i];
        double sharpness = 1 / ((1 - lamp->rim) * RIM_SOFTNESS);
        set_row(uniform.rows[4 + 3 * i], vec3_sub(lamp->position, eye), 1 / lamp->reach);
        set_row(uniform.rows[5 + 3 * i], vec3_scale(lamp->way, sharpness), -lamp->rim * sharpness);
        set_row(uniform.rows[6 + 3 * i], lamp->color, 1 + 0.3 * lamp->stop);
    }
    return uniform;
}
