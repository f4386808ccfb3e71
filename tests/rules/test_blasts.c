#include "support/station.h"

static const char *block_at(Scenario *world, int x, int y, int z) {
    return text_at(run(world, "block %d %d %d", x, y, z), "block");
}

TEST(on_the_station_it_is_a_cylinder_from_floor_to_ceiling) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 20 3 20 glass\nexplode 10 1 10 4");
    Cells all = {int3(0, 0, 0), int3(20, 3, 20)};
    BOX_EACH (cell, all)
        assert_int_equal(grid_solid(world.sim->grid, cell), hypot(cell.x - 10, cell.z - 10) > 4);
    assert_contains(refuse(&world, "explode 10 1 10 65"), "outside 0 to 64");
    assert_contains(refuse(&world, "explode 10 9 10 2"), "outside this world");
    scenario_end(&world);
}

TEST(where_the_world_says_so_it_is_a_sphere) {
    Error error;
    test_file("round/pack.json", "{\"name\": \"round\"}");
    test_file("round/worlds/round.json", "{\"inherits\": \"void\", \"blast\": \"sphere\"}");
    Content *content = test_content_with(test_path("round"), &error);
    assert_ok(content, &error);
    Scenario world = scenario_start(content, "round");
    run(&world, "fill -7 -7 -7 7 7 7 glass\nexplode 0 0 0 5");
    Cells all = cells_around(int3(0, 0, 0), 7);
    BOX_EACH (cell, all)
        assert_int_equal(grid_solid(world.sim->grid, cell),
                         vec3_distance(vec3_of(cell), vec3(0, 0, 0)) > 5);
    scenario_end(&world);
    content_destroy(content);
}

TEST(a_strong_wall_shelters_what_is_behind_it) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 30 0 30 reinforced_hull\nfill 17 1 0 17 2 30 reinforced_hull\nfill 13 "
                "1 0 13 2 30 hull\n"
                "fill 18 1 15 18 1 15 glass\nfill 12 1 15 12 1 15 glass\nlay cable 0 1 16 30 1 "
                "16\npane 15 1 13 north glass");
    int safe = spawn(&world, "crew 18 1 14"), exposed = spawn(&world, "crew 11 1 14"),
        near = spawn(&world, "crew 15 1 14");
    run(&world, "explode 15 1 15 6");
    assert_string_equal(block_at(&world, 17, 1, 15), "reinforced_hull");
    assert_string_equal(block_at(&world, 18, 1, 15), "glass");
    assert_string_equal(block_at(&world, 13, 2, 15), "nothing");
    assert_string_equal(block_at(&world, 12, 1, 15), "nothing");
    assert_string_equal(text_at(run(&world, "block 15 1 13"), "panes"), "{}");
    assert_string_equal(text_at(run(&world, "scan 15 1 16"), "conduits"), "[]");
    assert_contains(text_at(run(&world, "scan 18 1 16"), "conduits"), "cable");
    assert_near(json_object_get_double(field_of(&world, safe, "health", "damage")), 0, 0);
    assert_in_range(json_object_get_double(field_of(&world, exposed, "health", "damage")), 50, 199);
    assert_string_equal(state_of(&world, near), "dead");
    scenario_end(&world);
}

TEST(it_throws_things_but_never_through_a_wall_and_a_wrecked_locker_loses_nothing) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill -4 0 -4 4 3 4 reinforced_hull\nfill -3 1 -3 3 2 3 nothing");
    int locker = spawn(&world, "locker 0 1 1");
    run(&world, "give %d steel 30", locker);
    for (int i = 0; i < 16; i++)
        spawn(&world, "%s %d 1 %d", i % 2 ? "rock" : "crew", i % 4 - 2, i / 4 - 2);
    int rock = spawn(&world, "rock 1 1 0");
    run(&world, "explode 0 1 0 9\ntick 10");
    assert_true(position_of(&world, rock).x > 3.5);
    run(&world, "tick 100");
    for (int entity = locker + 1; entity <= rock; entity++)
        assert_true(cells_contain((Cells){int3(-3, 1, -3), int3(3, 2, 3)},
                                  vec3_cell(position_of(&world, entity))));
    assert_contains(refuse(&world, "get %d", locker), "no entity");
    assert_int_equal(json_object_get_int(field_of(&world, locker + 1, "item", "amount")), 30);
    scenario_end(&world);
}

TEST(one_sets_off_the_next_and_a_charge_counts_down) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill -5 0 -5 30 0 5 reinforced_hull\nfill 11 1 0 11 1 0 glass");
    int charge = spawn(&world, "charge 0 1 0");
    for (int x = 3; x <= 9; x += 3)
        spawn(&world, "fuel_tank %d 1 0", x);
    int spared = spawn(&world, "fuel_tank 20 1 0");
    run(&world, "send %d arm\ntick 290", charge);
    assert_string_equal(block_at(&world, 11, 1, 0), "glass");
    run(&world, "tick 70");
    assert_string_equal(block_at(&world, 11, 1, 0), "nothing");
    assert_int_equal(json_object_get_int(json_object_array_get_idx(
                         json_get(run(&world, "find fuel_tank"), "entities"), 0)),
                     spared);
    scenario_end(&world);
}

TEST(it_breaches_a_room_and_lights_plasma) {
    Scenario world = two_rooms(NULL);
    run(&world, "explode 3 1 3 2\nfill 12 0 1 21 0 10 reinforced_hull\nfill 12 3 1 21 3 10 "
                "reinforced_hull\n"
                "air add 15 1 5 plasma 700\nexplode 16 1 5 4\ntick 300");
    assert_near(kpa_at(&world, "9 1 9"), 0, 0);
    assert_true(number_at(run(&world, "air 20 1 9"), "kelvin") > 600);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_station_it_is_a_cylinder_from_floor_to_ceiling),
        cmocka_unit_test(where_the_world_says_so_it_is_a_sphere),
        cmocka_unit_test(a_strong_wall_shelters_what_is_behind_it),
        cmocka_unit_test(
            it_throws_things_but_never_through_a_wall_and_a_wrecked_locker_loses_nothing),
        cmocka_unit_test(one_sets_off_the_next_and_a_charge_counts_down),
        cmocka_unit_test(it_breaches_a_room_and_lights_plasma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
