#include "audio/loopback.h"
#include "client/ears.h"
#include "rules/power/power.h"
#include "support/scenario.h"

enum { HUM_HZ = 500, NOISE_HZ = 1000, MUSIC_HZ = 2000, PATIENCE_FRAMES = 20000 };

static Content *content;
static Scenario world;
static Connection connection;
static Ears *ears;
static Camera camera;
static Volumes volumes;

static int make_content(void **state) {
    (void)state;
    tone_file("p/audio/hum.wav", (Tone){.hz = HUM_HZ, .seconds = 0.1});
    tone_file("p/audio/noise.wav", (Tone){.hz = NOISE_HZ, .seconds = 0.1});
    tone_file("p/audio/music.wav", (Tone){.hz = MUSIC_HZ, .seconds = 2});
    test_file("p/sounds/drone.json", "{\"variants\": [\"audio/hum\"], \"volume\": 0.1}");
    test_file("p/sounds/noise.json", "{\"variants\": [\"audio/noise\"]}");
    test_file("p/sounds/land/splash.json", "{\"variants\": [\"audio/noise\"]}");
    test_file("p/sounds/land/swim.json", "{\"variants\": [\"audio/noise\"]}");
    test_file("p/sounds/song.json", "{\"variants\": [\"audio/music\"], \"music\": true}");
    test_file("p/entities/droner.json", "{\"components\": {\"hum\": {\"sound\": \"drone\"}}}");
    test_file("p/entities/barrier.json",
              "{\"components\": {\"body\": {\"size\": [1, 1, 1], \"solid\": true, \"opaque\": "
              "true}}}");
    test_file("p/worlds/hall.json",
              "{\"inherits\": \"void\", \"footstep\": \"noise\", \"music\": \"song\"}");
    content = content_with_folder("p");
    return 0;
}

static Mix frame(void) {
    ears_update(ears, &connection, &camera, volumes);
    return mix_frame();
}

static Mix frames(int count) {
    while (--count)
        frame();
    return frame();
}

static void mark_haze(Cells cells, HazeMark mark) {
    BOX_EACH (cell, cells) {
        const HazeLayer *layer = table_pointer(&world.sim->haze.layers, int3_key(layer_of(cell)));
        HazeMarks marks = layer ? layer->marks : (HazeMarks){0};
        marks.at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] = (uint8_t)mark;
        haze_put(&world.sim->haze, layer_of(cell), &marks);
    }
}

static void mark_hall(int32_t west, int32_t east, HazeMark mark) {
    mark_haze((Cells){int3(west, 1, 1), int3(east, 2, 5)}, mark);
}

// A hall along X, heard from its west end while facing north.
static int enter_hall(void **state) {
    (void)state;
    world = scenario_start(content, "hall");
    run(&world, "fill 0 0 0 40 3 6 hull\nfill 1 1 1 39 2 5 nothing");
    mark_hall(1, 39, HAZE_CLEAR);
    connection = (Connection){.content = content, .sim = world.sim};
    camera = (Camera){.eye = vec3(2.5, 1.6, 3.5)};
    volumes = (Volumes){.all = 1};
    ears = ears_create(content);
    // The thread's context is set by the first update that has a device.
    alcSetThreadContext(NULL);
    for (int i = 0; i < PATIENCE_FRAMES && !alcGetThreadContext(); i++) {
        os_sleep(0.001);
        ears_update(ears, NULL, &camera, volumes);
    }
    return !alcGetThreadContext();
}

static int leave_hall(void **state) {
    (void)state;
    ears_destroy(ears);
    VEC_FREE(&connection.noises);
    scenario_end(&world);
    return 0;
}

static Mix hear_noise(double x, double y, double z) {
    VEC_PUSH(&connection.noises, (Noise){sound_named(content, "noise"), vec3(x, y, z)});
    Mix mix = frames(3);
    assert_int_equal(connection.noises.count, 0);
    assert_near(frames(10).both, 0, SILENCE);
    return mix;
}

TEST(a_noise_is_played_once_from_its_side) {
    Mix mix = hear_noise(6.5, 1.5, 3.5);
    assert_true(mix.right > 3 * mix.left && mix.right > 0.05);
    camera.yaw = 180;
    assert_near(hear_noise(6.5, 1.5, 3.5).left, mix.right, mix.right / 100);
}

TEST(walls_and_shut_doors_muffle_but_scaffold_does_not) {
    double open = hear_noise(8.5, 1.5, 3.5).both;
    run(&world, "fill 5 1 1 5 2 5 scaffold");
    assert_near(hear_noise(8.5, 1.5, 3.5).both, open, open / 100);
    run(&world, "fill 5 1 1 5 2 5 hull");
    double walled = hear_noise(8.5, 1.5, 3.5).both;
    assert_true(walled < open * 0.6 && walled > open * 0.1);
    run(&world, "spawn barrier 7 1 3");
    assert_true(hear_noise(8.5, 1.5, 3.5).both < walled * 0.6);
}

TEST(nothing_muffles_its_own_sound) {
    double door = hear_noise(7.5, 1, 3.5).both, tile = hear_noise(5.5, 0.5, 2.5).both;
    run(&world, "spawn barrier 7 1 3");
    assert_near(hear_noise(7.5, 1, 3.5).both, door, door / 100);
    run(&world, "fill 1 0 1 6 0 5 nothing");
    assert_near(hear_noise(5.5, 0.5, 2.5).both, tile, tile / 100);
}

TEST(a_hum_lasts_as_long_as_its_entity_and_its_sound) {
    int id = entity_in(run(&world, "spawn droner 4 1 3"));
    double level = frames(60).both;
    assert_true(level > 0.01);
    assert_near(frames(100).both, level, level / 100);
    Hum *hum = hum_edit(world.sim->entities, sim_find(world.sim, (EntityId)id));
    assert_present(hum);
    hum->sound = 0;
    assert_near(frames(40).both, 0, SILENCE);
    hum->sound = sound_named(content, "drone");
    assert_near(frames(60).both, level, level / 100);
    sim_remove(world.sim, (EntityId)id);
    assert_near(frames(40).both, 0, SILENCE);
}

TEST(nothing_is_heard_in_vacuum_or_from_it_but_the_interface) {
    double open = hear_noise(8.5, 1.5, 3.5).both;
    mark_hall(7, 39, HAZE_VACUUM);
    assert_near(hear_noise(8.5, 1.5, 3.5).both, 0, SILENCE);
    mark_hall(8, 8, HAZE_OUTSIDE); // a shut door, with vacuum on both sides and then on one
    assert_near(hear_noise(8.5, 1.5, 3.5).both, 0, SILENCE);
    mark_hall(7, 7, HAZE_CLEAR);
    assert_near(hear_noise(8.5, 1.5, 3.5).both, open, open / 100);

    run(&world, "spawn droner 6 1 3");
    assert_true(frames(60).both > 0.005);
    mark_hall(1, 4, HAZE_VACUUM);
    assert_near(frames(60).both, 0, SILENCE);
    assert_near(hear_noise(6.5, 1.5, 3.5).both, 0, SILENCE);
    ears_cue(ears, "noise");
    assert_true(frame().both > 0.1);
}

TEST(the_outside_is_silent_only_if_it_has_no_air) {
    mark_hall(1, 39, HAZE_OUTSIDE);
    assert_near(hear_noise(6.5, 1.5, 3.5).both, 0, SILENCE);
    const WorldKind *airless = world.sim->kind;
    WorldKind planet = *airless;
    planet.outside = planet.air;
    world.sim->kind = &planet;
    assert_true(hear_noise(6.5, 1.5, 3.5).both > 0.01);
    world.sim->kind = airless;
}

TEST(what_has_no_power_does_not_hum) {
    EntityRef droner = sim_find(world.sim, (EntityId)entity_in(run(&world, "spawn droner 4 1 3")));
    power_add(world.sim->entities, droner)->on = true;
    assert_true(frames(60).both > 0.01);
    power_add(world.sim->entities, droner)->on = false;
    assert_near(frames(60).both, 0, SILENCE);
}

TEST(the_nearest_hums_are_the_ones_heard) {
    camera.eye.x = 20.5;
    for (int i = 0; i < 50; i++)
        run(&world, "spawn droner 35 1 3");
    Mix far = frames(60);
    assert_true(far.right > far.left);
    run(&world, "spawn droner 19 1 3");
    Mix near = frames(60);
    assert_true(near.left > 2 * near.right);
}

TEST(leaving_for_the_menus_silences_the_world_but_not_the_interface) {
    run(&world, "spawn droner 4 1 3");
    assert_true(frames(60).both > 0.01);
    for (int i = 0; i < 40; i++) {
        ears_update(ears, NULL, &camera, volumes);
        mix_frame();
    }
    ears_cue(ears, "no/such/sound");
    ears_update(ears, NULL, &camera, volumes);
    assert_near(mix_frame().both, 0, SILENCE);
    ears_cue(ears, "noise");
    ears_update(ears, NULL, &camera, volumes);
    Mix mix = mix_frame();
    assert_true(mix.left > 0.1);
    assert_near(mix.left, mix.right, mix.left / 100);
}

// Moves a position for two seconds, and then waits for the last step to end.
static int count_steps(Vec3 *position, Vec3 per_frame) {
    int steps = 0;
    bool sounding = false;
    for (int i = 0; i < 2 * FRAMES_PER_SECOND + 10; i++) {
        if (i < 2 * FRAMES_PER_SECOND)
            *position = vec3_add(*position, per_frame);
        bool loud = frame().both > 0.005;
        steps += loud && !sounding;
        sounding = loud;
    }
    return steps;
}

TEST(the_player_steps_by_distance_but_not_while_falling_teleporting_or_weightless) {
    connection.prediction.placed = true;
    Vec3 *foot = &connection.prediction.before;
    *foot = vec3(2.5, 1, 3.5);
    assert_int_equal(count_steps(foot, vec3(0, 0, 0)), 0);
    assert_int_equal(count_steps(foot, vec3(0.05, 0, 0)), 4);
    assert_int_equal(count_steps(foot, vec3(-0.025, 0, 0)), 2);
    world.sim->state.weightless = true;
    assert_int_equal(count_steps(foot, vec3(0.025, 0, 0)), 0);
    world.sim->state.weightless = false;
    assert_int_equal(count_steps(foot, vec3(0.02, -0.02, 0)), 0);
    *foot = vec3(12, foot->y, 3.5);
    assert_int_equal(count_steps(foot, vec3(0, 0, 0)), 0);
}

TEST(a_jump_is_silent_and_water_splashes_once_and_then_laps) {
    connection.prediction.placed = true;
    Vec3 *foot = &connection.prediction.before;
    *foot = vec3(2.5, 1.5, 3.5);
    assert_int_equal(count_steps(foot, vec3(0.05, 0, 0)), 0);
    run(&world, "fill 1 1 1 20 1 5 water");
    assert_int_equal(count_steps(foot, vec3(0, 0, 0)), 1);
    assert_int_equal(count_steps(foot, vec3(0, 0, 0)), 0);
    assert_int_equal(count_steps(foot, vec3(-0.025, 0, 0)), 2);
}

TEST(others_step_too_and_the_players_own_body_is_not_heard_twice) {
    EntityId id = (EntityId)entity_in(run(&world, "spawn crew 3 1 3"));
    Place *place = place_edit(world.sim->entities, sim_find(world.sim, id));
    assert_present(place);
    assert_int_equal(count_steps(&place->position, vec3(0, 0, 0)), 0);
    assert_int_equal(count_steps(&place->position, vec3(0.05, 0, 0)), 4);
    connection.self = id;
    frames(10);
    assert_int_equal(count_steps(&place->position, vec3(-0.05, 0, 0)), 0);
}

TEST(the_worlds_music_plays_at_the_musics_volume) {
    volumes.music = 1;
    Mix mix = frame();
    for (int i = 0; i < PATIENCE_FRAMES && mix_level_at(&mix, MUSIC_HZ) < 0.1; i++) {
        os_sleep(0.001);
        mix = frame();
    }
    assert_true(mix_level_at(&mix, MUSIC_HZ) >= 0.1);
    volumes.music = 0;
    assert_near(frames(3).both, 0, SILENCE);
}

#define IN_HALL(test) cmocka_unit_test_setup_teardown(test, enter_hall, leave_hall)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_HALL(a_noise_is_played_once_from_its_side),
        IN_HALL(walls_and_shut_doors_muffle_but_scaffold_does_not),
        IN_HALL(nothing_muffles_its_own_sound),
        IN_HALL(a_hum_lasts_as_long_as_its_entity_and_its_sound),
        IN_HALL(nothing_is_heard_in_vacuum_or_from_it_but_the_interface),
        IN_HALL(the_outside_is_silent_only_if_it_has_no_air),
        IN_HALL(what_has_no_power_does_not_hum),
        IN_HALL(the_nearest_hums_are_the_ones_heard),
        IN_HALL(leaving_for_the_menus_silences_the_world_but_not_the_interface),
        IN_HALL(the_player_steps_by_distance_but_not_while_falling_teleporting_or_weightless),
        IN_HALL(a_jump_is_silent_and_water_splashes_once_and_then_laps),
        IN_HALL(others_step_too_and_the_players_own_body_is_not_heard_twice),
        IN_HALL(the_worlds_music_plays_at_the_musics_volume),
    };
    int failed = cmocka_run_group_tests(tests, make_content, NULL);
    content_destroy(content);
    return failed;
}
