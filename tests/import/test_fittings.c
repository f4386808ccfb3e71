// What the doors, controls and items of a .dmm become.
#include "import/dmm_rows.h"

#define AIRLOCK "/obj/machinery/door/airlock"
#define HELPER "/obj/effect/mapping_helpers/airlock"

static void assert_tile(const char *atoms, const char *tag, const char *component,
                        const char *expected) {
    char *tile = string_format("%s," FLOOR, atoms);
    Map *map = import_rows(tile, "###\n.?#\n###");
    assert_overrides(map, tag, component, expected);
    assert_survives_saving(map);
    map_destroy(map);
    free(tile);
}

static void every_family_keeps_its_access(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {AIRLOCK, "-"},
        {AIRLOCK "{req_access_txt = \"0\"; req_one_access = null}", "-"},
        {AIRLOCK "{req_access_txt = \"10; 11;13\"}", "{'all':['engineering','external'],'any':[]}"},
        {AIRLOCK "{req_one_access_txt = \"5;999\"}", "{'all':[],'any':['medical']}"},
        {AIRLOCK "{req_access = list(20); req_one_access = list(1, 12)}",
         "{'all':['captain'],'any':['security','maintenance']}"},
        {AIRLOCK "{req_access = list(\"armory\")}", "{'all':['captain'],'any':[]}"},
        {HELPER "/access/all/engineering/atmos," AIRLOCK, "{'all':['atmos'],'any':[]}"},
        {AIRLOCK "," HELPER "/access/any/supply/general," HELPER "/access/any/command/hop",
         "{'all':[],'any':['cargo','command']}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_tile(cases[i][0], "airlock", "reader", cases[i][1]);
    assert_tile("/obj/structure/closet/secure_closet/captains", "locker", "reader",
                "{'all':['captain'],'any':[]}");
    assert_tile("/obj/structure/closet," HELPER "/access/all/medical", "locker", "reader", "-");
}

static void doors_start_as_they_were_mapped(void **state) {
    (void)state;
    assert_tile(AIRLOCK "," HELPER "/locked", "airlock", "machine", "{'states':['bolted']}");
    assert_tile("/obj/machinery/door/poddoor," HELPER "/locked", "shutter", "machine", "-");
    assert_tile("/obj/machinery/door/poddoor/preopen", "shutter", "machine", "{'states':['open']}");
    assert_tile("/obj/machinery/door/blast/regular{density = 0}", "shutter", "machine",
                "{'states':['open']}");
}

static void a_thin_door_stands_on_its_edge_under_a_pane(void **state) {
    (void)state;
    Map *map = import_rows("/obj/machinery/door/window/eastleft," FLOOR, "?.?.");
    assert_placed(map, "thin_door", int3(0, 1, 0), 90);
    assert_overrides(map, "thin_door", "place",
                     "{'position':[0.9375,1,0.5]} {'position':[2.9375,1,0.5]}");
    assert_name(map, PLANE_PANE + AXIS_X, 1, 1, 0, "nothing");
    assert_name(map, PLANE_PANE + AXIS_X, 1, 2, 0, "glass");
    map_destroy(map);
}

static void airlocks_pair_with_the_one_they_face(void **state) {
    (void)state;
    Map *map = import_file(
        test_file("map.dmm",
                  "\"e\" = (" AIRLOCK "," HELPER "/cyclelink_helper{dir = 4}," FLOOR ")\n"
                  "\"w\" = (" AIRLOCK "," HELPER "/cyclelink_helper{dir = 8}," FLOOR ")\n"
                  "\"m\" = (" AIRLOCK "," HELPER
                  "/cyclelink_helper_multi{cycle_id = \"dock\"}," FLOOR ")\n"
                  "\".\" = (" FLOOR ")\n(1,1,1) = {\"e.wewe.m\"}"),
        0, NULL);
    assert_overrides(map, "airlock", "wiring",
                     "{'channel':'pair 0 0'} {'channel':'pair 0 0'} {'channel':'pair 3 0'} "
                     "{'channel':'pair 3 0'} - {'channel':'airlocks dock'}");
    map_destroy(map);
}

static void a_button_works_the_shutters_with_its_id(void **state) {
    (void)state;
    const char *atoms =
        "/obj/machinery/door/poddoor{id = \"bay\"},/obj/machinery/door/poddoor,"
        "/obj/machinery/button/door{id = \"bay\"},/obj/machinery/button/door{id = \"other\"},"
        "/obj/machinery/button/door";
    assert_tile(atoms, "shutter", "wiring", "{'channel':'shutters bay'} -");
    assert_tile(atoms, "button", "wiring", "{'channel':'shutters bay'} - -");
}

static void a_switch_works_the_lamps_of_its_area(void **state) {
    (void)state;
    Map *map = import_file(
        test_file("map.dmm", "\"s\" = (/obj/machinery/light_switch,/turf/open/floor,/area/den)\n"
                             "\"a\" = (/obj/machinery/light,/turf/open/floor,/area/den)\n"
                             "\"b\" = (/obj/machinery/light,/turf/open/floor,/area/attic)\n"
                             "(1,1,1) = {\"asb\"}"),
        0, NULL);
    assert_overrides(map, "light_switch", "wiring", "{'channel':'lights Den'}");
    assert_overrides(map, "lamp", "wiring", "{'channel':'lights Den'} -");
    map_destroy(map);
}

static void items_lie_on_tables_and_in_lockers(void **state) {
    (void)state;
    assert_tile("/obj/item/crowbar", "crowbar", "place", "-");
    assert_tile("/obj/item/crowbar,/obj/structure/table,/obj/item/weapon/crowbar", "crowbar",
                "place", "{'position':[1.5,1.34375,1.5]} {'position':[1.25,1.34375,1.25]}");
    assert_tile("/obj/item/wrench,/obj/structure/closet", "locker", "container",
                "{'starts_with':['wrench']}");
    assert_tile("/obj/item/wrench,/obj/structure/closet", "wrench", "place", "");
    assert_tile("/obj/item/stack/sheet/iron/twenty,/obj/item/stack/sheet/metal{amount = 900},"
                "/obj/item/stack/sheet/metal{amount = -1}",
                "steel", "item", "{'amount':20} {'amount':50} -");
}

static void too_many_loose_items_are_refused(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_print(&text, "\"a\" = (/obj/structure/table,/obj/item/wrench," FLOOR ")\n(1,1,1) = {\"");
    for (int i = 1; i <= 400 * 400; i++)
        buffer_print(&text, "a%s", i % 400 ? "" : "\n");
    buffer_print(&text, "\"}");
    assert_import_fails((const char *[]){test_file("map.dmm", text.items), NULL}, 0,
                        "limit of 100000 loose items");
    VEC_FREE(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_keeps_its_access),
        cmocka_unit_test(doors_start_as_they_were_mapped),
        cmocka_unit_test(a_thin_door_stands_on_its_edge_under_a_pane),
        cmocka_unit_test(airlocks_pair_with_the_one_they_face),
        cmocka_unit_test(a_button_works_the_shutters_with_its_id),
        cmocka_unit_test(a_switch_works_the_lamps_of_its_area),
        cmocka_unit_test(items_lie_on_tables_and_in_lockers),
        cmocka_unit_test(too_many_loose_items_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
