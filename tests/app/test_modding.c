#include "support/desk.h"

#define COFFEE (PERIGEE_SOURCE_DIR "/examples/coffee")

TEST(check_lists_several_mistakes_of_each_file_in_one_run) {
    static const char *const expected[] = {
        "a.json: unknown key \"soild\"; did you mean \"solid\"?",
        "a.json: airtight: expected true or false",
        "b.json: unknown key \"titel\"",
        "b.json: components: unknown component \"lok\"",
        "b.json: components: light: unknown key \"colour\"",
        "c.json: states: on: on: flip: rule 1: to: unknown state \"of\"",
        "c.json: states: on: on: flip: rule 1: if: unknown condition",
        "c.json: states: on: on: flip: rule 2: expected",
        "c.json: states: off: expected",
        "e.json: panel: Glow: unknown",
        "e.json: panel: Odd: expected component.field",
        "f.json: states: lost: nothing leads to it",
        "d.json: key: unknown choice \"F13\"",
    };
    test_file("sloppy/pack.json", "{\"name\": \"sloppy\"}");
    test_file("sloppy/blocks/a.json", "{'soild': true, 'airtight': 3}");
    test_file("sloppy/entities/b.json",
              "{'titel': 'B', 'components': {'lok': {}, 'light': {'colour': 1}}}");
    test_file("sloppy/machines/c.json", "{'initial': 'on', 'states': {'on': {'on': {'flip': "
                                        "[{'to': 'of', 'if': 'wet'}, 7]}}, 'off': []}}");
    test_file(
        "sloppy/machines/e.json",
        "{'panel': {'Glow': 'light.glwo', 'Odd': 'light'}, 'initial': 'a', 'states': {'a': {}}}");
    test_file("sloppy/machines/f.json",
              "{'initial': 'a', 'states': {'a': {'final': true}, 'lost': {}}}");
    test_file("sloppy/machines/g.json", "{");
    test_file("sloppy/keys/d.json", "{'key': 'F13'}");
    const char *said = program_run(WORDS(PERIGEE, "check", test_path("sloppy")), "", 1);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_contains(said, expected[i]);
    assert_null(strstr(said, "c.json: states: off: nothing leads"));
}

TEST(the_console_shows_several_mistakes_on_one_line) {
    assert_contains(program_run(WORDS(PERIGEE, "console", "--world", "void"),
                                "spawn crew 0 1 0 {'lok': {}, 'bdy': {}}\n", 1),
                    "did you mean \"look\"? • unknown component \"bdy\"");
}

TEST(the_reference_describes_a_packs_own_component_and_is_valid_lua) {
    program_run(WORDS(PERIGEE, "reference", test_path("reference"), "--pack", COFFEE), "", 0);
    Json *schema = json_object_from_file(test_path("reference/entities.schema.json")), *most = NULL;
    assert_int_equal(
        json_pointer_get(schema, "/properties/components/properties/brewer/properties/cups/maximum",
                         &most),
        0);
    assert_int_equal(json_object_get_int(most), 3);
    json_object_put(schema);

    const char *lua = program_run(WORDS("cat", test_path("reference/perigee.d.lua")), "", 0);
    assert_contains(lua, "---@field cups? integer Cups left in the tank\n");
    assert_contains(lua, "---@field [\"spawn\"] fun(");
    test_file("annotated/pack.json", "{\"name\": \"annotated\"}");
    test_file("annotated/scripts/reference.lua", lua);
    program_run(WORDS(PERIGEE, "check", test_path("annotated")), "", 0);
}

TEST(a_packs_key_runs_its_command_in_the_window) {
    const char *save = test_path("keys.save");
    test_file("marks/pack.json", "{'name': 'marks'}");
    test_file("marks/keys/mark.json", "{'key': 'j', 'command': 'mark'}");
    test_file("marks/scripts/mark.lua", "perigee.player_verb('mark', '', function() "
                                        "perigee.fill(90, 0, 90, 90, 0, 90, 'glass') end)");
    Desk desk = desk_open("marker");
    Program *game = desk_start(
        &desk, WORDS(PERIGEE, "play", save, "--pack", COFFEE, "--pack", test_path("marks")));
    desk_do(&desk, WORDS("key", "j", "key", "k", "sleep", "0.5"));
    desk_keep(&desk, "pack-key");
    desk_do(&desk, WORDS("key", "Escape", "sleep", "0.3", "key", "q"));
    assert_int_equal(program_finish(game), 0);
    desk_close(&desk);
    assert_contains(
        program_run(WORDS(PERIGEE, "console", save, "--pack", COFFEE, "--pack", test_path("marks")),
                    "block 90 0 90\n", 0),
        "block: glass");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_lists_several_mistakes_of_each_file_in_one_run),
        cmocka_unit_test(the_console_shows_several_mistakes_on_one_line),
        cmocka_unit_test(the_reference_describes_a_packs_own_component_and_is_valid_lua),
        cmocka_unit_test(a_packs_key_runs_its_command_in_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
