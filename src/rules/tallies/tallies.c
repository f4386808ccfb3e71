#include "rules/tallies/tallies.h"

#include "rules/items/stock.h"
#include "rules/travel/travel.h"
#include "sim/worlds.h"

DEFINE_FIELDS(Tallied, tallied, TALLIED_FIELDS, .tally = 0);

static EntityRef record_of(const Sim *sim, NameId tally) {
    EntityRef found = {0};
    for (Cursor each = entities_with(sim->entities, &tallied_fields); cursor_next(&each);)
        if (tallied_of(sim->entities, each.entity)->tally == tally &&
            !entity_has(sim->entities, each.entity, &mirrored_fields))
            found = each.entity;
    return found;
}

static double sum_of(const Sim *sim, NameId tally) {
    double sum = sim->content->tallies[tally].starts;
    VEC_EACH (world, worlds_of(sim)) {
        for (Cursor each = entities_with((*world)->entities, &tallied_fields);
             cursor_next(&each);) {
            const Tallied *own = tallied_of((*world)->entities, each.entity);
            sum += own->tally == tally ? own->amount : 0;
        }
    }
    return sum;
}

int32_t tallies_get(const Sim *sim, NameId tally) {
    double sum = tally ? sum_of(sim, tally) : 0;
    return (int32_t)CLAMP(sum, 0, sim->content->tallies[tally].most);
}

void tallies_add(Sim *sim, NameId tally, int32_t amount) {
    double wanted = (double)tallies_get(sim, tally) + amount;
    double change = CLAMP(wanted, 0, sim->content->tallies[tally].most) - sum_of(sim, tally);
    if (!tally || change == 0)
        return;
    EntityRef record = record_of(sim, tally);
    record = record.slot ? record : sim_spawn_named(sim, "notes/tally", vec3(0, 0, 0));
    if (!record.slot)
        return;
    Tallied *own = tallied_add(sim->entities, record);
    *own = (Tallied){tally, own->amount + change};
}

static bool apply_tally_count(Sim *sim, const TallyCount *count, EntityId *result, Error *error) {
    *result = 0;
    if (!count->tally)
        return error_set(error, "name a tally");
    tallies_add(sim, count->tally, count->amount);
    return true;
}
DEFINE_COMMAND(TallyCount, tally_count, COUNTED_FIELDS, .amount = 0);

static bool has(const Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    (void)entity, (void)actor;
    return tallies_get(sim, operand.name) >= operand.number;
}

static void add(Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    (void)entity, (void)actor;
    tallies_add(sim, operand.name, operand.number);
}

static void pay(Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    (void)entity, (void)actor;
    NameId purse = sim->content->tallies[operand.name].paid_from;
    int32_t owed = tallies_get(sim, operand.name), funds = tallies_get(sim, purse);
    int32_t amount = CLAMP(operand.number, 0, MIN(owed, funds));
    tallies_add(sim, purse, -amount);
    tallies_add(sim, operand.name, -amount);
}

static bool carries(const Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    (void)entity;
    const Item *item = items_defaults(sim, operand.name);
    return item && stock_count(sim, actor, operand.name, &item->modifiers) >= operand.number;
}

static void take(Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    (void)entity;
    const Item *item = items_defaults(sim, operand.name);
    if (item && operand.number > 0)
        stock_spend(sim, actor, operand.name, &item->modifiers, operand.number);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    (void)player;
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_TALLY]); id++)
        if (sim->content->tallies[id].title.bytes[0])
            briefing->put(briefing, &tally_count_fields, &(TallyCount){id, tallies_get(sim, id)});
}

const Family tallies_family = {
    .components = (const FieldTable *const[]){&tallied_fields, NULL},
    .commands = (const CommandType *const[]){&tally_count_command, NULL},
    .news = (const FieldTable *const[]){&tally_count_fields, NULL},
    .queries =
        (const QueryType[]){{"has", KIND_TALLY, has}, {"carries", KIND_ARCHETYPE, carries}, {0}},
    .operations = (const OperationType[]){{"add", KIND_TALLY, add},
                                          {"pay", KIND_TALLY, pay},
                                          {"take", KIND_ARCHETYPE, take},
                                          {0}},
    .brief = brief,
};
