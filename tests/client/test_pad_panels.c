// A whole game, played with nothing but a gamepad that SDL makes up.
#include "client/game.h"
#include "support/station.h"

#include <SDL.h>

// It loads a graphics driver, as perigee does.
#include "foreign_leaks.c" // NOLINT(bugprone-suspicious-include)

#define PAD(name) SDL_CONTROLLER_BUTTON_##name
enum { WIDGET_LIMIT = 128 };

typedef struct {
    Scenario world;
    Network *network;
    Server *server;
    Game *game;
    Ui *ui;
    SDL_Joystick *pad;
} Couch;

static void frame(const Couch *couch) {
    assert_true(game_frame(couch->game));
}

static void press(const Couch *couch, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(couch->pad, button, 1);
    frame(couch);
    SDL_JoystickSetVirtualButton(couch->pad, button, 0);
    SDL_JoystickUpdate();
    // A frame ends at a press, and leaves the rest of its events for the next.
    for (int round = 0; round < 2; round++)
        for (InputEvent event; window_poll(couch->game->display->window, &event);)
            continue;
}

// Lets the server answer, however little time has gone by.
static void settle(const Couch *couch) {
    for (int tick = 0; tick < 12; tick++) {
        server_tick(couch->server);
        frame(couch);
    }
}

// The window is a quarter of the size that the panels are laid out for, which is quick to draw.
static int set_up(void **state) {
    Error error;
    Couch *couch = *state = NEW(Couch);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    couch->world = scenario_from_map(
        "at 0..9 0..9 hull*4\nat 1..8 1..8 hull nothing*2 hull\nplace 4 1 4 spawn_point\n");
    couch->network = network_create();
    couch->server = server_create((ServerSetup){.sim = couch->world.sim, .max_players = 1});
    couch->game = game_start((GameSetup){test_content(),
                                         couch->network,
                                         server_connect_local(couch->server, couch->network),
                                         couch->server,
                                         "Ada",
                                         {WINDOW_OFFSCREEN, 256, 160, true}},
                             &error);
    assert_ok(couch->game, &error);
    couch->ui = &couch->game->display->ui;
    couch->game->display->preferences.settings.render_scale = 25;
    run(&couch->world, "air fill 4 1 4");
    frame(couch);
    couch->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_present(couch->pad);
    settle(couch);
    return 0;
}

static int tear_down(void **state) {
    Couch *couch = *state;
    SDL_JoystickClose(couch->pad);
    game_destroy(couch->game);
    server_destroy(couch->server, couch->network);
    network_destroy(couch->network);
    scenario_end(&couch->world);
    free(couch);
    return 0;
}

static size_t neighbour_of(const Couch *couch, size_t widget, SDL_GameControllerButton way) {
    couch->ui->focus = widget;
    couch->ui->focus_rect = couch->ui->widgets.items[widget];
    press(couch, way);
    return couch->ui->focus;
}

// Fails unless the cross leads from the focus to every widget, and all are on the screen.
static void tour(const Couch *couch, const char *name) {
    const Ui *ui = couch->ui;
    frame(couch);
    size_t count = ui->widgets.count, found[WIDGET_LIMIT] = {ui->focus}, found_count = 1;
    assert_true(count && count <= WIDGET_LIMIT);
    VEC_EACH (rect, &ui->widgets)
        if (rect->x < 0 || rect->y < 0 || rect->x + rect->width > ui->screen.width ||
            rect->y + rect->height > ui->screen.height)
            fail_msg("%s: a widget is off the screen", name);
    bool reached[WIDGET_LIMIT] = {0};
    reached[ui->focus] = true;
    for (size_t next = 0; next < found_count && found_count < count; next++)
        for (SDL_GameControllerButton way = PAD(DPAD_UP); way <= PAD(DPAD_RIGHT); way++) {
            size_t widget = neighbour_of(couch, found[next], way);
            if (widget < count && !reached[widget])
                reached[found[found_count++] = widget] = true;
        }
    for (size_t widget = 0; widget < count; widget++)
        if (!reached[widget])
            fail_msg("%s: widget %zu of %zu cannot be reached", name, widget, count);
}

static void leave(const Couch *couch) {
    press(couch, PAD(B));
    frame(couch);
    assert_int_equal(couch->game->screen, SCREEN_WORLD);
}

static void choose_in_pause_menu(const Couch *couch, int row, bool right) {
    press(couch, PAD(START));
    while (row--)
        press(couch, PAD(DPAD_DOWN));
    if (right)
        press(couch, PAD(DPAD_RIGHT));
    press(couch, PAD(A));
    settle(couch);
}

TEST(the_pause_menu_leads_to_every_panel_that_has_no_button) {
    const Couch *couch = *state;
    static const struct {
        const char *name;
        int row;
        bool right;
    } panels[] = {{"guide", 1, false}, {"shift", 1, true}, {"staff", 3, true}};
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        choose_in_pause_menu(couch, panels[i].row, panels[i].right);
        assert_int_equal(couch->game->screen, SCREEN_MODULE);
        tour(couch, panels[i].name);
        leave(couch);
    }
    choose_in_pause_menu(couch, 3, false);
    assert_int_equal(couch->game->screen, SCREEN_SETTINGS);
    tour(couch, "settings");
    press(couch, PAD(B));
    tour(couch, "pause");
    leave(couch);
    press(couch, PAD(BACK));
    tour(couch, "inventory");
    couch->ui->focus = couch->ui->widgets.count - 1;
    press(couch, PAD(A));
    assert_int_equal(couch->game->screen, SCREEN_CRAFTING);
    tour(couch, "crafting");
    leave(couch);
}

// Returns its number.
static int open_terminal(Couch *couch, const char *archetype, bool powered) {
    int terminal = spawn(&couch->world, "%s 4 1 3", archetype);
    run(&couch->world, "face %d 4.5 1.4 3.5", (int)couch->game->connection->self);
    if (powered)
        run(&couch->world, "send %d power_on", terminal);
    settle(couch);
    press(couch, PAD(A));
    settle(couch);
    if (couch->game->screen != SCREEN_MODULE)
        fail_msg("%s did not open", archetype);
    return terminal;
}

TEST(the_cross_reaches_all_of_each_terminal) {
    Couch *couch = *state;
    static const struct {
        const char *archetype;
        bool powered;
    } terminals[] = {{"cargo_console", true},
                     {"id_console", true},
                     {"mission_board", false},
                     {"harbour/counter", false}};
    for (size_t i = 0; i < COUNT_OF(terminals); i++) {
        int terminal = open_terminal(couch, terminals[i].archetype, terminals[i].powered);
        tour(couch, terminals[i].archetype);
        leave(couch);
        run(&couch->world, "remove %d", terminal);
    }
}

TEST(it_buys_a_tech) {
    Couch *couch = *state;
    run(&couch->world, "research grant biology 20");
    int terminal = open_terminal(couch, "research_console", true);
    press(couch, PAD(A));
    settle(couch);
    assert_int_equal(json_object_array_length(json_get(run(&couch->world, "research"), "unlocked")),
                     1);
    leave(couch);
    run(&couch->world, "remove %d", terminal);
}

TEST(it_types_on_a_keyboard_on_the_screen) {
    const Couch *couch = *state;
    choose_in_pause_menu(couch, 2, false);
    static const SDL_GameControllerButton presses[] = {
        PAD(DPAD_DOWN),  PAD(A), PAD(Y), PAD(RIGHTSHOULDER),
        PAD(DPAD_RIGHT), PAD(A), PAD(A), PAD(X)};
    for (size_t i = 0; i < COUNT_OF(presses); i++)
        press(couch, presses[i]);
    assert_true(text_is(text_field_text(couch->game->talk.chat.field), "q W"));
    press(couch, PAD(START));
    assert_true(!couch->game->talk.open && !couch->ui->keypad.open);

    choose_in_pause_menu(couch, 3, false);
    press(couch, PAD(DPAD_DOWN));
    for (int i = 0; i < 3; i++)
        press(couch, PAD(A));
    press(couch, PAD(B));
    assert_int_equal(couch->game->screen, SCREEN_SETTINGS);
    assert_string_equal(couch->game->display->preferences.settings.name.bytes, "11");
    press(couch, PAD(B));
    leave(couch);
}

TEST(the_left_stick_moves_the_focus_and_works_no_action) {
    const Couch *couch = *state;
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    frame(couch);
    assert_int_equal(couch->game->screen, SCREEN_WORLD);
    press(couch, PAD(START));
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    frame(couch);
    assert_int_equal(couch->ui->focus, 1);
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    leave(couch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pause_menu_leads_to_every_panel_that_has_no_button),
        cmocka_unit_test(the_cross_reaches_all_of_each_terminal),
        cmocka_unit_test(it_buys_a_tech),
        cmocka_unit_test(it_types_on_a_keyboard_on_the_screen),
        cmocka_unit_test(the_left_stick_moves_the_focus_and_works_no_action),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
