#include "rules/minds/deeds.h"

#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/minds/senses.h"
#include "rules/minds/steer.h"
#include "rules/vehicles/vehicles.h"
#include "sim/machine.h"
#include "sim/walking.h"
#include "world/collide.h"

// Where a blow lands, as a share of the height of the creature that strikes it.
#define JAW_HEIGHT 0.75

// Every action has the same parameters, and few need them all.
#define DEED(name) \
    static void name(Sim *sim, EntityRef creature, __attribute__((unused)) EntityRef actor)

static void keep_in_mind(Sim *sim, EntityRef creature, EntityId target) {
    Mind *mind = mind_edit(sim->entities, creature);
    if (mind)
        mind->target = target;
}

DEED(target_prey) {
    keep_in_mind(sim, creature, senses_prey(sim, creature));
}

DEED(target_threat) {
    keep_in_mind(sim, creature,
                 senses_threat(sim, creature, place_of(sim->entities, creature)->position));
}

// Whoever shoots from a craft is not the one to chase.
DEED(target_actor) {
    keep_in_mind(sim, creature, actor.slot ? items_root(sim, actor).id : 0);
}

DEED(call_kin) {
    EntityId target = senses_target(sim, creature).id;
    Neighbours kin = senses_kin(sim, creature);
    for (EntityRef other; target && (other = neighbours_next(&kin)).slot;) {
        Mind *mind = mind_edit(sim->entities, other);
        if (mind) {
            mind->target = target;
            mind->alarmed = true;
        }
    }
}

DEED(remember_spot) {
    steer_add(sim->entities, creature)->spot = place_of(sim->entities, creature)->position;
}

DEED(leap) {
    const Steer *steer = steer_of(sim->entities, creature);
    if (steer)
        steer_fling(sim, creature,
                    vec3_scale(yaw_direction(place_of(sim->entities, creature)->yaw), steer->speed),
                    steer->hop);
}

// It rises as fast as it goes.
DEED(recoil) {
    const Steer *steer = steer_of(sim->entities, creature);
    if (steer && actor.slot && sim->kind->gravity > 0)
        steer_fling(sim, creature,
                    vec3_scale(yaw_direction(place_of(sim->entities, actor)->yaw), steer->recoil),
                    steer->recoil * steer->recoil / (2 * sim->kind->gravity));
}

// The blow lands once the machine is at rest, since the victim's may answer it.
DEED(attack) {
    if (attack_of(sim->entities, creature) && senses_at_target(sim, creature))
        attack_edit(sim->entities, creature)->victim = senses_target(sim, creature).id;
}

void deeds_touch(Sim *sim, EntityRef creature) {
    const Attack *blow = attack_of(sim->entities, creature);
    if (blow && blow->armed)
        attack(sim, creature, (EntityRef){0});
}

void deeds_strike(Sim *sim, EntityRef creature) {
    Attack blow = *attack_of(sim->entities, creature);
    attack_edit(sim->entities, creature)->victim = 0;
    attack_edit(sim->entities, creature)->armed = false;
    EntityRef victim = sim_find(sim, blow.victim);
    if (!victim.slot || !victim.slot->space_handle || !health_is_able(sim, creature))
        return;
    Box jaws = sim_body_box(sim, creature);
    Wound bite = {HARM_BRUTE, blow.damage, true, place_of(sim->entities, victim)->position,
                  .by = creature.id};
    bite.point.y = jaws.min.y + JAW_HEIGHT * (jaws.max.y - jaws.min.y);
    sim_sound(sim, blow.sound, place_of(sim->entities, victim)->position);
    if (walker_of(sim->entities, victim))
        walking_carry(sim, victim,
                      vec3_scale(yaw_direction(place_of(sim->entities, creature)->yaw), blow.push));
    vehicles_drain(sim, victim, blow.drains);
    vehicles_hold(sim, victim, blow.holds);
    machine_tell_by(sim, victim, "hit", creature.id);
    health_wound(sim, sim_find(sim, blow.victim), bite);
}

DEED(grab) {
    const Grip *grip = grip_of(sim->entities, creature);
    if (!grip || grip->load || carried_of(sim->entities, creature) ||
        !senses_at_target(sim, creature))
        return;
    EntityRef load = senses_target(sim, creature);
    grip_edit(sim->entities, creature)->load = load.id;
    carried_add(sim->entities, load)->by = creature.id;
}

DEED(release) {
    Grip *grip = grip_edit(sim->entities, creature);
    if (grip)
        grip->load = 0;
}

// A player's body is never removed.
DEED(devour) {
    const Grip *grip = grip_of(sim->entities, creature);
    EntityRef load = sim_find(sim, grip ? grip->load : 0);
    release(sim, creature, actor);
    if (load.slot && load.id != creature.id && !player_of(sim->entities, load))
        sim_remove(sim, load.id);
}

void deeds_carry(Sim *sim, EntityRef load) {
    EntityRef carrier = sim_find(sim, carried_of(sim->entities, load)->by);
    const Grip *grip = grip_of(sim->entities, carrier);
    if (!grip || grip->load != load.id || health_dead(sim, carrier) ||
        !carrier.slot->space_handle || !load.slot->space_handle) {
        carried_drop(sim->entities, load);
        if (walker_of(sim->entities, load) && load.slot->space_handle)
            motion_add(sim->entities, load);
        return;
    }
    Place *place = place_edit(sim->entities, load);
    *place = *place_of(sim->entities, carrier);
    Vec3 offset = vec3_facing(vec3(grip->at.x, grip->at.y, -grip->at.z), yaw_direction(place->yaw));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Box box = sim_body_box(sim, load);
        place->position.on[axis] += collide_sweep(sim->grid, &box, axis, offset.on[axis]);
    }
    motion_drop(sim->entities, load);
    sim_reindex(sim, load);
}

DEED(drop_loot) {
    const Loot *loot = loot_of(sim->entities, creature);
    NameList items = loot ? loot->items : (NameList){0};
    Vec3 position = place_of(sim->entities, creature)->position;
    for (uint32_t i = 0; i < items.count; i++) {
        int32_t amount = 1;
        for (; i + 1 < items.count && items.items[i + 1] == items.items[i]; i++)
            amount++;
        if (!items.items[i])
            continue;
        items_make(sim, items.items[i], amount, (NameList){0}, (EntityRef){0}, position);
        // Each kind falls apart from the others, so that all can be seen.
        walking_carry(sim, sim_find(sim, sim->state.last_entity),
                      vec3_scale(yaw_direction(110.0 * i), 2.5));
    }
}

const ActionType deed_actions[] = {{"target_prey", target_prey},
                                   {"target_threat", target_threat},
                                   {"target_actor", target_actor},
                                   {"call_kin", call_kin},
                                   {"remember_spot", remember_spot},
                                   {"leap", leap},
                                   {"recoil", recoil},
                                   {"attack", attack},
                                   {"grab", grab},
                                   {"release", release},
                                   {"devour", devour},
                                   {"drop_loot", drop_loot},
                                   {0}};
