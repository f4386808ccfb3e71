#include "rules/crew/mind.h"

#include "base/random.h"
#include "rules/crew/doorways.h"
#include "rules/crew/routes.h"
#include "rules/hands/holding.h"
#include "rules/minds/spots.h"
#include "rules/speech/speech.h"
#include "sim/bodiless.h"

// In blocks: how near they come to a person, and how far one may move before they plan again.
#define ARMS_LENGTH 1.3
#define GOAL_SLACK 1.5
enum { FIRST_SPREAD = 12, SETBACK_LIMIT = 4 };
// The steps that they would go further to have one less there with them.
enum { CLAIM_COST = 8 };

Ways *mind_ways(Npc *npc, bool brave, bool sneaking) {
    Crew *crew = npc->sim->crew;
    if (!npc->searching || crew->ways.who.brave != brave || crew->ways.who.sneaking != sneaking)
        ways_start(&crew->ways, npc->sim, (Wayfarer){npc->self, brave, sneaking, false},
                   &crew->budget);
    npc->searching = true;
    return &crew->ways;
}

Mark mind_mark(const Sim *sim, EntityRef entity) {
    return (Mark){aim_box(sim, entity), entity.id, .upon = !entity.slot->space_handle};
}

bool mind_is_about(const Sim *sim, EntityRef entity) {
    return entity.slot &&
           (entity.slot->space_handle || (entity_has(sim->entities, entity, &bodiless_fields) &&
                                          !player_of(sim->entities, entity)));
}

static Vec3 middle_of(Mark mark) {
    return box_middle(mark.box);
}

static void list_claims(const Npc *npc) {
    Sim *sim = npc->sim;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);) {
        EntityId target = worker_of(sim->entities, each.entity)->target;
        if (target && each.entity.id != npc->self.id)
            VEC_PUSH(&sim->crew->claimed, target);
    }
}

// How many others are making for it.
static int32_t claims_on(const Npc *npc, EntityId id) {
    EntityIds *claimed = &npc->sim->crew->claimed;
    if (!claimed->count) {
        VEC_PUSH(claimed, npc->self.id);
        list_claims(npc);
    }
    int32_t count = 0;
    VEC_EACH (each, claimed)
        count += *each == id;
    return count;
}

static void list_candidates(const Npc *npc, NameId tag, Suits *suits) {
    const Sim *sim = npc->sim;
    Crew *crew = sim->crew;
    tagged_now(&crew->tagged, sim, tag, &crew->candidates);
    crew->claimed.count = 0;
    size_t kept = 0;
    VEC_EACH (id, &crew->candidates) {
        EntityRef entity = sim_find(sim, *id);
        if (mind_is_about(sim, entity) && *id != npc->self.id &&
            vec3_distance(place_of(sim->entities, entity)->position, npc->position) <=
                npc->duty->range &&
            suits(npc, entity, &(Mark){0}) && (npc->duty->shared || !claims_on(npc, *id)))
            crew->candidates.items[kept++] = *id;
    }
    crew->candidates.count = kept;
}

// For `any`, one that is drawn at random stands for all.
static void thin_candidates(Sim *sim) {
    EntityIds *ids = &sim->crew->candidates;
    ids->items[0] = ids->items[random_between(&sim->state.random, 0, (int32_t)ids->count - 1)];
    ids->count = 1;
}

bool mind_pick(Npc *npc, NameId tag, Suits *suits, bool brave) {
    Sim *sim = npc->sim;
    list_candidates(npc, tag, suits);
    if (!sim->crew->candidates.count)
        return false;
    if (npc->duty->any)
        thin_candidates(sim);
    Ways *ways = mind_ways(npc, brave, false);
    int32_t cost = INT32_MAX;
    Int3 cell = {0};
    Mark best = {0};
    bool more = true;
    for (int32_t steps = FIRST_SPREAD; more && cost == INT32_MAX; steps *= 2) {
        more = ways_spread(ways, steps) && steps < 3 * npc->duty->range;
        VEC_EACH (id, &sim->crew->candidates) {
            EntityRef entity = sim_find(sim, *id);
            if (cells_distance(cells_around(sim_cell(sim, entity), 2), ways->found.items[0]) >
                MIN(steps + AIM_HEIGHT, cost))
                continue;
            Mark mark = mind_mark(sim, entity);
            int32_t crowding = CLAIM_COST * claims_on(npc, *id), own = cost - crowding;
            if (suits(npc, entity, &mark) && ways_stand(ways, mark, &own, &cell)) {
                cost = own + crowding;
                best = mark;
                npc->worker.target = *id;
            }
        }
    }
    npc->foiled = cost == INT32_MAX;
    if (!npc->foiled)
        routes_plan(sim, ways, cell, middle_of(best), npc->duty->hurry);
    return !npc->foiled;
}

static bool is_within_reach(const Npc *npc, Mark mark, double reach) {
    if (mark.upon)
        return int3_equal(floors_cell(npc->position), floors_cell(mark.box.min));
    return aim_reach(npc->sim, npc->eye, mark.box, mark.entity, reach) == REACH_CLEAR &&
           !(mark.beside && box_meets(mark.box, sim_body_box(npc->sim, npc->self)));
}

Progress mind_approach(Npc *npc, Mark mark, bool brave) {
    Sim *sim = npc->sim;
    const Route *route = route_of(sim->entities, npc->self);
    bool walks = walker_of(sim->entities, sim_find(sim, mark.entity)) != NULL;
    if (route ? (walks || route->blocked) && is_within_reach(npc, mark, ARMS_LENGTH)
              : is_within_reach(npc, mark, sim->kind->reach)) {
        routes_stop(sim, npc->self);
        routes_face(sim, npc->self, middle_of(mark));
        return PROGRESS_DONE;
    }
    double slack = MAX(GOAL_SLACK, vec3_distance(npc->position, middle_of(mark)) / 3);
    if ((route && !route->blocked && vec3_distance(route->goal, middle_of(mark)) < slack) ||
        sim->crew->budget <= 0)
        return PROGRESS_GOING;
    Int3 cell;
    Ways *ways = mind_ways(npc, brave, false);
    if (!ways_find(ways, mark, &cell))
        return PROGRESS_FAILED;
    npc->worker.setbacks += (route && route->blocked) || !ways_steps(ways, cell);
    routes_plan(sim, ways, cell, middle_of(mark), npc->duty->hurry);
    return npc->worker.setbacks > SETBACK_LIMIT ? PROGRESS_FAILED : PROGRESS_GOING;
}

void mind_set_off(Npc *npc, Int3 cell) {
    npc->worker.spot = cell_foot(cell);
    routes_plan(npc->sim, &npc->sim->crew->ways, cell, npc->worker.spot, npc->duty->hurry);
}

Progress mind_travel(Npc *npc) {
    const Route *route = route_of(npc->sim->entities, npc->self);
    return !route ? PROGRESS_DONE : route->blocked ? PROGRESS_FAILED : PROGRESS_GOING;
}

bool mind_act(Sim *sim, EntityRef person, EntityRef thing, const Rule *rule) {
    Error error;
    return work_of(sim->entities, person) ||
           ((!rule->task.tool ||
             holding_take_up(sim, person, holding_find_most(sim, person.id, rule->task.tool),
                             &error)) &&
            submit_order(sim, (Order){person.id, ORDER_ACT, thing.id, .event = rule->event}, NULL,
                         &error));
}

bool mind_do(Npc *npc, EntityRef thing, const char *event) {
    Sim *sim = npc->sim;
    const Rule *rule =
        doorways_offer(sim, npc->self, thing, content_find(sim->content, KIND_EVENT, event));
    npc->searching = false;
    return rule && mind_act(sim, npc->self, thing, rule);
}

void mind_say(Sim *sim, EntityRef person, const char *channel, const char *text) {
    if (*text)
        submit_speak(sim,
                     (Speak){person.id,
                             channel ? content_find(sim->content, KIND_RADIO, channel) : 0,
                             slice_of(text)},
                     NULL, &(Error){""});
}

bool mind_sees(const Sim *sim, EntityRef person, EntityRef other, double range) {
    if (!other.slot || !other.slot->space_handle || !person.slot->space_handle)
        return false;
    Vec3 eye = hands_eye(sim, person), chest = sim_middle(sim, other);
    return vec3_distance(eye, chest) <= range && spots_are_joined(sim, eye, chest, other.id, true);
}
