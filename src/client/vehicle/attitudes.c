#include "client/vehicle/attitudes.h"

#include "sim/piloting.h"

// Rates a second.
#define SWING_RATE 11.0
#define BANK_RATE 5.0
// Degrees of bank: for each degree that it lags behind its heading, for each block a second that it
// goes sideways, and at most.
#define TURN_BANK 2.4
#define SLIDE_BANK 3.0
#define STEEPEST_BANK 38.0
// Blocks.
#define BOB_HEIGHT 0.035
#define LONGEST_MOVE 4.0

static Rotation turn_about(Vec3 axis, double degrees) {
    double half = degrees / 2 * RADIANS_PER_DEGREE;
    return (Rotation){vec3_scale(axis, sin(half)), cos(half)};
}

static Rotation after(Rotation second, Rotation first) {
    return (Rotation){
        vec3_add(vec3_add(vec3_scale(first.axis, second.w), vec3_scale(second.axis, first.w)),
                 vec3_cross(second.axis, first.axis)),
        second.w * first.w - vec3_dot(second.axis, first.axis)};
}

static Rotation tilt_of_attitude(const Attitude *attitude) {
    Vec3 ahead = yaw_direction(attitude->yaw);
    return after(turn_about(vec3(-ahead.z, 0, ahead.x), attitude->pitch),
                 turn_about(ahead, attitude->bank));
}

Vec3 attitude_offset(const Attitude *attitude, Vec3 local) {
    return rotation_apply(tilt_of_attitude(attitude),
                          vec3_facing(local, yaw_direction(attitude->yaw)));
}

const Attitude *attitudes_find(const Attitudes *attitudes, EntityId craft) {
    VEC_EACH (attitude, attitudes)
        if (attitude->craft == craft)
            return attitude;
    return NULL;
}

static Place place_shown(const Connection *connection, EntityRef craft, double tick) {
    if (connection_steered(connection).id == craft.id)
        return (Place){prediction_position(&connection->prediction), connection->controls.yaw,
                       connection->controls.pitch};
    const Place *latest = place_of(connection->sim->entities, craft);
    Pose pose = tracks_pose(&connection->tracks, craft.id, tick, latest);
    return (Place){pose.position, pose.yaw, latest->pitch};
}

static void follow(Attitude *attitude, Place middle, double seconds) {
    Vec3 moved = vec3_sub(middle.position, attitude->middle);
    if (vec3_length(moved) > LONGEST_MOVE || seconds <= 0) {
        *attitude = (Attitude){attitude->craft, middle.position, middle.yaw, .pitch = middle.pitch};
        return;
    }
    Vec3 ahead = yaw_direction(attitude->yaw);
    double lag = remainder(middle.yaw - attitude->yaw, 360);
    double slide = (moved.z * ahead.x - moved.x * ahead.z) / seconds;
    double bank = CLAMP(TURN_BANK * lag + SLIDE_BANK * slide, -STEEPEST_BANK, STEEPEST_BANK);
    attitude->middle = middle.position;
    attitude->yaw = yaw_normal(attitude->yaw + lag * eased(SWING_RATE, seconds));
    attitude->pitch += (middle.pitch - attitude->pitch) * eased(SWING_RATE, seconds);
    attitude->bank += (bank - attitude->bank) * eased(BANK_RATE, seconds);
    attitude->speed +=
        (vec3_length(moved) / seconds - attitude->speed) * eased(SWING_RATE, seconds);
}

static Attitude *attitude_for(Attitudes *attitudes, EntityId craft, Place middle) {
    const Attitude *known = attitudes_find(attitudes, craft);
    size_t index = known ? (size_t)(known - attitudes->items) : attitudes->count;
    if (!known)
        VEC_PUSH(attitudes, (Attitude){craft, middle.position, middle.yaw, .pitch = middle.pitch});
    return &attitudes->items[index];
}

void attitudes_update(Attitudes *attitudes, Connection *connection, double tick, double seconds) {
    const Sim *sim = connection->sim;
    connection->tracks.pins.count = 0;
    for (Cursor each = entities_with(sim->entities, &helm_fields); cursor_next(&each);) {
        double half =
            sim_middle(sim, each.entity).y - place_of(sim->entities, each.entity)->position.y;
        Place middle = place_shown(connection, each.entity, tick);
        middle.position.y += half;
        Attitude *attitude = attitude_for(attitudes, each.entity.id, middle);
        follow(attitude, middle, seconds);
        attitude->present = true;
        Vec3 foot = vec3_add(attitude->middle, attitude_offset(attitude, vec3(0, -half, 0)));
        if (piloting_depth(sim, place_of(sim->entities, each.entity)->position) > 0)
            foot.y += BOB_HEIGHT * sin(1.4 * connection->now + (double)(each.entity.id % 64));
        VEC_PUSH(&connection->tracks.pins, (Pin){each.entity.id,
                                                 {foot, attitude->yaw, attitude->speed > 0.2},
                                                 tilt_of_attitude(attitude)});
    }
    size_t kept = 0;
    VEC_EACH (attitude, attitudes) {
        bool present = attitude->present;
        attitude->present = false;
        if (present)
            attitudes->items[kept++] = *attitude;
    }
    attitudes->count = kept;
}
