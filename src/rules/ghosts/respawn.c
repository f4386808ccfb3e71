#include "rules/ghosts/respawn.h"

#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/vigil.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/shift/lobby.h"
#include "rules/waypoints/waypoints.h"
#include "sim/landmark.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/worlds.h"

#include <stdio.h>

// The tick of each second on which corpses are looked over.
enum { CORPSE_TICK = 9 };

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
    entity_flag(sim->entities, corpse, &landmark_fields, true);
}

static void unmark_if_emptied(Sim *sim, EntityRef entity) {
    if (!health_dead(sim, entity) || holds_anything(sim, entity))
        return;
    waypoint_drop(sim->entities, entity);
    entity_flag(sim->entities, entity, &landmark_fields, false);
}

void respawn_step(Sim *sim) {
    if (sim->state.tick % TICKS_PER_SECOND != CORPSE_TICK)
        return;
    for (Cursor each = entities_with(sim->entities, &waypoint_fields); cursor_next(&each);)
        unmark_if_emptied(sim, each.entity);
}

static void leave_corpse(Sim *sim, EntityRef body) {
    items_place(sim, body, items_position(sim, body));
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
    machine_tell(sim, corpse, "abandon");
}

typedef struct {
    Sim *sim;
    EntityRef entity;
} Whereabouts;

// A body that is nobody's stands for the ghost that left it.
static Whereabouts find_player(Sim *sim, EntityRef named) {
    Whereabouts found = {sim, named};
    VEC_EACH (world, worlds_of(sim))
        for (Cursor each = entities_with((*world)->entities, &ghost_fields); cursor_next(&each);)
            if (ghost_of((*world)->entities, each.entity)->body == named.id &&
                !player_of(sim->entities, named))
                found = (Whereabouts){*world, each.entity};
    return found;
}

// Puts a ghost back in its body, if that still lies dead somewhere.
static Whereabouts lay_to_rest(Whereabouts ghost) {
    EntityId id = ghost_of(ghost.sim->entities, ghost.entity)->body;
    Sim *there = worlds_holding(ghost.sim, id);
    EntityRef body = there ? sim_find(there, id) : (EntityRef){0};
    if (!there || !health_dead(there, body) || player_of(there->entities, body))
        return ghost;
    ghosts_enter(ghost.sim, ghost.entity, there, body);
    return (Whereabouts){there, body};
}

static bool apply_respawn(Sim *sim, const Respawn *respawn, EntityId *result, Error *error) {
    EntityRef named;
    if (!sim_require(sim, respawn->entity, &named, error))
        return false;
    Whereabouts dead = find_player(sim, named);
    if (!player_of(dead.sim->entities, dead.entity) || vigil_of(dead.sim->entities, dead.entity) ||
        !ghosts_count_as_dead(dead.sim, dead.entity) || !sim->kind->player)
        return error_set(error, "only a dead player can start again");
    const Ghost *ghost = ghost_of(dead.sim->entities, dead.entity);
    const Sim *grave = ghost ? worlds_holding(sim, ghost->body) : NULL;
    if (!lobby_allows_restart(grave ? grave : dead.sim))
        return error_set(error, "Nobody starts again until the next round");
    if (ghost)
        dead = lay_to_rest(dead);
    if (!ghost_of(dead.sim->entities, dead.entity))
        leave_corpse(dead.sim, dead.entity);
    lobby_start_again(dead.sim, dead.entity);
    // It may not be the world that the command came to.
    sim_settle(dead.sim);
    worlds_share_numbers(dead.sim);
    *result = dead.entity.id;
    return true;
}
DEFINE_COMMAND(Respawn, respawn, RESPAWN_FIELDS, .entity = 0);
