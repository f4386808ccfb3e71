#include "rules/vehicles/boarding.h"

#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/vehicles/upkeep.h"
#include "sim/events.h"
#include "world/collide.h"

#define LAUNCH_SPEED 6.0
enum { LANDING_RADIUS = 4, BERTH_RADIUS = 4 };

_Static_assert(FIRST_SEAT + SEAT_LIMIT == SLOT_LIMIT, "the crew travel as a holder's contents do");

DEFINE_FIELDS(Slipway, slipway, SLIPWAY_FIELDS, .craft = 0);

EntityRef vehicles_seated(const Sim *sim, EntityRef craft, int32_t seat) {
    EntityRef person = items_in_slot(sim, craft.id, FIRST_SEAT + seat);
    return person.slot && !item_of(sim->entities, person) ? person : (EntityRef){0};
}

static EntityRef on_duty(const Sim *sim, EntityRef craft, int rank) {
    for (int32_t seat = 0; seat < SEAT_LIMIT; seat++) {
        EntityRef person = vehicles_seated(sim, craft, seat);
        if (person.slot && !entity_has(sim->entities, person, &away_fields) &&
            health_is_able(sim, person) && !rank--)
            return person;
    }
    return (EntityRef){0};
}

EntityRef vehicles_pilot(const Sim *sim, EntityRef craft) {
    return on_duty(sim, craft, 0);
}

EntityRef vehicles_gunner(const Sim *sim, EntityRef craft) {
    return on_duty(sim, craft, 1);
}

EntityRef vehicles_mother(const Sim *sim, EntityRef craft) {
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    EntityRef mother = sim_find(sim, upkeep ? upkeep->mother : 0);
    return vehicle_of(sim->entities, mother) && mother.slot->space_handle ? mother : (EntityRef){0};
}

// It is kept in a hold, and is not cargo: a fitting or a tender.
static bool boarding_is_gear(const Sim *sim, EntityRef item) {
    return fitting_of(sim->entities, item) || vehicle_of(sim->entities, item);
}

static int32_t count_aboard(const Sim *sim, EntityRef craft) {
    int32_t count = 0;
    for (int32_t seat = 0; seat < SEAT_LIMIT; seat++)
        count += vehicles_seated(sim, craft, seat).slot != NULL;
    return count;
}

// The first of those slots that is empty, or -1.
static int32_t free_slot(const Sim *sim, EntityRef craft, int32_t from, int32_t end) {
    for (int32_t slot = from; slot < end; slot++)
        if (!items_in_slot(sim, craft.id, slot).slot)
            return slot;
    return -1;
}

bool vehicles_has_seat(const Sim *sim, EntityRef craft) {
    const Vehicle *vehicle = vehicle_of(sim->entities, craft);
    return vehicle && count_aboard(sim, craft) < vehicle->seats &&
           free_slot(sim, craft, FIRST_SEAT, SLOT_LIMIT) >= 0;
}

static void look_as(Sim *sim, EntityRef person, EntityRef craft) {
    Place place = *place_of(sim->entities, craft);
    *place_add(sim->entities, person) = place;
}

// There must be a free seat.
static void seat_in(Sim *sim, EntityRef craft, EntityRef person) {
    EntityRef before = vehicles_of(sim, person);
    work_drop(sim->entities, person);
    items_put(sim, person, craft, free_slot(sim, craft, FIRST_SEAT, SLOT_LIMIT));
    look_as(sim, person, craft);
    upkeep_review(sim, before);
    upkeep_review(sim, craft);
}

bool vehicles_board(Sim *sim, EntityRef craft, EntityRef person, Error *error) {
    if (!vehicle_of(sim->entities, craft) || !craft.slot->space_handle)
        return error_set(error, "That cannot be boarded");
    if (!hands_of(sim->entities, person) || item_of(sim->entities, person) ||
        items_within(sim, craft, person.id))
        return error_set(error, "Only a person can board");
    if (vehicles_of(sim, person).id == craft.id)
        return true;
    if (!vehicles_has_seat(sim, craft))
        return error_set(error, "Every seat is taken");
    for (int32_t slot = 0; !item_of(sim->entities, craft) && slot < POCKET_SLOTS; slot++) {
        EntityRef item = items_in_slot(sim, person.id, slot);
        if (boarding_is_gear(sim, item))
            items_stow(sim, item, craft, &(Error){""});
    }
    seat_in(sim, craft, person);
    sim_sound_named(sim, "craft/hatch", sim_middle(sim, craft));
    return true;
}

void vehicles_leave(Sim *sim, EntityRef person, Vec3 position) {
    EntityRef craft = vehicles_of(sim, person);
    if (!craft.slot)
        return;
    items_place(sim, person, position);
    if (person.slot->space_handle)
        motion_add(sim->entities, person);
    upkeep_review(sim, craft);
}

void vehicles_put(Sim *sim, EntityRef craft, Place place) {
    if (!vehicle_of(sim->entities, craft))
        return;
    *place_add(sim->entities, craft) = place;
    motion_drop(sim->entities, craft);
    if (craft.slot->space_handle)
        motion_add(sim->entities, craft);
    upkeep_add(sim->entities, craft)->towing = 0;
    sim_reindex(sim, craft);
    for (int32_t seat = 0; seat < SEAT_LIMIT; seat++)
        if (vehicles_seated(sim, craft, seat).slot)
            look_as(sim, vehicles_seated(sim, craft, seat), craft);
}

static bool is_open(const Sim *sim, Box box, bool dry) {
    Cells cells = box_cells(box_grow(box, -0.01));
    BOX_EACH (cell, cells)
        if (grid_solid(sim->grid, cell) || (dry && grid_liquid(sim->grid, cell)))
            return false;
    return true;
}

static bool is_in_sight(const Sim *sim, Vec3 from, Vec3 to) {
    double distance = vec3_distance(from, to);
    return distance == 0 ||
           !collide_ray(sim->grid, from, vec3_scale(vec3_sub(to, from), 1 / distance), distance,
                        &(RayHit){0});
}

bool boarding_step_out(Sim *sim, EntityRef person, Error *error) {
    EntityRef craft = vehicles_of(sim, person);
    if (sim->kind->submerged)
        return error_set(error, "The hatch will not open this deep");
    Box hull = sim_body_box(sim, craft);
    Vec3 size = sim->kind->person_size, deck = place_of(sim->entities, craft)->position;
    deck.y = is_open(sim, box_standing(vec3(deck.x, hull.max.y, deck.z), size), false) ? hull.max.y
                                                                                       : deck.y;
    Vec3 best = deck, eye = vec3(0, sim->kind->eye, 0);
    double least = INFINITY;
    Cells around = cells_around(vec3_cell(deck), LANDING_RADIUS);
    BOX_EACH (cell, around) {
        Vec3 foot = cell_foot(cell);
        Box box = box_standing(foot, size);
        if (vec3_distance(foot, deck) < least && !box_meets(box, hull) &&
            grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)) && is_open(sim, box, true) &&
            is_in_sight(sim, vec3_add(deck, eye), vec3_add(foot, eye))) {
            least = vec3_distance(foot, deck);
            best = foot;
        }
    }
    vehicles_leave(sim, person, best);
    sim_sound_named(sim, "craft/hatch", deck);
    return true;
}

bool boarding_yield(Sim *sim, EntityRef person, Error *error) {
    EntityRef craft = vehicles_of(sim, person), gunner = vehicles_gunner(sim, craft);
    if (vehicles_pilot(sim, craft).id != person.id || !gunner.slot)
        return error_set(error, "Only the pilot can change seats, and with a gunner");
    int32_t own = inside_of(sim->entities, person)->slot,
            other = inside_of(sim->entities, gunner)->slot;
    items_take_out(sim, gunner);
    items_put(sim, person, craft, other);
    items_put(sim, gunner, craft, own);
    look_as(sim, gunner, craft);
    upkeep_review(sim, craft);
    return true;
}

bool boarding_launch(Sim *sim, EntityRef person, EntityRef tender, Error *error) {
    EntityRef mother = vehicles_of(sim, person);
    const Inside *inside = inside_of(sim->entities, tender);
    if (item_of(sim->entities, mother))
        return error_set(error, "Dock first");
    if (!inside || inside->holder != mother.id || !vehicle_of(sim->entities, tender) ||
        free_slot(sim, tender, FIRST_SEAT, SLOT_LIMIT) < 0)
        return error_set(error, "There is no such craft in the hold");
    Place place = *place_of(sim->entities, mother);
    Box box = sim_body_box(sim, tender);
    place.position.y = sim_middle(sim, mother).y - (box.max.y - box.min.y) / 2;
    items_place(sim, tender, place.position);
    vehicles_put(sim, tender, place);
    vehicles_repair(sim, tender);
    vehicles_resupply(sim, tender);
    upkeep_add(sim->entities, tender)->mother = mother.id;
    motion_add(sim->entities, tender)->velocity =
        vec3_scale(look_direction(place.yaw, place.pitch), LAUNCH_SPEED);
    seat_in(sim, tender, person);
    // She is trimmed, and waits where she was left.
    if (!vehicles_pilot(sim, mother).slot)
        motion_drop(sim->entities, mother);
    sim_sound_named(sim, "craft/launch", place.position);
    return true;
}

// A tender has its place even when the hold has been filled meanwhile, and keeps what does not fit.
bool boarding_take_in(Sim *sim, EntityRef tender, Error *error) {
    EntityRef mother = vehicles_mother(sim, tender);
    if (!mother.slot)
        return error_set(error, "There is nothing to dock with");
    int32_t bay = free_slot(sim, mother, 0, FIRST_SEAT), seats = 0;
    for (int32_t slot = FIRST_SEAT; slot < SLOT_LIMIT; slot++)
        seats += !items_in_slot(sim, mother.id, slot).slot;
    if (bay < 0 || seats < count_aboard(sim, tender))
        return error_set(error, "There is no room aboard");
    for (int32_t seat = 0; seat < SEAT_LIMIT; seat++)
        if (vehicles_seated(sim, tender, seat).slot)
            seat_in(sim, mother, vehicles_seated(sim, tender, seat));
    items_put(sim, tender, mother, bay);
    *upkeep_add(sim->entities, tender) = (Upkeep){0};
    for (int32_t slot = 0; slot < FIRST_SEAT; slot++) {
        EntityRef item = items_in_slot(sim, tender.id, slot);
        if (item.slot)
            items_stow(sim, item, mother, &(Error){""});
    }
    upkeep_review(sim, mother);
    sim_sound_named(sim, "craft/dock", sim_middle(sim, mother));
    return true;
}

bool boarding_dock(Sim *sim, EntityRef person, Error *error) {
    EntityRef tender = vehicles_of(sim, person), mother = vehicles_mother(sim, tender);
    Vec3 from = sim_middle(sim, tender);
    if (mother.slot &&
        (vec3_distance(from, sim_middle(sim, mother)) > DOCKING_REACH ||
         aim_reach(sim, from, sim_body_box(sim, mother), mother.id, DOCKING_REACH) != REACH_CLEAR))
        return error_set(error, "Come alongside the %s to dock", sim_title(sim, mother));
    return boarding_take_in(sim, tender, error);
}

void vehicles_recall(Sim *sim, EntityRef craft) {
    for (Cursor each = entities_with(sim->entities, &upkeep_fields); cursor_next(&each);)
        if (craft.slot && upkeep_of(sim->entities, each.entity)->mother == craft.id)
            boarding_take_in(sim, each.entity, &(Error){""});
}

static bool has_tender_out(const Sim *sim, EntityRef craft) {
    bool any = false;
    for (Cursor each = entities_with(sim->entities, &upkeep_fields); cursor_next(&each);)
        any |= upkeep_of(sim->entities, each.entity)->mother == craft.id;
    return any;
}

static EntityRef nearest_empty(const Sim *sim, Vec3 point) {
    EntityRef nearest = {0};
    double least = INFINITY;
    for (Cursor each = entities_with(sim->entities, &vehicle_fields); cursor_next(&each);) {
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position, point);
        if (distance < least && each.entity.slot->space_handle &&
            !item_of(sim->entities, each.entity) && !count_aboard(sim, each.entity) &&
            !has_tender_out(sim, each.entity)) {
            least = distance;
            nearest = each.entity;
        }
    }
    return nearest;
}

NameId vehicles_usual(const Sim *sim) {
    const Content *content = sim->content;
    const Slipway *slipway =
        slipway_of(sim->entities, entities_first(sim->entities, &slipway_fields));
    if (slipway && archetype_component(content, slipway->craft, &vehicle_fields))
        return slipway->craft;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++)
        if (archetype_component(content, id, &vehicle_fields) && !items_defaults(sim, id))
            return id;
    return 0;
}

// The nearest place to that, by half blocks, where it is clear of the rock.
static Vec3 room_near(const Sim *sim, Vec3 point, Vec3 size) {
    Vec3 best = point;
    double least = INFINITY;
    Cells steps = cells_around(int3(0, 0, 0), BERTH_RADIUS);
    BOX_EACH (step, steps) {
        Vec3 foot = vec3_add(point, vec3_scale(vec3_of(step), 0.5));
        if (vec3_distance(foot, point) < least && is_open(sim, box_standing(foot, size), false)) {
            least = vec3_distance(foot, point);
            best = foot;
        }
    }
    return best;
}

static EntityRef build_craft(Sim *sim, Place place) {
    NameId archetype = vehicles_usual(sim);
    if (!archetype)
        return (EntityRef){0};
    const Body *body = archetype_component(sim->content, archetype, &body_fields);
    place.position = body ? room_near(sim, place.position, body->size) : place.position;
    return sim_spawn(sim, archetype, place, NULL);
}

void boarding_rescue(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        EntityRef person = each.entity;
        if (!person.slot->space_handle || !hands_of(sim->entities, person) ||
            health_dead(sim, person))
            continue;
        Place place = *place_of(sim->entities, person);
        EntityRef craft = nearest_empty(sim, place.position);
        vehicles_board(sim, craft.slot ? craft : build_craft(sim, place), person, &(Error){""});
    }
}

static void refuse(Sim *sim, EntityRef actor, const Error *why) {
    sim_emit(sim, &refused_fields, &(Refused){actor.id, slice_of(why->message)});
}

void boarding_board(Sim *sim, EntityRef craft, EntityRef actor) {
    Error why;
    if (actor.slot && !vehicles_board(sim, craft, actor, &why))
        refuse(sim, actor, &why);
}

static bool is_cargo(const Sim *sim, EntityRef item) {
    return item_of(sim->entities, item) && !boarding_is_gear(sim, item);
}

void boarding_unload(Sim *sim, EntityRef craft, EntityRef actor) {
    Error why;
    bool all = true;
    for (int32_t slot = 0; actor.slot && slot < FIRST_SEAT; slot++) {
        EntityRef item = items_in_slot(sim, craft.id, slot);
        all &= !is_cargo(sim, item) || items_stow(sim, item, actor, &why);
    }
    if (!all)
        refuse(sim, actor, &why);
}

bool boarding_has_cargo(const Sim *sim, EntityRef craft, EntityRef actor) {
    (void)actor;
    bool any = false;
    for (int32_t slot = 0; slot < FIRST_SEAT; slot++)
        any |= is_cargo(sim, items_in_slot(sim, craft.id, slot));
    return any;
}
