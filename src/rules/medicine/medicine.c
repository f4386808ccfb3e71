#include "rules/medicine/medicine.h"

#include "rules/hands/hands.h"
#include "rules/health/appetite.h"
#include "rules/health/dragging.h"
#include "rules/health/injuries.h"
#include "rules/medicine/beds.h"

// The most damage that the revived are left with, as a share of their limit.
#define REVIVED_DAMAGE 0.8

DEFINE_FIELDS(Remedy, remedy, REMEDY_FIELDS, .brute = 0);
DEFINE_FIELDS(Diagnosis, diagnosis, DIAGNOSIS_FIELDS, .patient = 0);

static void treat(Sim *sim, EntityRef patient, EntityRef actor) {
    const Remedy *remedy = remedy_of(sim->entities, hands_held(sim, actor));
    if (!remedy || !injuries_apply_to(sim, patient) || health_dead(sim, patient))
        return;
    Hurts hurts = hurts_read(sim, patient);
    const double heals[HARM_COUNT] = {remedy->brute, remedy->burn, remedy->toxin,
                                      remedy->suffocation};
    for (Harm kind = 0; kind < HARM_COUNT; kind++)
        hurts_heal(&hurts, kind, heals[kind]);
    if (remedy->staunches)
        hurts_staunch(&hurts);
    hurts.ill = remedy->cures ? 0 : hurts.ill;
    hurts.numbed = MAX(hurts.numbed, remedy->numbs);
    // An action must not remove its entity, as damage that was set to the limit would.
    if (hurts.damage < hurts.limit)
        hurts_write(sim, patient, &hurts);
}

// Ends whatever would go on harming it, and leaves it no more than that share of its limit.
static void restore(Sim *sim, EntityRef patient, double share) {
    Hurts hurts = hurts_read(sim, patient);
    hurts_heal_any(&hurts, MAX(hurts.damage - share * hurts.limit, 0));
    hurts_staunch(&hurts);
    hurts.ill = 0;
    hurts_write(sim, patient, &hurts);
}

static void revive(Sim *sim, EntityRef patient, EntityRef actor) {
    (void)actor;
    if (!injuries_apply_to(sim, patient))
        return;
    health_edit(sim->entities, patient)->dead = false;
    appetite_sustain(sim, patient);
    hands_refresh(sim, patient);
    restore(sim, patient, REVIVED_DAMAGE);
}

// A machine that is no body itself scans whoever the actor drags, or else the actor.
static void diagnose(Sim *sim, EntityRef entity, EntityRef actor) {
    EntityRef load = dragging_load(sim, actor);
    EntityRef patient = injuries_apply_to(sim, entity) ? entity : load.slot ? load : actor;
    if (actor.slot)
        sim_tell(sim, (Audience){.player = actor.id}, &diagnosis_fields, &(Diagnosis){patient.id});
}

static bool apply_heal(Sim *sim, const Heal *heal, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, heal->entity, &entity, error))
        return false;
    if (!health_of(sim->entities, entity) || health_dead(sim, entity))
        return error_set(error, "%s cannot be healed", sim_title(sim, entity));
    if (injuries_apply_to(sim, entity))
        restore(sim, entity, 0);
    else
        health_set_damage(sim, entity, 0);
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(Heal, heal, HEAL_FIELDS, .entity = 0);

const Family medicine_family = {
    .components = (const FieldTable *const[]){&remedy_fields, &bed_fields, &bedded_fields, NULL},
    .commands = (const CommandType *const[]){&heal_command, NULL},
    .news = (const FieldTable *const[]){&diagnosis_fields, NULL},
    .conditions = (const ConditionType[]){{"slept_in", beds_is_taken, false}, {0}},
    .actions = (const ActionType[]){{"treat", treat},
                                    {"revive", revive},
                                    {"diagnose", diagnose},
                                    {"lie_down", beds_lie_down},
                                    {"lay_down", beds_lay_down},
                                    {"get_up", beds_get_up},
                                    {0}},
    .step = beds_step,
};
