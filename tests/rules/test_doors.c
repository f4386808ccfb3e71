#include "base/random.h"
#include "sim/machine.h"
#include "sim/walking.h"
#include "support/scenario.h"

// A corridor with a powered door, entity 1, that needs "captain", and a person, entity 2, before
// it.
static Scenario corridor(void) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 10 2 2 hull\nfill 1 1 1 9 1 1 nothing\n"
                "spawn airlock 5 1 1 {\"reader\": {\"all\": [\"captain\"]}}\nsend 1 power_on\n"
                "spawn crew 4 1 1\nwalk 2 90 0\ngive 2 toolbox");
    return world;
}

static bool is_in(const Scenario *world, EntityId id, const char *state) {
    const MachineRun *machine = machine_of(world->sim->entities, sim_find(world->sim, id));
    NameId name = 0;
    assert_true(names_find(&world->sim->content->names[KIND_STATE], slice_of(state), &name));
    return machine && name_list_has(&machine->states, name);
}

TEST(a_card_in_the_hand_opens_what_it_has_access_to) {
    Scenario world = corridor();
    assert_contains(text_at(run(&world, "give 2 id_card\nhold 2 id_card\nuse 2"), "events"),
                    "Access denied");
    assert_true(is_in(&world, 1, "denying"));
    run(&world, "tick 18\ngive 2 id_cards/captain\nuse 2");
    assert_true(is_in(&world, 1, "denying")); // it is only in a pocket
    run(&world, "tick 18\nhold 2 id_cards/captain\nuse 2");
    assert_true(is_in(&world, 1, "opening"));
    scenario_end(&world);
}

TEST(cut_its_power_pry_it_open_and_weld_it_shut_behind_you) {
    Scenario world = corridor();
    assert_contains(text_at(run(&world, "hold 2 crowbar\ndo 2 pry open"), "events"),
                    "cut the power first");
    assert_contains(refuse(&world, "do 2 open the panel"),
                    "You need this in your hand: screwdriver");
    run(&world,
        "hold 2 screwdriver\ndo 2 open the panel\nhold 2 wirecutters\ndo 2 cut the power wire");
    assert_string_equal(text_at(run(&world, "power 1"), "powered"), "false");
    assert_true(is_in(&world, 1, "faulty"));
    run(&world, "hold 2 crowbar\ndo 2 pry open\ntick 44");
    assert_true(is_in(&world, 1, "closed"));
    run(&world, "tick 1000\nwalk 2 90 25\ntick 20\nwalk 2 270 0\ndo 2 pry shut\ntick 70\nhold 2 "
                "welder\ndo 2 weld shut\ntick 90");
    assert_true(is_in(&world, 1, "closed") && is_in(&world, 1, "welded") &&
                position_of(&world, 2).x > 6);
    scenario_end(&world);
}

TEST(work_stops_when_the_worker_leaves_or_puts_the_tool_away) {
    Scenario world = corridor();
    assert_contains(text_at(run(&world, "hold 2 welder\ndo 2 weld shut\nwalk 2 270 20"), "events"),
                    "walked away");
    assert_contains(
        text_at(run(&world, "walk 2 90 20\ntick 20\ndo 2 weld shut\nhold 2 wrench\ntick 200"),
                "events"),
        "put the tool away");
    assert_true(is_in(&world, 1, "unwelded"));
    scenario_end(&world);
}

TEST(wires_work_the_bolts_and_get_round_the_reader) {
    Scenario world = corridor();
    run(&world, "send 1 panel\nhold 2 multitool\ndo 2 pulse the bolt wire");
    assert_true(is_in(&world, 1, "bolted"));
    run(&world, "do 2 pulse the bolt wire\ndo 2 pulse the motor wire");
    assert_true(is_in(&world, 1, "unbolted") && is_in(&world, 1, "denying"));
    run(&world, "tick 18\nhold 2 wirecutters\ndo 2 cut the ID wire\nhold 2 multitool\ndo 2 pulse "
                "the motor wire");
    assert_true(is_in(&world, 1, "opening"));
    run(&world,
        "tick 18\nhold 2 wirecutters\ndo 2 cut the bolt wire\ndo 2 mend the bolt wire\ntick 700");
    assert_true(is_in(&world, 1, "bolted") && is_in(&world, 1, "open"));
    scenario_end(&world);
}

TEST(it_is_taken_apart_and_built_again_from_what_it_gave) {
    Scenario world = corridor();
    run(&world, "send 1 power_off\nsend 1 weld\nsend 1 panel");
    const char *const steps[][2] = {{"crowbar", "take out the electronics"},
                                    {"wirecutters", "strip the wires"},
                                    {"wrench", "unanchor"},
                                    {"welder", "cut up"},
                                    {"steel", "build an airlock frame"},
                                    {"wrench", "anchor"},
                                    {"cable", "wire"},
                                    {"door_electronics", "fit the electronics"},
                                    {"screwdriver", "finish"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        run(&world, "face 2 5.5 1 1.5\nhold 2 %s\ndo 2 %s\ntick 130", steps[i][0], steps[i][1]);
        if (i == 3)
            assert_string_equal(text_at(run(&world, "find airlock_frame"), "entities"), "[]");
    }
    const char *left = text_at(run(&world, "inventory 2"), "items");
    assert_true(!strstr(left, "steel") && !strstr(left, "cable") && !strstr(left, "electronics"));
    int door = entity_in(run(&world, "use 2"));
    assert_true(is_in(&world, (EntityId)door, "opening"));
    scenario_end(&world);
}

TEST(one_door_of_a_pair_shuts_the_other_and_a_button_works_its_shutter) {
    Scenario world = scenario_start(NULL, "void");
    const char *const kinds[] = {"airlock", "airlock", "shutter", "button", "shutter"};
    for (int i = 0; i < 5; i++)
        run(&world, "spawn %s %d 1 0 {\"wiring\": {\"channel\": \"%d\"}}", kinds[i], 3 * i, i / 2);
    run(&world, "send 1 power_on\nsend 2 power_on\nsend 3 power_on\nsend 5 power_on\nsend 1 "
                "open\ntick 20\nsend 2 open\nsend 4 use\ntick 20");
    assert_true(is_in(&world, 1, "closed") && is_in(&world, 2, "open") &&
                is_in(&world, 3, "open") && is_in(&world, 5, "closed"));
    scenario_end(&world);
}

TEST(under_random_events_the_airlock_never_breaks_its_rules_or_sticks) {
    static const char *const events[] = {
        "open",      "open",       "close",       "use",         "weld",       "unweld",
        "unweld",    "bolt",       "unbolt",      "unbolt",      "panel",      "pry",
        "repair",    "power_on",   "power_on",    "power_off",   "cut_power",  "mend_power",
        "cut_bolts", "mend_bolts", "cut_scanner", "pulse_bolts", "pulse_motor"};
    Random random = 1;
    int moves = 0;
    for (int trial = 0; trial < 60; trial++) {
        Scenario world = corridor();
        for (int step = 0; step < 300; step++) {
            bool was_held = is_in(&world, 1, "welded") || is_in(&world, 1, "bolted"),
                 had_power = is_in(&world, 1, "powered");
            bool was_open = leaves_of(world.sim->entities, sim_find(world.sim, 1))->open,
                 was_sound = is_in(&world, 1, "working");
            const char *event =
                random_next(&random) % 2 ? events[random_next(&random) % COUNT_OF(events)] : NULL;
            if (event)
                run(&world, "send 1 %s", event);
            else
                run(&world, "walk 2 %d 5",
                    position_of(&world, 2).x < 4 + 3 * (step / 40 % 2) ? 90 : 270);
            EntityRef door = sim_find(world.sim, 1);
            bool moved = leaves_of(world.sim->entities, door)->open != was_open,
                 has_power = is_in(&world, 1, "powered");
            assert_false(moved && was_held);
            assert_false(moved && event && !had_power && strcmp(event, "pry") != 0);
            assert_false(is_in(&world, 1, "welded") &&
                         body_of(world.sim->entities, door)->solid == false);
            assert_false(walking_blocks(world.sim, door) &&
                         body_of(world.sim->entities, door)->solid);
            assert_int_equal(has_power, is_in(&world, 1, "fed") && is_in(&world, 1, "power_whole"));
            if (was_sound)
                assert_int_equal(is_in(&world, 1, "faulty"),
                                 has_power != had_power && is_in(&world, 1, "panel_open"));
            moves += moved;
        }
        // However it was left, mending it is enough.
        run(&world,
            "remove 2\nsend 1 %s\nsend 1 mend_power\nsend 1 power_on\nsend 1 unweld\nsend 1 "
            "unbolt\nsend 1 repair\ntick 660",
            is_in(&world, 1, "panel_open") ? "repair" : "panel");
        assert_true(is_in(&world, 1, "closed"));
        run(&world, "send 1 open\ntick 18");
        assert_true(is_in(&world, 1, "open"));
        scenario_end(&world);
    }
    assert_true(moves > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_in_the_hand_opens_what_it_has_access_to),
        cmocka_unit_test(cut_its_power_pry_it_open_and_weld_it_shut_behind_you),
        cmocka_unit_test(work_stops_when_the_worker_leaves_or_puts_the_tool_away),
        cmocka_unit_test(wires_work_the_bolts_and_get_round_the_reader),
        cmocka_unit_test(it_is_taken_apart_and_built_again_from_what_it_gave),
        cmocka_unit_test(one_door_of_a_pair_shuts_the_other_and_a_button_works_its_shutter),
        cmocka_unit_test(under_random_events_the_airlock_never_breaks_its_rules_or_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
