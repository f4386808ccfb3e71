#include "sim/ground.h"

#include "world/land.h"

// How far from overhead the sun is at noon.
#define SUN_TILT 28.0

bool ground_set_land(Sim *sim, Slice recipe, Error *error) {
    Land *land = land_open(sim->grid, recipe, error);
    if (!land)
        return false;
    grid_set_land(sim->grid, land);
    bulks_mark(&sim->bulks, (Bulk){&land_bulk, int3(0, 0, 0)});
    return true;
}

static bool encode(const Sim *sim, Int3 at, Buffer *out) {
    (void)at;
    if (sim->grid->land)
        put_slice(out, land_recipe(sim->grid->land));
    return sim->grid->land;
}

static void decode(Sim *sim, Int3 at, Reader *reader) {
    Slice recipe = take_slice(reader);
    Error error;
    reader->failed |= !int3_equal(at, int3(0, 0, 0));
    if (!reader->failed && (reader->failed = !ground_set_land(sim, recipe, &error)))
        log_line("%s", error.message);
}

const BulkKind land_bulk = {"land", encode, decode};

double ground_hour(const Sim *sim, double tick) {
    double day = sim->kind->day * TICKS_PER_SECOND;
    return day > 0 ? yaw_normal(
                         15 * (sim->kind->start_hour + sim->state.hours_moved + 24 * tick / day)) /
                         15
                   : 12;
}

Vec3 ground_sun(double hour) {
    Vec3 arc = yaw_direction((hour - 6) * 15), tilt = yaw_direction(SUN_TILT);
    return vec3(-arc.z, arc.x * -tilt.z, arc.x * tilt.x);
}
