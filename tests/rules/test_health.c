#include "support/station.h"

#include "sim/players.h"

static double damage_of(Scenario *world, int entity) {
    return json_object_get_double(field_of(world, entity, "health", "damage"));
}

static const char *trouble_of(Scenario *world, int entity) {
    return json_object_get_string(field_of(world, entity, "lungs", "trouble"));
}

TEST(people_breathe_oxygen_and_die_in_a_vacuum) {
    Scenario world = two_rooms(NULL);
    int inside = spawn(&world, "crew 5 1 5"), outside = spawn(&world, "crew 5 4 5");
    run(&world, "give %d wood 3\ntick 1800\nair total", outside);
    assert_int_equal(amount_at(world.result, "rooms", "carbon_dioxide"), 180);
    assert_int_equal(sum_at(world.result, "rooms"), 400 * 41573);
    assert_near(damage_of(&world, inside), 0, 0);
    assert_near(damage_of(&world, outside), 96, 0.01);
    assert_string_equal(trouble_of(&world, outside), "oxygen");
    assert_string_equal(text_at(run(&world, "find dead"), "entities"), "[]");
    assert_string_equal(text_at(run(&world, "tick 2000\nfind dead"), "entities"), "[2]");
    assert_contains(refuse(&world, "drop %d", outside), "no hands");
    run(&world, "send %d use", outside);
    assert_string_equal(text_at(run(&world, "inventory %d", outside), "items"), "{}");
    scenario_end(&world);
}

TEST(a_suit_and_a_tank_keep_someone_alive_until_the_tank_is_empty) {
    Scenario world = two_rooms(NULL);
    int suited = spawn(&world, "astronaut 5 4 5"), indoors = spawn(&world, "astronaut 5 1 5");
    int masked = spawn(&world, "crew 7 4 5 {'container': {'starts_with': ['helmet', 'air_tank']}}");
    int tankless =
        spawn(&world, "crew 9 4 5 {'container': {'starts_with': ['helmet', 'space_suit']}}");
    int64_t held = sum_at(run(&world, "air total"), "held");
    run(&world, "tick 900");
    assert_near(damage_of(&world, suited), 0, 0);
    assert_string_equal(trouble_of(&world, masked), "low_pressure");
    assert_string_equal(trouble_of(&world, tankless), "oxygen");
    assert_int_equal(json_object_get_int(field_of(&world, indoors, "lungs", "tank")), -1);
    run(&world, "tick %d", 49 * 60 * 30);
    assert_near(damage_of(&world, suited), 0, 0);
    run(&world, "tick %d", 4 * 60 * 30);
    assert_string_equal(state_of(&world, suited), "dead");
    run(&world, "air total");
    assert_int_equal(sum_at(world.result, "held") + sum_at(world.result, "vented"), held);
    scenario_end(&world);
}

TEST(poison_pressure_and_heat_harm_and_good_air_heals) {
    static const char *const cases[][2] = {
        {"air add 5 1 5 plasma 30", "poison"},
        {"air add 5 1 5 carbon_dioxide 1200", "poison"},
        {"air add 5 1 5 nitrogen 10000\nair add 5 1 5 nitrogen 10000\nair add 5 1 5 nitrogen "
         "10000\nair add 5 1 5 nitrogen 10000",
         "high_pressure"},
        {"air heat 5 1 5 20000", "heat"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scenario world = two_rooms(NULL);
        run(&world, "spawn crew 3 1 3\n%s\ntick 150", cases[i][0]);
        assert_string_equal(trouble_of(&world, 1), cases[i][1]);
        assert_true(damage_of(&world, 1) > 0);
        run(&world, "set 1 {\"place\": {\"position\": [15, 1, 5]}}\ntick 3000");
        assert_near(damage_of(&world, 1), 0, 0);
        scenario_end(&world);
    }
}

TEST(a_dead_player_starts_again_and_leaves_a_corpse_with_their_things) {
    Scenario world = two_rooms(NULL);
    spawn(&world, "spawn_point 15 1 5");
    Error error;
    EntityId id = 0;
    assert_ok(submit_join(world.sim, (Join){slice_of("key"), slice_of("Ada")}, &id, &error),
              &error);
    int player = (int)id;
    assert_contains(refuse(&world, "respawn %d", player), "only a dead player");
    run(&world,
        "give %d wood 3\nset %d {\"place\": {\"position\": [5.5, 1, 5.5]}}\nexplode 5 1 5 "
        "4\nrespawn %d",
        player, player, player);
    assert_string_equal(state_of(&world, player), "alive");
    assert_string_equal(text_at(world.result, "name"), "Ada");
    assert_string_equal(text_at(world.result, "cell"), "[15,1,5]");
    assert_int_equal(amount_at(run(&world, "inventory %d", player), "items", "wood"), 0);
    int corpse = json_object_get_int(
        json_object_array_get_idx(json_get(run(&world, "find dead"), "entities"), 0));
    assert_int_equal(amount_at(run(&world, "inventory %d", corpse), "items", "wood"), 3);
    assert_ok(submit_join(world.sim, (Join){slice_of("key"), slice_of("")}, &id, &error), &error);
    assert_int_equal(id, player);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_breathe_oxygen_and_die_in_a_vacuum),
        cmocka_unit_test(a_suit_and_a_tank_keep_someone_alive_until_the_tank_is_empty),
        cmocka_unit_test(poison_pressure_and_heat_harm_and_good_air_heals),
        cmocka_unit_test(a_dead_player_starts_again_and_leaves_a_corpse_with_their_things),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
