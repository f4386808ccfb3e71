#include "base/os.h"
#include "console/scripts.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "sim/worlds.h"
#include "store/recording.h"
#include "store/recording/blocks.h"
#include "store/transplant.h"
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

typedef struct {
    Observer observer;
    const Sim *sim;
    VEC(uint64_t) hashes; // by tick
} Diary;

static void note_hash(Observer *self) {
    Diary *diary = (Diary *)self;
    VEC_PUSH(&diary->hashes, worlds_hash(diary->sim));
}

static void play(Scenario *world, Random *random, uint64_t until) {
    while (world->sim->state.tick < until) {
        busy_step(world, random);
        run(world, "tick 3");
    }
}

static Sim *start(Replay **replay, const char *path) {
    Error error;
    assert_ok(*replay = replay_open(path, NULL, &error), &error);
    Sim *sim = replay_start(*replay, game_rules, test_content(), &error);
    assert_ok(sim && scripts_attach(sim, &error), &error);
    return sim;
}

TEST(a_seek_arrives_at_the_same_worlds_across_a_new_world_and_a_reload) {
    Error error;
    test_file("heavy/pack.json", "{\"name\": \"heavy\"}");
    test_file("heavy/entities/coffer.json", "{\"inherits\": \"locker\"}");
    Content *changed = test_content_with(test_path("heavy"), &error);
    assert_ok(changed, &error);
    Scenario world = scenario_start(NULL, "void");
    Random random = 5;
    busy_build(&world);
    Diary diary = {.observer.tick = note_hash, .sim = world.sim};
    note_hash(&diary.observer);
    sim_observe(world.sim, &diary.observer);
    Recorder *recorder = recorder_create(world.sim, &(Strings){0}, true);
    recorder_space_snapshots(recorder, 40);
    recorder_turn_to(recorder, test_path("seek.rec"));
    play(&world, &random, 100);
    run(&world, "world_new other void\nworld other\nspawn crew 0 5 0\nworld void");
    play(&world, &random, 200);
    assert_ok(transplant(world.sim, changed, &error), &error);
    run(&world, "spawn coffer 0 1 1");
    play(&world, &random, 320);
    finish(&world, recorder);
    content_destroy(changed);

    Replay *replay = NULL;
    Sim *sim = start(&replay, test_path("seek.rec"));
    ReplaySpan span = replay_span(replay);
    assert_true(span.whole && span.snapshots > 8 && span.last_tick + 1 == diary.hashes.count);
    const uint64_t ticks[] = {300, 1, 239, 240, 119, 80, 170, 0, span.last_tick, 230};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        Sim *next = replay_seek(replay, sim, ticks[i], &error);
        assert_ok(next, &error);
        sim_destroy(sim);
        sim = next;
        assert_int_equal(sim->state.tick, ticks[i]);
        assert_int_equal(worlds_hash(sim), diary.hashes.items[ticks[i]]);
    }
    ReplayStatus status = REPLAY_TICKED;
    while (status == REPLAY_TICKED)
        status = replay_step(replay, sim, &error);
    assert_ok(status == REPLAY_ENDED, &error);
    sim_destroy(sim);
    replay_close(replay);
    VEC_FREE(&diary.hashes);
}

TEST(a_seek_knows_which_handlers_an_error_has_turned_off) {
    test_file("faulty/pack.json", "{\"name\": \"faulty\"}");
    test_file("faulty/scripts/tally.lua",
              "perigee.on_machine('airlock', 'panel', function()\n"
              "  perigee.store('seen', (perigee.recall('seen') or 0) + 1)\n"
              "  error('oops')\n"
              "end)\n");
    Error error;
    Content *content = test_content_with(test_path("faulty"), &error);
    assert_ok(content, &error);
    Scenario world = scenario_start(content, "void");
    Recorder *recorder = recorder_create(world.sim, &(Strings){0}, true);
    recorder_space_snapshots(recorder, 10);
    recorder_turn_to(recorder, test_path("faulty.rec"));
    run(&world, "spawn airlock 0 1 0\nsend 1 panel\ntick 25\nsend 1 panel\ntick 2");
    uint64_t hash = worlds_hash(world.sim);
    finish(&world, recorder);

    Strings packs = {0};
    Replay *replay = replay_open(test_path("faulty.rec"), &packs, &error);
    Sim *sim = replay ? replay_start(replay, game_rules, content, &error) : NULL;
    assert_ok(sim && scripts_attach(sim, &error), &error);
    Sim *later = replay_seek(replay, sim, 27, &error);
    assert_ok(later, &error);
    assert_int_equal(worlds_hash(later), hash);
    sim_destroy(later);
    sim_destroy(sim);
    replay_close(replay);
    strings_free(&packs);
    content_destroy(content);
}

// Copies a recording, with other words for the build that made it.
static void forge_build(const char *from, const char *to) {
    Error error;
    FILE *in = fopen(from, "rb"), *out = blocks_create(to, &error);
    BlockHeads heads = {0};
    Buffer bytes = {0};
    assert_ok(in && out && blocks_list(in, &heads, &error), &error);
    VEC_EACH (head, &heads) {
        assert_ok(blocks_read(in, head, (Slice){0}, &bytes, &error), &error);
        if (head->kind == BLOCK_ORIGIN)
            bytes.items[1] = 'x';
        assert_true(blocks_write(out, head->kind, head->tick, buffer_slice(&bytes), (Slice){0}));
    }
    fclose(in);
    fclose(out);
    VEC_FREE(&heads);
    VEC_FREE(&bytes);
}

TEST(another_build_or_another_script_is_named) {
    Scenario world = scenario_start(NULL, "void");
    finish(&world, record(&world, test_path("ours.rec")));
    forge_build(test_path("ours.rec"), test_path("theirs.rec"));
    Error error;
    test_file("script/pack.json", "{\"name\": \"script\"}");
    test_file("script/scripts/main.lua", "local unused = 1");
    Content *changed = test_content_with(test_path("script"), &error);
    assert_ok(changed, &error);
    Replay *ours = replay_open(test_path("ours.rec"), NULL, &error),
           *theirs = replay_open(test_path("theirs.rec"), NULL, &error);
    assert_ok(ours && theirs && replay_check_origin(ours, test_content(), &error), &error);
    assert_false(replay_check_origin(ours, changed, &error));
    assert_contains(error.message, "other packs");
    assert_false(replay_check_origin(theirs, test_content(), &error));
    assert_contains(error.message, "another build");
    replay_close(ours);
    replay_close(theirs);
    content_destroy(changed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_verifies_from_the_middle_of_a_game),
        cmocka_unit_test(a_seek_arrives_at_the_same_worlds_across_a_new_world_and_a_reload),
        cmocka_unit_test(a_seek_knows_which_handlers_an_error_has_turned_off),
        cmocka_unit_test(another_build_or_another_script_is_named),
        cmocka_unit_test(queries_change_no_state),
        cmocka_unit_test(the_first_tick_that_differs_is_named),
        cmocka_unit_test(
            a_recording_that_is_cut_short_or_changed_anywhere_does_not_verify_as_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
