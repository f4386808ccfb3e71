// What an imported station gets for its crew: posts, things to work with, and a shuttle.
#include "import/dmm_rows.h"
#include "support/voyage.h"

#define PORT "/obj/docking_port/stationary"
#define SPACE ",/turf/open/space,/area/space"
enum { SIDE = 23, MIDDLE = SIDE / 2 };

// A room in the middle of empty space, with an airlock in each wall. `ports` has the keys of the
// tiles outside those, from the north clockwise.
static const char *station_file(const char *ports) {
    static const char *const room[] = {"##D##", "#...#", "D.s.D", "#...#", "##D##"};
    static const int steps[][2] = {{0, -3}, {3, 0}, {0, 3}, {-3, 0}};
    char rows[SIDE][SIDE + 1];
    for (int z = 0; z < SIDE; z++) {
        memset(rows[z], '_', SIDE);
        rows[z][SIDE] = z + 1 < SIDE ? '\n' : 0;
    }
    for (size_t i = 0; i < COUNT_OF(room); i++)
        memcpy(&rows[MIDDLE - 2 + i][MIDDLE - 2], room[i], strlen(room[i]));
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        rows[MIDDLE + steps[i][1]][MIDDLE + steps[i][0]] = ports[i];
    // Something in the way of a cabin to the north.
    rows[MIDDLE - 6][MIDDLE + 2] = ports[COUNT_OF(steps)];
    char *text = string_format("\"#\" = (/turf/closed/wall,/area/station)\n"
                               "\"_\" = (/turf/open/space,/area/space)\n"
                               "\".\" = (" FLOOR ")\n"
                               "\"s\" = (/obj/effect/landmark/start," FLOOR ")\n"
                               "\"D\" = (/obj/machinery/door/airlock/external," FLOOR ")\n"
                               "\"p\" = (" PORT SPACE ")\n"
                               "\"E\" = (" PORT "{shuttle_id = \"emergency_home\"}" SPACE ")\n"
                               "\"o\" = (/turf/space,/area/shuttle/escape/station)\n"
                               "(1,1,1) = {\"\n%.*s\n\"}",
                               (int)sizeof rows - 1, (const char *)rows);
    const char *path = test_file("docks.dmm", text);
    free(text);
    return path;
}

static void assert_report(const char *ports, const char *key, const char *expected) {
    Json *report = json_object_new_object();
    Map *map = import_file(station_file(ports), 0, report);
    assert_contains(text_at(report, key), expected);
    assert_int_equal(count_tagged(map, "shuttle/helm"), json_get(report, "shuttle") != NULL);
    assert_survives_saving(map);
    map_destroy(map);
    json_object_put(report);
}

TEST(the_shuttle_takes_the_best_dock_that_it_fits_or_the_report_says_why_not) {
    assert_report("pp_E_", "shuttle", "[8,1,11]");
    assert_report("E_p__", "shuttle", "[11,1,8]");
    assert_report("E_p_#", "shuttle", "[11,1,14]");
    assert_report("_o___", "shuttle", "[14,1,11]");
    assert_report("E___#", "no_shuttle", "enough empty space");
    assert_report("____E", "no_shuttle", "beside an airlock");
}

static void fly(Scenario *world) {
    run(world, "send %d use\ntick 270", voyage_find(world, "shuttle/helm"));
}

// `ahead` is the step from the hatch towards the helm.
static void make_round_trip(const char *ports, Int3 ahead, int yaw) {
    Host host;
    Scenario world =
        voyage_open(&host, &(Options){.world = "station", .map = station_file(ports)}, NULL);
    Int3 seat = int3(MIDDLE + 4 * ahead.x + ahead.z, 1, MIDDLE + 4 * ahead.z - ahead.x);
    char *cell = string_format("%d 1 %d", seat.x, seat.z);
    int rider = spawn(&world, "crew %s {'place': {'yaw': %d}}", cell, yaw),
        lock = voyage_find(&world, "shuttle/hatch");
    run(&world, "tick 300");
    assert_near(kpa_at(&world, cell), 101.3, 1);
    assert_string_equal(state_of(&world, lock), "open");

    fly(&world);
    run(&world, "world planet");
    world.sim = world.console.sim;
    Vec3 from_helm = vec3_sub(position_of(&world, rider),
                              position_of(&world, voyage_find(&world, "shuttle/helm")));
    assert_near(from_helm.x, 1, 0.01);
    assert_near(from_helm.z, -4, 0.01);
    assert_near(json_object_get_double(field_of(&world, rider, "place", "yaw")), 180, 0.01);

    fly(&world);
    run(&world, "world station");
    world.sim = world.console.sim;
    assert_near(vec3_distance(position_of(&world, rider), cell_foot(seat)), 0, 0.01);
    assert_near(json_object_get_double(field_of(&world, rider, "place", "yaw")), yaw, 0.01);
    free(cell);
    voyage_close(&host, &world);
}

TEST(those_aboard_a_turned_cabin_keep_their_places_to_the_planet_and_back) {
    make_round_trip("_E___", int3(1, 0, 0), 90);
    make_round_trip("E____", int3(0, 0, -1), 0);
}

TEST(only_the_airlock_to_the_shuttle_lets_anyone_through) {
    Map *map = import_file(station_file("__E__"), 0, NULL);
    VEC_EACH (placement, &map->placements)
        if (is_tagged(map, placement, "airlock"))
            assert_int_equal(override_of(placement, "reader", "any") != NULL,
                             placement->cell.z == MIDDLE + 2);
    map_destroy(map);
}

TEST(landmarks_with_air_are_posts_and_an_area_makes_a_table_a_counter) {
    Map *map = IMPORT("#######\n#bct.T#\n#######\n_b_____", "b/obj/effect/landmark/start/botanist",
                      "c/obj/effect/landmark/start{name = \"Captain\"}",
                      "t/obj/structure/table/reinforced",
                      "T/obj/structure/table/reinforced,/turf/open,/area/station/service/kitchen");
    assert_int_equal(count_tagged(map, "spawn_point"), 2);
    VEC_EACH (placement, &map->placements)
        assert_true(placement->cell.z == 1 || !override_of(placement, "post", "job"));
    assert_string_equal(
        json_object_get_string(override_of(first_tagged(map, "spawn_point"), "post", "job")),
        "gardener");
    assert_string_equal(
        json_object_get_string(override_of(first_tagged(map, "post"), "post", "job")), "captain");
    assert_int_equal(count_tagged(map, "counter"), 1);
    assert_int_equal(first_tagged(map, "counter")->cell.x, 5);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shuttle_takes_the_best_dock_that_it_fits_or_the_report_says_why_not),
        cmocka_unit_test(those_aboard_a_turned_cabin_keep_their_places_to_the_planet_and_back),
        cmocka_unit_test(only_the_airlock_to_the_shuttle_lets_anyone_through),
        cmocka_unit_test(landmarks_with_air_are_posts_and_an_area_makes_a_table_a_counter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
