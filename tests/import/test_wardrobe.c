// A .dmm that wears the user's own icons.
#include "import/dmm_requests.h"

#include "import/dmi.h"

static const char text[] =
    "\"a\" = "
    "(/obj/structure/chair,/obj/structure/closet/emcloset,/obj/machinery/door/airlock,/turf/open/"
    "floor/iron,/area/a)\n"
    "\"b\" = (/obj/structure/rack{icon = 'x/pets.dmi'; icon_state = "
    "\"corgi\"},/turf/open/floor/iron{icon_state = \"wood\"},/area/a)\n"
    "\"c\" = (/obj/structure/bed{icon = '../dmi/lost.dmi'},/turf/open/floor/iron{icon_state = "
    "\"lost\"},/area/a)\n"
    "\"#\" = (/turf/closed/wall,/area/a)\n"
    "(1,1,1) = {\"abc#\"}";

static const char *sprite_of(const Map *map, const char *tag) {
    return json_object_get_string(override_of(first_tagged(map, tag), "look", "sprite"));
}

static CellValue paint_at(const Map *map, Face face, Int3 cell) {
    return grid_get(map->grid, PLANE_SPRITE + face, cell);
}

static void assert_shows(const Content *content, NameId sprite, const char *name) {
    IconSheet sheet = {0};
    Error error;
    assert_ok(dmi_read(test_corpus("ss13/dmi/floors.dmi"), &sheet, &error), &error);
    SpriteCell cell = {0};
    picture_fit(icon_find(&sheet, slice_of(name))->frames[0].items[0].picture, cell.pixels,
                SPRITE_SIDE);
    assert_memory_equal(&cell, &content->cells.items[content->sprites[sprite].first], sizeof cell);
    icon_sheet_free(&sheet);
}

TEST(what_finds_its_icon_wears_it_and_the_rest_keep_ours) {
    const char *file = test_file("map.dmm", text), *folder = test_path("pack");
    Draft pack = {0};
    ImportRequest request = {.icons = test_corpus("ss13/dmi"), .pack = &pack};
    map_destroy(import_request(request, test_content(), file, NULL));
    Error error;
    draft_name_pack(&pack, "map");
    assert_ok(draft_write(&pack, folder, &error), &error);
    draft_free(&pack);
    Content *content = test_content_with(folder, &error);
    assert_ok(content, &error);

    Json *report = json_object_new_object();
    request.pack = NULL;
    Map *map = import_request(request, content, file, report);
    assert_shows(content, paint_at(map, FACE_TOP, int3(0, 0, 0)), "floor");
    assert_shows(content, paint_at(map, FACE_TOP, int3(1, 0, 0)), "wood");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 2, 0, 0, "sprites/floors/hall");
    assert_contains(content_name(content, KIND_SPRITE, paint_at(map, FACE_WEST, int3(3, 1, 0))),
                    "icons/wall/");
    assert_contains(sprite_of(map, "locker"), "icons/closet/emergency");
    assert_contains(sprite_of(map, "airlock"), "icons/airlock_public/closed");
    assert_contains(sprite_of(map, "rack"), "icons/pets/corgi");
    assert_overrides(map, "bed", "look", "-");
    NameId chair = 0;
    assert_true(
        names_find(&content->names[KIND_SPRITE], slice_of(sprite_of(map, "chair")), &chair));
    assert_int_equal(content->sprites[chair].views, VIEW_COUNT);
    assert_string_equal(json_text(json_get(report, "icons")),
                        "{\"all\":9,\"named\":9,\"found\":7}");
    json_object_put(report);
    map_destroy(map);
    content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_finds_its_icon_wears_it_and_the_rest_keep_ours)};
    if (!test_corpus("ss13/dmi"))
        return TEST_SKIPPED;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
