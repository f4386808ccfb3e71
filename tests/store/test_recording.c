#include "base/os.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "store/recording.h"
#include "support/busy.h"
#include "support/hosted.h"

static Recorder *record(Scenario *world, const char *path) {
    Error error;
    Recorder *recorder = recorder_start(path, world->sim, &(Strings){0}, &error);
    assert_ok(recorder, &error);
    return recorder;
}

static uint64_t finish(Scenario *world, Recorder *recorder) {
    Error error;
    assert_ok(recorder_finish(recorder, &error), &error);
    uint64_t hash = sim_hash(world->sim);
    scenario_end(world);
    return hash;
}

TEST(random_play_verifies_from_the_middle_of_a_game) {
    Scenario world = scenario_start(NULL, "void");
    Random random = 3;
    busy_build(&world);
    for (int step = 0; step < 300; step++)
        busy_step(&world, &random);
    Recorder *recorder = record(&world, test_path("play.rec"));
    for (int step = 0; step < 800; step++)
        busy_step(&world, &random);
    uint64_t hash = finish(&world, recorder);
    Error error;
    assert_int_equal(replayed_hash(test_path("play.rec"), test_content(), &error), hash);
}

TEST(queries_change_no_state) {
    uint64_t hashes[2];
    for (int asks = 0; asks < 2; asks++) {
        Scenario world = scenario_start(NULL, "void");
        Random random = 4;
        busy_build(&world);
        for (int step = 0; step < 500; step++) {
            busy_step(&world, &random);
            if (asks)
                run(&world, "hash\nlight 0 1 1\nfind crew");
        }
        hashes[asks] = sim_hash(world.sim);
        scenario_end(&world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(the_first_tick_that_differs_is_named) {
    Scenario world = scenario_start(NULL, "void");
    Recorder *recorder = record(&world, test_path("fall.rec"));
    run(&world, "tick 41\nspawn crew 0 0 0\ntick 20");
    finish(&world, recorder);
    test_file("light/pack.json", "{\"name\": \"light\"}");
    test_file("light/worlds/void.json", "{\"gravity\": 2}");
    Error error;
    Content *changed = test_content_with(test_path("light"), &error);
    assert_ok(changed, &error);
    assert_false(replayed_hash(test_path("fall.rec"), changed, &error));
    assert_contains(error.message, "differs at tick 42:");
    content_destroy(changed);
}

TEST(a_recording_that_is_cut_short_or_changed_anywhere_does_not_verify_as_another) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 1 0 0 hull\nspawn crew 0 1 0");
    const char *path = test_path("short.rec"), *broken = test_path("broken.rec");
    Recorder *recorder = record(&world, path);
    run(&world, "walk 1 90 2\nspawn airlock 1 1 0\ntick 2\nremove 1");
    uint64_t whole = finish(&world, recorder);
    Buffer bytes = {0};
    Error error;
    assert_ok(os_read_file(path, &bytes, &error), &error);
    for (size_t at = 0; at < bytes.count; at++) {
        assert_ok(os_write_file(broken, (Slice){bytes.items, at}, FILE_SHARED, &error), &error);
        assert_false(replayed_hash(broken, test_content(), &error));
        bytes.items[at] ^= 1;
        assert_ok(os_write_file(broken, buffer_slice(&bytes), FILE_SHARED, &error), &error);
        bytes.items[at] ^= 1;
        uint64_t hash = replayed_hash(broken, test_content(), &error);
        assert_true(!hash || hash == whole);
    }
    VEC_FREE(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_verifies_from_the_middle_of_a_game),
        cmocka_unit_test(queries_change_no_state),
        cmocka_unit_test(the_first_tick_that_differs_is_named),
        cmocka_unit_test(
            a_recording_that_is_cut_short_or_changed_anywhere_does_not_verify_as_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
