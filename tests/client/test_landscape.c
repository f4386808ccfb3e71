#include "client/view.h"
#include "sim/ground.h"
#include "store/transplant.h"
#include "support/maze.h"
#include "support/meadow.h"
#include "world/land.h"

// Every block is drawn within this, at any range.
#define NEAR 40.0
enum { RAYS = 250 };

static Viewpoint looking(Vec3 eye, double yaw, double pitch, int32_t range) {
    return (Viewpoint){.camera = {.eye = eye,
                                  .yaw = yaw,
                                  .pitch = pitch,
                                  .fov = VIEW_FOV,
                                  .range = range,
                                  .shadows = VIEW_SHADOWS,
                                  .width = 1280,
                                  .height = 720}};
}

static void build_whole(View *view, Viewpoint viewpoint) {
    do
        view_build(view, &viewpoint);
    while (!view_complete(view));
}

// How far a ray from the eye goes to the first solid quad of the scene. They all lie along the
// axes.
static double drawn_distance(const Scene *scene, Vec3 way) {
    static const SceneLayer solid[] = {LAYER_TORCHLIT, LAYER_OPAQUE, LAYER_PLAIN};
    double nearest = INFINITY;
    for (size_t layer = 0; layer < COUNT_OF(solid); layer++) {
        const Vertices *vertices = &scene->layers[solid[layer]];
        for (size_t i = 0; i < vertices->count; i += 4) {
            const float *from = vertices->items[i].position, *to = vertices->items[i + 3].position;
            Face face = from[AXIS_X] == to[AXIS_X]   ? FACE_EAST
                        : from[AXIS_Y] == to[AXIS_Y] ? FACE_TOP
                                                     : FACE_SOUTH;
            double distance = from[face_axis(face)] / way.on[face_axis(face)];
            if (distance <= 0 || distance >= nearest)
                continue;
            double u = distance * way.on[face_u(face)], v = distance * way.on[face_v(face)];
            if ((u - from[face_u(face)]) * (u - to[face_u(face)]) <= 0 &&
                (v - from[face_v(face)]) * (v - to[face_v(face)]) <= 0)
                nearest = distance;
        }
    }
    return nearest;
}

// The same to the first opaque block, if that is near.
static double true_distance(const Grid *grid, Vec3 eye, Vec3 way) {
    Int3 cell = vec3_cell(eye);
    for (double distance = 0; distance * hypot(way.x, way.z) < NEAR && distance < 4 * NEAR;) {
        if (grid_opaque(grid, cell))
            return distance;
        Face exit = FACE_WEST;
        distance = INFINITY;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            double to = (cell.on[axis] + (way.on[axis] > 0) - eye.on[axis]) / way.on[axis];
            exit = to < distance ? face_towards(axis, way.on[axis] > 0) : exit;
            distance = MIN(distance, to);
        }
        cell = int3_step(cell, exit);
    }
    return INFINITY;
}

// Near rays must end on the very block. Far ones, once they are well under the ground, must have
// ended on something.
static void assert_no_holes(View *view, Viewpoint viewpoint, Random *random, int counts[2]) {
    build_whole(view, viewpoint);
    const Camera *camera = &viewpoint.camera;
    const Grid *grid = view->sim->grid;
    CameraAxes axes = camera_axes(camera);
    for (int ray = 0; ray < RAYS; ray++) {
        Vec3 way =
            vec3_add(axes.forward, vec3_add(vec3_scale(axes.right, 2.4 * random_real(random) - 1.2),
                                            vec3_scale(axes.up, 1.3 * random_real(random) - 0.65)));
        double expected = true_distance(grid, camera->eye, way),
               drawn = drawn_distance(&view->scene, way),
               end = 0.95 * camera->range / hypot(way.x, way.z);
        if (!isinf(expected)) {
            // A quad is a little larger than its face, so a ray that only just misses may hit.
            if (drawn > expected + 1e-3)
                fail_msg("ray %d meets a block at %g, and a quad at %g", ray, expected, drawn);
            counts[0] += drawn > expected - 1e-3;
        } else if (camera->eye.y + way.y * end < -80) {
            assert_true(drawn < end);
            counts[1]++;
        }
    }
}

static Vec3 above_ground(const Sim *sim, Int3 cell, double height) {
    for (cell.y = 250; !grid_solid(sim->grid, cell) && !grid_liquid(sim->grid, cell);)
        cell.y--;
    return vec3(cell.x + 0.37, cell.y + 1 + height, cell.z + 0.81);
}

TEST(what_is_culled_or_drawn_coarsely_leaves_no_holes_even_a_billion_blocks_out) {
    Scenario world = scenario_start(NULL, "planet");
    View *view = view_create(world.sim, INT32_MAX);
    Random random = 11;
    int counts[2] = {0};
    for (int place = 0; place < 6; place++) {
        Int3 cell = random_cell(&random, cells_around(int3(150, 0, 100), 150));
        cell.x += place >= 4 ? 1000000000 : 0;
        cell.z -= place >= 4 ? 1000000000 : 0;
        Vec3 eye = above_ground(world.sim, cell, place % 2 ? 45.3 : 1.6);
        for (int turn = 0; turn < 3; turn++)
            assert_no_holes(view,
                            looking(eye, 360 * random_real(&random), place % 2 ? -35 : -5, 300),
                            &random, counts);
    }
    assert_true(counts[0] > 1000 && counts[1] > 200);
    view_destroy(view);
    scenario_end(&world);
}

TEST(caves_and_what_is_dug_or_built_are_drawn_as_they_are) {
    Scenario world = scenario_start(NULL, "planet");
    View *view = view_create(world.sim, INT32_MAX);
    Random random = 5;
    int counts[2] = {0};
    for (int place = 0; place < 8; place++) {
        Int3 cell = {0};
        do
            cell = random_cell(&random,
                               (Cells){int3(-40, -70, -40), int3(40, place % 2 ? 20 : -10, 40)});
        while (grid_solid(world.sim->grid, cell));
        Viewpoint viewpoint =
            looking(vec3_add(vec3_of(cell), vec3(0.3, 0.6, 0.7)), 90.0 * place + 20, -10, 128);
        assert_no_holes(view, viewpoint, &random, counts);
        for (int i = 0; i < 12; i++) {
            Int3 corner = random_cell(&random, cells_around(cell, 20));
            Cells box = {corner,
                         int3_add(corner, random_cell(&random, (Cells){.max = int3(20, 9, 20)}))};
            grid_fill(world.sim->grid, PLANE_BLOCK, box,
                      i % 4 || cells_contain(box, cell) ? 0 : block_named("stone"));
        }
        assert_no_holes(view, viewpoint, &random, counts);
    }
    assert_true(counts[0] > 2500);
    view_destroy(view);
    scenario_end(&world);
}

static const Vec3 east = {{1, 1e-6, 1e-6}};

TEST(an_edit_shows_in_the_next_frame_and_a_tower_from_afar) {
    Scenario world = meadow_start();
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking(vec3(28.5, 2.6, 31.5), 90, 0, 256);
    build_whole(view, viewpoint);
    assert_true(isinf(drawn_distance(&view->scene, east)));
    run(&world, "fill 32 2 31 32 2 31 brick");
    view_build(view, &viewpoint);
    assert_near(drawn_distance(&view->scene, east), 3.5, 1e-4);
    run(&world, "fill 32 2 31 32 2 31 nothing\nfill 251 1 31 251 40 31 brick");
    view_build(view, &viewpoint);
    assert_true(drawn_distance(&view->scene, east) > NEAR);
    build_whole(view, viewpoint);
    assert_near(drawn_distance(&view->scene, east), 222.5, 1e-4);

    uint64_t built = landscape_meshes_built(view->landscape);
    for (; viewpoint.camera.yaw < 450; viewpoint.camera.yaw += 30)
        view_build(view, &viewpoint);
    assert_true(view_complete(view));
    assert_int_equal(landscape_meshes_built(view->landscape), built);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_long_flight_keeps_no_more_than_the_start_did) {
    Scenario world = meadow_start();
    View *view = view_create(world.sim, INT32_MAX);
    size_t most[2] = {0};
    for (int step = 0; step < 400; step++) {
        Viewpoint viewpoint = looking(vec3(step * 50.0, 30, step * 7.0), 90, -20, 128);
        if (step < 8 || step % 50 == 0)
            build_whole(view, viewpoint);
        view_build(view, &viewpoint);
        size_t kept =
            world.sim->grid->chunks.count + view->lights->skies.count + view->lights->roofs.count;
        most[step >= 8] = MAX(most[step >= 8], kept);
    }
    assert_in_range(most[1], 50, most[0] * 3 / 2);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_wall_hides_what_is_behind_it_and_casts_a_shadow_as_long_as_is_allowed) {
    Scenario world = meadow_start();
    run(&world, "fill 0 1 -60 7 24 60 stone\ntime 17.5");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking(vec3(20.5, 2.6, 0.5), 270, 0, 128);
    build_whole(view, viewpoint);
    Vec3 size = vec3(1, 2, 1), far = vec3(100.5, 5, 0.5), near = vec3(12.5, 5, 0.5);
    assert_true(view_may_see(view, box_standing(near, size)));
    assert_false(view_may_see(view, box_standing(vec3(-50, 1, 0), size)));
    assert_true(view_may_see(view, box_standing(vec3(-100, 1, 0), vec3(1, 400, 1))));
    assert_near(view_exposure(view, far).sunlit, 0, 0.2);
    assert_near(view_exposure(view, far).sky, 1, 0);
    assert_near(view_exposure(view, vec3(100.5, 40, 0.5)).sunlit, 1, 0);
    viewpoint.camera.shadows = 48;
    build_whole(view, viewpoint);
    assert_near(view_exposure(view, far).sunlit, 1, 0);
    assert_near(view_exposure(view, near).sunlit, 0, 0);
    run(&world, "time 8");
    build_whole(view, viewpoint);
    assert_near(view_exposure(view, near).sunlit, 1, 0);
    run(&world, "time 17.5");
    viewpoint.camera.shadows = 0;
    build_whole(view, viewpoint);
    assert_near(view_exposure(view, near).sunlit, 1, 0);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_view_follows_a_new_land_and_outlasts_a_reload_while_it_is_loading) {
    Scenario world = meadow_start(), planet = scenario_start(NULL, "planet");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking(vec3(0.5, 60, 0.5), 90, -60, 256);
    Vec3 down = {{1e-6, -1, 1e-6}};
    view_build(view, &viewpoint);
    assert_near(drawn_distance(&view->scene, down), 59, 1e-4);
    Error error;
    assert_ok(ground_set_land(world.sim, land_recipe(planet.sim->grid->land), &error), &error);
    view_build(view, &viewpoint);
    assert_near(drawn_distance(&view->scene, down),
                true_distance(planet.sim->grid, viewpoint.camera.eye, down), 1e-4);
    assert_false(view_complete(view));
    assert_ok(transplant(world.sim, world.sim->content, &error), &error);
    view_destroy(view);
    scenario_end(&world);
    scenario_end(&planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_is_culled_or_drawn_coarsely_leaves_no_holes_even_a_billion_blocks_out),
        cmocka_unit_test(caves_and_what_is_dug_or_built_are_drawn_as_they_are),
        cmocka_unit_test(an_edit_shows_in_the_next_frame_and_a_tower_from_afar),
        cmocka_unit_test(a_long_flight_keeps_no_more_than_the_start_did),
        cmocka_unit_test(a_wall_hides_what_is_behind_it_and_casts_a_shadow_as_long_as_is_allowed),
        cmocka_unit_test(a_view_follows_a_new_land_and_outlasts_a_reload_while_it_is_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
