#include "rules/rules.h"
#include "support/program.h"

#include <stdio.h>

static size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static void assert_refused(const char *const *arguments, const char *cause) {
    const char *printed = program_run(arguments, "", 1);
    assert_contains(printed, cause);
    assert_int_equal(count_lines(printed), 1);
}

TEST(the_console_answers_each_command_with_one_line_and_goes_on_after_a_failure) {
    const char *printed =
        program_run(WORDS(PERIGEE, "console", "--world", "void", "--json"),
                    "# a comment\r\n\r\nfill 0 0 0 1 1 1 hull\r\ncaf\xe9\r\nblock 1 1 1", 1);
    assert_int_equal(count_lines(printed), 3);
    assert_contains(printed, "{\"ok\":true}\n{\"ok\":false,\"error\":\"unknown verb \\\"caf�\\\"");
    assert_contains(printed, "{\"ok\":true,\"block\":\"hull\"");
}

TEST(a_script_repeats_exactly_in_one_run_or_across_a_save_and_its_recording_verifies) {
    const char *save = test_path("twice.save"), *recording = test_path("twice.rec");
    const char *whole =
        program_run(WORDS(PERIGEE, "console", "--seed", "7"), "tick 300\ntick 300\nhash\n", 0);
    program_run(WORDS(PERIGEE, "console", save, "--seed", "7"), "tick 300\n", 0);
    const char *second =
        program_run(WORDS(PERIGEE, "console", save, "--record", recording), "tick 300\nhash\n", 0);
    assert_string_equal(strstr(second, "hash: "), strstr(whole, "hash: "));
    assert_contains(program_run(WORDS(PERIGEE, "replay", recording, "--verify"), "", 0),
                    "Verified 300 ticks");
    const char *other =
        program_run(WORDS(PERIGEE, "console", "--seed", "8"), "tick 600\nhash\n", 0);
    assert_string_not_equal(strstr(other, "hash: "), strstr(whole, "hash: "));
}

TEST(wrong_usage_exits_2) {
    assert_contains(program_run(WORDS(PERIGEE, "consle"), "", 2), "did you mean \"console\"?");
    assert_contains(program_run(WORDS(PERIGEE, "console", "--wrold", "void"), "", 2),
                    "did you mean \"world\"?");
    assert_contains(program_run(WORDS(PERIGEE, "console", "--seed", "many"), "", 2),
                    "not a whole number");
    assert_contains(program_run(WORDS(PERIGEE, "shot"), "", 2), "--output is needed");
    assert_contains(program_run(WORDS(PERIGEE, "shot", "--at", "1,2", "-o", "x.png"), "", 2),
                    "expected 3 numbers");
    assert_contains(program_run(WORDS(PERIGEE_SERVER, "--listen", "localhost:99999"), "", 2),
                    "outside 0 to 65535");
    assert_contains(program_run(WORDS(PERIGEE, "shot", "--help"), "", 0), "--look YAW,PITCH");
}

TEST(bad_input_gets_one_message_and_changes_no_file) {
    const char *save = test_path("never.save"), *kept = test_file("kept.pmap", "old");
    const char *cut =
        test_file("cut.dmm", "\"a\" = (/turf/space,/area/space)\n(1,1,1) = {\"\naa\n");
    test_file("broken/pack.json", "{\"name\": \"broken\"}");
    test_file("broken/blocks/a.json", "{\"title\": }");
    assert_refused(WORDS(PERIGEE, "console", save, "--map", cut), "cut.dmm");
    assert_refused(WORDS(PERIGEE, "console", save, "--map", test_path("none.dmm")),
                   "none.dmm: No such file");
    assert_refused(WORDS(PERIGEE, "console", save, "--pack", test_path("broken")),
                   "blocks/a.json: line 1");
    assert_refused(WORDS(PERIGEE, "console", save, "--world", "staton"),
                   "did you mean \"station\"?");
    assert_refused(WORDS(PERIGEE, "console", save, "--record", save), "both read and overwritten");
    assert_refused(WORDS(PERIGEE_SERVER, save, "--map", cut, "--listen", "127.0.0.1:0"), "cut.dmm");
    assert_refused(WORDS(PERIGEE, "check", test_path("broken")), "blocks/a.json: line 1");
    assert_refused(WORDS(PERIGEE, "import", cut, "-o", kept), "cut.dmm");
    assert_refused(WORDS(PERIGEE, "console", kept), "is a map, not a save");
    assert_refused(WORDS(PERIGEE, "console", test_file("notes", "old")), "not a Perigee save");
    assert_refused(WORDS(PERIGEE, "console", "--record", kept), "is not a recording");
    assert_refused(WORDS(PERIGEE, "replay", kept, "--verify"), "not a Perigee recording");
    assert_int_equal(os_path_kind(save), PATH_MISSING);
    assert_int_equal(test_file_hash(kept), test_file_hash(test_file("same", "old")));
}

TEST(a_save_refuses_a_map_seed_or_world_that_conflicts_with_it) {
    const char *save = test_path("set.save"),
               *start = "\"a\" = (/turf/open/floor,/area/hall)\n(1,1,1) = {\"\n";
    char text[256];
    snprintf(text, sizeof text, "%saa\n\"}\n", start);
    const char *map = test_file("one.dmm", text);
    snprintf(text, sizeof text, "%saaa\n\"}\n", start);
    program_run(WORDS(PERIGEE, "console", save, "--map", map, "--seed", "5"), "", 0);
    program_run(WORDS(PERIGEE, "console", save, "--map", map, "--seed", "5"), "", 0);
    uint64_t before = test_file_hash(save);
    assert_refused(WORDS(PERIGEE, "console", save, "--seed", "6"), "has the seed 5");
    assert_refused(WORDS(PERIGEE, "console", save, "--map", test_file("two.dmm", text)),
                   "another map");
    assert_refused(WORDS(PERIGEE, "console", save, "--world", "void"), "is a station world");
    assert_int_equal(test_file_hash(save), before);
}

TEST(a_server_holds_its_save_and_its_port_and_saves_by_itself) {
    const char *save = test_path("served.save"), *other = test_path("other.save");
    char address[32] = "";
    Program *server = program_serve(WORDS(save, "--world", "void"), address);
    assert_refused(WORDS(PERIGEE, "console", save), "in use by another program");
    assert_refused(WORDS(PERIGEE_SERVER, other, "--listen", address), "cannot listen on");
    assert_int_equal(os_path_kind(other), PATH_MISSING);

    json_object_put(program_ask(server, "fill 1 2 3 1 2 3 glass"));
    process_end_input(&server->process); // it runs on, and saves by itself
    const char *copy = test_path("copy.save");
    Buffer bytes = {0};
    bool saved = false;
    for (int tries = 0; !saved && tries < 300; tries++) {
        os_sleep(0.1);
        Error error;
        assert_ok(os_read_file(save, &bytes, &error) &&
                      os_write_file(copy, buffer_slice(&bytes), FILE_SHARED, &error),
                  &error);
        Program *look = program_start(WORDS(PERIGEE, "console", copy));
        process_write(&look->process, slice_of("block 1 2 3\n"));
        saved = program_finish(look) == 0 && strstr(look->printed.items, "glass");
    }
    VEC_FREE(&bytes);
    process_stop(&server->process, true);
    assert_int_equal(program_finish(server), -1);
    assert_contains(program_run(WORDS(PERIGEE, "console", save), "block 1 2 3\n", 0),
                    "block: glass");
    assert_refused(WORDS(PERIGEE, "join", address), "cannot reach");
}

TEST(the_shipped_packs_check_and_their_sprites_are_what_the_sources_draw) {
    assert_contains(program_run(WORDS(PERIGEE, "check"), "", 0), "No mistakes");
    const char *redrawn = test_path("content");
    program_run(WORDS("cp", "-r", (PERIGEE_SOURCE_DIR "/content"), redrawn), "", 0);
    program_run(WORDS("find", redrawn, "-name", "*.png", "-delete"), "", 0);
    program_run(WORDS(PERIGEE_BUILD_DIR "/tools/art/perigee-art",
                      PERIGEE_SOURCE_DIR "/tools/art/sources", redrawn),
                "", 0);
    Error error;
    Content *content = rules_load_content(redrawn, &(Strings){0}, &error);
    assert_ok(content, &error);
    assert_int_equal(content->cells.count, test_content()->cells.count);
    assert_true(memcmp(content->cells.items, test_content()->cells.items,
                       content->cells.count * sizeof(SpriteCell)) == 0);
    content_destroy(content);
}

TEST(a_script_that_is_stopped_is_saved_and_is_no_success) {
    const char *save = test_path("stopped.save");
    Program *console = program_start(WORDS(PERIGEE, "console", save, "--world", "void", "--json"));
    process_write(&console->process, slice_of("# old line ends\r"));
    json_object_put(program_ask(console, "fill 0 0 0 0 0 0 glass"));
    process_stop(&console->process, false);
    assert_int_equal(program_finish(console), 1);
    assert_contains(program_run(WORDS(PERIGEE, "console", save), "block 0 0 0\n", 0), "glass");
}

TEST(layers_as_a_shell_lists_them_stack_by_their_numbers) {
    const char *const names[] = {test_path("y1.png"), test_path("y10.png"), test_path("y2.png")};
    Error error;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_ok(image_write(&(Image){1, 1, &(Pixel){255, 255, 255, i == 2 ? 0 : 255}}, names[i],
                              &error),
                  &error);
    const char *map = test_path("stack.pmap");
    program_run(WORDS(PERIGEE, "import", names[0], names[1], names[2], "-o", map), "", 0);
    assert_contains(program_run(WORDS(PERIGEE, "console", "--map", map), "block 0 1 0\n", 0),
                    "nothing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_console_answers_each_command_with_one_line_and_goes_on_after_a_failure),
        cmocka_unit_test(
            a_script_repeats_exactly_in_one_run_or_across_a_save_and_its_recording_verifies),
        cmocka_unit_test(wrong_usage_exits_2),
        cmocka_unit_test(bad_input_gets_one_message_and_changes_no_file),
        cmocka_unit_test(a_save_refuses_a_map_seed_or_world_that_conflicts_with_it),
        cmocka_unit_test(a_server_holds_its_save_and_its_port_and_saves_by_itself),
        cmocka_unit_test(the_shipped_packs_check_and_their_sprites_are_what_the_sources_draw),
        cmocka_unit_test(a_script_that_is_stopped_is_saved_and_is_no_success),
        cmocka_unit_test(layers_as_a_shell_lists_them_stack_by_their_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
