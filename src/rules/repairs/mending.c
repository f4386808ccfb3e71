// How an engineer who is an NPC mends one thing, by the steps of building that a player has.
#include "rules/repairs/repairs.h"

#include "rules/building/building.h"
#include "rules/crew/hazards.h"
#include "rules/crew/mind.h"
#include "rules/hands/holding.h"

// Seconds for which what could not be mended is left.
#define SHUNNED 30.0
enum { STEP_LIMIT = 6 };

static Site site_for(const Sim *sim, EntityRef note, const StepChange *change) {
    bool lifts_tiles = change->from && change->from == change->to;
    return (Site){sim_cell(sim, note),
                  lifts_tiles ? FACE_TOP : (Face)damage_of(sim->entities, note)->face};
}

// 0 if the step is no help. A wall is mended as a wall and a window as a window, where that can be.
static int worth_of(const Sim *sim, const Damage *damage, const StepChange *change, Int3 cell) {
    const Content *content = sim->content;
    if (change->places || change->cuts || change->paint)
        return 0;
    if (damage->conduit)
        return change->lays == damage->conduit ? 2
                                               : change->from && change->from == change->to &&
                                                     grid_get(sim->grid, PLANE_BLOCK, cell);
    const Block *made = &content->blocks[change->to];
    if (change->lays || change->pane != damage->pane || change->to == change->from || !made->solid)
        return 0;
    bool was_clear = content->blocks[damage->block].draw == DRAW_GLASS;
    return 1 + made->airtight + 2 * (was_clear == (made->draw == DRAW_GLASS));
}

static NameId next_step(const Npc *npc, EntityRef note) {
    const Sim *sim = npc->sim;
    const Damage *damage = damage_of(sim->entities, note);
    NameId best = 0;
    int most = 0;
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_STEP]); id++) {
        const Step *step = &sim->content->steps[id];
        Site site = site_for(sim, note, &step->change);
        int worth = worth_of(sim, damage, &step->change, site.cell);
        if (worth <= most || !step->task.tool || !building_applies(sim, &step->change, site))
            continue;
        const Item *stack =
            item_of(sim->entities, holding_find_most(sim, npc->self.id, step->task.tool));
        if (stack && stack->amount >= step->task.takes &&
            !(step->change.lays && building_obstacle(sim, &step->change, site))) {
            most = worth;
            best = id;
        }
    }
    return best;
}

static bool can_mend(const Npc *npc, EntityRef note, Mark *mark) {
    const Sim *sim = npc->sim;
    const Damage *damage = damage_of(sim->entities, note);
    if (!damage || damage->shunned > sim->state.tick || repairs_is_mended(sim, note))
        return false;
    Site site = {sim_cell(sim, note), (Face)damage->face};
    *mark =
        (Mark){building_box(&(StepChange){.pane = damage->pane}, site), .beside = !damage->conduit};
    return next_step(npc, note) != 0;
}

static bool choose(Npc *npc) {
    return mind_pick(npc, npc->duty->at, can_mend, hazards_are_suited(npc->sim, npc->self));
}

static Progress work(Npc *npc, EntityRef note, Mark mark) {
    Sim *sim = npc->sim;
    Progress progress = mind_approach(npc, mark, hazards_are_suited(sim, npc->self));
    if (progress != PROGRESS_DONE)
        return progress;
    NameId id = next_step(npc, note);
    const Step *step = &sim->content->steps[id];
    Site site = site_for(sim, note, &step->change);
    Error error;
    return ++npc->worker.stage <= STEP_LIMIT &&
                   holding_take_up(sim, npc->self,
                                   holding_find_most(sim, npc->self.id, step->task.tool), &error) &&
                   submit_order(sim,
                                (Order){npc->self.id, ORDER_BUILD, .step = id, .cell = site.cell,
                                        .face = site.face},
                                NULL, &error)
               ? PROGRESS_GOING
               : PROGRESS_FAILED;
}

static Progress pursue(Npc *npc) {
    Sim *sim = npc->sim;
    EntityRef note = sim_find(sim, npc->worker.target);
    Mark mark;
    if (work_of(sim->entities, npc->self))
        return PROGRESS_GOING;
    if (!can_mend(npc, note, &mark))
        return PROGRESS_DONE;
    Progress progress = work(npc, note, mark);
    Damage *damage =
        progress == PROGRESS_FAILED ? damage_edit(sim->entities, sim_find(sim, note.id)) : NULL;
    if (damage)
        damage->shunned = mind_after(sim, SHUNNED);
    // The next may be easier, so the duty itself is not left.
    return progress == PROGRESS_GOING ? progress : PROGRESS_DONE;
}

const DeedType repair_deed = {choose, pursue};
