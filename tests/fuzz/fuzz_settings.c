// The player's settings file, and their list of favourite servers.
#include "base/os.h"
#include "client/joining/server_list.h"
#include "client/settings.h"
#include "fuzz/target.h"

static void use_scratch_folder(void) {
    static bool done;
    Error error;
    if (!done) {
        os_set_environment("XDG_STATE_HOME", test_path(""));
        os_set_environment("XDG_CONFIG_HOME", test_path(""));
        assert_ok(done = os_make_folder(test_path("perigee"), &error), &error);
    }
}

static void try_input(Slice input) {
    use_scratch_folder();
    fuzz_file("perigee/settings.json", input);
    preferences_load();
    ServerList list = {0};
    fuzz_file("perigee/favourite_servers", input);
    server_list_read(&list, &(Error){""});
    server_list_free(&list);
}

static void sow(Seeds *seeds) {
    use_scratch_folder();
    seeds_add_text(seeds, "# Mine\r\nexample.org:26713  The night shift\r\n[::1]\n");
    Preferences preferences = preferences_usual();
    preferences.kept = preferences.changed = preferences.has_persona = true;
    preferences_save(&preferences);
    Error error;
    assert_ok(os_read_file(test_path("perigee/settings.json"), seeds_add(seeds), &error), &error);
}

DEFINE_TARGET(settings);
