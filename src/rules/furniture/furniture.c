#include "rules/furniture/furniture.h"

#include "rules/hands/hands.h"

// As shares of a person's height, and in blocks.
#define SEATED_DROP 0.14
#define SEAT_RADIUS 0.15
enum { SHELF_PLACES = 2, SHELF_ROWS = 5 };

DEFINE_FIELDS(Seated, seated, SEATED_FIELDS, .seat = 0);

double furniture_eye_drop(const Sim *sim, EntityRef person) {
    return seated_of(sim->entities, person) ? SEATED_DROP * sim->kind->person_size.y : 0;
}

// Items go onto the shelves, from the middle one, and then in rows behind those.
static Vec3 shelf_position(const Look *look, const Place *place, int index) {
    int shelves = look_shelves(look), shelf = (index / SHELF_PLACES + 1) % shelves;
    int row = index / (SHELF_PLACES * shelves) % SHELF_ROWS;
    Vec3 within = vec3((index % SHELF_PLACES - 0.5) * look->size.x * 0.42,
                       look->size.y * shelf / shelves + 0.01, look->size.z * (0.3 - 0.15 * row));
    return look_foot(&(Look){.offset = vec3_add(look->offset, within)}, place->position,
                     place->yaw);
}

static void spill(Sim *sim, EntityRef locker, EntityRef actor) {
    (void)actor;
    Place place = *place_of(sim->entities, items_root(sim, locker));
    const Look *own = look_of(sim->entities, locker);
    Look look = own ? *own : (Look){0};
    for (int32_t slot = 0, shelved = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef content = items_in_slot(sim, locker.id, slot);
        if (item_of(sim->entities, content))
            items_place(sim, content, shelf_position(&look, &place, shelved++));
        else if (content.slot)
            items_release(sim, content, place_of(sim->entities, content)->position, vec3(0, 0, 0));
    }
}

// Takes in the items and the people whose middle is inside it, if they fit.
static void gather(Sim *sim, EntityRef locker, EntityRef actor) {
    (void)actor;
    Box box = aim_box(sim, locker);
    EntityIds found = {0};
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        Vec3 foot = place_of(sim->entities, entity)->position;
        bool fits = entity_has(sim->entities, entity, &person_fields)
                        ? other->box.max.y <= box.max.y
                        : item_of(sim->entities, entity) != NULL;
        if (fits && other->id != locker.id && box_meets((Box){foot, foot}, box))
            VEC_PUSH(&found, other->id);
    }
    entity_ids_sort(&found);
    VEC_EACH (id, &found)
        items_shut_in(sim, sim_find(sim, *id), locker);
    VEC_FREE(&found);
}

static void swallow(Sim *sim, EntityRef chute, EntityRef actor) {
    EntityRef held = hands_held(sim, actor);
    if (held.slot)
        items_stow(sim, held, chute, &(Error){""});
}

static void enter(Sim *sim, EntityRef chute, EntityRef actor) {
    if (!actor.slot || !actor.slot->space_handle || items_within(sim, chute, actor.id))
        return;
    items_shut_in(sim, actor, chute);
    if (inside_of(sim->entities, actor))
        place_edit(sim->entities, actor)->position = place_of(sim->entities, chute)->position;
}

static void tip_out(Sim *sim, EntityRef holder, EntityRef actor) {
    (void)actor;
    items_tip_out(sim, holder, items_position(sim, holder), vec3(0, 0, 0));
}

static EntityRef first_content(const Sim *sim, EntityRef holder) {
    EntityRef content = {0};
    for (int32_t slot = 0; !item_of(sim->entities, content) && slot < SLOT_LIMIT; slot++)
        content = items_in_slot(sim, holder.id, slot);
    return item_of(sim->entities, content) ? content : (EntityRef){0};
}

static bool is_stocked(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    return first_content(sim, entity).slot != NULL;
}

static void vend(Sim *sim, EntityRef machine, EntityRef actor) {
    EntityRef stock = first_content(sim, machine);
    if (!stock.slot)
        return;
    EntityRef sold = items_split(sim, stock, 1);
    const Place *place = place_of(sim->entities, machine);
    Vec3 tray = vec3_add(place->position, vec3_scale(yaw_direction(place->yaw), 0.39));
    items_hand_to(sim, sold, actor, tray);
}

static bool is_vacant(const Sim *sim, EntityRef seat, EntityRef actor) {
    Box box = box_grow(
        box_standing(place_of(sim->entities, seat)->position, sim->kind->person_size), -0.01);
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->walker && other->id != actor.id && box_meets(other->box, box))
            return false;
    return true;
}

static void sit(Sim *sim, EntityRef seat, EntityRef actor) {
    if (!walker_of(sim->entities, actor) || !actor.slot->space_handle)
        return;
    Place place = *place_of(sim->entities, seat);
    if (grid_solid(sim->grid, vec3_cell(place.position)))
        return;
    *place_edit(sim->entities, actor) = place;
    motion_add(sim->entities, actor)->velocity = vec3(0, 0, 0);
    seated_add(sim->entities, actor)->seat = seat.id;
    sim_reindex(sim, actor);
}

static void stand_up_leavers(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &seated_fields); cursor_next(&each);) {
        const Place *seat =
            place_of(sim->entities, sim_find(sim, seated_of(sim->entities, each.entity)->seat));
        if (!seat || vec3_distance(seat->position, place_of(sim->entities, each.entity)->position) >
                         SEAT_RADIUS)
            seated_drop(sim->entities, each.entity);
    }
}

const Family furniture_family = {
    .components = (const FieldTable *const[]){&seated_fields, NULL},
    .conditions =
        (const ConditionType[]){{"stocked", is_stocked, true}, {"vacant", is_vacant, false}, {0}},
    .actions = (const ActionType[]){{"spill", spill},
                                    {"gather", gather},
                                    {"vend", vend},
                                    {"sit", sit},
                                    {"swallow", swallow},
                                    {"enter", enter},
                                    {"tip_out", tip_out},
                                    {0}},
    .step = stand_up_leavers,
};
