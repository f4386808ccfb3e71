// The everyday deeds: using a thing, taking it, standing somewhere, and eating.
#include "rules/crew/mind.h"

#include "base/random.h"
#include "rules/crew/doorways.h"
#include "rules/crew/hazards.h"
#include "rules/crew/routes.h"
#include "rules/hands/holding.h"
#include "rules/health/appetite.h"
#include "sim/machine.h"

// Nobody does one thing straight after another.
#define LEAST_STAY 0.6
enum { STROLL_LIMIT = 80, STROLL_TRIES = 6 };
enum { STAGE_GOING, STAGE_WORKING, STAGE_STAYING };

static Progress linger(Npc *npc) {
    Sim *sim = npc->sim;
    Worker *worker = &npc->worker;
    if (worker->stage != STAGE_STAYING && !work_of(sim->entities, npc->self)) {
        worker->stage = STAGE_STAYING;
        worker->until = mind_after(sim, MAX(npc->duty->stay, LEAST_STAY));
    }
    return worker->stage == STAGE_STAYING && sim->state.tick >= worker->until ? PROGRESS_DONE
                                                                              : PROGRESS_GOING;
}

static bool pick(Npc *npc, Suits *suits) {
    return mind_pick(npc, npc->duty->at, suits, false) ||
           (npc->duty->brave && mind_pick(npc, npc->duty->at, suits, true));
}

// `arrive` returns whether it worked.
static Progress run_errand(Npc *npc, Suits *suits, bool (*arrive)(Npc *npc, EntityRef target)) {
    Sim *sim = npc->sim;
    if (npc->worker.stage != STAGE_GOING)
        return linger(npc);
    EntityRef target = sim_find(sim, npc->worker.target);
    // Someone else has seen to it.
    if (!mind_is_about(sim, target) || !machine_has_tag(sim, target, npc->duty->at) ||
        !suits(npc, target, &(Mark){0}))
        return PROGRESS_DONE;
    Progress progress = mind_approach(npc, mind_mark(sim, target), false);
    if (progress == PROGRESS_FAILED && npc->duty->brave)
        progress = mind_approach(npc, mind_mark(sim, target), true);
    if (progress != PROGRESS_DONE)
        return progress;
    npc->worker.stage = STAGE_WORKING;
    return !arrive || arrive(npc, target) ? PROGRESS_GOING : PROGRESS_FAILED;
}

static bool is_on_offer(const Npc *npc, EntityRef entity, Mark *mark) {
    (void)mark;
    return doorways_offer(npc->sim, npc->self, entity, npc->duty->event) != NULL;
}

static bool act(Npc *npc, EntityRef target) {
    return mind_act(npc->sim, npc->self, target,
                    doorways_offer(npc->sim, npc->self, target, npc->duty->event));
}

static bool choose_act(Npc *npc) {
    return pick(npc, is_on_offer);
}

static Progress pursue_act(Npc *npc) {
    return run_errand(npc, is_on_offer, act);
}

const DeedType act_deed = {choose_act, pursue_act};

static bool is_item(const Npc *npc, EntityRef entity, Mark *mark) {
    (void)mark;
    return item_of(npc->sim->entities, entity) != NULL;
}

static bool take(Npc *npc, EntityRef target) {
    return submit_order(npc->sim, (Order){npc->self.id, ORDER_TAKE, .target = target.id}, NULL,
                        &(Error){""});
}

static bool choose_take(Npc *npc) {
    return pick(npc, is_item);
}

static Progress pursue_take(Npc *npc) {
    return run_errand(npc, is_item, take);
}

const DeedType take_deed = {choose_take, pursue_take};

static bool has_good_air(const Npc *npc, EntityRef entity, Mark *mark) {
    (void)mark;
    return !hazards_in(npc->sim, npc->self, sim_cell(npc->sim, entity));
}

// Of a few cells drawn at random: the furthest, or the nearest to home.
static bool choose_stroll(Npc *npc) {
    Sim *sim = npc->sim;
    Ways *ways = mind_ways(npc, false, false);
    int32_t range = (int32_t)MIN(npc->duty->range, STROLL_LIMIT);
    ways_spread(ways, range);
    size_t count = ways->found.count;
    while (ways_steps(ways, ways->found.items[count - 1]) > range)
        count--;
    double least = INFINITY;
    Int3 best = ways->found.items[0];
    for (int i = 0; i < STROLL_TRIES; i++) {
        Int3 cell = ways->found.items[random_between(&sim->state.random, 0, (int32_t)count - 1)];
        double cost = npc->duty->any ? -ways_steps(ways, cell)
                                     : vec3_distance(cell_foot(cell), npc->worker.home);
        if (cost < least && ways_is_open_floor(ways, cell)) {
            least = cost;
            best = cell;
        }
    }
    mind_set_off(npc, best);
    return true;
}

static bool choose_visit(Npc *npc) {
    return npc->duty->at ? pick(npc, has_good_air) : choose_stroll(npc);
}

static Progress pursue_visit(Npc *npc) {
    if (npc->duty->at)
        return run_errand(npc, has_good_air, NULL);
    return mind_travel(npc) == PROGRESS_GOING ? PROGRESS_GOING : linger(npc);
}

const DeedType visit_deed = {choose_visit, pursue_visit};

// What they carry that does the most for the duty's need, and no harm.
static void find_meal(const Npc *npc, EntityRef holder, EntityRef *best, double *most) {
    const Sim *sim = npc->sim;
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        const Edible *edible = item_of(sim->entities, item) ? edible_of(sim->entities, item) : NULL;
        double worth = !edible ? 0 : npc->duty->need == NEED_DRINK ? edible->drink : edible->food;
        if (edible && worth > *most && edible->harm <= 0 &&
            (!edible->needs ||
             name_list_has(&item_of(sim->entities, item)->modifiers, edible->needs))) {
            *best = item;
            *most = worth;
        }
        find_meal(npc, item, best, most);
    }
}

static bool choose_eat(Npc *npc) {
    EntityRef meal = {0};
    find_meal(npc, npc->self, &meal, &(double){0});
    if (!meal.slot)
        return false;
    routes_stop(npc->sim, npc->self);
    npc->worker.target = meal.id;
    npc->worker.stage = STAGE_WORKING;
    return holding_take_up(npc->sim, npc->self, meal, &(Error){""});
}

static Progress pursue_eat(Npc *npc) {
    if (linger(npc) == PROGRESS_GOING)
        return PROGRESS_GOING;
    return submit_order(npc->sim, (Order){npc->self.id, .kind = ORDER_EAT}, NULL, &(Error){""})
               ? PROGRESS_DONE
               : PROGRESS_FAILED;
}

const DeedType eat_deed = {choose_eat, pursue_eat};
