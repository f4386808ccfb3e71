#include "rules/medicine/beds.h"

#include "rules/health/appetite.h"
#include "rules/health/dragging.h"
#include "rules/health/injuries.h"
#include "rules/health/plight.h"

// Whoever is further than this from the middle of a bed is off it.
#define BED_RADIUS 0.4
enum { NURSING_TICK = 10 };

DEFINE_FIELDS(Bed, bed, BED_FIELDS, .healing = 1);
DEFINE_FIELDS(Bedded, bedded, BEDDED_FIELDS, .bed = 0);

static Place mattress_of(const Sim *sim, EntityRef bed) {
    Place place = *place_of(sim->entities, bed);
    place.position.y = sim_body_box(sim, bed).max.y;
    return place;
}

bool beds_is_taken(const Sim *sim, EntityRef bed, EntityRef actor) {
    (void)actor;
    SpaceSearch search = space_near(&sim->space, box_grow(sim_body_box(sim, bed), BED_RADIUS));
    for (const Occupant *other; (other = space_next(&search));) {
        const Bedded *bedded = bedded_of(sim->entities, sim_find(sim, other->id));
        if (bedded && bedded->bed == bed.id)
            return true;
    }
    return false;
}

static void put_at(Sim *sim, EntityRef person, Place place) {
    *place_edit(sim->entities, person) = place;
    motion_add(sim->entities, person)->velocity = vec3(0, 0, 0);
    sim_reindex(sim, person);
    plight_review(sim, person);
}

static void put_to_bed(Sim *sim, EntityRef bed, EntityRef person, EntityRef beside) {
    if (!injuries_apply_to(sim, person) || !person.slot->space_handle ||
        grid_solid(sim->grid, vec3_cell(mattress_of(sim, bed).position)))
        return;
    *bedded_add(sim->entities, person) =
        (Bedded){bed.id, place_of(sim->entities, beside)->position};
    dragging_end(sim, person);
    put_at(sim, person, mattress_of(sim, bed));
}

void beds_lie_down(Sim *sim, EntityRef bed, EntityRef actor) {
    put_to_bed(sim, bed, actor, actor);
}

void beds_lay_down(Sim *sim, EntityRef bed, EntityRef actor) {
    put_to_bed(sim, bed, dragging_load(sim, actor), actor);
}

void beds_get_up(Sim *sim, EntityRef person, EntityRef actor) {
    (void)actor;
    const Bedded *bedded = bedded_of(sim->entities, person);
    if (!bedded)
        return;
    Place place = *place_of(sim->entities, person);
    // The bedside may have been walled up, or left behind by a shuttle.
    if (vec3_distance(bedded->bedside, place.position) < 2 * sim->kind->reach &&
        !grid_solid(sim->grid, vec3_cell(bedded->bedside)))
        place.position = bedded->bedside;
    bedded_drop(sim->entities, person);
    put_at(sim, person, place);
}

static bool lies_on(const Sim *sim, EntityRef person, EntityRef bed) {
    return bed_of(sim->entities, bed) && injuries_apply_to(sim, person) &&
           !dragged_of(sim->entities, person) &&
           vec3_distance(mattress_of(sim, bed).position,
                         place_of(sim->entities, person)->position) <= BED_RADIUS;
}

static void nurse(Sim *sim, EntityRef person, Bed bed) {
    if (health_dead(sim, person) || !person.slot->space_handle)
        return;
    Hurts hurts = hurts_read(sim, person);
    bool was_hurt = hurts.damage > 0;
    if (bed.nurses) {
        hurts_staunch(&hurts);
        appetite_sustain(sim, person);
    }
    hurts_heal_any(&hurts, bed.healing);
    if (injuries_of(sim->entities, person) || was_hurt)
        hurts_write(sim, person, &hurts);
    // A player who lay down with nothing wrong stays until they choose.
    if (hurts.damage == 0 && (was_hurt || !player_of(sim->entities, person)))
        beds_get_up(sim, person, person);
}

void beds_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &bedded_fields); cursor_next(&each);) {
        EntityRef bed = sim_find(sim, bedded_of(sim->entities, each.entity)->bed);
        if (!lies_on(sim, each.entity, bed)) {
            bedded_drop(sim->entities, each.entity);
            plight_review(sim, each.entity);
        } else if (sim->state.tick % TICKS_PER_SECOND == NURSING_TICK) {
            nurse(sim, each.entity, *bed_of(sim->entities, bed));
        }
    }
}
