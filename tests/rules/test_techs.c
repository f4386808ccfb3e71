#include "client/research/tech_layout.h"
#include "content/experiment.h"
#include "content/shipped.h"
#include "rules/items/items.h"
#include "rules/rules.h"
#include "support/meadow.h"
#include "support/voyage.h"
#include "world/land.h"

static NameId count_of(NameKind kind) {
    return (NameId)names_count(&test_content()->names[kind]);
}

static const char *name_of(NameKind kind, NameId id) {
    return content_name(test_content(), kind, id);
}

// For a kit, the machine that is set up from it.
static NameId product_of(NameId item) {
    const Content *content = test_content();
    for (NameId id = 1; id < count_of(KIND_STEP); id++)
        if (content->steps[id].change.places &&
            strcmp(name_of(KIND_TAG, content->steps[id].task.tool),
                   name_of(KIND_ARCHETYPE, item)) == 0)
            return content->steps[id].change.places;
    return item;
}

static void make(Scenario *world, NameId id) {
    const Recipe *recipe = &test_content()->recipes[id];
    const char *item = name_of(KIND_ARCHETYPE, recipe->output.item);
    int maker = spawn(world, "crew 5 1 5");
    VEC_EACH (lot, &recipe->ingredients)
        run(world, "give %d %s %d", maker, name_of(KIND_ARCHETYPE, lot->item), lot->amount);
    Json *result = run(world, "craft %d %s", maker, name_of(KIND_RECIPE, id));
    assert_int_equal(sum_at(result, "items"), recipe->output.amount);
    assert_int_equal(amount_at(result, "items", item), recipe->output.amount);
    NameId product = product_of(recipe->output.item);
    if (product != recipe->output.item) {
        run(world, "hold %d %s\nface %d 5.5 1 6.5\ndo %d set up the %s\ntick 61", maker, item,
            maker, maker, test_content()->archetypes[product].title.bytes);
        run(world, "find %s", name_of(KIND_ARCHETYPE, product));
        Json *found = json_get(world->result, "entities");
        assert_int_equal(json_object_array_length(found), 1);
        run(world, "remove %d", json_object_get_int(json_object_array_get_idx(found, 0)));
    }
    run(world, "remove %d", maker);
}

TEST(every_tech_unlocks_something_that_a_fabricator_then_makes) {
    Scenario world = two_rooms(NULL);
    int fabricator = spawn(&world, "fabricator 5 1 4"), person = spawn(&world, "crew 4 1 4");
    run(&world, "give %d steel", person);
    assert_contains(refuse(&world, "craft %d fabricator/wrench", person), "fabricator");
    run(&world, "send %d power_on", fabricator);
    assert_true(count_of(KIND_TECH) > 30);
    TechLayout layout = tech_layout_create(test_content());
    for (int32_t column = 0; column < layout.size.column; column++) {
        for (NameId tech = 1; tech < count_of(KIND_TECH); tech++) {
            if (layout.cells[tech].column != column)
                continue;
            NameId recipe = tech_next_recipe(test_content(), tech, 0);
            assert_contains(refuse(&world, "craft %d %s", person, name_of(KIND_RECIPE, recipe)),
                            test_content()->techs[tech].title.bytes);
            run(&world, "research unlock %s", name_of(KIND_TECH, tech));
            for (; recipe; recipe = tech_next_recipe(test_content(), tech, recipe))
                make(&world, recipe);
        }
    }
    tech_layout_free(&layout);
    scenario_end(&world);
}

static bool works_alike(const Content *content, NameId one, NameId other) {
    for (uint32_t i = 0; i < content->schema.component_count; i++) {
        const FieldTable *table = content->schema.components[i];
        const void *a = archetype_component(content, one, table),
                   *b = archetype_component(content, other, table);
        bool shows = table == &look_fields || table == &body_fields || table == &item_fields;
        if (!shows && (a && b ? fields_differing(table, a, b) != 0 : a != b))
            return false;
    }
    return true;
}

static NameId picture_of(const Content *content, NameId archetype) {
    const Look *look = archetype_component(content, archetype, &look_fields);
    return look ? look->sprite : 0;
}

TEST(every_invention_has_its_own_picture_and_works_like_nothing_else) {
    const Content *content = test_content();
    for (NameId id = 1; id < count_of(KIND_RECIPE); id++) {
        NameId item = content->recipes[id].output.item, product = product_of(item);
        for (NameId other = 1; content->recipes[id].method.tech && other < count_of(KIND_ARCHETYPE);
             other++)
            if (other != product && other != item &&
                (works_alike(content, product, other) ||
                 picture_of(content, product) == picture_of(content, other)))
                fail_msg("%s is like %s", name_of(KIND_ARCHETYPE, product),
                         name_of(KIND_ARCHETYPE, other));
    }
}

TEST(inventions_do_better_than_what_there_was) {
    Scenario world = two_rooms(NULL);
    int person = spawn(&world, "crew 10 1 5");
    run(&world, "give %d welder\nface %d 11 1.5 5.5\ndo %d cut off the plating\ntick 110", person,
        person, person);
    assert_string_equal(block_at(&world, 11, 1, 5), "hull");
    run(&world, "give %d inventions/arc_welder\nhold %d inventions/arc_welder", person, person);
    run(&world, "tick 1\ndo %d cut off the plating\ntick 110", person);
    assert_string_equal(block_at(&world, 11, 1, 5), "scaffold");

    run(&world, "lay cable 2 0 2 6 0 2");
    int desk = spawn(&world, "lab_desk 6 1 2"),
        bank = spawn(&world, "inventions/capacitor_bank 4 1 2");
    run(&world, "tick 30");
    assert_false(is_powered(&world, desk));
    int source = spawn(&world, "inventions/isotope_generator 2 1 2");
    run(&world, "tick 90\nremove %d\ntick 30", source);
    assert_true(json_object_get_int(field_of(&world, bank, "battery", "charge")) > 10000);
    assert_true(is_powered(&world, desk));

    int diver =
            spawn(&world, "crew 15 1 5 {'container': {'starts_with': ['inventions/rebreather']}}"),
        other = spawn(&world, "crew 17 1 5");
    run(&world, "fill 12 1 1 21 2 10 water\ntick 900");
    assert_true(json_object_get_double(field_of(&world, other, "health", "damage")) > 0);
    assert_near(json_object_get_double(field_of(&world, diver, "health", "damage")), 0, 0);
    scenario_end(&world);
}

TEST(the_graph_has_a_cell_for_each_tech_and_the_arrows_reach_them_all) {
    static const GraphCell ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    TechLayout layout = tech_layout_create(test_content());
    bool reached[TECH_LIMIT] = {[1] = true};
    for (NameId round = 0; round < layout.count; round++)
        for (NameId id = 1; id < layout.count; id++)
            for (size_t i = 0; reached[id] && i < COUNT_OF(ways); i++)
                reached[tech_layout_next(&layout, id, ways[i])] = true;
    for (NameId id = 1; id < layout.count; id++) {
        assert_true(reached[id]);
        for (NameId other = 1; other < id; other++)
            assert_memory_not_equal(&layout.cells[id], &layout.cells[other], sizeof(GraphCell));
    }
    tech_layout_free(&layout);
}

TEST(the_check_finds_cycles_techs_that_unlock_nothing_and_points_that_nothing_yields) {
    test_file("bad/pack.json", "{\"name\": \"bad\"}");
    test_file("bad/techs/optics.json",
              "{\"title\": \"A\", \"needs\": [\"fusion\"], \"cost\": {\"physics\": 1}}");
    test_file("bad/techs/idle.json", "{\"title\": \"B\", \"cost\": {\"physics\": 1}}");
    test_file("bad/sciences/magic.json", "{\"title\": \"Magic\"}");
    test_file("bad/techs/nutrition.json", "{\"title\": \"C\", \"cost\": {\"magic\": 1}}");
    test_file("bad/experiments/hasty.json", "{\"inherits\": \"iron\", \"trace_seconds\": 1}");
    Schema schema = rulebook_schema(game_rules);
    Strings packs = {0}, mistakes = {0};
    VEC_PUSH(&packs, string_copy(test_path("bad")));
    char *shipped = shipped_folder();
    content_destroy(content_read(&schema, shipped, &packs, &mistakes));
    Buffer all = {0};
    VEC_EACH (mistake, &mistakes)
        buffer_print(&all, "%s\n", *mistake);
    assert_contains(all.items, "optics.json: needs: \"fusion\" leads back to it, in a cycle");
    assert_contains(all.items, "idle.json: it unlocks nothing");
    assert_contains(all.items, "nutrition.json: cost: no experiment yields \"magic\"");
    assert_contains(all.items, "hasty.json: trace_seconds");
    VEC_FREE(&all);
    free(shipped);
    strings_free(&packs);
    strings_free(&mistakes);
}

TEST(samples_lie_on_the_sea_bed_and_in_the_rock_under_it) {
    Scenario world = scenario_start(NULL, "planet");
    const Grid *grid = world.sim->grid;
    LandThings things = {0};
    int wet = 0, ores = 0;
    for (int32_t x = 0; x < 400 && (wet < 10 || !ores); x++) {
        const LandSurvey *survey = grid_survey(grid, int3(x, 0, 0));
        if (survey->lowest > -8)
            continue;
        things.count = 0;
        land_things(grid->land, survey, &things);
        VEC_EACH (thing, &things) {
            bool sample = experiment_on(test_content(), thing->archetype) != 0;
            assert_int_equal(grid_liquid(grid, thing->cell), sample);
            wet += sample;
        }
        Cells deep = {int3(x * CHUNK_SIDE, -96, 0),
                      int3(x * CHUNK_SIDE + CHUNK_MASK, -65, CHUNK_MASK)};
        BOX_EACH (cell, deep)
            ores +=
                strcmp(name_of(KIND_BLOCK, grid_get(grid, PLANE_BLOCK, cell)), "nodule_ore") == 0;
    }
    assert_true(wet >= 10 && ores);
    VEC_FREE(&things);
    scenario_end(&world);
}

TEST(a_map_with_scientists_and_no_lab_is_given_one_that_blocks_no_door) {
    Scenario world =
        scenario_from_map("at 0..9 0..9 hull hull hull hull\n"
                          "at 1..8 1..8 hull nothing nothing hull\n"
                          "at 9 4 hull nothing hull hull\n"
                          "place 9 1 4 airlock 90\n"
                          "place 7 1 4 spawn_point 0 {\"post\": {\"job\": \"scientist\"}}\n"
                          "place 2 1 2 spawn_point 0 {\"post\": {\"job\": \"scientist\"}}\n");
    static const char *const fittings[] = {"lab_bench",    "lab_cabinet",      "lab_desk",
                                           "sample_store", "research_console", "fabricator"};
    for (size_t i = 0; i < COUNT_OF(fittings); i++) {
        assert_int_equal(count_tagged(&world, fittings[i]), 1);
        Vec3 at = position_of(&world, voyage_find(&world, fittings[i]));
        assert_true(vec3_distance(at, vec3(9.5, 1, 4.5)) > 1.5);
    }
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tech_unlocks_something_that_a_fabricator_then_makes),
        cmocka_unit_test(every_invention_has_its_own_picture_and_works_like_nothing_else),
        cmocka_unit_test(inventions_do_better_than_what_there_was),
        cmocka_unit_test(the_graph_has_a_cell_for_each_tech_and_the_arrows_reach_them_all),
        cmocka_unit_test(
            the_check_finds_cycles_techs_that_unlock_nothing_and_points_that_nothing_yields),
        cmocka_unit_test(samples_lie_on_the_sea_bed_and_in_the_rock_under_it),
        cmocka_unit_test(a_map_with_scientists_and_no_lab_is_given_one_that_blocks_no_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
