#include "client/weather.h"

#include "sim/ground.h"

// Blocks a second; how often the satellite comes over in a day; and degrees across.
#define CLOUD_SPEED 1.6
#define PASSES_PER_DAY 7
#define MOON_DEGREES 7.5
#define SATELLITE_DEGREES 5.5
enum { DEPTH_LIMIT = 96 };

static SkyPicture picture_of(const Sim *sim, NameId sprite, Vec3 direction, double degrees) {
    return (SkyPicture){direction, sprite ? degrees : 0,
                        sprite_cell(&sim->content->sprites[sprite], 0, VIEW_FRONT)};
}

Daylight weather_daylight(const Sim *sim, double tick, const Camera *camera) {
    if (sim->kind->day == 0)
        return (Daylight){0};
    double hour = ground_hour(sim, tick);
    Daylight daylight = daylight_from(ground_sun(hour), camera->range);
    daylight.turned = 15 * hour;
    daylight.drifted = CLOUD_SPEED * tick / TICKS_PER_SECOND;
    daylight.moon = picture_of(sim, sim->kind->moon, vec3_scale(daylight.sun, -1), MOON_DEGREES);
    // From the north-west to the south-east, passing a little to one side.
    Vec3 orbit = yaw_direction(15 * hour * PASSES_PER_DAY);
    daylight.satellite = picture_of(
        sim, sim->kind->satellite,
        vec3(0.6 * orbit.x - 0.224 * orbit.z, -0.96 * orbit.z, 0.8 * orbit.x + 0.168 * orbit.z),
        SATELLITE_DEGREES);
    Int3 cell = vec3_cell(camera->eye);
    int depth = 0;
    for (; depth < DEPTH_LIMIT && grid_liquid(sim->grid, cell); depth++)
        cell.y++;
    if (depth)
        daylight_submerge(&daylight, cell.y - camera->eye.y);
    return daylight;
}
