#include "render/scene.h"
#include "support/maze.h"

static const Cells space = {{{-24, -5, -24}}, {{24, 5, 24}}};

static Camera random_camera(Random *random) {
    Camera camera = {.fov = 70, .range = 64, .width = 16, .height = 9};
    camera.eye = vec3_of(random_cell(random, cells_grow(space, 3)));
    // Sometimes it stays exactly on the corner of a cell, and looks exactly along an axis.
    bool square = random_next(random) % 4 == 0;
    for (Axis axis = 0; !square && axis < AXIS_COUNT; axis++)
        camera.eye.on[axis] += random_real(random);
    camera.yaw = square ? 90 : 360 * random_real(random);
    camera.pitch = square ? 0 : 170 * random_real(random) - 85;
    return camera;
}

static void follow_ray(const Grid *grid, const Sight *sight, Vec3 eye, Vec3 direction) {
    for (int step = 1; step < 3000; step++) {
        Vec3 point = vec3_add(eye, vec3_scale(direction, step * 0.01));
        Int3 cell = vec3_cell(point),
             before = vec3_cell(vec3_add(eye, vec3_scale(direction, (step - 1) * 0.01)));
        // A step past an edge may have skipped the corner of a wall.
        Cells crossed = {int3_min(cell, before), int3_max(cell, before)};
        if (step > 1 && cells_volume(crossed) == 1)
            continue;
        if (cells_volume(crossed) <= 2 && !sight_sees_any(sight, (Cells){cell, cell}))
            fail_msg("%d %d %d is in view and was culled", cell.x, cell.y, cell.z);
        BOX_EACH (passed, crossed)
            if (grid_opaque(grid, passed))
                return;
    }
}

TEST(no_cell_that_a_ray_reaches_is_culled) {
    Random random = 1;
    Grid *grid = maze_create(&random, space, 150);
    Lights *lights = lights_create(grid);
    Sight sight = {0};
    int traced = 0;
    for (int view = 0; view < 120; view++) {
        Camera camera = random_camera(&random);
        CameraAxes axes = camera_axes(&camera);
        sight_trace(&sight, lights, camera_frustum(&camera));
        traced += sight.traced;
        for (int ray = 0; ray < 80; ray++) {
            Vec3 right = vec3_scale(axes.right, 1.24 * (2 * random_real(&random) - 1));
            Vec3 up = vec3_scale(axes.up, 0.7 * (2 * random_real(&random) - 1));
            follow_ray(grid, &sight, camera.eye, vec3_add(axes.forward, vec3_add(right, up)));
        }
    }
    assert_true(traced > 80);
    sight_free(&sight);
    lights_destroy(lights);
    grid_destroy(grid);
}

static bool sees(Sight *sight, const Lights *lights, Int3 cell) {
    Camera camera = {vec3(2.5, 1.6, 5.5), .yaw = 90,   .fov = 70,
                     .range = 64,         .width = 16, .height = 9};
    sight_trace(sight, lights, camera_frustum(&camera));
    return sight_sees_any(sight, (Cells){cell, cell});
}

TEST(walls_and_shut_doors_hide_rooms_and_glass_does_not) {
    Grid *grid = grid_create(test_content());
    Lights *lights = lights_create(grid);
    Sight sight = {0};
    grid_fill(grid, PLANE_BLOCK, (Cells){int3(0, 0, 0), int3(20, 3, 10)}, block_named("hull"));
    grid_fill(grid, PLANE_BLOCK, (Cells){int3(1, 1, 1), int3(9, 2, 9)}, 0);
    grid_fill(grid, PLANE_BLOCK, (Cells){int3(11, 1, 1), int3(19, 2, 9)}, 0);
    assert_true(sees(&sight, lights, int3(9, 2, 9)));
    assert_false(sees(&sight, lights, int3(1, 1, 5))); // behind the eye
    assert_false(sees(&sight, lights, int3(15, 1, 5)));
    grid_set(grid, PLANE_BLOCK, int3(10, 1, 5), block_named("glass"));
    assert_true(sees(&sight, lights, int3(15, 1, 5)));
    assert_false(sees(&sight, lights, int3(15, 1, 8))); // off to the side of the window
    lights_add_shade(lights, int3(10, 1, 5));
    assert_true(sees(&sight, lights, int3(10, 1, 5)));
    assert_false(sees(&sight, lights, int3(15, 1, 5)));
    // Beside a window, one can look past the door's edge.
    grid_set(grid, PLANE_BLOCK, int3(10, 1, 6), block_named("glass"));
    assert_true(sees(&sight, lights, int3(15, 1, 5)));
    sight_free(&sight);
    lights_destroy(lights);
    grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cell_that_a_ray_reaches_is_culled),
        cmocka_unit_test(walls_and_shut_doors_hide_rooms_and_glass_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
