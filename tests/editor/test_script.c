// Editing from text: the brushes, lines and links, the short rows of a .pmap, and the shipped
// levels.
#include "base/os.h"
#include "editor/paths.h"
#include "editor/script.h"
#include "editor/sculpt.h"
#include "editor/selection.h"
#include "store/map_checks.h"
#include "store/pmap.h"
#include "support/support.h"

#include <stdio.h>

#define LEVELS PERIGEE_SOURCE_DIR "/tools/levels"

static char *text_of(const Map *map) {
    Buffer text = {0};
    pmap_write(map, &text);
    return text.items;
}

#define ROCK "new 48,24,32 sea_rock world=dive\n"
// Two halls, with nothing yet between them.
#define HALLS ROCK "carve 10,12,16 radius=6\ncarve 38,12,16 radius=6\nplace spawn_point 10,12,16\n"

static Map *map_of(const char *script) {
    Error error;
    Map *map = script_edit(test_content(), NULL, slice_of(script), &error);
    assert_ok(map, &error);
    return map;
}

static const char *block_at(const Map *map, int x, int y, int z) {
    return grid_name(map->grid, PLANE_BLOCK, grid_get(map->grid, PLANE_BLOCK, int3(x, y, z)));
}

static char *text_of_sketch(const Sketch *sketch) {
    Map *map = sketch_snapshot(sketch);
    char *text = text_of(map);
    map_destroy(map);
    return text;
}

static void assert_sketch_has(const Sketch *sketch, const char *part) {
    char *text = text_of_sketch(sketch);
    assert_contains(text, part);
    free(text);
}

// All of them, on one line. It holds until the next call.
static const char *findings(const char *script) {
    static char text[512];
    Map *map = map_of(script);
    Flaws flaws = {0};
    Error error;
    assert_ok(map_check(map, &flaws, &error), &error);
    text[0] = '\0';
    VEC_EACH (flaw, &flaws)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s. ", flaw->text);
    VEC_FREE(&flaws);
    map_destroy(map);
    return text;
}

TEST(a_rough_tunnel_keeps_its_core_and_the_shell_of_the_map) {
    Map *map = map_of(ROCK "carve 0,12,16 47,12,16 radius=6 rough=1");
    int lowest = INT32_MAX, highest = 0;
    for (int x = 1; x < 47; x++) {
        int floor = 12;
        while (!grid_solid(map->grid, int3(x, floor, 16)))
            floor--;
        lowest = MIN(lowest, floor);
        highest = MAX(highest, floor);
    }
    assert_in_range(lowest, 2, highest - 2);
    assert_in_range(highest, 2, 8);
    assert_string_equal(block_at(map, 0, 12, 16), "sea_rock");
    assert_string_equal(block_at(map, 47, 12, 16), "sea_rock");
    map_destroy(map);
}

TEST(surfaces_are_smoothed_coated_and_scattered_on) {
    Map *map = map_of(ROCK "box nothing 4,4,4 43,19,27\nbox basalt 10,4,10 10,9,10\n"
                           "box nothing 20,3,20 20,3,20\nsmooth 8,2,8 24,12,24 times=2\n"
                           "coat floors sea_sand\ncoat ceilings ice 4,0,4 20,23,27\n"
                           "scatter floors scenery/anemone density=0.1 on=sea_sand");
    assert_string_equal(block_at(map, 10, 6, 10), "nothing");
    assert_string_equal(block_at(map, 20, 3, 20), "sea_sand");
    assert_string_equal(block_at(map, 20, 2, 20), "sea_rock");
    assert_string_equal(block_at(map, 20, 20, 20), "ice");
    assert_string_equal(block_at(map, 21, 20, 20), "sea_rock");
    assert_string_equal(block_at(map, 3, 10, 10), "sea_rock");
    assert_in_range(map->placements.count, 70, 125); // of 960 cells
    VEC_EACH (placed, &map->placements)
        assert_int_equal(placed->cell.y, 4);
    map_destroy(map);
}

TEST(a_stroke_and_a_change_of_world_are_undone) {
    Sketch *sketch = sketch_create(map_of(HALLS));
    char *before = text_of_sketch(sketch);
    Sculpt heap = {SCULPT_HEAP, {BRUSH_BLOCK, .name = 1}, .roughness = 0.5, .tallness = 1};
    sculpt_sweep(sketch, &heap, (Ball){int3(10, 8, 16), 3}, (Ball){int3(38, 8, 16), 3});
    sketch_commit(sketch, "Heap");
    assert_int_equal(grid_get(sketch->map->grid, PLANE_BLOCK, int3(38, 8, 16)), 1);
    Error error;
    assert_ok(sketch_set_world(sketch, 0, &error), &error);
    sketch_commit(sketch, "World");
    assert_string_equal(sketch_undo(sketch), "World");
    assert_string_equal(sketch_undo(sketch), "Heap");
    assert_sketch_has(sketch, before);
    free(before);
    sketch_destroy(sketch);
}

TEST(short_rows_read_back_as_they_were_written) {
    Map *map = map_of(HALLS "carve 10,12,16 38,12,16 radius=4 rough=1\ncoat all ice density=0.5\n"
                            "box nothing 0,0,0 1,23,0\nbox nothing 5,20,5 6,23,6");
    char *text = text_of(map);
    assert_contains(text, "world dive\nkey i ice\nkey s sea_rock\n");
    assert_contains(text, "row 0 2.24 46s24\n");
    Error error;
    Map *again = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(again, &error);
    Cells cells = {.max = map->size};
    BOX_EACH (cell, cells)
        assert_true(grid_get(map->grid, PLANE_BLOCK, cell) ==
                    grid_get(again->grid, PLANE_BLOCK, cell));
    assert_int_equal(again->world, map->world);
    free(text);
    map_destroy(map);
    map_destroy(again);
}

TEST(bad_rows_are_refused) {
    static const char *const cases[][2] = {
        {"row 0 5h1", "longer than the map"}, {"row 0 h3h2", "at most 4"},
        {"row 0 h", "needs a count"},         {"row 0 x1", "no key \"x\""},
        {"row 4 h1", "outside the map"},      {"row 0 99999999999h1", "longer than the map"},
        {"key a1 hull", "no digits"},         {"world planet", "is generated"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char *text = string_format("pmap 1\nsize 4 4 4\nkey h hull\n%s\nend\n", cases[i][0]);
        assert_null(pmap_read(test_content(), slice_of(text), &error));
        assert_contains(error.message, "line 4: ");
        assert_contains(error.message, cases[i][1]);
        free(text);
    }
}

TEST(a_mistake_in_a_script_names_its_line) {
    static const char *const cases[][2] = {
        {"carv 1,1,1", "did you mean \"carve\""},
        {"carve 1,1,1", "needs a radius"},
        {"carve 1,1,99 radius=2", "outside the map"},
        {"carve 1,1 radius=2", "is not X,Y,Z"},
        {"carve 1,1,1 radius=2 ruff=1", "no setting \"ruff\""},
        {"coat roofs ice", "expected floors"},
        {"box ice 1,1,1 2,2,2 3,3,3", "one word too many"},
        {"place quest 1,1,1 to=floor", "inside a block"},
        {"place quest 1,1,1 {\"quest\": {\"radios\": 1}}", "radios"},
        {"link a b", "as=a"},
        {"route nowhere 1,1,1", "no line nowhere"},
        {"current 1,1,1 2,2,2 flow=99,0,0", "velocity"},
        {"new 1,1,1 ice", "must come first"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char *script = string_format(ROCK "# A comment.\n%s\n", cases[i][0]);
        assert_null(script_edit(test_content(), NULL, slice_of(script), &error));
        assert_contains(error.message, "line 3: ");
        assert_contains(error.message, cases[i][1]);
        free(script);
    }
}

TEST(points_are_inserted_and_reordered) {
    Sketch *sketch = sketch_create(map_of(HALLS "line tour 8,12,16>8,20,24 12,12,16"));
    Error error;
    ThingId point = path_insert(sketch, "tour", 1, (Place){.position = vec3(9.2, 13, 15)}, &error);
    assert_ok(point, &error);
    SketchPath path = path_find(sketch, "tour");
    assert_int_equal(path.count, 3);
    assert_near(path.line.points[0].yaw, 180, 0);
    assert_near(path.line.points[0].pitch, 45, 0);
    assert_near(path.line.points[1].position.x, 9.2, 0);
    path_swap(sketch, point, true);
    path_swap(sketch, point, true); // it is the last already
    path = path_find(sketch, "tour");
    assert_near(path.line.points[1].position.x, 12.5, 0);
    assert_int_equal(path.points[2], point);
    sketch_destroy(sketch);
}

TEST(a_current_turns_with_its_selection) {
    Sketch *sketch = sketch_create(map_of(ROCK "current 10,4,10 19,7,15 flow=3,0,0"));
    assert_sketch_has(sketch, "\"size\":[10,4,6],\"velocity\":[3,0,0]");
    Selection selection = {0};
    Error error;
    selection_toggle(&selection, 1);
    assert_ok(selection_move(&selection, sketch, TURN_CLOCKWISE, int3(0, 0, 0), &error), &error);
    assert_sketch_has(sketch, "\"size\":[6,4,10],\"velocity\":[0,0,3]");
    VEC_FREE(&selection.things);
    sketch_destroy(sketch);
}

#define FAR_THINGS "place quest 38,12,16\nplace checkpoint 38,12,16\n"
#define TUNNEL "box nothing 14,12,16 34,13,17\n"

TEST(the_checks_know_where_each_craft_can_go) {
    assert_string_equal(findings(HALLS FAR_THINGS TUNNEL), "");
    assert_contains(findings(HALLS FAR_THINGS), "cannot be reached by any craft");
    assert_string_equal(findings(HALLS FAR_THINGS "box nothing 14,12,16 34,12,16"),
                        "Checkpoint buoy cannot be reached by the large craft. ");
    assert_string_equal(findings(HALLS FAR_THINGS TUNNEL "box soft_rock 20,12,16 20,13,17\n"
                                                         "box gate_bars 25,12,16 25,13,17"),
                        "");
    assert_contains(findings(HALLS "place wrench 38,12,16"), "cannot be reached by any craft");
    assert_contains(findings(ROCK "place spawn_point 9,9,9"), "has no room for a craft");
    assert_contains(findings(HALLS "line tour 24,12,16"), "is inside the rock");
}

#define GOAL                                                                                   \
    "place quest 10,12,16 {\"quest\": {\"kind\": \"gather\", \"tag\": \"wrench\", \"count\": " \
    "2}}\n"

TEST(the_checks_find_goals_and_routes_that_name_nothing) {
    assert_contains(findings(HALLS GOAL), "nothing is tagged \"wrench\"");
    assert_contains(findings(HALLS GOAL "place wrench 9,12,16"), "needs 2 tagged wrench, of 1");
    assert_string_equal(findings(HALLS GOAL "place wrench 9,12,16 8,12,16"), "");
    assert_string_equal(
        findings(HALLS
                 "place quest 10,12,16 {\"quest\": {\"kind\": \"bring\", \"tag\": \"submarine\"}}"),
        "");
    assert_contains(findings(HALLS "place foes/shark 9,12,16 {\"patrol\": {\"route\": \"beat\"}}"),
                    "follows \"beat\", which is no line");
    Map *map =
        map_of(HALLS "line beat 8,12,16\nplace foes/shark 9,12,16 as=guard\nroute beat guard");
    char *text = text_of(map);
    assert_contains(text, "{\"patrol\":{\"route\":\"beat\"}}");
    free(text);
    map_destroy(map);
}

// The map of a pack whose name ends as the source's does, in whatever folder.
static const PackFile *map_made_from(const char *source) {
    const Content *content = test_content();
    for (NameId id = 1; id < names_count(&content->names[KIND_MAP]); id++) {
        const char *name = content_name(content, KIND_MAP, id), *slash = strrchr(name, '/');
        if (text_is((Slice){source, strcspn(source, ".")}, slash ? slash + 1 : name))
            return content_file(content, KIND_MAP, id);
    }
    test_fail(source, __FILE__, __LINE__);
}

TEST(each_level_source_gives_its_map) {
    Strings sources = {0};
    Error error;
    assert_ok(os_list_folder(LEVELS, &sources, &error), &error);
    assert_true(sources.count > 0);
    VEC_EACH (source, &sources) {
        if (!text_ends_with(*source, ".edit"))
            continue;
        char *path = string_format(LEVELS "/%s", *source);
        Buffer script = {0};
        assert_ok(os_read_file(path, &script, &error), &error);
        Map *map = script_edit(test_content(), NULL, buffer_slice(&script), &error);
        assert_ok(map, &error);
        char *text = text_of(map);
        const PackFile *file = map_made_from(*source);
        if (strlen(text) != file->bytes.count || memcmp(text, file->bytes.items, strlen(text)) != 0)
            fail_msg("run: perigee edit %s --script %s", file->origin, path);
        free(text);
        free(path);
        VEC_FREE(&script);
        map_destroy(map);
    }
    strings_free(&sources);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rough_tunnel_keeps_its_core_and_the_shell_of_the_map),
        cmocka_unit_test(surfaces_are_smoothed_coated_and_scattered_on),
        cmocka_unit_test(a_stroke_and_a_change_of_world_are_undone),
        cmocka_unit_test(short_rows_read_back_as_they_were_written),
        cmocka_unit_test(bad_rows_are_refused),
        cmocka_unit_test(a_mistake_in_a_script_names_its_line),
        cmocka_unit_test(points_are_inserted_and_reordered),
        cmocka_unit_test(a_current_turns_with_its_selection),
        cmocka_unit_test(the_checks_know_where_each_craft_can_go),
        cmocka_unit_test(the_checks_find_goals_and_routes_that_name_nothing),
        cmocka_unit_test(each_level_source_gives_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
