// A spot is the low bits of each coordinate, and stands for the nearest position that has them.
#include "rules/arms/trails.h"

#include "rules/arms/arms.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"

enum { SPOT_BITS = 17, SPOT_SPAN = 1 << SPOT_BITS, STEPS_PER_BLOCK = 256 };

DEFINE_FIELDS(Trail, trail, TRAIL_FIELDS, .spots = {0});

static uint64_t spot_of(Vec3 position) {
    uint64_t spot = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        spot |= (uint64_t)(int64_t)(position.on[axis] * STEPS_PER_BLOCK) % SPOT_SPAN
                << axis * SPOT_BITS;
    return spot;
}

Vec3 trails_shift(const Sim *sim, EntityRef entity, int ago) {
    const Trail *trail = ago ? trail_of(sim->entities, entity) : NULL;
    Vec3 shift = {0};
    if (!trail || (uint64_t)ago >= trail->spots.count)
        return shift;
    uint64_t then = trail->spots.items[ago],
             now = spot_of(place_of(sim->entities, entity)->position);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++, then >>= SPOT_BITS, now >>= SPOT_BITS) {
        int32_t steps = (int32_t)((then - now + SPOT_SPAN / 2) % SPOT_SPAN) - SPOT_SPAN / 2;
        shift.on[axis] = (double)steps / STEPS_PER_BLOCK;
        if (fabs(shift.on[axis]) > REWIND_REACH)
            return vec3(0, 0, 0);
    }
    return shift;
}

static bool is_any_player_armed(Sim *sim) {
    bool armed = false;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        armed = armed || (each.entity.slot->space_handle &&
                          gun_of(sim->entities, hands_held(sim, each.entity)));
    return armed;
}

static bool is_moving(const Sim *sim, EntityRef entity) {
    const Motion *motion = motion_of(sim->entities, entity);
    return motion && vec3_dot(motion->velocity, motion->velocity) > 0;
}

static void start(Sim *sim, EntityRef entity) {
    CountList *spots = &trail_add(sim->entities, entity)->spots;
    uint64_t spot = spot_of(place_of(sim->entities, entity)->position);
    while (spots->count <= REWIND_LIMIT)
        spots->items[spots->count++] = spot;
}

static void follow(Sim *sim, EntityRef entity) {
    uint64_t spot = spot_of(place_of(sim->entities, entity)->position);
    const CountList *before = &trail_of(sim->entities, entity)->spots;
    bool still = true;
    for (int ago = 0; still && ago <= REWIND_LIMIT; ago++)
        still = before->items[ago] == spot;
    if (still) {
        if (!is_moving(sim, entity))
            trail_drop(sim->entities, entity);
        return;
    }
    CountList *spots = &trail_add(sim->entities, entity)->spots;
    memmove(spots->items + 1, spots->items, REWIND_LIMIT * sizeof spot);
    spots->items[0] = spot;
    spots->count = REWIND_LIMIT + 1;
}

void trails_step(Sim *sim) {
    bool wanted = is_any_player_armed(sim);
    for (Cursor each = entities_with(sim->entities, &trail_fields); cursor_next(&each);) {
        if (wanted)
            follow(sim, each.entity);
        else
            trail_drop(sim->entities, each.entity);
    }
    if (!wanted)
        return;
    for (Cursor each = entities_with(sim->entities, &motion_fields); cursor_next(&each);)
        if (!trail_of(sim->entities, each.entity) && health_of(sim->entities, each.entity) &&
            is_moving(sim, each.entity))
            start(sim, each.entity);
}
