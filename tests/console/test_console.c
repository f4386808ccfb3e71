#include "support/scenario.h"

TEST(a_command_applies_at_once_anywhere) {
    Scenario world = scenario_start(NULL, "void");
    assert_string_equal(text_at(run(&world, "block -1999999999 7 0"), "block"), "nothing");
    run(&world, "fill -1999999990 9 1 -1999999999 5 -1 reinforced_hull");
    assert_string_equal(text_at(run(&world, "block -1999999999 7 0"), "block"), "reinforced_hull");
    Json *got = run(&world, "spawn locker -3 -70 9\nget 1");
    assert_string_equal(text_at(got, "archetype"), "locker");
    assert_string_equal(text_at(got, "cell"), "[-3,-70,9]");
    assert_string_equal(text_at(run(&world, "tick 5\ntick"), "tick"), "6");
    run(&world, "remove 1");
    assert_int_equal(entity_in(run(&world, "spawn locker 0 0 0")), 2);
    assert_contains(refuse(&world, "get 1"), "there is no entity 1");
    scenario_end(&world);
}

TEST(filling_takes_away_paint_and_the_panes_inside) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 3 0 0 hull\npaint 1 0 0 top sprites/floors/wood\npane 1 0 0 east "
                "glass\npane 1 0 0 top glass");
    assert_string_equal(text_at(run(&world, "block 1 0 0"), "sprites"),
                        "{\"top\":\"sprites/floors/wood\"}");
    assert_string_equal(text_at(run(&world, "block 2 0 0"), "panes"), "{\"west\":\"glass\"}");
    Json *block = run(&world, "fill 0 0 0 3 0 0 nothing\nblock 1 0 0");
    assert_string_equal(text_at(block, "sprites"), "{}");
    assert_string_equal(text_at(block, "panes"), "{\"top\":\"glass\"}");
    scenario_end(&world);
}

TEST(lines_may_be_typed_loosely) {
    Scenario world = scenario_start(NULL, "void");
    assert_null(console_run(&world.console, slice_of("  \r")));
    assert_null(console_run(&world.console, slice_of("# only a comment")));
    run(&world, "\xef\xbb\xbf  FILL\t0 0 0   +1 1 1 Hull # a box\r");
    assert_string_equal(text_at(run(&world, "block 1 1 1"), "block"), "hull");
    run(&world, "spawn chair 0 2 0 {\"label\": {\"name\": \"No. \\\"#1\\\"\"}} # a seat");
    assert_string_equal(text_at(run(&world, "get 1"), "name"), "No. \"#1\"");
    scenario_end(&world);
}

TEST(a_bad_line_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"fil 0 0 0 1 1 1 hull", "unknown verb \"fil\"; did you mean \"fill\"?"},
        {"fill 0 0 0 1 1 1 hul", "did you mean \"hull\"?"},
        {"fill 0 0 0 1 1 1", "too few arguments; usage: fill X1 Y1 Z1 X2 Y2 Z2 BLOCK"},
        {"fill 0 0 0 1 1.5 1 hull", "\"1.5\" is not a whole number"},
        {"fill 0 0 0 1 4 1 hull", "Y 4 is outside this world, which runs from 0 to 3"},
        {"fill 0 0 0 999999 3 999999 hull", "too large"},
        {"block 0 0 3000000000", "3000000000"},
        {"block 0 0 0 0", "too many arguments"},
        {"tick -1", "outside 0 to"},
        {"spawn airlok 0 1 0", "did you mean \"airlock\"?"},
        {"spawn airlock 0 1 0 {\"light\": ", "broken JSON"},
        {"spawn airlock 0 1 0 {\"body\": {\"sold\": true}}", "did you mean \"solid\"?"},
        {"spawn airlock 0 1 0 {\"machine\": {\"states\": [\"off\"]}}", "has no state \"off\""},
        {"spawn airlock 0 1 0 {\"place\": null}", "every entity must have one"},
        {"spawn crew 0 1 0 {\"place\": {\"position\": [0, 9, 0]}}", "outside this world"},
        {"set 1 {\"place\": {\"position\": [0, -5, 0]}}", "outside this world"},
        {"remove 99", "there is no entity 99"},
        {"walk 1 0 5", "has no walker"},
        {"find lmap", "did you mean \"lamp\"?"},
        {"save", "there is no save file"},
    };
    Scenario world = scenario_start(NULL, "station");
    run(&world, "spawn chair 0 1 0");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refuse(&world, "%s", cases[i][0]), cases[i][1]);
    scenario_end(&world);
}

TEST(results_carry_the_events_that_came_of_them) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn airlock 0 0 0\nsend 1 power_on\nsend 1 open");
    assert_string_equal(text_at(run(&world, "tick 30"), "events"),
                        "[{\"tick\":18,\"state_changed\":{\"entity\":1,\"state\":\"open\"}}]");
    scenario_end(&world);
}

TEST(help_shows_each_user_their_own_verbs) {
    Scenario world = scenario_start(NULL, "void");
    assert_contains(text_at(run(&world, "help"), "help"), "fill X1 Y1 Z1 X2 Y2 Z2 BLOCK");
    assert_contains(text_at(run(&world, "help walker"), "help"), "collides");
    world.console.admin = false;
    assert_null(strstr(text_at(run(&world, "help"), "help"), "fill"));
    assert_contains(refuse(&world, "fill 0 0 0 0 0 0 hull"), "only the host");
    scenario_end(&world);
}

TEST(tab_completes_verbs_and_names) {
    static const char *const cases[][2] = {{"spa", "wn "},
                                           {"fi", ""},
                                           {"fill 0 0 0 1 1 1 rei", "nforced_"},
                                           {"pane 0 0 0 no", "rth "},
                                           {"zzz ", ""},
                                           {"fill 0 h", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Strings words = {0};
        char *ending = console_complete(test_content(), slice_of(cases[i][0]), &words);
        assert_string_equal(ending, cases[i][1]);
        free(ending);
        strings_free(&words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_applies_at_once_anywhere),
        cmocka_unit_test(filling_takes_away_paint_and_the_panes_inside),
        cmocka_unit_test(lines_may_be_typed_loosely),
        cmocka_unit_test(a_bad_line_says_why_and_changes_nothing),
        cmocka_unit_test(results_carry_the_events_that_came_of_them),
        cmocka_unit_test(help_shows_each_user_their_own_verbs),
        cmocka_unit_test(tab_completes_verbs_and_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
