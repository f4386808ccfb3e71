#include "client/figures.h"
#include "client/view.h"
#include "support/scenario.h"

static Viewpoint looking_east(double x) {
    return (Viewpoint){.camera = {vec3(x, 1.6, 3.5), 90, 0, VIEW_FOV, 0, VIEW_RANGE, 0, 1280, 720},
                       .aims = true};
}

// Two rooms, with a wall at X 10.
static Scenario two_rooms(void) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 20 3 6 hull\nfill 1 1 1 9 2 5 nothing\nfill 11 1 1 19 2 5 nothing");
    return world;
}

TEST(a_sprite_shows_the_side_that_faces_the_viewer) {
    Vec3 from_south = vec3(0.2, 0, 1);
    assert_int_equal(figure_view(180, from_south), VIEW_FRONT);
    assert_int_equal(figure_view(0, from_south), VIEW_BACK);
    assert_int_equal(figure_view(90, from_south), VIEW_RIGHT);
    assert_int_equal(figure_view(270, from_south), VIEW_LEFT);
}

TEST(what_is_behind_a_wall_or_the_eye_is_not_drawn) {
    Scenario world = two_rooms();
    run(&world, "spawn crew 15 1 3\nspawn crew 1 1 3");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(3.5);
    view_build(view, &viewpoint);
    assert_int_equal(view->scene.figures.count, 0);
    run(&world, "fill 10 1 3 10 1 3 glass");
    view_build(view, &viewpoint);
    assert_int_equal(view->scene.figures.count, 1);
    assert_int_equal(view->scene.layers[LAYER_GLASS].count, 4);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_carried_torch_follows_the_eye_rebuilds_no_mesh_and_stops_at_walls) {
    Scenario world = two_rooms();
    run(&world, "spawn crew 2 1 3\ntorch 1");
    View *view = view_create(world.sim, INT32_MAX);
    uint64_t built = 0;
    for (int step = 0; step < 60; step++) {
        Viewpoint viewpoint = looking_east(position_of(&world, 1).x + 0.123);
        viewpoint.self = 1;
        view_build(view, &viewpoint);
        built = step ? built : terrain_meshes_built(view->terrain);
        assert_int_equal(view->scene.torch_count, 1);
        assert_near(view->scene.torches[0].position.x, viewpoint.camera.eye.x, 0);
        assert_true(view->scene.layers[LAYER_TORCHLIT].count > 0);
        run(&world, "walk 1 90");
    }
    assert_int_equal(terrain_meshes_built(view->terrain), built);
    assert_int_equal(scene_torch_reach(&view->scene, view->lights, int3(9, 1, 3)).of[0], 255);
    assert_int_equal(scene_torch_reach(&view->scene, view->lights, int3(11, 1, 3)).of[0], 0);
    view_destroy(view);
    scenario_end(&world);
}

TEST(torches_beyond_the_shaders_share_still_shine) {
    Scenario world = two_rooms();
    for (int i = 1; i <= TORCH_LIMIT; i++)
        run(&world, "spawn crew %d 1 2\ntorch %d", 2 + i, i);
    run(&world, "spawn crew 15 1 2\ntorch %d", TORCH_LIMIT + 1);
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(1.5);
    view_build(view, &viewpoint);
    assert_int_equal(view->scene.torch_count, TORCH_LIMIT);
    assert_true(!lights_at(view->lights, int3(3, 1, 2)) && lights_at(view->lights, int3(15, 1, 2)));
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_billboard_is_as_tall_as_the_worlds_people) {
    static const struct {
        const char *world;
        double height;
    } cases[] = {{"station", 1}, {"planet", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scenario world = scenario_start(NULL, cases[i].world);
        WorldKind of_sprites = *world.sim->kind;
        of_sprites.person_model = 0;
        world.sim->kind = &of_sprites;
        run(&world, "fill 0 0 0 20 3 6 hull\nfill 1 1 1 9 2 5 nothing\nspawn crew 6 1 3");
        View *view = view_create(world.sim, INT32_MAX);
        Viewpoint viewpoint = looking_east(1.5);
        viewpoint.aims = false;
        view_build(view, &viewpoint);
        assert_int_equal(view->scene.figures.count, 1);
        assert_near(view->scene.figures.items[0].down[AXIS_Y], -cases[i].height, 1e-6);
        view_destroy(view);
        scenario_end(&world);
    }
}

// How near the middle of the doorway the leaves come, seen from the west.
static double half_gap(const View *view) {
    double nearest = INFINITY;
    VEC_EACH (figure, &view->scene.figures) {
        double from = figure->corner[AXIS_Z], to = from + figure->across[AXIS_Z];
        nearest = MIN(nearest, from * to < 0 ? 0 : MIN(fabs(from), fabs(to)));
    }
    return nearest;
}

TEST(a_door_is_aimed_at_and_slides_open_over_its_time) {
    Scenario world = two_rooms();
    run(&world, "fill 10 1 3 10 1 3 nothing\nspawn airlock 10 1 3\nsend 1 power_on");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(8.5);
    view_build(view, &viewpoint);
    assert_int_equal(view->aim.entity, 1);
    assert_near(half_gap(view), 0, 0);
    run(&world, "send 1 open");
    viewpoint.aims = false;
    double gap = 0;
    for (int frame = 1; frame <= 6; frame++) {
        viewpoint.seconds = 0.1 * frame;
        view_build(view, &viewpoint);
        assert_true(half_gap(view) > gap);
        gap = half_gap(view);
    }
    assert_near(gap, 0.4375, 1e-4);
    view_destroy(view);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_shows_the_side_that_faces_the_viewer),
        cmocka_unit_test(what_is_behind_a_wall_or_the_eye_is_not_drawn),
        cmocka_unit_test(a_carried_torch_follows_the_eye_rebuilds_no_mesh_and_stops_at_walls),
        cmocka_unit_test(torches_beyond_the_shaders_share_still_shine),
        cmocka_unit_test(a_billboard_is_as_tall_as_the_worlds_people),
        cmocka_unit_test(a_door_is_aimed_at_and_slides_open_over_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
