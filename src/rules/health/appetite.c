#include "rules/health/appetite.h"

#include "rules/fluids/fluids.h"
#include "rules/health/wounds.h"
#include "rules/items/items.h"

#define FULL_NEED 100.0
#define SUSTAINED_NEED 70.0
#define RAW_SHARE (1.0 / 3)
// What one gulp from a lake takes off thirst; and the least need for which anyone eats or drinks.
#define GULP 35.0
#define LEAST_NEED 5.0

DEFINE_FIELDS(Appetite, appetite, APPETITE_FIELDS, .harm = 1);
DEFINE_FIELDS(Edible, edible, EDIBLE_FIELDS, .food = 0);
DEFINE_FIELDS(Fountain, fountain, FOUNTAIN_FIELDS, .illness = 90);

static double grown(double need, double seconds) {
    return seconds > 0 ? MIN(need + FULL_NEED / seconds, FULL_NEED) : need;
}

void appetite_grow(Sim *sim, EntityRef entity) {
    const WorldKind *kind = sim->kind;
    if ((kind->hunger == 0 && kind->thirst == 0) || !items_root(sim, entity).slot->space_handle ||
        health_dead(sim, entity))
        return;
    Appetite *appetite = appetite_edit(sim->entities, entity);
    appetite->hunger = grown(appetite->hunger, kind->hunger);
    appetite->thirst = grown(appetite->thirst, kind->thirst);
    health_suffer(sim, entity, HARM_TOXIN,
                  appetite->harm *
                      ((appetite->hunger == FULL_NEED) + (appetite->thirst == FULL_NEED)));
}

void appetite_sustain(Sim *sim, EntityRef entity) {
    Appetite *appetite = appetite_edit(sim->entities, entity);
    if (!appetite)
        return;
    appetite->hunger = MIN(appetite->hunger, SUSTAINED_NEED);
    appetite->thirst = MIN(appetite->thirst, SUSTAINED_NEED);
}

static void relieve(Sim *sim, EntityRef entity, double food, double drink) {
    Appetite *appetite = appetite_edit(sim->entities, entity);
    appetite->hunger = MAX(appetite->hunger - food, 0);
    appetite->thirst = MAX(appetite->thirst - drink, 0);
    sim_sound_named(sim, food > drink ? "body/eat" : "body/drink",
                    place_of(sim->entities, entity)->position);
}

const char *appetite_refusal(const Sim *sim, EntityRef eater, const Edible *edible) {
    const Appetite *appetite = appetite_of(sim->entities, eater);
    const Health *health = health_of(sim->entities, eater);
    if (!appetite)
        return "You cannot eat that";
    // Where there is no hunger, a snack is just a pleasure.
    if (sim->kind->hunger == 0 || (edible->food > 0 && appetite->hunger >= LEAST_NEED) ||
        (edible->drink > 0 && appetite->thirst >= LEAST_NEED) ||
        (edible->harm < 0 && health && health->damage > 0))
        return NULL;
    return edible->food > edible->drink ? "You are not hungry" : "You are not thirsty";
}

bool appetite_eat(Sim *sim, EntityRef eater, EntityRef item, Error *error) {
    if (!edible_of(sim->entities, item) || !item_of(sim->entities, item))
        return error_set(error, "You cannot eat that");
    Edible edible = *edible_of(sim->entities, item);
    const char *refusal = appetite_refusal(sim, eater, &edible);
    if (refusal)
        return error_set(error, "%s", refusal);
    bool raw =
        edible.needs && !name_list_has(&item_of(sim->entities, item)->modifiers, edible.needs);
    relieve(sim, eater, edible.food * (raw ? RAW_SHARE : 1), edible.drink * (raw ? RAW_SHARE : 1));
    items_use_up(sim, item, 1);
    if (items_defaults(sim, edible.leaves))
        items_make(sim, edible.leaves, 1, (NameList){0}, eater, items_position(sim, eater));
    health_suffer(sim, eater, HARM_TOXIN, raw ? edible.raw_harm : edible.harm);
    return true;
}

bool appetite_is_thirsty(const Sim *sim, EntityRef entity) {
    const Appetite *appetite = appetite_of(sim->entities, entity);
    return appetite && appetite->thirst >= LEAST_NEED;
}

bool appetite_drink(Sim *sim, EntityRef drinker, Error *error) {
    if (!appetite_is_thirsty(sim, drinker))
        return error_set(error, "You are not thirsty");
    relieve(sim, drinker, 0, GULP);
    return true;
}

bool appetite_is_parched(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity;
    const Appetite *appetite = appetite_of(sim->entities, actor);
    return appetite && appetite->thirst >= NEED_FELT;
}

bool fountain_is_dry(const Sim *sim, EntityRef fountain, EntityRef actor) {
    (void)actor;
    const FluidHolder *holder = fluid_holder_of(sim->entities, fountain);
    return holder && !holder->percent;
}

// A mouthful is far less than one of a holder's cells, so none is taken.
void fountain_quench(Sim *sim, EntityRef fountain, EntityRef actor) {
    const Fountain *own = fountain_of(sim->entities, fountain);
    if (!appetite_of(sim->entities, actor))
        return;
    relieve(sim, actor, 0, 2 * GULP);
    if (!own || !fluid_holder_of(sim->entities, fountain))
        return;
    Amounts held = fluids_held(sim, fountain);
    if (amounts_total(&held) > held.of[own->clean])
        wounds_make_ill(sim, actor, own->illness);
}
