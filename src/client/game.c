#include "client/game.h"

#include "base/os.h"
#include "client/hotbar.h"
#include "client/pack_keys.h"
#include "client/pause_menu.h"
#include "client/scanner_panel.h"
#include "rules/furniture/furniture.h"
#include "sim/piloting.h"

#include <stdio.h>

#define HINT_SECONDS 12.0
// It is dark with the sun lower than this, or with less than this of the sky's light.
#define DUSK_HEIGHT (-0.1)
#define DIMMEST_SKY 0.25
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

Game *game_adopt(Connection *connection, Network *network) {
    Game *game = NEW(Game);
    game->setup.network = network;
    game->connection = connection;
    talk_start(&game->talk);
    return game;
}

Game *game_join(GameSetup setup, Error *error) {
    Game *game = game_adopt(connection_create(setup.link, setup.content, setup.name, os_seconds()),
                            setup.network);
    game->setup = setup;
    if (join(game, error))
        return game;
    game_destroy(game);
    return NULL;
}

void game_show(Game *game, Display *display) {
    game->display = display;
    display_use(display, game->connection->sim->content);
    game->view = view_create(game->connection->sim, INT32_MAX);
    modules_create(&game->modules);
    game->started = game->last_frame = os_seconds();
    log_view_add(&game->talk.chat.log, slice_of(preferences_take_trouble(&display->preferences)),
                 COLOR_WARNING, game->started);
}

Game *game_start(GameSetup setup, Error *error) {
    Game *game = game_join(setup, error);
    Display *display = game ? display_open(NULL, setup.window, error) : NULL;
    if (!display) {
        game_destroy(game);
        return NULL;
    }
    game_show(game, display);
    game->owns_display = true;
    return game;
}

// They are made again when they are next shown.
static void close_maps(Game *game) {
    minimap_destroy(game->minimap);
    plan_close(game->plan);
    game->minimap = NULL;
    game->plan = NULL;
}

// They know the content by its numbers.
static void forget_choices(Game *game) {
    crafting_panel_free(&game->crafting);
    builder_free(&game->builder);
    wand_free(&game->wand);
    modules_free(&game->modules);
}

void game_destroy(Game *game) {
    if (!game)
        return;
    close_maps(game);
    forget_choices(game);
    map_marks_free(&game->beacons);
    waypoint_panel_free(&game->waypoint);
    view_destroy(game->view);
    if (game->owns_display)
        display_close(game->display);
    else if (game->display)
        display_use(game->display, NULL);
    connection_destroy(game->connection);
    settings_screen_free(&game->settings);
    talk_free(&game->talk);
    free(game->rules.text);
    free(game);
}

static void show(Game *game, Screen screen) {
    game->screen = screen;
    game->offers = (OfferMenu){.target = game->view->aim.entity};
    game->inventory = (Inventory){.opened = game->inventory.opened};
    crafting_panel_free(&game->crafting);
    game->builder.focused = false;
    // So that typing replaces the last search.
    if (game->wand.search.field)
        text_field_press(game->wand.search.field, (KeyPress){.name = KEY_SELECT_ALL});
    ui_reset(&game->display->ui);
    if (screen == SCREEN_SETTINGS)
        settings_screen_open(&game->settings, game->display);
}

static Playhouse playhouse_of(const Game *game) {
    return (Playhouse){game->display,
                       game->connection,
                       game->view,
                       game->frame_seconds,
                       game->screen == SCREEN_WORLD && !game->talk.open,
                       game->screen == SCREEN_OFFERS,
                       game->enlarged && game->screen == SCREEN_WORLD};
}

// A module's screen takes the place of any but the pause menu and the settings, once the server's
// rules have been read.
static void follow_modules(Game *game) {
    bool open = modules_open(&game->modules) != NULL;
    if (game->screen == SCREEN_PAUSE || game->screen == SCREEN_SETTINGS ||
        game->screen == SCREEN_RULES || game->talk.open)
        return;
    if (game->rules.unread)
        show(game, SCREEN_RULES);
    else if (open != (game->screen == SCREEN_MODULE))
        show(game, open ? SCREEN_MODULE : SCREEN_WORLD);
}

static void ask_about(Game *game, const Order *unfinished) {
    waypoint_panel_open(&game->waypoint, unfinished);
    show(game, SCREEN_WAYPOINT);
}

static Action building_action(const Game *game, const InputEvent *event) {
    return bindings_building_action(&game->display->preferences.bindings, event_button(event));
}

// Returns whether the tool in the hand has a use of its own for it.
static bool take_with_tool(Game *game, const InputEvent *event, Action usual) {
    Connection *connection = game->connection;
    Action own = building_action(game, event), action = own == ACTION_NONE ? usual : own;
    bool waves = wand_is_held(connection), builds = builder_is_active(&game->builder);
    if (waves && action == ACTION_APPLY && game->wand.chosen)
        wand_wave(&game->wand, connection, &game->view->scene.camera);
    else if (waves && (action == ACTION_APPLY || action == ACTION_PALETTE))
        show(game, SCREEN_WAND);
    else if (builds && action == ACTION_PALETTE)
        show(game, SCREEN_PALETTE);
    else
        return builds && builder_act(&game->builder, connection, game->view, action);
    return true;
}

static void take_in_world(Game *game, const InputEvent *event, Action action) {
    Button button = event_button(event);
    Playhouse house = playhouse_of(game);
    if (talk_event(&game->talk, event, action, game->connection) || game->piloted ||
        modules_press(&game->modules, &house, event, action) || take_with_tool(game, event, action))
        return;
    steering_event(&game->steering, game->display, event, &game->connection->controls);
    const Content *content = game->display->content;
    NameId pack_key = pack_key_find(&game->display->preferences, content, button);
    if (button == BUTTON_ESCAPE || button == PAD_START)
        show(game, SCREEN_PAUSE);
    else if (pack_key)
        connection_send(game->connection, MESSAGE_LINE,
                        slice_of(content->keys[pack_key].command.bytes));
    else if (action == ACTION_INVENTORY)
        show(game, SCREEN_INVENTORY);
    else if (action == ACTION_CRAFTING)
        show(game, SCREEN_CRAFTING);
    else if (action == ACTION_PLAN)
        show(game, SCREEN_PLAN);
    else if (action == ACTION_ENLARGE)
        game->enlarged = !game->enlarged;
    else if (handling_act(&game->handling, game->connection, game->view, action))
        show(game, SCREEN_OFFERS);
    else if (game->handling.unfinished)
        ask_about(game, game->handling.unfinished);
}

// Whether it is a panel that starts with a text field.
static bool starts_with_field(Screen screen) {
    return screen == SCREEN_WAYPOINT || screen == SCREEN_CRAFTING || screen == SCREEN_WAND;
}

static bool is_typed_into(const Game *game) {
    const Module *module = game->screen == SCREEN_MODULE ? modules_open(&game->modules) : NULL;
    return starts_with_field(game->screen) || (module && module->typed_into);
}

// Whether the button that opened the screen closes it again. A letter is typed instead, where it
// can be.
static bool closes_screen(const Game *game, const InputEvent *event, Action action) {
    return (game->screen == SCREEN_INVENTORY && action == ACTION_INVENTORY) ||
           (game->screen == SCREEN_PLAN && action == ACTION_PLAN) ||
           (game->screen == SCREEN_PALETTE && building_action(game, event) == ACTION_PALETTE) ||
           (game->screen == SCREEN_CRAFTING && action == ACTION_CRAFTING &&
            event->button >= BUTTON_F1);
}

// Returns true if a frame must be drawn before the next event.
static bool take_in_screen(Game *game, const InputEvent *event, Action action) {
    if (game->screen == SCREEN_PAUSE && event_button(event) == BUTTON_Q)
        game->quitting = true;
    // The key that opened the panel must not be typed into it.
    if (is_typed_into(game) && event->kind == INPUT_TEXT && game->opener_held)
        return false;
    // Wherever the focus is, typing searches.
    if (starts_with_field(game->screen) && event->kind == INPUT_TEXT)
        game->display->ui.focus = 0;
    if (closes_screen(game, event, action)) {
        show(game, SCREEN_WORLD);
        return false;
    }
    if (game->screen == SCREEN_INVENTORY && action == ACTION_CRAFTING && !event->key.name) {
        game->opener_held = true;
        show(game, SCREEN_CRAFTING);
        return false;
    }
    // The wheel scrolls lists here.
    if (game->screen < SCREEN_PAUSE && !event->key.name)
        handling_select(&game->handling, game->connection, action);
    return ui_feed(&game->display->ui, event);
}

static bool take_event(Game *game, const InputEvent *event) {
    Display *display = game->display;
    if (settings_screen_event(&game->settings, display, event))
        return true;
    Action action = display_action(display, event);
    if (event_button(event))
        game->opener_held = game->screen == SCREEN_WORLD;
    bool types = (game->talk.open || game->screen == SCREEN_SETTINGS || is_typed_into(game)) &&
                 event->button < BUTTON_F1;
    if (event->kind == INPUT_CLOSE)
        game->quitting = true;
    else if (action == ACTION_DEBUG && !types)
        game->debugging = !game->debugging;
    else if (action == ACTION_FULLSCREEN && !types)
        display_toggle_fullscreen(display);
    else if (game->screen != SCREEN_WORLD)
        return take_in_screen(game, event, action);
    else
        take_in_world(game, event, action);
    return false;
}

static void take_input(Game *game, double seconds) {
    Window *window = game->display->window;
    Controls *controls = &game->connection->controls;
    for (InputEvent event; display_poll(game->display, &event) && !take_event(game, &event);)
        continue;
    Keypad *keypad = &game->display->ui.keypad;
    if (game->talk.open && window_uses_pad(window) && !keypad->open)
        *keypad = (Keypad){.open = true, .high = true, .escapes = true};
    if (game->piloted)
        return;
    bool playing = game->screen == SCREEN_WORLD && !game->talk.open;
    window_capture_mouse(window, playing);
    if (!playing) {
        controls->forward = controls->right = controls->rise = 0;
        return;
    }
    steering_update(&game->steering, game->display, seconds, controls);
    // A thumb on the stick cannot reach the pad's usual buttons for this.
    if (connection_craft(game->connection).slot && !controls->rise)
        controls->rise = display_holds(game->display, ACTION_NEXT_SLOT) -
                         display_holds(game->display, ACTION_LAST_SLOT);
    handling_repeat(&game->handling, game->connection, game->view, game->display);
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

static bool is_dark(const View *view) {
    const Daylight *daylight = &view->scene.daylight;
    Exposure exposure = view_exposure(view, view->scene.camera.eye);
    return !exposure.lamps &&
           !(daylight->has_sun && daylight->sun.y > DUSK_HEIGHT && exposure.sky > DIMMEST_SKY);
}

static void draw_hint(Game *game, double seconds) {
    Display *display = game->display;
    const View *view = game->view;
    char hint[384], jump[48] = "";
    if (view->sim->kind->jump > 0)
        snprintf(jump, sizeof jump, "%s  jump   ·   ", display_key(display, ACTION_RISE).text);
    game->knows_torch |= view->torches[0] == game->connection->self;
    Advice advice = first_steps_advise(&game->first_steps, display, game->connection);
    if (advice.mark.name)
        map_marks_draw_pointer(&game->beacons, &display->ui, &view->scene.camera, &advice.mark);
    if (advice.text[0])
        ui_plate(&display->ui, display->ui.screen.width / 2,
                 display->ui.screen.height - HOTBAR_HEIGHT - 2 * HUD_LINE - 4, advice.text,
                 (TextStyle){FONT_BOLD, COLOR_ACCENT, 0.5F});
    if (!game->knows_torch && is_dark(view))
        snprintf(hint, sizeof hint, "It is dark here: %s switches on your torch",
                 display_key(display, ACTION_TORCH).text);
    else if (seconds < HINT_SECONDS)
        snprintf(hint, sizeof hint,
                 "%s  walk   ·   %s%s  use   ·   %s  inventory   ·   %s  map   ·   %s  menu",
                 display_walking_keys(display).text, jump, display_key(display, ACTION_USE).text,
                 display_key(display, ACTION_INVENTORY).text,
                 display_key(display, ACTION_PLAN).text,
                 window_uses_pad(display->window) ? button_names[PAD_START] : "Esc");
    else
        return;
    hud_draw_hint(&display->ui, display->ui.screen.height - HOTBAR_HEIGHT - 6, hint);
}

// Returns the room that it takes in the corner. Even when it is switched off, it can be enlarged.
static Rect draw_minimap(Game *game, bool enlarged) {
    Ui *ui = &game->display->ui;
    const Settings *settings = &game->display->preferences.settings;
    Rect none = {HUD_MARGIN, HUD_MARGIN, 0, 0},
         corner = {HUD_MARGIN, HUD_MARGIN, MINIMAP_SIDE, MINIMAP_SIDE};
    if (!enlarged && !settings->minimap)
        return none;
    if (!game->minimap)
        game->minimap = minimap_create(game->connection->sim);
    minimap_update(game->minimap, prediction_position(&game->connection->prediction), enlarged,
                   game->frame_seconds);
    float side = ui->screen.height - HOTBAR_HEIGHT - 2 * HUD_MARGIN;
    minimap_draw(game->minimap, ui, game->connection,
                 enlarged ? (Rect){(ui->screen.width - side) / 2, HUD_MARGIN, side, side} : corner,
                 settings->minimap_tilt);
    return enlarged ? none : corner;
}

static void draw_hud(Game *game, double seconds) {
    Display *display = game->display;
    Ui *ui = &display->ui;
    const Connection *connection = game->connection;
    if (connection_dead(connection))
        return;
    const Helm *helm = helm_of(connection->sim->entities, connection_craft(connection));
    bool enlarged =
        game->enlarged && game->screen == SCREEN_WORLD && (helm || !connection->shut_in);
    if (helm) {
        if (!helm->stilled)
            hud_draw_place(ui, game->view, draw_minimap(game, enlarged));
        return;
    }
    if (connection_bodiless(connection)) {
        if (!enlarged)
            hud_draw(ui, game->view);
        hud_draw_place(ui, game->view, draw_minimap(game, enlarged));
        return;
    }
    if (!connection->shut_in) {
        vitals_draw(&game->vitals, ui, connection);
        if (!enlarged) {
            map_marks_draw_beacons(&game->beacons, ui, connection, &game->view->scene.camera);
            hud_draw(ui, game->view);
        }
        hud_draw_place(ui, game->view, draw_minimap(game, enlarged));
        hotbar_draw(display, connection, handling_slot(&game->handling, connection));
    }
    if (game->screen != SCREEN_WORLD || enlarged || connection_riding(connection))
        return;
    bool builds = builder_is_active(&game->builder), waves = wand_is_held(connection);
    handling_draw_keys(display, connection, game->view,
                       builds || waves ? ACTION_TAKE_DOWN : ACTION_APPLY);
    if (builds)
        builder_draw(&game->builder, display, connection);
    else if (waves)
        wand_draw(&game->wand, display, connection->sim->content);
    scanner_panel_draw(ui, connection->sim->content, &connection->readings,
                       connection->controls.yaw);
    if (!connection->shut_in && !builds)
        draw_hint(game, seconds);
}

static void run_pause(Game *game) {
    char note[96] = "The world goes on while this is open.";
    if (game->port)
        snprintf(note, sizeof note,
                 "You are hosting on port %d. Leaving ends the game for everyone.", game->port);
    PauseChoice choice = game->ended ? ended_menu_run(&game->display->ui, game->trouble.message)
                                     : pause_menu_run(game->display, note);
    game->quitting |= choice.kind == PAUSE_QUIT;
    game->leaving |= choice.kind == PAUSE_LEAVE;
    if (choice.kind == PAUSE_SETTINGS)
        show(game, SCREEN_SETTINGS);
    if (choice.kind == PAUSE_RESUME || choice.kind == PAUSE_ACT)
        show(game, SCREEN_WORLD);
    Playhouse house = playhouse_of(game);
    if (choice.kind == PAUSE_ACT && !talk_begin(&game->talk, choice.action, game->connection))
        modules_press(&game->modules, &house, &(InputEvent){0}, choice.action);
}

static void run_screen(Game *game) {
    Display *display = game->display;
    Connection *connection = game->connection;
    Ui *ui = &display->ui;
    Playhouse house = playhouse_of(game);
    Module *module = modules_open(&game->modules);
    switch (game->screen) {
    case SCREEN_MODULE:
        if (module)
            module->open = module->run(module, &house);
        handling_draw_outcome(ui, connection, HUD_MARGIN);
        break;
    case SCREEN_OFFERS:
        if (!offer_menu_run(&game->offers, ui, connection, game->view))
            show(game, SCREEN_WORLD);
        else if (game->offers.unfinished)
            ask_about(game, game->offers.unfinished);
        // fall through
    case SCREEN_WORLD:
        handling_draw_outcome(ui, connection,
                              ui->screen.height / 2 + HUD_FIRST_LINE + 2 * HUD_LINE);
        break;
    case SCREEN_INVENTORY:
        if (!inventory_run(&game->inventory, display, connection,
                           handling_slot(&game->handling, connection)))
            show(game, game->inventory.crafts ? SCREEN_CRAFTING : SCREEN_WORLD);
        handling_draw_outcome(ui, connection, ui->screen.height / 2 + 250);
        break;
    case SCREEN_CRAFTING:
        if (!crafting_panel_run(&game->crafting, display, connection))
            show(game, SCREEN_WORLD);
        handling_draw_outcome(ui, connection, ui->screen.height / 2 - 258);
        break;
    case SCREEN_PALETTE:
        if (!builder_is_active(&game->builder) ||
            !builder_run_palette(&game->builder, display, connection))
            show(game, SCREEN_WORLD);
        break;
    case SCREEN_WAND:
        if (!wand_run_panel(&game->wand, display, connection->sim->content))
            show(game, SCREEN_WORLD);
        break;
    case SCREEN_PAUSE:
        run_pause(game);
        break;
    case SCREEN_SETTINGS:
        if (!settings_screen_run(&game->settings, display))
            show(game, SCREEN_PAUSE);
        break;
    case SCREEN_RULES:
        if (!rules_panel_run(&game->rules, ui))
            show(game, SCREEN_WORLD);
        break;
    case SCREEN_PLAN:
        if (!game->plan)
            game->plan = plan_open(connection);
        if (!plan_run(game->plan, display, connection, game->frame_seconds))
            show(game, SCREEN_WORLD);
        break;
    case SCREEN_WAYPOINT:
        if (!waypoint_panel_run(&game->waypoint, ui, connection))
            show(game, SCREEN_WORLD);
        break;
    }
}

static Viewpoint viewpoint_of(const Game *game, double now) {
    const Connection *connection = game->connection;
    const Sim *sim = connection->sim;
    double height = sim->kind->eye - furniture_eye_drop(sim, sim_find(sim, connection->self));
    Vec3 eye = vec3_add(prediction_position(&connection->prediction), vec3(0, height, 0));
    Viewpoint viewpoint = {.camera = display_camera(game->display, eye, connection->controls.yaw,
                                                    connection->controls.pitch),
                           .seconds = now - game->started,
                           .self = connection->self,
                           .tracks = &connection->tracks,
                           .tick = connection_shown_tick(connection),
                           .calm = game->display->preferences.settings.reduced_motion,
                           .aims = game->screen <= SCREEN_OFFERS && !connection->shut_in &&
                                   !connection_dead(connection),
                           .readings = &connection->readings};
    vitals_affect(&game->vitals, sim, &viewpoint);
    return viewpoint;
}

static void draw(Game *game, double now) {
    Display *display = game->display;
    Viewpoint viewpoint = viewpoint_of(game, now);
    Playhouse house = playhouse_of(game);
    VEC_EACH (module, &game->modules)
        if ((*module)->update)
            (*module)->update(*module, &house, &viewpoint);
    view_build(game->view, &viewpoint);
    VEC_EACH (module, &game->modules)
        if ((*module)->add)
            (*module)->add(*module, &house);
    builder_update(&game->builder, game->connection);
    if (builder_is_active(&game->builder) && game->screen == SCREEN_WORLD)
        builder_aim(&game->builder, game->connection, game->view);
    VEC_EACH (burst, &game->connection->bursts)
        view_burst(game->view, burst);
    game->connection->bursts.count = 0;
    Rect screen = display_begin(display);
    VEC_EACH (module, &game->modules)
        if ((*module)->frame && game->screen != SCREEN_PLAN)
            (*module)->frame(*module, &house);
    bool shut_in = game->connection->shut_in && game->screen != SCREEN_PLAN &&
                   !connection_craft(game->connection).slot;
    if (shut_in && connection_riding(game->connection))
        hud_draw_ride(&display->ui, viewpoint.calm ? 0 : viewpoint.seconds);
    else if (shut_in)
        hud_draw_slit(&display->ui);
    if (game->screen <= SCREEN_OFFERS)
        draw_hud(game, viewpoint.seconds);
    VEC_EACH (module, &game->modules)
        if ((*module)->draw && game->screen <= SCREEN_OFFERS)
            (*module)->draw(*module, &house);
    talk_draw(&game->talk, display->canvas, screen, now);
    run_screen(game);
    if (game->debugging)
        hud_draw_debug(display, screen, game->view, game->connection, game->times);
    display_present(display, game->view);
    // Only now, since the frame in which it was closed still shows its picture.
    if (game->screen != SCREEN_PLAN) {
        plan_close(game->plan);
        game->plan = NULL;
    }
}

static void listen_to_world(Game *game) {
    Connection *connection = game->connection;
    display_listen(game->display, connection, &game->view->scene.camera);
    if (connection->refused_at != game->refusal_heard)
        display_cue(game->display, "ui/refuse");
    game->refusal_heard = connection->refused_at;
}

static void follow_reload(Game *game) {
    Connection *connection = game->connection;
    if (game->view->sim == connection->sim)
        return;
    close_maps(game);
    forget_choices(game);
    view_destroy(game->view);
    game->view = view_create(connection->sim, INT32_MAX);
    if (game->display->content == connection->sim->content)
        display_leave_world(game->display);
    else
        display_use(game->display, connection->sim->content);
    modules_create(&game->modules);
    if (!connection->awaits_welcome)
        connection_forget_old(connection);
}

bool game_frame(Game *game) {
    double now = os_seconds(), seconds = now - game->last_frame;
    game->last_frame = now;
    game->frame_seconds = seconds;
    count_frame(game, seconds);
    take_input(game, seconds);
    if (!game->ended && !exchange(game, now, &game->trouble)) {
        log_line("perigee: %s", game->trouble.message);
        if (game->connection->ending == ENDING_TRANSFER)
            return false;
        game->ended = true;
        game->talk.open = NULL;
        game->settings.listening = false;
        show(game, SCREEN_PAUSE);
    }
    follow_reload(game);
    bool calm = game->display->preferences.settings.reduced_motion;
    wand_listen(&game->wand, game->connection);
    rules_panel_listen(&game->rules, game->connection);
    talk_update(&game->talk, game->connection, calm ? INFINITY : seconds);
    vitals_update(&game->vitals, game->connection, seconds);
    if ((game->screen == SCREEN_INVENTORY || game->screen >= SCREEN_CRAFTING) &&
        game->screen != SCREEN_MODULE && connection_dead(game->connection))
        show(game, SCREEN_WORLD);
    Playhouse house = playhouse_of(game);
    modules_hear(&game->modules, &house);
    follow_modules(game);
    draw(game, now);
    listen_to_world(game);
    return !game->quitting && !game->leaving && !os_stop_asked() &&
           !(game->setup.server && server_asked_to_quit(game->setup.server));
}
