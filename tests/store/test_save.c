#include "base/os.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "store/database.h"
#include "support/busy.h"
#include "support/cluster.h"
#include "support/station.h"

#include <sqlite3.h>
#include <sys/resource.h>

// A test that is run with this as its state keeps its save in PostgreSQL.
static char in_postgresql;
#define ON_BOTH(test)                                            \
    cmocka_unit_test(test), {                                    \
#test " in PostgreSQL", test, NULL, NULL, &in_postgresql \
    }

static const char *new_place(void *const *state, const char *name) {
    return *state ? cluster_database() : test_path(name);
}

static Scenario open_with(const Content *content, const char *path) {
    Error error;
    Save *save = save_open(path, &error);
    assert_ok(save && save_claim(save, content, &(Strings){0}, "void", &error), &error);
    Scenario world;
    if (save_has_world(save)) {
        Sim *sim = save_load(save, game_rules, content, &error);
        assert_ok(sim, &error);
        world = scenario_of(sim);
    } else {
        world = scenario_start(content, "void");
        save_adopt(save, world.sim);
    }
    world.console.save = save;
    return world;
}

static Scenario open_world(const char *path) {
    return open_with(test_content(), path);
}

// Without saving, as a crash would. Returns the hash that it had.
static uint64_t drop_world(Scenario *world) {
    uint64_t hash = sim_hash(world->sim);
    save_close(world->console.save);
    scenario_end(world);
    return hash;
}

static const char *make_save(const char *path) {
    Scenario world = open_world(path);
    busy_build(&world);
    run(&world, "tick 5\nsave");
    drop_world(&world);
    return path;
}

TEST(saving_loading_and_going_on_equals_never_stopping) {
    const char *path = new_place(state, "stop.save");
    Scenario steady = scenario_start(NULL, "void"), stopping = open_world(path);
    busy_build(&steady);
    busy_build(&stopping);
    Random one = 1, other = 1;
    for (int step = 1; step <= 1500; step++) {
        busy_step(&steady, &one);
        busy_step(&stopping, &other);
        if (step % 7 == 0)
            assert_true(save_begin(stopping.console.save, &(Error){0}));
        if (step % 100)
            continue;
        run(&stopping, "save");
        drop_world(&stopping);
        stopping = open_world(path);
        assert_int_equal(sim_hash(stopping.sim), sim_hash(steady.sim));
    }
    scenario_end(&steady);
    drop_world(&stopping);
}

TEST(a_commit_holds_one_tick_whatever_happens_meanwhile) {
    const char *path = make_save(new_place(state, "tick.save"));
    Scenario world = open_world(path);
    Random random = 2;
    for (int step = 0; step < 200; step++)
        busy_step(&world, &random);
    uint64_t committed = sim_hash(world.sim);
    assert_true(save_begin(world.console.save, &(Error){0}));
    for (int step = 0; step < 200; step++)
        busy_step(&world, &random);
    assert_int_not_equal(drop_world(&world), committed);
    world = open_world(path);
    assert_int_equal(drop_world(&world), committed);
}

TEST(entities_far_away_and_below_the_world_are_each_stored_once) {
    const char *path = new_place(state, "far.save");
    Scenario world = open_world(path);
    run(&world, "spawn crew 1000000000 5 -1000000000\nspawn crew 0 -1999999990 0");
    for (int round = 0; round < 4; round++) {
        run(&world, "tick 100\nsave");
        drop_world(&world);
        world = open_world(path);
        assert_string_equal(text_at(run(&world, "find crew"), "entities"), "[1,2]");
    }
    assert_true(position_of(&world, 1).y < -300);
    drop_world(&world);
}

// A database's disk is not ours to fill, so it is made to refuse rows part of the way through.
static void set_full(const char *place, bool full) {
    if (database_is_url(place)) {
        cluster_execute(
            place,
            full ? "ALTER TABLE entities ADD CONSTRAINT room CHECK (id % 1500 != 100) NOT VALID"
                 : "ALTER TABLE entities DROP CONSTRAINT room");
        return;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = full ? 40000 : limit.rlim_max;
    os_survive_failed_writes();
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(text_stays_text_even_if_it_is_not_utf_8) {
    const char *path = new_place(state, "text.save");
    Scenario world = open_world(path);
    EntityRef chair = sim_find(world.sim, (EntityId)spawn(&world, "chair 0 1 0"));
    label_add(world.sim->entities, chair)->name =
        (Text){"'); DROP TABLE worlds; -- $1 \\ \"player\": \xe9"};
    run(&world, "save");
    uint64_t hash = drop_world(&world);
    world = open_world(path);
    assert_int_equal(drop_world(&world), hash);
}

TEST(a_full_disk_is_reported_keeps_the_last_save_and_is_got_over) {
    const char *path = make_save(new_place(state, "full.save"));
    Scenario world = open_world(path);
    uint64_t last_saved = sim_hash(world.sim);
    for (int attempt = 0; attempt < 2; attempt++) {
        for (int i = 0; i < 1500; i++)
            run(&world, "spawn chair %d 1 %d", i, attempt);
        run(&world, "fill 0 0 0 40 0 0 glass\nremove 2");
        set_full(path, true);
        const char *message = refuse(&world, "save");
        set_full(path, false);
        assert_contains(message, "could not save");
        if (attempt) {
            run(&world, "save");
            last_saved = sim_hash(world.sim);
        }
        drop_world(&world);
        world = open_world(path);
        assert_int_equal(sim_hash(world.sim), last_saved);
    }
    drop_world(&world);
}

TEST(what_a_missing_pack_made_is_kept_and_returns_with_it) {
    test_file("mod/pack.json", "{\"name\": \"mod\"}");
    test_file("mod/blocks/amber.json", "{\"inherits\": \"glass\"}");
    test_file("mod/entities/statue.json", "{\"inherits\": \"locker\"}");
    Error error;
    Content *modded = test_content_with(test_path("mod"), &error);
    assert_ok(modded, &error);
    const char *path = new_place(state, "mod.save");
    Scenario world = open_with(modded, path);
    run(&world, "fill 0 0 0 2 0 0 amber\npane 1 1 0 east amber\nspawn statue 1 1 0 {\"label\": "
                "{\"name\": \"Old\"}}\nsave");
    drop_world(&world);

    world = open_world(path);
    assert_string_equal(text_at(run(&world, "block 1 0 0"), "block"), "amber");
    assert_int_equal(entity_in(run(&world, "fill 2 0 0 3 0 0 hull\nspawn chair 0 1 0")), 2);
    run(&world, "save");
    drop_world(&world);

    world = open_with(modded, path);
    assert_string_equal(text_at(run(&world, "block 1 0 0"), "block"), "amber");
    assert_string_equal(text_at(run(&world, "block 2 0 0"), "block"), "hull");
    assert_string_equal(text_at(run(&world, "block 1 1 0"), "panes"), "{\"east\":\"amber\"}");
    assert_string_equal(text_at(run(&world, "get 1"), "name"), "Old");
    drop_world(&world);
    content_destroy(modded);
}

// Returns the hash, or 0 if it is refused. Either way the file must stay as it was.
static uint64_t try_to_load(const char *path, Error *error) {
    uint64_t bytes = test_file_hash(path);
    Save *save = save_open(path, error);
    Sim *sim = save && save_claim(save, test_content(), &(Strings){0}, "void", error)
                   ? save_load(save, game_rules, test_content(), error)
                   : NULL;
    uint64_t hash = sim ? sim_hash(sim) : 0;
    save_close(save);
    sim_destroy(sim);
    assert_int_equal(test_file_hash(path), bytes);
    return hash;
}

static void run_sql(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    sqlite3_open(path, &database);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

TEST(the_gas_fluid_and_pipes_of_a_missing_pack_return_with_it) {
    test_file("lab/pack.json", "{\"name\": \"lab\"}");
    test_file("lab/gases/argon.json", "{}");
    test_file("lab/fluids/acid.json", "{}");
    test_file("lab/conduits/hose.json", "{\"inherits\": \"pipe\", \"lane\": 15}");
    Error error;
    Content *modded = test_content_with(test_path("lab"), &error);
    assert_ok(modded, &error);
    const char *path = new_place(state, "lab.save");
    Scenario world = open_with(modded, path);
    run(&world, "fill 0 0 0 9 3 9 hull\nfill 1 1 1 8 2 8 nothing\nair add 1 1 1 argon 50\nspawn "
                "tank 1 1 1\n"
                "lay hose 1 0 1 5 0 1\nfluid 1 set acid 900\ntick 60\nsave");
    drop_world(&world);

    world = open_world(path);
    run(&world, "air fill 1 1 1\nlay pipe 1 0 2 5 0 2\nspawn tank 1 1 2\nfluid 2 set water "
                "99\ntick 60\nsave");
    drop_world(&world);

    world = open_with(modded, path);
    assert_int_equal(amount_at(run(&world, "air total"), "held", "argon"), 50000);
    assert_string_equal(text_at(run(&world, "fluid total"), "cells"),
                        "{\"water\":99,\"acid\":900}");
    assert_contains(text_at(run(&world, "scan 5 1 1"), "conduits"), "acid");
    drop_world(&world);
    content_destroy(modded);
}

TEST(a_save_of_format_1_opens_whole_and_gets_air) {
    const char *path = test_path("first.save");
    Scenario world = open_world(path);
    run(&world,
        "fill 0 0 0 9 3 9 hull\nfill 1 1 1 8 2 8 nothing\nspawn locker 2 1 2\ngive 1 wood 3\nsave");
    drop_world(&world);
    run_sql(path, "DROP TABLE bulks; DROP TABLE crossings; PRAGMA user_version = 1");
    for (int opening = 0; opening < 2; opening++) {
        world = open_world(path);
        assert_near(kpa_at(&world, "4 1 4"), 101.32, 0.01);
        assert_string_equal(text_at(run(&world, "save\ninventory 1"), "items"), "{\"wood\":3}");
        drop_world(&world);
    }
}

TEST(a_save_of_format_3_is_left_as_it_is_until_it_is_written_to) {
    Error error;
    const char *path = make_save(test_path("third.save"));
    uint64_t hash = try_to_load(path, &error);
    run_sql(path, "DROP TABLE crossings; PRAGMA user_version = 3");
    assert_int_equal(try_to_load(path, &error), hash);
    Scenario world = open_world(path);
    run(&world, "save");
    drop_world(&world);
    assert_int_equal(try_to_load(path, &error), hash);
    run_sql(path, "SELECT * FROM crossings");
}

TEST(a_newer_foreign_or_damaged_database_is_refused) {
    Error error;
    const char *url = make_save(cluster_database());
    cluster_execute(url, "UPDATE entities SET overrides = '{}' WHERE id = 2");
    assert_false(try_to_load(url, &error));
    assert_contains(error.message, "an entity's row has changed");
    cluster_execute(url, "UPDATE save SET version = 5");
    assert_false(try_to_load(url, &error));
    assert_contains(error.message, "saved by a newer Perigee");
    cluster_execute(url, "DROP TABLE save");
    assert_false(try_to_load(url, &error));
    assert_contains(error.message, "not a Perigee save");
}

TEST(a_newer_or_foreign_file_is_refused_and_left_alone) {
    Error error;
    const char *path = make_save(test_path("newer.save"));
    run_sql(path, "PRAGMA user_version = 5");
    assert_false(try_to_load(path, &error));
    assert_contains(error.message, "saved by a newer Perigee");
    run_sql(test_path("other.db"), "CREATE TABLE notes (text)");
    assert_false(try_to_load(test_path("other.db"), &error));
    assert_contains(error.message, "not a Perigee save");
    const char *const texts[] = {"Dear diary,\n", "x"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_null(save_open(test_file("letter.txt", texts[i]), &error));
        assert_contains(error.message, "not a Perigee save");
    }
}

TEST(damage_anywhere_is_either_harmless_or_refused) {
    const char *path = make_save(test_path("whole.save")), *broken = test_path("broken.save");
    Error error;
    uint64_t whole = try_to_load(path, &error);
    Buffer bytes = {0};
    assert_ok(os_read_file(path, &bytes, &error), &error);
    int refusals = 0;
    for (size_t at = 0; at < bytes.count; at += bytes.items[at] ? 13 : 1) {
        if (!bytes.items[at])
            continue;
        bytes.items[at] ^= 4;
        assert_ok(os_write_file(broken, buffer_slice(&bytes), FILE_SHARED, &error), &error);
        bytes.items[at] ^= 4;
        uint64_t hash = try_to_load(broken, &error);
        assert_true(!hash || hash == whole);
        refusals += !hash;
    }
    assert_true(refusals > 100);
    assert_ok(os_write_file(broken, (Slice){bytes.items, bytes.count - 5000}, FILE_SHARED, &error),
              &error);
    assert_false(try_to_load(broken, &error));
    assert_contains(error.message, "damaged");
    VEC_FREE(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(saving_loading_and_going_on_equals_never_stopping),
        ON_BOTH(a_commit_holds_one_tick_whatever_happens_meanwhile),
        ON_BOTH(entities_far_away_and_below_the_world_are_each_stored_once),
        ON_BOTH(text_stays_text_even_if_it_is_not_utf_8),
        ON_BOTH(a_full_disk_is_reported_keeps_the_last_save_and_is_got_over),
        ON_BOTH(what_a_missing_pack_made_is_kept_and_returns_with_it),
        ON_BOTH(the_gas_fluid_and_pipes_of_a_missing_pack_return_with_it),
        cmocka_unit_test(a_save_of_format_1_opens_whole_and_gets_air),
        cmocka_unit_test(a_save_of_format_3_is_left_as_it_is_until_it_is_written_to),
        cmocka_unit_test(a_newer_foreign_or_damaged_database_is_refused),
        cmocka_unit_test(a_newer_or_foreign_file_is_refused_and_left_alone),
        cmocka_unit_test(damage_anywhere_is_either_harmless_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
