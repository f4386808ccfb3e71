// Setting out, coming back, and being brought back after a loss.
#include "rules/missions/missions.h"

#include "rules/crew/mind.h"
#include "rules/hands/terminals.h"
#include "rules/items/stock.h"
#include "rules/minds/spots.h"
#include "rules/tallies/tallies.h"
#include "rules/vehicles/vehicles.h"
#include "sim/players.h"
#include "sim/worlds.h"

#include <stdio.h>

#define SALVAGE_SECONDS 3.0
enum { BERTH_SEARCH = 6 };

DEFINE_FIELDS(MissionBoard, mission_board, MISSION_BOARD_FIELDS, .craft = 0);
DEFINE_FIELDS(Registry, registry, REGISTRY_FIELDS, .owner = {""});
DEFINE_FIELDS(Bound, bound, BOUND_FIELDS, .craft = 0);
DEFINE_FIELDS(Salvage, salvage, SALVAGE_FIELDS, .due = 0);

static bool owns(const Sim *sim, EntityRef person, const Registry *registry) {
    const Player *player = player_of(sim->entities, person);
    return player && registry && strcmp(player->key.bytes, registry->owner.bytes) == 0;
}

EntityRef voyages_own_craft(const Sim *there, const Sim *sim, EntityRef person) {
    EntityRef found = {0};
    for (Cursor each = entities_with(there->entities, &registry_fields); cursor_next(&each);)
        found = owns(sim, person, registry_of(there->entities, each.entity)) ? each.entity : found;
    return found;
}

EntityRef voyages_mother(const Sim *sim, EntityRef person) {
    EntityRef craft = vehicles_of(sim, person),
              mother = craft.slot ? vehicles_mother(sim, craft) : craft;
    return mother.slot ? mother : craft;
}

static void voyages_award(Sim *sim, EntityRef craft) {
    const Content *content = sim->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_MISSION]); id++) {
        const NameList *prizes = &content->missions[id].prizes;
        for (uint32_t i = 0; i < prizes->count && missions_state(sim, id) == MISSION_WON; i++) {
            const Item *item = items_defaults(sim, prizes->items[i]);
            if (item && !stock_count(sim, craft, prizes->items[i], &item->modifiers) &&
                items_room(sim, craft, prizes->items[i], item->modifiers))
                items_make(sim, prizes->items[i], 1, item->modifiers, craft,
                           place_of(sim->entities, craft)->position);
        }
    }
}

static bool has_room(const Sim *sim, EntityRef craft, Vec3 position) {
    Box box = box_grow(box_standing(position, body_of(sim->entities, craft)->size), -0.01);
    if (grid_any_solid(sim->grid, box_cells(box)))
        return false;
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != craft.id && box_meets(other->box, box))
            return false;
    return true;
}

// There, or as near as there is room that can be seen from there.
static void put_craft(Sim *sim, EntityRef craft, Place place) {
    Vec3 best = place.position, up = vec3(0, 0.5, 0);
    double least = INFINITY;
    Cells around = cells_around(int3(0, 0, 0), BERTH_SEARCH);
    BOX_EACH (step, around) {
        Vec3 position = vec3_add(place.position, vec3_of(step));
        double distance = vec3_distance(position, place.position);
        if (distance < least && has_room(sim, craft, position) &&
            spots_are_joined(sim, vec3_add(place.position, up), vec3_add(position, up), 0, false)) {
            least = distance;
            best = position;
        }
    }
    vehicles_put(sim, craft, (Place){best, place.yaw, 0});
}

// The first that is free, or else the first.
static void moor(Sim *sim, EntityRef craft) {
    Crew *crew = crew_of(sim);
    tagged_now(&crew->tagged, sim, content_find(sim->content, KIND_TAG, "mooring"),
               &crew->candidates);
    Place place = crew->candidates.count
                      ? *place_of(sim->entities, sim_find(sim, crew->candidates.items[0]))
                      : players_spawn_place(sim);
    for (size_t i = crew->candidates.count; i--;) {
        const Place *mooring = place_of(sim->entities, sim_find(sim, crew->candidates.items[i]));
        place = has_room(sim, craft, mooring->position) ? *mooring : place;
    }
    put_craft(sim, craft, place);
}

static void put_ashore(Sim *sim, EntityRef person) {
    Place place = players_spawn_place(sim);
    if (vehicles_of(sim, person).slot)
        vehicles_leave(sim, person, place.position);
    *place_edit(sim->entities, person) = place;
    sim_reindex(sim, person);
}

static void arrive(Sim *sim, EntityRef entity, EntityId boarded) {
    const Registry *registry = registry_of(sim->entities, entity);
    EntityRef craft = sim_find(sim, boarded);
    if (!vehicle_of(sim->entities, entity)) {
        if (craft.slot && !vehicles_board(sim, craft, entity, &(Error){""}))
            items_place(sim, entity, place_of(sim->entities, craft)->position);
        return;
    }
    vehicles_resupply(sim, entity);
    if (!registry || !text_is(slice_of(registry->harbour.bytes), world_name(sim))) {
        put_craft(sim, entity, quests_start_place(sim));
        return;
    }
    moor(sim, entity);
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);)
        if (items_within(sim, each.entity, entity.id))
            put_ashore(sim, each.entity);
}

void voyages_settle(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &bound_fields); cursor_next(&each);) {
        Bound bound = *bound_of(sim->entities, each.entity);
        if (!text_is(slice_of(bound.world.bytes), world_name(sim)))
            continue;
        bound_drop(sim->entities, each.entity);
        arrive(sim, each.entity, bound.craft);
    }
}

static void send_to(Sim *sim, EntityRef entity, const char *world, EntityId craft) {
    Bound *bound = bound_add(sim->entities, entity);
    *bound = (Bound){.craft = craft};
    snprintf(bound->world.bytes, sizeof bound->world.bytes, "%s", world);
}

static bool join(Sim *sim, EntityRef person, EntityId id, Error *error) {
    const Sim *there = worlds_holding(sim, id);
    EntityRef craft = there ? sim_find(there, id) : (EntityRef){0};
    if (!there || there == sim || !registry_of(there->entities, craft) ||
        bound_of(there->entities, craft))
        return error_set(error, "That craft is not out on a mission");
    if (!vehicles_has_seat(there, craft))
        return error_set(error, "There is no room aboard");
    send_to(sim, person, world_name(there), id);
    return true;
}

static EntityRef launch_new(Sim *sim, EntityRef person, NameId archetype) {
    EntityRef craft = sim_spawn(sim, archetype, *place_of(sim->entities, person), NULL);
    registry_add(sim->entities, craft)->owner = player_of(sim->entities, person)->key;
    moor(sim, craft);
    return craft;
}

static bool apply_embark(Sim *sim, const Embark *embark, EntityId *result, Error *error) {
    EntityRef person = sim_find(sim, *result = embark->entity);
    if (!terminals_allow(sim, embark->entity, embark->board, BOARD_PANEL, error))
        return false;
    const MissionBoard *board = mission_board_of(sim->entities, sim_find(sim, embark->board));
    board = board ? board
                  : mission_board_of(sim->entities,
                                     entities_first(sim->entities, &mission_board_fields));
    if (!board || !player_of(sim->entities, person) || bound_of(sim->entities, person) ||
        !archetype_component(sim->content, board->craft, &vehicle_fields))
        return error_set(error, "That cannot be done now");
    if (embark->craft)
        return join(sim, person, embark->craft, error);
    if (!embark->mission || missions_state(sim, embark->mission) == MISSION_LOCKED)
        return error_set(error, "That mission is not open yet");
    // One that is still out, with friends or with nobody, is where they must go.
    VEC_EACH (world, worlds_of(sim))
        if (*world != sim && voyages_own_craft(*world, sim, person).slot)
            return join(sim, person, voyages_own_craft(*world, sim, person).id, error);
    EntityRef craft = voyages_own_craft(sim, sim, person);
    craft = craft.slot ? craft : launch_new(sim, person, board->craft);
    if (!vehicles_board(sim, craft, person, error))
        return false;
    vehicles_recall(sim, craft);
    voyages_award(sim, craft);
    Text *harbour = &registry_add(sim->entities, craft)->harbour;
    *harbour = (Text){""};
    snprintf(harbour->bytes, sizeof harbour->bytes, "%s", world_name(sim));
    send_to(sim, craft,
            content_name(sim->content, KIND_WORLD, sim->content->missions[embark->mission].world),
            0);
    *result = craft.id;
    return true;
}
DEFINE_COMMAND(Embark, embark, EMBARK_FIELDS, .entity = 0);

static bool is_alone_aboard(const Sim *sim, EntityRef person, EntityRef craft) {
    bool alone = true;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        alone &= each.entity.id == person.id ||
                 entity_has(sim->entities, each.entity, &away_fields) ||
                 voyages_mother(sim, each.entity).id != craft.id;
    return alone;
}

bool voyages_find_harbour(const Sim *sim, EntityRef person, Text *harbour) {
    const Registry *registry = registry_of(sim->entities, voyages_mother(sim, person));
    *harbour = registry ? registry->harbour : (Text){""};
    VEC_EACH (world, worlds_of(sim))
        if (!harbour->bytes[0] && entities_first((*world)->entities, &mission_board_fields).slot)
            snprintf(harbour->bytes, sizeof harbour->bytes, "%s", world_name(*world));
    return harbour->bytes[0] && !text_is(slice_of(harbour->bytes), world_name(sim)) &&
           entities_first(sim->entities, &quest_fields).slot;
}

static bool apply_resurface(Sim *sim, const Resurface *order, EntityId *result, Error *error) {
    EntityRef person;
    Text harbour;
    if (!sim_require(sim, *result = order->entity, &person, error))
        return false;
    if (!voyages_find_harbour(sim, person, &harbour))
        return error_set(error, "There is no harbour to go back to");
    EntityRef craft = voyages_mother(sim, person);
    if (vehicles_wrecked(sim, craft))
        return error_set(error, "Wait to be salvaged");
    const Registry *registry = registry_of(sim->entities, craft);
    if (registry && (owns(sim, person, registry) || is_alone_aboard(sim, person, craft))) {
        vehicles_recall(sim, craft);
        voyages_award(sim, craft);
        send_to(sim, craft, harbour.bytes, 0);
        return true;
    }
    if (vehicles_of(sim, person).id != craft.id)
        return error_set(error, "Dock first");
    send_to(sim, person, harbour.bytes, 0);
    return true;
}
DEFINE_COMMAND(Resurface, resurface, SURFACE_FIELDS, .entity = 0);

static void charge_salvage(Sim *sim, EntityRef craft) {
    const Registry *registry = registry_of(sim->entities, craft);
    const Sim *harbour = registry ? worlds_find(sim, slice_of(registry->harbour.bytes)) : NULL;
    const MissionBoard *board =
        harbour ? mission_board_of(harbour->entities,
                                   entities_first(harbour->entities, &mission_board_fields))
                : NULL;
    if (board)
        tallies_add(sim, board->currency, -board->salvage);
}

void voyages_salvage(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &vehicle_fields); cursor_next(&each);) {
        EntityRef craft = each.entity;
        if (!craft.slot->space_handle || vehicles_mother(sim, craft).slot ||
            !vehicles_wrecked(sim, craft)) {
            salvage_drop(sim->entities, craft);
            continue;
        }
        if (!salvage_of(sim->entities, craft))
            salvage_add(sim->entities, craft)->due = mind_after(sim, SALVAGE_SECONDS);
        if (sim->state.tick < salvage_of(sim->entities, craft)->due)
            continue;
        salvage_drop(sim->entities, craft);
        charge_salvage(sim, craft);
        vehicles_recall(sim, craft);
        vehicles_resupply(sim, craft);
        vehicles_repair(sim, craft);
        if (entities_first(sim->entities, &mission_board_fields).slot)
            moor(sim, craft);
        else
            put_craft(sim, craft, quests_start_place(sim));
    }
}
