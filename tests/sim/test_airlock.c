#include "base/random.h"
#include "sim/walking.h"
#include "support/scenario.h"

// A corridor along X with a powered door, entity 1, at X 5, and a person, entity 2, at X 3.
static Scenario corridor(void) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 10 2 2 hull\nfill 1 1 1 9 1 1 nothing\nspawn airlock 5 1 1\n"
                "send 1 power_on\nspawn crew 3 1 1\nwalk 2 90 0");
    return world;
}

static const char *door_after(Scenario *world, int ticks) {
    return text_at(run(world, "tick %d\nget 1", ticks), "state");
}

static bool door_is_solid(const Scenario *world) {
    return body_of(world->sim->entities, sim_find(world->sim, 1))->solid;
}

TEST(it_opens_on_use_and_closes_by_itself_after_twenty_seconds) {
    Scenario world = corridor();
    assert_int_equal(entity_in(run(&world, "use 2")), 1);
    assert_string_equal(door_after(&world, 11), "opening");
    assert_true(door_is_solid(&world));
    assert_string_equal(door_after(&world, 1), "opening");
    assert_false(door_is_solid(&world));
    assert_string_equal(door_after(&world, 6), "open");
    assert_string_equal(door_after(&world, 599), "open");
    assert_string_equal(door_after(&world, 1), "closing");
    assert_string_equal(door_after(&world, 18), "closed");
    assert_false(entity_has(world.sim->entities, sim_find(world.sim, 1), &timer_fields));
    scenario_end(&world);
}

TEST(it_stops_a_body_until_it_opens) {
    Scenario world = corridor();
    run(&world, "walk 2 90 60");
    assert_true(position_of(&world, 2).x < 5);
    run(&world, "use 2\nwalk 2 90 60");
    assert_true(position_of(&world, 2).x > 6);
    scenario_end(&world);
}

TEST(use_needs_reach_and_a_clear_line) {
    Scenario world = corridor();
    assert_int_equal(entity_in(run(&world, "pane 4 1 1 west glass\nuse 2")), 0);
    assert_int_equal(
        entity_in(run(&world, "pane 4 1 1 west nothing\nwalk 2 270 30\nwalk 2 90 0\nuse 2")), 0);
    assert_string_equal(door_after(&world, 1), "closed");
    scenario_end(&world);
}

TEST(it_fits_the_walls_beside_it_and_starts_without_power) {
    Scenario world = corridor();
    assert_near(place_of(world.sim->entities, sim_find(world.sim, 1))->yaw, 90, 0);
    run(&world, "fill 20 1 0 24 1 0 hull\nfill 21 1 0 23 1 0 nothing");
    for (int x = 21; x <= 23; x++) {
        int door = entity_in(run(&world, "spawn airlock %d 1 0 {\"place\": {\"yaw\": 90}}", x));
        assert_near(place_of(world.sim->entities, sim_find(world.sim, (EntityId)door))->yaw, 0, 0);
        assert_string_equal(text_at(run(&world, "power %d", door), "powered"), "false");
        assert_string_equal(text_at(run(&world, "send %d open", door), "state"), "closed");
    }
    scenario_end(&world);
}

TEST(an_event_it_has_no_use_for_changes_nothing_and_an_unknown_one_is_an_error) {
    Scenario world = corridor();
    char *before = string_copy(text_at(run(&world, "hash"), "hash"));
    assert_string_equal(text_at(run(&world, "send 1 close"), "state"), "closed");
    assert_string_equal(text_at(run(&world, "hash"), "hash"), before);
    assert_contains(refuse(&world, "send 1 opne"), "did you mean \"open\"?");
    assert_contains(refuse(&world, "send 2 open"), "has no event \"open\"");
    free(before);
    scenario_end(&world);
}

TEST(walking_into_it_as_it_closes_opens_it_again) {
    Scenario world = corridor();
    run(&world, "send 1 open\ntick 30\nsend 1 close\ntick 11\nset 2 {\"place\": {\"position\": "
                "[5.1, 1, 1.5]}}");
    assert_string_equal(door_after(&world, 1), "opening");
    assert_string_equal(door_after(&world, 2000), "open");
    run(&world, "walk 2 90 30");
    assert_string_equal(door_after(&world, 30), "closed");
    scenario_end(&world);
}

TEST(under_random_events_it_never_traps_anyone_and_never_sticks) {
    static const char *const events[] = {"open",      "close",    "use",
                                         "power_off", "power_on", "power_on"};
    Random random = 1;
    int blocked_ticks = 0;
    for (int trial = 0; trial < 40; trial++) {
        Scenario world = corridor();
        int yaw = 90;
        for (int tick = 0; tick < 400; tick++) {
            if (random_next(&random) % 6 == 0)
                run(&world, "send 1 %s", events[random_next(&random) % COUNT_OF(events)]);
            if (random_next(&random) % 12 == 0)
                yaw = position_of(&world, 2).x < 5.5 ? 90 : 270;
            run(&world, "walk 2 %d", yaw);
            bool blocked = walking_blocks(world.sim, sim_find(world.sim, 1));
            assert_false(blocked && door_is_solid(&world));
            blocked_ticks += blocked;
        }
        run(&world, "remove 2\nsend 1 power_on");
        assert_string_equal(door_after(&world, 640), "closed");
        scenario_end(&world);
    }
    assert_true(blocked_ticks > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_on_use_and_closes_by_itself_after_twenty_seconds),
        cmocka_unit_test(it_stops_a_body_until_it_opens),
        cmocka_unit_test(use_needs_reach_and_a_clear_line),
        cmocka_unit_test(it_fits_the_walls_beside_it_and_starts_without_power),
        cmocka_unit_test(an_event_it_has_no_use_for_changes_nothing_and_an_unknown_one_is_an_error),
        cmocka_unit_test(walking_into_it_as_it_closes_opens_it_again),
        cmocka_unit_test(under_random_events_it_never_traps_anyone_and_never_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
