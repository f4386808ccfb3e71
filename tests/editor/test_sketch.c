// Editing with no window: history, clips, brushes, finding, and what git makes of the files.
#include "base/random.h"
#include "editor/brush.h"
#include "editor/clerk.h"
#include "editor/mirror.h"
#include "editor/selection.h"
#include "editor/things.h"
#include "import/import.h"
#include "sim/hash.h"
#include "store/pmap.h"
#include "support/program.h"

static const char rooms[] =
    "pmap 1\nsize 13 4 7\nplace 2 1 2 spawn_point\n"
    "at 0..12 0..6 hull*4\nat 1..5 1..5 hull nothing*2 hull; area 1 West\n"
    "at 7..11 1..5 hull nothing*2 hull; area 1 East\nat 6 3 hull nothing hull*2\n"
    "at 1..3 1; north 1 sprites/walls/command; conduit 0 cable:we\nat 9 2; pane_east 1 glass\n"
    "place 6 1 3 airlock\nplace 3 1 1 lamp 180\nplace 1 1 4 button 90\nplace 10 1 5 toolbox\n"
    "place 9 1 1 lamp 180 {\"light\": {\"color\": [15, 4, 4]}}\n"
    "place 8 1 4 wrench {\"place\": {\"position\": [8.3, 1.5, 4.1]}}\nend\n";
enum { AIRLOCK = 2, LAMP, BUTTON, TOOLBOX, RED_LAMP, WRENCH };

static Map *map_of(const char *text) {
    Error error;
    Map *map = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(map, &error);
    return map;
}

static char *text_of(const Sketch *sketch) {
    Buffer text = {0};
    Map *map = sketch_snapshot(sketch);
    pmap_write(map, &text);
    map_destroy(map);
    return text.items;
}

static void assert_text(const Sketch *sketch, const char *expected) {
    char *text = text_of(sketch);
    assert_string_equal(text, expected);
    free(text);
}

// Of the world that it starts. The map is destroyed.
static uint64_t hash_of(Map *map) {
    Sim *sim = map_world(map);
    Error error;
    assert_ok(map_start(map, sim, &error), &error);
    uint64_t hash = sim_hash(sim);
    sim_destroy(sim);
    map_destroy(map);
    return hash;
}

static Brush brush_of(BrushKind kind, NameKind names, const char *name) {
    Brush brush = {.kind = kind};
    assert_true(names_find(&test_content()->names[names], slice_of(name), &brush.name));
    return brush;
}

static Brush area_brush(Sketch *sketch, const char *name) {
    CellValue area = 0;
    Error error;
    assert_ok(grid_intern(sketch->map->grid, PLANE_AREA, slice_of(name), &area, &error), &error);
    return (Brush){.kind = BRUSH_AREA, .name = area};
}

static void edit_all(Sketch *sketch, const ThingIds *things, const char *before,
                     const char *after) {
    Error error;
    Json *was = json_parse(slice_of(before), &error), *now = json_parse(slice_of(after), &error);
    assert_ok(!things_edit(sketch, things, was, now, &error), &error);
    json_object_put(was);
    json_object_put(now);
}

static Int3 any_cell(Random *random) {
    int32_t x = random_between(random, -2, 36), y = random_between(random, -1, 4);
    return int3(x, y, random_between(random, -2, 9));
}

static void edit_selection(Sketch *sketch, Selection *selection, Random *random, NameId thing) {
    Error error;
    Map *clip = selection_copy(selection, sketch);
    size_t count = selection->things.count;
    int choice = random_between(random, 0, 6);
    Turn turn = (Turn)random_between(random, 0, 2);
    if (choice == 0)
        selection_delete(selection, sketch);
    else if (choice == 1)
        selection_move(selection, sketch, turn, int3(random_between(random, -3, 3), 0, 1), &error);
    else if (choice == 2 && clip)
        selection_paste(selection, sketch, clip = clip_turn(clip, turn), any_cell(random), &error);
    else if (choice == 3)
        edit_all(sketch, &selection->things, "{}", "{\"label\": {\"name\": \"A \\\"b\\\" #c\"}}");
    else if (choice == 4 && count)
        things_link(sketch, selection->things.items[0], selection->things.items[count - 1]);
    else
        things_retype(sketch, &selection->things, thing);
    map_destroy(clip);
}

static void edit_at_random(Sketch *sketch, Selection *selection, Random *random) {
    const Brush brushes[] = {brush_of(BRUSH_THING, KIND_ARCHETYPE, "airlock"),
                             brush_of(BRUSH_THING, KIND_ARCHETYPE, "spawn_point"),
                             brush_of(BRUSH_THING, KIND_ARCHETYPE, "toolbox"),
                             brush_of(BRUSH_BLOCK, KIND_BLOCK, "hull"),
                             brush_of(BRUSH_BLOCK, KIND_BLOCK, "glass"),
                             brush_of(BRUSH_PAINT, KIND_SPRITE, "sprites/walls/cargo"),
                             brush_of(BRUSH_PANE, KIND_BLOCK, "glass"),
                             brush_of(BRUSH_CONDUIT, KIND_CONDUIT, "cable"),
                             brush_of(BRUSH_CONDUIT, KIND_CONDUIT, "pipe"),
                             area_brush(sketch, "A new; room")};
    Brush brush = brushes[random_between(random, 0, COUNT_OF(brushes) - 1)];
    brush.erases = !random_between(random, 0, 3);
    Dab dab = {.cell = any_cell(random)};
    dab.face = (Face)random_between(random, 0, FACE_COUNT - 1);
    Cells cells =
        cells_around(dab.cell, random_between(random, 0, brush.kind == BRUSH_THING ? 1 : 3));
    int choice = random_between(random, 0, 7);
    if (choice == 0)
        brush_dab(sketch, &brush, dab);
    else if (choice == 1)
        brush_box(sketch, &brush, cells, dab.face);
    else if (choice == 2)
        brush_room(sketch, &brush, cells, dab.cell.y);
    else if (choice == 3)
        brush_flood(sketch, &brush, dab);
    else if (choice == 4)
        brush_replace(sketch, &brush, dab, sketch_cells(sketch));
    selection_box(selection, sketch, cells_grow(cells, 2));
    selection->boxed &= choice != 5;
    if (choice > 4)
        edit_selection(sketch, selection, random, brushes[choice - 5].name);
    sketch_commit(sketch, "Edit");
}

static void assert_mirrored(Mirror *mirror, Sketch *sketch) {
    do
        mirror_update(mirror, sketch, cells_around(int3(3, 1, 3), 4));
    while (mirror->behind.count);
    size_t entities = 0;
    for (ThingId thing = 1; thing < sketch->things.count; thing++) {
        EntityRef entity = mirror_entity(mirror, thing);
        assert_int_equal(entity.slot ? entity.slot->archetype : 0,
                         sketch_thing(sketch, thing)->archetype);
        entities += mirror->reflections.items[thing].count;
    }
    assert_int_equal(mirror->sim->entities->count, entities);
}

TEST(random_edits_undo_redo_and_survive_saving) {
    enum { EDITS = 40 };
    for (Random seed = 1; seed <= 8; seed++) {
        Random random = seed;
        Sketch *sketch = sketch_create(map_of(rooms));
        Mirror *mirror = mirror_create(sketch, 0);
        Selection selection = {0};
        uint64_t first = hash_of(sketch_snapshot(sketch));
        char *texts[EDITS + 1] = {text_of(sketch)}; // by step
        for (int i = 0; i < EDITS; i++) {
            if (!random_between(&random, 0, 7))
                sketch_undo(sketch);
            else
                edit_at_random(sketch, &selection, &random);
            free(texts[sketch->done]);
            texts[sketch->done] = text_of(sketch);
            assert_mirrored(mirror, sketch);
        }
        size_t steps = sketch->done;
        uint64_t last = hash_of(sketch_snapshot(sketch));
        assert_true(steps > 5 && last != first);
        assert_int_equal(hash_of(map_of(texts[steps])), last);
        Sketch *loaded = sketch_create(map_of(texts[steps]));
        assert_text(loaded, texts[steps]);
        while (sketch_undo(sketch))
            assert_text(sketch, texts[sketch->done]);
        assert_int_equal(hash_of(sketch_snapshot(sketch)), first);
        assert_mirrored(mirror, sketch);
        while (sketch->done < steps && sketch_redo(sketch))
            assert_text(sketch, texts[sketch->done]);
        assert_int_equal(hash_of(sketch_snapshot(sketch)), last);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i]);
        VEC_FREE(&selection.things);
        mirror_destroy(mirror);
        sketch_destroy(loaded);
        sketch_destroy(sketch);
    }
}

TEST(turning_and_mirroring_carry_everything) {
    Sketch *sketch = sketch_create(map_of(rooms));
    char *before = text_of(sketch);
    Map *clip = clip_turn(map_of(rooms), TURN_CLOCKWISE);
    Sketch *turned = sketch_create(map_copy(clip));
    char *text = text_of(turned);
    assert_contains(text, "size 7 4 13");
    assert_contains(text, "place 5 1 3 lamp 270");
    assert_contains(text, "east 1 sprites/walls/command; conduit 0 cable:ns");
    assert_contains(text, "at 4 10 hull nothing*2 hull; area 1 East; pane_north 1 glass");
    assert_contains(text, "2.9");
    const Turn turns[] = {TURN_MIRROR, TURN_CLOCKWISE, TURN_MIRROR};
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        clip = clip_turn(clip, turns[i]);
    Sketch *back = sketch_create(clip);
    assert_text(back, before);
    free(text);
    free(before);
    sketch_destroy(back);
    sketch_destroy(turned);
    sketch_destroy(sketch);
}

TEST(a_box_goes_to_another_map_whole) {
    Sketch *from = sketch_create(map_of(rooms)),
           *to = sketch_create(
               map_of("pmap 1\nsize 4 4 4\nat 1 1 glass*4; area 1 Other\nplace 2 1 1 chair\nend"));
    Selection selection = {0};
    selection_box(&selection, from, sketch_cells(from));
    Map *clip = selection_copy(&selection, from);
    Error error;
    assert_false(selection_paste(&selection, to, clip, int3(MAP_SIDE_LIMIT - 3, 0, 0), &error));
    assert_false(to->changing);
    assert_ok(selection_paste(&selection, to, clip, int3(0, 0, 0), &error), &error);
    char *text = text_of(from);
    assert_text(to, text);
    free(text);
    map_destroy(clip);
    VEC_FREE(&selection.things);
    sketch_destroy(from);
    sketch_destroy(to);
}

TEST(a_flood_stops_at_walls_and_doors) {
    Sketch *sketch = sketch_create(map_of(rooms));
    Brush tiles = brush_of(BRUSH_PAINT, KIND_SPRITE, "sprites/floors/wood");
    brush_flood(sketch, &tiles, (Dab){int3(2, 0, 2), FACE_TOP});
    assert_int_equal(sketch->cell_changes.count, 5 * 5 + 1);
    assert_int_equal(brush_sample(sketch, &tiles, (Dab){int3(6, 0, 3), FACE_TOP}), tiles.name);
    sketch_destroy(sketch);
}

static size_t count_found(const Sketch *sketch, const char *query) {
    ThingIds found = {0};
    things_find(sketch, slice_of(query), &found);
    size_t count = found.count;
    VEC_FREE(&found);
    return count;
}

TEST(things_are_found_and_edited_together) {
    Sketch *sketch = sketch_create(map_of(rooms));
    assert_int_equal(count_found(sketch, "LAMP"), 2);
    assert_int_equal(count_found(sketch, "power.watts=15"), 2);
    assert_int_equal(count_found(sketch, "watts=1"), 0);
    assert_int_equal(count_found(sketch, "lamp color=15"), 1);
    ThingIds some = {.items = (ThingId[]){LAMP, RED_LAMP, WRENCH}, .count = 3};
    char *before = text_of(sketch);
    edit_all(sketch, &some, "{}", "{\"power\": {\"watts\": 40}}");
    assert_int_equal(count_found(sketch, "watts=40"), 2);
    assert_int_equal(count_found(sketch, "color=15"), 1);
    edit_all(sketch, &some, "{\"power\": {\"watts\": 40}}", "{}");
    assert_text(sketch, before);
    things_link(sketch, BUTTON, AIRLOCK);
    assert_int_equal(count_found(sketch, "channel=link"), 2);
    assert_false(things_understand(sketch, BUTTON, LAMP));
    Selection selection = {0};
    Error error;
    selection_box(&selection, sketch, sketch_cells(sketch));
    Map *clip = selection_copy(&selection, sketch);
    assert_ok(selection_paste(&selection, sketch, clip, int3(20, 0, 0), &error), &error);
    assert_int_equal(count_found(sketch, "channel=link-1-"), 2);
    assert_int_equal(count_found(sketch, "channel=link"), 4);
    map_destroy(clip);
    VEC_FREE(&selection.things);
    free(before);
    sketch_destroy(sketch);
}

TEST(history_outlasts_a_change_of_packs) {
    test_file("pack/pack.json", "{\"name\": \"extra\"}");
    test_file("pack/blocks/aaa.json", "{\"inherits\": \"hull\"}");
    test_file("pack/entities/aaa.json", "{\"inherits\": \"lamp\"}");
    Error error;
    Content *content = test_content_with(test_path("pack"), &error);
    assert_ok(content, &error);
    Sketch *sketch = sketch_create(map_of(rooms));
    char *before = text_of(sketch);
    Selection selection = {0};
    selection_box(&selection, sketch, (Cells){int3(0, 0, 0), int3(6, 3, 6)});
    selection_delete(&selection, sketch);
    sketch_commit(sketch, "Delete");
    assert_ok(sketch_transplant(sketch, content, &error), &error);
    sketch_undo(sketch);
    assert_text(sketch, before);
    CellValue extra = 0;
    assert_ok(grid_intern(sketch->map->grid, PLANE_BLOCK, slice_of("aaa"), &extra, &error), &error);
    sketch_set(sketch, PLANE_BLOCK, int3(1, 1, 1), extra);
    sketch_commit(sketch, "Place");
    sketch_undo(sketch);
    assert_false(sketch_transplant(sketch, test_content(), &error));
    assert_contains(error.message, "aaa");
    assert_text(sketch, before);
    free(before);
    VEC_FREE(&selection.things);
    sketch_destroy(sketch);
    content_destroy(content);
}

TEST(a_real_station_loses_nothing) {
    char *path = (char *)test_corpus("ss13/maps/MetaStation.dmm");
    if (!path)
        skip();
    Error error;
    Map *map =
        import_map(test_content(),
                   &(ImportRequest){.files = &(Strings){.items = &path, .count = 1}}, NULL, &error);
    assert_ok(map, &error);
    Buffer imported = {0};
    pmap_write(map, &imported);
    map_destroy(map);
    Sketch *sketch = sketch_create(map_of(imported.items));
    Selection selection = {0};
    selection_box(&selection, sketch, sketch_cells(sketch));
    Map *clip = selection_copy(&selection, sketch);
    selection_delete(&selection, sketch);
    assert_ok(selection_paste(&selection, sketch, clip, int3(0, 0, 0), &error), &error);
    char *text = text_of(sketch);
    assert_true(strcmp(text, imported.items) == 0);
    free(text);
    map_destroy(clip);
    VEC_FREE(&imported);
    VEC_FREE(&selection.things);
    sketch_destroy(sketch);
}

#define GIT(...)                                                                              \
    program_run(WORDS("git", "-C", test_path("git"), "-c", "user.name=A", "-c",               \
                      "user.email=a@example.org", "-c", "commit.gpgsign=false", __VA_ARGS__), \
                "", 0)

// Each paints their side of the wall between them, lays a floor, and places something.
static void furnish(Sketch *sketch, bool east) {
    Brush paint = brush_of(BRUSH_PAINT, KIND_SPRITE,
                           east ? "sprites/walls/medical" : "sprites/walls/hall"),
          chair = brush_of(BRUSH_THING, KIND_ARCHETYPE, "chair");
    int32_t x = east ? 7 : 1;
    brush_room(sketch, &paint, (Cells){int3(x, 0, 1), int3(x + 4, 3, 5)}, 1);
    brush_box(sketch, &paint, (Cells){int3(x, 0, 1), int3(x + 4, 0, 5)}, FACE_TOP);
    brush_dab(sketch, &chair, (Dab){int3(x + 2, 1, 3), FACE_TOP});
    sketch_commit(sketch, "Furnish");
}

static void commit(const Sketch *sketch, const char *branch) {
    char *text = text_of(sketch);
    GIT("checkout", "-q", "-b", branch);
    test_file("git/map.pmap", text);
    GIT("add", "map.pmap");
    GIT("commit", "-qm", branch);
    free(text);
}

TEST(edits_to_different_rooms_merge_in_git) {
    Sketch *sketch = sketch_create(map_of(rooms));
    test_file("git/map.pmap", "");
    GIT("init", "-q");
    commit(sketch, "base");
    sketch_set(sketch, PLANE_SPRITE + FACE_TOP, int3(3, 0, 4), 1);
    sketch_commit(sketch, "Paint");
    commit(sketch, "one");
    assert_contains(GIT("diff", "--numstat", "base"), "3\t1\t");
    for (int east = 0; east < 2; east++) {
        GIT("checkout", "-q", "base");
        sketch_undo(sketch);
        furnish(sketch, east);
        commit(sketch, east ? "east" : "west");
    }
    GIT("merge", "-q", "--no-edit", "west");
    furnish(sketch, false);
    Buffer merged = {0};
    Error error;
    assert_ok(os_read_file(test_path("git/map.pmap"), &merged, &error), &error);
    assert_text(sketch, merged.items);
    VEC_FREE(&merged);
    sketch_destroy(sketch);
}

TEST(a_room_that_is_drawn_against_a_door_leaves_it_open) {
    Sketch *sketch = sketch_create(map_of(rooms));
    Brush hull = {.kind = BRUSH_BLOCK};
    assert_true(names_find(&test_content()->names[KIND_BLOCK], slice_of("hull"), &hull.name));
    brush_room(sketch, &hull, (Cells){int3(6, 0, 1), int3(10, 3, 5)}, 1);
    assert_true(grid_solid(sketch->map->grid, int3(10, 1, 3)));
    assert_false(grid_solid(sketch->map->grid, int3(6, 1, 3)));
    assert_true(grid_solid(sketch->map->grid, int3(6, 2, 3)));
    sketch_destroy(sketch);
}

static void check(Clerk *clerk, const Sketch *sketch) {
    Error error;
    for (int second = 0; !clerk_is_current(clerk, sketch); second++) {
        assert_ok(clerk_update(clerk, sketch, NULL, second, &error), &error);
        clerk_wait(clerk);
    }
}

TEST(what_an_edit_breaks_is_listed_before_what_the_map_came_with) {
    Sketch *sketch = sketch_create(map_of(rooms));
    Clerk clerk = {0};
    check(&clerk, sketch);
    size_t inherited = clerk.flaws.count;
    assert_true(inherited > 0 && !clerk.fresh);
    Placement quest = {.cell = int3(2, 1, 4)};
    Error error;
    quest.overrides =
        json_parse(slice_of("{\"quest\": {\"kind\": \"gather\", \"tag\": \"bomb\"}}"), &error);
    assert_true(
        names_find(&test_content()->names[KIND_ARCHETYPE], slice_of("quest"), &quest.archetype));
    sketch_add(sketch, quest);
    json_object_put(quest.overrides);
    sketch_commit(sketch, "Place");
    check(&clerk, sketch);
    assert_int_equal(clerk.flaws.count, inherited + 1);
    assert_int_equal(clerk.fresh, 1);
    assert_int_equal(clerk.flaws.items[0].kind, FLAW_GOAL);
    clerk_free(&clerk);
    sketch_destroy(sketch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_undo_redo_and_survive_saving),
        cmocka_unit_test(turning_and_mirroring_carry_everything),
        cmocka_unit_test(a_box_goes_to_another_map_whole),
        cmocka_unit_test(a_flood_stops_at_walls_and_doors),
        cmocka_unit_test(things_are_found_and_edited_together),
        cmocka_unit_test(what_an_edit_breaks_is_listed_before_what_the_map_came_with),
        cmocka_unit_test(a_room_that_is_drawn_against_a_door_leaves_it_open),
        cmocka_unit_test(history_outlasts_a_change_of_packs),
        cmocka_unit_test(a_real_station_loses_nothing),
        cmocka_unit_test(edits_to_different_rooms_merge_in_git),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
