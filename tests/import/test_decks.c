// Levels that are stacked as decks, and what passes between them.
#include "import/dmm_requests.h"

#include "support/scenario.h"

static Map *import_stacked(const char *file) {
    return import_request((ImportRequest){.stack = true}, test_content(), file, NULL);
}

static Scenario start_multiz(void) {
    Map *map = import_stacked(test_corpus("ss13/maps/multiz.dmm"));
    assert_survives_saving(map);
    Scenario world = scenario_start(NULL, "station");
    Error error;
    assert_ok(map_start(map, world.sim, &error), &error);
    map_destroy(map);
    return world;
}

static double number_of(Json *result, const char *key) {
    return json_object_get_double(json_get(result, key));
}

static void use_at(Scenario *world, int person, double height) {
    run(world, "face %d 24.5 %g 27.06", person, position_of(world, person).y + height);
    run(world, "use %d", person);
    run(world, "tick 30");
}

TEST(a_person_climbs_the_ladder_up_and_down) {
    Scenario world = start_multiz();
    int person = entity_in(run(&world, "spawn crew 24 1 27"));
    // At the top there is only one way, and elsewhere it is where they look.
    static const double steps[][2] = {{0.6, 4}, {0.6, 7}, {0.6, 4}, {0.1, 1}, {0.1, 4}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        use_at(&world, person, steps[i][0]);
        assert_near(position_of(&world, person).y, steps[i][1], 0.01);
    }
    run(&world, "fill 24 6 27 24 6 27 hull");
    use_at(&world, person, 0.6);
    assert_near(position_of(&world, person).y, 1, 0.01);
    scenario_end(&world);
}

TEST(a_person_walks_both_flights_of_stairs) {
    Scenario world = start_multiz();
    int person = entity_in(run(&world, "spawn crew 20 1 33"));
    run(&world, "walk %d 180 50", person);
    assert_near(position_of(&world, person).y, 4, 0.01);
    run(&world, "walk %d 0 50", person);
    assert_near(position_of(&world, person).y, 1, 0.01);
    person = entity_in(run(&world, "spawn crew 22 4 38"));
    run(&world, "walk %d 0 45", person);
    assert_near(position_of(&world, person).y, 7, 0.01);
    scenario_end(&world);
}

TEST(air_falls_through_the_openings_to_a_breach_below) {
    Scenario world = start_multiz();
    assert_near(number_of(run(&world, "air 20 7 32"), "kpa"), 101.3, 0.1);
    run(&world, "fill 15 0 32 19 0 34 nothing");
    run(&world, "tick 600");
    assert_true(number_of(run(&world, "air 20 7 32"), "kpa") < 50);
    scenario_end(&world);
}

static bool is_powered(Scenario *world, int entity) {
    run(world, "tick 30");
    return json_object_get_boolean(json_get(run(world, "power %d", entity), "powered"));
}

TEST(power_crosses_the_decks_until_the_riser_is_cut) {
    Scenario world = start_multiz();
    // Out of the reach of any controller, it has only the cable under it.
    Json *apcs = json_object_get(json_get(run(&world, "find apc"), "entities"));
    for (size_t i = 0; i < json_object_array_length(apcs); i++)
        run(&world, "remove %d", json_object_get_int(json_object_array_get_idx(apcs, i)));
    json_object_put(apcs);
    int console = entity_in(run(&world, "spawn console 18 7 30"));
    assert_true(is_powered(&world, console));
    run(&world, "cut cable 18 2 30 18 2 30");
    assert_false(is_powered(&world, console));
    scenario_end(&world);
}

TEST(an_opening_needs_a_room_below_and_a_lattice_can_be_walked_on) {
    const char *file =
        test_file("map.dmm", "\"#\" = (/turf/closed/wall,/area/a)\n"
                             "\".\" = (/turf/open/floor,/area/a)\n"
                             "\"_\" = (/turf/open/space,/area/space)\n"
                             "\"o\" = (/turf/open/openspace,/area/a)\n"
                             "\"l\" = (/obj/structure/lattice,/turf/open/openspace,/area/a)\n"
                             "\"s\" = (/obj/structure/lattice,/turf/open/space,/area/space)\n"
                             "(1,1,2) = {\"..._.\"}\n(1,1,5) = {\"olso_\"}");
    Map *map = import_stacked(file);
    assert_int_equal(map->size.y, 7);
    static const char *const floors[] = {"nothing", "scaffold", "hull", "reinforced_glass", "hull"};
    for (int x = 0; x < (int)COUNT_OF(floors); x++)
        assert_block(map, x, 3, 0, floors[x]);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_needs_a_room_below_and_a_lattice_can_be_walked_on),
        cmocka_unit_test(a_person_climbs_the_ladder_up_and_down),
        cmocka_unit_test(a_person_walks_both_flights_of_stairs),
        cmocka_unit_test(air_falls_through_the_openings_to_a_breach_below),
        cmocka_unit_test(power_crosses_the_decks_until_the_riser_is_cut),
    };
    if (!test_corpus("ss13/maps/multiz.dmm"))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
