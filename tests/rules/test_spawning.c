#include "console/scripts.h"
#include "rules/minds/minds.h"
#include "rules/minds/spawning.h"
#include "rules/rules.h"
#include "sim/players.h"
#include "support/wildlife.h"

static Content *content;

// A meadow in which `imp` appears by these rules, and is named by its attributes.
static Scenario haunted(const char *rules, const char *population) {
    char *imp = string_format("{\"components\": {\"population\": {%s}, \"spawning\": {%s}}}",
                              population, rules);
    test_file("meadow/entities/imp.json", imp);
    test_file("meadow/scripts/imp.lua",
              "perigee.on_spawn('imp', function(imp, attributes)\n"
              "  perigee.set(imp, {label = {name = attributes.names and attributes.names[2]}})\n"
              "end)");
    free(imp);
    Error error;
    assert_ok(content = test_content_with(meadow_pack(""), &error), &error);
    Scenario world = scenario_start(content, "meadow");
    player_at(&world, "Ada", 0, 1, 0);
    return world;
}

static void finish(Scenario *world) {
    scenario_end(world);
    content_destroy(content);
}

// Waits, and then gives the box around the imps that there are, which it removes.
static int imps_after(Scenario *world, int seconds, Box *around) {
    run(world, "tick %d", seconds * TICKS_PER_SECOND);
    int count = 0;
    for (Cursor each = entities_with(world->sim->entities, &stray_fields); cursor_next(&each);) {
        Box at = sim_body_box(world->sim, each.entity);
        if (around)
            *around = count ? box_union(*around, at) : at;
        count++;
        sim_remove(world->sim, each.entity.id);
    }
    return count;
}

#define MANY "\"limit\": 200"
#define NEAR "\"chance\": 1, \"distance_from_players_min\": 0, \"distance_from_players_max\": 12"

TEST(chance_is_for_each_second_and_only_players_who_are_here_count) {
    Scenario world = haunted("\"chance\": 0.25, \"world\": \"meadow\"", MANY);
    assert_in_range(imps_after(&world, 200, NULL), 33, 65);
    assert_true(submit_leave(world.sim, (Leave){1}, NULL, &(Error){""}));
    run(&world, "spawn crew 0 1 0");
    assert_int_equal(imps_after(&world, 40, NULL), 0);
    finish(&world);
}

TEST(nothing_appears_in_another_world) {
    Scenario world = haunted(NEAR ", \"world\": \"planet\"", MANY);
    assert_int_equal(imps_after(&world, 10, NULL), 0);
    finish(&world);
}

TEST(it_appears_on_its_blocks_or_in_its_liquid) {
    Scenario world = haunted(NEAR ", \"blocks\": [\"sand\", \"water\"]", MANY);
    assert_int_equal(imps_after(&world, 10, NULL), 0);
    Box around = {0};
    run(&world, "fill 2 0 -20 20 0 20 sand");
    assert_true(imps_after(&world, 30, &around) && around.min.x > 2 && around.min.y == 1);
    run(&world, "fill 2 -3 -20 20 0 20 water");
    assert_true(imps_after(&world, 30, &around) && around.min.x > 2 && around.max.y < 1);
    finish(&world);
}

TEST(it_keeps_its_distances_from_every_player) {
    Scenario world = haunted(
        "\"chance\": 1, \"distance_from_players_min\": 10, \"distance_from_players_max\": 14",
        MANY);
    int other = player_at(&world, "Bob", 12, 1, 0);
    run(&world, "tick 1500");
    assert_true(count_tagged(&world, "imp") > 30);
    for (Cursor each = entities_with(world.sim->entities, &stray_fields); cursor_next(&each);) {
        int imp = (int)each.entity.id;
        double nearest = MIN(level_gap(&world, imp, 1), level_gap(&world, imp, other));
        assert_true(nearest >= 10 && nearest <= 14);
    }
    finish(&world);
}

TEST(the_time_of_day_counts_only_in_real_time_and_lamps_and_roofs_always_do) {
    Scenario world = haunted(NEAR ", \"light_max\": 4, \"light_realtime\": true", MANY);
    assert_int_equal(imps_after(&world, 10, NULL), 0);
    run(&world, "time 23");
    assert_true(imps_after(&world, 10, NULL) > 6);
    Box around = {0};
    run(&world, "spawn lantern -6 1 0\nspawn lantern -6 1 -7\nspawn lantern -6 1 7");
    assert_true(imps_after(&world, 40, &around) && around.min.x > -1);
    finish(&world);

    world = haunted(NEAR ", \"light_max\": 4", MANY);
    run(&world, "time 23");
    assert_int_equal(imps_after(&world, 10, NULL), 0);
    run(&world, "fill -30 4 -30 30 40 30 stone");
    assert_true(imps_after(&world, 10, NULL) > 0);
    assert_null(world.sim->lighting);
    finish(&world);

    world = haunted(NEAR ", \"light_min\": 10, \"light_realtime\": true", MANY);
    assert_true(imps_after(&world, 10, NULL) > 6);
    run(&world, "time 23");
    assert_int_equal(imps_after(&world, 10, NULL), 0);
    finish(&world);
}

TEST(attributes_reach_the_spawn_function_and_bad_ones_are_named) {
    Scenario world = haunted(NEAR ", \"attributes\": \"{'names': ['Nip', 'Tuck']}\"", MANY);
    run(&world, "tick 90");
    int imp = json_object_get_int(
        json_object_array_get_idx(json_get(run(&world, "find imp"), "entities"), 0));
    assert_string_equal(text_at(run(&world, "get %d", imp), "name"), "Tuck");
    finish(&world);

    test_file("meadow/entities/imp.json",
              "{\"components\": {\"spawning\": {\"attributes\": \"{\"}}}");
    Error error;
    assert_ok(content = test_content_with(meadow_pack(""), &error), &error);
    Sim *sim = sim_create(game_rules, content, (WorldState){0});
    assert_false(scripts_attach(sim, &error));
    assert_contains(error.message, "imp: spawning: attributes: ");
    sim_destroy(sim);
    content_destroy(content);
}

TEST(a_population_is_capped_and_goes_when_everyone_has_gone_but_the_summoned_doze) {
    Scenario world = haunted(NEAR, "\"limit\": 7, \"group\": 3");
    int hog = entity_in(run(&world, "summon creatures/hog 30 1 0"));
    run(&world, "tick 600");
    assert_int_equal(count_tagged(&world, "imp"), 7);
    for (int x = 200; x <= 2000; x += 200) {
        put_at(&world, 1, x, 1, 0);
        run(&world, "tick 60");
        assert_in_range(count_tagged(&world, "imp"), 0, 6);
    }
    Vec3 left = position_of(&world, hog);
    run(&world, "tick 900");
    assert_near(vec3_distance(position_of(&world, hog), left), 0, 0);
    put_at(&world, 1, 0, 1, 0);
    await_state(&world, hog, "rooting", 20);
    await_state(&world, hog, "ambling", 60);
    run(&world, "tick 60");
    assert_true(vec3_distance(position_of(&world, hog), left) > 0.2);
    finish(&world);
}

TEST(the_whole_world_has_a_cap_too) {
    Scenario world = haunted(NEAR, MANY ", \"group\": 16");
    for (int i = 1; i <= 4; i++)
        player_at(&world, (char[]){(char)('A' + i), 0}, 100 * i, 1, 0);
    assert_int_equal(imps_after(&world, 30, NULL), STRAY_LIMIT);
    finish(&world);
}

TEST(the_planet_has_life_by_day_and_wolves_only_by_night) {
    Scenario world = scenario_start(NULL, "planet");
    Vec3 start = players_spawn_place(world.sim).position;
    int person = player_at(&world, "Ada", start.x, start.y, start.z);
    run(&world, "set %d {\"health\": null}\ntick 2700", person);
    assert_true(count_tagged(&world, "frog") && count_tagged(&world, "hog"));
    assert_int_equal(count_tagged(&world, "wolf"), 0);
    run(&world, "time 20\ntick 4500");
    assert_in_range(count_tagged(&world, "wolf"), 1, 2);
    scenario_end(&world);
}

TEST(summoning_spreads_anything_over_good_ground_within_limits) {
    Scenario world = scenario_start(NULL, "planet");
    run(&world, "fill -30 96 -30 30 100 30 stone\nfill -20 99 -9 -1 100 9 water\nfill 3 101 -3 5 "
                "160 3 stone");
    int hog = entity_in(run(&world, "summon creatures/hog 0 104 0 60"));
    for (int i = hog; i < hog + 60; i++) {
        assert_near(position_of(&world, i).y, 101, 0);
        for (int other = hog; other < i; other++)
            assert_true(level_gap(&world, i, other) >= 0.9);
    }
    int salmon = entity_in(run(&world, "summon creatures/salmon 2 101 0 20"));
    for (int i = salmon; i < salmon + 20; i++)
        assert_true(position_of(&world, i).y < 101);
    run(&world, "summon crate 20 101 20 3");
    assert_int_equal(count_tagged(&world, "crate"), 3);
    assert_contains(refuse(&world, "summon creatures/frog 0 101 0 501"), "500");
    assert_contains(refuse(&world, "summon creatures/frog 0 900 0"), "ground for 0");
    for (int i = 0; i < 9; i++)
        run(&world, "summon creatures/raven 0 101 0 500");
    assert_contains(refuse(&world, "summon creatures/raven 0 101 0 500"), "5000");
    world.console.admin = false;
    assert_contains(refuse(&world, "summon creatures/frog 0 101 0"), "only the host");
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chance_is_for_each_second_and_only_players_who_are_here_count),
        cmocka_unit_test(nothing_appears_in_another_world),
        cmocka_unit_test(it_appears_on_its_blocks_or_in_its_liquid),
        cmocka_unit_test(it_keeps_its_distances_from_every_player),
        cmocka_unit_test(the_time_of_day_counts_only_in_real_time_and_lamps_and_roofs_always_do),
        cmocka_unit_test(attributes_reach_the_spawn_function_and_bad_ones_are_named),
        cmocka_unit_test(
            a_population_is_capped_and_goes_when_everyone_has_gone_but_the_summoned_doze),
        cmocka_unit_test(the_whole_world_has_a_cap_too),
        cmocka_unit_test(the_planet_has_life_by_day_and_wolves_only_by_night),
        cmocka_unit_test(summoning_spreads_anything_over_good_ground_within_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
