#include "base/os.h"
#include "client/pack_keys.h"
#include "support/support.h"

TEST(changes_are_kept_and_a_button_does_one_thing) {
    os_set_environment("XDG_CONFIG_HOME", test_path("fresh"));
    Preferences before = preferences_load();
    before.settings.field_of_view = 95;
    bindings_set(&before.bindings, BINDING_SECOND, ACTION_KICK, BUTTON_E);
    before.changed = true;
    preferences_save(&before);
    Preferences after = preferences_load();
    assert_int_equal(after.settings.field_of_view, 95);
    assert_int_equal(bindings_action(&after.bindings, BUTTON_E), ACTION_KICK);
    assert_int_equal(after.bindings.buttons[BINDING_KEY][ACTION_USE], BUTTON_NONE);
    assert_memory_equal(&after.bindings, &before.bindings, sizeof(Bindings));
}

TEST(a_packs_key_can_be_rebound_and_gives_way_to_the_games_own) {
    os_set_environment("XDG_CONFIG_HOME", test_path("modded"));
    Error error;
    Content *content = test_content_with(PERIGEE_SOURCE_DIR "/examples/coffee", &error);
    assert_ok(content, &error);
    Preferences before = preferences_load();
    NameId key = pack_key_find(&before, content, BUTTON_K);
    assert_string_equal(content->keys[key].command.bytes, "coffees");
    bindings_set(&before.bindings, BINDING_KEY, ACTION_KICK, BUTTON_K);
    assert_int_equal(pack_key_find(&before, content, BUTTON_K), 0);
    pack_key_bind(&before, content, key, BINDING_SECOND, BUTTON_E);
    before.changed = true;
    preferences_save(&before);
    Preferences after = preferences_load();
    assert_int_equal(pack_key_find(&after, content, BUTTON_E), key);
    assert_int_equal(bindings_action(&after.bindings, BUTTON_E), ACTION_NONE);
    content_destroy(content);
}

TEST(no_usual_button_is_bound_twice) {
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
        for (Action action = 0; action < ACTION_COUNT; action++)
            if (usual_bindings.buttons[kind][action])
                assert_int_equal(
                    (action < ACTION_PALETTE ? bindings_action : bindings_building_action)(
                        &usual_bindings, usual_bindings.buttons[kind][action]),
                    action);
}

TEST(a_broken_file_is_explained_and_left_as_it_is) {
    static const char *const cases[][2] = {
        {"{\"volume\": ", "line 1"},
        {"{\"volume\": 3, \"rnage\": 20}", "did you mean \"range\"?"},
        {"{\"render_scale\": 0}", "render_scale"},
        {"{\"keys\": {\"use\": \"Spcae\"}}", "keys: use: "},
        {"{\"version\": 2}", "newer"},
    };
    os_set_environment("XDG_CONFIG_HOME", test_path("broken"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = test_file("broken/perigee/settings.json", cases[i][0]);
        uint64_t hash = test_file_hash(path);
        Preferences preferences = preferences_load();
        assert_contains(preferences.trouble.message, "settings.json");
        assert_contains(preferences.trouble.message, cases[i][1]);
        assert_int_equal(
            fields_differing(&settings_fields, &preferences.settings, settings_fields.defaults), 0);
        preferences.changed = true;
        preferences_save(&preferences);
        assert_true(test_file_hash(path) == hash);
    }
}

TEST(settings_that_lie_in_the_data_folder_are_found_and_kept_there) {
    os_set_environment("XDG_CONFIG_HOME", test_path("empty"));
    const char *path = test_file("data/perigee/settings.json", "{\"field_of_view\": 99}");
    uint64_t hash = test_file_hash(path);
    Preferences preferences = preferences_load();
    assert_int_equal(preferences.settings.field_of_view, 99);
    preferences.changed = true;
    preferences_save(&preferences);
    assert_true(test_file_hash(path) != hash);
    assert_int_equal(os_path_kind(test_path("empty/perigee/settings.json")), PATH_MISSING);
}

int main(void) {
    os_set_environment("XDG_DATA_HOME", test_path("data"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_kept_and_a_button_does_one_thing),
        cmocka_unit_test(a_packs_key_can_be_rebound_and_gives_way_to_the_games_own),
        cmocka_unit_test(no_usual_button_is_bound_twice),
        cmocka_unit_test(a_broken_file_is_explained_and_left_as_it_is),
        cmocka_unit_test(settings_that_lie_in_the_data_folder_are_found_and_kept_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
