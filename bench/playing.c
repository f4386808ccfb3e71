#include "playing.h"

#include "base/os_usage.h"
#include "premises.h"
#include "sim/commands.h"

Options playing_on_planet(const Options *given) {
    Options options = *given;
    options.world = "planet";
    options.map = NULL;
    return options;
}

static bool leave_picture(const Game *game, Error *error) {
    const char *path = getenv("SCREENSHOT");
    if (!path)
        return true;
    const Scene *scene = &game->view->scene;
    renderer_draw(game->display->renderer, scene, canvas_overlay(game->display->canvas));
    Image image = renderer_read(scene->camera.width, scene->camera.height);
    bool ok = image_write(&image, path, error);
    free(image.pixels);
    return ok;
}

static bool play(Trial *trial, ServerSetup setup, Network *network, Pilot pilot, Error *error) {
    Host *host = setup.host;
    Server *server = server_create(setup);
    server_watch_packs(server, host);
    WindowSetup window = {WINDOW_EITHER, trial->options->width, trial->options->height, true};
    Game *game = game_start((GameSetup){host->content, network,
                                        server_connect_local(server, network), server, "", window},
                            error);
    if (game) {
        game->piloted = true;
        game->port = setup.listener ? listener_port(setup.listener) : 0;
    }
    bool ok = game && pilot(trial, game, host->sim, error) && leave_picture(game, error);
    game_destroy(game);
    server_destroy(server, network);
    return ok;
}

bool playing_run(Trial *trial, const Options *options, Pilot pilot, Error *error) {
    Premises premises;
    bool ok = premises_open(&premises, options, error) &&
              play(trial, premises.setup, premises.network, pilot, error);
    premises_close(&premises);
    return ok;
}

bool playing_put(const Game *game, Sim *sim, Vec3 position, Error *error) {
    char *move = string_format("{\"place\": {\"position\": [%f, %f, %f]}}", position.x, position.y,
                               position.z);
    bool ok = submit_set(sim, (Set){game->connection->self, slice_of(move)}, NULL, error);
    free(move);
    return ok;
}

bool playing_frame(Game *game, Tally *tally, Error *error) {
    double start = os_seconds(), cpu_start = os_cpu_seconds();
    bool ok = (game_frame(game) && !game->ended) || error_set(error, "the game stopped");
    if (!window_is_shown(game->display->window))
        renderer_finish(); // or the driver would save up the work of many frames
    double seconds = os_seconds() - start;
    VEC_PUSH(&tally->frame_seconds, seconds);
    tally->seconds += seconds;
    tally->cpu_seconds += os_cpu_seconds() - cpu_start;
    tally->quads += game->display->counts.quads;
    tally->figures += game->display->counts.figures;
    tally->frames++;
    return ok;
}

void playing_report(Trial *trial, const Game *game, Tally *tally) {
    const Camera *camera = &game->view->scene.camera;
    trial->value = tally->frames / tally->seconds;
    buffer_print(
        &trial->note,
        "; %dx%d %s on %s: %.0f quads, %.0f sprites and %.1f ms of processor time a frame, "
        "99%% of frames within %.1f ms",
        camera->width, camera->height,
        window_is_shown(game->display->window) ? "in a window" : "offscreen", renderer_device(),
        tally->quads / tally->frames, tally->figures / tally->frames,
        tally->cpu_seconds / tally->frames * 1e3,
        samples_percentile(&tally->frame_seconds, 99) * 1e3);
}
