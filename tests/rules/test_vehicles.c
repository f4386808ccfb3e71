#include "rules/vehicles/vehicles.h"
#include "support/hosted.h"
#include "support/station.h"

// Two halls under water, at X 1 to 39 and 42 to 59, with a wall between them.
#define HALLS                                                     \
    "fill 0 0 0 60 20 30 sea_rock\nfill 1 1 1 59 19 29 nothing\n" \
    "fill 40 1 1 41 19 29 sea_rock\nspawn spawn_point 10 8 10"

typedef struct {
    Scenario world;
    int pilot, craft;
} Dive;

static Dive dive_in(Scenario world) {
    Dive dive = {.world = world};
    run(&dive.world, HALLS);
    Json *joined = run(&dive.world, "join Ada");
    dive.pilot = entity_in(joined);
    dive.craft = (int)number_at(joined, "craft");
    return dive;
}

static Dive dive_start(void) {
    return dive_in(scenario_start(NULL, "dive"));
}

static double gauge(Dive *dive, const char *key) {
    return number_at(run(&dive->world, "dashboard %d", dive->pilot), key);
}

static int64_t stowed(Dive *dive, const char *item) {
    return amount_at(run(&dive->world, "inventory %d", dive->craft), "items", item);
}

// For a verb that moves time on before it fails.
static void assert_falls_short(Dive *dive, const char *verb, const char *words, const char *why) {
    char *line = string_format("%s %d %s", verb, dive->pilot, words);
    Json *result = console_run(&dive->world.console, slice_of(line));
    assert_false(console_succeeded(result));
    assert_contains(text_at(result, "error"), why);
    json_object_put(result);
    free(line);
}

static EntityRef ref_of(const Dive *dive, int entity) {
    return sim_find(dive->world.sim, (EntityId)entity);
}

TEST(a_craft_has_momentum_comes_to_rest_and_keeps_its_crew_breathing) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    run(world, "aim %d 39 8 10\nthrust %d 45", dive.pilot, dive.pilot);
    double released = position_of(world, dive.craft).x;
    run(world, "thrust %d 120 0 0 0", dive.pilot);
    assert_in_range((int)(position_of(world, dive.craft).x - released), 2, 4);
    run(world, "tick 1200");
    assert_null(motion_of(world->sim->entities, ref_of(&dive, dive.craft)));
    assert_near(json_object_get_double(field_of(world, dive.pilot, "health", "damage")), 0, 0);
    assert_near(gauge(&dive, "air"), 900 - 45, 1);
    assert_contains(refuse(world, "disembark %d", dive.pilot), "hatch");
    scenario_end(world);
}

TEST(it_slips_into_a_gap_that_fits_and_rock_hurts_only_at_speed) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    run(world, "fill 40 5 5 41 6 6 nothing\ndrive %d 36 5 5\ndrive %d 46 5 5", dive.pilot,
        dive.pilot);
    run(world, "aim %d 59 5 5\nthrust %d 200 0.5 0 0", dive.pilot, dive.pilot);
    assert_near(gauge(&dive, "hull"), 100, 0);
    assert_contains(refuse(world, "dash %d", dive.pilot), "No dash");
    run(world, "give %d dash_fitting 1\ndrive %d 54 5 5\naim %d 59 5 5\ndash %d", dive.craft,
        dive.pilot, dive.pilot, dive.pilot);
    assert_contains(refuse(world, "dash %d", dive.pilot), "not ready");
    run(world, "thrust %d 20", dive.pilot);
    assert_in_range((int)gauge(&dive, "hull"), 75, 92);
    scenario_end(world);
}

TEST(depth_crushes_it_and_plating_and_a_shield_keep_that_off) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    run(world, "set %d {\"vehicle\": {\"crush_depth\": 70}}\ntick 60", dive.craft);
    double hull = gauge(&dive, "hull");
    assert_true(hull < 95);
    run(world, "give %d shield_fitting 1\nshield %d\ntick 90", dive.craft, dive.pilot);
    assert_near(gauge(&dive, "hull"), hull, 0);
    assert_contains(refuse(world, "shield %d", dive.pilot), "not ready");
    run(world, "give %d deep_plating 1\ngive %d hull_fitting 1\ntick 200", dive.craft, dive.craft);
    assert_near(gauge(&dive, "hull"), hull + 50, 0);
    scenario_end(world);
}

TEST(with_no_hull_air_or_charge_it_is_wrecked_until_it_is_repaired) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    const char *const ends[][2] = {{"set", "{\"upkeep\": {\"air_used\": 900}}"},
                                   {"set", "{\"upkeep\": {\"battery_used\": 100}}"},
                                   {"wound", "brute 500"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        run(world, "%s %d %s", ends[i][0], dive.craft, ends[i][1]);
        run(world, "tick 2");
        assert_string_equal(state_of(world, dive.craft), "wrecked");
        assert_contains(refuse(world, "fire %d", dive.pilot), "wrecked");
        assert_int_equal(vehicles_pilot(world->sim, ref_of(&dive, dive.craft)).id, dive.pilot);
        vehicles_repair(world->sim, ref_of(&dive, dive.craft));
        run(world, "drive %d %d 8 10", dive.pilot, 14 + 4 * (int)i);
    }
    scenario_end(world);
}

TEST(torpedoes_kill_spare_friends_run_out_and_are_made_anew) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    Json *joined = run(world, "join Bo");
    int friend = entity_in(joined);
    assert_int_not_equal((int)number_at(joined, "craft"), dive.craft);
    run(world, "drive %d 16 8 10", friend);
    int target = spawn(world, "hot 24 8 10 {'hot': null, 'body': {'size': [1, 1, 1], 'solid': "
                              "true}, 'health': {'limit': 100}}");
    run(world, "attack %d hot", dive.pilot);
    assert_null(ref_of(&dive, target).slot);
    assert_near(number_at(run(world, "dashboard %d", friend), "hull"), 100, 0);
    run(world, "set %d {\"upkeep\": {\"fired\": 8, \"making\": 0}}", dive.craft);
    assert_contains(refuse(world, "fire %d", dive.pilot), "still being made");
    run(world, "tick 90\nfire %d", dive.pilot);
    scenario_end(world);
}

TEST(the_grabber_needs_reach_and_a_clear_line_and_the_drill_soft_rock) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    spawn(world, "wood 42 8 10");
    assert_contains(refuse(world, "grab %d wood", dive.pilot), "too far");
    run(world, "fill 40 6 8 41 10 12 soft_rock\ndrive %d 38 8 10\nthrust %d 20", dive.pilot,
        dive.pilot);
    assert_contains(refuse(world, "grab %d wood", dive.pilot), "in the way");
    run(world, "give %d drill_fitting 1\ndrill %d\nfetch %d wood", dive.craft, dive.pilot,
        dive.pilot);
    assert_int_equal(stowed(&dive, "wood"), 1);
    run(world, "drive %d 50 8 10", dive.pilot);
    assert_falls_short(&dive, "drive", "64 8 10", "did not arrive");
    scenario_end(world);
}

TEST(a_current_carries_craft_and_loose_things_while_it_flows) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    int loose =
        spawn(world, "wood 10 1 12 {'walker': {'speed': 0}, 'body': {'size': [0.2, 0.2, 0.2]}}");
    int current = spawn(
        world,
        "current 15 1 10 {'current': {'size': [20, 12, 8], 'velocity': [12, 0, 0], 'on': false}}");
    run(world, "tick 60");
    assert_near(position_of(world, dive.craft).x, 10.5, 0.01);
    run(world, "set %d {\"current\": {\"on\": true}}\ntick 120", current);
    assert_true(position_of(world, dive.craft).x > 25 && position_of(world, loose).x > 25);
    assert_falls_short(&dive, "drive", "10 8 10", "did not arrive");
    scenario_end(world);
}

TEST(each_mini_sub_does_what_the_mother_cannot) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    int pilot = dive.pilot;
    run(world, "give %d minnow 1\ngive %d tug 1\ngive %d salamander 1", dive.craft, dive.craft,
        dive.craft);
    run(world, "fill 40 8 10 41 8 10 nothing\nspawn wood 50 8 10\ndrive %d 37 8 10", pilot);
    assert_falls_short(&dive, "fetch", "wood", "too far");
    run(world, "launch %d minnow\nfetch %d wood", pilot, pilot);
    assert_contains(refuse(world, "dock %d", pilot), "alongside");
    run(world, "drive %d 43 8 10\ndrive %d 37 8 10\ndock %d", pilot, pilot, pilot);
    assert_int_equal(stowed(&dive, "wood"), 1);

    run(world, "spawn hot 30 6 10\nlaunch %d salamander\ndrive %d 30 8 10\ntick 90", pilot, pilot);
    assert_near(gauge(&dive, "hull"), 60, 0);
    run(world, "drive %d 37 8 10\ndock %d\nlaunch %d minnow\ndrive %d 30 8 10\ntick 150", pilot,
        pilot, pilot, pilot);
    assert_int_equal((int)gauge(&dive, "craft"), dive.craft);
    assert_int_equal(stowed(&dive, "minnow"), 1);
    scenario_end(world);
}

TEST(a_tug_tows_a_load_into_a_trigger_that_waits_for_it) {
    test_file("tow/pack.json", "{\"name\": \"tow\", \"depends\": [\"sea\"]}");
    test_file("tow/entities/test_load.json", "{\"tags\": [\"towable\"], \"components\": {\"body\": "
                                             "{\"size\": [1, 1, 1], \"solid\": true}}}");
    Error error;
    Content *content = test_content_with(test_path("tow"), &error);
    assert_ok(content, &error);
    Dive dive = dive_in(scenario_start(content, "dive"));
    Scenario *world = &dive.world;
    int pilot = dive.pilot;
    int bay = spawn(world,
                    "hot 30 1 10 {'hot': null, 'trigger': {'size': [8, 12, 8], 'tag': 'towable'}}");
    run(world, "fill 20 1 1 20 1 29 sea_rock\nspawn test_load 12 1 10\ndrive %d 10 3 10", pilot);
    assert_contains(refuse(world, "grab %d towable", pilot), "tow line");
    run(world, "give %d tug 1\nlaunch %d tug\ndrive %d 30 3 10", dive.craft, pilot, pilot);
    assert_false(json_object_get_boolean(field_of(world, bay, "trigger", "occupied")));
    run(world, "fetch %d towable\ndrive %d 33 2 10\ngrab %d\ndrive %d 10 8 10", pilot, pilot, pilot,
        pilot);
    assert_true(json_object_get_boolean(field_of(world, bay, "trigger", "occupied")));
    scenario_end(world);
    content_destroy(content);
}

TEST(friends_share_out_the_helm_the_guns_and_the_mini_subs) {
    Dive dive = dive_start();
    Scenario *world = &dive.world;
    int crew[4];
    Error error;
    for (int i = 0; i < 4; i++) {
        crew[i] = entity_in(run(world, "join Hand %d", i));
        assert_int_equal(
            vehicles_board(world->sim, ref_of(&dive, dive.craft), ref_of(&dive, crew[i]), &error),
            i < 3);
    }
    assert_contains(refuse(world, "drive %d 20 8 10", crew[0]), "not the pilot");
    assert_contains(refuse(world, "fire %d", crew[1]), "pilot and the gunner");
    run(world, "fire %d\ngive %d minnow 1\nlaunch %d minnow\ndrive %d 30 8 10", crew[0], dive.craft,
        crew[1], crew[1]);
    run(world, "yield %d\ndrive %d 10 8 20", dive.pilot, crew[0]);
    assert_ok(submit_leave(world->sim, (Leave){(EntityId)crew[0]}, NULL, &error), &error);
    run(world, "tick 1\ndrive %d 10 12 20", dive.pilot);
    vehicles_recall(world->sim, ref_of(&dive, dive.craft));
    assert_int_equal(vehicles_of(world->sim, ref_of(&dive, crew[1])).id, dive.craft);
    scenario_end(world);
}

TEST(in_open_water_it_floats_dives_and_lets_its_crew_ashore) {
    Scenario world = scenario_start(NULL, "planet");
    run(&world, "fill 0 200 0 30 210 20 hull\nfill 4 201 1 29 210 19 water");
    int craft = spawn(&world, "submarine 5 203 10"), person = spawn(&world, "crew 3 211 10");
    run(&world, "tick 450");
    assert_near(position_of(&world, craft).y, 211 - 0.6 * 1.4, 0.05);
    assert_null(motion_of(world.sim->entities, sim_find(world.sim, (EntityId)craft)));
    run(&world, "give %d air_fitting 1\nboard %d %d\ndrive %d 20 203 10\ntick 90", person, person,
        craft, person);
    Json *below = run(&world, "dashboard %d", person);
    assert_in_range((int)number_at(below, "depth"), 6, 8);
    assert_in_range((int)number_at(below, "air"), 1340, 1347);
    run(&world, "drive %d 5 210 10\ntick 60", person);
    assert_near(number_at(run(&world, "dashboard %d", person), "air"), 1350, 0);
    run(&world, "disembark %d\ntick 10", person);
    assert_near(position_of(&world, person).y, 211, 0);
    assert_true(position_of(&world, person).x < 4);
    scenario_end(&world);
}

static void set_out(Dive *dive) {
    run(&dive->world, "give %d tug 1\nfire %d\nlaunch %d tug\nthrust %d 20", dive->craft,
        dive->pilot, dive->pilot, dive->pilot);
}

static void come_home(Dive *dive) {
    run(&dive->world, "drive %d 10 9 10\ndock %d\nthrust %d 20", dive->pilot, dive->pilot,
        dive->pilot);
}

TEST(a_dive_goes_on_the_same_after_a_save_and_in_a_replay) {
    Host host;
    Dive dive = dive_in(hosted_open(&host, "dive", NULL, NULL, test_path("dive.rec")));
    set_out(&dive);
    come_home(&dive);
    uint64_t unbroken = hosted_close(&host, &dive.world);
    Error error;
    assert_int_equal(replayed_hash(test_path("dive.rec"), test_content(), &error), unbroken);

    dive = dive_in(hosted_open(&host, "dive", NULL, test_path("dive.save"), NULL));
    set_out(&dive);
    hosted_close(&host, &dive.world);
    dive.world = hosted_open(&host, NULL, NULL, test_path("dive.save"), NULL);
    come_home(&dive);
    assert_int_equal(hosted_close(&host, &dive.world), unbroken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_craft_has_momentum_comes_to_rest_and_keeps_its_crew_breathing),
        cmocka_unit_test(it_slips_into_a_gap_that_fits_and_rock_hurts_only_at_speed),
        cmocka_unit_test(depth_crushes_it_and_plating_and_a_shield_keep_that_off),
        cmocka_unit_test(with_no_hull_air_or_charge_it_is_wrecked_until_it_is_repaired),
        cmocka_unit_test(torpedoes_kill_spare_friends_run_out_and_are_made_anew),
        cmocka_unit_test(the_grabber_needs_reach_and_a_clear_line_and_the_drill_soft_rock),
        cmocka_unit_test(a_current_carries_craft_and_loose_things_while_it_flows),
        cmocka_unit_test(each_mini_sub_does_what_the_mother_cannot),
        cmocka_unit_test(a_tug_tows_a_load_into_a_trigger_that_waits_for_it),
        cmocka_unit_test(friends_share_out_the_helm_the_guns_and_the_mini_subs),
        cmocka_unit_test(in_open_water_it_floats_dives_and_lets_its_crew_ashore),
        cmocka_unit_test(a_dive_goes_on_the_same_after_a_save_and_in_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
