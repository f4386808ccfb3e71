#include "support/station.h"

#include "rules/air/ducts.h"

#define POWERED "'power': {'on': true}"

static double piped_kpa(Scenario *world, const char *conduit, Int3 cell) {
    NameId id = 0;
    assert_true(names_find(&world->sim->content->names[KIND_CONDUIT], slice_of(conduit), &id));
    const Mesh *mesh =
        conduits_at(world->sim, (Spot){cell, world->sim->content->conduits[id].lane}).mesh;
    assert_present(mesh);
    Mixture held = ducts_in_pipes(world->sim, mesh);
    return mixture_kpa(world->sim->content, &held, mesh->litres);
}

// The second room has an air tank, on a pipe to a vent in the first.
static Scenario ventilated(void) {
    Scenario world = two_rooms(NULL);
    spawn(&world, "vent 5 1 5 {" POWERED "}");
    spawn(&world, "gas_tanks/air 15 1 5");
    spawn(&world, "gas_pump 13 1 5 {" POWERED ", 'place': {'yaw': 270}, 'port': {'outlet': "
                  "'supply_pipe'}, 'blower': {'up_to_kpa': 300}}");
    run(&world, "lay gas_pipe 13 0 5 15 0 5\nlay supply_pipe 5 0 5 12 0 5\ntick 60");
    return world;
}

TEST(a_vent_rests_while_its_room_is_open_to_space_and_refills_it_once_patched) {
    Scenario world = ventilated();
    assert_near(piped_kpa(&world, "supply_pipe", int3(5, 0, 5)), 300, 1);
    run(&world, "fill 0 1 5 0 1 5 nothing\ntick 900");
    assert_int_equal(sum_at(run(&world, "air total"), "vented"), 200 * 41573);
    int64_t held = sum_at(world.result, "held");
    run(&world, "fill 0 1 5 0 1 5 hull\nsend 1 power_off\ntick 300");
    assert_near(kpa_at(&world, "1 1 1"), 0, 0);
    run(&world, "send 1 power_on\ntick 1800");
    assert_near(kpa_at(&world, "1 1 1"), 101, 0.6);
    assert_near(number_at(world.result, "kelvin"), 293, 1);
    assert_int_equal(sum_at(run(&world, "air total"), "held"), held);
    assert_int_equal(air_awake_cells(world.sim), 0);
    scenario_end(&world);
}

TEST(a_new_pipe_loses_nothing_and_a_cut_one_lets_out_only_its_share) {
    Scenario world = ventilated();
    run(&world, "remove 1\nsend 3 power_off\nair total");
    int64_t held = sum_at(world.result, "held"), rooms = sum_at(world.result, "rooms");
    run(&world, "lay supply_pipe 5 0 6 5 0 7");
    assert_near(piped_kpa(&world, "supply_pipe", int3(5, 0, 7)), 240, 1);
    assert_int_equal(sum_at(run(&world, "air total"), "rooms"), rooms);
    run(&world, "cut supply_pipe 8 0 5 8 0 5");
    assert_near(piped_kpa(&world, "supply_pipe", int3(5, 0, 7)), 240, 1);
    assert_near(piped_kpa(&world, "supply_pipe", int3(9, 0, 5)), 240, 1);
    assert_near((double)(sum_at(run(&world, "air total"), "rooms") - rooms),
                0.2 * 240 / 101.325 * 41573, 100);
    assert_int_equal(sum_at(world.result, "held"), held);
    scenario_end(&world);
}

TEST(a_scrubber_takes_only_bad_gases_unless_it_siphons) {
    Scenario world = two_rooms(NULL);
    int scrubber = spawn(&world, "scrubber 5 1 5 {" POWERED "}");
    spawn(&world, "exhaust 5 1 -3");
    run(&world,
        "lay scrubber_pipe 5 0 5 5 0 -3\nair add 5 1 5 carbon_dioxide 200\ntick 12000\nair total");
    assert_true(amount_at(world.result, "vented", "carbon_dioxide") > 170000);
    assert_int_equal(amount_at(world.result, "vented", "oxygen"), 0);
    run(&world, "send %d siphon\ntick 3600", scrubber);
    assert_true(kpa_at(&world, "1 1 1") < 50);
    scenario_end(&world);
}

TEST(a_canister_empties_into_its_room_when_it_is_opened_or_wrecked) {
    Scenario world = two_rooms(NULL);
    int canister = spawn(&world, "canisters/plasma 5 1 5");
    assert_near(json_object_get_double(field_of(&world, canister, "gas_holder", "kpa")), 4500, 2);
    assert_int_equal(amount_at(run(&world, "tick 60\nair total"), "rooms", "plasma"), 0);
    assert_in_range(
        amount_at(run(&world, "send %d open\ntick 60\nair total", canister), "rooms", "plasma"),
        50000, 100000);
    assert_int_equal(amount_at(run(&world, "remove %d\nair total", canister), "rooms", "plasma"),
                     1846000);
    scenario_end(&world);
}

TEST(a_valve_parts_a_pipe_a_filter_picks_one_gas_out_and_a_mixer_blends_two) {
    Scenario world = scenario_start(NULL, "void");
    spawn(&world, "canister 0 1 0 {'machine': {'states': ['joined']}, 'gas_holder': {'gases': "
                  "{'plasma': 50000, 'nitrogen': 500000}}}");
    int valve = spawn(&world, "gas_valve 2 1 0 {'machine': {'states': ['closed']}}");
    spawn(&world, "gas_filter 4 1 0 {" POWERED
                  ", 'place': {'yaw': 90}, 'port': {'side': 'gas_pipe_green'}}");
    run(&world, "lay gas_pipe 0 0 0 7 0 0\nlay gas_pipe_green 4 0 1 4 0 9\ntick 60");
    assert_near(piped_kpa(&world, "gas_pipe", int3(3, 0, 0)), 0, 0);
    assert_contains(text_at(run(&world, "send %d open\ntick 600\nscan 4 1 5", valve), "conduits"),
                    "Plasma 100%");
    assert_contains(text_at(world.result, "conduits"), "\"towards\":\"south\"");
    assert_contains(text_at(run(&world, "scan 7 1 0"), "conduits"), "Nitrogen 100%");
    spawn(&world,
          "gas_mixer 8 1 0 {" POWERED ", 'place': {'yaw': 90}, 'blower': {'up_to_kpa': 100}}");
    spawn(&world, "canisters/oxygen 8 1 2 {'machine': {'states': ['joined']}}");
    run(&world, "lay gas_pipe 8 0 0 8 0 2\nlay gas_pipe 9 0 0 12 0 0\ntick 300\nscan 12 1 0");
    assert_contains(text_at(world.result, "conduits"), "100 kPa, 293 K, Nitrogen 79%, Oxygen 21%");
    scenario_end(&world);
}

TEST(a_firelock_saves_the_next_room_and_opens_again_when_it_is_safe) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 11 1 5 11 1 5 nothing");
    int firelock = spawn(&world, "firelock 11 1 5"),
        alarm = spawn(&world, "air_alarm 3 1 1 {" POWERED "}");
    run(&world, "tick 90");
    assert_string_equal(state_of(&world, firelock), "open");
    assert_string_equal(state_of(&world, alarm), "calm");
    assert_contains(text_at(run(&world, "fill 0 1 5 0 1 5 nothing\ntick 600"), "events"),
                    "air/alarm");
    assert_string_equal(state_of(&world, firelock), "closed");
    assert_string_equal(state_of(&world, alarm), "ringing");
    assert_true(kpa_at(&world, "15 1 5") > 85);
    run(&world, "fill 0 1 5 0 1 5 hull\nair fill 5 1 5\ntick 150");
    assert_string_equal(state_of(&world, firelock), "open");
    assert_string_equal(state_of(&world, alarm), "calm");
    scenario_end(&world);
}

TEST(an_air_alarm_brings_its_room_back_to_warmth) {
    Scenario world = two_rooms(NULL);
    spawn(&world, "air_alarm 3 1 1 {" POWERED "}");
    run(&world, "air heat 5 1 5 9000\ntick 900");
    assert_true(number_at(run(&world, "air 1 1 1"), "kelvin") > 310);
    assert_near(number_at(run(&world, "tick 6000\nair 1 1 1"), "kelvin"), 293, 3.5);
    scenario_end(&world);
}

TEST(a_map_starts_with_air_in_its_rooms_and_pipes_unless_it_says_otherwise) {
    Scenario world = scenario_from_map(
        "at 0..12 0..4 hull*4\nat 1..3 1..3 hull nothing*2 hull\nat 5..7 1..3 hull nothing*2 hull\n"
        "at 9..12 1..3 hull nothing*2 hull\nplace 6 1 2 atmosphere {'atmosphere': {'gases': "
        "{'nitrogen': 1000}}}\nat 1..5 1; conduit 0 Supply_Pipe:EW");
    assert_near(kpa_at(&world, "2 1 2"), 101.32, 0.01);
    assert_string_equal(text_at(run(&world, "air 5 2 3"), "gases"), "{\"nitrogen\":1000}");
    assert_near(kpa_at(&world, "10 1 2"), 0, 0); // it is open to space
    assert_near(piped_kpa(&world, "supply_pipe", int3(3, 0, 1)), 300, 0.1);
    assert_string_equal(text_at(run(&world, "find atmosphere"), "entities"), "[]");
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vent_rests_while_its_room_is_open_to_space_and_refills_it_once_patched),
        cmocka_unit_test(a_new_pipe_loses_nothing_and_a_cut_one_lets_out_only_its_share),
        cmocka_unit_test(a_scrubber_takes_only_bad_gases_unless_it_siphons),
        cmocka_unit_test(a_canister_empties_into_its_room_when_it_is_opened_or_wrecked),
        cmocka_unit_test(a_valve_parts_a_pipe_a_filter_picks_one_gas_out_and_a_mixer_blends_two),
        cmocka_unit_test(a_firelock_saves_the_next_room_and_opens_again_when_it_is_safe),
        cmocka_unit_test(an_air_alarm_brings_its_room_back_to_warmth),
        cmocka_unit_test(a_map_starts_with_air_in_its_rooms_and_pipes_unless_it_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
