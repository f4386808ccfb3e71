#include "base/random.h"
#include "client/arms/trigger.h"
#include "rules/arms/projectiles.h"
#include "rules/arms/trails.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "sim/players.h"
#include "store/recording.h"
#include "store/save.h"
#include "support/hosted.h"
#include "support/party.h"
#include "support/station.h"
#include "support/wildlife.h"
#include "world/collide.h"

#include <stdio.h>

// Keeps the last few strikes.
typedef struct {
    Observer observer;
    int count;
    Strike strikes[16];
} Witness;

static void witness_told(Observer *self, Audience audience, const FieldTable *type,
                         const void *details) {
    (void)audience;
    Witness *witness = (Witness *)self;
    if (type == &strike_fields)
        witness->strikes[witness->count++ % (int)COUNT_OF(witness->strikes)] =
            *(const Strike *)details;
}

static void witness_start(Witness *witness, Scenario *world) {
    *witness = (Witness){.observer = {.tell = witness_told}};
    sim_observe(world->sim, &witness->observer);
}

static double damage_of(const Scenario *world, int entity) {
    return health_of(world->sim->entities, sim_find(world->sim, (EntityId)entity))->damage;
}

static bool is_prone(const Scenario *world, int entity) {
    return entity_has(world->sim->entities, sim_find(world->sim, (EntityId)entity), &prone_fields);
}

static int armed_at(Scenario *world, const char *cell, const char *gun) {
    int person = spawn(world, "crew %s", cell);
    run(world, "give %d %s 1\nhold %d %s", person, gun, person, gun);
    return person;
}

// It makes a projectile that sets out from there in the next tick.
static int launch(Scenario *world, const char *shot, Place place, const char *fields) {
    Int3 cell = vec3_cell(place.position);
    return spawn(world,
                 "shots/%s %d %d %d {'place': {'position': [%.17g, %.17g, %.17g], 'yaw': %.17g, "
                 "'pitch': %.17g}, 'projectile': {%s}}",
                 shot, cell.x, cell.y, cell.z, place.position.x, place.position.y, place.position.z,
                 place.yaw, place.pitch, fields);
}

static int rounds_in(Scenario *world, int person, const char *key) {
    return (int)number_at(run(world, "rounds %d", person), key);
}

TEST(a_bullet_through_a_window_vents_the_room) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 0 1 5 0 1 5 glass");
    int person = armed_at(&world, "6 1 5", "pistol");
    run(&world, "face %d 0.5 1.5 8.5\nshoot %d\ntick 60", person, person);
    assert_near(kpa_at(&world, "6 1 5"), 101.3, 0.5);
    run(&world, "face %d 0.5 1.5 5.5\nshoot %d\ntick 600", person, person);
    assert_string_equal(block_at(&world, 0, 1, 5), "nothing");
    assert_true(kpa_at(&world, "9 1 9") < 1);
    assert_near(kpa_at(&world, "15 1 5"), 101.3, 0.5);
    scenario_end(&world);
}

TEST(it_takes_time_drops_and_is_spent_at_its_range) {
    Scenario world = scenario_start(NULL, "void");
    int bullet = launch(&world, "bullet", (Place){vec3(0, 50, 0), 90, 0}, "");
    run(&world, "tick 15");
    assert_near(position_of(&world, bullet).x, 110 * 0.5, 1e-6);
    assert_near(position_of(&world, bullet).y, 50 - 9.8 * 0.5 * 0.5 / 2, 1e-6);
    run(&world, "tick 7");
    assert_false(exists(&world, bullet));
    scenario_end(&world);
}

TEST(what_it_is_and_what_it_meets_decide_whether_it_passes) {
    static const struct {
        const char *shot, *wall, *left;
        bool is_pane, passes;
    } cases[] = {{"bullet", "hull", "hull", false, false},
                 {"bullet", "planks", "planks", false, true},
                 {"pellet", "planks", "planks", false, false},
                 {"bullet", "glass", "nothing", true, true},
                 {"rifle_bullet", "reinforced_glass", "nothing", false, true},
                 {"beam", "reinforced_glass", "reinforced_glass", false, true},
                 {"beam", "planks", "planks", false, false},
                 {"dart", "glass", "glass", true, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scenario world = two_rooms(NULL);
        run(&world, cases[i].is_pane ? "pane 4 1 5 west %s" : "fill 4 1 5 4 1 5 %s", cases[i].wall);
        int behind = spawn(&world, "crew 6 1 5");
        launch(&world, cases[i].shot, (Place){vec3(2, 1.5, 5.5), 90, 0}, "");
        run(&world, "tick 6");
        const Grid *grid = world.sim->grid;
        CellValue left = cases[i].is_pane ? grid_pane(grid, int3(4, 1, 5), FACE_WEST)
                                          : grid_get(grid, PLANE_BLOCK, int3(4, 1, 5));
        assert_string_equal(grid_name(grid, PLANE_BLOCK, left), cases[i].left);
        assert_int_equal(damage_of(&world, behind) > 0, cases[i].passes);
        scenario_end(&world);
    }
}

TEST(a_rifle_goes_through_a_body_and_weaker_for_it_and_a_pistol_does_not) {
    for (int is_rifle = 0; is_rifle < 2; is_rifle++) {
        Scenario world = two_rooms(NULL);
        int first = spawn(&world, "crew 4 1 5"), second = spawn(&world, "crew 6 1 5");
        launch(&world, is_rifle ? "rifle_bullet" : "bullet", (Place){vec3(2, 1.5, 5.5), 90, 0}, "");
        run(&world, "tick 3");
        assert_near(damage_of(&world, first), is_rifle ? 24 : 26, 0.5);
        assert_near(damage_of(&world, second), is_rifle ? 12 : 0, 0.5);
        scenario_end(&world);
    }
}

TEST(it_glances_off_hull_at_a_shallow_angle_with_half_its_force) {
    Scenario world = two_rooms(NULL);
    Witness witness;
    witness_start(&witness, &world);
    int unlucky = spawn(&world, "crew 9 1 1");
    launch(&world, "bullet", (Place){vec3(1.5, 1.5, 1.7), 80, 0}, "");
    run(&world, "tick 6");
    assert_int_equal(witness.count, 2);
    assert_int_equal(witness.strikes[0].fate, FATE_GLANCED);
    assert_near(witness.strikes[0].position.z, 1, 1e-9);
    assert_near(damage_of(&world, unlucky), 13, 0.5);
    launch(&world, "bullet", (Place){vec3(1.5, 1.5, 1.7), 60, 0}, "");
    run(&world, "tick 6");
    assert_int_equal(witness.count, 3);
    assert_int_equal(witness.strikes[2].fate, FATE_STOPPED);
    scenario_end(&world);
}

TEST(a_bullet_sets_off_a_fuel_tank_and_a_dart_does_not) {
    Scenario world = two_rooms(NULL);
    int tank = spawn(&world, "fuel_tank 6 1 5");
    launch(&world, "dart", (Place){vec3(2, 1.5, 5.5), 90, 0}, "");
    run(&world, "tick 30");
    assert_true(exists(&world, tank));
    launch(&world, "bullet", (Place){vec3(2, 1.5, 5.5), 90, 0}, "");
    run(&world, "tick 30");
    assert_false(exists(&world, tank));
    scenario_end(&world);
}

TEST(a_turned_wall_sends_a_ricochet_off_at_the_same_angle) {
    Scenario world = scenario_start(NULL, "void");
    Witness witness;
    witness_start(&witness, &world);
    spawn(&world, "pieces/wall 0 0 0 {'place': {'yaw': 8}}");
    int bullet = launch(&world, "bullet", (Place){vec3(-3, 1, 0.5), 90, 0}, "'drop': 0");
    run(&world, "tick 2");
    assert_int_equal(witness.count, 1);
    const Flight *flight = flight_of(world.sim->entities, sim_find(world.sim, (EntityId)bullet));
    assert_present(flight);
    assert_near(direction_yaw(flight->velocity), 90 + 2 * 8, 0.1);
    scenario_end(&world);
}

// It hears of offences as a family of its own, after the game's.
static int offences[OFFENCE_VANDALISM + 1];

static void count_offence(Sim *sim, const Offence *offence) {
    (void)sim;
    offences[offence->kind] += offence->culprit != 0;
}

TEST(gunfire_a_wound_and_a_broken_window_are_offences) {
    static const Family listener = {.offended = count_offence};
    VEC(const Family *) rules = {0};
    for (Rulebook family = game_rules; *family; family++)
        VEC_PUSH(&rules, *family);
    VEC_PUSH(&rules, &listener);
    VEC_PUSH(&rules, NULL);
    Scenario world = two_rooms(NULL);
    world.sim->rules = rules.items;
    int person = armed_at(&world, "2 1 5", "pistol");
    run(&world, "spawn crew 6 1 5\npane 4 1 5 west glass\nface %d 6.5 1.5 5.5\nshoot %d\ntick 3",
        person, person);
    assert_int_equal(offences[OFFENCE_GUNFIRE], 1);
    assert_int_equal(offences[OFFENCE_VANDALISM], 1);
    assert_int_equal(offences[OFFENCE_ASSAULT], 1);
    scenario_end(&world);
    VEC_FREE(&rules);
}

enum { YARD = 24 };
typedef VEC(Box) Boxes;

static double nearest_on(const Sim *sim, const Boxes *boxes, Vec3 from, Vec3 direction) {
    double nearest = INFINITY;
    VEC_EACH (box, boxes)
        nearest = fmin(nearest, collide_ray_box(*box, from, direction));
    TABLE_EACH (entry, &sim->solids.by_entity) {
        const Solid *solid = entry->pointer;
        for (size_t i = 0; i < solid->count; i++)
            nearest = fmin(nearest, slab_ray(&solid->slabs[i], from, direction));
    }
    return nearest;
}

// Tries every chord of the parabola against everything. Fails if it meets nothing in the ticks.
static bool reference_end(const Sim *sim, const Boxes *boxes, Place start, double speed, int ticks,
                          Vec3 *end) {
    Vec3 from = start.position;
    for (int tick = 1; tick <= ticks; tick++) {
        double time = tick * TICK_SECONDS;
        Vec3 to = vec3_add(start.position,
                           vec3_scale(look_direction(start.yaw, start.pitch), speed * time));
        to.y -= sim->kind->gravity * time * time / 2;
        double length = vec3_distance(from, to);
        double nearest = nearest_on(sim, boxes, from, vec3_scale(vec3_sub(to, from), 1 / length));
        if (nearest <= length) {
            *end = vec3_mix(from, to, nearest / length);
            return true;
        }
        from = to;
    }
    return false;
}

static void clutter_yard(Scenario *world, Random *random, Boxes *boxes) {
    static const char *const things[] = {"airlock", "thin_door",   "crew",
                                         "locker",  "pieces/wall", "pieces/roof_steep"};
    static const char *const sides[] = {"west", "bottom", "north"};
    run(world, "fill -1 -1 -1 %d 6 %d hull\nfill 0 0 0 %d 5 %d nothing", YARD, YARD, YARD - 1,
        YARD - 1);
    for (int i = 0; i < 220; i++) {
        Int3 at = {0};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            at.on[axis] = random_between(random, 0, axis == AXIS_Y ? 5 : YARD - 1);
        if (i < 60) {
            run(world, "fill %d %d %d %d %d %d hull", at.x, at.y, at.z, at.x, at.y, at.z);
            VEC_PUSH(boxes, box_of_cells((Cells){at, at}));
        } else if (i < 180) {
            run(world, "pane %d %d %d %s glass", at.x, at.y, at.z, sides[i % 3]);
            VEC_PUSH(boxes, box_of_face(at, face_towards((Axis)(i % 3), false)));
        } else {
            int made = spawn(world, "%s %d 0 %d {'place': {'yaw': %d}}", things[i % 6], at.x, at.z,
                             i % 6 < 4 ? 0 : random_between(random, 0, 359));
            if (i % 6 < 4)
                VEC_PUSH(boxes, sim_body_box(world->sim, sim_find(world->sim, (EntityId)made)));
        }
    }
    Cells inside = {int3(0, 0, 0), int3(YARD - 1, 5, YARD - 1)};
    for (Face face = 0; face < FACE_COUNT; face++) {
        Box wall = box_of_cells(inside);
        Axis axis = face_axis(face);
        wall.min.on[axis] = wall.max.on[axis] =
            (face_sign(face) > 0 ? wall.max : wall.min).on[axis];
        VEC_PUSH(boxes, wall);
    }
}

TEST(at_any_speed_it_ends_where_a_plain_search_of_everything_says) {
    static const double speeds[] = {9, 30, 110, 700, 6000};
    Scenario world = scenario_start(NULL, "void");
    Random random = 8;
    Boxes boxes = {0};
    Witness witness;
    clutter_yard(&world, &random, &boxes);
    witness_start(&witness, &world);
    int by_struck[STRUCK_ARMOUR + 1] = {0};
    for (int i = 0; i < 1000; i++) {
        Place start = {0};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            start.position.on[axis] = random_real(&random) * (axis == AXIS_Y ? 2 : YARD);
        start.yaw = 360 * random_real(&random);
        start.pitch = 30 * random_real(&random) - 10;
        if (nearest_on(world.sim, &boxes, start.position, vec3(0, 1, 0)) == 0)
            continue;
        Vec3 end = {0};
        assert_true(reference_end(world.sim, &boxes, start, speeds[i % 5], 90, &end));
        char fields[96];
        snprintf(fields, sizeof fields, "'speed': %g, 'damage': 0, 'power': 0, 'ricochets': false",
                 speeds[i % 5]);
        witness.count = 0;
        for (int bullet = launch(&world, "bullet", start, fields); exists(&world, bullet);)
            projectiles_step(world.sim);
        assert_int_equal(witness.count, 1);
        assert_near(vec3_distance(witness.strikes[0].position, end), 0, 1e-3); // told coarsely
        by_struck[witness.strikes[0].struck]++;
    }
    assert_true(by_struck[STRUCK_BLOCK] > 300 && by_struck[STRUCK_THING] > 50 &&
                by_struck[STRUCK_FLESH] > 5);
    VEC_FREE(&boxes);
    scenario_end(&world);
}

TEST(nothing_slips_out_by_an_edge_or_a_corner_even_a_billion_blocks_out) {
    enum { FAR = 1000000000 };
    Scenario world = scenario_start(NULL, "void");
    Witness witness;
    witness_start(&witness, &world);
    // Its six walls touch only at their edges.
    Cells room = cells_around(int3(FAR, 0, FAR), 1);
    BOX_EACH (cell, cells_grow(room, 1))
        if (cells_distance(room, cell) == 1)
            run(&world, "fill %d %d %d %d %d %d reinforced_hull", cell.x, cell.y, cell.z, cell.x,
                cell.y, cell.z);
    static const double pitches[] = {0, 45, -45, 35.264389682754654, -35.264389682754654, 90};
    for (int i = 0; i < 6 * 16 * 2; i++) {
        Place start = {vec3(FAR + 0.5, 0.5, FAR + 0.5), 22.5 * (i % 16), pitches[i / 16 % 6]};
        witness.count = 0;
        launch(&world, "rifle_bullet", start, i < 96 ? "'drop': 0" : "'drop': 0, 'speed': 15");
        run(&world, "tick 20");
        assert_in_range(witness.count, 1, 5);
        const Strike *last = &witness.strikes[witness.count - 1];
        assert_int_equal(last->fate, FATE_STOPPED);
        assert_true(
            box_meets(box_grow(box_of_cells(room), 1e-5), (Box){last->position, last->position}));
    }
    scenario_end(&world);
}

TEST(reloading_moves_rounds_takes_time_and_makes_none) {
    Scenario world = two_rooms(NULL);
    int person = armed_at(&world, "5 1 5", "pistol");
    assert_contains(refuse(&world, "reload %d", person), "full");
    run(&world, "shoot %d", person);
    assert_contains(refuse(&world, "shoot %d", person), "not ready");
    run(&world, "give %d rifle_magazine 1", person);
    assert_contains(refuse(&world, "reload %d", person), "nothing to reload");
    run(&world, "give %d pistol_magazine 2\nreload %d\ntick 40", person, person);
    assert_contains(refuse(&world, "shoot %d", person), "reloading");
    run(&world, "hold %d rifle_magazine\ntick 10", person);
    assert_contains(refuse(&world, "shoot %d", person), "not holding a gun");
    run(&world, "hold %d pistol\ntick 60", person);
    assert_int_equal(rounds_in(&world, person, "rounds"), 11);
    for (int fired = 1; fired < 36; fired++) {
        if (fired % 5 == 0 && rounds_in(&world, person, "spare"))
            run(&world, "reload %d\ntick 45", person);
        assert_int_equal(rounds_in(&world, person, "rounds") + rounds_in(&world, person, "spare"),
                         36 - fired);
        run(&world, "shoot %d\ntick 8", person);
    }
    assert_contains(refuse(&world, "shoot %d", person), "empty");
    assert_int_equal(count_tagged(&world, "pistol_magazine"), 0);
    scenario_end(&world);
}

TEST(however_often_it_is_asked_a_gun_keeps_its_rate) {
    Scenario world = two_rooms(NULL);
    int person = armed_at(&world, "5 1 5", "rifle"), fired = 0;
    for (int i = 0; i < 3 * 60; i++) {
        fired += submit_shoot(world.sim, (Shoot){.entity = (EntityId)person}, NULL, &(Error){""});
        if (i % 3 == 2)
            sim_tick(world.sim);
    }
    assert_int_equal(fired, 60 / 4 + 1);
    scenario_end(&world);
}

TEST(a_taser_stuns_and_fills_by_itself_and_a_laser_needs_a_recharger) {
    Scenario world = two_rooms(NULL);
    int guard = armed_at(&world, "2 1 5", "taser"), thief = armed_at(&world, "8 1 5", "laser");
    int recharger = spawn(&world, "recharger 9 1 5");
    run(&world, "face %d 8.5 2.5 9.5\nshoot %d\nface %d 8.5 1.5 5.5\nshoot %d", thief, thief, guard,
        guard);
    assert_false(is_prone(&world, thief));
    run(&world, "tick 220");
    assert_true(is_prone(&world, thief));
    assert_true(damage_of(&world, thief) < 2);
    assert_int_equal(rounds_in(&world, guard, "rounds"), 3);
    run(&world, "tick 400");
    assert_false(is_prone(&world, thief));
    assert_int_equal(rounds_in(&world, guard, "rounds"), 4);
    run(&world, "hold %d laser\nface %d 9.5 1.1 5.5\ndo %d Recharge\ntick 150", thief, thief,
        thief);
    assert_int_equal(rounds_in(&world, thief, "rounds"), 11);
    run(&world, "send %d power_on\ndo %d Recharge\ntick 150", recharger, thief);
    assert_int_equal(rounds_in(&world, thief, "rounds"), 12);
    scenario_end(&world);
}

TEST(blows_wound_people_and_a_baton_knocks_them_down) {
    Scenario world = two_rooms(NULL);
    int guard = armed_at(&world, "4 1 5", "sundries/knife"),
        thief = armed_at(&world, "5 1 5", "pistol");
    run(&world, "face %d 5.5 1.5 5.5\nswing %d", guard, guard);
    assert_near(damage_of(&world, thief), 12, 0.01);
    assert_false(is_prone(&world, thief));
    run(&world, "give %d baton 1\nhold %d baton\ntick 10\nswing %d\ntick 1", guard, guard, guard);
    assert_true(is_prone(&world, thief));
    assert_contains(refuse(&world, "shoot %d", thief), "stunned");
    scenario_end(&world);
}

TEST(armour_lessens_the_wound_and_keeps_a_rifle_bullet_from_passing) {
    Scenario world = two_rooms(NULL);
    Witness witness;
    witness_start(&witness, &world);
    int guard = spawn(&world, "crew 4 1 5 {'container': {'starts_with': ['armour_vest']}, "
                              "'place': {'yaw': 270}}");
    int behind = spawn(&world, "crew 6 1 5");
    launch(&world, "rifle_bullet", (Place){vec3(2, 1.5, 5.5), 90, 0}, "'piercing': 0");
    run(&world, "tick 3");
    assert_int_equal(witness.strikes[0].struck, STRUCK_ARMOUR);
    assert_in_range(damage_of(&world, guard), 1, 16);
    assert_near(damage_of(&world, behind), 0, 0);
    scenario_end(&world);
}

TEST(a_shot_creature_is_hurt_and_turns_on_the_shooter) {
    Scenario world = meadow_start();
    int hunter = player_at(&world, "Ann", 0.5, 1, 0.5), hog = spawn(&world, "creatures/hog 8 1 0");
    run(&world, "give %d pistol 1\nhold %d pistol\nface %d 8.5 1.4 0.5\nshoot %d\ntick 3", hunter,
        hunter, hunter, hunter);
    assert_true(damage_of(&world, hog) > 20);
    assert_string_equal(doing(&world, hog), "bristling");
    scenario_end(&world);
}

// Someone runs south along X 9.5, seven blocks in front of a player with a gun.
typedef struct {
    int shooter, runner;
} Chase;

static Chase chase_start(Scenario *world, int shooter, const char *gun) {
    put_at(world, shooter, 2.5, 1, 5.5);
    run(world, "give %d %s 1\nhold %d %s", shooter, gun, shooter, gun);
    return (Chase){shooter, spawn(world, "crew 9 1 1")};
}

static void chase_on(Scenario *world, Chase chase, int ticks) {
    for (int i = 0; i < ticks; i++) {
        Error error;
        Walk walk = {(EntityId)chase.runner, .forward = 1, .run = true, .yaw = 180};
        assert_ok(submit_walk(world->sim, walk, NULL, &error), &error);
        sim_tick(world->sim);
    }
}

// The shooter aims at where the runner is, and the shot comes `late` ticks after.
static bool late_shot_hits(int late, bool says_when) {
    Scenario world = two_rooms(NULL);
    Chase chase = chase_start(&world, player_at(&world, "Ann", 2.5, 1, 5.5), "laser");
    chase_on(&world, chase, 20);
    int seen = (int)world.sim->state.tick;
    run(&world, "face %d 9.5 1.5 %f", chase.shooter, position_of(&world, chase.runner).z);
    chase_on(&world, chase, late);
    run(&world, "shoot %d %d", chase.shooter, says_when ? seen : 0);
    bool hits = damage_of(&world, chase.runner) > 0;
    run(&world, "tick 60");
    assert_null(entities_first(world.sim->entities, &trail_fields).slot);
    scenario_end(&world);
    return hits;
}

TEST(a_late_shot_is_judged_by_what_was_seen_within_a_bound) {
    assert_true(late_shot_hits(0, false));
    assert_false(late_shot_hits(6, false));
    assert_true(late_shot_hits(6, true));
    assert_true(late_shot_hits(REWIND_LIMIT, true));
    assert_false(late_shot_hits(REWIND_LIMIT + 4, true));
}

static void finish_chase(Scenario *world, Chase chase, int seen) {
    run(world, "shoot %d %d\ntick 5", chase.shooter, seen);
    assert_true(damage_of(world, chase.runner) > 0);
}

TEST(a_save_and_a_recording_keep_what_is_in_flight_and_what_can_be_rewound) {
    Error error;
    Scenario world = two_rooms(NULL);
    Save *save = save_open(test_path("arms.save"), &error);
    assert_ok(save, &error);
    save_adopt(save, world.sim);
    world.console.save = save;
    Chase chase = chase_start(&world, player_at(&world, "Ann", 2.5, 1, 5.5), "laser");
    int other = armed_at(&world, "12 1 1", "shotgun");
    chase_on(&world, chase, 20);
    int seen = (int)world.sim->state.tick;
    run(&world, "face %d 9.5 1.5 %f", chase.shooter, position_of(&world, chase.runner).z);
    chase_on(&world, chase, 6);
    run(&world, "give %d shotgun_shells 1\nface %d 21 1.5 1\nshoot %d\nreload %d\nsave", other,
        other, other, other);
    assert_int_equal(count_tagged(&world, "shots/pellet"), 8);
    world.console.save = NULL;
    save_close(save);

    Recorder *recorder = recorder_start(test_path("arms.rec"), world.sim, &(Strings){0}, &error);
    assert_ok(recorder, &error);
    finish_chase(&world, chase, seen);
    assert_ok(recorder_finish(recorder, &error), &error);
    uint64_t hash = sim_hash(world.sim);
    scenario_end(&world);
    assert_int_equal(replayed_hash(test_path("arms.rec"), test_content(), &error), hash);

    save = save_open(test_path("arms.save"), &error);
    assert_ok(save, &error);
    Sim *loaded = save_load(save, game_rules, test_content(), &error);
    assert_ok(loaded, &error);
    world = scenario_of(loaded);
    finish_chase(&world, chase, seen);
    assert_int_equal(sim_hash(loaded), hash);
    save_close(save);
    scenario_end(&world);
}

TEST(a_player_on_a_slow_link_hits_whom_they_see_and_is_told_so) {
    Party *party = party_start(two_rooms(NULL), 4);
    Scenario *world = &party->world;
    Guest *guest = party_join(party, "ann", "Ann");
    Connection *connection = guest->connection;
    relay_set_delay(guest->relay, 0.06, 0);
    Chase chase = chase_start(world, (int)connection->self, "laser");
    party_wait(party, 3);
    Trigger trigger = {0};
    assert_int_equal(trigger_readout(&trigger, connection).rounds, 12);
    run(world, "set %d {\"motion\": {\"wish\": [0, 0, 4.8]}}", chase.runner);
    party_wait(party, 1);

    double seen = connection_shown_tick(connection);
    EntityRef runner = sim_find(connection->sim, (EntityId)chase.runner);
    Vec3 drawn = tracks_pose(&connection->tracks, runner.id, seen,
                             place_of(connection->sim->entities, runner))
                     .position;
    assert_true(position_of(world, chase.runner).z - drawn.z > 0.5);
    connection->controls.yaw = direction_yaw(vec3_sub(drawn, position_of(world, chase.shooter)));
    tidings_clear(&connection->news);
    assert_true(trigger_pull(&trigger, connection));
    trigger_update(&trigger, connection, false, seen, FRAME_SECONDS);
    assert_int_equal(trigger_readout(&trigger, connection).rounds, 11);
    party_wait(party, 0.7);
    trigger_update(&trigger, connection, false, seen, 0.7);
    assert_near(connection->controls.pitch, 0, 1e-9);
    assert_true(damage_of(world, chase.runner) > 20);
    assert_int_equal(trigger_readout(&trigger, connection).rounds, 11);
    int wounds = 0;
    VEC_EACH (tiding, &connection->news)
        wounds += tiding->type == &strike_fields &&
                  ((const Strike *)tiding->record.bytes)->struck == STRUCK_FLESH;
    assert_int_equal(wounds, 1);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_through_a_window_vents_the_room),
        cmocka_unit_test(it_takes_time_drops_and_is_spent_at_its_range),
        cmocka_unit_test(what_it_is_and_what_it_meets_decide_whether_it_passes),
        cmocka_unit_test(a_rifle_goes_through_a_body_and_weaker_for_it_and_a_pistol_does_not),
        cmocka_unit_test(it_glances_off_hull_at_a_shallow_angle_with_half_its_force),
        cmocka_unit_test(a_bullet_sets_off_a_fuel_tank_and_a_dart_does_not),
        cmocka_unit_test(a_turned_wall_sends_a_ricochet_off_at_the_same_angle),
        cmocka_unit_test(gunfire_a_wound_and_a_broken_window_are_offences),
        cmocka_unit_test(at_any_speed_it_ends_where_a_plain_search_of_everything_says),
        cmocka_unit_test(nothing_slips_out_by_an_edge_or_a_corner_even_a_billion_blocks_out),
        cmocka_unit_test(reloading_moves_rounds_takes_time_and_makes_none),
        cmocka_unit_test(however_often_it_is_asked_a_gun_keeps_its_rate),
        cmocka_unit_test(a_taser_stuns_and_fills_by_itself_and_a_laser_needs_a_recharger),
        cmocka_unit_test(blows_wound_people_and_a_baton_knocks_them_down),
        cmocka_unit_test(armour_lessens_the_wound_and_keeps_a_rifle_bullet_from_passing),
        cmocka_unit_test(a_shot_creature_is_hurt_and_turns_on_the_shooter),
        cmocka_unit_test(a_late_shot_is_judged_by_what_was_seen_within_a_bound),
        cmocka_unit_test(a_save_and_a_recording_keep_what_is_in_flight_and_what_can_be_rewound),
        cmocka_unit_test(a_player_on_a_slow_link_hits_whom_they_see_and_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
