#include "rules/health/health.h"
#include "rules/land/land.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "support/meadow.h"

enum { PERSON = 1 };

// With nothing wild in the way.
static Scenario peopled(void) {
    Scenario world = meadow_start();
    run(&world, "fill -8 1 -8 24 1 8 stone\nfill -8 1 -8 24 1 8 nothing\nspawn crew 0 1 0");
    for (int x = -8; x <= 24; x++)
        for (int z = -8; z <= 8; z++)
            grid_set(world.sim->grid, PLANE_TAKEN, int3(x, 1, z), 1);
    run(&world, "tick 8");
    return world;
}

static double hold(Scenario *world, Walk walk, int ticks) {
    double highest = -INFINITY;
    walk.entity = PERSON;
    for (int i = 0; i < ticks; i++) {
        assert_true(submit_walk(world->sim, walk, NULL, &(Error){""}));
        sim_tick(world->sim);
        highest = MAX(highest, position_of(world, PERSON).y);
    }
    return highest;
}

TEST(a_jump_clears_one_block_and_not_two_and_there_is_none_on_the_station) {
    Scenario world = peopled();
    assert_near(hold(&world, (Walk){.rise = 1}, 60), 2.25, 0.05);
    run(&world, "fill 3 1 -2 9 1 2 stone\nfill 6 2 -2 9 3 2 stone");
    hold(&world, (Walk){.forward = 1, .yaw = 90, .rise = 1}, 120);
    run(&world, "tick 60");
    assert_near(position_of(&world, PERSON).x, 5.7, 0.01);
    assert_near(position_of(&world, PERSON).y, 2, 0.01);
    run(&world, "fill 3 4 -2 5 4 2 stone"); // nobody sticks to a ceiling
    hold(&world, (Walk){.rise = 1}, 20);
    run(&world, "tick 40");
    assert_near(position_of(&world, PERSON).y, 2, 0.01);
    scenario_end(&world);

    world = scenario_start(NULL, "void");
    run(&world, "fill -2 0 -2 2 0 2 hull\nspawn crew 0 1 0");
    assert_near(hold(&world, (Walk){.rise = 1}, 30), 1, 0);
    scenario_end(&world);
}

static const Lungs *lungs_in(const Scenario *world) {
    const Lungs *lungs = lungs_of(world->sim->entities, sim_find(world->sim, PERSON));
    assert_present(lungs);
    return lungs;
}

TEST(a_swimmer_floats_dives_runs_short_of_air_and_climbs_out) {
    Scenario world = peopled();
    run(&world, "fill -4 -9 -4 4 0 4 water\ntick 200");
    assert_near(position_of(&world, PERSON).y, 1 - 1.8 * 0.65, 0.1);
    assert_int_equal(lungs_in(&world)->trouble, TROUBLE_NONE);
    assert_null(motion_of(world.sim->entities, sim_find(world.sim, PERSON)));
    hold(&world, (Walk){.rise = -1}, 150);
    assert_near(position_of(&world, PERSON).y, -9, 0.01);
    assert_int_equal(lungs_in(&world)->trouble, TROUBLE_NONE);
    hold(&world, (Walk){.rise = -1}, 600);
    assert_int_equal(lungs_in(&world)->trouble, TROUBLE_WATER);
    run(&world, "fill 5 1 -4 24 1 4 stone");
    hold(&world, (Walk){.rise = 1}, 150);
    hold(&world, (Walk){.forward = 1, .yaw = 90, .rise = 1}, 120);
    run(&world, "tick 60");
    assert_true(position_of(&world, PERSON).x > 5);
    assert_near(position_of(&world, PERSON).y, 2, 0.01);
    scenario_end(&world);
}

TEST(what_is_dug_can_be_placed_again_through_grass_and_water) {
    Scenario world = peopled();
    run(&world, "face 1 2.5 1 0.5\ndo 1 dig\ntick 30");
    assert_string_equal(block_at(&world, 2, 0, 0), "nothing");
    assert_contains(text_at(run(&world, "inventory 1"), "items"), "\"soil\":1");
    run(&world,
        "give 1 soil\nhold 1 soil\nfill 0 1 2 0 1 2 tall_grass\nface 1 0.5 1.2 2.5\ndo 1 place");
    assert_string_equal(block_at(&world, 0, 1, 2), "soil");
    run(&world, "fill -3 0 0 -1 0 0 water\nface 1 -1.5 0 0.5\ndo 1 place");
    assert_string_equal(block_at(&world, -2, 0, 0), "soil");
    assert_string_equal(text_at(run(&world, "inventory 1"), "items"), "{}");
    run(&world, "fill 5 1 5 5 1 5 flower_red\nfill 5 0 5 5 0 5 nothing\ntick 12");
    assert_string_equal(block_at(&world, 5, 1, 5), "nothing");
    scenario_end(&world);
}

TEST(grass_does_not_hide_a_rock_from_the_hand) {
    Scenario world = peopled();
    run(&world, "fill 1 1 0 2 1 0 tall_grass\nspawn rock 2 1 0\nface 1 2.5 1.1 0.5\nuse 1");
    assert_string_equal(text_at(run(&world, "inventory 1"), "items"), "{\"rock\":1}");
    assert_contains(text_at(run(&world, "use 1\ninventory 1"), "items"), "\"fibre\":1");
    scenario_end(&world);
}

TEST(water_runs_along_a_trench_and_down_a_shaft_and_never_over_the_grass) {
    Scenario world = meadow_start();
    run(&world,
        "fill 0 0 0 3 0 3 water\nfill 5 0 0 70 0 0 nothing\nfill 70 -40 0 70 0 0 nothing\ntick 60");
    assert_string_equal(block_at(&world, 5, 0, 0), "nothing");
    run(&world, "fill 4 0 0 4 0 0 nothing\ntick 60");
    assert_string_equal(block_at(&world, 10, 0, 0), "water");
    assert_string_equal(block_at(&world, 30, 0, 0), "nothing");
    run(&world, "fill 40 1 9 40 3 9 water\ntick 700");
    assert_string_equal(block_at(&world, 70, -40, 0), "water");
    assert_string_equal(block_at(&world, 41, 1, 9), "nothing");
    scenario_end(&world);
}

static int first_wild(Scenario *world, const char *tag) {
    const Json *found = json_get(run(world, "find %s", tag), "entities");
    for (size_t i = 0; i < json_object_array_length(found); i++) {
        int id = json_object_get_int(json_object_array_get_idx(found, i));
        if (wild_of(world->sim->entities, sim_find(world->sim, (EntityId)id)))
            return id;
    }
    fail_msg("there is no wild %s", tag);
    return 0;
}

static void go_away_and_return(Scenario *world) {
    put_at(world, PERSON, 5000.5, 1, 0.5);
    run(world, "tick 12");
    put_at(world, PERSON, 0.5, 1, 0.5);
    run(world, "tick 12");
}

TEST(trees_and_rocks_come_and_go_with_people_unless_they_were_changed) {
    Scenario world = peopled();
    int trees = count_tagged(&world, "tree"), rocks = count_tagged(&world, "rock");
    assert_true(trees > 2 && rocks > 2);
    int felled = first_wild(&world, "tree");
    go_away_and_return(&world);
    assert_null(sim_find(world.sim, (EntityId)felled).slot);
    assert_int_equal(count_tagged(&world, "tree"), trees);

    run(&world, "remove %d", first_wild(&world, "tree"));
    int named = first_wild(&world, "tree"), moved = first_wild(&world, "rock");
    run(&world, "set %d {\"label\": {\"name\": \"Ours\"}}", named);
    put_at(&world, moved, 3.5, 1, 3.5);
    int taken = first_wild(&world, "rock");
    Vec3 there = position_of(&world, taken);
    put_at(&world, PERSON, there.x + 1, 1, there.z);
    run(&world, "face 1 %f 1.1 %f\nuse 1", there.x, there.z);
    go_away_and_return(&world);
    assert_int_equal(count_tagged(&world, "tree"), trees - 1);
    assert_int_equal(count_tagged(&world, "rock"), rocks);
    assert_string_equal(text_at(run(&world, "get %d", named), "name"), "Ours");
    assert_near(position_of(&world, moved).x, 3.5, 0);
    assert_contains(text_at(run(&world, "inventory 1"), "items"), "\"rock\":1");
    scenario_end(&world);
}

TEST(looking_at_the_land_changes_nothing) {
    Scenario world = peopled();
    uint64_t hash = sim_hash(world.sim);
    for (int i = 0; i < 600; i++)
        run(&world, "block %d 0 1999999999\nland %d -7", i * 40, i * 40);
    assert_int_equal(sim_hash(world.sim), hash);
    assert_true(world.sim->grid->chunks.count < 400);
    assert_string_equal(text_at(run(&world, "land 3 3"), "biome"), "Meadow");
    scenario_end(&world);
}

TEST(a_reset_keeps_what_was_built_or_protected_and_buries_nobody) {
    Scenario world = peopled();
    run(&world, "fill 2 1 2 4 3 4 brick\nprotect 320 0 0 321 1 1\nspawn crew 900 1 900\ntick 12");
    int far = (int)json_object_get_int(
        json_object_array_get_idx(json_get(run(&world, "find crew"), "entities"), 1));
    run(&world, "land reset planet 0\ntick 60");
    assert_string_equal(block_at(&world, 3, 3, 3), "brick");
    assert_string_equal(block_at(&world, 20, 5, 20), "nothing");
    assert_string_equal(block_at(&world, 330, 0, 9), "grass");
    assert_string_equal(block_at(&world, 330, 1, 9), "nothing");
    assert_string_not_equal(block_at(&world, 70, 5, 70), "nothing");
    assert_near(position_of(&world, PERSON).y, 1, 0);
    Int3 cell = vec3_cell(position_of(&world, far));
    assert_false(grid_solid(world.sim->grid, int3_step(cell, FACE_TOP)));
    assert_true(grid_solid(world.sim->grid, int3_step(cell, FACE_BOTTOM)) ||
                grid_liquid(world.sim->grid, cell));
    assert_contains(refuse(&world, "protect 0 0 0 99999 0 99999"), "too large");
    assert_contains(refuse(&world, "land reset plaent"), "planet");
    scenario_end(&world);
}

TEST(the_day_goes_round_and_can_be_set) {
    Scenario world = peopled();
    run(&world, "time 23.5\ntick 1500");
    assert_near(json_object_get_double(json_get(run(&world, "time"), "hour")), 0.5, 0.001);
    scenario_end(&world);
    world = scenario_start(NULL, "void");
    assert_contains(refuse(&world, "time 3"), "no day");
    assert_contains(refuse(&world, "land reset planet"), "not generated");
    scenario_end(&world);
}

TEST(a_sealed_room_on_the_planet_keeps_its_own_air_and_a_blast_is_a_ball) {
    Scenario world = peopled();
    assert_near(json_object_get_double(json_get(run(&world, "air 0 2 0"), "kpa")), 101.3, 0.1);
    run(&world,
        "fill 10 0 0 14 4 4 hull\nfill 11 1 1 13 3 3 nothing\nair add 12 2 2 plasma 100\ntick 60");
    assert_contains(text_at(run(&world, "air 12 2 2"), "gases"), "plasma");
    run(&world, "fill 10 2 2 10 2 2 nothing\ntick 600\nexplode 60 -20 60 6");
    assert_near(json_object_get_double(json_get(run(&world, "air 12 2 2"), "kpa")), 101.3, 0.5);
    assert_string_equal(block_at(&world, 63, -20, 60), "nothing");
    assert_string_equal(block_at(&world, 60, -23, 60), "nothing");
    assert_string_equal(block_at(&world, 63, -24, 60), "stone");
    scenario_end(&world);
}

TEST(a_billion_blocks_out_a_walk_is_the_same_walk) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        Scenario world = meadow_start();
        int x = i * 1000000000;
        run(&world, "fill %d 900 %d %d 900 %d stone\nspawn crew %d 901 %d", x - 20, x - 20, x + 20,
            x + 20, x, x);
        hold(&world, (Walk){.forward = 1, .yaw = 33, .rise = 1}, 100);
        ends[i] = vec3_sub(position_of(&world, PERSON), vec3(x, 0, x));
        scenario_end(&world);
    }
    assert_true(ends[0].x > 5);
    assert_near(vec3_distance(ends[0], ends[1]), 0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_clears_one_block_and_not_two_and_there_is_none_on_the_station),
        cmocka_unit_test(a_swimmer_floats_dives_runs_short_of_air_and_climbs_out),
        cmocka_unit_test(what_is_dug_can_be_placed_again_through_grass_and_water),
        cmocka_unit_test(grass_does_not_hide_a_rock_from_the_hand),
        cmocka_unit_test(water_runs_along_a_trench_and_down_a_shaft_and_never_over_the_grass),
        cmocka_unit_test(trees_and_rocks_come_and_go_with_people_unless_they_were_changed),
        cmocka_unit_test(looking_at_the_land_changes_nothing),
        cmocka_unit_test(a_reset_keeps_what_was_built_or_protected_and_buries_nobody),
        cmocka_unit_test(the_day_goes_round_and_can_be_set),
        cmocka_unit_test(a_sealed_room_on_the_planet_keeps_its_own_air_and_a_blast_is_a_ball),
        cmocka_unit_test(a_billion_blocks_out_a_walk_is_the_same_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
