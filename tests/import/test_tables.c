#include "import/map_checks.h"

static const char dmm[] = "\"a\" = (/obj/machinery/light_post,/obj/machinery/light/odd/kind,\n"
                          "/obj/structure/table/wood,/obj/structure/chair,/obj/mine/torch,\n"
                          "/turf/open/floor{icon_state = \"lawn\"},/area)\n"
                          "(1,1,1) = {\"a\"}";

static Content *content_with_table(const char *table) {
    Error error;
    test_file("pack/pack.json", "{\"name\": \"mine\"}");
    test_file("pack/import/mine.json", table);
    Content *content = test_content_with(test_path("pack"), &error);
    assert_ok(content, &error);
    return content;
}

static void prefixes_are_whole_segments(void **state) {
    (void)state;
    Json *report = json_object_new_object();
    Map *map = import_file(test_file("map.dmm", dmm), 0, report);
    assert_int_equal(count_tagged(map, "lamp"), 1);
    assert_int_equal(count_tagged(map, "tables/wood"), 1);
    assert_string_equal(json_text(json_get(report, "unmapped")),
                        "{\"/obj/machinery/light_post\":1,\"/obj/mine/torch\":1}");
    json_object_put(report);
    map_destroy(map);
}

static void a_pack_extends_and_overrides(void **state) {
    (void)state;
    Content *content = content_with_table(
        "\xef\xbb\xbf{\"Paths\": {\r\n\"/obj/mine/\": \"plant\", \"/obj/structure/chair\": "
        "null,"
        "\"/obj/structure/table/wood\": {\"entity\": \"locker\"},"
        "\"/turf/open/floor icon_state = lawn\": {\"tiles\": \"sprites/floors/grass\"},}}");
    Error error;
    assert_ok(import_check_tables(content, &error), &error);
    Map *map =
        try_import(content, (const char *[]){test_file("map.dmm", dmm), NULL}, 0, NULL, &error);
    assert_ok(map, &error);
    assert_int_equal(count_tagged(map, "plant"), 1);
    assert_int_equal(count_tagged(map, "locker"), 1);
    assert_int_equal(count_tagged(map, "lamp"), 1);
    assert_int_equal(count_tagged(map, "chair") + count_tagged(map, "table"), 0);
    assert_name(map, PLANE_SPRITE + FACE_TOP, 0, 0, 0, "sprites/floors/grass");
    map_destroy(map);
    content_destroy(content);
}

static void traits_change_a_rule_by_segment_and_by_edit(void **state) {
    (void)state;
    const char *table =
        "{\"traits\": {\"/obj/machinery/light /obj/other\": {\"odd/kind\": {\"entity\": \"plant\"},"
        "\"kin\": {\"entity\": \"bed\"}},"
        "\"/turf\": {\"icon_state=lawn\": {\"tiles\": \"sprites/floors/grass\"}}}}";
    Error error;
    Map *map = try_import(
        test_content(),
        (const char *[]){test_file("map.dmm", dmm), test_file("table.json", table), NULL}, 0, NULL,
        &error);
    assert_ok(map, &error);
    assert_int_equal(count_tagged(map, "plant"), 1);
    assert_name(map, PLANE_SPRITE + FACE_TOP, 0, 0, 0, "sprites/floors/grass");
    map_destroy(map);
}

static void mistakes_name_file_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"path\": {}}", "unknown key \"path\"; did you mean \"paths\"?"},
        {"{\"paths\": []}", "paths: expected an {object}"},
        {"{\"paths\": {\"/obj/a\": \"chiar\"}}",
         "/obj/a: unknown archetype \"chiar\"; did you mean \"chair\""},
        {"{\"paths\": {\"/obj/a\": {\"wal\": \"hull\"}}}", "did you mean \"wall\""},
        {"{\"paths\": {\"/obj/a\": {\"wall\": \"hul\"}}}", "/obj/a: wall: unknown block"},
        {"{\"paths\": {\"/obj/a\": 3}}", "/obj/a: expected"},
        {"{\"paths\": {\"obj/a\": {}}}", "obj/a: not a type path"},
        {"{\"paths\": {\"/obj/a dir=4\": {}}}", "name=VALUE"},
        {"{\"traits\": {\"obj\": {}}}", "traits: obj: not a list of type paths"},
        {"{\"traits\": {\"/obj\": {\"/on\": {}}}}", "traits: /obj: /on: not a trait"},
        {"{\"traits\": {\"/obj\": {\"on\": {\"stat\": \"\"}}}}", "did you mean \"state\""},
        {"{\"traits\": {\"/turf\": {\"o2=*\": \"oxigen\"}}}", "o2=*: unknown gas"},
        {"{\"spare_conduits\": [\"cabel\"]}", "spare_conduits: unknown conduit"},
        {"{\"access\": {\"10\": \"captian\"}}", "access: 10: unknown access"},
        {"{\"colors\": {\"red\": {}}}", "colors: red: not a colour"},
        {"{\"colors\": {\"#ff0000\": {\"blok\": \"hull\"}}}", "did you mean \"block\""},
        {"{\n\"paths\" {}}", "line 2: broken JSON"},
    };
    const char *map = test_file("map.dmm", dmm);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_import_fails((const char *[]){map, test_file("table.json", cases[i][0]), NULL}, 0,
                            cases[i][1]);
    Error error;
    Content *content = content_with_table(cases[0][0]);
    assert_false(import_check_tables(content, &error));
    assert_contains(error.message, "pack/import/mine.json: unknown key");
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefixes_are_whole_segments),
        cmocka_unit_test(a_pack_extends_and_overrides),
        cmocka_unit_test(traits_change_a_rule_by_segment_and_by_edit),
        cmocka_unit_test(mistakes_name_file_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
