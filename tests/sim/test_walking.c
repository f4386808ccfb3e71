#include "render/scene.h"
#include "sim/players.h"
#include "support/maze.h"
#include "support/scenario.h"

static Scenario room(void) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 40 3 10 hull\nfill 1 1 1 39 2 9 nothing\nspawn crew 2 1 5");
    return world;
}

static void hold(Scenario *world, Walk walk, int ticks) {
    Error error;
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(submit_walk(world->sim, walk, NULL, &error), &error);
        sim_tick(world->sim);
    }
}

TEST(walking_and_running_keep_the_worlds_speeds_and_no_diagonal_is_faster) {
    Scenario world = room();
    const Walk walks[] = {
        {1, 1, 0, false, 90, 0, 0}, {1, 1, 0, true, 90, 0, 0}, {1, 1, 1, true, 45, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        hold(&world, walks[i], 10);
        Vec3 from = position_of(&world, 1);
        hold(&world, walks[i], 30);
        assert_near(position_of(&world, 1).x - from.x,
                    i ? world.sim->kind->run : world.sim->kind->walk, 1e-6);
        assert_near(position_of(&world, 1).z, 5.5, 1e-6);
    }
    scenario_end(&world);
}

TEST(a_body_slides_along_a_wall_and_stops_in_the_corner) {
    Scenario world = room();
    run(&world, "walk 1 45 120");
    assert_near(position_of(&world, 1).z, 1.3, 1e-9);
    assert_true(position_of(&world, 1).x > 9);
    run(&world, "walk 1 45 600");
    assert_near(position_of(&world, 1).x, 39.7, 1e-9);
    scenario_end(&world);
}

TEST(panes_stop_a_body_face_on_and_edge_on) {
    Scenario world = room();
    run(&world, "pane 5 1 5 east glass\nwalk 1 90 90");
    assert_near(position_of(&world, 1).x, 5.7, 1e-9);
    run(&world,
        "pane 10 1 5 south glass\nset 1 {\"place\": {\"position\": [8, 1, 6.1]}}\nwalk 1 90 90");
    assert_near(position_of(&world, 1).x, 9.7, 1e-9);
    scenario_end(&world);
}

TEST(solid_entities_stop_a_body_but_cannot_hold_one_that_is_inside_them) {
    Scenario world = room();
    run(&world, "spawn chair 4 1 5\nspawn crew 8 1 5\nwalk 1 90 120");
    assert_near(position_of(&world, 1).x, 7.9, 1e-9);
    run(&world, "spawn locker 20 1 5\nspawn crew 20 1 5\nwalk 5 90 30");
    assert_true(position_of(&world, 5).x > 22);
    scenario_end(&world);
}

static bool is_awake(const Scenario *world, EntityId id) {
    return motion_of(world->sim->entities, sim_find(world->sim, id)) != NULL;
}

TEST(a_body_falls_sleeps_at_rest_and_wakes_when_its_floor_goes) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 -300 0 0 -300 0 hull\nfill 0 0 0 0 0 0 hull\nspawn crew 0 9 0\ntick 90");
    assert_string_equal(text_at(run(&world, "get 1"), "cell"), "[0,1,0]");
    assert_false(is_awake(&world, 1));
    run(&world, "fill 0 0 0 0 0 0 nothing\ntick 400");
    assert_string_equal(text_at(run(&world, "get 1"), "cell"), "[0,-299,0]");
    assert_false(is_awake(&world, 1));
    scenario_end(&world);
}

TEST(nobody_gets_under_a_station) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "spawn crew 0 2 0\nwalk 1 0 90");
    assert_near(position_of(&world, 1).y, 1, 0);
    scenario_end(&world);
}

static void assert_clear_of_blocks_and_panes(const Grid *grid, Box box) {
    Cells cells = box_cells(box_grow(box, -1e-4));
    BOX_EACH (cell, cells) {
        assert_false(grid_solid(grid, cell));
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            assert_false(cell.on[axis] > cells.min.on[axis] &&
                         grid_get(grid, PLANE_PANE + axis, cell));
    }
}

// The corners of the near plane, at the widest view that anyone would use.
static double near_plane_radius(void) {
    double tall = tan(120 / 2.0 * RADIANS_PER_DEGREE), wide = tall * 32 / 9;
    return CAMERA_NEAR * sqrt(1 + tall * tall + wide * wide);
}

TEST(no_body_or_near_plane_ever_enters_a_block_here_or_a_billion_blocks_away) {
    for (int32_t far = 0; far <= 1000000000; far += 1000000000) {
        Scenario world = scenario_start(NULL, "void");
        Random random = 7;
        Cells space = {int3(far - 10, -8, -far - 10), int3(far + 10, 8, -far + 10)};
        grid_destroy(world.sim->grid);
        world.sim->grid = maze_create(&random, space, 60);
        double travelled = 0;
        for (int drop = 0; drop < 60; drop++) {
            Int3 cell = random_cell(&random, space);
            if (grid_solid(world.sim->grid, cell))
                continue;
            int id = entity_in(run(&world, "spawn crew %d %d %d {\"walker\": {\"speed\": 4}}",
                                   cell.x, cell.y, cell.z));
            for (int step = 0; step < 60; step++) {
                Vec3 before = position_of(&world, id);
                hold(&world,
                     (Walk){(EntityId)id, 1, 0, true,
                            45 * (double)(random_mix(random + (Random)step / 8) % 8), 0, 0},
                     1);
                Vec3 foot = position_of(&world, id),
                     eye = vec3_add(foot, vec3(0, world.sim->kind->eye, 0));
                assert_clear_of_blocks_and_panes(world.sim->grid,
                                                 box_standing(foot, world.sim->kind->person_size));
                assert_clear_of_blocks_and_panes(world.sim->grid,
                                                 box_grow((Box){eye, eye}, near_plane_radius()));
                travelled += vec3_distance(before, foot);
            }
            run(&world, "remove %d", id);
        }
        assert_true(travelled > 300);
        scenario_end(&world);
    }
}

TEST(a_crowd_never_overlaps) {
    Scenario world = room();
    for (int i = 0; i < 120; i++)
        run(&world, "spawn cleaning_bot %d 1 %d {\"walker\": {\"speed\": 3}}", 4 + i / 8,
            1 + i % 8);
    for (int tick = 0; tick < 150; tick++) {
        sim_tick(world.sim);
        for (EntityId a = 1; tick % 10 == 0 && a <= 121; a++)
            for (EntityId b = 1; b < a; b++)
                assert_false(
                    box_meets(box_grow(sim_body_box(world.sim, sim_find(world.sim, a)), -1e-4),
                              sim_body_box(world.sim, sim_find(world.sim, b))));
    }
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_and_running_keep_the_worlds_speeds_and_no_diagonal_is_faster),
        cmocka_unit_test(a_body_slides_along_a_wall_and_stops_in_the_corner),
        cmocka_unit_test(panes_stop_a_body_face_on_and_edge_on),
        cmocka_unit_test(solid_entities_stop_a_body_but_cannot_hold_one_that_is_inside_them),
        cmocka_unit_test(a_body_falls_sleeps_at_rest_and_wakes_when_its_floor_goes),
        cmocka_unit_test(nobody_gets_under_a_station),
        cmocka_unit_test(no_body_or_near_plane_ever_enters_a_block_here_or_a_billion_blocks_away),
        cmocka_unit_test(a_crowd_never_overlaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
