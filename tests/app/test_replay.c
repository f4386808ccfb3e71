#include "support/program.h"

static const char *recording;

static int record(void **state) {
    (void)state;
    recording = test_path("brawl.rec");
    program_run(WORDS(PERIGEE, "console", "--world", "void", "--record", recording),
                "fill -3 0 -3 32 3 3 hull\nfill -2 1 -2 31 2 2 nothing\nair fill 0 1 0\n"
                "spawn crew 0 1 0 {\"label\": {\"name\": \"Ada Lane\"}}\nspawn crew 1 1 0\nspawn "
                "locker 30 1 0\n"
                "tick 100\nwound 2 brute 5\ntick 800\nsend 3 use\nspeak 1 Sorry\n"
                "tick 10\nfill 0 5 0 0 5 0 glass\ntick 1\n",
                0);
    return 0;
}

#define ASK(key, ...) pick(key, program_ask(program, __VA_ARGS__))
static const char *pick(const char *key, Json *result) {
    static Text answer;
    Json *value = json_get(result, key);
    assert_ok(value, &(Error){"the answer lacks that key"});
    assert_true(text_set(&answer, slice_of(json_object_get_string(value)), &(Error){""}));
    json_object_put(result);
    return answer.bytes;
}

static void assert_refused(Program *program, const char *line, const char *cause) {
    assert_true(process_write(&program->process, slice_of(line)) &&
                process_write(&program->process, slice_of("\n")));
    assert_contains(program_await(program, "{\"ok\":"), cause);
}

// Each as its tick and its kind.
static void assert_events(Program *program, const char *filter, const char *expected) {
    Json *result = program_ask(program, "events %s", filter), *events = json_get(result, "events");
    assert_present(events);
    Buffer found = {0};
    buffer_print(&found, "%s", "");
    for (size_t i = 0; i < json_object_array_length(events); i++) {
        Json *event = json_object_array_get_idx(events, i);
        buffer_print(&found, "%s%d %s", i ? ", " : "", json_object_get_int(json_get(event, "tick")),
                     json_object_get_string(json_get(event, "kind")));
    }
    assert_string_equal(found.items, expected);
    VEC_FREE(&found);
    json_object_put(result);
}

TEST(the_console_seeks_asks_and_searches_and_changes_nothing) {
    Program *program = program_start(WORDS(PERIGEE, "replay", recording, "--console", "--json"));
    assert_string_equal(ASK("length", "recording"), "0:00:30");
    assert_string_equal(ASK("tick", "seek end"), "911");
    assert_string_equal(ASK("block", "block 0 5 0"), "glass");
    assert_string_equal(ASK("tick", "SEEK 0:30"), "900");
    assert_string_equal(ASK("block", "block 0 5 0"), "nothing");
    char *hash = string_copy(ASK("hash", "hash"));

    assert_events(program, "kind=hurt,speak", "100 hurt, 900 speak");
    assert_events(program, "entity=\"ada lane\" kind=hurt,send,said", "900 said");
    assert_events(program, "entity=2 kind=hurt,send,said", "100 hurt");
    assert_events(program, "kind=send,speak near=30,1,0 radius=2", "900 send");
    assert_events(program, "kind = fill,hurt from=0:02 to=909", "100 hurt");
    assert_events(program, "kind=fill from=910 world=void", "910 fill");
    assert_string_equal(ASK("next", "events kind=fill limit=1"), "910");

    assert_refused(program, "events kind=hurts", "did you mean");
    assert_refused(program, "seek 1:00", "outside the recording");
    assert_refused(program, "remove 1", "only read");
    assert_refused(program, "air fill 0 1 0", "only read");
    assert_refused(program, "tick 12", "only 11 more");
    assert_string_equal(ASK("hash", "hash"), hash);
    assert_string_equal(ASK("time", "tick 11"), "0:00:30");
    assert_int_equal(program_finish(program), 1);
    free(hash);
}

TEST(other_content_is_refused_and_not_played) {
    test_file("light/pack.json", "{\"name\": \"light\"}");
    test_file("light/worlds/void.json", "{\"gravity\": 2}");
    assert_contains(
        program_run(WORDS(PERIGEE, "replay", recording, "--console", "--pack", test_path("light")),
                    "", 1),
        "recorded with other packs");
}

TEST(a_killed_server_leaves_a_recording_that_the_game_plays) {
    char address[32] = "";
    Program *server =
        program_serve(WORDS(test_path("killed.save"), "--world", "void", "--config",
                            test_file("quiet.json", "{\"status\": {\"listen\": \"\"}}")),
                      address);
    Program *program = server;
    char *file = string_copy(ASK("file", "recordings"));
    ASK("entity", "spawn locker 0 1 0");
    uint64_t size = 0;
    for (int writes = 0; writes < 3; writes++) {
        AWAIT(os_file_size(file) > size);
        size = os_file_size(file);
    }
    process_stop(&server->process, true);
    assert_int_equal(program_finish(server), -1);
    program = program_start(WORDS(PERIGEE, "replay", file, "--console", "--json"));
    assert_string_equal(ASK("cut_short", "recording"), "true");
    ASK("tick", "seek end");
    assert_string_equal(ASK("archetype", "get 1"), "locker");
    assert_int_equal(program_finish(program), 0);
    free(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_console_seeks_asks_and_searches_and_changes_nothing),
        cmocka_unit_test(other_content_is_refused_and_not_played),
        cmocka_unit_test(a_killed_server_leaves_a_recording_that_the_game_plays),
    };
    return cmocka_run_group_tests(tests, record, NULL);
}
