#include "client/main_menu.h"

#include "base/os.h"
#include "client/joining/foyer.h"
#include "client/joining/join_page.h"
#include "client/joining/menu_parts.h"
#include "client/map_browser.h"
#include "client/save_browser.h"

#include <stdio.h>

#define TURN_DEGREES_PER_SECOND 3.0
#define SIDE_WIDTH 420.0F
#define FRONT_HEIGHT 35.0F
#define FRONT_GAP 5.0F
enum { PORT_LENGTH_LIMIT = 5 };

typedef enum {
    PAGE_FRONT,
    PAGE_ROUNDS,
    PAGE_MAPS,
    PAGE_JOIN,
    PAGE_HOST,
    PAGE_SETTINGS,
    PAGE_SAVES,
    PAGE_TROUBLE
} Page;

// The saves that can be hosted, in the order that they are offered.
typedef enum { START_ROUNDS, START_PLANET, START_SEA, START_STATION, START_LAST } Start;

// What the player has asked to play. It owns the first four, and all are NULL until then.
typedef struct {
    char *save, *map, *join, *listen;
    const char *world; // where a new save starts, unless that is the usual one
    bool rounds, afresh, tutorial;
    bool ruled; // it is to have the menu's rules
} Choice;

// How a shift is set up, on the pages that ask.
typedef struct {
    size_t length; // of `lengths`
    bool events, traitor, respawn;
} HouseRules;

static const struct {
    const char *titles[7];
    double minutes[6];
} lengths = {{"10 minutes", "20 minutes", "30 minutes", "45 minutes", "90 minutes",
              "Until command ends it", NULL},
             {10, 20, 30, 45, 90, 0}};
enum { USUAL_LENGTH = 2 };

typedef struct {
    Options options; // with only what every game shares
    Display *display;
    MenuEditor editor; // or NULL
    Host scenery;
    View *view;
    double started;
    Page page, page_before_trouble;
    SettingsScreen settings;
    MapBrowser maps;
    SaveBrowser saves;
    JoinPage join;
    TextField *port;
    size_t hosted_world;
    bool open_to_network, wants_editor, quitting;
    HouseRules rules;
    bool has_saved_round;
    char *last_save;
    Choice wish;
    Error trouble;
} Menu;

static const char *player_name(const Menu *menu) {
    return menu->options.name ? menu->options.name : menu->display->preferences.settings.name.bytes;
}

static void turn_to(Menu *menu, Page page) {
    if (page == PAGE_TROUBLE)
        menu->page_before_trouble = menu->page;
    if (page == PAGE_SETTINGS)
        settings_screen_open(&menu->settings, menu->display);
    if (page == PAGE_MAPS)
        map_browser_open(&menu->maps);
    if (page == PAGE_SAVES)
        save_browser_open(&menu->saves);
    if (page == PAGE_JOIN)
        join_page_open(&menu->join, player_name(menu), menu->options.key);
    menu->page = page;
    ui_reset(&menu->display->ui);
}

static char *rounds_save(Error *error) {
    return host_usual_save(&(Options){.given = WITH(ROUNDS)}, "saves", error);
}

static void wish_for_save(Menu *menu, Start start) {
    menu->wish.world = start == START_PLANET ? "planet" : start == START_SEA ? "sea" : NULL;
    menu->wish.save = start == START_LAST     ? string_copy(menu->last_save)
                      : start == START_ROUNDS ? rounds_save(&menu->trouble)
                                              : launch_new_save(menu->wish.world, &menu->trouble);
    menu->wish.rounds = start == START_ROUNDS && menu->wish.save;
    if (!menu->wish.save)
        turn_to(menu, PAGE_TROUBLE);
}

static bool front_button(Ui *ui, Rect *column, const char *label, const char *note) {
    return ui_button_as(ui, cut_top(column, FRONT_HEIGHT, FRONT_GAP),
                        (ButtonLook){.label = label, .note = note});
}

// It stands out for one who has never played.
static void run_tutorial_button(Menu *menu, Ui *ui, Rect *column) {
    if (!ui_button_as(ui, cut_top(column, FRONT_HEIGHT, FRONT_GAP),
                      (ButtonLook){"Tutorial", "your first shift", .lit = !menu->last_save}))
        return;
    menu->wish.save = launch_new_save("tutorial", &menu->trouble);
    menu->wish.tutorial = menu->wish.save != NULL;
    if (!menu->wish.save)
        turn_to(menu, PAGE_TROUBLE);
}

static void run_continue(Menu *menu, Ui *ui, Rect row) {
    Rect others = cut_right(&row, 80, FRONT_GAP);
    if (ui_button_as(ui, row, (ButtonLook){"Continue", .note = text_after_slash(menu->last_save)}))
        wish_for_save(menu, START_LAST);
    if (ui_button(ui, others, "Load"))
        turn_to(menu, PAGE_SAVES);
}

static void run_front(Menu *menu, Ui *ui) {
    Rect side = {0, 0, SIDE_WIDTH, ui->screen.height};
    canvas_box(ui->canvas, side, (Pixel){10, 14, 24, 222});
    canvas_box(ui->canvas, (Rect){SIDE_WIDTH, 0, 2, side.height}, COLOR_ACCENT);
    Rect column = rect_centred(side, SIDE_WIDTH - 100, 628);
    ui_label(ui, cut_top(&column, 70, 0), "PERIGEE", (TextStyle){FONT_BANNER, COLOR_TEXT, 0.5F});
    ui_label(ui, cut_top(&column, 24, 24), "Keep the station alive",
             (TextStyle){FONT_TEXT, COLOR_ACCENT, 0.5F});
    if (menu->last_save)
        run_continue(menu, ui, cut_top(&column, FRONT_HEIGHT, FRONT_GAP));
    run_tutorial_button(menu, ui, &column);
    if (front_button(ui, &column, "New game", "on the station"))
        wish_for_save(menu, START_STATION);
    if (front_button(ui, &column, "New game", "on the planet"))
        wish_for_save(menu, START_PLANET);
    if (front_button(ui, &column, "New game", "in the deep sea"))
        wish_for_save(menu, START_SEA);
    static const char *const pages[][2] = {[PAGE_ROUNDS] = {"Play a shift", "in rounds"},
                                           [PAGE_MAPS] = {"Open a map", ".dmm or .pmap"},
                                           [PAGE_JOIN] = {"Join", ""},
                                           [PAGE_HOST] = {"Host", ""},
                                           [PAGE_SETTINGS] = {"Settings", ""}};
    for (Page page = PAGE_ROUNDS; page <= PAGE_SETTINGS; page++)
        if (front_button(ui, &column, pages[page][0], pages[page][1]))
            turn_to(menu, page);
    menu->wants_editor = front_button(ui, &column, "Editor", "maps and packs");
    menu->quitting |= front_button(ui, &column, "Quit", "");
    ui_label(ui, cut_bottom(&side, 40, 0), "Version " PERIGEE_VERSION,
             (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
}

// The buttons at the bottom of a page. Returns whether `label`, which may be NULL, was pressed.
static bool run_foot(Menu *menu, Ui *ui, Rect room, const char *label) {
    FootChoice choice = menu_foot(ui, room, label, "Back");
    if (choice == FOOT_BACK)
        turn_to(menu, menu->page == PAGE_TROUBLE ? menu->page_before_trouble : PAGE_FRONT);
    return choice == FOOT_ON;
}

static void run_rules(HouseRules *rules, Ui *ui, Rect *room, bool rounds) {
    ui_toggle(ui, menu_row(ui, room, "Events"), "Meteors, faults, boarders and worse",
              &rules->events);
    ui_toggle(ui, menu_row(ui, room, "Traitor"), "One of the crew has secret objectives",
              &rules->traitor);
    if (!rounds)
        return;
    ui_toggle(ui, menu_row(ui, room, "Respawn"), "The dead may join the round again",
              &rules->respawn);
    ui_choice(ui, menu_row(ui, room, "Length"), lengths.titles, &rules->length);
}

static void run_rounds(Menu *menu, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 600, 410), "Play a shift");
    ui_paragraph(ui, cut_top(&room, 66, ROW_GAP),
                 "Pick a job, work with an NPC crew, and escape on the shuttle. Each round has a "
                 "fresh station. Your other games are left as they are.",
                 (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    run_rules(&menu->rules, ui, &room, true);
    bool starts = run_foot(menu, ui, room, "New round");
    Rect foot = cut_bottom(&room, ROW_HEIGHT, 0);
    if (!(menu->has_saved_round &&
          ui_button(ui, cut_left(&foot, 240, 0), "Continue the last one")) &&
        !starts)
        return;
    wish_for_save(menu, START_ROUNDS);
    menu->wish.afresh = menu->wish.ruled = starts && menu->wish.save;
}

static void run_maps(Menu *menu, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 680, 560), "Open a map"),
         foot = cut_bottom(&room, ROW_HEIGHT, 12);
    menu->wish.map = map_browser_run(&menu->maps, ui, room);
    run_foot(menu, ui, foot, NULL);
}

static void run_saves(Menu *menu, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 600, 520), "Load a game"),
         foot = cut_bottom(&room, ROW_HEIGHT, 12);
    menu->wish.save = save_browser_run(&menu->saves, ui, room);
    run_foot(menu, ui, foot, NULL);
}

static void run_join(Menu *menu, Ui *ui) {
    JoinChoice choice = join_page_run(&menu->join, ui);
    if (choice == JOIN_BACK)
        turn_to(menu, PAGE_FRONT);
    if (choice != JOIN_CHOSEN)
        return;
    Preferences *preferences = &menu->display->preferences;
    text_set(&preferences->settings.name, text_field_text(menu->join.name), &menu->trouble);
    preferences->changed = true;
    preferences_save(preferences);
    menu->options.name = NULL;
    Slice address = text_field_text(menu->join.address);
    menu->wish.join = string_format("%.*s", SLICE_PRINT(address));
}

static void run_host(Menu *menu, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 600, 520), "Host a game");
    const char *const worlds[] = {"Rounds on the station",
                                  "A new planet",
                                  "The deep sea",
                                  "A new station",
                                  menu->last_save ? text_after_slash(menu->last_save) : NULL,
                                  NULL};
    ui_choice(ui, menu_row(ui, &room, "World"), worlds, &menu->hosted_world);
    bool entered = ui_text_field(ui, menu_row(ui, &room, "Port"), menu->port, "");
    ui_toggle(ui, menu_row(ui, &room, ""), "Open it to the network", &menu->open_to_network);
    ui_paragraph(ui, menu_row(ui, &room, ""),
                 menu->open_to_network ? "Anyone who can reach this computer may join."
                                       : "Only players on this computer can join.",
                 (TextStyle){FONT_TEXT, menu->open_to_network ? COLOR_WARNING : COLOR_DIM, 0});
    bool rounds = menu->hosted_world == START_ROUNDS,
         ruled = rounds || menu->hosted_world == START_STATION;
    if (ruled)
        run_rules(&menu->rules, ui, &room, rounds);
    if (!run_foot(menu, ui, room, "Start") && !entered)
        return;
    wish_for_save(menu, (Start)menu->hosted_world);
    menu->wish.afresh = rounds && menu->wish.save;
    menu->wish.ruled = ruled && menu->wish.save;
    Slice port = text_field_text(menu->port);
    if (menu->wish.save)
        menu->wish.listen = string_format(
            "%s:%.*s", menu->open_to_network ? "0.0.0.0" : "127.0.0.1", SLICE_PRINT(port));
}

static void run_trouble(Menu *menu, Ui *ui) {
    Rect room = ui_panel(ui, rect_centred(ui->screen, 620, 280), "That did not work"),
         foot = cut_bottom(&room, ROW_HEIGHT, ROW_GAP);
    ui_paragraph(ui, room, menu->trouble.message, (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    run_foot(menu, ui, foot, NULL);
}

static void run_settings(Menu *menu, __attribute__((unused)) Ui *ui) {
    if (!settings_screen_run(&menu->settings, menu->display))
        turn_to(menu, PAGE_FRONT);
}

static void take_input(Menu *menu) {
    Display *display = menu->display;
    menu->quitting |= os_stop_asked();
    for (InputEvent event; display_poll(display, &event);) {
        menu->quitting |= event.kind == INPUT_CLOSE;
        if (settings_screen_event(&menu->settings, display, &event) ||
            ui_feed(&display->ui, &event))
            return;
        if (display_action(display, &event) == ACTION_FULLSCREEN)
            display_toggle_fullscreen(display);
    }
}

static void begin_frame(Menu *menu) {
    Display *display = menu->display;
    take_input(menu);
    Sim *sim = menu->view->sim;
    Place start = players_spawn_place(sim);
    double seconds = os_seconds() - menu->started,
           turn = display->preferences.settings.reduced_motion ? 0 : TURN_DEGREES_PER_SECOND;
    Camera camera = display_camera(display, vec3_add(start.position, vec3(0, sim->kind->eye, 0)),
                                   yaw_normal(start.yaw + turn * seconds), 0);
    view_build(menu->view, &(Viewpoint){.camera = camera, .seconds = seconds});
    display_listen(display, NULL, &camera);
    display_begin(display);
}

typedef struct {
    Foyer foyer;
    Menu *menu;
} MenuFoyer;

static const View *begin_in_foyer(Foyer *self) {
    Menu *menu = ((MenuFoyer *)self)->menu;
    begin_frame(menu);
    self->closed = menu->quitting;
    return menu->view;
}

static void take_display(Menu *menu) {
    display_use(menu->display, menu->scenery.content);
    window_capture_mouse(menu->display->window, false);
    free(menu->last_save);
    menu->last_save = launch_last_save();
    char *round = rounds_save(&(Error){""});
    menu->has_saved_round = round && os_path_kind(round) == PATH_FILE;
    free(round);
    menu->hosted_world = menu->last_save ? START_LAST : START_STATION;
    turn_to(menu, PAGE_FRONT);
}

static Options options_for_wish(const Menu *menu) {
    const Choice *wish = &menu->wish;
    Options options = menu->options;
    options.map = wish->map;
    options.world = wish->world;
    options.afresh = wish->afresh;
    options.given |= (wish->rounds ? WITH(ROUNDS) : 0) | (wish->tutorial ? WITH(EVENTS) : 0);
    if (!wish->ruled)
        return options;
    options.given |= wish->rounds ? WITH_SHIFT : WITH(EVENTS) | WITH(TRAITOR);
    options.events = menu->rules.events;
    options.traitor = menu->rules.traitor;
    options.respawn = menu->rules.respawn;
    options.minutes = lengths.minutes[menu->rules.length];
    return options;
}

static void grant_wish(Menu *menu) {
    Choice *wish = &menu->wish;
    Options options = options_for_wish(menu);
    LaunchPlan plan = {&options,   player_name(menu), wish->join,
                       wish->save, wish->listen,      wish->tutorial};
    MenuFoyer way = {{.display = menu->display, .begin = begin_in_foyer}, menu};
    GameEnd end = GAME_QUIT;
    bool ok = foyer_visit(&way.foyer, &plan, &end, &menu->trouble);
    menu->quitting = way.foyer.closed || (ok && end != GAME_LEFT);
    if (way.foyer.played)
        take_display(menu);
    else
        turn_to(menu, menu->page);
    if (!ok && menu->trouble.message[0]) {
        log_line("perigee: %s", menu->trouble.message);
        turn_to(menu, PAGE_TROUBLE);
    }
    free(wish->save);
    free(wish->map);
    free(wish->join);
    free(wish->listen);
    *wish = (Choice){0};
}

static void run_editor(Menu *menu) {
    menu->wants_editor = false;
    ui_reset(&menu->display->ui);
    bool ok = menu->editor(&menu->options, menu->display, &menu->quitting, &menu->trouble);
    take_display(menu);
    if (!ok)
        turn_to(menu, PAGE_TROUBLE);
}

static void run_frames(Menu *menu, int64_t frames) {
    static void (*const pages[])(Menu *, Ui *) = {
        [PAGE_FRONT] = run_front, [PAGE_ROUNDS] = run_rounds,  [PAGE_MAPS] = run_maps,
        [PAGE_JOIN] = run_join,   [PAGE_HOST] = run_host,      [PAGE_SETTINGS] = run_settings,
        [PAGE_SAVES] = run_saves, [PAGE_TROUBLE] = run_trouble};
    for (int64_t frame = 1; !menu->quitting; frame++) {
        begin_frame(menu);
        pages[menu->page](menu, &menu->display->ui);
        display_present(menu->display, menu->view);
        if (menu->wish.save || menu->wish.map || menu->wish.join)
            grant_wish(menu);
        if (menu->wants_editor)
            run_editor(menu);
        if (frame == frames) {
            puts("drawn");
            menu->quitting = true;
        }
    }
}

bool main_menu_run(const Options *options, Display *display, MenuEditor editor, Error *error) {
    Menu menu = {.options = {.packs = options->packs, .key = options->key, .name = options->name},
                 .display = display,
                 .editor = editor,
                 .rules = {.length = USUAL_LENGTH, .events = true},
                 .started = os_seconds()};
    if (!host_open(&menu.scenery, &menu.options, NULL, 0, error))
        return false;
    menu.view = view_create(menu.scenery.sim, INT32_MAX);
    menu.port = text_field_create(PORT_LENGTH_LIMIT);
    char port[8];
    snprintf(port, sizeof port, "%d", DEFAULT_PORT);
    text_field_set(menu.port, port);
    take_display(&menu);
    error_write(&menu.trouble, "%s", preferences_take_trouble(&display->preferences));
    if (menu.trouble.message[0])
        turn_to(&menu, PAGE_TROUBLE);
    run_frames(&menu, options->frames);
    display_use(display, NULL);
    join_page_free(&menu.join);
    text_field_destroy(menu.port);
    map_browser_free(&menu.maps);
    save_browser_free(&menu.saves);
    settings_screen_free(&menu.settings);
    free(menu.last_save);
    view_destroy(menu.view);
    host_close(&menu.scenery);
    return true;
}
