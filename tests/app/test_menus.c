// From the main menu into a game and back, in a real window.
#include "client/settings.h"
#include "support/desk.h"
#include "ui/canvas.h"

#include <stdio.h>

#define FIRST_SAVE test_path("data/perigee/saves/game-1.save")
#define SECOND_SAVE test_path("data/perigee/saves/game-2.save")
#define LAST_SAVE_NOTE test_path("state/perigee/last_save")

// Keys that come while a world loads are lost, and this note is written once it has been drawn.
static void await_game(Program *game) {
    for (int tries = 0; os_path_kind(LAST_SAVE_NOTE) != PATH_FILE; tries++)
        if (tries > 1200 || !process_read(&game->process, &game->printed, 0.05))
            fail_msg("no game began: %s", game->printed.items);
}

// Its side panel has a line of this colour from the top of the window to the bottom.
static bool shows_front_page(const Desk *desk) {
    Image image = desk_look(desk);
    bool found = false;
    for (int x = 0; x < image.width; x++)
        found |= memcmp(&image.pixels[x], &COLOR_ACCENT, sizeof(Pixel)) == 0;
    free(image.pixels);
    return found;
}

// From the first button of the front page.
static void press_button(const Desk *desk, int below) {
    while (below--)
        desk_do(desk, WORDS("key", "Down"));
    desk_do(desk, WORDS("key", "Return"));
}

// With no save to continue. After one, each is a button lower.
enum { NEW_STATION = 1, OPEN_MAP = 5, JOIN, HOST, SETTINGS };

// Each of these starts and ends on the front page, with the focus on its first button.
static void change_settings(const Desk *desk) {
    press_button(desk, SETTINGS);
    desk_do(desk, WORDS("key", "Tab", "Tab"));
    desk_do(desk, WORDS("type", "Zoe"));
    desk_do(desk, WORDS("key", "Down", "Down", "Right", "Right", "Down", "Down", "Down", "Left"));
    desk_keep(desk, "menus-2-settings");
    // The tab of the controls, and then the key that drops.
    desk_do(desk, WORDS("mousemove", "930", "102", "click", "1", "mousemove", "590", "494", "click",
                        "1", "key", "x", "sleep", "0.5"));
    desk_keep(desk, "menus-3-controls");
    desk_do(desk, WORDS("key", "Escape"));
}

static void make_mistakes(const Desk *desk, Program *game) {
    press_button(desk, OPEN_MAP);
    desk_enter(desk, test_file("cut.dmm", "\"a\" = ("));
    assert_contains(program_await(game, "perigee: "), "cut.dmm");
    desk_do(desk, WORDS("sleep", "0.5"));
    desk_keep(desk, "menus-4-mistake");
    desk_do(desk, WORDS("key", "Escape", "Escape"));
    press_button(desk, JOIN);
    desk_enter(desk, "127.0.0.1:door");
    program_await(game, "the port of");
    desk_do(desk, WORDS("key", "Escape", "Escape"));
}

// The number that the player's body gets in a new game: the next after all that the map made.
static int first_player(void) {
    Program *console = program_start(WORDS(PERIGEE, "console", "--json"));
    Json *result = program_ask(console, "spawn crew 0 1 0");
    int entity = json_object_get_int(json_get(result, "entity"));
    json_object_put(result);
    assert_int_equal(program_finish(console), 0);
    return entity;
}

// Of 32 sheets in the first slot, drags half out of the inventory, moves half of the rest to the
// second slot with the keys, and drops those with the key that was rebound. That leaves 8.
static void handle_steel(const Desk *desk, int player) {
    char give[64];
    snprintf(give, sizeof give, "give %d steel 32", player);
    desk_do(desk, WORDS("key", "grave"));
    desk_enter(desk, give);
    desk_do(desk, WORDS("key", "Escape", "Tab", "sleep", "2", "mousemove", "324", "476",
                        "mousedown", "3", "mousemove", "60", "300", "mouseup", "3", "sleep", "2"));
    desk_do(desk, WORDS("key", "shift+Return", "Right", "Return", "sleep", "1"));
    desk_keep(desk, "menus-5-inventory");
    desk_do(desk, WORDS("key", "Tab", "2", "x", "1", "q", "sleep", "1"));
}

static void host_a_guest(const Desk *desk, Program *game) {
    press_button(desk, HOST + 1);
    desk_do(desk, WORDS("key", "Left", "Down", "ctrl+a"));
    desk_enter(desk, "0");
    char address[32] = "";
    assert_int_equal(sscanf(program_await(game, "listening on"), "listening on %31s", address), 1);
    assert_contains(address, "127.0.0.1:");
    Desk other = desk_open("guest");
    Program *guest = desk_start(&other, WORDS(PERIGEE, "join", address, "--name", "Guest"));
    desk_do(desk, WORDS("key", "Escape", "sleep", "0.5"));
    desk_keep(desk, "menus-6-hosting");
    desk_do(desk, WORDS("key", "q"));
    program_await(guest, "the server has stopped");
    desk_do(&other, WORDS("sleep", "0.5"));
    desk_keep(&other, "menus-7-ended");
    desk_do(&other, WORDS("key", "q"));
    assert_int_equal(program_finish(guest), 1);
    desk_close(&other);
}

static const char *ask(const char *save, const char *verb, int entity) {
    char line[64];
    snprintf(line, sizeof line, "%s %d\n", verb, entity);
    return program_run(WORDS(PERIGEE, "console", save), line, 0);
}

TEST(settings_mistakes_a_new_game_and_a_hosted_one_go_through_the_menus) {
    int player = first_player();
    Desk desk = desk_open("menus");
    Program *game = desk_start(&desk, WORDS(PERIGEE));
    desk_keep(&desk, "menus-1-front");
    change_settings(&desk);
    make_mistakes(&desk, game);
    press_button(&desk, NEW_STATION);
    await_game(game);
    handle_steel(&desk, player);
    desk_do(&desk, WORDS("key", "Escape", "Down", "Down", "Down", "Down", "Return"));
    host_a_guest(&desk, game);
    assert_int_equal(program_finish(game), 0);

    assert_contains(ask(FIRST_SAVE, "inventory", player), "steel: 8\n");
    assert_contains(ask(FIRST_SAVE, "get", player), "Zoe");
    assert_null(strstr(ask(SECOND_SAVE, "inventory", player), "steel"));
    Preferences kept = preferences_load();
    assert_true(kept.settings.field_of_view == 80 && kept.settings.render_scale == 95);
    assert_int_equal(bindings_action(&kept.bindings, BUTTON_X), ACTION_DROP);

    // Continue takes up the game that was played last.
    uint64_t first = test_file_hash(FIRST_SAVE), second = test_file_hash(SECOND_SAVE);
    game = desk_start(&desk, WORDS(PERIGEE));
    AWAIT(shows_front_page(&desk)); // by when the note has been read
    assert_int_equal(remove(LAST_SAVE_NOTE), 0);
    desk_do(&desk, WORDS("key", "Return"));
    await_game(game);
    desk_do(&desk, WORDS("key", "Escape", "q"));
    assert_int_equal(program_finish(game), 0);
    assert_int_equal(test_file_hash(FIRST_SAVE), first);
    assert_int_not_equal(test_file_hash(SECOND_SAVE), second);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_mistakes_a_new_game_and_a_hosted_one_go_through_the_menus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
