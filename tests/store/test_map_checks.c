#include "import/import.h"
#include "store/map_checks.h"
#include "store/pmap.h"
#include "support/support.h"

// Two rooms with a door between them, and a battery that feeds the first.
#define SOUND                                                                 \
    "pmap 1\nsize 13 4 7\nat 0..12 0..6 hull*4\n"                             \
    "at 1..5 1..5 hull nothing*2 hull; area 1 West\n"                         \
    "at 7..11 1..5 hull nothing*2 hull; area 1 East\n"                        \
    "at 6 3 hull nothing hull*2\nplace 6 1 3 airlock\nplace 3 1 1 lamp 180\n" \
    "place 1 1 1 apc 180\nplace 1 1 4 storage\nat 1 1..4; conduit 0 cable\n"
#define SPAWN "place 2 1 2 spawn_point\n"

static void assert_flaws(const char *lines, const char *expected) {
    char *text = string_format(SOUND "%send\n", lines);
    Error error;
    Flaws flaws = {0};
    Map *map = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(map && map_check(map, &flaws, &error), &error);
    Buffer found = {0};
    buffer_print(&found, "%s", "");
    VEC_EACH (flaw, &flaws)
        buffer_print(&found, "%d %d %d %s;", flaw->cell.x, flaw->cell.y, flaw->cell.z, flaw->text);
    assert_string_equal(found.items, expected);
    VEC_FREE(&found);
    VEC_FREE(&flaws);
    map_destroy(map);
    free(text);
}

TEST(each_mistake_is_found_where_it_is) {
    assert_flaws(SPAWN, "");
    assert_flaws("", "6 1 3 The map has no spawn point;");
    assert_flaws(SPAWN "at 9 2 hull nothing*3\n", "9 1 2 East leaks to space;");
    assert_flaws(SPAWN "at 12 2 hull nothing hull*2\n", "13 1 2 East leaks to space;");
    assert_flaws(SPAWN "at 6 3 hull*4\n", "7 1 1 East cannot be reached;");
    assert_flaws(SPAWN "at 8..9 2; conduit 0 pipe\nplace 8 1 2 tap\n",
                 "9 0 2 Water pipe has a loose end;");
    assert_flaws(SPAWN "place 7 1 1 apc 180\n", "7 1 1 East gets too little power by cable;");
}

TEST(what_is_meant_is_no_mistake) {
    assert_flaws(SPAWN "at 12 2 hull nothing hull*2; pane_east 1 glass\n", "");
    assert_flaws(SPAWN "at 9 2 hull nothing*3\nplace 8 1 2 atmosphere\n", "");
    assert_flaws(SPAWN "at 6 3 hull*4\nat 0 3 hull nothing hull*2\nplace 0 1 3 airlock\n"
                       "at 12 3 hull nothing hull*2\nplace 12 1 3 airlock\n",
                 "");
}

TEST(the_shipped_station_has_no_flaws) {
    char *path = PERIGEE_SOURCE_DIR "/content/station/maps/outpost.pmap";
    Error error;
    Flaws flaws = {0};
    Map *map =
        import_map(test_content(),
                   &(ImportRequest){.files = &(Strings){.items = &path, .count = 1}}, NULL, &error);
    assert_ok(map && map_check(map, &flaws, &error), &error);
    assert_int_equal(flaws.count, 0);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_found_where_it_is),
        cmocka_unit_test(what_is_meant_is_no_mistake),
        cmocka_unit_test(the_shipped_station_has_no_flaws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
