#include "support/station.h"

#include "rules/fluids/fluids.h"

static int64_t cells_in(Scenario *world, int entity) {
    return sum_at(run(world, "fluid %d", entity), "cells");
}

static double percent_full(Scenario *world, int entity) {
    double cells = (double)cells_in(world, entity);
    return 100 * cells / number_at(world->result, "capacity");
}

TEST(a_silo_and_tanks_level_out_through_ten_pipes_in_two_minutes_and_then_rest) {
    for (int seed = 0; seed < 12; seed++) {
        Scenario world = scenario_start(NULL, "void");
        world.sim->state.seed = (uint64_t)seed;
        int tanks = 1 + seed % 3, silo = spawn(&world, "silo 0 1 0");
        for (int i = 0; i < tanks; i++)
            spawn(&world, "tank %d 1 0", 9 - i);
        run(&world, "lay pipe 0 1 0 9 1 0\nfluid %d set water %d\ntick 3600", silo,
            seed % 2 ? 4096 : 2500);
        for (int i = 1; i <= tanks; i++)
            assert_near(percent_full(&world, silo + i), percent_full(&world, silo), 5);
        assert_int_equal(fluids_awake_pipes(world.sim), 0);
        assert_int_equal(sum_at(run(&world, "fluid total"), "cells"), seed % 2 ? 4096 : 2500);
        scenario_end(&world);
    }
}

enum { SOURCE = 1, PUMP, TARGET };

TEST(a_pump_delivers_its_rate_through_200_pipes_either_way_and_nothing_without_power) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Scenario world = scenario_start(NULL, "void");
        spawn(&world, "silo 0 1 0 {'fluid_holder': {'starts_with': {'water': 4096}}}");
        spawn(&world, "pump %d 1 0 {'place': {'yaw': %d}}", sign, 90 * sign);
        spawn(&world, "silo %d 1 0", 201 * sign);
        run(&world, "lay pipe 0 1 0 %d 1 0\ntick 900", 201 * sign);
        assert_int_equal(cells_in(&world, TARGET), 0);
        assert_contains(text_at(run(&world, "scan %d 1 0", 2 * sign), "conduits"), "Empty");
        run(&world, "send %d power_on\ntick 150", PUMP);
        int64_t first = cells_in(&world, TARGET);
        assert_true(first > 0);
        assert_contains(text_at(run(&world, "tick 900\nscan %d 1 0", 100 * sign), "conduits"),
                        sign > 0 ? "east" : "west");
        assert_in_range(cells_in(&world, TARGET) - first, 60 * 30 * 97 / 100, 60 * 30 * 103 / 100);
        scenario_end(&world);
    }
}

TEST(a_pump_against_a_full_tank_lets_the_pipes_rest) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn silo 0 1 0\nspawn pump 2 1 0\nspawn tank 6 1 0\nlay pipe 0 1 0 6 1 0\nfluid "
                "1 set water 4000\nsend 2 power_on\ntick 1500");
    assert_int_equal(cells_in(&world, TARGET), 1024);
    assert_int_equal(fluids_awake_pipes(world.sim), 0);
    scenario_end(&world);
}

TEST(equal_layouts_flow_equally_wherever_and_however_they_were_built) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn silo 0 1 0\nspawn tank 8 1 0\nspawn tank 4 1 5\nlay pipe 0 1 0 8 1 0\nlay "
                "pipe 4 1 0 4 1 5");
    run(&world, "lay pipe -27 8 36 -27 8 32\nspawn silo -31 8 31\nspawn tank -23 8 31\nspawn tank "
                "-27 8 36");
    for (int x = -23; x >= -31; x -= 2)
        run(&world, "lay pipe %d 8 31 %d 8 31\nscan %d 8 31", x, x, x);
    for (int x = -30; x < -23; x += 2)
        run(&world, "lay pipe %d 8 31 %d 8 31", x, x);
    run(&world, "fluid 1 set water 3000\nfluid 4 set water 3000");
    for (int second = 0; second < 20; second++) {
        run(&world, "tick 30");
        for (int holder = 1; holder <= 3; holder++)
            assert_int_equal(cells_in(&world, holder), cells_in(&world, holder + 3));
    }
    assert_true(cells_in(&world, 2) > 100);
    scenario_end(&world);
}

TEST(a_cut_pipe_spills_only_its_share_and_a_drain_takes_the_puddle) {
    Scenario world = two_rooms(NULL);
    run(&world, "spawn tank 1 1 5\nlay pipe 1 0 5 9 0 5\nfluid 1 set oil 1024\ntick 900");
    Amounts there = fluids_in_piece(world.sim, (Spot){int3(5, 0, 5), 7});
    run(&world, "cut pipe 5 0 5 5 0 5\ntick 300\nfluid total");
    assert_in_range(amount_at(world.result, "spilled", "oil"), 10, 32);
    assert_int_equal(amount_at(world.result, "spilled", "oil"), amounts_total(&there));
    assert_int_equal(sum_at(world.result, "cells") + sum_at(world.result, "spilled"), 1024);
    assert_string_equal(text_at(run(&world, "get 2"), "cell"), "[5,1,5]");
    run(&world, "spawn drain 6 1 7\ntick 90");
    assert_string_equal(text_at(run(&world, "find puddle"), "entities"), "[]");
    assert_int_equal(sum_at(run(&world, "fluid total"), "cells"), 1024);
    run(&world, "remove 1\nfind puddle");
    assert_true(json_object_array_length(json_get(world.result, "entities")) > 5);
    scenario_end(&world);
}

// A tank stands on both the sewer and the water pipe, which leads to a tap.
static Scenario fouled(const Content *content, const char *world_name) {
    Scenario world = scenario_start(content, world_name);
    run(&world, "fill -9 0 -9 20 0 9 hull\nspawn tank 0 1 0\nspawn tank 0 1 6\nspawn tap 9 1 "
                "0\nlay pipe 0 0 0 9 0 0\n"
                "lay sewage_pipe 0 0 0 0 0 6\nfluid 1 set water 600\nfluid 2 set sewage 1024");
    return world;
}

TEST(sewage_can_reach_the_tap_unless_a_filter_stops_it) {
    Scenario world = fouled(NULL, "void");
    assert_true(amount_at(run(&world, "tick 300\nsend 3 use\ntick 590\nfluid total"), "spilled",
                          "sewage") > 0);
    scenario_end(&world);
    world = fouled(NULL, "void");
    int filter = spawn(&world, "filter 4 1 0");
    assert_int_equal(
        amount_at(run(&world, "tick 300\nsend 3 use\ntick 590\nfluid total"), "spilled", "sewage"),
        0);
    assert_true(amount_at(world.result, "spilled", "water") > 100);
    assert_true(amount_at(run(&world, "fluid %d", filter), "cells", "sewage") > 0);
    assert_int_equal(sum_at(run(&world, "send %d flush\nfluid %d", filter, filter), "cells"), 0);
    scenario_end(&world);
}

TEST(a_world_may_forbid_mixing) {
    Error error;
    test_file("pure/pack.json", "{\"name\": \"pure\"}");
    test_file("pure/worlds/pure.json", "{\"inherits\": \"void\", \"fluids_mix\": false}");
    Content *content = test_content_with(test_path("pure"), &error);
    assert_ok(content, &error);
    Scenario world = fouled(content, "pure");
    assert_int_equal(
        amount_at(run(&world, "tick 300\nsend 3 use\ntick 590\nfluid total"), "spilled", "sewage"),
        0);
    assert_true(amount_at(world.result, "spilled", "water") > 100);
    assert_int_equal(amount_at(run(&world, "fluid 1"), "cells", "sewage"), 0);
    assert_int_equal(amount_at(run(&world, "fluid 2"), "cells", "water"), 0);
    scenario_end(&world);
    content_destroy(content);
}

TEST(a_valve_stops_the_flow_and_a_toilets_sewage_comes_back_as_water) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn tank 0 1 0\nspawn valve 2 1 0\nspawn toilet 4 1 0\nspawn treatment 4 1 "
                "5\nspawn tank 0 1 5\n"
                "lay pipe 0 1 0 4 1 0\nlay sewage_pipe 4 1 0 4 1 5\nlay pipe 4 1 5 0 1 5\nsend 2 "
                "close\nfluid 1 set water 1000\ntick 300");
    assert_int_equal(cells_in(&world, 3), 0);
    assert_int_equal(
        amount_at(run(&world, "send 2 open\ntick 300\nsend 3 use\ntick 300\nfluid total"), "cells",
                  "sewage"),
        8);
    assert_int_equal(
        amount_at(run(&world, "send 4 power_on\ntick 300\nfluid total"), "cells", "water"), 1000);
    assert_in_range(cells_in(&world, 5), 6, 8);
    scenario_end(&world);
}

TEST(mistakes_are_named) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "spawn tank 0 1 0\nspawn chair 1 1 0");
    assert_contains(refuse(&world, "fluid 1 set water 1025"), "it has 1024 cells");
    assert_contains(refuse(&world, "fluid 1 set watr 5"), "did you mean \"water\"");
    assert_contains(refuse(&world, "fluid 1 set water"), "usage");
    assert_contains(refuse(&world, "fluid 2"), "holds no fluid");
    assert_contains(refuse(&world, "lay pipe 0 0 0 5 0 5"), "straight");
    assert_contains(refuse(&world, "lay pipe 0 0 0 1000000 0 0"), "at most");
    assert_contains(refuse(&world, "cut cable 0 0 0 5 0 0"), "no cable there");
    assert_int_equal(sum_at(run(&world, "FLUID 1 SET Water 7\nFluid  Total"), "cells"), 7);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silo_and_tanks_level_out_through_ten_pipes_in_two_minutes_and_then_rest),
        cmocka_unit_test(
            a_pump_delivers_its_rate_through_200_pipes_either_way_and_nothing_without_power),
        cmocka_unit_test(a_pump_against_a_full_tank_lets_the_pipes_rest),
        cmocka_unit_test(equal_layouts_flow_equally_wherever_and_however_they_were_built),
        cmocka_unit_test(a_cut_pipe_spills_only_its_share_and_a_drain_takes_the_puddle),
        cmocka_unit_test(sewage_can_reach_the_tap_unless_a_filter_stops_it),
        cmocka_unit_test(a_world_may_forbid_mixing),
        cmocka_unit_test(a_valve_stops_the_flow_and_a_toilets_sewage_comes_back_as_water),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
