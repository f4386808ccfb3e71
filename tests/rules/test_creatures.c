#include "rules/health/health.h"
#include "rules/minds/minds.h"
#include "rules/minds/senses.h"
#include "sim/hash.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "store/transplant.h"
#include "support/hosted.h"
#include "support/wildlife.h"

// With nothing wild on it, and a lake west of X = -4.
static Scenario lakeside(void) {
    Scenario world = meadow_start();
    grid_fill(world.sim->grid, PLANE_TAKEN, (Cells){int3(-64, 1, -64), int3(63, 1, 63)}, 1);
    run(&world, "fill -18 -3 -7 -5 0 7 water\ntime 9");
    return world;
}

static int summon(Scenario *world, const char *what) {
    return entity_in(run(world, "summon creatures/%s", what));
}

static EntityRef ref(const Scenario *world, int entity) {
    return sim_find(world->sim, (EntityId)entity);
}

static double damage_of(const Scenario *world, int entity) {
    const Health *health = health_of(world->sim->entities, ref(world, entity));
    assert_present(health);
    return health->damage;
}

// Steps up beside it, and does that to it.
static void walk_up_and(Scenario *world, const char *verb, int person, int creature) {
    Vec3 at = position_of(world, creature);
    put_at(world, person, at.x + 1.5, MAX(at.y, 1), at.z);
    run(world, "face %d %f %f %f\n%s %d", person, at.x, at.y + 0.2, at.z, verb, person);
}

static int raven_at_its_meal(Scenario *world, int *salmon) {
    *salmon = summon(world, "salmon -11 0 0");
    int raven = summon(world, "raven 2 1 0");
    await_state(world, raven, "rising", 120);
    return raven;
}

TEST(left_alone_by_a_lake_a_raven_catches_and_eats_a_salmon) {
    Scenario world = lakeside();
    int salmon = 0, raven = raven_at_its_meal(&world, &salmon);
    run(&world, "tick 90");
    assert_string_equal(doing(&world, salmon), "seized");
    assert_true(position_of(&world, salmon).y > 4);
    assert_near(vec3_distance(position_of(&world, salmon), position_of(&world, raven)), 0.27, 0.01);
    await_state(&world, raven, "eating", 40);
    run(&world, "tick 30");
    assert_true(senses_on_ground(world.sim, ref(&world, raven)));
    Buffer notes = {0};
    machine_notes(world.sim, ref(&world, raven), &notes);
    assert_string_equal(notes.items, "eating");
    VEC_FREE(&notes);
    await_state(&world, raven, "resting", 20);
    assert_false(exists(&world, salmon));
    await_state(&world, raven, "circling", 20);
    run(&world, "tick 150");
    assert_true(position_of(&world, raven).y > 8);
    scenario_end(&world);
}

TEST(a_raven_eats_away_from_people_and_swoops_at_one_who_kicks_it) {
    Scenario world = lakeside();
    int person = player_at(&world, "Ada", -2, 1, 0), salmon = 0,
        raven = raven_at_its_meal(&world, &salmon);
    await_state(&world, raven, "eating", 40);
    assert_true(level_gap(&world, raven, person) > 6.5);
    run(&world, "tick 30");
    walk_up_and(&world, "kick", person, raven);
    await_state(&world, raven, "swooping", 4);
    assert_true(position_of(&world, raven).y > 4);
    assert_string_equal(doing(&world, salmon), "stranded");
    run(&world, "tick 90");
    assert_true(damage_of(&world, person) > 0);
    scenario_end(&world);
}

TEST(salmon_keep_to_the_water_but_beach_themselves_and_flop_back) {
    Scenario world = lakeside();
    int first = summon(&world, "salmon -11 0 0 6"), beached = 0;
    for (int tick = 0; !beached; tick++) {
        assert_true(tick < 300 * TICKS_PER_SECOND);
        sim_tick(world.sim);
        for (int salmon = first; salmon < first + 6; salmon++) {
            assert_true(tick > 1200 || senses_in_water(world.sim, ref(&world, salmon)));
            beached = strcmp(doing(&world, salmon), "stranded") == 0 ? salmon : beached;
        }
    }
    assert_near(position_of(&world, beached).y, 1, 0.01);
    await_state(&world, beached, "swimming", 30);
    assert_true(senses_in_water(world.sim, ref(&world, beached)));
    scenario_end(&world);
}

TEST(a_salmon_is_punted_and_caught_with_bare_hands) {
    Scenario world = lakeside();
    int person = player_at(&world, "Ada", 20, 1, 0),
        salmon = entity_in(run(&world, "spawn creatures/salmon 16 1 0"));
    await_state(&world, salmon, "stranded", 1);
    walk_up_and(&world, "kick", person, salmon);
    await_state(&world, salmon, "stranded", 3);
    assert_true(position_of(&world, salmon).x < 12.5);
    await_state(&world, salmon, "swimming", 60);
    run(&world, "tick 60");
    put_at(&world, salmon, -11, 0.4, 0); // clear of the bank, which could hide it
    walk_up_and(&world, "use", person, salmon);
    assert_false(exists(&world, salmon));
    assert_contains(json_text(run(&world, "inventory %d", person)), "salmon");
    scenario_end(&world);
}

TEST(frogs_have_several_colours_and_hop_and_croak) {
    Scenario world = lakeside();
    int frog = summon(&world, "frog 20 1 0 30");
    Table colours = {0};
    for (int i = 0; i < 30; i++) {
        const ModelLook *look = model_of(world.sim->entities, ref(&world, frog + i));
        assert_present(look);
        table_count(&colours, int3_key(look->tint), true);
    }
    assert_int_equal(colours.count, 6);
    table_free(&colours);
    await_state(&world, frog, "croaking", 120);
    await_state(&world, frog, "hopping", 60);
    double highest = 0;
    for (int tick = 0; tick < 60; tick++, sim_tick(world.sim))
        highest = MAX(highest, position_of(&world, frog).y);
    assert_near(highest, 1.4, 0.1);
    scenario_end(&world);
}

TEST(hogs_root_and_keep_together_and_all_charge_when_one_is_struck) {
    Scenario world = lakeside();
    int hog = summon(&world, "hog 30 1 0 4");
    await_state(&world, hog, "ambling", 60);
    await_state(&world, hog, "rooting", 10);
    run(&world, "tick 6000");
    assert_true(vec3_distance(position_of(&world, hog), vec3(30.5, 1, 0.5)) > 1);
    for (int i = 1; i < 4; i++)
        assert_true(level_gap(&world, hog, hog + i) < 12);
    int person = player_at(&world, "Ada", 60, 1, 60);
    walk_up_and(&world, "swing", person, hog);
    run(&world, "tick 45");
    for (int i = 0; i < 4; i++)
        assert_true(senses_target(world.sim, ref(&world, hog + i)).id == (EntityId)person);
    run(&world, "tick 90");
    assert_true(damage_of(&world, person) >= 36);
    scenario_end(&world);
}

TEST(a_hog_warns_before_it_charges_and_a_step_aside_avoids_it) {
    Scenario world = lakeside();
    int hog = summon(&world, "hog 30 1 0"), person = player_at(&world, "Ada", 33, 1, 0.5);
    await_state(&world, hog, "warning", 1);
    await_state(&world, hog, "charging", 4);
    put_at(&world, person, 33, 1, 3);
    await_state(&world, hog, "winded", 3);
    assert_near(damage_of(&world, person), 0, 0);
    scenario_end(&world);
}

TEST(the_dead_leave_their_loot) {
    static const char *const kinds[][2] = {
        {"hog", "hide"}, {"raven", "feather"}, {"wolf", "fang"}, {"frog", "meat"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Scenario world = lakeside();
        int creature = entity_in(run(&world, "time 0\nspawn creatures/%s 9 1 0", kinds[i][0]));
        health_hurt(world.sim, ref(&world, creature), 1000);
        assert_string_equal(doing(&world, creature), "dead");
        await_state(&world, creature, "gone", 3);
        assert_int_equal(count_tagged(&world, kinds[i][1]), 1);
        scenario_end(&world);
    }
}

TEST(a_wolf_hunts_by_night_keeps_from_fire_and_light_and_leaves_at_dawn) {
    static const char *const guards[] = {"campfire", "lantern"};
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        Scenario world = lakeside();
        int person = player_at(&world, "Ada", 20, 1, 0),
            guard = entity_in(run(&world, "time 22\nspawn %s 21 1 0", guards[i])),
            wolf = summon(&world, "wolf 44 1 9");
        double nearest = INFINITY;
        for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++, sim_tick(world.sim))
            nearest = MIN(nearest, level_gap(&world, wolf, person));
        assert_true(nearest > 4 && nearest < 12);
        run(&world, "remove %d\ntick 300", guard);
        assert_true(damage_of(&world, person) >= 40);
        run(&world, "time 6.1\ntick 200");
        assert_true(level_gap(&world, wolf, person) > 20);
        await_state(&world, wolf, "gone", 10);
        scenario_end(&world);
    }
}

// Four blocks a side, with a window, turned by that yaw. Returns its door, which is on its north.
static int build_hut(Scenario *world, Vec3 middle, double yaw) {
    int door = 0;
    for (int i = 0; i <= 8; i++) {
        int side = i / 2 % 4;
        double turn = fmod(yaw + 90 * side, 360);
        Vec3 at = vec3_add(middle, vec3_facing(vec3(i % 2 ? 1 : -1, 0, -2), yaw_direction(turn)));
        const char *piece = !i ? "door_wall" : i == 8 ? "door" : i == 4 ? "window_wall" : "wall";
        door = entity_in(run(
            world, "spawn pieces/%s 0 1 0 {\"place\": {\"position\": [%f, 1, %f], \"yaw\": %f}}",
            piece, at.x, at.z, turn));
    }
    return door;
}

TEST(a_wolf_goes_round_a_hut_and_in_at_its_door_but_only_when_that_is_open) {
    for (int yaw = 0; yaw < 360; yaw += 45 + 2 * (yaw > 90)) {
        Scenario world = lakeside();
        Vec3 middle = vec3(30 + yaw / 360.0, 1, yaw / 500.0),
             behind = vec3_add(middle, vec3_scale(yaw_direction(yaw), -12));
        int person = player_at(&world, "Ada", middle.x, 1, middle.z),
            door = build_hut(&world, middle, yaw),
            wolf = entity_in(
                run(&world, "time 22\nspawn creatures/wolf %d 1 %d", (int)behind.x, (int)behind.z));
        Vec3 by_wall = vec3_add(middle, vec3_scale(yaw_direction(yaw + 90), 1.55));
        put_at(&world, person, by_wall.x, 1, by_wall.z);
        run(&world, "tick 900");
        assert_near(damage_of(&world, person), 0, 0);
        put_at(&world, wolf, behind.x, 1, behind.z);
        run(&world, "send %d use\ntick 450", door);
        if (damage_of(&world, person) == 0)
            fail_msg("at yaw %d the wolf is %s", yaw, doing(&world, wolf));
        scenario_end(&world);
    }
}

TEST(a_way_goes_round_blocks_and_water_through_a_gap_and_up_steps) {
    Scenario world = lakeside();
    run(&world,
        "fill 10 1 -9 10 3 9 stone\nfill 10 1 4 10 2 4 nothing\nfill 12 -2 -2 13 0 6 water\n"
        "fill 16 1 -2 20 1 2 stone\nfill 18 2 -2 20 2 2 stone\nspawn trees/oak 7 1 2");
    int walker =
        entity_in(run(&world, "spawn crew 4 1 0 {\"mind\": {}, \"steer\": {\"mode\": \"go\", "
                              "\"speed\": 4, \"spot\": [19.5, 3, 0.5]}}"));
    for (int tick = 0; tick < 360; tick++, sim_tick(world.sim))
        assert_false(senses_in_water(world.sim, ref(&world, walker)));
    assert_near(vec3_distance(position_of(&world, walker), vec3(19.5, 3, 0.5)), 0, 1);
    scenario_end(&world);
}

TEST(sight_is_stopped_by_walls_and_not_by_grass) {
    Scenario world = lakeside();
    int hog = summon(&world, "hog 30 1 0"), person = player_at(&world, "Ada", 33, 1, 0.5);
    Vec3 at = position_of(&world, hog);
    run(&world, "fill 31 1 0 32 1 0 tall_grass");
    assert_int_equal(senses_threat(world.sim, ref(&world, hog), at), person);
    int wall = entity_in(run(&world, "spawn pieces/wall 31 1 0 {\"place\": {\"yaw\": 90}}"));
    assert_int_equal(senses_threat(world.sim, ref(&world, hog), at), 0);
    run(&world, "remove %d\nfill 31 1 0 31 2 0 stone", wall);
    assert_int_equal(senses_threat(world.sim, ref(&world, hog), at), 0);
    scenario_end(&world);
}

static Scenario open_planet(Host *host, const char *save, const char *recording) {
    Error error;
    assert_ok(host_open(host, &(Options){.world = "planet", .record = recording}, save, 3, &error),
              &error);
    return (Scenario){.console = {.sim = host->sim, .admin = true}, .sim = host->sim};
}

// Returns the player.
static int fill_with_life(Scenario *world) {
    Int3 at = vec3_cell(players_spawn_place(world->sim).position);
    int person = player_at(world, "Ada", at.x, at.y + 1, at.z);
    run(world, "time 18\nset %d {\"health\": null}\nfill %d %d %d %d %d %d water", person, at.x + 4,
        at.y - 3, at.z - 5, at.x + 14, at.y - 1, at.z + 5);
    static const char *const kinds[] = {"salmon", "raven", "frog", "hog", "wolf"};
    run(world, "tick 400");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        run(world, "summon creatures/%s %d %d %d 8", kinds[i], at.x + 3, at.y, at.z);
    return person;
}

TEST(loading_goes_on_as_if_never_stopped_and_the_recording_verifies) {
    Host steady_host, host;
    const char *path = test_path("life.save"), *recording = test_path("life.rec");
    Scenario steady = open_planet(&steady_host, NULL, recording),
             stopping = open_planet(&host, path, NULL);
    int person = fill_with_life(&steady);
    fill_with_life(&stopping);
    for (int round = 0; round < 12; round++) {
        run(&steady, "walk %d %d 20\ntick 83", person, round * 29);
        run(&stopping, "walk %d %d 20\ntick 83", person, round * 29);
        assert_int_equal(sim_hash(steady.sim), sim_hash(stopping.sim));
        assert_true(transplant(stopping.sim, stopping.sim->content, &(Error){""}));
    }
    assert_true(count_tagged(&steady, "creature") > 30);
    uint64_t hash = sim_hash(steady.sim);
    hosted_close(&steady_host, &steady);
    hosted_close(&host, &stopping);

    Error error;
    assert_ok(replayed_hash(recording, test_content(), &error) == hash, &error);
}

TEST(a_save_keeps_a_raven_in_flight_with_its_catch) {
    Host steady_host, host;
    const char *path = test_path("raven.save");
    Scenario worlds[] = {open_planet(&steady_host, NULL, NULL), open_planet(&host, path, NULL)};
    int raven = 0, salmon = 0;
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        run(&worlds[i], "fill -40 96 -40 40 100 40 stone\nfill -8 98 -8 8 100 8 water");
        salmon = summon(&worlds[i], "salmon 0 100 0");
        raven = summon(&worlds[i], "raven 10 101 0");
        run(&worlds[i], "summon creatures/frog 12 101 0 5\nsummon creatures/hog 20 101 0 3");
        await_state(&worlds[i], raven, "landing", 120);
    }
    hosted_close(&host, &worlds[1]);
    worlds[1] = open_planet(&host, path, NULL);
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        await_state(&worlds[i], salmon, "gone", 60);
    assert_int_equal(sim_hash(worlds[0].sim), sim_hash(worlds[1].sim));
    hosted_close(&steady_host, &worlds[0]);
    hosted_close(&host, &worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_by_a_lake_a_raven_catches_and_eats_a_salmon),
        cmocka_unit_test(a_raven_eats_away_from_people_and_swoops_at_one_who_kicks_it),
        cmocka_unit_test(salmon_keep_to_the_water_but_beach_themselves_and_flop_back),
        cmocka_unit_test(a_salmon_is_punted_and_caught_with_bare_hands),
        cmocka_unit_test(frogs_have_several_colours_and_hop_and_croak),
        cmocka_unit_test(hogs_root_and_keep_together_and_all_charge_when_one_is_struck),
        cmocka_unit_test(a_hog_warns_before_it_charges_and_a_step_aside_avoids_it),
        cmocka_unit_test(the_dead_leave_their_loot),
        cmocka_unit_test(a_wolf_hunts_by_night_keeps_from_fire_and_light_and_leaves_at_dawn),
        cmocka_unit_test(a_wolf_goes_round_a_hut_and_in_at_its_door_but_only_when_that_is_open),
        cmocka_unit_test(a_way_goes_round_blocks_and_water_through_a_gap_and_up_steps),
        cmocka_unit_test(sight_is_stopped_by_walls_and_not_by_grass),
        cmocka_unit_test(loading_goes_on_as_if_never_stopped_and_the_recording_verifies),
        cmocka_unit_test(a_save_keeps_a_raven_in_flight_with_its_catch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
