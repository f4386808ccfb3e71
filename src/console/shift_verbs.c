// The verbs about jobs and rounds.
#include "console/verbs.h"

#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "rules/shift/rounds.h"
#include "sim/worlds.h"

static const char *const switch_names[] = {"off", "on", NULL};

#define SWITCH_FIELDS(X, S) X(S, CHOICE, on, "Off or on", .choices = switch_names)
ARGUMENTS(SwitchArgument, switch_argument, SWITCH_FIELDS, .on = 1);

#define MINUTES_FIELDS(X, S) X(S, REAL, minutes, "0 has no limit", RANGE(0, MINUTES_LIMIT))
ARGUMENTS(MinutesArgument, minutes_argument, MINUTES_FIELDS, .minutes = 0);

#define COUNTDOWN_FIELDS(X, S) X(S, REAL, seconds, "Until the shuttle leaves", RANGE(1, 3600))
ARGUMENTS(CountdownArgument, countdown_argument, COUNTDOWN_FIELDS, .seconds = 1);

static Sim *require_station(const Console *console, Error *error) {
    Sim *station = shift_world(console->sim);
    if (!station)
        error_write(error, "there is no shift here, since no map has posts");
    return station;
}

static void add_seconds(Json *result, const char *key, uint64_t ticks) {
    json_add_count(result, key, ticks / TICKS_PER_SECOND);
}

static ANSWER(answer_shift) {
    const Sim *station = require_station(console, error);
    if (!station)
        return false;
    EntityRef entity = entities_first(station->entities, &shift_fields);
    const Shift *shift = shift_of(station->entities, entity);
    uint64_t now = station->state.tick, ends = rounds_phase_ends(shift);
    json_add_text(result, "phase", phase_names[shift->phase]);
    json_add_int(result, "round", shift->round);
    if (ends)
        add_seconds(result, "seconds_left", ends - MIN(now, ends));
    json_add_bool(result, "incidents", shift->events);
    json_add_bool(result, "respawn", shift->respawn);
    if (console->admin)
        json_add_bool(result, "traitor", shift->traitor);
    const Headcount *headcount = headcount_of(station->entities, entity);
    if (headcount)
        json_object_object_add(
            result, "summary",
            fields_to_json(&headcount_fields, headcount, fields_all(&headcount_fields), NULL));
    return true;
}

static bool set_rules(Console *console, ShiftRules rules, Json *result, Error *error) {
    Sim *station = shift_world(console->sim);
    return submit_shift_rules(station ? station : console->sim, rules, NULL, error) &&
           answer_shift(console, NULL, 0, result, error);
}

static Setting setting_of(const SwitchArgument *argument) {
    return argument->on ? SETTING_ON : SETTING_OFF;
}

static ANSWER(answer_events) {
    return set_rules(console, (ShiftRules){.events = setting_of(arguments), .minutes = -1}, result,
                     error);
}

static ANSWER(answer_traitor) {
    return set_rules(console, (ShiftRules){.traitor = setting_of(arguments), .minutes = -1}, result,
                     error);
}

static ANSWER(answer_respawn) {
    return set_rules(console, (ShiftRules){.respawn = setting_of(arguments), .minutes = -1}, result,
                     error);
}

static ANSWER(answer_minutes) {
    ShiftRules rules = {.minutes = ((const MinutesArgument *)arguments)->minutes};
    return set_rules(console, rules, result, error);
}

static ANSWER(answer_countdown) {
    ShiftRules rules = {.minutes = -1,
                        .countdown = ((const CountdownArgument *)arguments)->seconds};
    return set_rules(console, rules, result, error);
}

static ANSWER(answer_round) {
    return submit_round_move(worlds_first(console->sim), *(const RoundMoveOrder *)arguments, NULL,
                             error) &&
           answer_shift(console, NULL, 0, result, error);
}

typedef struct {
    Briefing briefing;
    const Content *content;
    const FieldTable *type;
    Json *list;
} Listing;

static void list(Briefing *self, const FieldTable *type, const void *record) {
    const Listing *listing = (Listing *)self;
    if (type == listing->type)
        json_object_array_add(
            listing->list, fields_to_json(type, record, fields_all(type), listing->content->names));
}

static bool add_roll(const Console *console, const char *key, const FieldTable *type, Json *result,
                     Error *error) {
    const Sim *station = require_station(console, error);
    if (!station)
        return false;
    Listing listing = {{list}, station->content, type, json_object_new_array()};
    roll_put(station, &listing.briefing);
    json_object_object_add(result, key, listing.list);
    return true;
}

static ANSWER(answer_roll) {
    return add_roll(console, "crew", &shipmate_fields, result, error);
}

static ANSWER(answer_jobs) {
    return add_roll(console, "jobs", &job_opening_fields, result, error);
}

static ANSWER(answer_job) {
    json_add_count(result, "entity", id);
    return true;
}

const Verb shift_verbs[] = {
    {"shift", "", "The round's phase, and how the host has set it up", &no_arguments_fields,
     .for_players = true, .answer = answer_shift},
    {"shift_events", "on|off", "Whether incidents befall the station", &switch_argument_fields,
     .answer = answer_events},
    {"shift_traitor", "on|off", "Whether one of the crew is a traitor", &switch_argument_fields,
     .answer = answer_traitor},
    {"shift_respawn", "on|off", "Whether the dead may join a round again", &switch_argument_fields,
     .answer = answer_respawn},
    {"shift_minutes", "N", "How long a round works; 0 is until it is called off",
     &minutes_argument_fields, .answer = answer_minutes},
    {"shift_countdown", "SECONDS", "How long the shuttle waits once it is called",
     &countdown_argument_fields, .answer = answer_countdown},
    {"round", "start|evacuate|recall|end|next", "Move the round on", &round_move_fields,
     .for_moderators = true, .answer = answer_round},
    {"shift_crew", "", "The crew, with their jobs", &no_arguments_fields, .for_players = true,
     .answer = answer_roll},
    {"jobs", "", "Each job's posts, and how many are open to players", &no_arguments_fields,
     .for_players = true, .answer = answer_jobs},
    {"job", "E [JOB]", "Have a person take a job, or give theirs up", COMMAND(take_job),
     .optional = 1, .answer = answer_job},
    {0},
};
