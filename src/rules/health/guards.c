#include "rules/health/guards.h"

// The sines of the angles beyond which an attacker is behind it, and above it.
#define BEHIND 0.17
#define ABOVE 0.5

DEFINE_FIELDS(Guard, guard, GUARD_FIELDS, .takes = 1);

static bool finds_soft_side(const Sim *sim, EntityRef entity, const Guard *guard, EntityId by) {
    const Place *own = place_of(sim->entities, entity),
                *other = place_of(sim->entities, sim_find(sim, by));
    if (!other)
        return guard->soft_back || guard->soft_top;
    Vec3 way = vec3_sub(other->position, own->position);
    double distance = vec3_length(way);
    return (guard->soft_back && vec3_dot(way, yaw_direction(own->yaw)) < -BEHIND * distance) ||
           (guard->soft_top && way.y > ABOVE * distance);
}

double guards_let_through(Sim *sim, EntityRef entity, const Wound *wound) {
    const Guard *guard = guard_of(sim->entities, entity);
    if (!guard || wound->damage <= 0 || finds_soft_side(sim, entity, guard, wound->by))
        return wound->damage;
    if (guard->takes < 0.5)
        sim_sound(sim, guard->sound, place_of(sim->entities, entity)->position);
    return wound->damage * guard->takes;
}
