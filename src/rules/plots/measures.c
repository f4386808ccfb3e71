#include "rules/plots/measures.h"

#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/jobs/jobs.h"
#include "rules/plots/census.h"
#include "rules/plots/traitor.h"
#include "rules/power/power.h"
#include "rules/research/research.h"
#include "rules/security/security.h"
#include "rules/services/account.h"

#include "sim/machine.h"

typedef struct {
    int64_t count, whole;
} Tally;

static bool is_delivered(const Sim *sim, const Goal *goal, EntityRef thing) {
    Vec3 position = items_position(sim, thing);
    SpaceSearch search = space_near(&sim->space, box_grow((Box){position, position}, goal->range));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef goal_post = sim_find(sim, other->id);
        if (machine_has_tag(sim, goal_post, goal->to) &&
            vec3_distance(place_of(sim->entities, goal_post)->position, position) <= goal->range)
            return true;
    }
    return false;
}

static bool is_at_large(const Sim *sim, EntityRef entity) {
    return !health_dead(sim, entity) && !entity_has(sim->entities, entity, &cuffed_fields) &&
           !sentence_of(sim->entities, entity);
}

static int64_t count_things(Sim *sim, const Goal *goal) {
    int64_t count = 0;
    census_tagged(sim, &(NameList){1, {goal->tag}}, &sim->scratch);
    VEC_EACH (id, &sim->scratch) {
        EntityRef thing = sim_find(sim, *id);
        const Item *item = item_of(sim->entities, thing);
        if (is_at_large(sim, thing) &&
            (goal->measure != MEASURE_DELIVERED || is_delivered(sim, goal, thing)) &&
            (goal->measure != MEASURE_STOLEN || items_within(sim, thing, traitor_body(sim).id)))
            count += item ? item->amount : 1;
    }
    return count;
}

static bool has_escaped(const Sim *sim, EntityRef person) {
    return person.slot && !health_dead(sim, person) && shift_escaped(sim, person);
}

static Tally tally_crew(const Sim *sim, Measure measure) {
    Tally tally = {0};
    for (Cursor each = entities_with(sim->entities, &employee_fields); cursor_next(&each);) {
        if (!jobs_is_crew(sim, each.entity))
            continue;
        tally.whole++;
        tally.count += measure == MEASURE_ALIVE ? !health_dead(sim, each.entity)
                                                : has_escaped(sim, each.entity);
    }
    return tally;
}

static Tally tally_rooms(const Sim *sim, Measure measure) {
    Tally tally = {0};
    for (Cursor each = entities_with(sim->entities, &controller_fields); cursor_next(&each);) {
        const Controller *controller = controller_of(sim->entities, each.entity);
        if (!each.entity.slot->space_handle)
            continue;
        tally.whole++;
        tally.count += measure == MEASURE_AIR
                           ? census_good_air(sim, sim_cell(sim, each.entity))
                           : controller->equipment && controller->lighting && controller->life;
    }
    return tally;
}

// A room that is gone still counts against the crew. People may have left for another world.
static int64_t take_percent(const Sim *sim, Measure measure, Objective *objective) {
    bool of_rooms = measure == MEASURE_AIR || measure == MEASURE_POWER;
    Tally tally = of_rooms ? tally_rooms(sim, measure) : tally_crew(sim, measure);
    objective->whole = (int32_t)MAX(tally.whole, of_rooms ? objective->whole : 0);
    return objective->whole ? 100 * tally.count / objective->whole : 100;
}

static int64_t research_earned(const Sim *sim) {
    Knowledge knowledge = research_knowledge(sim);
    return amounts_total(&knowledge.earned);
}

static int64_t take(Sim *sim, const Goal *goal, Objective *objective) {
    EntityRef traitor = traitor_body(sim), victim = sim_find(sim, objective->victim);
    switch ((Measure)goal->measure) {
    case MEASURE_RESEARCH:
        return research_earned(sim);
    case MEASURE_CREDITS:
        return (int64_t)account_in(sim)->earned;
    case MEASURE_TAGGED:
    case MEASURE_DELIVERED:
    case MEASURE_STOLEN:
        return count_things(sim, goal);
    case MEASURE_KILLED: // of one who has left this world, the last news stands
        return victim.slot ? health_dead(sim, victim) : objective->reached;
    case MEASURE_SABOTAGED:
        return traitor_in(sim) ? traitor_in(sim)->sabotaged : 0;
    case MEASURE_FLED:
        return has_escaped(sim, traitor) && is_at_large(sim, traitor);
    default:
        return take_percent(sim, goal->measure, objective);
    }
}

void measure_take(Sim *sim, const Goal *goal, Objective *objective) {
    int64_t reached = take(sim, goal, objective);
    objective->reached = (int32_t)CLAMP(reached, 0, GOAL_AMOUNT_LIMIT);
}
