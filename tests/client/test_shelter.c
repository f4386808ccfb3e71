#include "client/view.h"
#include "support/meadow.h"

enum { MOST_FRAMES = 100000, RED = 0, SKY = 3, SUN = 4 };

static Viewpoint above_the_hut(void) {
    return (Viewpoint){.camera = {.eye = vec3(1, 12, 12),
                                  .pitch = -40,
                                  .fov = VIEW_FOV,
                                  .range = 48,
                                  .shadows = 32,
                                  .width = 1280,
                                  .height = 720}};
}

static void settle(View *view) {
    Viewpoint viewpoint = above_the_hut();
    for (int frame = 0, calm = 0; calm < 3; frame++) {
        assert_true(frame < MOST_FRAMES);
        view_build(view, &viewpoint);
        calm = view_complete(view) ? calm + 1 : 0;
    }
}

static void put(Scenario *world, const char *piece, double x, double y, double z, int yaw) {
    run(world, "spawn pieces/%s 0 1 0 {\"place\": {\"position\": [%f, %f, %f], \"yaw\": %d}}",
        piece, x, y, z, yaw);
}

// Around the point 1, 1, 1. The east wall is entity 1, and the roof is 5.
static void build_hut(Scenario *world) {
    put(world, "wall", 2, 1, 1, 90);
    put(world, "wall", 0, 1, 1, 90);
    put(world, "wall", 1, 1, 0, 0);
    put(world, "wall", 1, 1, 2, 0);
    put(world, "floor", 1, 3.3, 1, 0);
}

// The mean of one channel on the outside or the inside of the east wall.
static double on_east_wall(const View *view, bool outside, int channel) {
    double sum = 0;
    VEC_EACH (instance, &view->scene.models.instances) {
        if (instance->cage != CAGE_UPRIGHT || instance->place.rows[AXIS_X][3] < 0.9)
            continue;
        for (int i = outside ? 0 : 4, end = i + 4; i < end; i++)
            sum += instance->corners[i] >> channel * CAGE_BITS & ((1 << CAGE_BITS) - 1);
    }
    return sum / 4 / CAGE_FULL;
}

// The least of the ground's corners at a point, or that of the open ground if it has none there.
static int ground_sunlit(const View *view, double x, double z) {
    int least = UINT8_MAX;
    Vec3 point = vec3_sub(vec3(x, 1, z), view->scene.camera.eye);
    VEC_EACH (vertex, &view->scene.layers[LAYER_OPAQUE])
        if (vec3_distance(vec3(vertex->position[0], vertex->position[1], vertex->position[2]),
                          point) < 0.1)
            least = MIN(least, vertex->sunlit);
    return least;
}

TEST(a_hut_is_sunlit_outside_and_dim_and_firelit_inside_until_its_roof_goes) {
    Scenario world = meadow_start();
    build_hut(&world);
    run(&world, "time 9\nspawn lantern 1 1 1 {\"place\": {\"position\": [1, 1, 1]}}");
    View *view = view_create(world.sim, INT32_MAX);
    settle(view);
    assert_near(on_east_wall(view, true, SKY), 1, 0);
    assert_true(on_east_wall(view, true, SUN) > 0.5);
    assert_near(on_east_wall(view, false, SKY), SKY_UNDER_A_ROOF, 0.02);
    assert_near(on_east_wall(view, false, SUN), 0, 0);
    assert_true(on_east_wall(view, false, RED) > 2 * on_east_wall(view, true, RED));
    assert_int_equal(ground_sunlit(view, 1, 1), vertex_sunlit(SUNLIT_UNDER_A_ROOF));
    assert_int_equal(ground_sunlit(view, -1, 1), vertex_sunlit(0));

    run(&world, "remove 5");
    settle(view);
    assert_near(on_east_wall(view, false, SKY), 1, 0);
    assert_true(ground_sunlit(view, 1, 1) >= vertex_sunlit(0));
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_roof_of_blocks_casts_its_shadow_away_from_the_sun) {
    Scenario world = meadow_start();
    run(&world, "time 9\nfill 2 6 -2 5 6 5 brick");
    View *view = view_create(world.sim, INT32_MAX);
    settle(view);
    Vec3 sun = view->scene.daylight.caster;
    int darkest = UINT8_MAX;
    for (int z = -4; z <= 8; z++)
        darkest = MIN(darkest, ground_sunlit(view, ceil(2 - 5.95 * sun.x / sun.y), z));
    assert_int_equal(darkest, vertex_sunlit(0));
    view_destroy(view);
    scenario_end(&world);
}

static int count_beyond(const View *view, double distance) {
    int count = 0;
    VEC_EACH (instance, &view->scene.models.instances)
        count += instance->cage && instance->place.rows[AXIS_Z][3] < -distance;
    return count;
}

TEST(pieces_behind_a_wall_are_left_out_but_not_those_behind_a_window_or_a_railing) {
    static const char *const fronts[] = {"wall", "window_wall", "railing"};
    for (size_t front = 0; front < COUNT_OF(fronts); front++) {
        Scenario world = scenario_start(NULL, "void");
        for (int x = -8; x <= 8; x += 2)
            for (int storey = -2; storey <= 2; storey++)
                put(&world, fronts[front], x, 2.5 * storey, -12, 0);
        for (int z = -15; z > -45; z--)
            put(&world, "wall", 0, 0, z, 0);
        View *view = view_create(world.sim, INT32_MAX);
        Viewpoint viewpoint = above_the_hut();
        viewpoint.camera.eye = vec3(0, 1.5, 0);
        viewpoint.camera.pitch = 0;
        for (int frame = 0; frame < 40; frame++)
            view_build(view, &viewpoint);
        assert_int_equal(count_beyond(view, 14) > 0, front > 0);
        assert_int_equal(count_beyond(view, 20), 0);
        assert_int_equal(count_beyond(view, 0) - count_beyond(view, 14), 45);
        view_destroy(view);
        scenario_end(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hut_is_sunlit_outside_and_dim_and_firelit_inside_until_its_roof_goes),
        cmocka_unit_test(a_roof_of_blocks_casts_its_shadow_away_from_the_sun),
        cmocka_unit_test(
            pieces_behind_a_wall_are_left_out_but_not_those_behind_a_window_or_a_railing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
