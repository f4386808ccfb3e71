#include "console/verbs.h"

#include "rules/arms/arms.h"
#include "rules/hands/hands.h"

#define SHOT_FIELDS(X, S)              \
    X(S, ENTITY, entity, "Who", PLAIN) \
    X(S, COUNT, seen, "The tick at which they saw the others, or 0 for now", TICK_RANGE)
ARGUMENTS(ShotArgument, shot_argument, SHOT_FIELDS, .seen = 0);

static void add_rounds(const Sim *sim, EntityId who, Json *result) {
    EntityRef person = sim_find(sim, who), held = hands_held(sim, person);
    json_add_int(result, "rounds", arms_rounds(sim, held));
    json_add_int(result, "spare", arms_spare_rounds(sim, person, held));
}

static ANSWER(answer_rounds) {
    EntityRef person;
    if (!sim_require(console->sim, ((const WhoArgument *)arguments)->entity, &person, error))
        return false;
    add_rounds(console->sim, person.id, result);
    return true;
}

static ANSWER(answer_reload) {
    add_rounds(console->sim, ((const Reload *)arguments)->entity, result);
    return true;
}

static ANSWER(answer_shoot) {
    const ShotArgument *shot = arguments;
    Sim *sim = console->sim;
    EntityRef person;
    EntityId projectile = 0;
    if (!sim_require(sim, shot->entity, &person, error))
        return false;
    const Place *place = place_of(sim->entities, person);
    if (!submit_shoot(sim, (Shoot){person.id, place->yaw, place->pitch, shot->seen}, &projectile,
                      error))
        return false;
    json_add_int(result, "entity", (int64_t)projectile);
    add_rounds(sim, shot->entity, result);
    return true;
}

const Verb arms_verbs[] = {
    {"shoot", "E [SEEN]", "Have a person fire their gun where they look, as they saw at a tick",
     &shot_argument_fields, .optional = 1, .answer = answer_shoot},
    {"reload", "E", "Have them start to reload it", COMMAND(reload), .answer = answer_reload},
    {"rounds", "E", "The rounds in it, and the spare ones that they carry", &who_argument_fields,
     .answer = answer_rounds},
    {0},
};
