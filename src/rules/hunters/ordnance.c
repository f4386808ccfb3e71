#include "rules/hunters/ordnance.h"

#include "rules/arms/projectiles.h"
#include "rules/minds/senses.h"
#include "rules/minds/spots.h"
#include "sim/events.h"
#include "sim/walking.h"

// Each round of leading a target comes nearer to where the two will meet.
enum { LEADING_ROUNDS = 3 };

DEFINE_FIELDS(Launcher, launcher, LAUNCHER_FIELDS, .count = 1, .fan = 10, .lead = 1, .muzzle = 1);
DEFINE_FIELDS(Warhead, warhead, WARHEAD_FIELDS, .damage = 30, .radius = 4, .push = 8);

void ordnance_fire(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    Launcher *launcher = launcher_edit(sim->entities, entity);
    if (launcher)
        launcher->due = true;
}

void ordnance_burst(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    Warhead *warhead = warhead_edit(sim->entities, entity);
    if (warhead)
        warhead->due = true;
}

// With no target it fires straight ahead.
static Vec3 line_of_fire(const Sim *sim, EntityRef entity, const Launcher *launcher, double speed) {
    EntityRef target = senses_target(sim, entity);
    const Place *place = place_of(sim->entities, entity);
    if (!target.slot)
        return look_direction(place->yaw, place->pitch);
    const Motion *motion = motion_of(sim->entities, target);
    Vec3 now = vec3_sub(sim_middle(sim, target), sim_middle(sim, entity)), way = now;
    for (int round = 0; motion && round < LEADING_ROUNDS; round++)
        way = vec3_add(
            now, vec3_scale(motion->velocity,
                            launcher->lead * MAX(vec3_length(way) - launcher->muzzle, 0) / speed));
    return way;
}

static void launch(Sim *sim, EntityRef entity) {
    Launcher launcher = *launcher_of(sim->entities, entity);
    launcher_edit(sim->entities, entity)->due = false;
    const Projectile *kind =
        launcher.fires ? archetype_component(sim->content, launcher.fires, &projectile_fields)
                       : NULL;
    if (!kind)
        return;
    Vec3 from = sim_middle(sim, entity), way = line_of_fire(sim, entity, &launcher, kind->speed);
    sim_sound(sim, launcher.sound, from);
    for (int32_t i = 0; i < launcher.count; i++) {
        Place muzzle = {
            .yaw = yaw_normal(direction_yaw(way) + launcher.fan * (i - (launcher.count - 1) / 2.0)),
            .pitch = direction_pitch(way)};
        muzzle.position =
            vec3_add(from, vec3_scale(look_direction(muzzle.yaw, muzzle.pitch), launcher.muzzle));
        if (spots_are_joined(sim, from, muzzle.position, entity.id, false))
            projectiles_fire(sim, launcher.fires, muzzle, entity.id, 0);
    }
}

static void strike(Sim *sim, EntityRef victim, const Warhead *warhead, Vec3 centre) {
    if (!health_of(sim->entities, victim))
        return;
    Vec3 middle = sim_middle(sim, victim), away = vec3_sub(middle, centre);
    double share = 1 - box_distance(sim_body_box(sim, victim), centre) / warhead->radius / 2;
    if (share < 0.5 || !spots_are_joined(sim, centre, middle, victim.id, false))
        return;
    if (walker_of(sim->entities, victim) && !mind_of(sim->entities, victim))
        walking_carry(sim, victim,
                      vec3_scale(away, share * warhead->push / MAX(vec3_length(away), 0.1)));
    health_wound(sim, victim, (Wound){.kind = HARM_BRUTE, .damage = share * warhead->damage});
}

static void burst(Sim *sim, EntityRef entity) {
    Warhead warhead = *warhead_of(sim->entities, entity);
    Vec3 centre = sim_middle(sim, entity);
    sim_remove(sim, entity.id);
    sim_sound(sim, warhead.sound, centre);
    sim_emit(sim, &burst_fields, &(Burst){BURST_BLAST, centre, FACE_TOP, warhead.radius, 0});
    EntityIds near = {0};
    SpaceSearch search = space_near(&sim->space, box_grow((Box){centre, centre}, warhead.radius));
    for (const Occupant *other; (other = space_next(&search));)
        VEC_PUSH(&near, other->id);
    entity_ids_sort(&near);
    VEC_EACH (id, &near)
        strike(sim, sim_find(sim, *id), &warhead, centre);
    VEC_FREE(&near);
}

void ordnance_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &launcher_fields); cursor_next(&each);)
        if (launcher_of(sim->entities, each.entity)->due)
            launch(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &warhead_fields); cursor_next(&each);)
        if (warhead_of(sim->entities, each.entity)->due)
            burst(sim, each.entity);
}
