// What an officer who is an NPC does about a suspect, and about a noise.
#include "rules/security/security.h"

#include "rules/crew/doorways.h"
#include "rules/crew/mind.h"
#include "rules/crew/routes.h"
#include "rules/hands/holding.h"
#include "rules/health/health.h"
#include "sim/machine.h"

// In blocks: from where they warn, how far one who is warned may move, and how near to a noise
// someone is caught at the scene.
#define WARNING_RANGE 7.0
#define LEEWAY 2.0
#define SCENE 4.0
// In seconds: how long one who is warned has, and after which a sighting is too old to follow.
#define GRACE 2.0
#define COLD 60.0
enum { OFFICERS_EACH = 3 };
enum { STAGE_SEEKING, STAGE_ESCORTING };

static Mark mark_at(const Sim *sim, Vec3 position) {
    return (Mark){.box = box_standing(position, sim->kind->person_size)};
}

static bool is_in_hand(const Npc *npc, EntityRef suspect) {
    const Sim *sim = npc->sim;
    int officers = 0;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);) {
        const Worker *other = worker_of(sim->entities, each.entity);
        if (each.entity.id != npc->self.id && other->target == suspect.id && other->duty &&
            sim->content->duties[other->duty].deed == DEED_ARREST)
            officers += health_is_able(sim, suspect) ? 1 : OFFICERS_EACH;
    }
    return officers >= OFFICERS_EACH;
}

static bool choose_arrest(Npc *npc) {
    Sim *sim = npc->sim;
    double nearest = npc->duty->range;
    for (Cursor each = entities_with(sim->entities, &suspect_fields); cursor_next(&each);) {
        const Suspect *suspect = suspect_of(sim->entities, each.entity);
        double distance = vec3_distance(suspect->seen, npc->position);
        if (distance < nearest && each.entity.id != npc->self.id &&
            sim->state.tick < suspect->seen_at + (uint64_t)COLD * TICKS_PER_SECOND &&
            !is_in_hand(npc, each.entity)) {
            nearest = distance;
            npc->worker.target = each.entity.id;
        }
    }
    const Suspect *suspect = suspect_of(sim->entities, sim_find(sim, npc->worker.target));
    if (!suspect)
        return false;
    Ways *ways = mind_ways(npc, false, false);
    Int3 cell;
    npc->foiled = !ways_find(ways, mark_at(sim, suspect->seen), &cell);
    if (!npc->foiled)
        routes_plan(sim, ways, cell, suspect->seen, npc->duty->hurry);
    return !npc->foiled;
}

static bool is_cell(const Npc *npc, EntityRef entity, Mark *mark) {
    (void)mark;
    return brig_of(npc->sim->entities, entity) != NULL;
}

static bool is_empty_cell(const Npc *npc, EntityRef entity, Mark *mark) {
    bool empty = is_cell(npc, entity, mark);
    for (Cursor each = entities_with(npc->sim->entities, &sentence_fields); cursor_next(&each);)
        empty &= sentence_of(npc->sim->entities, each.entity)->cell != entity.id;
    return empty;
}

// With no cell to be had, they are left where they are, in cuffs.
static Progress set_off_to_cell(Npc *npc, EntityRef prisoner) {
    Sim *sim = npc->sim;
    NameId tag = content_find(sim->content, KIND_TAG, "cell");
    if (!mind_pick(npc, tag, is_empty_cell, false) && !mind_pick(npc, tag, is_cell, false)) {
        suspect_drop(sim->entities, prisoner);
        return PROGRESS_DONE;
    }
    route_edit(sim->entities, npc->self)->hurry = false;
    npc->worker.aside = npc->worker.target;
    npc->worker.target = prisoner.id;
    npc->worker.stage = STAGE_ESCORTING;
    npc->worker.setbacks = 0;
    npc->worker.doing = (Text){"Taking a prisoner to the brig"};
    return PROGRESS_GOING;
}

static Progress escort(Npc *npc, EntityRef prisoner) {
    Sim *sim = npc->sim;
    EntityRef cell = sim_find(sim, npc->worker.aside);
    if (npc->worker.stage != STAGE_ESCORTING || !cell.slot)
        return set_off_to_cell(npc, prisoner);
    Progress progress = mind_approach(npc, mind_mark(sim, cell), false);
    return progress != PROGRESS_DONE    ? progress
           : mind_do(npc, cell, "jail") ? PROGRESS_GOING
                                        : PROGRESS_FAILED;
}

static Progress lay_hands_on(Npc *npc, EntityRef suspect) {
    Sim *sim = npc->sim;
    bool cuffed = entity_has(sim->entities, suspect, &cuffed_fields);
    Progress progress = mind_approach(npc, mind_mark(sim, suspect), false);
    if (progress != PROGRESS_DONE || mind_do(npc, suspect, cuffed ? "drag" : "cuff"))
        return progress == PROGRESS_FAILED ? progress : PROGRESS_GOING;
    if (!health_is_able(sim, suspect))
        return PROGRESS_FAILED;
    suspect_edit(sim->entities, suspect)->resists = true;
    return PROGRESS_GOING;
}

static Progress confront(Npc *npc, EntityRef person) {
    Sim *sim = npc->sim;
    Suspect *suspect = suspect_edit(sim->entities, person);
    const Alert *alert = alert_of(sim->entities, npc->self);
    bool shot_at = alert && alert->shot_at && alert->culprit == person.id;
    Vec3 position = place_of(sim->entities, person)->position;
    if (!suspect->warned_at) {
        if (!shot_at && vec3_distance(position, npc->position) > WARNING_RANGE)
            return mind_approach(npc, mind_mark(sim, person), false) == PROGRESS_FAILED
                       ? PROGRESS_FAILED
                       : PROGRESS_GOING;
        suspect->warned_at = sim->state.tick;
        mind_say(sim, npc->self, NULL, npc->duty->says.bytes);
        return PROGRESS_GOING;
    }
    bool graced = sim->state.tick < suspect->warned_at + (uint64_t)GRACE * TICKS_PER_SECOND;
    if (graced)
        suspect->warned = position;
    suspect->resists |= shot_at || machine_is(sim, person, "hostile") ||
                        vec3_distance(position, suspect->warned) > LEEWAY;
    if (suspect->resists)
        return combat_engage(npc, person,
                             shot_at && machine_is(sim, hands_held(sim, person), "lethal"));
    if (!graced)
        return lay_hands_on(npc, person);
    mind_approach(npc, mind_mark(sim, person), false);
    return PROGRESS_GOING;
}

static Progress pursue_arrest(Npc *npc) {
    Sim *sim = npc->sim;
    EntityRef person = sim_find(sim, npc->worker.target);
    const Suspect *suspect = suspect_of(sim->entities, person);
    if (!suspect || (!health_is_able(sim, person) && !work_of(sim->entities, npc->self) &&
                     dragging_load(sim, npc->self).id != person.id && is_in_hand(npc, person)))
        return PROGRESS_DONE;
    if (work_of(sim->entities, npc->self))
        return PROGRESS_GOING;
    if (dragging_load(sim, npc->self).id == person.id &&
        entity_has(sim->entities, person, &cuffed_fields))
        return escort(npc, person);
    npc->worker.stage = STAGE_SEEKING;
    npc->worker.doing = npc->duty->title;
    if (npc->worker.hiding && person.slot->space_handle && health_is_able(sim, person))
        return confront(npc, person);
    npc->worker.hiding = false;
    if (mind_sees(sim, npc->self, person, SIGHT_RANGE))
        return health_is_able(sim, person) ? confront(npc, person) : lay_hands_on(npc, person);
    Progress progress = mind_approach(npc, mark_at(sim, suspect->seen), false);
    // The trail ends here, until someone sees them again.
    if (progress == PROGRESS_DONE)
        suspect_edit(sim->entities, person)->seen_at -=
            MIN(suspect->seen_at, (uint64_t)COLD * TICKS_PER_SECOND);
    return progress == PROGRESS_GOING ? progress : PROGRESS_FAILED;
}

const DeedType arrest_deed = {choose_arrest, pursue_arrest};

static bool choose_search(Npc *npc) {
    const Alert *alert = alert_of(npc->sim->entities, npc->self);
    if (!alert || alert->seen)
        return false;
    npc->worker.spot = alert->position;
    npc->worker.aside = alert->culprit;
    routes_stop(npc->sim, npc->self);
    return true;
}

static Progress pursue_search(Npc *npc) {
    Sim *sim = npc->sim;
    EntityRef culprit = sim_find(sim, npc->worker.aside);
    bool caught =
        mind_sees(sim, npc->self, culprit, SIGHT_RANGE) &&
        vec3_distance(place_of(sim->entities, culprit)->position, npc->worker.spot) < SCENE;
    Progress progress =
        caught ? PROGRESS_DONE : mind_approach(npc, mark_at(sim, npc->worker.spot), false);
    if (caught)
        security_accuse(sim, culprit, false);
    const Alert *alert = alert_of(sim->entities, npc->self);
    if (progress != PROGRESS_GOING && alert && !alert->seen)
        alert_drop(sim->entities, npc->self);
    return progress;
}

const DeedType search_deed = {choose_search, pursue_search};
