// Real maps, against counts that were made without our parser.
#include "import/dmm_requests.h"
#include "import/map_spread.h"

#include "base/os.h"
#include "import/dmm.h"

static Json *expected;

static const char *corpus_file(const char *name) {
    char *inside = string_format("ss13/%s", name);
    const char *path = test_corpus(inside);
    free(inside);
    assert_non_null(path);
    return path;
}

static int number_in(const Json *object, const char *key) {
    return json_object_get_int(json_get(object, key));
}

static int item_of(const Json *list, size_t index) {
    return json_object_get_int(json_object_array_get_idx(list, index));
}

static bool is_under(Slice path, const char *prefix) {
    size_t size = strlen(prefix);
    return path.size >= size && memcmp(path.bytes, prefix, size) == 0 &&
           (path.size == size || path.bytes[size] == '/');
}

static bool is_under_any(Slice path, const Json *prefixes) {
    for (size_t i = 0; i < json_object_array_length(prefixes); i++)
        if (is_under(path, json_object_get_string(json_object_array_get_idx(prefixes, i))))
            return true;
    return false;
}

static void check_objects(const Json *facts, const Json *source) {
    const Json *objects = json_get(facts, "objects");
    json_object_object_foreach (json_get(json_get(expected, "rules"), "object_prefixes"), kind,
                                prefixes) {
        int of_kind = 0, all = 0;
        json_object_object_foreach (source, path, count) {
            of_kind += is_under_any(slice_of(path), prefixes) ? json_object_get_int(count) : 0;
            all += is_under(slice_of(path), "/obj") ? json_object_get_int(count) : 0;
        }
        assert_int_equal(of_kind, number_in(objects, kind));
        assert_int_equal(all, number_in(objects, "all_obj"));
    }
}

static Slice top_turf(const Dmm *dmm, const DmmEntry *entry) {
    Slice turf = slice_of("");
    for (uint32_t i = entry->first; i < entry->first + entry->count; i++) {
        Slice path = dmm->paths.items[dmm->atoms.items[i].path];
        turf = is_under(path, "/turf") ? path : turf;
    }
    return turf;
}

// The report counts every turf of a stack, so these counts come from the parser itself.
static void check_tiles(const Json *facts, const char *file) {
    Buffer text = {0};
    Dmm dmm;
    Error error;
    assert_ok(os_read_file(file, &text, &error), &error);
    assert_ok(dmm_parse(buffer_slice(&text), 1, &dmm, &error), &error);
    assert_int_equal(dmm.entries.count - 1, number_in(facts, "keys_defined"));
    json_object_object_foreach (json_get(json_get(expected, "rules"), "tile_prefixes"), kind,
                                prefixes) {
        uint64_t count = 0;
        VEC_EACH (entry, &dmm.entries)
            count += is_under_any(top_turf(&dmm, entry), prefixes) ? entry->uses : 0;
        assert_int_equal(count, number_in(json_get(facts, "tiles"), kind));
    }
    dmm_free(&dmm);
    VEC_FREE(&text);
}

static void check_first_airlock(const Json *facts, const Map *map) {
    const Json *probe = json_get(json_get(facts, "probes"), "first_airlock");
    Int3 first = int3(0, 0, -1);
    VEC_EACH (placement, &map->placements)
        if (placement->cell.z > first.z && is_tagged(map, placement, "airlock"))
            first = placement->cell;
    assert_int_equal(item_of(probe, 2), 1);
    assert_true(int3_equal(first, int3(item_of(probe, 0) - 1, 1, map->size.z - item_of(probe, 1))));
}

static const char *source_of(const Placement *placement) {
    const Json *text = override_of(placement, "source", "text");
    return text ? json_object_get_string((Json *)text) : "";
}

// Spawners and ore boxes become lockers too, but are not among the expected.
static bool came_of(const Placement *placement, const char *kind) {
    const char *source = source_of(placement);
    return is_under_any((Slice){source, strcspn(source, "{")},
                        json_get(json_get(json_get(expected, "rules"), "object_prefixes"), kind));
}

static void check_entities(const Json *facts, const char *file) {
    static const char *const kinds[][2] = {
        {"airlocks", "airlock"}, {"closets", "locker"}, {"lights", "lamp"}, {"apcs", "apc"}};
    int counts[COUNT_OF(kinds)] = {0};
    for (int level = 1; level <= number_in(facts, "z_levels"); level++) {
        Map *map = import_file(file, level, NULL);
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            VEC_EACH (placement, &map->placements)
                counts[i] +=
                    is_tagged(map, placement, kinds[i][1]) && came_of(placement, kinds[i][0]);
        map_destroy(map);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(counts[i], number_in(json_get(facts, "objects"), kinds[i][0]));
}

static void check_coverage(const Json *report) {
    const Json *objects = json_get(report, "objects");
    int covered = number_in(objects, "fitting") + number_in(objects, "markers");
    assert_true(covered * 5 >=
                (number_in(objects, "stand_ins") + number_in(objects, "unmapped")) * 95);
}

// The notes of a tile are joined again, since a path may be cut between two.
static void check_sources(const Json *source, const char *file) {
    Map *map = import_request((ImportRequest){.stack = true}, test_content(), file, NULL);
    Buffer all = {0};
    VEC_EACH (placement, &map->placements)
        buffer_print(&all, "%s%s", override_of(placement, "source", "part") ? "" : ",",
                     source_of(placement));
    assert_present(all.items);
    Table kept = {0};
    for (const char *at = all.items; (at = strstr(at, ",/")) != NULL; at++) {
        Key key = names_key((Slice){at + 1, strcspn(at + 1, ",{")});
        table_set_number(&kept, key, table_number(&kept, key) + 1);
    }
    json_object_object_foreach (source, path, count)
        if (!is_under(slice_of(path), "/turf") && !is_under(slice_of(path), "/area"))
            assert_true(table_number(&kept, names_key(slice_of(path))) >=
                        json_object_get_uint64(count));
    table_free(&kept);
    VEC_FREE(&all);
    map_destroy(map);
}

static void every_map_has_its_counts(void **state) {
    (void)state;
    assert_true(json_object_object_length(json_get(expected, "maps")) > 0);
    json_object_object_foreach (json_get(expected, "maps"), name, facts) {
        print_message("%s\n", name);
        const char *file = corpus_file(name);
        Json *report = json_object_new_object();
        Map *map = import_file(file, 0, report);
        assert_int_equal(item_of(json_get(report, "size"), 0), number_in(facts, "width"));
        assert_int_equal(item_of(json_get(report, "size"), 1), number_in(facts, "height"));
        assert_int_equal(item_of(json_get(report, "size"), 2), number_in(facts, "z_levels"));
        check_objects(facts, json_get(report, "source"));
        check_tiles(facts, file);
        check_first_airlock(facts, map);
        check_entities(facts, file);
        check_coverage(report);
        check_sources(json_get(report, "source"), file);
        assert_survives_saving(map);
        map_destroy(map);
        json_object_put(report);
    }
}

static void check_station(const char *name) {
    Map *map = import_file(corpus_file(name), 0, NULL);
    Int3 start = first_tagged(map, "spawn_point")->cell;
    Table vacuum = spread(map, int3(-1, 1, -1), AS_AIR), walked = spread(map, start, AS_WALKER);
    int doors = 0, indoors = 0, leaking = 0;
    VEC_EACH (placement, &map->placements)
        doors += is_tagged(map, placement, "airlock") &&
                 table_number(&walked, int3_key(placement->cell));
    Cells cells = {int3(0, 1, 0), int3(map->size.x - 1, 1, map->size.z - 1)};
    BOX_EACH (cell, cells) {
        bool is_indoors = has_ceiling(map, cell) && !grid_solid(map->grid, cell);
        indoors += is_indoors;
        leaking += is_indoors && table_number(&vacuum, int3_key(cell));
    }
    print_message("%s: from \"%s\", %d of %d doors are in reach; %d of %d indoor tiles leak\n",
                  name, grid_area(map->grid, start), doors, count_tagged(map, "airlock"), leaking,
                  indoors);
    assert_false(table_number(&vacuum, int3_key(start)));
    // Satellites and shuttles are reached through space, and some rooms are drawn with holes.
    assert_true(doors * 100 >= count_tagged(map, "airlock") * 80);
    assert_true(leaking * 100 <= indoors * 5);
    table_free(&vacuum);
    table_free(&walked);
    map_destroy(map);
}

static void stations_are_sealed_and_walkable(void **state) {
    (void)state;
    check_station("maps/MetaStation.dmm");
    check_station("maps/MiniStation.dmm");
    check_station("maps/exodus-1.dmm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_has_its_counts),
        cmocka_unit_test(stations_are_sealed_and_walkable),
    };
    const char *path = test_corpus("ss13/expected.json");
    if (!path)
        return TEST_SKIPPED;
    Buffer text = {0};
    Error error;
    assert_ok(os_read_file(path, &text, &error), &error);
    assert_ok(expected = json_parse(buffer_slice(&text), &error), &error);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_object_put(expected);
    VEC_FREE(&text);
    return failures;
}
