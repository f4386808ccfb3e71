// Seeded rounds with events on and a traitor, from the lobby to the next one's lobby.
//   server_rounds [COUNT [MINUTES [FIRST_SEED]]]
// Every fourth seed is on MetaStation, where there is a corpus.
#include "base/os.h"
#include "base/random.h"
#include "rules/plots/incidents.h"
#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "rules/shift/rounds.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "support/hosted.h"
#include "support/invariants.h"
#include "support/voyage.h"

#include <inttypes.h>
#include <stdio.h>

#define METASTATION "ss13/maps/MetaStation.dmm"
// The share of the minutes of work that the shuttle waits for.
#define COUNTDOWN_SHARE 0.25
enum {
    TICKS_BETWEEN_CHECKS = TICKS_PER_SECOND,
    TICKS_BETWEEN_THOROUGH_CHECKS = 30 * TICKS_PER_SECOND
};

typedef struct {
    int64_t count, first_seed;
    double minutes;
} Plan;

typedef struct {
    Options options;
    const char *save;
    Host host;
    Scenario world;
    GasAudit gas;
    Phase phase;
    int incidents;
} Round;

static void fail_round(const Round *round, const Error *error) {
    fail_msg("seed %" PRId64 ", tick %" PRIu64 ": %s", round->options.seed,
             round->host.sim->state.tick, error->message);
}

static void check(Round *round, bool thorough) {
    Sim *sim = round->host.sim;
    Error error;
    if (!invariant_nobody_is_in_a_block(sim, &error) ||
        !invariant_each_item_has_one_place(sim, &error) ||
        !invariant_each_post_has_one_holder(sim, &error) ||
        !invariant_players_can_be_found(sim, &error) ||
        !invariant_gas_is_conserved(&round->gas, sim, &error) ||
        (thorough && !invariant_fields_are_in_range(sim, &error)))
        fail_round(round, &error);
}

static void tick(Round *round) {
    Sim *sim = round->host.sim;
    EntityId last = sim->state.last_entity;
    sim_tick(sim);
    for (Cursor each = entities_with(sim->entities, &befalling_fields); cursor_next(&each);)
        round->incidents += each.entity.id > last;
    gas_audit_follow(&round->gas, sim);
    Phase phase = shift_in(sim)->phase;
    if (phase != round->phase && phase != round->phase + 1)
        fail_msg("%s came after %s", phase_names[phase], phase_names[round->phase]);
    round->phase = phase;
    if (sim->state.tick % TICKS_BETWEEN_CHECKS == 0)
        check(round, sim->state.tick % TICKS_BETWEEN_THOROUGH_CHECKS == 0);
}

static void run_for(Round *round, uint64_t ticks) {
    while (ticks--)
        tick(round);
}

static void run_until(Round *round, Phase phase, uint64_t most) {
    while (round->phase != phase && most--)
        tick(round);
    assert_int_equal(round->phase, phase);
}

static NameId random_name(const Sim *sim, NameKind kind, Random *random) {
    return (NameId)random_between(random, 1, (int32_t)names_count(&sim->content->names[kind]) - 1);
}

static EntityId join(Sim *sim, const char *name) {
    EntityId player = 0;
    Error error;
    assert_ok(submit_join(sim, (Join){slice_of(name), slice_of(name)}, &player, &error), &error);
    return player;
}

static void fill_lobby(Sim *sim, Random *random) {
    Error error;
    for (const char *const *name = (const char *const[]){"Ann", "Bob", NULL}; *name; name++) {
        Character character = {join(sim, *name), .name = {"", 0},
                               .jobs = {1, {random_name(sim, KIND_JOB, random)}}};
        assert_ok(submit_character(sim, character, NULL, &error) &&
                      submit_ready(sim, (Ready){character.entity, true}, NULL, &error),
                  &error);
    }
}

// A round of seconds would otherwise end before its first incident. Not all can happen everywhere.
static void provoke(Round *round, Random *random) {
    Sim *sim = round->host.sim;
    for (int tries = 0; !round->incidents && tries < 100; tries++) {
        NameId incident = random_name(sim, KIND_INCIDENT, random);
        round->incidents += sim->content->incidents[incident].weight > 0 &&
                            submit_befall(sim, (Befall){incident, 0}, NULL, &(Error){""});
    }
}

static const char *copy_save(Round *round) {
    Error error;
    Buffer bytes = {0};
    const char *copy = test_path("midway.save");
    assert_ok(save_flush(round->host.save, &error) && os_read_file(round->save, &bytes, &error) &&
                  os_write_file(copy, buffer_slice(&bytes), FILE_SHARED, &error),
              &error);
    VEC_FREE(&bytes);
    return copy;
}

// A copy that is loaded has the same hash, and keeps it tick by tick.
static void run_beside_loaded_copy(Round *round, uint64_t ticks) {
    Host host;
    Scenario copy = voyage_open(&host, &(Options){.map = round->options.map}, copy_save(round));
    for (uint64_t done = 0; done <= ticks; done++) {
        if (sim_hash(host.sim) != sim_hash(round->host.sim))
            fail_round(round, &(Error){"a copy that was saved and loaded has another hash"});
        tick(round);
        sim_tick(host.sim);
    }
    voyage_close(&host, &copy);
}

static Headcount play(Round *round, double minutes) {
    Sim *sim = round->host.sim;
    Random random = (uint64_t)round->options.seed;
    uint64_t quarter = (uint64_t)(minutes * 60 * TICKS_PER_SECOND / 4);
    double countdown = MAX(minutes * 60 * COUNTDOWN_SHARE, 8);
    run(&round->world, "shift countdown %f", countdown);
    fill_lobby(sim, &random);
    run_until(round, PHASE_WORK, (uint64_t)5 * TICKS_PER_SECOND);
    run_for(round, quarter);
    run(&round->world, "job %" PRIu64 " assistant", join(sim, "Late"));
    run_for(round, quarter);
    provoke(round, &random);
    run_beside_loaded_copy(round, quarter / 4);
    run_until(round, PHASE_EVACUATION, 2 * quarter + 4);
    run_until(round, PHASE_SUMMARY, (uint64_t)(countdown * TICKS_PER_SECOND) + 1);
    run_for(round, TICKS_PER_SECOND);
    check(round, true);
    const Headcount *headcount =
        headcount_of(sim->entities, entities_first(sim->entities, &shift_fields));
    assert_present(headcount);
    return *headcount;
}

static void run_round(int64_t seed, double minutes) {
    const char *map = seed % 4 ? NULL : test_corpus(METASTATION);
    Round round = {.options = {.given = WITH(ROUNDS) | WITH(SEED) | WITH(MINUTES) | WITH(EVENTS) |
                                        WITH(TRAITOR),
                               .map = map,
                               .record = test_path("round.rec"),
                               .seed = seed,
                               .minutes = minutes,
                               .events = true,
                               .traitor = true},
                   .save = test_path("round.save"),
                   .phase = PHASE_LOBBY};
    remove(round.save);
    Options options = round.options;
    round.world = voyage_open(&round.host, &options, round.save);
    Sim *sim = round.host.sim;
    round.gas = gas_audit_start(sim);
    Headcount headcount = play(&round, minutes);
    assert_true(round.incidents > 0);
    assert_true(headcount.escaped + headcount.left + headcount.dead >= 3);

    run(&round.world, "round next\ntick 2");
    assert_true(shift_in(sim)->phase == PHASE_LOBBY && shift_in(sim)->round == 2);
    assert_int_equal(lobby_readiness(sim).present, 3);
    uint64_t hash = sim_hash(sim);
    voyage_close(&round.host, &round.world);
    Error error = {"the last hash differs"};
    assert_ok(replayed_hash(round.options.record, test_content(), &error) == hash, &error);
    printf("seed %2" PRId64 " on %-11s %2d incidents; %3d escaped, %3d left, %3d dead; verified\n",
           seed, map ? "MetaStation" : "the outpost", round.incidents, headcount.escaped,
           headcount.left, headcount.dead);
    fflush(stdout);
}

static void rounds_run_to_their_summary_and_their_recordings_verify(void **state) {
    const Plan *plan = *state;
    for (int64_t i = 0; i < plan->count; i++)
        run_round(plan->first_seed + i, plan->minutes);
}

int main(int count, char **arguments) {
    Plan plan = {.count = 2, .first_seed = 1, .minutes = 0.25};
    Error error;
    if ((count > 1 && !text_to_integer(slice_of(arguments[1]), 1, 10000, &plan.count, &error)) ||
        (count > 2 && !text_to_real(slice_of(arguments[2]), &plan.minutes, &error)) ||
        (count > 3 &&
         !text_to_integer(slice_of(arguments[3]), 0, INT32_MAX, &plan.first_seed, &error)) ||
        !((plan.minutes >= 0.1 && plan.minutes <= 240) ||
          error_set(&error, "minutes run from 0.1 to 240"))) {
        log_line("%s; usage: server_rounds [COUNT [MINUTES [FIRST_SEED]]]", error.message);
        return EXIT_USAGE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(rounds_run_to_their_summary_and_their_recordings_verify, &plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
