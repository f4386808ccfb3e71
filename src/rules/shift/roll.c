#include "rules/shift/roll.h"

#include "content/job.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/jobs/posts.h"
#include "rules/shift/lobby.h"
#include "rules/shift/rounds.h"
#include "sim/worlds.h"

#include <stdio.h>

static const char *const fate_names[] = {"on_duty",     "waiting",     "ready", "escaped",
                                         "left_behind", "off_station", "dead",  NULL};

DEFINE_FIELDS(Standing, standing, STANDING_FIELDS, .round = 0);
DEFINE_FIELDS(Roll, roll, ROLL_FIELDS, .present = 0);
DEFINE_FIELDS(JobOpening, job_opening, OPENING_FIELDS, .job = 0);
DEFINE_FIELDS(Shipmate, shipmate, SHIPMATE_FIELDS, .job = 0);
DEFINE_FIELDS(Headcount, headcount, HEADCOUNT_FIELDS, .escaped = 0);

static NameId job_of(const Sim *sim, EntityRef person) {
    const Employee *employee = employee_of(sim->entities, person);
    return employee ? employee->job : 0;
}

static Fate fate_of(const Sim *station, const Sim *world, EntityRef person) {
    if (applicant_of(world->entities, person))
        return entity_has(world->entities, person, &eager_fields) ? FATE_READY : FATE_WAITING;
    if (shift_in(station)->phase != PHASE_SUMMARY)
        return FATE_ON_DUTY;
    if (world == station && shift_escaped(station, person))
        return FATE_ESCAPED;
    return health_dead(world, person) ? FATE_DEAD
           : world == station         ? FATE_LEFT_BEHIND
                                      : FATE_OFF_STATION;
}

// A round lists all who have worked in it, and the persistent mode those who are there now.
static bool is_listed(const Sim *station, const Sim *world, EntityRef person) {
    bool away = entity_has(world->entities, person, &away_fields);
    if (applicant_of(world->entities, person))
        return !away;
    if (shift_in(station)->phase != PHASE_ENDLESS)
        return jobs_is_crew(world, person) &&
               (!away || shift_in(station)->phase != PHASE_SUMMARY || health_dead(world, person));
    return !away && !health_dead(world, person) &&
           (jobs_is_crew(world, person) ||
            (player_of(world->entities, person) && !job_of(world, person)));
}

static void list_shipmates(const Sim *station, const Sim *world, const FieldTable *with,
                           Briefing *briefing) {
    for (Cursor each = entities_with(world->entities, with); cursor_next(&each);) {
        if (!is_listed(station, world, each.entity))
            continue;
        // Not by who plays them, which would give away that a ghost has left or taken a body.
        Shipmate mate = {.entity = each.entity.id,
                         .job = job_of(world, each.entity),
                         .player =
                             !archetype_is(world->content, each.entity.slot->archetype, "npc"),
                         .fate = fate_of(station, world, each.entity)};
        snprintf(mate.name.bytes, sizeof mate.name.bytes, "%s", sim_title(world, each.entity));
        briefing->put(briefing, &shipmate_fields, &mate);
    }
}

void roll_put(const Sim *station, Briefing *briefing) {
    for (NameId job = 1; job < names_count(&station->content->names[KIND_JOB]); job++) {
        PostCount posts = posts_count(station, job);
        if (station->content->jobs[job].crew)
            briefing->put(briefing, &job_opening_fields, &(JobOpening){job, posts.all, posts.open});
    }
    VEC_EACH (world, worlds_of(station)) {
        list_shipmates(station, *world, &person_fields, briefing);
        list_shipmates(station, *world, &applicant_fields, briefing);
    }
}

typedef struct {
    Briefing briefing;
    Sim *sim;
    EntityId player;
} Telling;

static void tell(Briefing *self, const FieldTable *type, const void *record) {
    const Telling *telling = (Telling *)self;
    sim_tell(telling->sim, (Audience){.player = telling->player}, type, record);
}

static bool apply_call_roll(Sim *sim, const CallRoll *call, EntityId *result, Error *error) {
    const Sim *station = shift_world(sim);
    if (!sim_require(sim, *result = call->entity, &(EntityRef){0}, error))
        return false;
    if (!station)
        return error_set(error, "There is no crew here");
    Telling telling = {{tell}, sim, call->entity};
    Readiness players = lobby_readiness(sim);
    tell(&telling.briefing, &roll_fields, &(Roll){players.present, players.ready});
    roll_put(station, &telling.briefing);
    return true;
}
DEFINE_COMMAND(CallRoll, call_roll, CALL_ROLL_FIELDS, .entity = 0);

typedef struct {
    Briefing briefing;
    int32_t fates[FATE_COUNT];
} Counting;

static void count(Briefing *self, const FieldTable *type, const void *record) {
    if (type == &shipmate_fields)
        ((Counting *)self)->fates[((const Shipmate *)record)->fate]++;
}

void roll_count_heads(Sim *station) {
    Counting counting = {.briefing = {count}};
    roll_put(station, &counting.briefing);
    const int32_t *fates = counting.fates;
    Headcount headcount = {fates[FATE_ESCAPED], fates[FATE_LEFT_BEHIND] + fates[FATE_OFF_STATION],
                           fates[FATE_DEAD] + posts_lost(station),
                           station->state.tick - shift_in(station)->began};
    *headcount_add(station->entities, entities_first(station->entities, &shift_fields)) = headcount;
}

void roll_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    const Sim *station = shift_world(sim);
    if (!station)
        return;
    EntityRef entity = entities_first(station->entities, &shift_fields);
    const Shift *shift = shift_of(station->entities, entity);
    Standing standing = {.phase = shift->phase,
                         .round = shift->round,
                         .began = shift->began,
                         .ends = rounds_phase_ends(shift),
                         .recallable = shift->recallable,
                         .events = shift->events,
                         .here = sim == station,
                         .applicant = applicant_of(sim->entities, player) != NULL,
                         .ready = entity_has(sim->entities, player, &eager_fields),
                         .aboard = shift->phase >= PHASE_EVACUATION && jobs_is_crew(sim, player) &&
                                   shift_escaped(sim, player),
                         .job = job_of(sim, player)};
    briefing->put(briefing, &standing_fields, &standing);
    const Headcount *headcount = headcount_of(station->entities, entity);
    if (headcount)
        briefing->put(briefing, &headcount_fields, headcount);
}
