#include "base/random.h"
#include "rules/health/health.h"
#include "rules/physics/physics.h"
#include "sim/hash.h"
#include "store/transplant.h"
#include "support/meadow.h"

enum { PERSON = 1, THING = 2 };

// High over the meadow, where nothing wild is in the way. Its floor is at Y = 101.
static Scenario terrace(const char *thing) {
    Scenario world = meadow_start();
    run(&world, "fill -20 92 -20 20 100 20 stone\nspawn crew 0 101 0\nspawn %s", thing);
    return world;
}

static Box bounds_of(const Scenario *world, int entity) {
    const Solid *solid = solids_find(&world->sim->solids, (EntityId)entity);
    assert_present(solid);
    return solid->bounds;
}

static bool sleeps(const Scenario *world, int entity) {
    return !tumble_of(world->sim->entities, sim_find(world->sim, (EntityId)entity));
}

static double damage_of(const Scenario *world, int entity) {
    const Health *health = health_of(world->sim->entities, sim_find(world->sim, (EntityId)entity));
    assert_present(health);
    return health->damage;
}

static int blows_to_fell(Scenario *world, const char *verb) {
    int blows = 0;
    run(world, "face 1 2.5 102.5 0.5");
    for (; strcmp(text_at(run(world, "get 2"), "state"), "felled") != 0; blows++) {
        assert_true(blows < 100);
        run(world, "%s 1\n%s 1\ntick 10", verb, verb); // the second is too soon to count
    }
    return blows;
}

TEST(a_tree_is_solid_and_falls_away_from_the_axe_and_is_cut_into_wood) {
    Scenario world = terrace("trees/oak 2 101 0");
    run(&world, "walk 1 90 30");
    assert_near(position_of(&world, PERSON).x, 2.25 - 0.3, 0.001);
    run(&world, "give 1 axe\nhold 1 axe");
    assert_int_equal(blows_to_fell(&world, "swing"), 4);
    run(&world, "tick 240");
    Box log = bounds_of(&world, THING);
    assert_true(sleeps(&world, THING));
    assert_near(log.min.y, 101, 0.03);
    assert_near(log.max.y, 101.5, 0.03);
    assert_true(log.max.x > 7);
    assert_near(damage_of(&world, PERSON), 0, 0);
    put_at(&world, PERSON, 4.5, 103, (log.min.z + log.max.z) / 2);
    run(&world, "walk 1 0 0\ntick 60");
    assert_near(position_of(&world, PERSON).y, 101.5, 0.03);
    run(&world, "face 1 5.5 101.3 %f\ndo 1 cut into wood\ntick 70", (log.min.z + log.max.z) / 2);
    assert_contains(text_at(run(&world, "inventory 1"), "items"), "\"wood\":12");
    run(&world, "tick 30");
    assert_near(position_of(&world, PERSON).y, 101, 0);
    scenario_end(&world);
}

TEST(a_kicked_tree_hurts_whoever_is_under_it_and_rolls_down_a_hill) {
    Scenario world = terrace("trees/oak 2 101 0");
    run(&world, "spawn crew 6 101 0");
    int victim = entity_in(world.result);
    assert_int_equal(blows_to_fell(&world, "kick"), 20);
    run(&world, "tick 60");
    assert_true(damage_of(&world, victim) > 10);
    run(&world, "remove %d\ntick 200", victim);
    assert_true(sleeps(&world, THING));
    for (int step = 1; step < 7; step++)
        run(&world, "fill -20 %d %d 20 100 20 nothing", 101 - step, step - 1);
    run(&world, "set 2 {\"tumble\": {\"velocity\": [0, 0, 2]}}\ntick 400");
    assert_true(bounds_of(&world, THING).min.z > 5);
    assert_near(bounds_of(&world, THING).min.y, 95, 0.05);
    scenario_end(&world);
}

TEST(crates_stack_sleep_and_fall_when_the_ground_goes) {
    Scenario world = terrace("crate 5 102 5");
    run(&world, "spawn crate 5 104 5\nspawn crate 5 106 5\ntick 200");
    for (int i = 0; i < 3; i++) {
        assert_true(sleeps(&world, THING + i));
        assert_near(bounds_of(&world, THING + i).min.y, 101 + 0.9 * i, 0.05);
    }
    run(&world, "fill 3 99 3 7 100 7 nothing\ntick 200");
    for (int i = 0; i < 3; i++)
        assert_true(sleeps(&world, THING + i) &&
                    bounds_of(&world, THING + i).min.y < 99.1 + 0.9 * i);
    scenario_end(&world);
}

TEST(a_crate_is_shoved_kicked_and_blown_about_and_floats) {
    Scenario world = terrace("crate 2 101 0");
    run(&world, "tick 30\nwalk 1 90 90\ntick 30");
    Vec3 shoved = position_of(&world, THING);
    assert_true(shoved.x > 4);
    assert_near(shoved.y, 101, 0.02);
    run(&world, "face 1 %f 101.5 %f\nkick 1\ntick 120", shoved.x, shoved.z);
    assert_true(bounds_of(&world, THING).min.x > shoved.x + 0.5);
    run(&world, "fill -19 94 -19 19 100 19 water\ntick 600");
    Box afloat = bounds_of(&world, THING);
    assert_true(afloat.min.y < 100.8 && afloat.max.y > 101.3);
    assert_true(sleeps(&world, THING));
    run(&world, "explode %d 101 2 3\ntick 3", (int)afloat.min.x);
    assert_true(vec3_distance(bounds_of(&world, THING).min, afloat.min) > 0.1);
    scenario_end(&world);
}

TEST(thrown_crates_never_end_in_the_ground_and_a_copy_of_the_world_goes_on_alike) {
    Scenario worlds[2];
    for (int i = 0; i < 2; i++) {
        Scenario *world = &worlds[i];
        *world = terrace("pieces/ramp 3 101 3");
        run(world, "fill -6 101 -6 6 140 6 stone\nfill -5 101 -5 5 139 5 nothing\nfill -5 101 2 0 "
                   "102 5 stone");
        Random random = 7;
        for (int crate = 0; crate < 24; crate++) {
            run(world,
                "spawn crate %d %d %d {\"tumble\": {\"velocity\": [%d, -20, %d], \"spin\": [3, %d, "
                "1]}}",
                random_between(&random, -4, 4), 105 + crate, random_between(&random, -4, 4),
                random_between(&random, -25, 25), random_between(&random, -25, 25), crate % 7);
            run(world, "tick 7");
            if (i)
                assert_true(transplant(world->sim, world->sim->content, &(Error){""}));
        }
        run(world, "remove 1\ntick 300");
    }
    assert_int_equal(sim_hash(worlds[0].sim), sim_hash(worlds[1].sim));
    for (Cursor each = entities_with(worlds[0].sim->entities, &rigid_fields); cursor_next(&each);) {
        Box box = bounds_of(&worlds[0], (int)each.entity.id);
        assert_true(cells_contain((Cells){int3(-5, 101, -5), int3(5, 108, 5)},
                                  vec3_cell(vec3_mix(box.min, box.max, 0.5))));
        assert_true(sleeps(&worlds[0], (int)each.entity.id));
    }
    scenario_end(&worlds[0]);
    scenario_end(&worlds[1]);
}

TEST(a_long_fall_hurts_unless_it_ends_in_water) {
    Scenario world = terrace("crew 5 104 5");
    run(&world, "fill 8 94 8 12 100 12 water\nspawn crew 10 130 10\nspawn crew -5 112 5\ntick 70");
    assert_near(damage_of(&world, THING), 0, 0);
    assert_near(damage_of(&world, THING + 1), 0, 0);
    assert_true(damage_of(&world, THING + 2) > 50);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_is_solid_and_falls_away_from_the_axe_and_is_cut_into_wood),
        cmocka_unit_test(a_kicked_tree_hurts_whoever_is_under_it_and_rolls_down_a_hill),
        cmocka_unit_test(crates_stack_sleep_and_fall_when_the_ground_goes),
        cmocka_unit_test(a_crate_is_shoved_kicked_and_blown_about_and_floats),
        cmocka_unit_test(
            thrown_crates_never_end_in_the_ground_and_a_copy_of_the_world_goes_on_alike),
        cmocka_unit_test(a_long_fall_hurts_unless_it_ends_in_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
