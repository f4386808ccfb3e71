#include "import/map_checks.h"

#include "base/os.h"
#include "base/random.h"
#include "world/pieces.h"

#include <ctype.h>
#include <sys/wait.h>

// Two rooms side by side, with the wall at X = 4 between them, and a third to the south.
static const char station[] = "pmap 1\n"
                              "size 9 4 9\n"
                              "place 2 1 2 spawn_point 90\n"
                              "at 0..8 0..8 hull*4\n"
                              "at 1..3 1..3 hull nothing*2; area 1 \"West room\"\n"
                              "at 5..7 1..3 hull nothing*2; floor 1 sprites/floors/command\n"
                              "at 1..7 5..7 hull nothing*2 # the hall\n"
                              "at 1..3 1; north 1 sprites/walls/medical\n"
                              "at 6 6; pane_east 1..2 glass\n"
                              "place 6 1 2 lamp 180 {\"light\": {\"color\": [15, 4, 4]}}\n"
                              "end";

static Map *read_map(const char *text) {
    Error error;
    Map *map = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(map, &error);
    return map;
}

static void assert_refused(const char *text, const char *message) {
    Error error;
    assert_null(pmap_read(test_content(), slice_of(text), &error));
    assert_contains(error.message, message);
}

// The station with more lines, as Perigee would save it. The caller frees it.
static char *edited(const char *lines) {
    char *text = string_format("%.*s%s\nend", (int)strlen(station) - 3, station, lines);
    Map *map = read_map(text);
    free(text);
    text = map_text(map);
    map_destroy(map);
    return text;
}

static void reads_every_plane(void **state) {
    (void)state;
    Map *map = read_map(station);
    assert_true(int3_equal(map->size, int3(9, 4, 9)));
    assert_block(map, 4, 1, 2, "hull");
    assert_block(map, 2, 2, 2, "nothing");
    assert_block(map, 2, 3, 2, "hull");
    assert_name(map, PLANE_AREA, 2, 0, 2, "West room");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 6, 0, 2, "sprites/floors/command");
    assert_name(map, PLANE_SPRITE + FACE_SOUTH, 2, 1, 0, "sprites/walls/medical");
    assert_name(map, PLANE_PANE + AXIS_X, 7, 2, 6, "glass");
    assert_placed(map, "lamp", int3(6, 1, 2), 180);
    assert_string_equal(json_text(override_of(first_tagged(map, "lamp"), "light", "color")),
                        "[15,4,4]");
    map_destroy(map);
}

static void spelling_makes_no_difference(void **state) {
    (void)state;
    Buffer odd = {0};
    buffer_print(&odd, "\xef\xbb\xbf\r\n");
    const char *kept = strstr(station, "West room");
    for (const char *at = station; *at; at++) {
        if (at >= kept && at < kept + strlen("West room"))
            buffer_print(&odd, "%c", *at);
        else if (*at == '\n' || *at == ' ')
            buffer_print(&odd, *at == ' ' ? " \t " : " \r\n\r\n  ");
        else
            buffer_print(&odd, "%c", toupper(*at));
    }
    Map *plain = read_map(station), *shouted = read_map(odd.items);
    assert_maps_equal(plain, shouted);
    map_destroy(plain);
    map_destroy(shouted);
    VEC_FREE(&odd);
}

static void mistakes_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"at 0 0 hul", "unknown block \"hul\"; did you mean \"hull\"?"},
        {"at 0 0; floor 1 sprites/floors/comand", "did you mean \"sprites/floors/command\""},
        {"at 0 0; flor 1 x", "did you mean \"floor\""},
        {"at 0 0; area 1 \"Bridge", "never closed"},
        {"at 0 0 hull*5", "outside the map"},
        {"at 0 0 hull*0", "1 or more"},
        {"at -1..2 0 hull", "outside the map"},
        {"at 2..1 0 hull", "runs backwards"},
        {"at 0", "expected Z"},
        {"place 0 1 0 airlok", "did you mean \"airlock\""},
        {"place 0 1 3 airlock", "outside the map"},
        {"place 0 1 0 chair east", "yaw"},
        {"place 0 1 0 chair 400", "outside -360 to 360"},
        {"place 0 1 0 chair 0 0", "the end of the line"},
        {"place 0 1 0 lamp {\"ligth\": {}}", "did you mean \"light\""},
        {"place 0 1 0 lamp {\"light\": {\"color\": [99, 0, 0]}}", "light: color"},
        {"place 0 1 0 lamp {\"light\"", "line 3: broken JSON"},
        {"plcae 0 1 0 lamp", "did you mean \"place\""},
        {"<<<<<<< ours", "merge conflict"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = string_format("pmap 1\nsize 3 4 3\n%s\nend\n", cases[i][0]);
        assert_refused(text, cases[i][1]);
        assert_refused(text, "line 3: ");
        free(text);
    }
    assert_refused("pmap 2\nwhatever comes then", "version 2, from a newer Perigee");
    assert_refused("pmap 1\nsize 2049 4 1\nend", "2048");
    assert_refused("pmap 1\nsize 1 1 1\nend\nat 0 0 hull", "line 4: text after");
    assert_refused("pmap 1\nsize 2048 2048 2048\nat 0..2047 0..2047 hull*2048\nend", "limit");
}

static void a_truncated_map_is_refused(void **state) {
    (void)state;
    char *text = edited("");
    for (size_t size = 0; size < strlen(text) - 1; size++) {
        Error error;
        char *cut = memory_copy(text, size);
        assert_null(pmap_read(test_content(), (Slice){cut, size}, &error));
        assert_contains(error.message, "line ");
        free(cut);
    }
    free(text);
}

static Slice random_name(Random *random, Buffer *name) {
    static const char bytes[] = "ab \t\r\n\"\\;*#{}\xe9\xff\xd0\xa8";
    name->count = 0;
    for (int left = random_between(random, 1, 8); left; left--)
        VEC_PUSH(name, bytes[random_between(random, 0, sizeof bytes - 2)]);
    return buffer_slice(name);
}

static Int3 random_cell(Random *random, Int3 size) {
    Int3 cell;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        cell.on[axis] = random_between(random, 0, size.on[axis] - 1);
    return cell;
}

static NameId random_id(Random *random, NameKind kind, int low) {
    return (NameId)random_between(random, low, (int)names_count(&test_content()->names[kind]) - 1);
}

static Plane random_piece(Random *random, CellValue *value) {
    NameId conduit = random_id(random, KIND_CONDUIT, 1);
    *value = piece_value(conduit, (uint32_t)random_between(random, 0, JOINS_ALL));
    return PLANE_CONDUIT + (Plane)test_content()->conduits[conduit].lane;
}

static void fill_at_random(Map *map, Random *random, Buffer *name) {
    Error error;
    Plane plane = (Plane)random_between(random, 0, PLANE_COUNT - 1);
    plane -= plane == PLANE_TAKEN; // which only a land has
    bool is_sprite = plane >= PLANE_SPRITE && plane < PLANE_PANE;
    CellValue value = (CellValue)random_id(random, is_sprite ? KIND_SPRITE : KIND_BLOCK, 0);
    Int3 size = map->size;
    if (plane == PLANE_AREA)
        assert_ok(grid_intern(map->grid, plane, random_name(random, name), &value, &error), &error);
    else if (plane >= PLANE_CONDUIT)
        plane = random_piece(random, &value);
    else if (plane >= PLANE_PANE)
        size.on[plane - PLANE_PANE]++;
    Int3 a = random_cell(random, size), b = random_cell(random, size);
    grid_fill(map->grid, plane, (Cells){int3_min(a, b), int3_max(a, b)}, value);
}

static Map *random_map(Random *random) {
    Error error;
    Buffer name = {0};
    Int3 size = int3_add(random_cell(random, int3(40, 6, 40)), int3(1, 1, 1));
    Map *map = map_create(test_content(), size, &error);
    for (int i = 0; i < 30; i++) {
        fill_at_random(map, random, &name);
        Json *overrides = json_object_new_object(), *label = json_object_new_object();
        json_object_object_add(label, "name", json_slice(random_name(random, &name)));
        json_object_object_add(overrides, "label", label);
        Placement placement = {.archetype = random_id(random, KIND_ARCHETYPE, 1),
                               .overrides = overrides};
        placement.cell = random_cell(random, size);
        placement.yaw = random_real(random) * 360;
        VEC_PUSH(&map->placements, placement);
    }
    VEC_FREE(&name);
    return map;
}

static void assert_same_contents(const Map *a, const Map *b) {
    Cells cells = {.max = a->size};
    BOX_EACH (cell, cells)
        for (Plane plane = 0; plane < PLANE_COUNT; plane++)
            assert_name(b, plane, cell.x, cell.y, cell.z,
                        grid_name(a->grid, plane, grid_get(a->grid, plane, cell)));
    assert_int_equal(a->placements.count, b->placements.count);
    for (size_t i = 0; i < a->placements.count; i++) {
        const Placement *one = &a->placements.items[i], *other = &b->placements.items[i];
        assert_true(one->archetype == other->archetype && one->yaw == other->yaw);
        assert_true(int3_equal(one->cell, other->cell));
        assert_true(json_object_equal(one->overrides, other->overrides));
    }
}

static void random_maps_come_back_the_same(void **state) {
    (void)state;
    for (Random seed = 0; seed < 25; seed++) {
        Map *map = random_map(&(Random){seed});
        char *text = map_text(map);
        Map *again = read_map(text);
        pmap_order_placements(map);
        assert_same_contents(map, again);
        assert_maps_equal(map, again);
        map_destroy(map);
        map_destroy(again);
        free(text);
    }
}

static void spawn_points_keep_their_order(void **state) {
    (void)state;
    char *text = edited("place 6 1 6 spawn_point\nplace 1 1 1 spawn_point");
    assert_contains(text, "place 2 1 2 spawn_point 90\nplace 6 1 6 spawn_point\n"
                          "place 1 1 1 spawn_point\n");
    free(text);
}

static int lines_missing(const char *lines, const char *from) {
    int missing = 0;
    for (const char *at = lines; *at; at = strchr(at, '\n') + 1) {
        char *line = string_format("%.*s", (int)(strchr(at, '\n') - at + 1), at);
        missing += !strstr(from, line);
        free(line);
    }
    return missing;
}

static void one_edit_changes_a_few_lines(void **state) {
    (void)state;
    char *before = edited(""), *after = edited("at 4 6 hull porous");
    assert_int_equal(lines_missing(before, after), 1);
    assert_int_equal(lines_missing(after, before), 3);
    free(before);
    free(after);
}

static void assert_git_merges(const char *ours, const char *theirs) {
    char *both = string_format("%s\n%s", ours, theirs);
    char *texts[] = {edited(ours), edited(""), edited(theirs), edited(both)};
    const char *result = test_file("ours", texts[0]);
    char *command = string_format("git merge-file %s %s %s", result, test_file("base", texts[1]),
                                  test_file("theirs", texts[2]));
    int status = system(command);
    Buffer merged = {0};
    Error error;
    assert_ok(os_read_file(result, &merged, &error), &error);
    assert_string_equal(merged.items, texts[3]);
    assert_int_equal(WEXITSTATUS(status), 0);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    VEC_FREE(&merged);
    free(command);
    free(both);
}

static void edits_to_different_rooms_merge(void **state) {
    (void)state;
    if (system("git --version > /dev/null") != 0)
        skip();
    // Each room's edits reach right up to the walls that it shares.
    static const char *const rooms[][4] = {
        {"at 1..3 1..3; floor 1 sprites/floors/wood", "place 3 1 2 chair\nplace 1 1 3 table",
         "at 3 1..3; east 1 sprites/walls/wood\nat 1..3 3; south 1 sprites/walls/wood",
         "at 3 0 hull glass*2"},
        {"at 5 2 hull porous", "place 5 1 2 locker\nplace 7 1 2 table",
         "at 5 1..3; west 1 sprites/walls/cargo", "at 5 0 hull glass*2"},
        {"at 1..7 5; north 1 sprites/walls/hall", "place 1 1 5 chair", "at 1..7 5..7; area 1 Hall",
         "at 0 5 hull glass*2"},
    };
    for (size_t room = 0; room < COUNT_OF(rooms); room++)
        for (size_t i = 0; i < 16; i++)
            assert_git_merges(rooms[room][i / 4], rooms[(room + 1) % COUNT_OF(rooms)][i % 4]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_plane),
        cmocka_unit_test(spelling_makes_no_difference),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_truncated_map_is_refused),
        cmocka_unit_test(random_maps_come_back_the_same),
        cmocka_unit_test(spawn_points_keep_their_order),
        cmocka_unit_test(one_edit_changes_a_few_lines),
        cmocka_unit_test(edits_to_different_rooms_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
