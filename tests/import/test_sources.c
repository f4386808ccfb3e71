// What becomes of the objects of a .dmm, and what the map keeps of them.
#include "import/dmm_rows.h"

#include "support/scenario.h"

TEST(an_entity_keeps_its_path_and_edits_and_a_note_the_rest) {
    Map *map = IMPORT(
        "a", "a/obj/structure/chair{\n\tdir = 4;\n\tgear = list(1, "
             "2)\n\t},/obj/odd{a=5},/obj/structure/cable,/obj/structure/closet,/obj/item/pen");
    assert_overrides(map, "chair", "source",
                     "{'text':'/obj/structure/chair{dir = 4; gear = list(1, 2)}'}");
    assert_overrides(map, "notes/source", "source",
                     "{'text':'/obj/odd{a = 5},/obj/structure/cable,/obj/item/pen'}");
    Scenario world = scenario_start(NULL, "station");
    Error error;
    assert_ok(map_start(map, world.sim, &error), &error);
    const Json *notes = json_get(run(&world, "find notes/source"), "entities");
    EntityRef note =
        sim_find(world.sim, json_object_get_uint64(json_object_array_get_idx(notes, 0)));
    assert_true(note.slot && !note.slot->space_handle);
    scenario_end(&world);
    map_destroy(map);
}

TEST(long_edits_are_kept_in_parts) {
    Buffer atom = {0}, kept = {0};
    buffer_print(&atom, "a/obj/item/paper{info = \"");
    for (int i = 0; i < 400; i++)
        buffer_print(&atom, "\xc3\xa9");
    buffer_print(&atom, "\"}");
    Map *map = IMPORT("a", atom.items);
    assert_overrides(map, "sundries/paper", "source", "{'text':'/obj/item/paper'}");
    VEC_EACH (placement, &map->placements) {
        if (!is_tagged(map, placement, "notes/source"))
            continue;
        const char *part = json_object_get_string(override_of(placement, "source", "text"));
        assert_int_not_equal(part[0] & 0xc0, 0x80);
        buffer_print(&kept, "%s", part);
    }
    assert_string_equal(kept.items, atom.items + 1);
    VEC_FREE(&atom);
    VEC_FREE(&kept);
    map_destroy(map);
}

TEST(decals_lie_one_over_another_and_a_diagonal_marks_two_edges) {
    Map *map = IMPORT(
        "a", "a/obj/effect/turf_decal/tile/red/half,/obj/effect/turf_decal/stripes/line{dir = 5}");
    assert_overrides(map, "decals/half", "look", "{'tint':[215,85,80]}");
    assert_placed(map, "decals/edge", int3(0, 1, 0), 0);
    assert_int_equal(count_tagged(map, "decals/edge"), 2);
    assert_non_null(override_of(first_tagged(map, "decals/edge"), "look", "offset"));
    map_destroy(map);
}

TEST(the_report_tells_fitting_things_from_markers_and_stand_ins) {
    Json *report = json_object_new_object();
    map_destroy(import_file(
        test_file("map.dmm", "\"a\" = "
                             "(/obj/item/pen,/obj/structure/cable,/obj/effect/landmark,/obj/"
                             "machinery/pipedispenser,/obj/odd," FLOOR ")\n(1,1,1) = {\"aa\"}"),
        0, report));
    assert_string_equal(json_text(json_get(report, "objects")),
                        "{\"fitting\":4,\"markers\":2,\"stand_ins\":2,\"unmapped\":2}");
    Buffer words = {0};
    import_describe(report, &words);
    assert_contains(words.items, "40.0% become something fitting and 20.0% are markers");
    VEC_FREE(&words);
    json_object_put(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_keeps_its_path_and_edits_and_a_note_the_rest),
        cmocka_unit_test(long_edits_are_kept_in_parts),
        cmocka_unit_test(decals_lie_one_over_another_and_a_diagonal_marks_two_edges),
        cmocka_unit_test(the_report_tells_fitting_things_from_markers_and_stand_ins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
