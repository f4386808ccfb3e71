#include "support/station.h"

#define RUNNING "{'machine': {'states': ['running']}}"

enum { ENGINE = 1, STORAGE, APC, LAMP, CONSOLE, DOOR, EMERGENCY, OTHER_LAMP };

// An engine charges storage, which feeds the controller of one room. The other has no controller.
static Scenario wired(void) {
    return scenario_from_map(
        "at 0..30 0..6 hull*4\nat 1..29 1..5 hull nothing*2 hull\nat 10..19 1..5; area 1 Lab\nat "
        "20..29 1..5; area 1 Shed\n"
        "at 1..2 3; conduit 0 cable\nat 3..10 3; conduit 0 cable\nat 3 3; conduit 0 cable:e\n"
        "place 1 1 3 engine " RUNNING
        "\nplace 3 1 3 storage {'battery': {'intake': [-1, 0, 0], 'charge': 0}}\n"
        "place 10 1 3 apc\nplace 12 1 1 lamp\nplace 13 1 1 console\nplace 14 1 3 airlock\nplace 15 "
        "1 5 emergency_lamp\nplace 29 1 1 lamp");
}

static int percent_of(Scenario *world, int entity) {
    return json_object_get_int(field_of(world, entity, "battery", "percent"));
}

static Int3 light_at(Scenario *world, const char *cell) {
    Json *rgb = json_get(run(world, "light %s", cell), "rgb");
    Int3 color;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        color.on[axis] = json_object_get_int(json_object_array_get_idx(rgb, axis));
    return color;
}

TEST(cut_off_a_room_sheds_equipment_then_light_then_life_support_and_comes_back) {
    Scenario world = wired();
    assert_int_equal(json_object_get_int(field_of(&world, APC, "battery", "capacity")), 85 * 900);
    run(&world, "tick 300\ncut cable 6 0 3 6 0 3\ntick %d", 10 * 60 * 30);
    assert_true(is_powered(&world, CONSOLE) && is_powered(&world, LAMP));
    run(&world, "tick %d", 60 * 30);
    assert_true(!is_powered(&world, CONSOLE) && is_powered(&world, LAMP));
    assert_true(light_at(&world, "15 1 5").y > 3);
    run(&world, "tick %d", 8 * 60 * 30);
    assert_true(!is_powered(&world, LAMP) && is_powered(&world, DOOR));
    Int3 red = light_at(&world, "15 2 5");
    assert_true(red.x > 3 * MAX(red.y, MAX(red.z, 1)));
    run(&world, "tick %d", 20 * 60 * 30);
    assert_true(!is_powered(&world, DOOR) && !is_powered(&world, APC) &&
                is_powered(&world, OTHER_LAMP));
    assert_string_equal(text_at(run(&world, "send %d open", DOOR), "state"), "closed");
    run(&world, "lay cable 6 0 3 6 0 3\ntick 6");
    assert_true(is_powered(&world, CONSOLE) && is_powered(&world, LAMP) &&
                is_powered(&world, DOOR));
    run(&world, "tick 900");
    assert_int_equal(percent_of(&world, APC), 100);
    assert_false(json_object_get_boolean(field_of(&world, EMERGENCY, "light", "on")));
    scenario_end(&world);
}

TEST(storage_gives_exactly_what_the_rooms_use) {
    Scenario world = wired();
    run(&world, "tick 600\nsend %d stop\ntick 6", ENGINE);
    int64_t before = json_object_get_int64(field_of(&world, STORAGE, "battery", "charge"));
    assert_near((double)before, 150000 * 20, 60000);
    run(&world, "tick 3000");
    assert_int_equal(before - json_object_get_int64(field_of(&world, STORAGE, "battery", "charge")),
                     85 * 100);
    assert_int_equal(percent_of(&world, APC), 100);
    assert_contains(text_at(run(&world, "scan 6 1 3"), "conduits"), "Live");
    assert_contains(text_at(world.result, "conduits"), "east");
    scenario_end(&world);
}

TEST(a_breaker_a_lost_controller_and_an_override_each_have_their_say) {
    Scenario world = wired();
    run(&world, "send %d lighting\ntick 6", APC);
    assert_true(!is_powered(&world, LAMP) && is_powered(&world, CONSOLE));
    run(&world, "send %d power_off\ntick 60", DOOR);
    assert_false(is_powered(&world, DOOR));
    run(&world, "set %d {\"power\": {\"forced\": false}}\ntick 6", DOOR);
    assert_true(is_powered(&world, DOOR));
    run(&world, "send %d power_on\nremove %d\ntick 6", LAMP, APC);
    assert_true(is_powered(&world, LAMP) && !is_powered(&world, CONSOLE) &&
                !is_powered(&world, DOOR));
    scenario_end(&world);
}

TEST(a_generator_feeds_what_stands_on_its_cable_until_its_fuel_is_gone) {
    Scenario world = scenario_start(NULL, "void");
    int generator = spawn(&world, "portable_generator 0 1 0 {'generator': {'fuel': 100}}"),
        door = spawn(&world, "airlock 9 1 0");
    run(&world, "lay cable 0 1 0 9 1 0\ntick 30");
    assert_false(is_powered(&world, door));
    run(&world, "send %d start\ntick 270", generator);
    assert_true(is_powered(&world, door));
    run(&world, "tick 60");
    assert_false(is_powered(&world, door));
    assert_string_equal(state_of(&world, generator), "stopped");
    run(&world, "send %d refuel\nsend %d start\ntick 6", generator, generator);
    assert_true(is_powered(&world, door));
    scenario_end(&world);
}

TEST(a_solar_panel_needs_open_sky_and_a_controller_with_no_area_serves_what_is_near) {
    Scenario world = scenario_start(NULL, "void");
    spawn(&world, "solar_panel 0 1 0");
    spawn(&world, "apc 4 1 0 {'battery': {'charge': 0, 'recharge': 0}}");
    int near = spawn(&world, "lamp 4 1 9"), far = spawn(&world, "lamp 4 1 20");
    run(&world, "lay cable 0 0 0 4 0 0\nfill 0 5 0 0 5 0 glass\ntick 6");
    assert_true(is_powered(&world, near) && !is_powered(&world, far));
    run(&world, "fill 0 5 0 0 5 0 hull\ntick 6");
    assert_false(is_powered(&world, near));
    scenario_end(&world);
}

TEST(without_gravity_things_drift_up_and_people_push_off_walls) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 20 12 20 hull\nfill 1 1 1 19 11 19 nothing\nair fill 5 5 5");
    int gravity = spawn(&world, "gravity_generator 1 1 1"), wood = spawn(&world, "wood 5 1 5"),
        person = spawn(&world, "crew 10 1 10");
    run(&world, "send %d power_on\ntick 60", gravity);
    assert_near(position_of(&world, wood).y, 1, 0);
    run(&world, "send %d power_off\ntick 6\nwalk %d 90 5", gravity, person);
    assert_true(world.sim->state.weightless);
    Vec3 start = position_of(&world, person);
    run(&world, "tick 120");
    assert_true(position_of(&world, wood).y > 1.5);
    assert_true(position_of(&world, person).x > start.x + 3); // with no further step
    run(&world,
        "set %d {\"place\": {\"position\": [10, 6, 10]}, \"motion\": {\"velocity\": [0, 0, "
        "0]}}\nwalk %d 90 15",
        person, person);
    assert_near(position_of(&world, person).x, 10, 0.1); // with nothing to push off
    run(&world, "send %d power_on\ntick 90", gravity);
    assert_near(position_of(&world, wood).y, 1, 0);
    assert_near(position_of(&world, person).y, 1, 0);
    run(&world, "remove %d\ntick 30", gravity);
    assert_true(world.sim->state.weightless);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            cut_off_a_room_sheds_equipment_then_light_then_life_support_and_comes_back),
        cmocka_unit_test(storage_gives_exactly_what_the_rooms_use),
        cmocka_unit_test(a_breaker_a_lost_controller_and_an_override_each_have_their_say),
        cmocka_unit_test(a_generator_feeds_what_stands_on_its_cable_until_its_fuel_is_gone),
        cmocka_unit_test(
            a_solar_panel_needs_open_sky_and_a_controller_with_no_area_serves_what_is_near),
        cmocka_unit_test(without_gravity_things_drift_up_and_people_push_off_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
