#include "rules/health/lungs.h"

#include "rules/health/appetite.h"
#include "rules/health/blows.h"
#include "rules/items/items.h"
#include "rules/waypoints/waypoints.h"
#include "sim/landmark.h"
#include "sim/machine.h"
#include "sim/players.h"

#include <stdio.h>

// The tick of each second on which everyone breathes. No other system is busy then.
enum { BREATHING_TICK = 9 };

DEFINE_FIELDS(Health, health, HEALTH_FIELDS, .limit = 100, .safe_fall = 14);
DEFINE_FIELDS(Protection, protection, PROTECTION_FIELDS, .mask = false);

void health_hurt(Sim *sim, EntityRef entity, double damage) {
    const Health *was = health_of(sim->entities, entity);
    if (!was || was->dead || (damage <= 0 && was->damage == 0))
        return;
    Health *health = health_edit(sim->entities, entity);
    health->damage = CLAMP(health->damage + damage, 0, health->limit);
    health->dead = health->damage >= health->limit;
    if (health->dead && !machine_tell(sim, entity, "die"))
        sim_remove(sim, entity.id);
}

DEFINE_MARKER(prone);
DEFINE_MARKER(cuffed);

double health_wound(Sim *sim, EntityRef entity, Wound wound) {
    if (wound.by)
        sim_offend(sim, (Offence){OFFENCE_ASSAULT, wound.by, entity.id,
                                  place_of(sim->entities, entity)->position});
    health_hurt(sim, entity, wound.damage);
    return 0;
}

static void land(Sim *sim, EntityRef entity) {
    const Health *health = health_of(sim->entities, entity);
    double damage =
        health ? (impact_of(sim->entities, entity)->speed - health->safe_fall) * health->fall_damage
               : 0;
    impact_drop(sim->entities, entity);
    if (damage <= 0)
        return;
    sim_sound_named(sim, "kick", place_of(sim->entities, entity)->position);
    health_hurt(sim, entity, damage);
}

static bool holds_anything(const Sim *sim, EntityRef holder) {
    bool found = false;
    for (int32_t slot = 0; !found && slot < SLOT_LIMIT; slot++)
        found = items_in_slot(sim, holder.id, slot).slot != NULL;
    return found;
}

static void mark_corpse(Sim *sim, EntityRef corpse) {
    Label label = {0};
    snprintf(label.name.bytes, sizeof label.name.bytes, "%.200s's body", sim_title(sim, corpse));
    *label_add(sim->entities, corpse) = label;
    *waypoint_add(sim->entities, corpse) = (Waypoint){int3(255, 104, 96), .beacon = true};
    component_add(sim->entities, corpse, entities_component(sim->entities, &landmark_fields));
}

static void unmark_if_emptied(Sim *sim, EntityRef entity) {
    if (!health_dead(sim, entity) || holds_anything(sim, entity))
        return;
    waypoint_drop(sim->entities, entity);
    component_drop(sim->entities, entity, entities_component(sim->entities, &landmark_fields));
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &impact_fields); cursor_next(&each);)
        land(sim, each.entity);
    if (sim->state.tick % TICKS_PER_SECOND != BREATHING_TICK)
        return;
    for (Cursor each = entities_with(sim->entities, &lungs_fields); cursor_next(&each);)
        lungs_breathe(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &appetite_fields); cursor_next(&each);)
        appetite_grow(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &waypoint_fields); cursor_next(&each);)
        unmark_if_emptied(sim, each.entity);
}

static void leave_corpse(Sim *sim, EntityRef body) {
    items_place(sim, body, place_of(sim->entities, items_root(sim, body))->position);
    EntityRef corpse = {++sim->state.last_entity, NULL};
    entity_create(sim->entities, corpse.id, body.slot->archetype);
    corpse = sim_find(sim, corpse.id);
    ComponentSet left = body.slot->has;
    for (ComponentId component = 0; set_take(&left, &component);) {
        void *copy = component_add(sim->entities, corpse, component);
        memcpy(copy, component_read(sim->entities, body, component),
               sim->content->schema.components[component]->size);
    }
    player_drop(sim->entities, corpse);
    sim_reindex(sim, corpse);
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, body.id, slot);
        if (item.slot)
            items_put(sim, item, corpse, slot);
    }
    if (holds_anything(sim, corpse))
        mark_corpse(sim, corpse);
}

static bool apply_respawn(Sim *sim, const Respawn *respawn, EntityId *result, Error *error) {
    EntityRef body;
    if (!sim_require(sim, respawn->entity, &body, error))
        return false;
    if (!player_of(sim->entities, body) || !health_dead(sim, body) || !sim->kind->player)
        return error_set(error, "only a dead player can start again");
    leave_corpse(sim, body);
    players_start_again(sim, body);
    *result = respawn->entity;
    return true;
}
DEFINE_COMMAND(Respawn, respawn, RESPAWN_FIELDS, .entity = 0);

const Family health_family = {
    .components = (const FieldTable *const[]){&health_fields, &lungs_fields, &protection_fields,
                                              &weapon_fields, &vulnerable_fields, &appetite_fields,
                                              &edible_fields, &prone_fields, &cuffed_fields, NULL},
    .requests = (const CommandType *const[]){&respawn_command, NULL},
    .step = step,
};
