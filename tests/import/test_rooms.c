// What the tiles of a .dmm become.
#include "import/dmm_rows.h"

#define ROOM "hull nothing nothing hull"
#define WINDOW "hull reinforced_glass reinforced_glass hull"

static void each_tile_is_a_column(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/turf/open/floor/iron", ROOM},
        {"/turf/simulated/floor/plating", ROOM},
        {"/turf/never_heard_of", ROOM},
        {"/turf/closed/wall,/turf/simulated/floor", ROOM},
        {"/turf/simulated/wall", "hull hull hull hull"},
        {"/turf/closed/wall/r_wall",
         "reinforced_hull reinforced_hull reinforced_hull reinforced_hull"},
        {"/turf/space", "nothing nothing nothing nothing"},
        {"/turf/template_noop", "nothing nothing nothing nothing"},
        {"/obj/structure/lattice/catwalk,/turf/open/space", "scaffold nothing nothing nothing"},
        {"/obj/machinery/door/airlock,/turf/open/floor", "hull nothing hull hull"},
        {"/obj/machinery/door/poddoor,/turf/open/floor", "hull nothing hull hull"},
        {"/obj/machinery/door/poddoor,/obj/effect/wallframe_spawn,/turf/open/floor", WINDOW},
        {"/obj/machinery/door/firedoor,/turf/open/floor", ROOM},
        {"/obj/effect/spawner/structure/window,/turf/open/floor", "hull glass glass hull"},
        {"/obj/effect/wallframe_spawn,/turf/simulated/floor", WINDOW},
        {"/obj/structure/window/reinforced/fulltile,/obj/structure/grille,/turf/open/floor",
         WINDOW},
        {"/obj/structure/window/reinforced{dir = 5},/turf/simulated/floor", WINDOW},
        {"/obj/structure/grille,/obj/structure/window/reinforced,/turf/simulated/floor", WINDOW},
        {"/obj/structure/grille,/turf/open/floor", "hull scaffold scaffold hull"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Map *map = import_rows(cases[i][0], "?");
        assert_column(map, 0, 0, cases[i][1]);
        map_destroy(map);
    }
}

static void panes_stand_on_their_edge(void **state) {
    (void)state;
    Map *map =
        import_rows("/obj/structure/window{dir = 4},/obj/structure/window/reinforced," FLOOR, "?");
    for (int y = 1; y <= 2; y++) {
        assert_name(map, PLANE_PANE + AXIS_X, 1, y, 0, "glass");
        assert_name(map, PLANE_PANE + AXIS_Z, 0, y, 1, "reinforced_glass");
        assert_name(map, PLANE_PANE + AXIS_X, 0, y, 0, "nothing");
    }
    assert_column(map, 0, 0, ROOM);
    map_destroy(map);
}

static void only_plating_in_the_open_has_no_ceiling(void **state) {
    (void)state;
    Map *map = import_rows("/turf/open/floor/plating/airless", "###_\n#??#\n####\n#???\n####");
    assert_column(map, 1, 1, ROOM);
    assert_column(map, 1, 3, "hull nothing nothing nothing");
    map_destroy(map);
}

static void departments_show_in_floors_walls_and_doors(void **state) {
    (void)state;
    Map *map =
        import_rows("/turf/open/floor/wood,/area/bridge{name = \"\\improper Helm\"}", "#.D?#");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 1, 0, 0, "sprites/floors/medical");
    assert_name(map, PLANE_SPRITE + FACE_EAST, 0, 1, 0, "sprites/walls/medical");
    assert_name(map, PLANE_AREA, 1, 0, 0, "Medical: break room");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 3, 0, 0, "sprites/floors/wood");
    assert_name(map, PLANE_SPRITE + FACE_WEST, 4, 1, 0, "sprites/walls/command");
    assert_name(map, PLANE_AREA, 3, 0, 0, "Helm");
    assert_placed(map, "doors/medical", int3(2, 1, 0), 180);
    map_destroy(map);
}

static void things_face_the_way_their_mapper_meant(void **state) {
    (void)state;
    static const struct {
        const char *object, *tag;
        int yaw;
    } cases[] = {
        {"/obj/structure/chair", "chair", 180},
        {"/obj/structure/chair{dir = 9}", "chair", 315},
        {"/obj/structure/chair/stool/directional/west", "chair", 270},
        {"/obj/structure/closet", "locker", 270},
        {"/obj/structure/closet{dir = 2}", "locker", 180},
        {"/obj/machinery/light/small/directional/north", "lamp", 180},
        {"/obj/machinery/light{dir = 4}", "lamp", 270},
        {"/obj/machinery/light{dir = 8}", "lamp", 270},
        {"/obj/machinery/alarm{dir = 1; pixel_y = -22}", "air_alarm", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *atoms = string_format("%s," FLOOR, cases[i].object);
        Map *map = import_rows(atoms, "###\n.?#\n###");
        assert_placed(map, cases[i].tag, int3(1, 1, 1), cases[i].yaw);
        assert_overrides(map, cases[i].tag, "look", "-");
        map_destroy(map);
        free(atoms);
    }
}

static void a_sign_on_a_wall_tile_hangs_in_the_room(void **state) {
    (void)state;
    Map *map = import_rows("/obj/structure/sign/poster,/turf/closed/wall", "_#_\n.?_\n_#_");
    assert_placed(map, "poster", int3(0, 1, 1), 270);
    map_destroy(map);
}

static void pixel_offsets_turn_with_the_entity(void **state) {
    (void)state;
    // Facing east, north is to the left.
    Map *map = import_rows("/obj/structure/chair{dir = 4; pixel_x = 8; pixel_y = 4}," FLOOR, "?");
    assert_string_equal(json_text(override_of(first_tagged(map, "chair"), "look", "offset")),
                        "[-0.125,0,0.25]");
    map_destroy(map);
    map = import_rows("/obj/machinery/firealarm{pixel_x = 8; pixel_y = 24}," FLOOR, "#\n?");
    const Json *offset = override_of(first_tagged(map, "fire_alarm"), "look", "offset");
    assert_string_equal(json_text(json_object_array_get_idx(offset, AXIS_X)), "-0.25");
    assert_float_equal(json_object_get_double(json_object_array_get_idx(offset, AXIS_Z)), -0.45,
                       0.05);
    map_destroy(map);
}

static void furniture_gives_way_only_between_doors(void **state) {
    (void)state;
    Map *map = import_rows("/obj/structure/closet," FLOOR, "###?####\nD..?..D?\n########");
    assert_int_equal(count_tagged(map, "locker"), 3);
    VEC_EACH (placement, &map->placements)
        if (is_tagged(map, placement, "locker"))
            assert_int_equal(override_of(placement, "body", "solid") != NULL,
                             placement->cell.z == 1);
    map_destroy(map);
}

static void late_joiners_come_first_and_the_outdoors_last(void **state) {
    (void)state;
    Map *map = import_rows("/obj/effect/landmark{name = \"JoinLate\"}," FLOOR, "s.\n.?");
    assert_int_equal(count_tagged(map, "spawn_point"), 2);
    assert_placed(map, "spawn_point", int3(1, 1, 1), 0);
    map_destroy(map);
    map = import_rows("/obj/effect/landmark/start,/obj/structure/lattice,/turf/space",
                      "?####\n#..s#\n#####");
    assert_placed(map, "spawn_point", int3(3, 1, 1), 270);
    map_destroy(map);
    map = import_rows("/obj/effect/landmark{name = \"carpspawn\"}," FLOOR, "s?");
    assert_int_equal(count_tagged(map, "spawn_point"), 1);
    map_destroy(map);
}

static void a_map_without_a_spawn_point_gets_one_indoors(void **state) {
    (void)state;
    Map *map = import_rows("/obj/structure/lattice,/turf/space", "###????\n#.#????\n###????");
    assert_int_equal(count_tagged(map, "spawn_point"), 1);
    assert_placed(map, "spawn_point", int3(1, 1, 1), 0);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tile_is_a_column),
        cmocka_unit_test(panes_stand_on_their_edge),
        cmocka_unit_test(only_plating_in_the_open_has_no_ceiling),
        cmocka_unit_test(departments_show_in_floors_walls_and_doors),
        cmocka_unit_test(things_face_the_way_their_mapper_meant),
        cmocka_unit_test(a_sign_on_a_wall_tile_hangs_in_the_room),
        cmocka_unit_test(pixel_offsets_turn_with_the_entity),
        cmocka_unit_test(furniture_gives_way_only_between_doors),
        cmocka_unit_test(late_joiners_come_first_and_the_outdoors_last),
        cmocka_unit_test(a_map_without_a_spawn_point_gets_one_indoors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
