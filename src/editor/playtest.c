#include "editor/playtest.h"

#include "base/os.h"
#include "client/launch.h"
#include "editor/deeds.h"
#include "editor/dialogs.h"
#include "editor/papers.h"
#include "editor/studio.h"
#include "editor/things.h"
#include "rules/missions/quests.h"

#include <stdio.h>

#define LONGEST_CATCH_UP 0.25
enum { START_REACH = 3 };

typedef struct {
    StudioGame studio;
    Launch launch;
    const Strings *packs;
    int64_t won_after; // seconds, or 0
} Playtest;

static bool is_taken(const Sketch *sketch, Int3 cell) {
    bool taken = grid_solid(sketch->map->grid, cell);
    for (ThingId id = sketch_first_at(sketch, cell); id; id = sketch->things.items[id].next) {
        const Body *body = archetype_component(sketch_content(sketch),
                                               sketch_thing(sketch, id)->archetype, &body_fields);
        taken |= body && body->solid;
    }
    return taken;
}

// The game passes over a spawn point that is in a door or a table, for another that may be far off.
static Int3 free_cell_near(const Sketch *sketch, Int3 wanted) {
    for (int32_t reach = 1; is_taken(sketch, wanted) && reach <= START_REACH; reach++) {
        Cells around = cells_around(wanted, reach);
        around.min.y = around.max.y = wanted.y;
        BOX_EACH (cell, around)
            if (!is_taken(sketch, cell) &&
                grid_solid(sketch->map->grid, int3_step(cell, FACE_BOTTOM)))
                return cell;
    }
    return wanted;
}

// The first spawn point is where new players appear.
static bool add_start(const Editor *editor, Map *map, Error *error) {
    const Vantage *vantage = &editor->vantage;
    Placement start = {.cell = editor->pointing && editor->target.valid
                                   ? target_floor(&editor->target, map->grid)
                                   : vec3_cell(editor->view->scene.camera.eye),
                       .yaw = vantage->flying ? round(vantage->yaw) : 0};
    start.cell = int3_min(int3_max(start.cell, int3(0, 1, 0)), sketch_cells(editor->sketch).max);
    const Placement *under =
        sketch_thing(editor->sketch, editor->pointing ? editor->target.thing : 0);
    if (editor_is_deep(editor) && map_is_spawn_point(editor->content, under->archetype))
        start = (Placement){.cell = under->cell, .yaw = under->yaw};
    if (editor_is_deep(editor) && grid_solid(map->grid, start.cell)) // it starts where the map says
        return things_first_spawn_point(editor->sketch) ||
               error_set(error, "Point at somewhere open, or place a spawn point.");
    bool ok = content_require(editor->content, KIND_ARCHETYPE, slice_of("spawn_point"),
                              &start.archetype, error);
    start.cell = editor_is_deep(editor) ? start.cell : free_cell_near(editor->sketch, start.cell);
    VEC_PUSH(&map->placements, start);
    Placement *all = map->placements.items;
    memmove(all + 1, all, (map->placements.count - 1) * sizeof *all);
    all[0] = start;
    return ok;
}

static bool write_copy(const Editor *editor, const char *path, Error *error) {
    Map *map = sketch_snapshot(editor->sketch);
    bool ok = add_start(editor, map, error) && map_write_file(map, path, error);
    map_destroy(map);
    return ok;
}

static bool start_game(Editor *editor, Launch *launch, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return false;
    char *path = string_format("%s/playing.pmap", folder);
    bool ok =
        write_copy(editor, path, error) &&
        host_open(&launch->host, &(Options){.map = path, .packs = editor->packs}, NULL, 0, error);
    remove(path);
    remove(folder);
    free(path);
    free(folder);
    if (!ok)
        return false;
    launch->network = network_create();
    launch->server = server_create((ServerSetup){.sim = launch->host.sim, .max_players = 1});
    server_watch_packs(launch->server, &launch->host);
    launch->game =
        game_join((GameSetup){.content = launch->host.content,
                              .network = launch->network,
                              .link = server_connect_local(launch->server, launch->network),
                              .server = launch->server,
                              .name = editor->player},
                  error);
    return launch->game != NULL;
}

// A pack that has been made in the studio is the game's too from then on.
static void share_packs(const Strings *packs, Host *host) {
    while (host->packs.count < packs->count)
        VEC_PUSH(&host->packs, string_copy(packs->items[host->packs.count]));
}

static const Sim *advance(StudioGame *self) {
    Playtest *playtest = (Playtest *)self;
    Launch *launch = &playtest->launch;
    Game *game = launch->game;
    double now = os_seconds();
    share_packs(playtest->packs, &launch->host);
    network_pump(launch->network, 0);
    for (game->next_tick = MAX(game->next_tick, now - LONGEST_CATCH_UP); game->next_tick <= now;
         game->next_tick += TICK_SECONDS)
        server_tick(launch->server);
    return connection_update(game->connection, now, &game->trouble) ? launch->host.sim : NULL;
}

// The first time that all its goals are met, the editor has something to say on coming back.
static void note_victory(Playtest *playtest) {
    const Sim *sim = playtest->launch.host.sim;
    if (playtest->won_after || !entities_first(sim->entities, &victory_fields).slot)
        return;
    playtest->won_after = (int64_t)(sim->state.tick / TICKS_PER_SECOND) + 1;
    log_line("won");
}

static StudioEnd play(Editor *editor, Playtest *playtest) {
    Window *window = editor->display->window;
    Game *game = playtest->launch.game;
    game_show(game, editor->display);
    log_view_add(&game->talk.chat.log,
                 slice_of("F5 returns to the editor. F6 opens the machine of what you look at."),
                 COLOR_ACCENT, game->started);
    log_line("playing");
    StudioEnd end = {0};
    uint32_t returns = window_presses(window, PLAYTEST_KEY),
             opens = window_presses(window, STUDIO_KEY);
    while (!end.closed && game_frame(game) && window_presses(window, PLAYTEST_KEY) == returns) {
        note_victory(playtest);
        if (window_presses(window, STUDIO_KEY) == opens)
            continue;
        Controls *controls = &game->connection->controls;
        controls->forward = controls->right = controls->rise = 0;
        window_capture_mouse(window, false);
        playtest->studio.entity = game->view->aim.entity;
        StudioEnd visit =
            studio_run((StudioSetup){editor->display, &editor->packs, &playtest->studio});
        end = (StudioEnd){end.saved || visit.saved, visit.closed};
        returns = window_presses(window, PLAYTEST_KEY);
        opens = window_presses(window, STUDIO_KEY);
    }
    end.closed |= game->quitting;
    return end;
}

static void come_back(Editor *editor, StudioEnd end) {
    Error error;
    window_capture_mouse(editor->display->window, false);
    ui_reset(&editor->display->ui);
    if (end.saved && !editor_reload(editor, &error))
        dialog_tell(editor, "The map stays on the packs as they were", error.message);
    if (end.closed)
        deeds_close(editor);
}

void playtest_run(Editor *editor) {
    Playtest playtest = {.studio = {.advance = advance}, .packs = &editor->packs};
    Error error;
    editor_say(editor, "Starting the game…");
    editor_draw(editor);
    editor->notice_until = 0;
    papers_autosave(editor);
    bool started = start_game(editor, &playtest.launch, &error);
    StudioEnd end = started ? play(editor, &playtest) : (StudioEnd){0};
    launch_close(&playtest.launch);
    display_use(editor->display, editor->content);
    if (started)
        log_line("editing");
    else
        dialog_tell(editor, "Cannot play it", error.message);
    if (playtest.won_after)
        editor_say(editor, "It was won, in %d:%02d", (int)(playtest.won_after / 60),
                   (int)(playtest.won_after % 60));
    come_back(editor, end);
}

void playtest_open_studio(Editor *editor) {
    papers_autosave(editor);
    come_back(editor, studio_run((StudioSetup){editor->display, &editor->packs, NULL}));
}
