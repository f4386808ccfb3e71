#include "rules/health/appetite.h"
#include "rules/items/items.h"
#include "support/meadow.h"

enum { PERSON = 1 };

// High over the meadow, where nothing wild is in the way. Its floor is at Y = 101.
static Scenario camp(void) {
    Scenario world = meadow_start();
    run(&world, "fill -20 96 -20 20 100 20 stone\nspawn crew 0 101 0");
    return world;
}

static const char *items_of(Scenario *world) {
    return text_at(run(world, "inventory 1"), "items");
}

static Appetite appetite_in(const Scenario *world) {
    const Appetite *appetite = appetite_of(world->sim->entities, sim_find(world->sim, PERSON));
    assert_present(appetite);
    return *appetite;
}

TEST(two_wood_and_two_rock_make_a_campfire_that_cooks_only_raw_salmon) {
    Scenario world = camp();
    run(&world, "give 1 wood 2\ngive 1 rock 1");
    assert_contains(refuse(&world, "craft 1 campfire"), "takes 2 rock, and you have 1");
    assert_string_equal(text_at(run(&world, "give 1 rock\ncraft 1 campfire"), "items"),
                        "{\"campfire\":1}");
    run(&world, "give 1 salmon 2");
    assert_contains(refuse(&world, "craft 1 cooked_salmon"), "nearby: fire");
    run(&world, "face 1 2.5 101 0.5\ndo 1 set down\ncraft 1 cooked_salmon");
    assert_contains(items_of(&world), "\"salmon+cooked\":1");
    run(&world, "face 1 2.5 101.3 0.5\ndo 1 put out");
    assert_contains(refuse(&world, "craft 1 cooked_salmon"), "nearby: fire");
    run(&world, "do 1 light\ntick 40\ncraft 1 cooked_salmon");
    assert_contains(refuse(&world, "craft 1 cooked_salmon"), "you have 0");
    assert_string_equal(items_of(&world), "{\"salmon+cooked\":2}");
    scenario_end(&world);
}

TEST(ingredients_come_out_of_bags_and_what_does_not_fit_falls) {
    Scenario world = camp();
    run(&world, "give 1 backpack\ngive 1 wrench 39");
    run(&world, "give %d wood 6", (int)items_in_slot(world.sim, PERSON, 0).id);
    run(&world, "craft 1 mallet 3");
    assert_string_equal(items_of(&world), "{\"backpack\":1,\"wrench\":39}");
    assert_int_equal(count_tagged(&world, "mallet"), 3);
    scenario_end(&world);
}

static bool can_make(const Content *content, const bool *known, const Recipe *recipe) {
    bool equipped = !recipe->method.station;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const MachineRun *run = archetype_component(content, id, &machine_fields);
        equipped |=
            known[id] && archetype_has_tag(&content->archetypes[id], recipe->method.station);
        VEC_EACH (state, &content->machines[run ? run->kind : 0].states)
            equipped |= known[id] && state->tag == recipe->method.station;
    }
    VEC_EACH (lot, &recipe->ingredients)
        equipped &= known[lot->item];
    return equipped;
}

TEST(every_recipe_of_the_planet_can_be_reached_from_what_it_gives) {
    static const char *const found[] = {"wood", "rock",    "salmon", "meat",
                                        "hide", "feather", "fang"};
    const Content *content = test_content();
    bool *known = NEW_ARRAY(bool, names_count(&content->names[KIND_ARCHETYPE]));
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        NameId id = 0;
        assert_true(names_find(&content->names[KIND_ARCHETYPE], slice_of(found[i]), &id));
        known[id] = true;
    }
    for (NameId id = 1; id < names_count(&content->names[KIND_STEP]); id++)
        known[content->steps[id].task.gives] |=
            strncmp(content_name(content, KIND_STEP, id), "dig/", 4) == 0;
    NameId count = (NameId)names_count(&content->names[KIND_RECIPE]);
    assert_true(count > 40);
    for (NameId round = 0; round < count; round++)
        for (NameId id = 1; id < count; id++)
            known[content->recipes[id].output.item] |=
                can_make(content, known, &content->recipes[id]);
    VEC_EACH (file, &content->files) {
        NameId id = 0;
        names_find(&content->names[KIND_RECIPE], pack_file_name(file, "recipes"), &id);
        if (id && strcmp(file->pack, "planet") == 0 &&
            !can_make(content, known, &content->recipes[id]))
            fail_msg("%s cannot be reached", content_name(content, KIND_RECIPE, id));
    }
    free(known);
}

TEST(a_pick_digs_faster_and_only_it_gets_ore) {
    Scenario world = camp();
    run(&world, "fill 2 101 0 2 102 0 iron_ore\nface 1 2 102.5 0.5");
    assert_contains(refuse(&world, "do 1 dig"), "pick");
    run(&world, "face 1 0.5 101 2.5\ndo 1 dig\ntick 30");
    assert_string_equal(block_at(&world, 0, 100, 2), "stone");
    run(&world, "give 1 pick\ntick 1\ndo 1 dig\ntick 30");
    assert_string_equal(block_at(&world, 0, 100, 2), "nothing");
    run(&world, "face 1 2 102.5 0.5\ndo 1 dig\ntick 60");
    assert_contains(items_of(&world), "\"iron\":1");
    scenario_end(&world);
}

TEST(hunger_and_thirst_grow_are_met_and_kill_in_the_end) {
    Scenario world = camp();
    run(&world, "give 1 salmon+cooked\ngive 1 salmon\nface 1 0 120 0");
    assert_contains(refuse(&world, "do 1 eat"), "not hungry");
    run(&world, "tick 36000");
    assert_near(appetite_in(&world).hunger, 50, 0.1);
    run(&world, "do 1 eat");
    assert_near(appetite_in(&world).hunger, 10, 0.1);
    run(&world, "fill 2 100 0 3 100 1 water\nface 1 2.5 101 0.5\nuse 1\nuse 1\nuse 1");
    assert_near(appetite_in(&world).thirst, 0, 0);
    run(&world, "set 1 {\"appetite\": {\"hunger\": 100}}\nhold 1 salmon\ndo 1 eat");
    assert_near(appetite_in(&world).hunger, 100 - 40.0 / 3, 1e-9);
    run(&world, "set 1 {\"appetite\": {\"hunger\": 100, \"thirst\": 100}}\ntick 4500");
    assert_string_equal(text_at(run(&world, "get 1"), "state"), "dead");
    scenario_end(&world);

    world = scenario_start(NULL, "void");
    run(&world, "fill -1 0 -1 1 0 1 hull\nspawn astronaut 0 1 0\ntick 900");
    assert_near(appetite_in(&world).hunger, 0, 0);
    scenario_end(&world);
}

TEST(a_mistake_in_a_recipe_or_a_shape_is_named) {
    static const struct {
        const char *file, *json, *cause;
    } cases[] = {
        {"recipes/a.json",
         "{\"ingredients\": [{\"item\": \"wod\"}], \"output\": {\"item\": \"rock\"}}",
         "did you mean \"wood\""},
        {"recipes/a.json",
         "{\"ingredients\": [{\"item\": \"wood\"}], \"output\": {\"item\": \"table\"}}",
         "\"table\" is not an item"},
        {"recipes/a.json",
         "{\"ingredients\": [{\"item\": \"wood\"}, {\"item\": \"wood\"}], \"output\": {\"item\": "
         "\"rock\"}}",
         "twice"},
        {"recipes/a.json", "{\"output\": {\"item\": \"rock\"}}", "needs ingredients"},
        {"recipes/a.json", "{\"ingredients\": [7], \"output\": {\"item\": \"rock\"}}",
         "ingredients: number 1"},
        {"shapes/a.json", "{\"plugs\": [{\"to\": [\"egde\"]}]}", "did you mean \"edge\""},
        {"shapes/a.json", "{\"parts\": [{}, {\"size\": [1, 0, 1]}]}", "parts: number 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *pack = string_format("wrong%zu", i), *manifest = string_format("%s/pack.json", pack),
             *file = string_format("%s/%s", pack, cases[i].file);
        test_file(manifest, "{\"name\": \"wrong\"}");
        test_file(file, cases[i].json);
        Error error;
        assert_null(test_content_with(test_path(pack), &error));
        assert_contains(error.message, cases[i].cause);
        free(pack);
        free(manifest);
        free(file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_wood_and_two_rock_make_a_campfire_that_cooks_only_raw_salmon),
        cmocka_unit_test(ingredients_come_out_of_bags_and_what_does_not_fit_falls),
        cmocka_unit_test(every_recipe_of_the_planet_can_be_reached_from_what_it_gives),
        cmocka_unit_test(a_pick_digs_faster_and_only_it_gets_ore),
        cmocka_unit_test(hunger_and_thirst_grow_are_met_and_kill_in_the_end),
        cmocka_unit_test(a_mistake_in_a_recipe_or_a_shape_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
