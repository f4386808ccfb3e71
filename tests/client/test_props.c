#include "client/looks.h"
#include "client/props.h"
#include "rules/land/land.h"
#include "support/meadow.h"

enum { MOST_FRAMES = 1000 };

static Viewpoint looking_north(Vec3 eye, int32_t range) {
    return (Viewpoint){
        .camera = {.eye = eye, .fov = VIEW_FOV, .range = range, .width = 1280, .height = 720}};
}

// A land's terrain would only take time, and hide things.
static const ModelList *build(View *view, Viewpoint viewpoint) {
    Landscape *landscape = view->landscape;
    view->landscape = NULL;
    for (int frame = 0; !frame || !props_complete(view->props); frame++) {
        assert_true(frame < MOST_FRAMES);
        scene_clear(&view->scene);
        view->scene.camera = viewpoint.camera;
        if (landscape) {
            sight_open(&view->sight, camera_frustum(&viewpoint.camera));
            props_add(view->props, view, &viewpoint);
        } else {
            view_build(view, &viewpoint);
        }
    }
    view->landscape = landscape;
    return &view->scene.models;
}

static Vec3 offset_of(const ModelInstance *instance) {
    return affine_point(instance->place, vec3(0, 0, 0));
}

// Of all that shows how they are drawn, in any order.
static uint64_t fingerprint(const ModelList *list) {
    uint64_t sum = 0;
    VEC_EACH (instance, &list->instances)
        sum += (uint64_t)llround(
                   1e4 * vec3_dot(affine_point(instance->place, vec3(1, 2, 3)), vec3(3, 5, 7))) *
               (instance->model + 16U * instance->level + 64U * instance->dye[1]);
    return sum;
}

static EntityRef wild_at(const Scenario *world, Vec3 foot) {
    EntityRef found = {0};
    for (Cursor each = entities_with(world->sim->entities, &wild_fields); cursor_next(&each);)
        if (int3_equal(wild_of(world->sim->entities, each.entity)->cell, vec3_cell(foot)))
            found = each.entity;
    assert_present(found.slot);
    return found;
}

TEST(a_tree_looks_the_same_as_a_thing_a_wild_entity_and_a_kept_one_and_goes_when_removed) {
    Scenario world = meadow_start();
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_north(vec3(0.5, 3, 30.5), 64);
    viewpoint.self = 1;
    const ModelList *list = build(view, viewpoint);
    size_t trees = list->instances.count;
    uint64_t as_things = fingerprint(list);
    assert_true(trees > 1);
    Vec3 foot = vec3_add(viewpoint.camera.eye, offset_of(list->instances.items));

    run(&world, "spawn crew 0 1 0\ntick 8");
    EntityRef tree = wild_at(&world, foot);
    assert_int_equal(build(view, viewpoint)->instances.count, trees);
    assert_int_equal(fingerprint(list), as_things);

    run(&world, "set %d {\"label\": {\"name\": \"Old oak\"}}", (int)tree.id);
    put_at(&world, 1, 500, 1, 500);
    run(&world, "tick 16");
    assert_null(wild_of(world.sim->entities, tree));
    assert_int_equal(fingerprint(build(view, viewpoint)), as_things);

    run(&world, "remove %d", (int)tree.id);
    assert_int_equal(build(view, viewpoint)->instances.count, trees - 1);
    view_destroy(view);
    scenario_end(&world);
}

TEST(far_trees_are_coarse_and_a_billion_blocks_out_each_stands_in_the_middle_of_its_cell) {
    Scenario world = meadow_start();
    View *view = view_create(world.sim, INT32_MAX);
    const ModelList *list = build(view, looking_north(vec3(1e9 + 0.25, 3, -1e9), 192));
    assert_true(list->instances.count > 10);
    VEC_EACH (instance, &list->instances) {
        Vec3 offset = offset_of(instance);
        assert_near(offset.x - floor(offset.x), 0.25, 1e-4);
        double distance = hypot(offset.x, offset.z);
        assert_true(distance < 200 && offset.z < 12);
        assert_true(distance < 25 ? instance->level == 0 : distance < 100 || instance->level >= 2);
    }
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_tree_is_aimed_at_by_its_trunk_and_a_model_with_no_body_by_its_bounds) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn trees/oak 0 0 -2\nspawn boulder 4 0 -2 {\"body\": null}");
    Vec3 north = vec3(0, 0, -1);
    assert_int_equal(aim_from(world.sim, 0, vec3(0.5, 1, 0.5), north, 4).entity, 1);
    assert_int_equal(aim_from(world.sim, 0, vec3(1.1, 1, 0.5), north, 4).entity, 0);
    assert_int_equal(aim_from(world.sim, 0, vec3(4.9, 0.4, 0.5), north, 4).entity, 2);
    assert_int_equal(aim_from(world.sim, 0, vec3(4.5, 1.5, 0.5), north, 4).entity, 0);
    scenario_end(&world);
}

TEST(a_tilt_lays_a_model_down_and_a_wall_hides_it) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 6 3 20 hull\nfill 1 1 1 5 2 9 nothing\nfill 1 1 11 5 2 19 nothing\n"
                "spawn boulder 3 1 4 {\"model\": {\"spread\": 0}, "
                "\"tilt\": {\"axis\": [0, 0, -0.5], \"w\": 0.5}}");
    View *view = view_create(world.sim, INT32_MAX);
    assert_int_equal(build(view, looking_north(vec3(3.5, 1.6, 18), 64))->instances.count, 0);
    const ModelList *list = build(view, looking_north(vec3(3.5, 1.6, 9), 64));
    assert_int_equal(list->instances.count, 1);
    Vec3 up = vec3_sub(affine_point(list->instances.items->place, vec3(0, 1, 0)),
                       offset_of(list->instances.items));
    assert_near(vec3_distance(up, vec3(1, 0, 0)), 0, 1e-5);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_person_is_a_model_in_their_outfits_colour_on_the_planet_and_a_sprite_in_space) {
    for (int on_planet = 0; on_planet < 2; on_planet++) {
        Scenario world = on_planet ? meadow_start() : scenario_start(NULL, "void");
        run(&world, "spawn crew 0 200 -3\n"
                    "spawn crew 1 200 -3 {\"look\": {\"sprite\": \"sprites/people/crew_red\"}}");
        View *view = view_create(world.sim, INT32_MAX);
        const ModelList *list = build(view, looking_north(vec3(0.5, 201, 0), 8));
        assert_int_equal(list->instances.count, on_planet ? 2 : 0);
        assert_near(looks_shown(world.sim, sim_find(world.sim, 1)).size.y, !on_planet, 0);
        for (size_t i = 0; i < list->instances.count; i++) {
            const uint8_t *dye = list->instances.items[i].dye;
            assert_true(i ? dye[0] > 2 * dye[2] : dye[2] > 2 * dye[0]);
        }
        view_destroy(view);
        scenario_end(&world);
    }
}

// Whether the first model is posed as at some moment of an animation.
static bool is_playing(const ModelList *list, const char *name) {
    const Model *model = &list->content->models[list->instances.items[0].model];
    for (int moment = 0; moment < 1000; moment++) {
        double apart = 0;
        for (uint32_t joint = 0; joint < model->joints; joint++)
            apart += vec3_distance(affine_point(list->poses.items[joint], vec3(1, 1, 1)),
                                   affine_point(model_pose(model, model_animation(model, name),
                                                           moment / 1000.0, joint),
                                                vec3(1, 1, 1)));
        if (apart < 0.1)
            return true;
    }
    return false;
}

TEST(a_persons_animation_follows_from_how_they_move) {
    static const struct {
        double speed;
        const char *first, *animation;
    } cases[] = {{0, "hash", "idle"},
                 {4.4, "hash", "walk"},
                 {7, "hash", "run"},
                 {2, "fill 0 200 -3 0 201 -3 water", "swim"},
                 {0, "send 1 die", "dead"}};
    Scenario world = meadow_start();
    run(&world, "spawn crew 0 200 -3");
    View *view = view_create(world.sim, INT32_MAX);
    Tracks tracks = {0};
    Viewpoint viewpoint = looking_north(vec3(0.5, 201, 0), 8);
    viewpoint.tracks = &tracks;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(&world, "%s", cases[i].first);
        for (uint64_t tick = 0; tick < 5; tick++)
            tracks_add(
                &tracks, 1, 10 * i + tick,
                &(Place){.position = vec3(cases[i].speed * (double)tick * TICK_SECONDS, 200, -3)},
                (Rotation){.w = 1});
        viewpoint.tick = 10 * (double)i + 3;
        viewpoint.seconds += 0.37;
        const ModelList *list = build(view, viewpoint);
        for (size_t k = 0; k < COUNT_OF(cases); k++)
            assert_int_equal(is_playing(list, cases[k].animation), k == i);
    }
    tracks_free(&tracks);
    view_destroy(view);
    scenario_end(&world);
}

TEST(a_tilt_is_drawn_between_ticks_the_short_way_round) {
    Tracks tracks = {0};
    tracks_add(&tracks, 1, 10, &(Place){0}, (Rotation){.w = 1});
    tracks_add(&tracks, 1, 11, &(Place){0}, (Rotation){vec3(0, 0, M_SQRT1_2), -M_SQRT1_2});
    Vec3 up = rotation_apply(tracks_tilt(&tracks, 1, 10.5, (Rotation){.w = 1}), vec3(0, 1, 0));
    assert_near(vec3_distance(up, vec3(M_SQRT1_2, M_SQRT1_2, 0)), 0, 1e-9);
    tracks_free(&tracks);
}

static float height_of_foot(const Figure *figure) {
    return figure->corner[AXIS_Y] + figure->down[AXIS_Y] + figure->across[AXIS_Y] / 2;
}

TEST(a_held_torch_shines_and_follows_the_hand_and_the_dead_keep_their_colour) {
    Scenario world = meadow_start();
    run(&world, "spawn crew 0 1 -3 {\"look\": {\"sprite\": \"sprites/people/crew_red\"}}");
    View *view = view_create(world.sim, INT32_MAX);
    Viewpoint viewpoint = looking_north(vec3(0.5, 2, 0), 16);
    view_build(view, &viewpoint);
    assert_int_equal(view->scene.torch_count, 0);
    run(&world, "give 1 torch\nhold 1 torch\ntick 2");
    view_build(view, &viewpoint);
    assert_int_equal(view->scene.torch_count, 1);
    assert_int_equal(view->scene.torches[0].color, rgbs_of(int3(14, 9, 4)));

    build(view, viewpoint);
    assert_int_equal(view->scene.figures.count, 1);
    float at_rest = height_of_foot(view->scene.figures.items);
    run(&world, "set 1 {\"hands\": {\"gesture\": \"swing\", \"gesture_tick\": 100}}");
    viewpoint.tick = 103.5;
    build(view, viewpoint);
    assert_true(height_of_foot(view->scene.figures.items) > at_rest + 0.4);

    run(&world, "send 1 die");
    int red_bodies = 0;
    const ModelList *list = build(view, viewpoint);
    VEC_EACH (instance, &list->instances)
        red_bodies += instance->pose >= 0 && instance->dye[0] > 2 * instance->dye[2];
    assert_int_equal(red_bodies, 1);
    view_destroy(view);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_tree_looks_the_same_as_a_thing_a_wild_entity_and_a_kept_one_and_goes_when_removed),
        cmocka_unit_test(
            far_trees_are_coarse_and_a_billion_blocks_out_each_stands_in_the_middle_of_its_cell),
        cmocka_unit_test(a_tree_is_aimed_at_by_its_trunk_and_a_model_with_no_body_by_its_bounds),
        cmocka_unit_test(a_tilt_lays_a_model_down_and_a_wall_hides_it),
        cmocka_unit_test(
            a_person_is_a_model_in_their_outfits_colour_on_the_planet_and_a_sprite_in_space),
        cmocka_unit_test(a_persons_animation_follows_from_how_they_move),
        cmocka_unit_test(a_tilt_is_drawn_between_ticks_the_short_way_round),
        cmocka_unit_test(a_held_torch_shines_and_follows_the_hand_and_the_dead_keep_their_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
