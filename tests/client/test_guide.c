// The guide's pages, and people drawn in layers. Neither needs a window.
#include "client/learning/thing_page.h"
#include "content/lesson.h"
#include "rules/items/items.h"
#include "support/station.h"

static NameId named(const Content *content, NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&content->names[kind], slice_of(name), &id));
    return id;
}

static Page page_on(const Content *content, PageRef which) {
    Preferences preferences = preferences_usual();
    Readership readers = {content, .preferences = &preferences};
    strcpy(readers.keys.of[ACTION_USE].text, "K");
    Page page = {0};
    page_write(&page, &readers, which);
    return page;
}

// Fails unless the page has a row with that text, and a note that contains the other. Returns its
// link.
static PageRef row_on(const Content *content, PageRef which, const char *text, const char *note) {
    Page page = page_on(content, which);
    VEC_EACH (passage, &page) {
        if (strstr(passage->text, text) && strstr(passage->note, note)) {
            PageRef link = passage->link;
            page_free(&page);
            return link;
        }
    }
    test_fail(text, __FILE__, __LINE__);
}

static PageRef thing(const Content *content, const char *archetype) {
    return book_page_of(content, named(content, KIND_ARCHETYPE, archetype));
}

TEST(every_page_says_something_and_every_key_in_a_text_is_known) {
    const Content *content = test_content();
    Book book = {0};
    int pages[CHAPTER_COUNT] = {0};
    book_list(content, &book);
    VEC_EACH (entry, &book) {
        if (pages[entry->page.chapter]++ > 40 || entry->page.chapter == CHAPTER_KEYS)
            continue;
        Page page = page_on(content, entry->page);
        assert_true(page.count > 0);
        VEC_EACH (passage, &page)
            assert_null(strchr(passage->text, '{'));
        page_free(&page);
    }
    for (Chapter chapter = CHAPTER_TOPICS; chapter < CHAPTER_COUNT; chapter++)
        assert_true(pages[chapter] >= 2);
    assert_int_equal(pages[CHAPTER_JOBS], 9);
    assert_null(thing_page_unknown_field(content));
    VEC_FREE(&book);
    for (NameId id = 1; id < names_count(&content->names[KIND_LESSON]); id++) {
        const Lesson *lesson = &content->lessons[id];
        Buffer words = {0};
        wording_put_keys(&words, lesson->text.bytes, &(KeyLabels){0});
        assert_null(strchr(words.items, '{'));
        assert_true(lesson->until != UNTIL_PRESS ||
                    wording_action(slice_of(lesson->action.bytes)) != ACTION_NONE);
        VEC_FREE(&words);
    }
}

TEST(pages_tell_of_rules_tools_sources_and_the_players_keys) {
    const Content *content = test_content();
    PageRef bench = thing(content, "lab_bench"), bandage = thing(content, "bandage");
    assert_int_equal(bench.chapter, CHAPTER_MACHINES);
    assert_int_equal(row_on(content, bench, "Run an experiment", "Sample, 12 s").chapter,
                     CHAPTER_ITEMS);
    assert_true(pages_equal(row_on(content, bandage, "Medicine cabinet", ""),
                            thing(content, "fixtures/medicine")));
    row_on(content, bandage, "It stops bleeding", "Yes");
    assert_int_equal(row_on(content, thing(content, "feather"), "Raven", "").chapter,
                     CHAPTER_CREATURES);
    PageRef recipe = row_on(content, thing(content, "steel"), "", "once researched");
    assert_int_equal(row_on(content, recipe, "", "researched").chapter, CHAPTER_TECHS);
    row_on(content, (PageRef){CHAPTER_TOPICS, named(content, KIND_TOPIC, "basics")}, "[K] uses",
           "");
}

TEST(a_mods_things_are_in_it_by_themselves) {
    test_file("toys/pack.json", "{\"name\": \"toys\"}");
    test_file("toys/components/bounce.json",
              "{\"height\": {\"type\": \"int\", \"doc\": \"How high\"}}");
    test_file("toys/entities/ball.json", "{\"inherits\": \"rock\", \"title\": \"Ball\", "
                                         "\"components\": {\"bounce\": {\"height\": 7}}}");
    test_file("toys/entities/toy_box.json",
              "{\"inherits\": \"locker\", \"title\": \"Toy box\", \"components\": {\"container\": "
              "{\"starts_with\": [\"ball\"]}}}");
    Error error;
    Content *content = test_content_with(test_path("toys"), &error);
    assert_ok(content, &error);
    Book book = {0};
    int balls = 0;
    book_list(content, &book);
    VEC_EACH (entry, &book)
        balls += pages_equal(entry->page, thing(content, "ball"));
    assert_int_equal(balls, 1);
    row_on(content, thing(content, "ball"), "How high", "7");
    assert_true(pages_equal(row_on(content, thing(content, "ball"), "Toy box", ""),
                            thing(content, "toy_box")));
    VEC_FREE(&book);
    content_destroy(content);
}

static const Figures *drawn(View *view) {
    view_build(view, &(Viewpoint){.camera = {vec3(5.5, 1.6, 9), .fov = 70, .range = 32, .width = 64,
                                             .height = 64}});
    return &view->scene.figures;
}

// The first figure that shows a cell of that sheet, or NULL.
static const Figure *figure_of(View *view, const char *name) {
    const Content *content = view->sim->content;
    const Sprite *sprite = &content->sprites[named(content, KIND_SPRITE, name)];
    const Figures *figures = drawn(view);
    VEC_EACH (figure, figures)
        if (figure->cell >= sprite->first &&
            figure->cell < sprite->first + sprite->frames * sprite->views)
            return figure;
    return NULL;
}

TEST(a_person_shows_their_uniform_what_they_wear_and_how_they_are_held) {
    Scenario world = two_rooms(NULL);
    int cook =
        spawn(&world,
              "crew 5 1 5 {'attire': {'uniform': 'sprites/uniforms/cook'}, 'place': {'yaw': 180}}");
    View *view = view_create(world.sim, INT32_MAX);
    float pixels = 0;
    const Figures *figures = drawn(view);
    VEC_EACH (figure, figures)
        pixels += figure->crop[2] * figure->crop[3];
    assert_true(pixels < SPRITE_SIDE * SPRITE_SIDE); // no dearer than one plain sprite
    assert_null(figure_of(view, "sprites/people/crew"));
    Figure unbound = *figure_of(view, "sprites/uniforms/cook");
    assert_true(unbound.down[1] < 0);
    run(&world, "set %d {\"cuffed\": {}}", cook);
    assert_int_not_equal(figure_of(view, "sprites/uniforms/cook")->cell, unbound.cell);
    run(&world, "set %d {\"prone\": {}}", cook);
    assert_near(figure_of(view, "sprites/uniforms/cook")->down[1], 0, 1e-6);

    EntityRef helmet = sim_find(world.sim, (EntityId)spawn(&world, "helmet 15 1 5"));
    items_put(world.sim, helmet, sim_find(world.sim, (EntityId)cook), POCKET_SLOTS + WEAR_HEAD - 1);
    assert_true(figure_of(view, "sprites/worn/helmet") && !figure_of(view, "sprites/people/hair"));
    run(&world, "remove %d", (int)helmet.id);
    assert_true(!figure_of(view, "sprites/worn/helmet") && figure_of(view, "sprites/people/hair"));
    view_destroy(view);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_page_says_something_and_every_key_in_a_text_is_known),
        cmocka_unit_test(pages_tell_of_rules_tools_sources_and_the_players_keys),
        cmocka_unit_test(a_mods_things_are_in_it_by_themselves),
        cmocka_unit_test(a_person_shows_their_uniform_what_they_wear_and_how_they_are_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
