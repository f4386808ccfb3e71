// The grammar of .dmm, its layouts and its report.
#include "import/map_checks.h"

#include "base/random.h"
#include "import/dmm.h"

static Map *import_text(const char *text, int level, Json *report) {
    return import_file(test_file("map.dmm", text), level, report);
}

static Map *import_tile(const char *objects, Json *report) {
    char *text =
        string_format("\"a\" = (%s,/turf/open/floor,/area)\n(1,1,1) = {\"\na\n\"}", objects);
    Map *map = import_text(text, 0, report);
    free(text);
    return map;
}

static void assert_refused(const char *text, const char *message) {
    assert_import_fails((const char *[]){test_file("bad.dmm", text), NULL}, 0, message);
}

static void a_semicolon_may_end_the_edits(void **state) {
    (void)state;
    Map *map = import_tile("/obj/structure/chair{dir = 4;}", NULL);
    assert_placed(map, "chair", int3(0, 1, 0), 90);
    map_destroy(map);
}

static void values_may_hold_anything(void **state) {
    (void)state;
    static const char *const edits[] = {
        "{contents = newlist(/obj/item/pen{name = \"a}b\"})}",
        "{a = list(\"x\" = list(1, -2.5, 5e+006), /obj/item = null, b = 1.#INF); c = 'x,y).dmi'}",
        "{desc = {\"two \"quoted\"\nlines),\"}; info = \"\\\\\"}",
        "{ // why\n dir = null /* or 4 */; list = list() }",
        "{}",
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Json *report = json_object_new_object();
        char *object = string_format("/obj/item/box%s", edits[i]);
        map_destroy(import_tile(object, report));
        assert_string_equal(json_text(json_get(report, "source")),
                            "{\"/area\":1,\"/obj/item/box\":1,\"/turf/open/floor\":1}");
        json_object_put(report);
        free(object);
    }
}

static void assert_named(const char *spelled, const char *shown) {
    char *object = string_format("/obj/machinery/door/airlock{name = \"%s\"}", spelled);
    Map *map = import_tile(object, NULL);
    char *text = map_text(map);
    Map *saved = import_file(test_file("saved.pmap", text), 0, NULL);
    assert_string_equal(
        json_object_get_string(override_of(first_tagged(saved, "airlock"), "label", "name")),
        shown);
    map_destroy(map);
    map_destroy(saved);
    free(text);
    free(object);
}

static void names_are_shown_and_saved_unchanged(void **state) {
    (void)state;
    assert_named("Шлюз; \\\"А\\\"", "Шлюз; \"А\"");
    assert_named("Caf\xe9", "Caf\xe9");
    assert_named("\\improper Lab \\[2\\]", "Lab [2]");
    Buffer name = {0};
    for (int i = 0; i < 200; i++)
        buffer_print(&name, "Ш");
    assert_named(name.items, name.items + name.count - 254);
    VEC_FREE(&name);
}

#define KEYS "\"aa\" = (/turf/open/floor)\n"

static void mistakes_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {KEYS "\"ab\" = (/obj{name = Bridge\"})\n(1,1,1) = {\"\naa\n\"}",
         "bad.dmm: line 2: expected"},
        {KEYS "\"ab\" = (/obj{name = \"Bridge})\n(1,1,1) = {\"\naa\n\"}", "line 2: the quote"},
        {KEYS "\"ab\" = (/obj /turf)", "line 2: expected a comma"},
        {KEYS "\"b\" = (/turf)", "line 2: the key \"b\" is not 2 long"},
        {KEYS "(1,1,1) = {\"\naa\naA\n\"}", "line 4: the key \"aA\" is not defined"},
        {KEYS "(1,1,1) = {\"\naaaa\naa\n\"}", "line 4: this row has 1 tiles"},
        {KEYS "(1,1,1) = {\"\naaa\n\"}", "line 3: a row of 3 letters"},
        {KEYS "(1,1,1) = {\"\n\"}", "no rows"},
        {KEYS "(1,1,1) = {\"aa\"}\n(1,1,1) = {\"aa\"}",
         "line 3: the tile (1,1,1) is in an earlier"},
        {KEYS "(0,1,1) = {\"aa\"}", "line 2: a grid block's x: 0 is outside 1 to 2048"},
        {KEYS "(1,1,99999999999999999999) = {\"aa\"}", "outside 1 to 2048"},
        {KEYS "(2048,1,1) = {\"aaaa\"}", "limit of 2048 tiles a side"},
        {KEYS "(1,2048,1) = {\"aa\naa\"}", "line 3: the map passes the limit"},
        {KEYS "<<<<<<< ours\n", "line 2: expected a \"key\" or a grid block, found <<<<<<< ours"},
        {KEYS, "line 1: the file is cut short"},
        {"(1,1,1) = {\"aa\"}", "before any key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void limits_are_refusals(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_print(&text, "\"a\" = (/obj{x = ");
    for (int i = 0; i < 1000; i++)
        buffer_print(&text, "list(");
    assert_refused(text.items, "nest deeper than the limit of 64");

    text.count = 0;
    buffer_print(&text, "\"a\" = (");
    for (int i = 0; i < 2000; i++)
        buffer_print(&text, "/obj/structure/chair,");
    buffer_print(&text, "/turf/open/floor)\n(1,1,1) = {\"");
    for (int i = 0; i < 2000; i++)
        buffer_print(&text, "a\n");
    buffer_print(&text, "\"}");
    assert_refused(text.items, "limit of 2000000 entities");
    VEC_FREE(&text);
}

static void a_truncated_map_is_refused(void **state) {
    (void)state;
    static const char whole[] =
        "// A comment\n"
        "\"a\" = (/obj/item{name = \"a\\\"b\"; l = list(1,'f')},/turf/space)\n"
        "\"b\" = (/turf/open/floor{desc = {\"x\"}},/area)\n"
        "(1,1,1) = {\"\nab\nba\n\"}";
    for (size_t size = 0; size < sizeof whole; size++) {
        Dmm dmm;
        Error error;
        char *cut = memory_copy(whole, size);
        assert_int_equal(dmm_parse((Slice){cut, size}, 1, &dmm, &error), size == strlen(whole));
        dmm_free(&dmm);
        free(cut);
    }
}

static void the_report_covers_every_level(void **state) {
    (void)state;
    static const char text[] =
        "\"a\" = (/obj/odd,/obj/odd,/mob/cat,/turf/open/floor,/area/lab)\n"
        "\"b\" = (/turf/closed/wall,/area/lab)\n"
        "\"b\" = (/obj/second_entry_of_b)\n"
        "\"c\" = (/obj/unused)\n"
        "(1,1,1) = {\"\nab\n\"}\n(1,1,2) = {\"\nba\n\"}\n(1,1,4) = {\"\nba\n\"}";
    Json *report = json_object_new_object();
    Map *map = import_text(text, 2, report);
    assert_block(map, 0, 1, 0, "hull");
    assert_block(map, 1, 1, 0, "nothing");
    assert_string_equal(json_text(json_get(report, "size")), "[2,1,4]");
    assert_string_equal(json_text(json_get(report, "source")),
                        "{\"/area/lab\":6,\"/mob/cat\":3,\"/obj/odd\":6,\"/turf/closed/wall\":3,"
                        "\"/turf/open/floor\":3}");
    assert_string_equal(json_text(json_get(report, "unmapped")), "{\"/mob/cat\":3,\"/obj/odd\":6}");
    Buffer words = {0};
    import_describe(report, &words);
    assert_contains(words.items, "This is level 2; the file has levels 1, 2, 4.");
    assert_contains(words.items, "No tile uses 1 of the file's keys");
    assert_contains(words.items, " 6 /obj/odd\n      3 /mob/cat\n");
    assert_import_fails((const char *[]){test_path("map.dmm"), NULL}, 3,
                        "map.dmm: there is no level 3; the map has levels 1, 2, 4");
    VEC_FREE(&words);
    json_object_put(report);
    map_destroy(map);
}

enum { WIDTH = 11, HEIGHT = 7 };
typedef struct {
    int at[HEIGHT][WIDTH]; // by row from the north
} Picture;

static const char *const kinds[][2] = {
    {"/turf/open/space", "/area/space"},
    {"/turf/closed/wall", "/area/station"},
    {"/turf/open/floor/iron", "/area/station/medical"},
    {"/obj/machinery/door/airlock{name = \"(a,b)\"}", "/turf/open/floor/plating"},
    {"/obj/structure/window{dir = 8}", "/turf/open/floor/wood"},
    {"/obj/structure/closet{pixel_x = 3}", "/turf/open/floor/iron"},
    {"/obj/machinery/light/directional/west", "/turf/open/floor/iron"},
};

static void write_keys(Buffer *out, const char *gap) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        buffer_print(out, "\"k%c\" = (%s%s,%s%s)\n", (char)('A' + i), gap, kinds[i][0], gap,
                     kinds[i][1]);
}

static void write_block(Buffer *out, const Picture *picture, Cells part, const char *line_end) {
    buffer_print(out, "(%d,%d,1) = {\"%s", part.min.x + 1, HEIGHT - part.max.z, line_end);
    BOX_EACH (cell, part)
        buffer_print(out, "k%c%s", 'A' + picture->at[cell.z][cell.x],
                     cell.x == part.max.x ? line_end : "");
    buffer_print(out, "\"}%s", line_end);
}

static void write_odd_blocks(Buffer *out, const Picture *picture, Cells part, Random *random) {
    Axis axis = random_between(random, 0, 1) ? AXIS_X : AXIS_Z;
    if (part.min.on[axis] == part.max.on[axis]) {
        write_block(out, picture, part, "\r\n");
        return;
    }
    Cells rest = part;
    part.max.on[axis] = random_between(random, part.min.on[axis], part.max.on[axis] - 1);
    rest.min.on[axis] = part.max.on[axis] + 1;
    write_odd_blocks(out, picture, rest, random);
    write_odd_blocks(out, picture, part, random);
}

static void every_layout_gives_the_same_map(void **state) {
    (void)state;
    for (Random seed = 0; seed < 12; seed++) {
        Random random = seed;
        Picture picture;
        Cells all = {.max = int3(WIDTH - 1, 0, HEIGHT - 1)};
        BOX_EACH (cell, all)
            picture.at[cell.z][cell.x] = random_between(&random, 0, COUNT_OF(kinds) - 1);
        Buffer classic = {0}, others[2] = {0};
        write_keys(&classic, "");
        write_block(&classic, &picture, all, "\n");
        write_keys(&others[0], "\n\t");
        for (int x = 0; x < WIDTH; x++)
            write_block(&others[0], &picture, (Cells){int3(x, 0, 0), int3(x, 0, HEIGHT - 1)}, "\n");
        buffer_print(&others[1], "\xef\xbb\xbf");
        write_keys(&others[1], " \r\n");
        write_odd_blocks(&others[1], &picture, all, &random);

        Map *map = import_text(classic.items, 0, NULL);
        BOX_EACH (cell, all)
            assert_block(map, cell.x, 1, cell.z,
                         picture.at[cell.z][cell.x] == 1 ? "hull" : "nothing");
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            Map *other = import_text(others[i].items, 0, NULL);
            assert_maps_equal(map, other);
            map_destroy(other);
            VEC_FREE(&others[i]);
        }
        map_destroy(map);
        VEC_FREE(&classic);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_semicolon_may_end_the_edits),
        cmocka_unit_test(values_may_hold_anything),
        cmocka_unit_test(names_are_shown_and_saved_unchanged),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(limits_are_refusals),
        cmocka_unit_test(a_truncated_map_is_refused),
        cmocka_unit_test(the_report_covers_every_level),
        cmocka_unit_test(every_layout_gives_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
