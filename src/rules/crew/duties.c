// Which duty an NPC takes up, and when they leave it.
#include "rules/crew/mind.h"

#include "base/random.h"
#include "rules/crew/hazards.h"
#include "rules/crew/routes.h"
#include "rules/hands/holding.h"
#include "rules/health/appetite.h"
#include "rules/jobs/jobs.h"
#include "rules/security/security.h"
#include "sim/machine.h"

// The hunger or thirst at which they see to it.
#define NEED_FELT 40.0
// In seconds: how long they leave a duty that went wrong, and the longest that one may take.
#define URGENT_RETRY 4.0
#define RETRY 20.0
#define PATIENCE 240.0
enum { URGENT = 50, TICKS_BETWEEN_GLANCES = TICKS_PER_SECOND, TICKS_PER_THOUGHT = 6 };

static const DeedType *const deeds[] = {
    [DEED_ACT] = &act_deed,     [DEED_TAKE] = &take_deed,     [DEED_VISIT] = &visit_deed,
    [DEED_EAT] = &eat_deed,     [DEED_REPAIR] = &repair_deed, [DEED_ARREST] = &arrest_deed,
    [DEED_FIGHT] = &fight_deed, [DEED_FLEE] = &flee_deed,     [DEED_SEARCH] = &search_deed};

static void end_rests(Worker *worker, uint64_t tick) {
    Worker kept = *worker;
    worker->resting = (NameList){0};
    worker->rested = (CountList){0};
    for (uint32_t i = 0; i < MIN(kept.resting.count, kept.rested.count); i++) {
        if (kept.rested.items[i] > tick) {
            worker->resting.items[worker->resting.count++] = kept.resting.items[i];
            worker->rested.items[worker->rested.count++] = kept.rested.items[i];
        }
    }
}

// With no room, it takes the place of the rest that ends soonest.
static void rest(Npc *npc, NameId duty, double seconds) {
    Worker *worker = &npc->worker;
    if (seconds == 0)
        return;
    end_rests(worker, npc->sim->state.tick);
    uint32_t at = worker->resting.count % NAME_LIST_LIMIT;
    for (uint32_t i = 0; worker->resting.count == NAME_LIST_LIMIT && i < NAME_LIST_LIMIT; i++)
        at = worker->rested.items[i] < worker->rested.items[at] ? i : at;
    worker->rested.count = worker->resting.count = MAX(worker->resting.count, at + 1);
    worker->resting.items[at] = duty;
    worker->rested.items[at] = mind_after(npc->sim, seconds);
}

static double retry_seconds(const Duty *duty) {
    return duty->deed == DEED_FLEE ? 1 : duty->priority >= URGENT ? URGENT_RETRY : RETRY;
}

static bool has_need(const Npc *npc, Need need) {
    const Sim *sim = npc->sim;
    const Appetite *appetite = appetite_of(sim->entities, npc->self);
    const Alert *alert = alert_of(sim->entities, npc->self);
    switch (need) {
    case NEED_FOOD:
        return appetite && appetite->hunger >= NEED_FELT;
    case NEED_DRINK:
        return appetite && appetite->thirst >= NEED_FELT;
    case NEED_AIR:
        return hazards_in(sim, npc->self, floors_cell(npc->position));
    case NEED_SAFETY:
        return alert && alert->threatened;
    case NEED_CARE:
        return machine_is(sim, npc->self, "wounded");
    default:
        return true;
    }
}

static bool drags(const Npc *npc, NameId tag) {
    EntityRef load = dragging_load(npc->sim, npc->self);
    return tag && load.slot && machine_has_tag(npc->sim, load, tag);
}

static int32_t carried(const Npc *npc, NameId tag) {
    return holding_count(npc->sim, npc->self.id, tag) + drags(npc, tag);
}

static bool is_theirs(const Npc *npc, NameId id) {
    const Sim *sim = npc->sim;
    const Duty *duty = &sim->content->duties[id];
    const Employee *employee = employee_of(sim->entities, npc->self);
    bool named = duty->jobs.count
                     ? employee && name_list_has(&duty->jobs, employee->job)
                     : !employee || jobs_is_crew(sim, npc->self) || duty->need == NEED_AIR;
    return named && !name_list_has(&npc->worker.resting, id) && has_need(npc, (Need)duty->need) &&
           (!duty->carrying || carried(npc, duty->carrying)) &&
           (!duty->lacking || carried(npc, duty->lacking) < duty->enough);
}

static void clear_duty(Worker *worker) {
    *worker = (Worker){.home = worker->home, .resting = worker->resting, .rested = worker->rested};
}

static void begin(Npc *npc, NameId id) {
    Sim *sim = npc->sim;
    const Duty *duty = npc->duty;
    npc->worker.duty = id;
    npc->worker.doing = duty->title;
    npc->worker.began = sim->state.tick;
    work_drop(sim->entities, npc->self);
    EntityRef load = dragging_load(sim, npc->self);
    if (load.slot && duty->deed != DEED_FLEE && load.id != npc->worker.target &&
        !drags(npc, duty->carrying))
        mind_do(npc, load, "let_go");
    if (duty->deed != DEED_ARREST)
        mind_say(sim, npc->self, NULL, duty->says.bytes);
}

// Takes up the most urgent that they can, of those above a priority.
static void choose(Npc *npc, int32_t above) {
    Sim *sim = npc->sim;
    end_rests(&npc->worker, sim->state.tick);
    VEC_EACH (id, &sim->crew->duties) {
        const Duty *duty = &sim->content->duties[*id];
        if (duty->priority <= above)
            return;
        if (!is_theirs(npc, *id))
            continue;
        Npc trial = *npc;
        trial.duty = duty;
        trial.foiled = false;
        clear_duty(&trial.worker);
        if (deeds[duty->deed]->choose(&trial)) {
            *npc = trial;
            begin(npc, *id);
            return;
        }
        npc->searching = trial.searching;
        rest(npc, *id,
             trial.foiled ? retry_seconds(duty) * (1 + 4 * (duty->deed != DEED_FLEE)) : 0);
    }
}

static void pursue(Npc *npc) {
    Sim *sim = npc->sim;
    const Duty *duty = npc->duty;
    bool overdue = sim->state.tick >
                   npc->worker.began + (uint64_t)((PATIENCE + duty->stay) * TICKS_PER_SECOND);
    Progress progress = overdue && !work_of(sim->entities, npc->self)
                            ? PROGRESS_FAILED
                            : deeds[duty->deed]->pursue(npc);
    npc->searching = false;
    if (progress == PROGRESS_GOING || !sim_find(sim, npc->self.id).slot)
        return;
    routes_stop(sim, npc->self);
    // Those who began together drift apart.
    double seconds = duty->rest * (1 + random_real(&sim->state.random) / 2);
    rest(npc, npc->worker.duty, progress == PROGRESS_DONE ? seconds : retry_seconds(duty));
    // What they were doing is shown until they begin something else.
    Text doing = npc->worker.doing;
    clear_duty(&npc->worker);
    npc->worker.doing = doing;
}

static void ponder(Npc *npc) {
    Sim *sim = npc->sim;
    bool glances = (sim->state.tick + npc->self.id) % TICKS_BETWEEN_GLANCES < TICKS_PER_THOUGHT ||
                   alert_of(sim->entities, npc->self);
    security_speak_up(sim, npc->self);
    if (npc->worker.duty && glances && sim->crew->budget > 0)
        choose(npc, MAX(npc->duty->priority, URGENT - 1));
    if (npc->worker.duty)
        pursue(npc);
    if (!npc->worker.duty && sim->crew->budget > 0 && sim_find(sim, npc->self.id).slot) {
        npc->worker.doing = (Text){""};
        choose(npc, -1);
    }
}

// Out of a locker, a bed or handcuffs.
static void get_free(Npc *npc) {
    Sim *sim = npc->sim;
    const Inside *inside = inside_of(sim->entities, npc->self);
    if (inside)
        submit_order(sim, (Order){npc->self.id, ORDER_ACT, inside->holder, .event = sim->crew->use},
                     NULL, &(Error){""});
    else if (!mind_do(npc, npc->self, "struggle") && !machine_is(sim, npc->self, "wounded"))
        mind_do(npc, npc->self, "get_up");
}

void duties_think(Sim *sim, EntityRef person) {
    if ((sim->state.tick + person.id) % TICKS_PER_THOUGHT)
        return;
    Npc npc = {sim, person, place_of(sim->entities, person)->position, hands_eye(sim, person),
               .worker = *worker_of(sim->entities, person)};
    npc.duty = &sim->content->duties[npc.worker.duty];
    if (player_of(sim->entities, person) || !health_is_able(sim, person) ||
        !person.slot->space_handle) {
        clear_duty(&npc.worker);
        if (!player_of(sim->entities, person) && !work_of(sim->entities, person))
            get_free(&npc);
    } else {
        ponder(&npc);
    }
    const Worker *worker = worker_of(sim->entities, sim_find(sim, person.id));
    if (worker && fields_differing(&worker_fields, worker, &npc.worker))
        *worker_edit(sim->entities, person) = npc.worker;
}
