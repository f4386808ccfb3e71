// How the cables and pipes of each family are joined.
#include "import/dmm_rows.h"

#define CABLE "/obj/structure/cable"
#define ATMOS "/obj/machinery/atmospherics"
#define SMART ATMOS "/pipe/smart/manifold4w"
#define PARTS ATMOS "/components"
#define DISPOSAL "/obj/structure/disposalpipe"

// The pieces under a tile, by lane.
static void assert_pieces(const Map *map, int x, int z, const char *expected) {
    Buffer found = {0};
    for (Plane plane = PLANE_CONDUIT; plane < PLANE_COUNT; plane++) {
        CellValue piece = grid_get(map->grid, plane, int3(x, 0, z));
        if (piece)
            buffer_print(&found, "%s%s", found.count ? " " : "",
                         grid_name(map->grid, plane, piece));
    }
    assert_string_equal(found.count ? found.items : "", expected);
    VEC_FREE(&found);
}

TEST(smart_cables_join_their_own_layer) {
    Map *map = IMPORT("cc3m\n.c.c", "c" CABLE, "3" CABLE "/layer3", "m" CABLE "/multilayer");
    assert_pieces(map, 1, 0, "cable:ws");
    assert_pieces(map, 2, 0, "cable:e");
    assert_pieces(map, 3, 0, "cable:ws");
    map_destroy(map);
}

TEST(old_cables_join_as_they_are_drawn) {
    Map *map = IMPORT("r--\n|--\nk..", "r" CABLE "{icon_state = \"2-4\"}",
                      "-" CABLE "/green{icon_state = \"4-8\"}", "|" CABLE "{icon_state = \"1-2\"}",
                      "k" CABLE);
    assert_pieces(map, 0, 0, "cable:es");
    assert_pieces(map, 1, 0, "cable:we");
    assert_pieces(map, 1, 1, "cable:e");
    assert_pieces(map, 0, 2, "cable:n");
    map_destroy(map);
}

TEST(storage_is_parted_from_the_terminal_that_charges_it) {
    Map *map =
        IMPORT("ctsc.us", "c" CABLE, "t" CABLE ",/obj/machinery/power/terminal{dir = 4}",
               "s" CABLE ",/obj/machinery/power/smes", "u/obj/machinery/power/terminal{dir = 4}");
    assert_pieces(map, 1, 0, "cable:w");
    assert_pieces(map, 2, 0, "cable:e");
    assert_overrides(map, "storage", "battery", "{'intake':[-1,0,0]} {'intake':[-1,0,0]}");
    assert_placed(map, "storages/reserve", int3(6, 1, 0), 180);
    map_destroy(map);
}

TEST(smart_pipes_join_by_layer_and_colour) {
    Map *map = IMPORT(
        "mmm\nyog", "m" SMART "/supply/hidden/layer4," SMART "/scrubbers/hidden/layer2",
        "y" SMART "/yellow/visible", "o" SMART "/orange/visible", "g" SMART "/general/visible");
    assert_pieces(map, 1, 0, "supply_pipe:we scrubber_pipe:we");
    assert_pieces(map, 0, 1, "gas_pipe_yellow:");
    assert_pieces(map, 1, 1, "gas_pipe:e");
    assert_true(grid_get(map->grid, PLANE_SPRITE + FACE_TOP, int3(1, 0, 0)));
    assert_name(map, PLANE_SPRITE + FACE_TOP, 1, 0, 1, "");
    map_destroy(map);
}

TEST(a_layer_manifold_joins_layers_along_its_axis) {
    Map *map = IMPORT("4L3\n.3.", "4" SMART "/supply/hidden/layer4", "3" SMART "/general/hidden",
                      "L" ATMOS "/pipe/layer_manifold/supply/hidden{dir = 4}");
    assert_pieces(map, 1, 0, "supply_pipe:we");
    assert_pieces(map, 2, 0, "supply_pipe:w");
    assert_pieces(map, 1, 1, "gas_pipe:");
    map_destroy(map);
}

TEST(networks_that_cross_take_different_lanes) {
    Map *map = IMPORT(".o..\ncXcc\n.o..", "c" SMART "/cyan", "o" SMART "/orange",
                      "X" SMART "/cyan," ATMOS "/pipe/bridge_pipe/orange");
    assert_pieces(map, 1, 1, "gas_pipe:we gas_pipe_green:ns");
    map_destroy(map);
}

TEST(old_pipes_join_by_their_shape) {
    Map *map = IMPORT("rT-\n|||", "r" ATMOS "/pipe/simple{dir = 6}", "|" ATMOS "/pipe/simple",
                      "T" ATMOS "/pipe/manifold{dir = 1}", "-" ATMOS "/pipe/simple{dir = 4}");
    assert_pieces(map, 0, 0, "gas_pipe:es");
    assert_pieces(map, 1, 0, "gas_pipe:wes");
    assert_pieces(map, 2, 0, "gas_pipe:w");
    map_destroy(map);
}

TEST(only_bay_keeps_its_mains_from_plain_pipes) {
    Map *map = IMPORT("b-.\nbu-\nt-.", "b" ATMOS "/pipe/simple/hidden/supply{dir = 4}",
                      "t" ATMOS "/pipe/simple/supply/hidden{dir = 4}",
                      "u" ATMOS "/pipe/simple/hidden/universal{dir = 4}",
                      "-" ATMOS "/pipe/simple/hidden{dir = 4}");
    assert_pieces(map, 1, 0, "gas_pipe:");
    assert_pieces(map, 2, 1, "supply_pipe:w");
    assert_pieces(map, 1, 2, "supply_pipe:w");
    map_destroy(map);
}

TEST(a_vent_takes_one_pipe_and_makes_it_a_supply) {
    Map *map =
        IMPORT("v2\nw-", "v" ATMOS "/unary/vent_pump{dir = 4; on = 1}",
               "w" ATMOS "/unary/vent_pump{dir = 4}", "-" ATMOS "/pipe/simple{dir = 4}",
               "2" ATMOS "/pipe/simple/hidden/supply{dir = 4}," ATMOS "/pipe/simple{dir = 4}");
    assert_pieces(map, 1, 0, "supply_pipe:w gas_pipe:");
    assert_pieces(map, 1, 1, "supply_pipe:w");
    assert_overrides(map, "vent", "machine", "- {'states':['off']}");
    map_destroy(map);
}

TEST(a_pump_names_the_lanes_on_both_sides) {
    Map *map = IMPORT("sPy", "s" SMART "/supply", "y" SMART "/yellow",
                      "P" PARTS "/binary/pump/on{dir = 8; target_pressure = 250}");
    assert_placed(map, "gas_pump", int3(1, 1, 0), 270);
    assert_overrides(map, "gas_pump", "port", "{'conduit':'gas_pipe','outlet':'supply_pipe'}");
    assert_overrides(map, "gas_pump", "blower", "{'up_to_kpa':250}");
    assert_overrides(map, "gas_pump", "machine", "-");
    map_destroy(map);
}

TEST(a_valve_has_one_lane_and_turns_from_an_outlet) {
    Map *map = IMPORT("sVPy", "s" SMART "/supply", "y" SMART "/yellow",
                      "V" PARTS "/binary/valve{dir = 4}", "P" PARTS "/binary/pump{dir = 8}");
    assert_placed(map, "gas_valve", int3(1, 1, 0), 270);
    assert_overrides(map, "gas_valve", "port", "{'conduit':'supply_pipe','outlet':'supply_pipe'}");
    assert_overrides(map, "gas_valve", "machine", "{'states':['closed']}");
    assert_overrides(map, "gas_pump", "port", "{'conduit':'gas_pipe','outlet':'supply_pipe'}");
    map_destroy(map);
}

static void check_junction(const char *atom, const char *tag, int yaw, const char *port,
                           const char *blower) {
    Map *map = IMPORT("r?r\n.g.", "r" SMART "/scrubbers", "g" SMART "/green", atom);
    assert_placed(map, tag, int3(1, 1, 0), yaw);
    assert_overrides(map, tag, "port", port);
    assert_overrides(map, tag, "blower", blower);
    map_destroy(map);
}

#define PORTS "{'conduit':'scrubber_pipe','outlet':'scrubber_pipe','side':'gas_pipe_green'"

TEST(filters_and_mixers_find_their_side_port) {
    check_junction("?" PARTS "/trinary/filter/atmos/o2{dir = 4}", "gas_filter", 90, PORTS "}",
                   "{'only':['oxygen']}");
    check_junction("?" PARTS "/trinary/filter/flipped{dir = 4}", "gas_filter", 270,
                   PORTS ",'flipped':true}", "-");
    check_junction("?" ATMOS "/omni/filter{tag_east = 1; tag_south = 5; tag_west = 2}",
                   "gas_filter", 270, PORTS ",'flipped':true}", "{'only':['carbon_dioxide']}");
    check_junction("?" ATMOS "/omni/mixer{tag_east = 2; tag_south = 1; tag_west = 1}", "gas_mixer",
                   90, PORTS "}", "-");
}

TEST(a_canister_starts_joined_to_an_old_connector) {
    Map *map = IMPORT("c-\nl.", "-" ATMOS "/pipe/simple/yellow{dir = 4}",
                      "c/obj/machinery/portable_atmospherics/canister/air," ATMOS
                      "/portables_connector{dir = 4}",
                      "l/obj/machinery/portable_atmospherics/canister/air");
    assert_overrides(map, "canisters/air", "machine", "{'states':['joined']} -");
    assert_overrides(map, "canisters/air", "port", "{'conduit':'gas_pipe'} -");
    map_destroy(map);
}

TEST(disposal_pipes_bend_and_branch) {
    static const char *const cases[][2] = {
        {"?" DISPOSAL "/trunk{dir = 1}", "disposal_pipe:n"},
        {"?" DISPOSAL "/segment{dir = 9}", "disposal_pipe:wn"},
        {"?" DISPOSAL "/segment{dir = 4; icon_state = \"pipe-c\"}", "disposal_pipe:es"},
        {"?" DISPOSAL "/junction{dir = 1}", "disposal_pipe:ens"},
        {"?" DISPOSAL "/junction{dir = 1; icon_state = \"pipe-j2\"}", "disposal_pipe:wns"},
        {"?" DISPOSAL "/sorting/mail/flip{dir = 4}", "disposal_pipe:wen"},
        {"?" DISPOSAL "/junction/yjunction", "disposal_pipe:wes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Map *map = IMPORT(".|.\n-?-\n.|.", "|" DISPOSAL "/segment",
                          "-" DISPOSAL "/segment{dir = 4}", cases[i][0]);
        assert_pieces(map, 1, 1, cases[i][1]);
        map_destroy(map);
    }
}

static void assert_too_many(int per_tile, int side, const char *message) {
    Buffer text = {0};
    buffer_print(&text, "\"a\" = (");
    for (int i = 0; i < per_tile; i++)
        buffer_print(&text, CABLE ",");
    buffer_print(&text, FLOOR ")\n(1,1,1) = {\"");
    for (int i = 1; i <= side * side; i++)
        buffer_print(&text, "a%s", i % side ? "" : "\n");
    buffer_print(&text, "\"}");
    assert_import_fails((const char *[]){test_file("map.dmm", text.items), NULL}, 0, message);
    VEC_FREE(&text);
}

TEST(too_many_pieces_are_refused) {
    assert_too_many(33, 1, "a tile has more than the limit of 32 cables");
    assert_too_many(30, 200, "limit of 1000000 cables");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smart_cables_join_their_own_layer),
        cmocka_unit_test(old_cables_join_as_they_are_drawn),
        cmocka_unit_test(storage_is_parted_from_the_terminal_that_charges_it),
        cmocka_unit_test(smart_pipes_join_by_layer_and_colour),
        cmocka_unit_test(a_layer_manifold_joins_layers_along_its_axis),
        cmocka_unit_test(networks_that_cross_take_different_lanes),
        cmocka_unit_test(old_pipes_join_by_their_shape),
        cmocka_unit_test(only_bay_keeps_its_mains_from_plain_pipes),
        cmocka_unit_test(a_vent_takes_one_pipe_and_makes_it_a_supply),
        cmocka_unit_test(a_pump_names_the_lanes_on_both_sides),
        cmocka_unit_test(a_valve_has_one_lane_and_turns_from_an_outlet),
        cmocka_unit_test(filters_and_mixers_find_their_side_port),
        cmocka_unit_test(a_canister_starts_joined_to_an_old_connector),
        cmocka_unit_test(disposal_pipes_bend_and_branch),
        cmocka_unit_test(too_many_pieces_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
