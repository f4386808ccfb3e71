#include "rules/furniture/furniture.h"
#include "sim/aim.h"
#include "support/party.h"

// A locker, entity 1, that faces south towards a person, entity 2.
static Scenario room(const char *overrides) {
    Scenario world = scenario_start(NULL, "station");
    run(&world,
        "fill 0 0 0 6 3 6 hull\nfill 1 1 1 5 2 5 nothing\nspawn locker 3 1 1 {\"place\": {\"yaw\": "
        "180}%s}\nspawn crew 3 1 2",
        overrides);
    return world;
}

static const char *locker_state(Scenario *world) {
    return text_at(run(world, "get 1"), "state");
}

TEST(what_a_locker_holds_is_on_its_shelves_while_it_is_open) {
    Scenario world = room("");
    run(&world, "give 1 crowbar\ngive 1 steel 20\nuse 2");
    assert_string_equal(text_at(run(&world, "inventory 1"), "items"), "{}");
    Vec3 crowbar = position_of(&world, 3);
    assert_int_equal(
        entity_in(run(&world, "face 2 %f %f %f\nuse 2", crowbar.x, crowbar.y + 0.1, crowbar.z)), 3);
    run(&world, "face 2 3.5 1.85 1.5\nuse 2");
    assert_string_equal(locker_state(&world), "closed");
    assert_string_equal(text_at(run(&world, "inventory 1"), "items"), "{\"steel\":20}");
    scenario_end(&world);
}

TEST(a_locker_locks_by_access_and_can_be_welded) {
    Scenario world = room(", \"reader\": {\"any\": [\"security\", \"captain\"]}");
    assert_contains(text_at(run(&world, "send 1 lock\nuse 2"), "events"), "access denied");
    run(&world, "give 2 id_card\nuse 2\ngive 2 welder\nhold 2 welder\ndo 2 weld shut\ntick 90");
    assert_contains(text_at(run(&world, "use 2"), "events"), "welded shut");
    run(&world, "do 2 cut the weld\ntick 90\nuse 2");
    assert_string_equal(locker_state(&world), "open");
    scenario_end(&world);
}

TEST(nobody_is_told_who_hides_in_a_locker_and_they_can_get_out) {
    Scenario world = room("");
    run(&world,
        "remove 2\nsend 1 open\nspawn spawn_point 3 1 1\nspawn spawn_point 3 1 4\ngive 1 crowbar");
    Party *party = party_start(world, 8);
    Connection *hider = party_join(party, "a.key", "Hider")->connection,
               *seeker = party_join(party, "b.key", "Seeker")->connection;
    Order use = {.kind = ORDER_ACT, .target = 1, .event = aim_use_event(hider->sim)};
    party_wait(party, 0.2);
    size_t known = seeker->sim->entities->count;
    connection_order(hider, use);
    party_wait(party, 0.3);
    assert_int_equal(hider->shut_in, 1);
    assert_null(sim_find(seeker->sim, hider->self).slot);
    assert_int_equal(seeker->sim->entities->count, known - 1);
    hider->controls.forward = 1;

    run(&party->world, "send 1 weld");
    connection_order(hider, use);
    party_wait(party, 59);
    assert_int_equal(hider->shut_in, 1);
    hider->controls.yaw = 180;
    party_wait(party, 2);
    assert_int_equal(hider->shut_in, 0);
    assert_true(sim_find(seeker->sim, hider->self).slot &&
                position_of(&party->world, (int)hider->self).z > 2);
    party_end(party);
}

TEST(a_chair_seats_one_until_they_walk_off) {
    Scenario world = room("");
    run(&world, "spawn chair 3 1 3 {\"place\": {\"yaw\": 90}}\nspawn crew 3 1 4\nface 2 3.5 1.2 "
                "3.5\nuse 2\ntick 30");
    EntityRef sitter = sim_find(world.sim, 2);
    assert_true(furniture_eye_drop(world.sim, sitter) > 0 &&
                place_of(world.sim->entities, sitter)->yaw == 90);
    assert_contains(
        text_at(run(&world, "set 2 {\"look\": null}\nface 4 3.5 1.2 3.5\nuse 4"), "events"),
        "Someone is there");
    run(&world, "walk 2 90 10");
    assert_near(furniture_eye_drop(world.sim, sitter), 0, 0);
    scenario_end(&world);
}

TEST(a_switch_works_the_lamps_of_its_channel) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn light_switch 0 0 0 {\"wiring\": {\"channel\": \"a\"}}\nspawn lamp 0 0 0 "
                "{\"wiring\": {\"channel\": \"a\"}}\n"
                "spawn lamp 50 0 0\nsend 2 power_on\nsend 3 power_on\nsend 1 use");
    assert_string_equal(text_at(run(&world, "light 0 1 0"), "rgb"), "[0,0,0]");
    assert_string_not_equal(text_at(run(&world, "light 50 1 0"), "rgb"), "[0,0,0]");
    assert_string_not_equal(text_at(run(&world, "send 1 use\nlight 0 1 0"), "rgb"), "[0,0,0]");
    scenario_end(&world);
}

TEST(a_vending_machine_hands_out_its_stock_one_at_a_time) {
    Scenario world = room("");
    run(&world, "remove 1\nspawn vending_machine 3 1 1 {\"container\": {\"starts_with\": "
                "[]}}\ngive 3 rock 2");
    assert_contains(text_at(run(&world, "use 2"), "events"), "no power");
    run(&world, "send 3 power_on\nuse 2\ntick 30\nuse 2\ntick 30");
    assert_string_equal(text_at(run(&world, "inventory 2"), "items"), "{\"rock\":2}");
    assert_contains(text_at(run(&world, "use 2"), "events"), "sold out");
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_locker_holds_is_on_its_shelves_while_it_is_open),
        cmocka_unit_test(a_locker_locks_by_access_and_can_be_welded),
        cmocka_unit_test(nobody_is_told_who_hides_in_a_locker_and_they_can_get_out),
        cmocka_unit_test(a_chair_seats_one_until_they_walk_off),
        cmocka_unit_test(a_switch_works_the_lamps_of_its_channel),
        cmocka_unit_test(a_vending_machine_hands_out_its_stock_one_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
