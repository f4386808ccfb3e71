#include "rules/cinematics/spellbound.h"
#include "rules/health/health.h"
#include "rules/hunters/hunters.h"
#include "rules/minds/senses.h"
#include "rules/vehicles/gear.h"
#include "sim/hash.h"
#include "sim/machine.h"
#include "store/transplant.h"
#include "support/crew.h"
#include "support/hosted.h"
#include "support/wildlife.h"

// A cave 56 across and 20 high about the origin, whose bed is at Y = 2, and a pilot in a stock
// submarine in it.
typedef struct {
    Scenario world;
    int pilot, craft;
} Dive;

static EntityRef ref(const Dive *dive, int entity) {
    return sim_find(dive->world.sim, (EntityId)entity);
}

static void put_craft(Dive *dive, double x, double y, double z) {
    put_at(&dive->world, dive->craft, x, y, z);
}

static Dive dive_in(Scenario world) {
    run(&world, "fill -29 1 -29 28 22 28 sea_rock\nfill -28 2 -28 27 21 27 nothing");
    Dive dive = {.pilot = player_at(&world, "Ada", 0, 10, 24)};
    run(&world, "tick 31");
    dive.world = world;
    dive.craft = (int)vehicles_of(world.sim, ref(&dive, dive.pilot)).id;
    assert_int_not_equal(dive.craft, 0);
    put_craft(&dive, 0.5, 10, 24.5);
    return dive;
}

static Dive dive_start(void) {
    return dive_in(scenario_start(NULL, "dive"));
}

static int foe(Dive *dive, const char *what) {
    return entity_in(run(&dive->world, "spawn foes/%s", what));
}

static double damage_of(const Dive *dive, int entity) {
    const Health *health = health_of(dive->world.sim->entities, ref(dive, entity));
    assert_present(health);
    return health->damage;
}

static double gap_to(const Dive *dive, int entity, Vec3 point) {
    return vec3_distance(position_of(&dive->world, entity), point);
}

static int first_tagged(const Dive *dive, const char *name) {
    const Sim *sim = dive->world.sim;
    NameId tag = 0;
    assert_true(names_find(&sim->content->names[KIND_TAG], slice_of(name), &tag));
    int first = 0;
    for (Cursor each = entities_with(sim->entities, &health_fields); cursor_next(&each);)
        if (!first && machine_has_tag(sim, each.entity, tag) && !health_dead(sim, each.entity))
            first = (int)each.entity.id;
    return first;
}

TEST(mines_tick_before_they_burst_and_set_each_other_off) {
    Dive dive = dive_start();
    int near = foe(&dive, "mine 0 10 12"), far = foe(&dive, "mine 12 10 0");
    foe(&dive, "mine 0 10 8");
    foe(&dive, "mine 0 10 4");
    run(&dive.world, "fire %d mine\ntick 60", dive.pilot);
    assert_false(exists(&dive.world, near));
    assert_int_equal(count_tagged(&dive.world, "mine"), 1);
    assert_near(damage_of(&dive, dive.craft), 0, 0);
    put_craft(&dive, 12.5, 10, 3.5);
    await_state(&dive.world, far, "ticking", 1);
    run(&dive.world, "tick 28");
    assert_near(damage_of(&dive, dive.craft), 0, 0);
    await_state(&dive.world, far, "gone", 1);
    assert_near(damage_of(&dive, dive.craft), 27, 3);
    int drifter = foe(&dive, "drifter 12 15 -4");
    await_state(&dive.world, drifter, "homing", 1);
    await_state(&dive.world, drifter, "gone", 6);
    assert_true(damage_of(&dive, dive.craft) > 38);
    scenario_end(&dive.world);
}

TEST(each_attack_is_told_beforehand_and_lands_on_a_pilot_who_sits_still) {
    static const struct {
        const char *spawn, *warning;
        double damage;
    } kinds[] = {{"eel 0 12 17", "coiling", 14},
                 {"shark 0 14 10", "squaring", 18},
                 {"jelly 0 10 21", "swelling", 3},
                 {"angler 0 8 18", "gaping", 24},
                 {"crab 0 2 16", "rearing", 8},
                 {"nipper 0 10 16", "chattering", 2},
                 {"turret 0 2 8", "aiming", 4},
                 {"drone 0 10 12 {\"place\": {\"yaw\": 180}}", "aiming", 10}};
    Dive dive = dive_start();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        run(&dive.world, "tick 60\nset %d {\"health\": {\"damage\": 0}}", dive.craft);
        put_craft(&dive, 0.5, 10, 24.5);
        int attacker = foe(&dive, kinds[i].spawn);
        await_state(&dive.world, attacker, kinds[i].warning, 12);
        run(&dive.world, "tick 22");
        assert_near(damage_of(&dive, dive.craft), 0, 0);
        WITHIN(&dive.world, 3, damage_of(&dive, dive.craft) > 0);
        assert_near(damage_of(&dive, dive.craft), kinds[i].damage, 0.01);
        run(&dive.world, "attack %d foe 12", dive.pilot);
        await_state(&dive.world, attacker, "gone", 2);
        assert_true(damage_of(&dive, dive.craft) < 50);
        vehicles_resupply(dive.world.sim, ref(&dive, dive.craft));
    }
    assert_true(count_tagged(&dive.world, "sample") > 0);
    scenario_end(&dive.world);
}

TEST(an_eel_holds_a_craft_and_backs_into_its_hole_and_a_jelly_drains_one) {
    Dive dive = dive_start();
    run(&dive.world, "fill -4 6 8 4 14 16 sea_rock\nfill 0 10 13 1 11 16 nothing");
    int eel = foe(&dive, "eel 0 10 16 {\"place\": {\"yaw\": 180}}");
    Vec3 hole = position_of(&dive.world, eel);
    const Entities *entities = dive.world.sim->entities;
    WITHIN(&dive.world, 3, upkeep_of(entities, ref(&dive, dive.craft))->held > 0);
    assert_true(gap_to(&dive, eel, hole) > 4);
    put_craft(&dive, 20.5, 10, 20.5);
    await_state(&dive.world, eel, "lurking", 5);
    assert_true(gap_to(&dive, eel, hole) < 1);
    await_state(&dive.world, foe(&dive, "jelly 20 10 17"), "spent", 2);
    run(&dive.world, "tick");
    assert_near(upkeep_of(entities, ref(&dive, dive.craft))->battery_used, 12, 0.5);
    scenario_end(&dive.world);
}

TEST(a_move_aside_avoids_a_charge_and_a_steady_course_does_not_avoid_a_led_shot) {
    Dive dive = dive_start();
    put_craft(&dive, 0.5, 10, 0.5);
    int shark = foe(&dive, "shark 0 10 -10");
    await_state(&dive.world, shark, "squaring", 8);
    Vec3 at = position_of(&dive.world, shark);
    run(&dive.world, "aim %d %d 10 %d\ntick 20\nthrust %d 50 0 1 0", dive.pilot, (int)at.x,
        (int)at.z, dive.pilot);
    await_state(&dive.world, shark, "winded", 1);
    assert_near(damage_of(&dive, dive.craft), 0, 0);
    run(&dive.world, "remove %d\ntick 60", shark);
    put_craft(&dive, -14.5, 10, 0.5);
    await_state(&dive.world, foe(&dive, "turret 0 2 -10"), "aiming", 3);
    run(&dive.world, "aim %d 27 10 0\nthrust %d 90", dive.pilot, dive.pilot);
    assert_true(damage_of(&dive, dive.craft) >= 8);
    scenario_end(&dive.world);
}

TEST(a_crab_keeps_to_the_bed_and_is_soft_only_from_behind_or_above) {
    static const struct {
        Vec3 from;
        double damage;
    } sides[] = {{{{0.5, 3, -9}}, 2}, {{{0.5, 3, 9}}, 40}, {{{0.5, 11, -6}}, 40}};
    Dive dive = dive_start();
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        put_craft(&dive, sides[i].from.x, sides[i].from.y, sides[i].from.z);
        int crab = foe(&dive, "crab 0 2 0");
        run(&dive.world, "tick\nfire %d crab\ntick 30", dive.pilot);
        assert_near(damage_of(&dive, crab), sides[i].damage, 0.01);
        assert_near(position_of(&dive.world, crab).y, 2, 0.01);
        run(&dive.world, "remove %d", crab);
    }
    scenario_end(&dive.world);
}

TEST(a_nest_keeps_up_its_swarm_which_goes_with_it) {
    Dive dive = dive_start();
    int nest = foe(&dive, "nest 0 2 14");
    run(&dive.world, "tick 260");
    assert_int_equal(count_tagged(&dive.world, "nipper"), 6);
    run(&dive.world, "remove %d\ntick 190", first_tagged(&dive, "nipper"));
    assert_int_equal(count_tagged(&dive.world, "nipper"), 6);
    run(&dive.world, "attack %d nest 20\ntick 60", dive.pilot);
    assert_false(exists(&dive.world, nest));
    assert_int_equal(count_tagged(&dive.world, "nipper"), 0);
    scenario_end(&dive.world);
}

TEST(a_drone_follows_its_route_over_a_wall_and_sees_only_ahead) {
    Dive dive = dive_start();
    static const Int3 points[] = {{{-12, 4, -22}}, {{12, 4, -22}}, {{12, 16, -8}}};
    run(&dive.world, "fill 0 2 -28 1 9 -12 sea_rock");
    for (size_t i = 0; i < COUNT_OF(points); i++)
        run(&dive.world,
            "spawn foes/mine %d %d %d {\"mind\": null, \"line_point\": {\"line\": \"beat\", "
            "\"order\": %zu}}",
            points[i].x, points[i].y, points[i].z, i);
    int drone = foe(&dive, "drone -15 4 -22 {\"patrol\": {\"route\": \"beat\"}}");
    for (size_t i = 0; i <= COUNT_OF(points); i++)
        WITHIN(&dive.world, 20,
               gap_to(&dive, drone, cell_foot(points[i % COUNT_OF(points)])) < 2.1);
    run(&dive.world, "set %d {\"steer\": {\"leash\": 5}}\ntick 12", drone);
    Vec3 there = position_of(&dive.world, drone);
    put_craft(&dive, there.x, there.y, there.z + 3);
    await_state(&dive.world, drone, "alerted", 1);
    put_craft(&dive, 0.5, 10, 24.5);
    run(&dive.world, "remove %d", drone);
    drone = foe(&dive, "drone 0 10 14");
    assert_int_equal(senses_prey(dive.world.sim, ref(&dive, drone)), 0);
    run(&dive.world, "set %d {\"place\": {\"yaw\": 170}}", drone);
    await_state(&dive.world, drone, "aiming", 4);
    assert_near(gap_to(&dive, drone, position_of(&dive.world, dive.craft)), 12, 2);
    scenario_end(&dive.world);
}

TEST(foes_ignore_a_wreck_go_home_round_rock_and_doze_with_no_player_near) {
    Dive dive = dive_start();
    int shark = foe(&dive, "shark 0 10 6");
    await_state(&dive.world, shark, "circling", 1);
    run(&dive.world, "wound %d brute 100", dive.craft);
    await_state(&dive.world, shark, "patrolling", 1);
    vehicles_repair(dive.world.sim, ref(&dive, dive.craft));
    put_craft(&dive, 0.5, 10, 34);
    run(&dive.world, "fill -8 2 -6 8 16 -5 sea_rock");
    put_at(&dive.world, shark, 0.5, 10, -12);
    await_state(&dive.world, shark, "roaming", 20);
    assert_true(gap_to(&dive, shark, vec3(0.5, 10, 6.5)) < 1.5);
    put_craft(&dive, 0.5, 10, 100);
    run(&dive.world, "tick 40");
    Vec3 left = position_of(&dive.world, shark);
    run(&dive.world, "tick 90");
    assert_near(gap_to(&dive, shark, left), 0, 0);
    assert_null(motion_of(dive.world.sim->entities, ref(&dive, shark)));
    assert_null(timer_of(dive.world.sim->entities, ref(&dive, shark)));
    put_craft(&dive, 0.5, 10, 24);
    WITHIN(&dive.world, 5, gap_to(&dive, shark, left) > 1);
    scenario_end(&dive.world);
}

TEST(a_mine_lets_be_what_watches_a_cinematic) {
    Dive dive = dive_start();
    int mine = foe(&dive, "mine 0 10 22");
    assert_int_equal(senses_prey(dive.world.sim, ref(&dive, mine)), dive.craft);
    spellbound_add(dive.world.sim->entities, ref(&dive, dive.craft));
    assert_int_equal(senses_prey(dive.world.sim, ref(&dive, mine)), 0);
    scenario_end(&dive.world);
}

typedef enum { PILOT_SITS, PILOT_MOVES, PILOT_SHIELDS } Tactic;

static int phase_of(const Dive *dive, int boss) {
    const Boss *state = boss_of(dive->world.sim->entities, ref(dive, boss));
    assert_present(state);
    return state->phase;
}

static bool is_being_rammed(const Dive *dive) {
    const Attack *blow =
        attack_of(dive->world.sim->entities, ref(dive, first_tagged(dive, "boss")));
    return blow && blow->armed;
}

// One tick of firing at whatever can be hurt. One who moves goes from side to side.
static void fight_on(Dive *dive, Tactic tactic) {
    Sim *sim = dive->world.sim;
    EntityRef quarry = ref(dive, first_tagged(dive, "exposed"));
    const Place *place = place_of(sim->entities, ref(dive, dive->pilot));
    Vec3 way = quarry.slot ? gear_lead(sim, ref(dive, dive->craft), quarry)
                           : look_direction(place->yaw, 0);
    Walk walk = {
        .entity = (EntityId)dive->pilot, .yaw = direction_yaw(way), .pitch = direction_pitch(way)};
    if (tactic == PILOT_MOVES)
        walk.right = sim->state.tick / 100 % 2 ? 1 : -1;
    Error refusal;
    assert_ok(submit_walk(sim, walk, NULL, &refusal), &refusal);
    if (quarry.slot)
        submit_operate(sim, (Operate){walk.entity, OPERATE_FIRE, walk.yaw, walk.pitch, 0}, NULL,
                       &refusal);
    if (tactic == PILOT_SHIELDS && is_being_rammed(dive))
        submit_operate(sim, (Operate){.entity = walk.entity, .kind = OPERATE_SHIELD}, NULL,
                       &refusal);
    sim_tick(sim);
}

// Until one of the two is beaten. Returns whether that is the boss.
static bool fight(Dive *dive, int boss, Tactic tactic) {
    Sim *sim = dive->world.sim;
    put_craft(dive, 0.5, 10, 8.5);
    if (tactic == PILOT_SHIELDS)
        run(&dive->world, "set %d {\"vehicle\": {\"shield\": 4}}", dive->craft);
    int phase = 0;
    for (int tick = 0;
         !health_dead(sim, ref(dive, boss)) && !vehicles_wrecked(sim, ref(dive, dive->craft));
         tick++) {
        assert_true(tick < 180 * TICKS_PER_SECOND);
        assert_in_range(phase_of(dive, boss), phase, phase + 1);
        phase = phase_of(dive, boss);
        fight_on(dive, tactic);
    }
    assert_int_equal(phase, 3);
    return health_dead(sim, ref(dive, boss));
}

static const char *const bosses[] = {"dredger 0 10 -8 {\"place\": {\"yaw\": 180}}",
                                     "leviathan 0 10 -2 {\"place\": {\"yaw\": 180}}"};

TEST(a_pilot_who_sits_loses_in_the_last_phase_and_the_boss_starts_again) {
    for (size_t i = 0; i < COUNT_OF(bosses); i++) {
        Dive dive = dive_start();
        int boss = foe(&dive, bosses[i]);
        assert_false(fight(&dive, boss, PILOT_SITS));
        run(&dive.world, "tick 45");
        assert_int_equal(phase_of(&dive, boss), 0);
        assert_near(damage_of(&dive, boss), 0, 0);
        assert_int_equal(count_tagged(&dive.world, "foe"), 1 + count_tagged(&dive.world, "coil"));
        vehicles_repair(dive.world.sim, ref(&dive, dive.craft));
        await_state(&dive.world, boss, "first", 10);
        scenario_end(&dive.world);
    }
}

TEST(a_pilot_who_moves_or_shields_wins_and_the_wiring_is_signalled) {
    for (size_t i = 0; i < 2 * COUNT_OF(bosses); i++) {
        Dive dive = dive_start();
        int boss = foe(&dive, bosses[i / 2]);
        int gate =
            entity_in(run(&dive.world, "spawn gate 26 2 26 {\"wiring\": {\"channel\": \"boss\"}}"));
        assert_true(fight(&dive, boss, i % 2 ? PILOT_SHIELDS : PILOT_MOVES));
        assert_string_equal(doing(&dive.world, gate), "open");
        WITHIN(&dive.world, 20, !exists(&dive.world, boss) && !first_tagged(&dive, "foe"));
        assert_int_equal(count_tagged(&dive.world, "treasure"), 1);
        scenario_end(&dive.world);
    }
}

TEST(the_leviathans_coils_pass_harm_on_and_its_wardens_stop_it) {
    Dive dive = dive_start();
    put_craft(&dive, 0.5, 10, 8.5);
    int boss = foe(&dive, bosses[1]);
    await_state(&dive.world, boss, "first", 1);
    assert_int_equal(count_tagged(&dive.world, "coil"), 8);
    run(&dive.world, "wound %d brute 700\ntick", first_tagged(&dive, "coil"));
    assert_near(damage_of(&dive, boss), 350, 0);
    await_state(&dive.world, boss, "shielded", 3);
    for (int left = 3; left; left--) {
        run(&dive.world, "wound %d brute 10\ntick 7", boss);
        assert_near(damage_of(&dive, boss), 350, 0);
        run(&dive.world, "wound %d brute 40", first_tagged(&dive, "warden"));
    }
    run(&dive.world, "tick 7\nwound %d brute 10", boss);
    assert_near(damage_of(&dive, boss), 360, 0);
    scenario_end(&dive.world);
}

TEST(a_fight_goes_on_after_loading_as_if_never_stopped_and_its_recording_verifies) {
    Host hosts[2];
    const char *recording = test_path("fight.rec");
    Dive dives[] = {dive_in(hosted_open(&hosts[0], "dive", NULL, NULL, recording)),
                    dive_in(hosted_open(&hosts[1], "dive", NULL, NULL, NULL))};
    static const char *const kinds[] = {"leviathan 0 10 0", "nest 5 2 16", "shark -9 9 9",
                                        "drone 9 9 20", "drifter 0 14 16"};
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++)
        foe(&dives[i % 2], kinds[i / 2]);
    for (int round = 0; round < 8; round++) {
        for (int tick = 0; tick < 2 * 41; tick++)
            fight_on(&dives[tick % 2], PILOT_MOVES);
        assert_int_equal(sim_hash(hosts[0].sim), sim_hash(hosts[1].sim));
        assert_true(transplant(hosts[1].sim, hosts[1].sim->content, &(Error){""}));
    }
    assert_true(damage_of(&dives[0], dives[0].craft) > 0);
    uint64_t hash = hosted_close(&hosts[0], &dives[0].world);
    hosted_close(&hosts[1], &dives[1].world);
    Error error;
    assert_ok(replayed_hash(recording, test_content(), &error) == hash, &error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mines_tick_before_they_burst_and_set_each_other_off),
        cmocka_unit_test(each_attack_is_told_beforehand_and_lands_on_a_pilot_who_sits_still),
        cmocka_unit_test(an_eel_holds_a_craft_and_backs_into_its_hole_and_a_jelly_drains_one),
        cmocka_unit_test(
            a_move_aside_avoids_a_charge_and_a_steady_course_does_not_avoid_a_led_shot),
        cmocka_unit_test(a_crab_keeps_to_the_bed_and_is_soft_only_from_behind_or_above),
        cmocka_unit_test(a_nest_keeps_up_its_swarm_which_goes_with_it),
        cmocka_unit_test(a_drone_follows_its_route_over_a_wall_and_sees_only_ahead),
        cmocka_unit_test(foes_ignore_a_wreck_go_home_round_rock_and_doze_with_no_player_near),
        cmocka_unit_test(a_mine_lets_be_what_watches_a_cinematic),
        cmocka_unit_test(a_pilot_who_sits_loses_in_the_last_phase_and_the_boss_starts_again),
        cmocka_unit_test(a_pilot_who_moves_or_shields_wins_and_the_wiring_is_signalled),
        cmocka_unit_test(the_leviathans_coils_pass_harm_on_and_its_wardens_stop_it),
        cmocka_unit_test(
            a_fight_goes_on_after_loading_as_if_never_stopped_and_its_recording_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
