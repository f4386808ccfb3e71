#include "client/view.h"
#include "client/water/soundings.h"
#include "rules/air/air.h"
#include "rules/health/health.h"
#include "support/scenario.h"

static Viewpoint looking_east(double x) {
    return (Viewpoint){
        .camera = {vec3(x, 6.5, 10.5), 90, 0, VIEW_FOV, 0, VIEW_RANGE, 0, 1280, 720}};
}

// A tunnel that is longer than the murk lets anyone see.
static Scenario tunnel(const char *block) {
    Scenario world = scenario_start(NULL, "dive");
    run(&world, "fill 0 0 0 100 12 20 %s\nfill 1 1 1 99 11 19 nothing", block);
    return world;
}

static double furthest_vertex(const Scene *scene) {
    double furthest = 0;
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        VEC_EACH (vertex, &scene->layers[layer])
            furthest = fmax(furthest, vertex->position[AXIS_X]);
    return furthest;
}

TEST(the_murk_ends_the_view_of_rock_and_models) {
    Scenario world = tunnel("sea_rock");
    run(&world, "spawn scenery/sponge 30 1 10\nspawn scenery/sponge 60 1 10");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(2.5);
    view_build(view, &viewpoint);
    double range = world.sim->kind->murk_range;
    assert_true(view->sight.traced);
    assert_true(furthest_vertex(&view->scene) >= range - 2);
    assert_true(furthest_vertex(&view->scene) < range + 12);
    assert_int_equal(view->scene.models.instances.count, 1);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_vast_cave_is_still_traced) {
    Scenario world = scenario_start(NULL, "dive");
    run(&world, "fill -80 -60 -80 80 -60 80 sea_rock\nfill -80 70 -80 80 70 80 sea_rock");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(0.5);
    viewpoint.camera.yaw = 45;
    viewpoint.camera.fov = 110;
    view_build(view, &viewpoint);
    assert_true(view->sight.traced);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_headlamp_is_a_cone_along_the_heading_and_rebuilds_no_mesh) {
    Scenario world = tunnel("sea_rock");
    int craft = entity_in(run(&world, "spawn submarine 10 5 10"));
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(2.5);
    uint64_t built = 0;
    for (int x = 10; x < 20; x++) {
        run(&world,
            "set %d {\"place\": {\"position\": [%d, 5, 10], \"yaw\": 90}, \"light\": {\"on\": "
            "true}}",
            craft, x);
        view_build(view, &viewpoint);
        built = built ? built : terrain_meshes_built(view->terrain);
        const WaterLamp *lamp = &view->scene.water.lamps[0];
        assert_int_equal(view->scene.water.lamp_count, 1);
        assert_true(water_lamp_touches(lamp, vec3(x + 20, 6, 12), 0));
        assert_false(water_lamp_touches(lamp, vec3(x - 3, 6, 10), 0));
        assert_false(water_lamp_touches(lamp, vec3(x + 5, 6, 19), 0));
    }
    assert_int_equal(terrain_meshes_built(view->terrain), built);
    run(&world, "fill 24 1 1 24 10 19 sea_rock");
    view_build(view, &viewpoint);
    assert_true(view->scene.water.lamps[0].stop < 10);
    view_destroy(view);
    scenario_end(&world);
}

TEST(currents_and_heat_show_only_while_they_are_on) {
    static const char *const boxes[][2] = {{"current", ", \"velocity\": [0, 0, 5]"}, {"hot", ""}};
    Scenario world = tunnel("sea_rock");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_east(2.5);
    view_build(view, &viewpoint);
    size_t specks = view->scene.veils.count;
    assert_true(specks > 0);
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        int box = entity_in(run(&world, "spawn %s 12 1 10", boxes[i][0]));
        run(&world, "set %d {\"%s\": {\"size\": [10, 10, 18]%s}}", box, boxes[i][0], boxes[i][1]);
        view_build(view, &viewpoint);
        assert_true(view->scene.veils.count > specks + 10);
        run(&world, "set %d {\"%s\": {\"on\": false}}", box, boxes[i][0]);
        view_build(view, &viewpoint);
        assert_int_equal(view->scene.veils.count, specks);
    }
    view_destroy(view);
    scenario_end(&world);
}

static int brightness_at(const Chart *chart, double x, double z) {
    const Image *image = &chart->picture.image;
    Pixel pixel = image->pixels[(int)((z - chart->north) / chart->blocks_per_pixel) * image->width +
                                (int)((x - chart->west) / chart->blocks_per_pixel)];
    return pixel.r + pixel.g + pixel.b;
}

TEST(soundings_tell_walls_from_water_from_other_passages_from_rock) {
    Scenario world = scenario_start(NULL, "dive");
    run(&world, "fill 0 0 0 40 20 20 sea_rock\nfill 5 4 5 14 8 15 nothing\n"
                "fill 20 12 5 29 16 15 nothing");
    Swatches swatches = swatches_make(world.sim->content);
    Chart chart = {0};
    soundings_draw(&chart, world.sim->grid, &swatches, (Cells){int3(-3, 6, -3), int3(43, 6, 23)},
                   4);
    int wall = brightness_at(&chart, 15, 10), water = brightness_at(&chart, 10, 10),
        above = brightness_at(&chart, 25, 10), rock = brightness_at(&chart, 35, 10);
    assert_true(wall > water && water > above && above > rock);
    chart_free(&chart);
    swatches_free(&swatches);
    scenario_end(&world);
}

TEST(a_submerged_world_has_no_rooms_and_people_drown_in_it) {
    Scenario world = tunnel("hull");
    int diver = entity_in(run(&world, "spawn crew 5 1 5")),
        item = entity_in(run(&world, "spawn rope 9 6 9"));
    run(&world, "tick %d", 60 * TICKS_PER_SECOND);
    assert_near(air_room(world.sim, int3(5, 5, 5)).litres, 0, 0);
    assert_int_equal(air_awake_cells(world.sim), 0);
    assert_true(health_of(world.sim->entities, sim_find(world.sim, (EntityId)diver))->damage > 0);
    assert_near(position_of(&world, item).y, 6, 0.01);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_murk_ends_the_view_of_rock_and_models),
        cmocka_unit_test(a_vast_cave_is_still_traced),
        cmocka_unit_test(a_headlamp_is_a_cone_along_the_heading_and_rebuilds_no_mesh),
        cmocka_unit_test(currents_and_heat_show_only_while_they_are_on),
        cmocka_unit_test(soundings_tell_walls_from_water_from_other_passages_from_rock),
        cmocka_unit_test(a_submerged_world_has_no_rooms_and_people_drown_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
