#include "rules/crafting/crafting.h"

#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/items/stock.h"
#include "rules/power/power.h"
#include "rules/research/research.h"
#include "sim/machine.h"

static bool has_station(const Sim *sim, Vec3 position, double reach, NameId tag) {
    SpaceSearch search = space_near(&sim->space, box_grow((Box){position, position}, reach));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (vec3_distance(place_of(sim->entities, entity)->position, position) <= reach &&
            machine_has_tag(sim, entity, tag) && power_allows(sim, entity))
            return true;
    }
    return false;
}

static bool has_block(const Sim *sim, Vec3 position, double reach, NameId block) {
    Cells near = cells_around(vec3_cell(position), (int32_t)reach);
    BOX_EACH (cell, near)
        if (grid_get(sim->grid, PLANE_BLOCK, cell) == block)
            return true;
    return false;
}

bool crafting_is_equipped(const Sim *sim, Vec3 position, const Recipe *recipe, Error *error) {
    const Method *method = &recipe->method;
    double reach = CRAFTING_REACH * sim->kind->reach;
    if (method->station && !has_station(sim, position, reach, method->station))
        return error_set(error, "You need this nearby: %s",
                         content_name(sim->content, KIND_TAG, method->station));
    return !method->beside || has_block(sim, position, reach, method->beside) ||
           error_set(error, "You need this nearby: %s",
                     content_name(sim->content, KIND_BLOCK, method->beside));
}

static bool has_enough(const Sim *sim, EntityRef person, const Lot *lot, int32_t times,
                       Error *error) {
    int32_t count = stock_count(sim, person, lot->item, &lot->modifiers);
    if (count >= lot->amount * times)
        return true;
    Buffer name = {0};
    items_name(sim->content, lot->item, &lot->modifiers, &name);
    error_write(error, "That takes %d %s, and you have %d", lot->amount * times, name.items, count);
    VEC_FREE(&name);
    return false;
}

static bool apply_craft(Sim *sim, const Craft *craft, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, craft->entity, &person, error))
        return false;
    if (!craft->recipe || !hands_of(sim->entities, person) || !health_is_able(sim, person))
        return error_set(error, "You cannot make anything now");
    const Recipe *recipe = &sim->content->recipes[craft->recipe];
    Vec3 position = items_position(sim, person);
    Knowledge knowledge = research_knowledge(sim);
    if (!knowledge_has(&knowledge, recipe->method.tech))
        return error_set(error, "That needs research: %s",
                         sim->content->techs[recipe->method.tech].title.bytes);
    VEC_EACH (lot, &recipe->ingredients)
        if (!has_enough(sim, person, lot, craft->times, error))
            return false;
    if (!crafting_is_equipped(sim, position, recipe, error))
        return false;
    VEC_EACH (lot, &recipe->ingredients)
        stock_spend(sim, person, lot->item, &lot->modifiers, lot->amount * craft->times);
    items_make(sim, recipe->output.item, recipe->output.amount * craft->times,
               recipe->output.modifiers, person, position);
    sim_sound(sim, recipe->method.sound, position);
    *result = person.id;
    return true;
}
DEFINE_COMMAND(Craft, craft, CRAFT_FIELDS, .times = 1);

const Family crafting_family = {.requests = (const CommandType *const[]){&craft_command, NULL}};
