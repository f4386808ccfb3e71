#include "rules/ghosts/ghosts.h"

#include "rules/ghosts/haunting.h"
#include "rules/ghosts/respawn.h"
#include "rules/ghosts/vigil.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/shift/lobby.h"
#include "sim/bodiless.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/worlds.h"

#include <stdio.h>

// Long enough to see oneself fall.
enum { TICKS_TO_RISE = 3 * TICKS_PER_SECOND };

DEFINE_FIELDS(Rising, rising, RISING_FIELDS, .tick = 0);
DEFINE_FIELDS(Ghost, ghost, GHOST_FIELDS, .body = 0);
DEFINE_FIELDS(Afterlife, afterlife, AFTERLIFE_FIELDS, .body = 0);

bool ghosts_count_as_dead(const Sim *sim, EntityRef entity) {
    return ghost_of(sim->entities, entity) || health_dead(sim, entity);
}

static void hand_on_absence(Sim *sim, EntityRef from, Sim *there, EntityRef to) {
    if (entity_has(sim->entities, from, &away_fields))
        entity_flag(there->entities, to, &away_fields, true);
}

EntityRef ghosts_emerge(Sim *sim, EntityRef body, const char *archetype) {
    Place place = *place_of(sim->entities, body);
    place.position = items_position(sim, body);
    EntityRef ghost = sim_spawn_named(sim, archetype, place.position);
    if (!ghost.slot)
        return ghost;
    Label label = {0};
    snprintf(label.name.bytes, sizeof label.name.bytes, "%s", sim_title(sim, body));
    *label_add(sim->entities, ghost) = label;
    *place_edit(sim->entities, ghost) = place;
    hand_on_absence(sim, body, sim, ghost);
    rising_drop(sim->entities, body);
    players_move_into(sim, body, ghost);
    return ghost;
}

// Makes a ghost of a body's player at once, dead or not: for before a body is removed. It does
// nothing if the body is nobody's, or is a ghost. Returns what the player now is.
static EntityRef ghosts_release(Sim *sim, EntityRef body) {
    if (!player_of(sim->entities, body) || ghost_of(sim->entities, body))
        return body;
    EntityRef ghost = ghosts_emerge(sim, body, "ghost");
    if (!ghost.slot)
        return body;
    ghost_add(sim->entities, ghost)->body = body.id;
    return ghost;
}

void ghosts_send(Sim *sim, EntityRef ghost, Sim *there, Place place) {
    if (there == sim) {
        if (fields_differing(&place_fields, place_of(sim->entities, ghost), &place))
            *place_edit(sim->entities, ghost) = place;
        return;
    }
    // It carries nothing and is nowhere in space, so it needs no ferry.
    EntityRef arrived = sim_restore(there, ghost.id, ghost.slot->archetype);
    ComponentSet left = ghost.slot->has;
    for (ComponentId component = 0; set_take(&left, &component);)
        memcpy(component_add(there->entities, arrived, component),
               component_read(sim->entities, ghost, component),
               sim->content->schema.components[component]->size);
    *place_edit(there->entities, arrived) = place;
    sim_remove(sim, ghost.id);
    sim_reindex(there, arrived);
}

void ghosts_enter(Sim *sim, EntityRef ghost, Sim *there, EntityRef body) {
    hand_on_absence(sim, ghost, there, body);
    ghosts_send(sim, ghost, there, *place_of(there->entities, body));
    players_move_into(there, sim_find(there, ghost.id), body);
    sim_remove(there, ghost.id);
    // Or it would walk on to wherever its mind was taking it.
    Motion *motion = motion_edit(there->entities, body);
    if (motion)
        motion->wish = vec3(0, 0, 0);
    sim_reindex(there, body);
}

static bool is_vacant(const Sim *sim, EntityRef body) {
    return body.slot && !health_dead(sim, body) && !player_of(sim->entities, body) &&
           !entity_has(sim->entities, body, &away_fields);
}

bool ghosts_may_take(const Sim *sim, EntityRef body) {
    return is_vacant(sim, body) && machine_is(sim, body, "npc") &&
           !machine_is(sim, body, "hostile");
}

static bool apply_rise(Sim *sim, const Rise *rise, EntityId *result, Error *error) {
    EntityRef body;
    if (!sim_require(sim, rise->entity, &body, error))
        return false;
    if (!player_of(sim->entities, body) || !ghosts_count_as_dead(sim, body))
        return error_set(error, "only a dead player can become a ghost");
    *result = ghosts_release(sim, body).id;
    return true;
}
DEFINE_COMMAND(Rise, rise, RISE_FIELDS, .entity = 0);

static bool apply_possess(Sim *sim, const Possess *possess, EntityId *result, Error *error) {
    EntityRef ghost;
    if (!sim_require(sim, possess->entity, &ghost, error))
        return false;
    const Ghost *own = ghost_of(sim->entities, ghost);
    if (!own || !player_of(sim->entities, ghost) || vigil_of(sim->entities, ghost))
        return error_set(error, "Only a ghost can do that");
    Sim *there = worlds_holding(sim, possess->body);
    EntityRef body = there ? sim_find(there, possess->body) : (EntityRef){0};
    if (!there || !(body.id == own->body ? is_vacant(there, body) : ghosts_may_take(there, body)))
        return error_set(error, "That body cannot be taken over");
    Sim *grave = worlds_holding(sim, own->body);
    if (grave && health_dead(grave, sim_find(grave, own->body)))
        machine_tell(grave, sim_find(grave, own->body), "abandon");
    ghosts_enter(sim, ghost, there, body);
    *result = body.id;
    return true;
}
DEFINE_COMMAND(Possess, possess, POSSESS_FIELDS, .entity = 0);

static void watch_over(Sim *sim, EntityRef body) {
    const Rising *rising = rising_of(sim->entities, body);
    if (!health_dead(sim, body) || entity_has(sim->entities, body, &away_fields))
        rising_drop(sim->entities, body);
    else if (!rising)
        rising_add(sim->entities, body)->tick = sim->state.tick + TICKS_TO_RISE;
    else if (sim->state.tick >= rising->tick)
        ghosts_release(sim, body);
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        watch_over(sim, each.entity);
    haunting_step(sim);
    respawn_step(sim);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    if (!ghosts_count_as_dead(sim, player) || vigil_of(sim->entities, player))
        return;
    const Ghost *ghost = ghost_of(sim->entities, player);
    EntityId body = ghost ? ghost->body : player.id;
    const Sim *there = worlds_holding(sim, body);
    briefing->put(briefing, &afterlife_fields,
                  &(Afterlife){there ? body : 0, there && is_vacant(there, sim_find(there, body)),
                               lobby_allows_restart(there ? there : sim)});
}

const Family ghosts_family = {
    .components = (const FieldTable *const[]){&bodiless_fields, &ghost_fields, &rising_fields,
                                              &vigil_fields, &unseen_fields, NULL},
    .commands = (const CommandType *const[]){&keep_vigil_command, &end_vigil_command, NULL},
    .requests = (const CommandType *const[]){&respawn_command, &rise_command, &possess_command,
                                             &haunt_command, &roll_call_command, NULL},
    .news = (const FieldTable *const[]){&afterlife_fields, &mortal_fields, NULL},
    .brief = brief,
    .step = step,
};
