#include "base/os.h"
#include "base/random.h"
#include "rules/carpentry/carpentry.h"
#include "server/host.h"
#include "sim/players.h"
#include "support/meadow.h"

enum { PERSON = 1 };

// High over the meadow, where nothing wild is in the way. Its floor is at Y = 101.
static Scenario terrace(void) {
    Scenario world = meadow_start();
    run(&world, "fill -20 92 -20 20 100 20 stone\nspawn crew 0 101 0\ngive 1 mallet\ngive 1 wood "
                "200\nhold 1 mallet");
    return world;
}

static int build_at(Scenario *world, const char *piece, Vec3 point, int turns) {
    return entity_in(run(world, "face 1 %f %f %f\nbuild 1 pieces/%s %d", point.x, point.y, point.z,
                         piece, turns));
}

static const Place *place_in(const Scenario *world, int entity) {
    const Place *place = place_of(world->sim->entities, sim_find(world->sim, (EntityId)entity));
    assert_present(place);
    return place;
}

// A point of a piece, as its shape gives it.
static Vec3 point_on(const Scenario *world, int piece, double x, double y, double z) {
    const Place *place = place_in(world, piece);
    return vec3_add(place->position, vec3_facing(vec3(x, y, z), yaw_direction(place->yaw)));
}

static void assert_at(Vec3 point, Vec3 expected) {
    assert_near(vec3_distance(point, expected), 0, 1e-6);
}

static void stand(Scenario *world, Vec3 point) {
    put_at(world, PERSON, point.x, point.y, point.z);
    run(world, "walk 1 0 0\ntick 45");
}

static void walk_along(Scenario *world, int piece, double turned, int ticks) {
    run(world, "walk 1 %f %d", yaw_normal(place_in(world, piece)->yaw + turned), ticks);
}

TEST(a_hut_at_any_angle_snaps_together_and_lets_one_in_only_by_its_door) {
    for (int turns = 0; turns < 4; turns++) {
        Scenario world = terrace();
        int floor = build_at(&world, "foundation", vec3(0.5, 101, -3), turns), walls[4];
        assert_near(place_in(&world, floor)->yaw, turns * FREE_TURN, 0);
        Vec3 middle = point_on(&world, floor, 0, 0.2, 0);
        stand(&world, middle);
        for (int side = 0; side < 4; side++) {
            Vec3 edge = vec3_add(middle, yaw_direction(place_in(&world, floor)->yaw + 90 * side));
            walls[side] =
                build_at(&world, side ? "wall" : "door_wall", vec3_mix(edge, middle, 0.1), 0);
            assert_at(place_in(&world, walls[side])->position, edge);
        }
        int door = build_at(&world, "door", point_on(&world, walls[0], 0, 0.5, 0), 0);
        assert_at(place_in(&world, door)->position, place_in(&world, walls[0])->position);
        for (int yaw = 0; yaw < 360; yaw += 30) {
            run(&world, "walk 1 %d 20", yaw);
            assert_true(vec3_distance(position_of(&world, PERSON), middle) < 0.92);
            assert_near(position_of(&world, PERSON).y, middle.y, 1e-9);
        }
        stand(&world, middle);
        int ridge = build_at(&world, "ridge_steep", point_on(&world, floor, 0, 2.9, -0.7), 0);
        assert_at(place_in(&world, ridge)->position, point_on(&world, floor, 0, 2.7, 0));
        Vec3 handle = point_on(&world, door, 0, 1, 0);
        run(&world, "face 1 %f %f %f\ndo 1 open", handle.x, handle.y, handle.z);
        walk_along(&world, floor, 0, 40);
        assert_true(vec3_distance(position_of(&world, PERSON), middle) > 4);
        assert_near(position_of(&world, PERSON).y, 101, 1e-9);
        walk_along(&world, floor, 180, 60);
        assert_true(vec3_distance(position_of(&world, PERSON), middle) < 0.9);
        scenario_end(&world);
    }
}

TEST(the_joint_is_taken_that_is_looked_at_and_a_doorway_is_found_at_eye_level) {
    Scenario world = terrace();
    int near = build_at(&world, "floor", vec3(0.5, 101, -2), 0),
        far = build_at(&world, "floor", point_on(&world, near, 1.2, 0.1, 0), 0);
    stand(&world, point_on(&world, near, 0, 0.2, 0.47));
    int wall = build_at(&world, "door_wall", point_on(&world, near, 2, 0.2, -0.7), 0);
    Vec3 edge = vec3_add(place_in(&world, far)->position, vec3(0, 0.2, -1));
    assert_at(place_in(&world, wall)->position, edge);
    stand(&world, vec3_add(edge, vec3(0, 0, 1.5)));
    assert_at(
        place_in(&world, build_at(&world, "door", vec3_add(edge, vec3(0, 1.6, 0)), 0))->position,
        edge);
    scenario_end(&world);
}

TEST(a_wall_pivots_about_whichever_end_it_joins) {
    Scenario world = terrace();
    int first = build_at(&world, "wall", vec3(0.5, 101, -3), 0);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 joint = point_on(&world, first, side, 0, 0);
        int second = build_at(&world, "wall", vec3_add(joint, vec3(0.5 * side, 0.1, 0)), 2);
        assert_near(fmod(place_in(&world, second)->yaw, 180), 45, 1e-9);
        assert_near(MIN(vec3_distance(point_on(&world, second, 1, 0, 0), joint),
                        vec3_distance(point_on(&world, second, -1, 0, 0), joint)),
                    0, 1e-6);
    }
    scenario_end(&world);
}

TEST(stairs_lead_up_and_nobody_skates_on_a_roof) {
    Scenario world = terrace();
    int floor = build_at(&world, "floor", vec3(0.5, 101, -2), 0);
    int low = build_at(&world, "stairs", point_on(&world, floor, 0, 0.6, -1.4), 0);
    assert_at(place_in(&world, low)->position, point_on(&world, floor, 0, 0.2, -2));
    walk_along(&world, floor, 0, 26);
    run(&world, "tick 30");
    int high = build_at(&world, "stairs", point_on(&world, low, 0, 1.9, -1.5), 0);
    assert_at(place_in(&world, high)->position, point_on(&world, low, 0, 1.25, -2));
    walk_along(&world, floor, 0, 16);
    run(&world, "tick 30");
    int landing = build_at(&world, "floor", point_on(&world, high, 0, 1.2, -1.6), 0);
    assert_near(place_in(&world, landing)->position.y, 103.5, 1e-9);
    walk_along(&world, floor, 0, 14);
    run(&world, "tick 30");
    assert_near(position_of(&world, PERSON).y, 103.7, 1e-9);
    for (int tick = 0; tick < 50; tick++) { // and down again, without leaving the treads
        walk_along(&world, floor, 180, 1);
        assert_near(motion_of(world.sim->entities, sim_find(world.sim, PERSON))->velocity.y, 0,
                    tick < 40 ? 0 : 9);
    }
    run(&world, "spawn pieces/roof_steep 10 105 10 {\"place\": {\"yaw\": 30}}");
    stand(&world, vec3(10.5, 108, 10.5));
    Vec3 rested = position_of(&world, PERSON);
    run(&world, "tick 100");
    assert_true(rested.y > 106 && rested.x == 10.5);
    assert_at(position_of(&world, PERSON), rested);
    scenario_end(&world);
}

TEST(a_foundation_reaches_the_ground_costs_wood_and_is_refunded) {
    Scenario world = terrace();
    run(&world, "fill -5 96 -9 5 100 -4 nothing");
    int first = build_at(&world, "foundation", vec3(0.5, 101, -2), 0);
    assert_int_equal(count_tagged(&world, "pieces/leg"), 0);
    int second = build_at(&world, "foundation", point_on(&world, first, 0, 0.2, -1.3), 0);
    assert_at(place_in(&world, second)->position, point_on(&world, first, 0, 0, -2));
    assert_int_equal(count_tagged(&world, "pieces/leg"), 12);
    assert_contains(text_at(run(&world, "inventory 1"), "items"), "\"wood\":194");
    stand(&world, point_on(&world, second, 0, 0.3, 0));
    run(&world, "face 1 0.5 101 -4.2\ndo 1 take down\ntick 60");
    assert_int_equal(count_tagged(&world, "pieces/leg"), 0);
    assert_contains(text_at(run(&world, "inventory 1"), "items"), "\"wood\":197");
    assert_near(position_of(&world, PERSON).y, 96, 0);
    scenario_end(&world);
}

TEST(what_cannot_be_built_says_why_and_costs_nothing) {
    Scenario world = terrace();
    run(&world, "face 1 0.5 101 -3");
    assert_contains(refuse(&world, "build 1 pieces/door"), "must join");
    assert_contains(refuse(&world, "build 1 chair"), "cannot be built");
    run(&world, "spawn crew 0 101 -3\nface 1 0.5 101 -2.6");
    assert_contains(refuse(&world, "build 1 pieces/wall"), "in the way");
    run(&world, "face 1 0.5 120 -3");
    assert_contains(refuse(&world, "build 1 pieces/wall"), "stand on");
    run(&world, "face 1 3 101 0\nhold 1 wood");
    assert_contains(refuse(&world, "build 1 pieces/wall"), "mallet");
    Erect order = carpentry_propose(world.sim, sim_find(world.sim, PERSON), 0, vec3(0, 0, 0),
                                    vec3(0, 1, 0), 0)
                      .order;
    Error error;
    assert_ok(content_require(world.sim->content, KIND_ARCHETYPE, slice_of("pieces/wall"),
                              &order.piece, &error),
              &error);
    order.position = vec3(19, 101, 0);
    assert_false(submit_erect(world.sim, order, NULL, &error));
    assert_contains(error.message, "too far");
    int poor = entity_in(run(&world, "spawn crew 9 101 9"));
    run(&world, "give %d mallet\ngive %d wood\nface %d 9 101 12", poor, poor, poor);
    assert_contains(refuse(&world, "build %d pieces/wall", poor), "takes 2 wood, and you have 1");
    scenario_end(&world);
}

TEST(a_floor_joins_a_tree_and_bears_a_person) {
    Scenario world = terrace();
    run(&world, "spawn trees/oak 0 101 -4");
    int floor = build_at(&world, "floor", vec3(0.5, 103.7, -3), 0);
    assert_at(place_in(&world, floor)->position, vec3(0.5, 103.5, -2.25));
    stand(&world, vec3(0.5, 104, -2));
    assert_near(position_of(&world, PERSON).y, 103.7, 1e-9);
    scenario_end(&world);
}

TEST(a_cabin_of_two_storeys_goes_up_by_looking_and_building) {
    enum { BUILDER = 31 };
    Host host;
    Error error;
    assert_ok(host_open(&host, &(Options){.world = "planet"}, NULL, 0, &error), &error);
    Scenario world = {.console = {.sim = host.sim, .admin = true}, .sim = host.sim};
    Buffer script = {0};
    assert_ok(os_read_file(PERIGEE_SOURCE_DIR "/tests/support/cabin.txt", &script, &error), &error);
    buffer_print(&script, "%s", "");
    for (char *rest = script.items, *line; (line = strsep(&rest, "\n"));)
        if (*line && *line != '#')
            run(&world, "%s", line);
    assert_int_equal(count_tagged(&world, "piece"), 107);
    put_at(&world, BUILDER, 1, 15.2, 1);
    run(&world, "walk %d 90 45\ntick 30", BUILDER);
    assert_near(position_of(&world, BUILDER).y, 17.7, 0.01);
    VEC_FREE(&script);
    json_object_put(world.result);
    host_close(&host);
}

// The reference is every slab of every entity, with no index.
TEST(no_walk_among_random_pieces_ends_inside_one) {
    static const char *const pieces[] = {"wall",      "floor", "stairs",    "roof_steep", "pillar",
                                         "door_wall", "ramp",  "gable_low", "railing",    "beam"};
    for (Random seed = 0; seed < 6; seed++) {
        Scenario world = terrace();
        Random random = seed;
        run(&world, "fill -8 101 -8 8 120 8 stone\nfill -7 101 -7 7 119 7 nothing");
        for (int i = 0; i < 45; i++)
            run(&world, "spawn pieces/%s %d %d %d {\"place\": {\"yaw\": %d}}", pieces[i % 10],
                random_between(&random, -6, 6), random_between(&random, 101, 103),
                random_between(&random, -6, 6), random_between(&random, 0, 359));
        stand(&world, vec3(0.5, 108, 0.5));
        Walk walk = {.entity = PERSON, .forward = 1, .run = true};
        double travelled = 0;
        for (int tick = 0; tick < 2500; tick++) {
            if (tick % 12 == 0) {
                walk.yaw = random_between(&random, 0, 359);
                walk.rise = random_between(&random, 0, 2) == 0;
            }
            Vec3 before = position_of(&world, PERSON);
            assert_true(submit_walk(world.sim, walk, NULL, &(Error){""}));
            Vec3 foot = position_of(&world, PERSON);
            travelled += vec3_distance(foot, before);
            assert_false(grid_solid(world.sim->grid, vec3_cell(vec3_add(foot, vec3(0, 0.01, 0)))));
            TABLE_EACH (entry, &world.sim->solids.by_entity) {
                const Solid *solid = entry->pointer;
                SlabTouch touch;
                for (size_t i = 0; i < solid->count; i++)
                    if (slab_touch(&solid->slabs[i], foot, 0.25, &touch) &&
                        touch.top > foot.y + 0.01 && touch.bottom < foot.y + 1.79)
                        fail_msg("seed %d, tick %d: inside %d", (int)seed, tick, (int)solid->id);
            }
        }
        assert_true(travelled > 150);
        scenario_end(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hut_at_any_angle_snaps_together_and_lets_one_in_only_by_its_door),
        cmocka_unit_test(the_joint_is_taken_that_is_looked_at_and_a_doorway_is_found_at_eye_level),
        cmocka_unit_test(a_wall_pivots_about_whichever_end_it_joins),
        cmocka_unit_test(stairs_lead_up_and_nobody_skates_on_a_roof),
        cmocka_unit_test(a_foundation_reaches_the_ground_costs_wood_and_is_refunded),
        cmocka_unit_test(what_cannot_be_built_says_why_and_costs_nothing),
        cmocka_unit_test(a_floor_joins_a_tree_and_bears_a_person),
        cmocka_unit_test(a_cabin_of_two_storeys_goes_up_by_looking_and_building),
        cmocka_unit_test(no_walk_among_random_pieces_ends_inside_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
