#include "support/station.h"

#include "rules/air/air.h"

#define STANDARD_KPA 101.32

TEST(a_filled_room_has_standard_air_and_what_is_not_sealed_cannot_be_filled) {
    Scenario world = two_rooms(NULL);
    assert_near(kpa_at(&world, "10 2 10"), STANDARD_KPA, 0.01);
    assert_near(number_at(world.result, "kelvin"), 293.15, 0.01);
    assert_int_equal(sum_at(run(&world, "air total"), "rooms"), 400 * 41573);
    assert_near(kpa_at(&world, "-5 1 5"), 0, 0);
    assert_contains(refuse(&world, "air fill -5 1 5"), "open to the outside");
    assert_contains(refuse(&world, "air fill 0 1 5"), "airtight block");
    run(&world, "fill 0 1 5 0 1 5 nothing");
    assert_contains(refuse(&world, "air fill 5 1 5"), "open to the outside at 0 1 5");
    scenario_end(&world);
}

TEST(a_hole_in_any_side_empties_a_room_in_15_seconds_and_its_neighbour_keeps_its_air) {
    static const char *const holes[] = {"0 1 5", "1 0 1", "10 3 10", "4 2 11"};
    for (size_t i = 0; i < COUNT_OF(holes); i++) {
        Scenario world = two_rooms(NULL);
        run(&world, "fill %s %s nothing\ntick 30", holes[i], holes[i]);
        assert_in_range(kpa_at(&world, "6 1 6"), 50, 95);
        run(&world, "tick 420");
        Cells room = {int3(1, 1, 1), int3(10, 2, 10)};
        BOX_EACH (cell, room)
            assert_true(number_at(run(&world, "air %d %d %d", cell.x, cell.y, cell.z), "kpa") < 20);
        assert_near(kpa_at(&world, "12 1 5"), STANDARD_KPA, 0.01);
        run(&world, "tick 300\nair total");
        assert_int_equal(sum_at(world.result, "vented"), 200 * 41573);
        assert_int_equal(air_awake_cells(world.sim), 0);
        scenario_end(&world);
    }
}

// Whether the first room still has its air a while after these lines have changed its west wall.
static bool holds_air(const char *lines) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 0 1 5 0 1 5 nothing\n%s\ntick 300", lines);
    bool holds = kpa_at(&world, "5 1 5") > 100;
    assert_true(holds || kpa_at(&world, "5 1 5") < 20);
    scenario_end(&world);
    return holds;
}

TEST(some_things_seal_and_some_do_not) {
    assert_true(holds_air("fill 0 1 5 0 1 5 glass"));
    assert_true(holds_air("pane 0 1 5 west glass"));
    assert_true(holds_air("pane 0 1 5 east reinforced_glass"));
    assert_true(holds_air("spawn airlock 0 1 5"));
    assert_true(holds_air("spawn shutter 0 1 5"));
    assert_true(holds_air("spawn flaps 0 1 5"));
    assert_true(holds_air("spawn fan 0 1 5"));
    assert_true(holds_air(
        "spawn thin_door 0 1 5 {\"place\": {\"position\": [0.06, 1, 5.5], \"yaw\": 90}}"));
    assert_false(holds_air("fill 0 1 5 0 1 5 scaffold"));
    assert_false(holds_air("fill 0 1 5 0 1 5 porous"));
    assert_false(holds_air("pane 0 1 5 north glass"));
    assert_false(holds_air("spawn table 0 1 5"));
    assert_false(holds_air("spawn airlock 0 1 5\nsend 1 power_on\nsend 1 open"));
    assert_false(holds_air("spawn airlock 0 1 5\nremove 1"));
}

TEST(an_open_door_or_a_gap_evens_out_two_rooms_and_then_they_sleep) {
    for (int door = 0; door < 2; door++) {
        Scenario world = two_rooms(NULL);
        run(&world, "air fill 5 1 5\nair fill 5 1 5\nfill 11 1 5 11 1 5 nothing");
        if (door)
            run(&world,
                "spawn airlock 11 1 5\nsend 1 power_on\nsend 1 open\ntick 30\nsend 1 power_off");
        run(&world, "tick 450");
        assert_near(kpa_at(&world, "1 1 1"), 2 * STANDARD_KPA, 3);
        assert_near(kpa_at(&world, "21 2 10"), 2 * STANDARD_KPA, 3);
        assert_near(kpa_at(&world, "11 1 5"), 2 * STANDARD_KPA, 3);
        run(&world, "tick 3000");
        assert_int_equal(air_awake_cells(world.sim), 0);
        assert_int_equal(sum_at(run(&world, "air total"), "rooms"), 800 * 41573);
        scenario_end(&world);
    }
}

TEST(a_block_or_a_door_that_shuts_pushes_its_air_aside) {
    Scenario world = two_rooms(NULL);
    Mixture before = air_in_rooms(world.sim);
    run(&world, "fill 1 1 1 5 2 10 hull");
    assert_near(kpa_at(&world, "8 1 5"), 2 * STANDARD_KPA, 0.1);
    run(&world,
        "spawn airlock 15 1 5\nsend 1 power_on\nsend 1 open\ntick 90\nsend 1 close\ntick 30");
    assert_near(kpa_at(&world, "15 1 5"), 0, 0);
    run(&world, "fill 6 1 1 10 2 10 hull"); // with no room left at all, it goes next door
    Mixture after = air_in_rooms(world.sim);
    assert_memory_equal(&before, &after, sizeof before); // the heat too
    scenario_end(&world);
}

TEST(a_cloud_spreads_from_where_it_was_let_out_and_ends_up_even) {
    Scenario world = two_rooms(NULL);
    run(&world, "air add 1 1 1 vapour 24\ntick 20");
    int64_t near = amount_at(run(&world, "air 2 1 2"), "gases", "vapour");
    assert_true(near > 20 * amount_at(run(&world, "air 10 1 10"), "gases", "vapour"));
    air_refresh_haze(world.sim);
    assert_true(haze_at(&world.sim->haze, int3(2, 1, 2)) > HAZE_GAS + HAZE_LEVELS);
    assert_int_equal(haze_at(&world.sim->haze, int3(10, 1, 10)), HAZE_CLEAR);
    assert_int_equal(haze_at(&world.sim->haze, int3(-3, 1, 10)), HAZE_OUTSIDE);
    assert_int_equal(amount_at(run(&world, "tick 1500\nair 10 1 10"), "gases", "vapour"), 120);
    scenario_end(&world);
}

TEST(rooms_work_across_chunks_and_far_from_the_origin) {
    static const int corners[] = {-20, 1000000000 - 20};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        Scenario world = scenario_start(NULL, "void");
        int low = corners[i], high = low + 40;
        run(&world, "fill %d -3 %d %d 3 %d hull", low, low, high, high);
        run(&world, "fill %d -2 %d %d 2 %d nothing", low + 1, low + 1, high - 1, high - 1);
        assert_int_equal(number_at(run(&world, "air fill %d 0 %d", low + 1, low + 1), "room_cells"),
                         39 * 39 * 5);
        run(&world, "air add %d 0 %d nitrogen 20\ntick 60", low + 19, low + 19);
        assert_int_equal(sum_at(run(&world, "air total"), "rooms"), 39 * 39 * 5 * 41573 + 20000);
        scenario_end(&world);
    }
}

TEST(where_the_outside_is_breathable_a_hole_lets_it_in) {
    Error error;
    test_file("fresh/pack.json", "{\"name\": \"fresh\"}");
    test_file("fresh/worlds/meadow.json", "{\"inherits\": \"void\", \"outside_kelvin\": 293.15, "
                                          "\"outside\": {\"oxygen\": 8728, \"nitrogen\": 32845}}");
    Content *content = test_content_with(test_path("fresh"), &error);
    assert_ok(content, &error);
    Scenario world = scenario_start(content, "meadow");
    assert_near(kpa_at(&world, "50 50 50"), STANDARD_KPA, 0.01);
    run(&world, "fill 0 0 0 6 3 6 hull\nfill 1 1 1 5 2 5 nothing\nair add 3 1 3 carbon_dioxide "
                "500\nfill 0 1 3 0 1 3 nothing\ntick 2400");
    assert_int_equal(amount_at(run(&world, "air 3 1 3"), "gases", "carbon_dioxide"), 0);
    run(&world, "fill 0 1 3 0 1 3 hull");
    assert_near(kpa_at(&world, "3 1 3"), STANDARD_KPA, 0.01);
    run(&world, "air total");
    assert_int_equal(sum_at(world.result, "held") + sum_at(world.result, "vented"), 500000);
    scenario_end(&world);
    content_destroy(content);
}

TEST(a_breach_drags_loose_things_out_but_never_through_a_wall) {
    Scenario world = two_rooms(NULL);
    int person = spawn(&world, "crew 3 1 6"), wood = spawn(&world, "wood 4 1 4");
    int sheltered = spawn(&world, "wood 12 1 5"), caged = spawn(&world, "rock 2 1 2");
    run(&world, "fill 1 1 3 3 1 3 scaffold\nfill 3 1 1 3 1 3 scaffold");
    assert_contains(text_at(run(&world, "fill 0 1 5 0 1 5 nothing\ntick 150"), "events"), "gust");
    assert_true(position_of(&world, person).x < 0.5);
    assert_true(position_of(&world, wood).x < 0.5);
    assert_near(position_of(&world, sheltered).x, 12.5, 0);
    assert_in_range(100 * position_of(&world, caged).z, 251, 299);
    scenario_end(&world);
}

TEST(plasma_burns_where_it_is_lit_and_the_fire_spreads_until_the_fuel_is_gone) {
    Scenario world = two_rooms(NULL);
    run(&world, "air add 5 1 5 plasma 700\ntick 300");
    assert_int_equal(amount_at(run(&world, "air total"), "rooms", "plasma"), 700000);
    int64_t moles = sum_at(world.result, "rooms");
    run(&world, "air heat 1 1 1 1200\ntick 20");
    air_refresh_haze(world.sim);
    assert_in_range(haze_at(&world.sim->haze, int3(1, 1, 1)), HAZE_FIRE,
                    HAZE_FIRE + HAZE_LEVELS - 1);
    assert_true(number_at(run(&world, "air 10 1 10"), "kelvin") < 373);
    assert_true(number_at(run(&world, "tick 300\nair 10 1 10"), "kelvin") > 600);
    assert_true(amount_at(run(&world, "air total"), "rooms", "plasma") < 70000);
    assert_true(amount_at(world.result, "rooms", "carbon_dioxide") > 1400000);
    assert_int_equal(sum_at(world.result, "rooms"), moles);
    assert_near(number_at(run(&world, "air 15 1 5"), "kelvin"), 293.15, 0.01);
    scenario_end(&world);
}

TEST(a_welder_lights_plasma_only_in_the_hand_and_plasma_needs_oxygen) {
    Scenario world = two_rooms(NULL);
    run(&world, "spawn crew 5 1 5\ngive 1 rock\ngive 1 welder\nair add 5 1 5 plasma 700\ntick 60");
    assert_int_equal(amount_at(run(&world, "air total"), "rooms", "plasma"), 700000);
    assert_true(amount_at(run(&world, "hold 1 welder\ntick 200\nair total"), "rooms", "plasma") <
                100000);
    run(&world, "fill 30 0 0 32 2 2 hull\nfill 31 1 1 31 1 1 nothing\nair add 31 1 1 plasma 9\nair "
                "heat 31 1 1 2000");
    assert_int_equal(amount_at(run(&world, "tick 60\nair 31 1 1"), "gases", "plasma"), 9000);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filled_room_has_standard_air_and_what_is_not_sealed_cannot_be_filled),
        cmocka_unit_test(
            a_hole_in_any_side_empties_a_room_in_15_seconds_and_its_neighbour_keeps_its_air),
        cmocka_unit_test(some_things_seal_and_some_do_not),
        cmocka_unit_test(an_open_door_or_a_gap_evens_out_two_rooms_and_then_they_sleep),
        cmocka_unit_test(a_block_or_a_door_that_shuts_pushes_its_air_aside),
        cmocka_unit_test(a_cloud_spreads_from_where_it_was_let_out_and_ends_up_even),
        cmocka_unit_test(rooms_work_across_chunks_and_far_from_the_origin),
        cmocka_unit_test(where_the_outside_is_breathable_a_hole_lets_it_in),
        cmocka_unit_test(a_breach_drags_loose_things_out_but_never_through_a_wall),
        cmocka_unit_test(plasma_burns_where_it_is_lit_and_the_fire_spreads_until_the_fuel_is_gone),
        cmocka_unit_test(a_welder_lights_plasma_only_in_the_hand_and_plasma_needs_oxygen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
