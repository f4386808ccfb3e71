#include "rules/health/plight.h"

#include "rules/hands/hands.h"
#include "rules/health/dragging.h"
#include "rules/health/injuries.h"
#include "rules/medicine/beds.h"
#include "sim/machine.h"

// As shares of a body's limit.
#define WORTH_TREATING 0.025
#define ACHE 0.3
// The severity of a leg from which it limps.
#define LIMP 0.5
// Pace goes by steps, so that a client's prediction stays exact while a wound heals.
#define LIMPING_PACE 0.75
#define MAIMED_PACE 0.5
#define ACHING_PACE 0.875
#define HAULING_PACE 0.75
#define ACHING_DELAY 1.25
#define CLUMSY_DELAY 2.0
#define LONGEST_STUN 3600.0

DEFINE_FIELDS(Plight, plight, PLIGHT_FIELDS, .wounded = false);
DEFINE_FIELDS(Stun, stun, STUN_FIELDS, .ticks = 0);

Plight plight_read(const Sim *sim, EntityRef entity) {
    const Plight *plight = plight_of(sim->entities, entity);
    return plight ? *plight : (Plight){0};
}

static Plight symptoms_of(const Hurts *hurts, double faints_at) {
    double least = WORTH_TREATING * hurts->limit;
    bool bleeding = hurts_bleeding(hurts) > 0;
    Plight plight = {.cut = bleeding || hurts_total(hurts, HARM_BRUTE) >= least,
                     .burnt = hurts_total(hurts, HARM_BURN) >= least,
                     .poisoned = hurts->ill || hurts->toxin >= least,
                     .pale = hurts->suffocation >= least,
                     .bleeding = bleeding,
                     .ill = hurts->ill > 0,
                     .aching = hurts_pain(hurts) >= ACHE,
                     .limping = hurts_worst(hurts, PART_USE_WALKING) >= (hurts->numbed ? 1 : LIMP),
                     .clumsy = hurts_worst(hurts, PART_USE_WORKING) >= 1,
                     .unconscious = hurts->damage >= faints_at * hurts->limit ||
                                    hurts_worst(hurts, PART_USE_WAKING) >= 1};
    plight.wounded = plight.cut || plight.burnt || plight.poisoned || plight.pale;
    return plight;
}

static Plight diagnose(const Sim *sim, EntityRef entity, const Hurts *hurts) {
    const Entities *entities = sim->entities;
    bool dead = health_dead(sim, entity);
    Plight plight =
        dead ? (Plight){0} : symptoms_of(hurts, anatomy_of(entities, entity)->faints_at);
    plight.stunned = !dead && stun_of(entities, entity);
    plight.abed = bedded_of(entities, entity) != NULL;
    plight.lying = dead || plight.stunned || plight.unconscious || plight.abed;
    plight.dragged = dragged_of(entities, entity) != NULL;
    plight.hauling = dragging_of(entities, entity) != NULL;
    return plight;
}

static double pace_of(const Plight *plight, const Hurts *hurts) {
    if (plight->lying || plight->dragged)
        return 0;
    double legs = hurts_worst(hurts, PART_USE_WALKING) >= 1 ? MAIMED_PACE : LIMPING_PACE;
    return (plight->limping ? legs : 1) * (plight->aching ? ACHING_PACE : 1) *
           (plight->hauling ? HAULING_PACE : 1);
}

// Others step over whoever lies on the floor, and past whoever is being led.
static void make_way(Sim *sim, EntityRef entity, bool underfoot) {
    const Body *usual = archetype_component(sim->content, entity.slot->archetype, &body_fields);
    if (!usual || !body_of(sim->entities, entity))
        return;
    body_edit(sim->entities, entity)->solid = usual->solid && !underfoot;
    sim_reindex(sim, entity);
}

void plight_review(Sim *sim, EntityRef entity) {
    Entities *entities = sim->entities;
    if (!injuries_apply_to(sim, entity))
        return;
    Hurts hurts = hurts_read(sim, entity);
    Plight was = plight_read(sim, entity), now = diagnose(sim, entity, &hurts);
    const Walker *walker = walker_of(entities, entity);
    if (walker && walker->pace != pace_of(&now, &hurts)) {
        walker_edit(entities, entity)->pace = pace_of(&now, &hurts);
        motion_add(entities, entity); // so that what was flying falls
    }
    if (!fields_differing(&plight_fields, &was, &now))
        return;
    if (fields_differing(&plight_fields, &now, plight_fields.defaults))
        *plight_add(entities, entity) = now;
    else
        plight_drop(entities, entity);
    entity_flag(sim->entities, entity, &prone_fields, now.lying);
    if (now.lying && !was.lying)
        work_drop(entities, entity);
    if ((now.lying || now.dragged) != (was.lying || was.dragged))
        make_way(sim, entity, now.lying || now.dragged);
    machine_tell(sim, entity, "review");
}

double plight_delay(const Sim *sim, EntityRef entity) {
    Plight plight = plight_read(sim, entity);
    return (plight.aching ? ACHING_DELAY : 1) * (plight.clumsy ? CLUMSY_DELAY : 1);
}

bool health_is_conscious(const Sim *sim, EntityRef entity) {
    return !health_dead(sim, entity) && !plight_read(sim, entity).unconscious;
}

void plight_stun(Sim *sim, EntityRef entity, double seconds) {
    if (seconds <= 0 || !injuries_apply_to(sim, entity) || health_dead(sim, entity))
        return;
    Stun *stun = stun_add(sim->entities, entity);
    stun->ticks = MAX(stun->ticks, (int32_t)ceil(MIN(seconds, LONGEST_STUN) * TICKS_PER_SECOND));
    plight_review(sim, entity);
}

void stuns_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &stun_fields); cursor_next(&each);) {
        if (--stun_edit(sim->entities, each.entity)->ticks > 0)
            continue;
        stun_drop(sim->entities, each.entity);
        plight_review(sim, each.entity);
    }
}
