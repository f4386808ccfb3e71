// hitch-*: the slowest frame of the whole game while something heavy happens.
#include "playing.h"

#include "rules/hands/terminals.h"

#include <inttypes.h>

#define SETTLING_SECONDS 1.5
#define PANEL_SECONDS 0.4
enum { BLASTS = 3, BLAST_RADIUS = 16, JOINERS = 20, SAVED_LOCKERS = 2000, RELOADS = 3 };

// The frames of one happening. `during` names what is happening now.
typedef struct {
    Game *game;
    Sim *sim;
    Tally tally;
    const char *during, *slowest_during;
    double slowest, owed; // that is for what was done since the last frame
} Watch;

static bool play_for(Watch *watch, double seconds, Error *error) {
    bool ok = true;
    Samples *frames = &watch->tally.frame_seconds;
    for (double end = watch->tally.seconds + seconds; ok && watch->tally.seconds < end;) {
        ok = playing_frame(watch->game, &watch->tally, error);
        double frame = frames->items[frames->count - 1] += watch->owed;
        watch->owed = 0;
        if (frame > watch->slowest) {
            watch->slowest = frame;
            watch->slowest_during = watch->during;
        }
    }
    return ok;
}

static bool settle(Watch *watch, Error *error) {
    Watch apart = {.game = watch->game, .during = "settling"};
    watch->game->last_frame = os_seconds();
    bool ok = play_for(&apart, SETTLING_SECONDS, error);
    while (ok && !view_complete(watch->game->view))
        ok = play_for(&apart, 0.1, error);
    VEC_FREE(&apart.tally.frame_seconds);
    return ok;
}

// As typed by the host. Its time counts towards the next frame.
static bool command(Watch *watch, char *line, Error *error) {
    double start = os_seconds();
    Console console = server_console(watch->game->setup.server, NULL);
    console.sim = watch->sim;
    Json *result = console_run(&console, slice_of(line));
    const Json *trouble = json_get(result, "error");
    bool ok = !trouble || error_set(error, "%s: %s", line, json_text(result));
    json_object_put(result);
    free(line);
    watch->owed += os_seconds() - start;
    return ok;
}

static bool report(Trial *trial, Watch *watch, bool ok) {
    Tally *tally = &watch->tally;
    trial->value = watch->slowest * 1e3;
    if (ok)
        buffer_print(&trial->note, "the slowest frame, at %s; mean %.1f ms, 99%% within %.1f",
                     watch->slowest_during, 1e3 * tally->seconds / tally->frames,
                     1e3 * samples_percentile(&tally->frame_seconds, 99));
    VEC_FREE(&tally->frame_seconds);
    return ok;
}

static Vec3 any_lamp(const Sim *sim, Random *random) {
    EntityIds lamps = {0};
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (archetype_is(sim->content, each.entity.slot->archetype, "lamp"))
            VEC_PUSH(&lamps, each.entity.id);
    EntityId id = lamps.count ? lamps.items[random_next(random) % lamps.count] : 0;
    VEC_FREE(&lamps);
    Int3 cell = id ? sim_cell(sim, sim_find(sim, id)) : int3(0, 0, 0);
    return cell_foot(int3(cell.x, 1, cell.z));
}

static bool watch_blasts(Trial *trial, Game *game, Sim *sim, Error *error) {
    Watch watch = {game, sim, .during = "a blast"};
    size_t before = sim->entities->count;
    bool ok = true;
    for (int i = 0; ok && i < BLASTS; i++) {
        Vec3 at = any_lamp(sim, &trial->random);
        game->connection->controls.yaw = 0;
        ok = playing_put(game, sim, vec3_add(at, vec3(0, 0, BLAST_RADIUS + 2)), error) &&
             settle(&watch, error) &&
             command(&watch, string_format("explode %.0f 1 %.0f %d", at.x, at.z, BLAST_RADIUS),
                     error) &&
             play_for(&watch, 2, error);
    }
    ok = ok && (sim->entities->count != before || error_set(error, "nothing was destroyed"));
    return report(trial, &watch, ok);
}

static bool watch_joins(Trial *trial, Game *game, Sim *sim, Error *error) {
    Watch watch = {game, sim, .during = "a join"};
    char *self = os_program_path(), *address = string_format("127.0.0.1:%d", game->port),
         *count = string_format("--count=%d", JOINERS);
    Process bots;
    bool started =
        settle(&watch, error) &&
        process_start(&bots, (const char *[]){self, "bots", address, count, "--seconds=60", NULL},
                      true, error);
    bool ok = started;
    while (ok && server_player_count(game->setup.server) <= JOINERS)
        ok = play_for(&watch, 0.1, error) &&
             (watch.tally.seconds < 30 || error_set(error, "the bots never joined"));
    ok = ok && play_for(&watch, 2, error);
    if (started) {
        process_stop(&bots, true);
        process_wait(&bots);
    }
    free(self);
    free(address);
    free(count);
    return report(trial, &watch, ok);
}

// A large change is saved by the next of the commits that never stop.
static bool watch_saves(Trial *trial, Game *game, Sim *sim, Error *error) {
    Watch watch = {game, sim, .during = "a save"};
    bool ok = settle(&watch, error) &&
              command(&watch, string_format("fill 1000 0 1000 1199 0 1199 hull"), error);
    for (int i = 0; ok && i < SAVED_LOCKERS; i++)
        ok = command(&watch, string_format("spawn locker %d 1 %d", 1000 + i % 200, 1000 + i / 200),
                     error);
    watch.owed = 0;
    return report(trial, &watch, ok && play_for(&watch, 3, error));
}

static bool watch_reloads(Trial *trial, Game *game, Sim *sim, Error *error) {
    Watch watch = {game, sim, .during = "a reload"};
    const char *pack = server_setup(game->setup.server)->host->packs.items[0];
    char *path = string_format("%s/entities/perch.json", pack);
    bool ok = settle(&watch, error);
    for (int i = 0; ok && i < RELOADS; i++) {
        const Content *before = sim->content;
        char *text = string_format("{\"inherits\": \"chair\", \"title\": \"Stool %d\"}", i);
        ok = os_write_file(path, slice_of(text), FILE_SHARED, error) &&
             play_for(&watch, 2, error) &&
             (sim->content != before || error_set(error, "the edit was not reloaded"));
        free(text);
    }
    free(path);
    return report(trial, &watch, ok);
}

// An hour passes in each second, and then night falls at once.
static bool watch_sunset(Trial *trial, Game *game, Sim *sim, Error *error) {
    Watch watch = {game, sim, .during = "a sunset"};
    game->connection->controls.yaw = 270;
    bool ok = command(&watch, string_format("time 16"), error) && settle(&watch, error);
    for (int tenths = 160; ok && tenths < 200; tenths++)
        ok = command(&watch, string_format("time %.1f", tenths / 10.0), error) &&
             play_for(&watch, 0.1, error);
    watch.during = "a jump to midnight";
    return report(trial, &watch,
                  ok && command(&watch, string_format("time 0"), error) &&
                      play_for(&watch, 1, error));
}

static bool watch_panel(Watch *watch, const char *name, Error *error) {
    Game *game = watch->game;
    watch->during = name;
    bool ok =
        play_for(watch, PANEL_SECONDS, error) && (game->screen != SCREEN_WORLD || game->enlarged ||
                                                  error_set(error, "%s did not open", name));
    VEC_EACH (module, &game->modules)
        (*module)->open = false;
    game->screen = SCREEN_WORLD;
    game->enlarged = false;
    return ok && play_for(watch, PANEL_SECONDS / 2, error);
}

static bool watch_terminals(Watch *watch, Error *error) {
    Sim *sim = watch->sim;
    bool ok = true;
    VEC_EACH (module, &watch->game->modules) {
        const char *panel = (*module)->panel;
        for (Cursor each = entities_with(sim->entities, &terminal_fields);
             ok && panel && cursor_next(&each);) {
            const TerminalPanel *terminal = terminal_of(sim->entities, each.entity);
            if (!terminal || strcmp(terminal->panel.bytes, panel) != 0)
                continue;
            EntityId id = each.entity.id;
            ok = playing_put(watch->game, sim, place_of(sim->entities, each.entity)->position,
                             error) &&
                 settle(watch, error);
            terminals_open(sim, sim_find(sim, id), sim_find(sim, watch->game->connection->self));
            ok = ok && watch_panel(watch, panel, error);
            break;
        }
    }
    return ok;
}

static bool watch_panels(Trial *trial, Game *game, Sim *sim, Error *error) {
    static const struct {
        const char *name;
        Screen screen;
        Action action;
    } panels[] = {{"the inventory", .screen = SCREEN_INVENTORY},
                  {"crafting", .screen = SCREEN_CRAFTING},
                  {"the plan", .screen = SCREEN_PLAN},
                  {"the menu", .screen = SCREEN_PAUSE},
                  {"the settings", .screen = SCREEN_SETTINGS},
                  {"the guide", .action = ACTION_GUIDE},
                  {"the shift", .action = ACTION_SHIFT},
                  {"calls and votes", .action = ACTION_STAFF},
                  {"the enlarged minimap", .action = ACTION_ENLARGE}};
    Watch watch = {game, sim, .during = ""};
    bool ok = settle(&watch, error);
    for (size_t i = 0; ok && i < COUNT_OF(panels); i++) {
        Playhouse house = {game->display, game->connection, game->view, .playing = true};
        game->screen = panels[i].screen;
        game->enlarged = panels[i].action == ACTION_ENLARGE;
        if (game->screen == SCREEN_SETTINGS)
            settings_screen_open(&game->settings, game->display);
        if (game->screen == SCREEN_WORLD)
            modules_press(&game->modules, &house, &(InputEvent){0}, panels[i].action);
        ok = watch_panel(&watch, panels[i].name, error);
    }
    return report(trial, &watch, ok && watch_terminals(&watch, error));
}

static bool watch_travel(Trial *trial, Game *game, Sim *sim, Error *error) {
    static const char *const worlds[] = {"planet", "sea", "station"};
    Watch watch = {game, sim, .during = ""};
    bool ok = settle(&watch, error);
    for (size_t i = 0; ok && i < COUNT_OF(worlds); i++) {
        const Sim *before = game->connection->sim;
        watch.during = worlds[i];
        watch.sim = players_world(sim, slice_of(LOCAL_KEY));
        ok = command(&watch,
                     string_format("travel %" PRIu64 " %s", game->connection->self, worlds[i]),
                     error) &&
             play_for(&watch, 2, error) &&
             (game->connection->sim != before || error_set(error, "the player did not travel"));
    }
    return report(trial, &watch, ok);
}

static bool run_on_large_map(Trial *trial, Options options, Pilot pilot, Error *error) {
    options = bench_with_large_map(&options);
    buffer_print(&trial->note, "%s; ", bench_map_name(&options));
    return playing_run(trial, &options, pilot, error);
}

bool bench_hitch_explosion(Trial *trial, Error *error) {
    return run_on_large_map(trial, *trial->options, watch_blasts, error);
}

bool bench_hitch_join(Trial *trial, Error *error) {
    Options options = *trial->options;
    options.listen = "127.0.0.1:0";
    return run_on_large_map(trial, options, watch_joins, error);
}

bool bench_hitch_save(Trial *trial, Error *error) {
    return run_on_large_map(trial, *trial->options, watch_saves, error);
}

bool bench_hitch_reload(Trial *trial, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return false;
    char *path = string_format("%s/pack.json", folder),
         *entities = string_format("%s/entities", folder);
    Options options = *trial->options;
    options.packs = (Strings){.items = &folder, .count = 1};
    bool ok = os_make_folder(entities, error) &&
              os_write_file(path, slice_of("{\"name\": \"edited\"}"), FILE_SHARED, error) &&
              run_on_large_map(trial, options, watch_reloads, error);
    os_remove_folder(folder);
    free(entities);
    free(path);
    free(folder);
    return ok;
}

bool bench_hitch_sunset(Trial *trial, Error *error) {
    Options options = playing_on_planet(trial->options);
    return playing_run(trial, &options, watch_sunset, error);
}

bool bench_hitch_panels(Trial *trial, Error *error) {
    return run_on_large_map(trial, *trial->options, watch_panels, error);
}

bool bench_hitch_travel(Trial *trial, Error *error) {
    return playing_run(trial, trial->options, watch_travel, error);
}
