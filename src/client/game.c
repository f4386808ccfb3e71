#include "client/game.h"

#include "base/os.h"

#define HINT_SECONDS 12.0
#define COUNTING_SECONDS 0.5
// After a longer stall, the world carries on from where it was instead of racing to catch up.
#define LONGEST_CATCH_UP 0.25

static bool exchange(Game *game, double now, Error *error) {
    network_pump(game->setup.network, 0);
    game->next_tick = MAX(game->next_tick, now - LONGEST_CATCH_UP);
    while (game->setup.server && game->next_tick <= now) {
        server_tick(game->setup.server);
        game->next_tick += TICK_SECONDS;
    }
    bool ok = connection_update(game->connection, now, error);
    network_pump(game->setup.network, 0);
    return ok;
}

static bool join(Game *game, Error *error) {
    while (!connection_ready(game->connection)) {
        if (os_stop_asked())
            return error_set(error, "stopped before joining");
        if (!game->setup.server)
            network_pump(game->setup.network, 0.002);
        game->next_tick = os_seconds();
        if (!exchange(game, game->next_tick, error))
            return false;
    }
    return true;
}

Game *game_start(GameSetup setup, Error *error) {
    Game *game = NEW(Game);
    game->setup = setup;
    talk_start(&game->talk);
    game->connection = connection_create(setup.link, setup.content, setup.name, os_seconds());
    if (!join(game, error) || !(game->display = display_open(setup.content, setup.window, error))) {
        game_destroy(game);
        return NULL;
    }
    game->view = view_create(game->connection->sim, INT32_MAX);
    game->started = game->last_frame = os_seconds();
    return game;
}

void game_destroy(Game *game) {
    if (!game)
        return;
    view_destroy(game->view);
    display_close(game->display);
    connection_destroy(game->connection);
    talk_free(&game->talk);
    free(game);
}

static bool clicks_quit(const Game *game, const WindowEvent *click) {
    Rect button = hud_quit_button(game->screen, game->ended);
    float x = click->across * game->screen.width - button.x,
          y = click->down * game->screen.height - button.y;
    return x >= 0 && x < button.width && y >= 0 && y < button.height;
}

static void take_event(Game *game, const WindowEvent *event) {
    KeyName key = event->kind == WINDOW_KEY && !event->repeated ? event->key.name : KEY_NONE;
    if (event->kind == WINDOW_CLOSE ||
        (game->in_menu && (key == KEY_QUIT || (key == KEY_CLICK && clicks_quit(game, event)))))
        game->quitting = true;
    else if (key == KEY_DEBUG)
        game->debugging = !game->debugging;
    else if (key == KEY_FULLSCREEN)
        window_toggle_fullscreen(game->display->window);
    else if (game->in_menu)
        game->in_menu = game->ended || (key != KEY_ESCAPE && key != KEY_CLICK);
    else if (talk_event(&game->talk, event, game->connection))
        return;
    else if (key == KEY_ESCAPE)
        game->in_menu = true;
    else if (!game->piloted)
        steering_event(&game->steering, event, &game->connection->controls);
}

static void take_input(Game *game, double seconds) {
    Window *window = game->display->window;
    Controls *controls = &game->connection->controls;
    for (WindowEvent event; window_poll(window, &event);)
        take_event(game, &event);
    if (game->piloted)
        return;
    bool playing = !game->in_menu && !game->talk.open;
    window_capture_mouse(window, playing);
    if (playing)
        steering_update(&game->steering, window, seconds, controls);
    else
        controls->forward = controls->right = 0;
}

static void count_frame(Game *game, double seconds) {
    FrameTimes *counting = &game->counting;
    counting->frame_seconds += seconds;
    counting->worst_frame_seconds = MAX(counting->worst_frame_seconds, seconds);
    game->counted_frames++;
    if (counting->frame_seconds < COUNTING_SECONDS)
        return;
    game->times =
        (FrameTimes){counting->frame_seconds / game->counted_frames, counting->worst_frame_seconds};
    *counting = (FrameTimes){0};
    game->counted_frames = 0;
}

static const char *hint_for(Game *game, double seconds) {
    const View *view = game->view;
    game->knows_torch |= view->torches[0] == game->connection->self;
    if (!game->knows_torch && !lights_at(view->lights, vec3_cell(view->scene.camera.eye)))
        return "It is dark here: F switches on your torch";
    return seconds < HINT_SECONDS
               ? "W A S D  walk   ·   E  use   ·   F  torch   ·   T  chat   ·   Esc  all keys"
               : NULL;
}

static void draw(Game *game, double now) {
    const Connection *connection = game->connection;
    Display *display = game->display;
    Vec3 eye = vec3_add(prediction_position(&connection->prediction),
                        vec3(0, connection->sim->kind->eye, 0));
    Viewpoint viewpoint = {.camera = display_camera(display, eye, connection->controls.yaw,
                                                    connection->controls.pitch),
                           .seconds = now - game->started,
                           .self = connection->self,
                           .tracks = &connection->tracks,
                           .tick = connection_shown_tick(connection),
                           .aims = !game->in_menu};
    view_build(game->view, &viewpoint);
    Rect screen = game->screen =
        canvas_begin(display->canvas, viewpoint.camera.width, viewpoint.camera.height);
    if (game->in_menu)
        hud_draw_menu(display->canvas, screen, game->ended ? game->trouble.message : NULL);
    else
        hud_draw(display->canvas, screen, game->view);
    const char *hint = hint_for(game, viewpoint.seconds);
    if (hint && !game->in_menu)
        hud_draw_hint(display->canvas, screen, hint);
    talk_draw(&game->talk, display->canvas, screen, now);
    if (game->debugging)
        hud_draw_debug(display, screen, game->view, connection, game->times);
    display_present(display, game->view);
}

bool game_frame(Game *game) {
    double now = os_seconds(), seconds = now - game->last_frame;
    game->last_frame = now;
    count_frame(game, seconds);
    take_input(game, seconds);
    if (!game->ended && !exchange(game, now, &game->trouble)) {
        log_line("perigee: %s", game->trouble.message);
        game->ended = game->in_menu = true;
        game->talk.open = NULL;
    }
    talk_update(&game->talk, game->connection, seconds);
    draw(game, now);
    return !game->quitting && !os_stop_asked() &&
           !(game->setup.server && server_asked_to_quit(game->setup.server));
}
