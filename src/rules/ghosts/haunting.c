#include "rules/ghosts/haunting.h"

#include "rules/ghosts/ghosts.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/jobs/jobs.h"
#include "sim/worlds.h"

#include <stdio.h>

// In heights of a person: where it hovers, low enough to see through a door; and how far it keeps
// from a wall.
#define BEHIND 2.0
#define ASIDE 0.7
#define ABOVE 0.3
#define WALL_GAP 0.25

DEFINE_FIELDS(Mortal, mortal, MORTAL_FIELDS, .entity = 0);

Vec3 haunting_spot(const Sim *sim, Vec3 foot, double yaw) {
    double height = sim->kind->person_size.y;
    Vec3 offset = vec3_add(vec3_scale(yaw_direction(yaw), -BEHIND * height),
                           vec3_scale(yaw_direction(yaw + 90), ASIDE * height));
    offset.y = ABOVE * height;
    double length = vec3_distance(offset, vec3(0, 0, 0));
    RayHit hit;
    if (collide_ray(sim->grid, sim_eye_over(sim, foot), vec3_scale(offset, 1 / length),
                    length + WALL_GAP * height, &hit))
        offset = vec3_scale(offset, MAX(hit.distance - WALL_GAP * height, 0) / length);
    return vec3_add(foot, offset);
}

static bool is_crew(const Sim *sim, EntityRef entity) {
    return entity_has(sim->entities, entity, &person_fields) &&
           !entity_has(sim->entities, entity, &away_fields);
}

// Returns false if there is no such one to watch.
static bool go_to(Sim *sim, EntityRef ghost, EntityId id) {
    Sim *there = worlds_holding(sim, id);
    if (!there || !is_crew(there, sim_find(there, id)))
        return false;
    const Place *theirs = place_of(there->entities, items_root(there, sim_find(there, id)));
    Place place = *place_of(sim->entities, ghost);
    place.position = haunting_spot(there, theirs->position, place.yaw);
    ghosts_send(sim, ghost, there, place);
    return true;
}

static bool require_ghost(const Sim *sim, EntityId id, EntityRef *ghost, Error *error) {
    return sim_require(sim, id, ghost, error) &&
           (ghost_of(sim->entities, *ghost) || error_set(error, "Only a ghost can do that"));
}

static bool apply_haunt(Sim *sim, const Haunt *haunt, EntityId *result, Error *error) {
    EntityRef ghost;
    if (!require_ghost(sim, haunt->entity, &ghost, error))
        return false;
    if (haunt->target && !go_to(sim, ghost, haunt->target))
        return error_set(error, "There is no such person");
    Sim *there = worlds_holding(sim, *result = haunt->entity);
    ghost_edit(there->entities, sim_find(there, haunt->entity))->follows =
        haunt->follow ? haunt->target : 0;
    return true;
}
DEFINE_COMMAND(Haunt, haunt, HAUNT_FIELDS, .follow = true);

static Mortal describe(const Sim *sim, EntityRef person) {
    const Employee *employee = employee_of(sim->entities, person);
    Mortal mortal = {.entity = person.id,
                     .job = employee ? employee->job : 0,
                     .vacant = ghosts_may_take(sim, person),
                     .played = player_of(sim->entities, person) != NULL};
    snprintf(mortal.name.bytes, sizeof mortal.name.bytes, "%s", sim_title(sim, person));
    return mortal;
}

static bool apply_roll_call(Sim *sim, const RollCall *call, EntityId *result, Error *error) {
    EntityRef ghost;
    if (!require_ghost(sim, *result = call->entity, &ghost, error))
        return false;
    if (sim->state.tick < ghost_of(sim->entities, ghost)->listed)
        return true;
    ghost_edit(sim->entities, ghost)->listed = sim->state.tick + TICKS_PER_SECOND;
    Audience audience = {.player = ghost.id};
    sim_tell(sim, audience, &mortal_fields, &(Mortal){0});
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &person_fields); cursor_next(&each);) {
            if (!is_crew(*world, each.entity) || health_dead(*world, each.entity))
                continue;
            Mortal mortal = describe(*world, each.entity);
            sim_tell(sim, audience, &mortal_fields, &mortal);
        }
    return true;
}
DEFINE_COMMAND(RollCall, roll_call, ROLL_CALL_FIELDS, .entity = 0);

void haunting_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &ghost_fields); cursor_next(&each);) {
        EntityId target = ghost_of(sim->entities, each.entity)->follows;
        if (target && (entity_has(sim->entities, each.entity, &away_fields) ||
                       !go_to(sim, each.entity, target)))
            ghost_edit(sim->entities, each.entity)->follows = 0;
    }
}
