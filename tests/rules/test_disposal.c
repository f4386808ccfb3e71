#include "support/station.h"

enum { CHUTE = 1, OUTLET, PERSON };

static Scenario piped(void) {
    Scenario world = two_rooms(NULL);
    run(&world, "spawn chute 2 1 2\nspawn outlet 18 1 8\nspawn crew 3 1 2\ngive 3 rubbish 2\nface "
                "3 2.5 1.5 2.5\n"
                "lay disposal_pipe 2 0 2 18 0 2\nlay disposal_pipe 18 0 2 18 0 8\nlay "
                "disposal_pipe 6 0 2 6 0 9");
    return world;
}

TEST(a_chute_carries_rubbish_and_people_to_the_outlet) {
    Scenario world = piped();
    run(&world, "do 3 throw it in\ndo 3 climb in\ntick 120");
    assert_string_equal(text_at(run(&world, "inventory %d", CHUTE), "items"), "{}");
    assert_in_range(
        json_object_get_int(json_object_array_get_idx(json_get(run(&world, "get 3"), "cell"), 0)),
        3, 17);
    run(&world, "tick 200");
    assert_true(vec3_distance(position_of(&world, PERSON), vec3(18.5, 1, 8.5)) < 2);
    assert_true(vec3_distance(position_of(&world, 4), vec3(18.5, 1, 7.5)) < 2);
    assert_string_equal(text_at(run(&world, "find notes/parcel"), "entities"), "[]");
    assert_near(json_object_get_double(field_of(&world, PERSON, "health", "damage")), 0, 0);
    assert_contains(text_at(run(&world, "scan 10 1 2"), "conduits"), "east");
    scenario_end(&world);
}

TEST(what_cannot_get_to_an_outlet_comes_out_of_the_cut_end_and_never_in_a_wall) {
    static const struct {
        const char *cut;
        int x;
    } cases[] = {{"15 0 2", 14}, {"12 0 2", 10}, {"2 0 2", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scenario world = piped();
        run(&world, "cut disposal_pipe %s %s\ndo 3 climb in\ntick 300", cases[i].cut, cases[i].cut);
        assert_int_equal(floor(position_of(&world, PERSON).x), cases[i].x);
        assert_null(inside_of(world.sim->entities, sim_find(world.sim, PERSON)));
        scenario_end(&world);
    }
}

TEST(a_belt_carries_things_round_a_corner_while_it_is_switched_on_and_powered) {
    Scenario world = two_rooms(NULL);
    for (int i = 0; i < 6; i++)
        spawn(&world,
              "conveyor %d 1 %d {'place': {'yaw': %d}, 'wiring': {'channel': 'a'}, 'power': {'on': "
              "true}}",
              2 + MIN(i, 3), 2 + MAX(i - 3, 0), i < 3 ? 90 : 180);
    int lever = spawn(&world, "lever 1 1 1 {'wiring': {'channel': 'a'}}"),
        rock = spawn(&world, "rock 2 1 2");
    run(&world, "tick 60");
    assert_near(position_of(&world, rock).x, 2.5, 0);
    run(&world, "send %d use\ntick 300", lever);
    assert_true(int3_equal(vec3_cell(position_of(&world, rock)), int3(5, 1, 5)));
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chute_carries_rubbish_and_people_to_the_outlet),
        cmocka_unit_test(what_cannot_get_to_an_outlet_comes_out_of_the_cut_end_and_never_in_a_wall),
        cmocka_unit_test(a_belt_carries_things_round_a_corner_while_it_is_switched_on_and_powered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
