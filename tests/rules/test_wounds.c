// Body parts, armour, bleeding, medicine, handcuffs and dragging.
#include "rules/hands/hands.h"
#include "rules/health/appetite.h"
#include "rules/health/dragging.h"
#include "rules/health/plight.h"
#include "rules/health/stains.h"
#include "rules/health/wounds.h"
#include "sim/machine.h"
#include "support/hosted.h"
#include "support/party.h"
#include "support/station.h"

static EntityRef ref(const Scenario *world, int entity) {
    return sim_find(world->sim, (EntityId)entity);
}

static double health(Scenario *world, int entity, const char *key) {
    return number_at(run(world, "health %d", entity), key);
}

static double brute_on(Scenario *world, int entity, const char *part) {
    return number_at(json_get(json_get(run(world, "health %d", entity), "parts"), part), "brute");
}

static bool is(const Scenario *world, int entity, const char *tag) {
    NameId id = 0;
    assert_true(names_find(&world->sim->content->names[KIND_TAG], slice_of(tag), &id));
    return machine_has_tag(world->sim, ref(world, entity), id);
}

static size_t count_of(Scenario *world, const char *tag) {
    return json_object_array_length(json_get(run(world, "find %s", tag), "entities"));
}

static bool order(Scenario *world, int person, int target, const char *event, Error *error) {
    Order act = {(EntityId)person, ORDER_ACT, .target = (EntityId)target};
    assert_true(names_find(&world->sim->content->names[KIND_EVENT], slice_of(event), &act.event));
    return submit_order(world->sim, act, NULL, error);
}

// `tool` may be NULL. It returns once the work is over.
static void act(Scenario *world, int person, int target, const char *event, const char *tool) {
    Error error;
    if (tool)
        run(world, "give %d %s 1\nhold %d %s", person, tool, person, tool);
    assert_ok(order(world, person, target, event, &error), &error);
    while (work_of(world->sim->entities, ref(world, person)))
        run(world, "tick 1");
}

// At that height above their feet, and that far to the south of their middle.
static double shoot(Scenario *world, int by, int victim, double height, double aside, Wound wound) {
    wound.aimed = true;
    wound.point = vec3_add(position_of(world, victim), vec3(-0.3, height, aside));
    wound.by = (EntityId)by;
    return health_wound(world->sim, ref(world, victim), wound);
}

static double stride_of(Scenario *world, int person) {
    run(world, "walk %d 90 10", person);
    double before = position_of(world, person).x;
    run(world, "walk %d 90 15", person);
    double after = position_of(world, person).x;
    run(world, "set %d {\"place\": {\"position\": [1.5, 1, 9.5]}}", person);
    return after - before;
}

TEST(armour_changes_a_wound_on_the_parts_that_it_covers) {
    Scenario world = two_rooms(NULL);
    int gunman = spawn(&world, "crew 1 1 5"), bare = spawn(&world, "crew 5 1 5");
    int clad = spawn(&world, "crew 7 1 5 {'container': {'starts_with': ['armour_vest']}}");
    Wound bullet = {HARM_BRUTE, .damage = 18};
    assert_near(shoot(&world, gunman, bare, 0.5, 0, bullet), 0, 0);
    assert_near(shoot(&world, gunman, clad, 0.5, 0, bullet), 0.6, 1e-9);
    assert_near(brute_on(&world, bare, "torso"), 18, 0);
    assert_near(brute_on(&world, clad, "torso"), 7.2, 0);
    assert_true(is(&world, bare, "bleeding") && !is(&world, clad, "bleeding"));

    shoot(&world, gunman, clad, 0.85, 0, bullet);
    assert_near(brute_on(&world, clad, "head"), 18, 0);
    run(&world, "set %d {\"place\": {\"yaw\": 270}}", clad);
    shoot(&world, gunman, clad, 0.5, 0.25, bullet);
    shoot(&world, gunman, clad, 0.1, -0.1, bullet);
    assert_near(brute_on(&world, clad, "left_arm"), 18, 0);
    assert_near(brute_on(&world, clad, "right_leg"), 18, 0);
    bullet.piercing = 0.5;
    assert_near(shoot(&world, gunman, clad, 0.5, 0, bullet), 0.3, 1e-9);

    run(&world, "heal %d\ngive %d armour_vest 1\nwound %d burn 10 torso", bare, bare, bare);
    assert_near(health(&world, bare, "burn"), 10, 0); // carried is not worn
    assert_contains(refuse(&world, "wound %d brute 5 wings", bare), "has no wings");
    scenario_end(&world);
}

TEST(cuts_bleed_until_bandaged_and_the_blood_is_mopped_up) {
    Scenario world = two_rooms(NULL);
    int gunman = spawn(&world, "crew 8 1 5"), victim = spawn(&world, "crew 9 1 5");
    shoot(&world, gunman, victim, 0.5, 0, (Wound){HARM_BRUTE, .damage = 40});
    assert_int_equal(count_of(&world, "blood"), 2);
    int floor = victim + 1, wall = victim + 2;
    assert_near(position_of(&world, floor).y, 1, 0.02);
    assert_near(position_of(&world, wall).x, 11, 0.02);
    run(&world, "tick 300");
    assert_near(health(&world, victim, "suffocation"), 7.55, 0.01);
    assert_near(health(&world, victim, "brute"), 40, 0.01);

    act(&world, victim, victim, "bandage", "bandage");
    assert_near(health(&world, victim, "bleeding"), 0, 0);
    assert_near(health(&world, victim, "brute"), 15, 0.01);
    assert_int_equal(amount_at(run(&world, "inventory %d", victim), "items", "bandage"), 0);
    assert_false(order(&world, gunman, floor, "mop", &(Error){""}));
    act(&world, gunman, floor, "mop", "sundries/mop");
    act(&world, victim, wall, "mop", "sundries/mop");
    assert_int_equal(count_of(&world, "stain"), 0);
    run(&world, "tick 1800");
    assert_near(health(&world, victim, "damage"), 0, 0);
    assert_null(injuries_of(world.sim->entities, ref(&world, victim)));
    scenario_end(&world);
}

TEST(stains_are_bounded_and_go_with_their_block) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 299 0 0 hull");
    int person = spawn(&world, "crew 0 1 0");
    for (int x = 0; x < 300; x++)
        run(&world,
            "set %d {\"place\": {\"position\": [%d.5, 1, 0.5]}}\nwound %d brute 9 head\nheal %d",
            person, x, person, person);
    assert_int_equal(count_of(&world, "blood"), STAIN_LIMIT);
    run(&world, "fill 100 0 0 149 0 0 nothing\ntick 30");
    assert_int_equal(count_of(&world, "blood"), STAIN_LIMIT - 50);
    scenario_end(&world);
}

TEST(hurt_legs_limp_and_the_stunned_and_unconscious_do_nothing) {
    Scenario world = two_rooms(NULL);
    int person = spawn(&world, "crew 1 1 9");
    double whole = stride_of(&world, person);
    run(&world, "wound %d burn 30 left_leg", person);
    assert_near(stride_of(&world, person), 0.75 * whole, 1e-6);
    act(&world, person, person, "numb", "painkiller");
    assert_near(stride_of(&world, person), whole, 1e-6);
    run(&world, "wound %d burn 30 left_leg", person);
    assert_near(stride_of(&world, person), 0.5 * whole, 1e-6);

    run(&world, "heal %d\ntick 30\ngive %d wood 2\nhold %d wood", person, person, person);
    health_wound(world.sim, ref(&world, person), (Wound){.stun = 2});
    assert_contains(refuse(&world, "drop %d", person), "stunned");
    assert_near(stride_of(&world, person), 0, 0);
    run(&world, "tick 36\ndrop %d\nwound %d toxin 160", person, person);
    assert_true(is(&world, person, "unconscious") && is(&world, person, "casualty"));
    assert_contains(refuse(&world, "drop %d", person), "unconscious");
    assert_false(body_of(world.sim->entities, ref(&world, person))->solid);
    run(&world, "tick 660");
    assert_true(health_is_able(world.sim, ref(&world, person)));
    assert_true(body_of(world.sim->entities, ref(&world, person))->solid);

    run(&world, "wound %d toxin 40\ntick 330\nuse %d", person, person);
    assert_string_equal(state_of(&world, person), "dead");
    scenario_end(&world);
}

TEST(damage_that_is_only_a_number_becomes_bruises_and_things_keep_theirs) {
    Scenario world = two_rooms(NULL);
    int person = spawn(&world, "crew 1 1 9 {'health': {'damage': 160}}");
    int chair = spawn(&world, "chair 5 1 5"), hog = spawn(&world, "creatures/hog 7 1 5");
    assert_near(brute_on(&world, person, "torso"), 64, 0);
    run(&world, "tick 30\nwound %d burn 15\nwound %d brute 20 legs", chair, hog);
    assert_true(is(&world, person, "unconscious"));
    assert_near(health(&world, chair, "damage"), 15, 0);
    assert_null(json_get(world.result, "parts"));
    assert_contains(text_at(run(&world, "health %d", hog), "plight"), "\"bleeding\",");
    assert_contains(text_at(world.result, "plight"), "limping");
    scenario_end(&world);
}

TEST(a_prisoner_is_cuffed_led_through_a_door_and_struggles_free) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 11 1 5 11 1 5 nothing");
    int door = spawn(&world, "airlock 11 1 5");
    int guard = spawn(&world, "crew 10 1 3"), prisoner = spawn(&world, "crew 10 1 2");
    Error error;
    run(&world, "send %d power_on\ngive %d handcuffs 1\nhold %d handcuffs", door, guard, guard);
    assert_false(order(&world, guard, prisoner, "drag", &error));
    assert_false(order(&world, guard, guard, "cuff", &error));
    assert_ok(order(&world, guard, prisoner, "cuff", &error), &error);
    run(&world, "tick 25\nwalk %d 270 8\ntick 60", prisoner);
    assert_false(is(&world, prisoner, "cuffed"));
    act(&world, guard, prisoner, "cuff", NULL);
    assert_true(is(&world, prisoner, "cuffed"));
    assert_false(order(&world, prisoner, door, "use", &error));
    assert_contains(error.message, "handcuffed");

    act(&world, guard, prisoner, "drag", NULL);
    assert_false(order(&world, prisoner, prisoner, "struggle", &error));
    static const int legs[][2] = {{180, 22}, {90, 23}, {0, 35}, {180, 60}};
    run(&world, "send %d open\ntick 30", door);
    for (size_t leg = 0; leg < COUNT_OF(legs); leg++) {
        for (int tick = 0; tick < legs[leg][1] * 4 / 3; tick++) {
            run(&world, "walk %d %d 1", guard, legs[leg][0]);
            Cells cells =
                box_cells(box_grow(sim_body_box(world.sim, ref(&world, prisoner)), -0.01));
            BOX_EACH (cell, cells)
                assert_false(grid_solid(world.sim->grid, cell));
            assert_true(vec3_distance(position_of(&world, guard), position_of(&world, prisoner)) <
                        1.2);
        }
        run(&world, "tick 20");
    }
    assert_true(position_of(&world, prisoner).x > 12 && position_of(&world, guard).z > 7);
    act(&world, guard, prisoner, "let_go", NULL);
    assert_null(dragging_of(world.sim->entities, ref(&world, guard)));
    act(&world, guard, prisoner, "uncuff", NULL);
    assert_int_equal(amount_at(run(&world, "inventory %d", guard), "items", "handcuffs"), 1);
    run(&world, "hold %d handcuffs", guard);
    act(&world, guard, prisoner, "cuff", NULL);
    run(&world, "use %d\ntick 2600", prisoner);
    assert_true(is(&world, prisoner, "cuffed"));
    run(&world, "tick 200");
    assert_true(health_is_able(world.sim, ref(&world, prisoner)));
    scenario_end(&world);
}

static void rescue(Scenario *world) {
    run(world, "fill 0 0 0 11 3 11 hull\nfill 1 1 1 10 2 10 nothing\nair fill 5 1 5\n"
               "spawn crew 3 1 5\nspawn crew 2 1 5\nspawn medical_bed 8 1 6\n"
               "wound 2 brute 60 torso\nwound 2 burn 200\ntick 60");
    assert_true(is(world, 2, "dead") && is(world, 2, "revivable"));
    act(world, 1, 2, "revive", "defibrillator");
    assert_true(is(world, 2, "casualty") && !is(world, 2, "dead") && !is(world, 2, "revivable"));
    act(world, 1, 2, "drag", NULL);
    run(world, "walk 1 90 40");
}

TEST(the_dead_are_revived_and_nursed_alike_across_a_save_and_in_a_replay) {
    Host steady_host, host;
    const char *path = test_path("ward.save"), *recording = test_path("ward.rec");
    Scenario worlds[] = {hosted_open(&steady_host, "void", NULL, NULL, recording),
                         hosted_open(&host, "void", NULL, path, NULL)};
    rescue(&worlds[0]);
    rescue(&worlds[1]);
    hosted_close(&host, &worlds[1]);
    worlds[1] = hosted_open(&host, "void", NULL, path, NULL);
    for (Scenario *world = worlds; world < worlds + COUNT_OF(worlds); world++) {
        run(world, "walk 1 90 30\ntick 20");
        act(world, 1, 3, "lay", NULL);
        assert_near(position_of(world, 2).y, 1.25, 0.01);
        assert_false(is(world, 2, "casualty") || order(world, 1, 3, "use", &(Error){""}));
        run(world, "tick 3000");
        assert_near(health(world, 2, "damage"), 0, 0);
        assert_near(position_of(world, 2).y, 1, 0.01);
        run(world, "give 2 wood 1\nhold 2 wood\ndrop 2");
    }
    uint64_t hash = hosted_close(&steady_host, &worlds[0]);
    assert_int_equal(hosted_close(&host, &worlds[1]), hash);
    assert_int_equal(replayed_hash(recording, test_content(), &(Error){""}), hash);
}

TEST(fouled_water_makes_people_ill_and_antitoxin_cures_them) {
    Scenario world = two_rooms(NULL);
    int person = spawn(&world, "crew 4 1 5 {'appetite': {'thirst': 80}}");
    int sink = spawn(&world, "sink 5 1 5"), cabinet = spawn(&world, "fixtures/medicine 4 1 4");
    act(&world, person, sink, "drink", NULL);
    assert_near(appetite_of(world.sim->entities, ref(&world, person))->thirst, 80, 0);
    run(&world, "fluid %d set water 32", sink);
    act(&world, person, sink, "drink", NULL);
    assert_near(appetite_of(world.sim->entities, ref(&world, person))->thirst, 10, 0);
    assert_false(is(&world, person, "ill"));
    run(&world, "fluid %d set sewage 32", sink);
    act(&world, person, sink, "drink", NULL);
    run(&world, "tick 900");
    assert_true(is(&world, person, "ill") && is(&world, person, "wounded"));
    assert_near(health(&world, person, "toxin"), 12, 0.01);
    assert_int_equal(count_of(&world, "vomit"), 1);

    act(&world, person, cabinet, "take_antitoxin", NULL);
    assert_false(order(&world, person, cabinet, "take_antitoxin", &(Error){""}));
    run(&world, "hold %d antitoxin", person);
    act(&world, person, person, "detoxify", NULL);
    assert_false(is(&world, person, "ill") || is(&world, person, "wounded"));
    run(&world, "tick 2700");
    act(&world, person, cabinet, "take_antitoxin", NULL);
    scenario_end(&world);
}

TEST(a_medic_revives_treats_and_beds_a_casualty_and_an_assistant_mops) {
    Scenario world = two_rooms(NULL);
    int patient = spawn(&world, "crew 2 1 2");
    run(&world,
        "spawn medical_bed 9 1 9\nspawn fixtures/medicine 9 1 1\nspawn defibrillator 6 1 6\n"
        "spawn sundries/mop 2 1 8\nwound %d brute 80 head\nwound %d burn 200",
        patient, patient);
    assert_int_equal(count_of(&world, "stain"), 1);
    spawn(&world, "npc 5 1 5 {'employee': {'job': 'medic'}}");
    spawn(&world, "npc 4 1 7 {'employee': {'job': 'assistant'}}");
    bool was_in_bed = false;
    for (int second = 0; second < 180 && health(&world, patient, "damage") > 0; second++) {
        run(&world, "tick 30");
        was_in_bed |= plight_read(world.sim, ref(&world, patient)).abed;
    }
    assert_true(was_in_bed && health_is_able(world.sim, ref(&world, patient)));
    assert_near(health(&world, patient, "damage"), 0, 0);
    assert_int_equal(count_of(&world, "stain"), 0);
    scenario_end(&world);
}

TEST(a_limp_is_predicted_exactly) {
    Scenario hall = two_rooms(NULL);
    spawn(&hall, "spawn_point 1 1 5");
    Party *party = party_start(hall, 2);
    Connection *connection = party_join(party, "a.key", "")->connection;
    run(&party->world, "wound %d burn 36 left_leg", (int)connection->self);
    party_wait(party, 0.5);
    connection->prediction.worst_correction = 0;
    connection->controls = (Controls){.forward = 1, .yaw = 90};
    party_wait(party, 3);
    assert_near(prediction_position(&connection->prediction).x, 1.5 + 3 * 0.75 * 2.7, 0.2);
    assert_near(connection->prediction.worst_correction, 0, 0);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(armour_changes_a_wound_on_the_parts_that_it_covers),
        cmocka_unit_test(cuts_bleed_until_bandaged_and_the_blood_is_mopped_up),
        cmocka_unit_test(stains_are_bounded_and_go_with_their_block),
        cmocka_unit_test(hurt_legs_limp_and_the_stunned_and_unconscious_do_nothing),
        cmocka_unit_test(damage_that_is_only_a_number_becomes_bruises_and_things_keep_theirs),
        cmocka_unit_test(a_prisoner_is_cuffed_led_through_a_door_and_struggles_free),
        cmocka_unit_test(the_dead_are_revived_and_nursed_alike_across_a_save_and_in_a_replay),
        cmocka_unit_test(fouled_water_makes_people_ill_and_antitoxin_cures_them),
        cmocka_unit_test(a_medic_revives_treats_and_beds_a_casualty_and_an_assistant_mops),
        cmocka_unit_test(a_limp_is_predicted_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
