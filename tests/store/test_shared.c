// Several hosts on one database. Each commit is waited for, so the order of events is the test's.
#include "rules/rules.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "store/ferry.h"
#include "store/genesis.h"
#include "store/recording.h"
#include "store/save_copy.h"
#include "support/cluster.h"
#include "support/hosted.h"
#include "support/program.h"
#include "support/voyage.h"

#include <inttypes.h>

#define SYNC_WAITERS "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

// As a host does it, but on the one content. `only` may be NULL.
static bool try_to_open(Scenario *world, const char *place, const char *first, const char *only,
                        Error *error) {
    const Content *content = test_content();
    Save *save = save_open(place, error);
    bool ok = save &&
              save_claim(save, content, &(Strings){(char **)&only, only != NULL, 1}, first, error);
    Sim *sim = ok && save_has_world(save) ? save_load(save, game_rules, content, error) : NULL;
    if (!ok || (save_has_world(save) && !sim)) {
        save_close(save);
        return false;
    }
    *world = sim ? scenario_of(sim) : scenario_start(content, first);
    if (!sim) {
        assert_ok(genesis_start(sim = world->sim, error), error);
        save_adopt(save, sim);
    }
    world->console.save = save;
    ferry_start(sim);
    run(world, "save");
    return true;
}

static Scenario open_server(const char *place, const char *first, const char *only) {
    Error error;
    Scenario world = {0};
    assert_ok(try_to_open(&world, place, first, only, &error), &error);
    return world;
}

static void assert_refused(const char *place, const char *only, const char *why) {
    Error error;
    assert_false(try_to_open(&(Scenario){0}, place, "void", only, &error));
    assert_contains(error.message, why);
}

// Without saving.
static void close_server(Scenario *world) {
    save_close(world->console.save);
    scenario_end(world);
}

// Enough for what one has sent to be let in by the other, which may first need numbers.
static void exchange(Scenario *from, Scenario *to) {
    run(from, "save");
    run(to, "save\ntick 1\nsave\ntick 1\nsave");
    run(from, "save");
}

static void cut_connections(const char *url) {
    cluster_execute(url, "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
                         " WHERE datname = current_database() AND pid != pg_backend_pid()"
                         " AND backend_type = 'client backend'");
}

static size_t count_of(Scenario *world, const char *tag) {
    return json_object_array_length(json_get(run(world, "find %s", tag), "entities"));
}

// Two empty worlds, each with its server: void, and the annex.
static const char *open_pair(Scenario *first, Scenario *annex) {
    const char *url = cluster_database();
    *first = open_server(url, "void", NULL);
    run(first, "world new annex void\nsave");
    close_server(first);
    *first = open_server(url, "void", "void");
    *annex = open_server(url, "void", "Annex");
    run(first, "save");
    return url;
}

TEST(each_world_has_one_server_and_a_replaced_one_can_write_nothing) {
    assert_refused(cluster_database(), "planet", "holds no save yet");
    Scenario first, annex;
    const char *url = open_pair(&first, &annex);
    assert_refused(url, "void", "another server runs the world void");
    assert_refused(url, NULL, "other servers run every world");
    assert_refused(url, "anex", "did you mean \"annex\"");
    assert_refused(url, "dives/wreck", "run with its harbour");
    assert_contains(refuse(&first, "world planet"), "does not run the world planet");
    assert_contains(refuse(&annex, "world new third void"), "may not make it");

    // One that comes back in time goes on.
    run(&annex, "spawn chair 0 1 0");
    cut_connections(url);
    assert_contains(refuse(&annex, "save"), "could not save");
    assert_false(save_health(annex.console.save).working);
    run(&annex, "save\nspawn locker 1 1 0");
    assert_refused(url, "annex", "another server runs the world annex");

    // One that does not is kept out, even once the lock is free again.
    cut_connections(url);
    Scenario heir = open_server(url, "void", "annex");
    run(&heir, "spawn chair 2 1 0\nsave");
    refuse(&annex, "save");
    assert_contains(refuse(&annex, "save"), "another server has taken over");
    close_server(&heir);
    assert_contains(refuse(&annex, "save"), "another server has taken over");
    assert_true(save_health(annex.console.save).lost);
    close_server(&annex);
    refuse(&first, "save");
    run(&first, "save");
    heir = open_server(url, "void", NULL);
    assert_int_equal(count_of(&heir, "chair"), 2);
    assert_int_equal(count_of(&heir, "locker"), 0);
    assert_int_equal(worlds_of(heir.sim)->count, 1);

    // Nor does one write its changes over a database that has gone back in time.
    cluster_execute(url, "UPDATE servers SET commits = 0");
    assert_contains(refuse(&heir, "save"), "has lost commits");
    close_server(&heir);
    close_server(&first);
}

TEST(missions_are_run_by_the_server_that_has_their_board) {
    Scenario first, annex;
    const char *url = open_pair(&first, &annex);
    run(&annex, "spawn mission_board 0 1 0\nworld dives/trials\nsave");
    assert_contains(refuse(&first, "world dives/wreck"), "may not make it");
    assert_refused(url, "dives/trials", "another server runs");
    close_server(&annex);
    annex = open_server(url, "void", "annex");
    assert_present(worlds_find(annex.sim, slice_of("dives/trials")));
    close_server(&annex);
    close_server(&first);
}

static uint64_t census(const Scenario *a, const Scenario *b) {
    return voyage_census(a->sim) + voyage_census(b->sim);
}

static Recorder *record(const Scenario *world, const char *name) {
    Error error;
    Recorder *recorder = recorder_start(test_path(name), world->sim, &(Strings){0}, &error);
    assert_ok(recorder, &error);
    return recorder;
}

static void verify(Recorder *recorder, const Scenario *world, const char *name) {
    Error error;
    assert_ok(recorder_finish(recorder, &error), &error);
    uint64_t hash = replayed_hash(test_path(name), test_content(), &error);
    assert_ok(hash, &error);
    assert_int_equal(hash, sim_hash(world->sim));
}

TEST(the_shuttle_flies_between_two_servers_whose_recordings_both_verify) {
    const char *url = cluster_database();
    Scenario station = open_server(url, "station", "station");
    voyage_dismiss_crew(&station);
    int locker = voyage_load_cargo(&station), helm = voyage_find(&station, "shuttle/helm");
    run(&station, "send %d use\ntick %d", helm, 150);
    assert_string_equal(state_of(&station, helm), "docked"); // nobody runs the planet
    assert_string_equal(voyage_world_of(station.sim, locker), "station");

    Scenario planet = open_server(url, "station", "planet");
    int lander = voyage_find(&planet, "shuttle/lander_helm");
    Recorder *above = record(&station, "above.rec"), *below = record(&planet, "below.rec");
    run(&planet, "give %d wood 3", spawn(&planet, "locker 0 200 0"));
    uint64_t items = census(&station, &planet);
    run(&station, "save\nsend %d use\ntick 150", helm);
    assert_string_equal(state_of(&station, helm), "away");
    assert_null(worlds_holding(station.sim, (EntityId)locker));
    exchange(&station, &planet);
    assert_string_equal(voyage_world_of(planet.sim, locker), "planet");
    assert_string_equal(state_of(&planet, lander), "landing");
    assert_int_equal(census(&station, &planet), items);
    assert_string_equal(text_at(run(&planet, "fluid total"), "cells"), "{\"oil\":321}");

    // It is called back, with something that has one of the planet's numbers.
    run(&planet, "tick 100\ngive %d rock 1", locker);
    items = census(&station, &planet);
    run(&station, "send %d use\ntick 1", helm);
    exchange(&station, &planet);
    assert_string_equal(state_of(&planet, lander), "summoned");
    run(&planet, "send %d use\ntick 150", lander);
    exchange(&planet, &station);
    assert_string_equal(voyage_world_of(station.sim, locker), "station");
    assert_int_equal(census(&station, &planet), items);
    assert_true(spawn(&station, "chair 30 1 60") > spawn(&planet, "chair 0 200 0"));
    assert_int_equal(cluster_ask(url, "SELECT count(*) FROM crossings"), 0);
    verify(above, &station, "above.rec");
    verify(below, &planet, "below.rec");
    close_server(&planet);
    close_server(&station);
}

TEST(research_and_tallies_are_the_whole_saves_and_timers_keep_their_time) {
    Scenario first, annex;
    const char *url = open_pair(&first, &annex);
    int64_t money = amount_at(run(&first, "tally money 0"), "tallies", "money");
    run(&first, "research grant physics 7\nresearch unlock optics\ntally money 30");
    exchange(&first, &annex);
    run(&annex, "research grant physics 5\ntally money -10");
    exchange(&annex, &first);
    for (int opening = 0; opening < 2; opening++) {
        for (int i = 0; i < 2; i++) {
            Scenario *each = i ? &first : &annex;
            assert_int_equal(amount_at(run(each, "research"), "points", "physics"), 12);
            assert_contains(text_at(each->result, "unlocked"), "optics");
            assert_int_equal(amount_at(run(each, "tally money 0"), "tallies", "money"), money + 20);
        }
        close_server(&annex);
        annex = open_server(url, "void", "annex");
    }

    // An open door shuts after 20 s, though the other server's clock is far ahead.
    run(&annex, "tick 2000");
    int door = spawn(&first, "airlock 0 1 0");
    run(&first, "send %d power_on\nsend %d open\ntick 300\nsave\ntravel %d annex", door, door,
        door);
    exchange(&first, &annex);
    run(&annex, "tick 200");
    assert_string_equal(state_of(&annex, door), "open");
    run(&annex, "tick 200");
    assert_string_equal(state_of(&annex, door), "closed");
    close_server(&annex);
    run(&first, "save");
    assert_contains(refuse(&first, "travel %d annex", spawn(&first, "rock 0 1 0")),
                    "no server runs the world annex");
    close_server(&first);
}

// A commit that waits for a standby has been made, though its answer never comes.
TEST(a_crossing_whose_commit_only_seemed_to_fail_comes_once) {
    Scenario first, annex;
    const char *url = open_pair(&first, &annex);
    int rock = spawn(&first, "rock 0 1 0");
    run(&first, "save\ntravel %d annex", rock);
    cluster_execute(url, "ALTER SYSTEM SET synchronous_standby_names = 'absent'");
    cluster_crash();
    cluster_start();
    refuse(&first, "save");
    assert_true(save_begin(first.console.save, &(Error){""}));
    AWAIT(cluster_ask(url, "SELECT count(*) " SYNC_WAITERS));
    cluster_execute(url, "SELECT pg_terminate_backend(pid, 10000) " SYNC_WAITERS);
    save_wait(first.console.save);
    assert_false(save_health(first.console.save).working);
    cluster_execute(url, "ALTER SYSTEM RESET synchronous_standby_names");
    cluster_execute(url, "SELECT pg_reload_conf()");
    assert_int_equal(cluster_ask(url, "SELECT count(*) FROM crossings"), 1);

    refuse(&annex, "save");
    run(&annex, "save\ntick 1\nsave\ntick 1\nremove %d\nsave", rock);
    exchange(&first, &annex);
    assert_int_equal(count_of(&annex, "rock") + count_of(&first, "rock"), 0);
    assert_int_equal(cluster_ask(url, "SELECT count(*) FROM crossings"), 0);
    close_server(&annex);
    close_server(&first);
}

TEST(a_copy_holds_what_is_under_way_and_finds_every_players_body) {
    Error error;
    Scenario first, annex;
    const char *url = open_pair(&first, &annex), *file = test_path("copy.save");
    EntityId ada = 0;
    assert_ok(submit_join(first.sim, (Join){slice_of("ada"), slice_of("Ada")}, &ada, &error),
              &error);
    run(&annex, "fill 0 0 0 4 3 4 hull\nfill 1 1 1 3 2 3 nothing\nair fill 1 1 1\nspawn locker 2 1 "
                "2\nsave");
    run(&first, "give %" PRIu64 " wood 5\nsave", ada);
    uint64_t items = census(&first, &annex);
    run(&first, "travel %" PRIu64 " annex\nsave", ada);
    assert_ok(save_copy(url, file, &error), &error);
    close_server(&annex);
    close_server(&first);

    Scenario whole = open_server(file, "void", NULL);
    assert_int_equal(voyage_census(whole.sim), items);
    assert_string_equal(world_name(players_world(whole.sim, slice_of("ada"))), "annex");
    uint64_t hash = worlds_hash(whole.sim);
    assert_false(save_copy(file, test_path("other.save"), &error));
    assert_contains(error.message, "in use");
    close_server(&whole);
    uint64_t bytes = test_file_hash(file);
    assert_false(save_copy(url, file, &error));
    assert_int_equal(test_file_hash(file), bytes);
    assert_false(save_copy(file, url, &error));
    assert_contains(error.message, "holds a save already");

    url = cluster_database();
    assert_ok(save_copy(file, url, &error), &error);
    assert_int_equal(cluster_ask(url, "SELECT world FROM entities WHERE player = 'ada'"), 2);
    whole = open_server(url, "void", NULL);
    assert_int_equal(worlds_hash(whole.sim), hash);
    close_server(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_world_has_one_server_and_a_replaced_one_can_write_nothing),
        cmocka_unit_test(missions_are_run_by_the_server_that_has_their_board),
        cmocka_unit_test(the_shuttle_flies_between_two_servers_whose_recordings_both_verify),
        cmocka_unit_test(research_and_tallies_are_the_whole_saves_and_timers_keep_their_time),
        cmocka_unit_test(a_copy_holds_what_is_under_way_and_finds_every_players_body),
        cmocka_unit_test(a_crossing_whose_commit_only_seemed_to_fail_comes_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
