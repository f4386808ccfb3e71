#include "support/scenario.h"

// A tall room, with a person, entity 1, who has tools and materials.
static Scenario workshop(void) {
    Scenario world = scenario_start(NULL, "void");
    run(&world,
        "fill 0 0 0 8 6 8 hull\nfill 1 1 1 7 5 7 nothing\nspawn crew 4 1 4 {\"lungs\": null}\n"
        "give 1 toolbox\ngive 1 steel 10\ngive 1 plasteel 10\ngive 1 glass_sheet 10");
    return world;
}

static const char *after(Scenario *world, const char *tool, const char *step, const char *cell) {
    return text_at(run(world, "hold 1 %s\ndo 1 %s\ntick 700\nblock %s", tool, step, cell), "block");
}

static void assert_has_all_its_materials(Scenario *world) {
    Json *items = json_get(run(world, "inventory 1"), "items");
    const char *const names[] = {"steel", "plasteel", "glass_sheet"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(text_at(items, names[i]), "10");
}

TEST(scaffold_to_hull_to_reinforced_hull_and_back_costs_nothing_in_the_end) {
    Scenario world = workshop();
    run(&world, "face 1 5.5 1 4.5");
    assert_string_equal(after(&world, "steel", "put up scaffold", "5 1 4"), "scaffold");
    assert_string_equal(after(&world, "steel", "plate the scaffold", "5 1 4"), "hull");
    assert_string_equal(after(&world, "plasteel", "reinforce", "5 1 4"), "reinforced_hull");
    assert_string_equal(text_at(json_get(run(&world, "inventory 1"), "items"), "steel"), "6");
    assert_string_equal(after(&world, "welder", "cut off the reinforcement", "5 1 4"), "hull");
    assert_string_equal(after(&world, "welder", "cut off the plating", "5 1 4"), "scaffold");
    assert_string_equal(after(&world, "wrench", "take down the scaffold", "5 1 4"), "nothing");
    assert_string_equal(after(&world, "glass_sheet", "build a window", "5 1 4"), "glass");
    assert_string_equal(after(&world, "screwdriver", "unscrew the window", "5 1 4"), "nothing");
    assert_string_equal(
        text_at(run(&world, "hold 1 glass_sheet\ndo 1 fit a pane\ntick 40\nblock 5 1 4"), "panes"),
        "{\"east\":\"glass\"}");
    assert_string_equal(text_at(run(&world, "face 1 6 1.5 4.5\nhold 1 screwdriver\ndo 1 unscrew "
                                            "the pane\ntick 130\nblock 5 1 4"),
                                "panes"),
                        "{}");
    assert_has_all_its_materials(&world);
    scenario_end(&world);
}

TEST(getting_through_a_wall_is_slow_and_loud) {
    Scenario world = workshop();
    Json *result = run(&world, "fill 5 1 4 5 1 4 hull\nface 1 5 1.6 4.5\nhold 1 welder\ndo 1 cut "
                               "off the plating\ntick 299");
    assert_int_equal(json_object_array_length(json_get(result, "events")), 9);
    assert_contains(text_at(result, "events"), "build/breach");
    assert_string_equal(text_at(run(&world, "block 5 1 4"), "block"), "hull");
    assert_string_equal(text_at(run(&world, "tick\nblock 5 1 4"), "block"), "scaffold");
    scenario_end(&world);
}

TEST(a_high_ceiling_and_a_hole_in_the_floor_are_worked_on_with_no_climbing) {
    Scenario world = workshop();
    run(&world, "face 1 4.6 6 4.5");
    assert_string_equal(after(&world, "welder", "cut off the plating", "4 6 4"), "scaffold");
    run(&world, "fill 5 0 3 7 0 5 nothing\nface 1 5.5 1 4.5");
    assert_string_equal(after(&world, "steel", "put up scaffold", "5 0 4"), "scaffold");
    assert_string_equal(after(&world, "steel", "plate the scaffold", "5 0 4"), "hull");
    run(&world, "give 1 floor_tile\nhold 1 floor_tile\ndo 1 lay tiles");
    assert_contains(text_at(run(&world, "block 5 0 4"), "sprites"), "top");
    assert_null(json_get(json_get(run(&world, "offers 1"), "offers"), "Cut off the plating"));
    assert_string_equal(
        text_at(run(&world, "hold 1 crowbar\ndo 1 lift the tiles\ntick 20\nblock 5 0 4"),
                "sprites"),
        "{}");
    scenario_end(&world);
}

TEST(nobody_is_walled_in_and_a_step_that_is_overtaken_takes_nothing) {
    Scenario world = workshop();
    run(&world, "face 1 4.5 1 4.4\nhold 1 steel");
    assert_contains(refuse(&world, "do 1 put up scaffold"), "in the way");
    run(&world, "face 1 5.5 1 4.5\ndo 1 put up scaffold\nspawn crew 5 1 4");
    assert_contains(text_at(run(&world, "tick 40"), "events"), "in the way");
    assert_has_all_its_materials(&world);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaffold_to_hull_to_reinforced_hull_and_back_costs_nothing_in_the_end),
        cmocka_unit_test(getting_through_a_wall_is_slow_and_loud),
        cmocka_unit_test(a_high_ceiling_and_a_hole_in_the_floor_are_worked_on_with_no_climbing),
        cmocka_unit_test(nobody_is_walled_in_and_a_step_that_is_overtaken_takes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
