// What the seals, belts, areas and gases of a .dmm become.
#include "import/dmm_rows.h"

#include "support/scenario.h"

#define FIRELOCK "/obj/machinery/door/firedoor"
#define BELT "/obj/machinery/conveyor"
#define SIPHON "/obj/machinery/atmospherics/components/unary/vent_pump/siphon/on"
#define AIRLESS "/turf/open/floor/iron/dark/airless,/area/station/lab"

TEST(firelocks_stand_only_in_rows_from_wall_to_wall) {
    Map *map =
        IMPORT("#FL#\n.F..\n....\n#A##", "F" FIRELOCK "," FIRELOCK "/border_only",
               "L" FIRELOCK ",/obj/machinery/light", "A" FIRELOCK ",/obj/machinery/door/airlock");
    assert_int_equal(count_tagged(map, "firelock"), 2);
    assert_column(map, 1, 0, "hull nothing hull hull");
    assert_column(map, 2, 0, "hull nothing reinforced_glass hull");
    assert_column(map, 1, 1, "hull nothing nothing hull");
    map_destroy(map);
}

TEST(flaps_and_fans_have_a_block_over_them) {
    Map *map = IMPORT("pf", "p/obj/structure/plasticflaps/mining",
                      "f/obj/structure/fans/tiny,/turf/open/space,/area/space");
    assert_int_equal(count_tagged(map, "flaps") + count_tagged(map, "fan"), 2);
    assert_column(map, 0, 0, "hull nothing hull hull");
    assert_column(map, 1, 0, "hull nothing hull hull");
    map_destroy(map);
}

TEST(most_of_a_rooms_turfs_decide_its_air) {
    Map *map = IMPORT("#########\n#aa.#a..#\n#########", "a" AIRLESS);
    assert_overrides(map, "atmosphere", "atmosphere", "-");
    assert_placed(map, "atmosphere", int3(1, 1, 1), 0);
    map_destroy(map);
}

TEST(a_room_behind_an_open_shutter_starts_empty) {
    Map *map = IMPORT("######_\n#v#v.S_\n######_", "S/obj/machinery/door/poddoor/preopen",
                      "v/obj/machinery/atmospherics/unary/vent_pump/on");
    assert_overrides(map, "vent", "machine", "- {'states':['off']}");
    assert_overrides(map, "atmosphere", "atmosphere", "-");
    map_destroy(map);
}

TEST(only_a_store_of_gas_is_siphoned) {
    Map *map = IMPORT("#######\n#p#o#s#\n#######", "s" SIPHON,
                      "p" SIPHON ",/turf/open/floor/engine/plasma,/area/station/atmos",
                      "o/turf/simulated/floor/engine{nitrogen = 0; oxygen = 1e+003},/area/atmos");
    assert_overrides(map, "atmosphere", "atmosphere",
                     "{'gases':{'plasma':4500000}} {'gases':{'oxygen':400000}}");
    assert_overrides(map, "siphon", "machine", "- {'states':['off']}");
    Scenario world = scenario_start(NULL, "station");
    Error error;
    assert_ok(map_start(map, world.sim, &error), &error);
    assert_near(json_object_get_double(json_get(run(&world, "air 1 1 1"), "kelvin")), 293, 1);
    scenario_end(&world);
    map_destroy(map);
}

TEST(a_controller_has_an_emergency_lamp_on_its_wall) {
    Map *map = IMPORT("a#", "a/obj/machinery/power/apc/auto_name/directional/east");
    assert_placed(map, "apc", int3(0, 1, 0), 270);
    assert_placed(map, "emergency_lamp", int3(0, 1, 0), 270);
    map_destroy(map);
}

TEST(areas_with_one_name_are_told_apart) {
    Map *map = IMPORT("abc", "a/turf/open/floor,/area/one{name = \"Den\"}",
                      "b/turf/open/floor,/area/two{name = \"Den\"}",
                      "c/turf/open/floor/wood,/area/one{name = \"Den\"}");
    assert_string_equal(grid_area(map->grid, int3(0, 1, 0)), "Den");
    assert_string_equal(grid_area(map->grid, int3(1, 1, 0)), "Den (2)");
    assert_string_equal(grid_area(map->grid, int3(2, 1, 0)), "Den");
    map_destroy(map);
}

TEST(a_corner_belt_runs_towards_the_next) {
    Map *map = IMPORT("c<\nv.", "c" BELT "{dir = 9}", "<" BELT "{dir = 8}", "v" BELT);
    assert_placed(map, "conveyor", int3(0, 1, 0), 180);
    map_destroy(map);
}

TEST(a_lever_works_the_belts_with_its_id) {
    Map *map = IMPORT("blo", "b" BELT "{dir = 4; id = \"dock\"}",
                      "l" BELT "_switch/oneway{convdir = -1; id = \"dock\"}",
                      "o" BELT "_switch{id = \"other\"}");
    assert_overrides(map, "conveyor", "wiring", "{'channel':'belts dock'}");
    assert_overrides(map, "lever", "wiring", "{'channel':'belts dock'} -");
    assert_placed(map, "conveyor", int3(0, 1, 0), 270);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(firelocks_stand_only_in_rows_from_wall_to_wall),
        cmocka_unit_test(flaps_and_fans_have_a_block_over_them),
        cmocka_unit_test(most_of_a_rooms_turfs_decide_its_air),
        cmocka_unit_test(a_room_behind_an_open_shutter_starts_empty),
        cmocka_unit_test(only_a_store_of_gas_is_siphoned),
        cmocka_unit_test(a_controller_has_an_emergency_lamp_on_its_wall),
        cmocka_unit_test(areas_with_one_name_are_told_apart),
        cmocka_unit_test(a_corner_belt_runs_towards_the_next),
        cmocka_unit_test(a_lever_works_the_belts_with_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
