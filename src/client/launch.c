#include "client/launch.h"

#include "base/os.h"
#include "client/joining/player_key.h"
#include "client/joining/server_list.h"
#include "rules/learning/learning.h"
#include "rules/shift/lobby.h"

#include <stdio.h>

// In the state folder, and holds a path.
#define LAST_SAVE_FILE "last_save"
enum { GUEST_LIMIT = 32 };

WindowSetup launch_window(const Options *options) {
    return (WindowSetup){options->given & WITH(SIZE) ? WINDOW_SHOWN : WINDOW_FITTED, options->width,
                         options->height, false};
}

char *launch_last_save(void) {
    Error error;
    Buffer noted = {0};
    char *note = os_user_path(FOLDER_STATE, LAST_SAVE_FILE, &error);
    char *save =
        note && os_read_file(note, &noted, &error) && os_path_kind(noted.items) == PATH_FILE
            ? string_copy(noted.items)
            : host_usual_save(&(Options){0}, "saves", &error);
    free(note);
    VEC_FREE(&noted);
    if (save && os_path_kind(save) == PATH_FILE)
        return save;
    free(save);
    return NULL;
}

static bool note_last_save(const char *save, Error *error) {
    char *note = os_user_path(FOLDER_STATE, LAST_SAVE_FILE, error), *whole = os_whole_path(save);
    bool ok = note && os_write_file(note, slice_of(whole), FILE_SHARED, error);
    free(note);
    free(whole);
    return ok;
}

char *launch_new_save(const char *world, Error *error) {
    for (int number = 1;; number++) {
        char name[64];
        snprintf(name, sizeof name, "saves/%s-%d.save", world ? world : "game", number);
        char *path = os_data_path(name, error);
        if (!path || os_path_kind(path) == PATH_MISSING)
            return path;
        free(path);
    }
}

static bool open_port(Launch *launch, const char *where, Error *error) {
    Address address;
    if (!address_parse(where, &address, error) ||
        !(launch->listener = listener_open(launch->network, &address, error)) ||
        !(launch->identity = identity_load(NULL, "server.key", error)))
        return false;
    listener_start(launch->listener, launch->identity);
    return true;
}

// The port comes first, so that a busy one leaves no save behind.
static Link *serve(Launch *launch, const LaunchPlan *plan, Error *error) {
    if (plan->listen && !open_port(launch, plan->listen, error))
        return NULL;
    launch->save =
        plan->save ? string_copy(plan->save) : host_usual_save(plan->options, "saves", error);
    Options options = *plan->options;
    options.live = true;
    if (!launch->save ||
        !host_open(&launch->host, &options, launch->save, os_random() >> 11, error))
        return NULL;
    launch->server =
        server_create((ServerSetup){launch->host.sim, launch->host.save, launch->listener,
                                    plan->listen ? GUEST_LIMIT : 1, &launch->host, launch->save});
    server_watch_packs(launch->server, &launch->host);
    return server_connect_local(launch->server, launch->network);
}

// Whoever names packs of their own may have art in them that they prefer.
static bool prepare_entrance(Launch *launch, const LaunchPlan *plan, Error *error) {
    Entrance *entrance = &launch->entrance;
    if (!address_parse(plan->join, &entrance->address, error) ||
        !(launch->host.content = host_load_content(&plan->options->packs, error)) ||
        !(launch->identity = player_key_load(plan->options->key, error)) ||
        !(launch->pins = known_servers_path(error)))
        return false;
    launch->cache = os_user_path(FOLDER_CACHE, "packs", &(Error){""});
    entrance->network = launch->network = network_create();
    entrance->identity = launch->identity;
    entrance->pins = launch->pins;
    entrance->visitor = (Visitor){.name = plan->name,
                                  .content = launch->host.content,
                                  .keeps_content = plan->options->packs.count,
                                  .cache = {launch->cache, PACK_CACHE_LIMIT}};
    return true;
}

static bool reach(Launch *launch, const LaunchPlan *plan, Error *error) {
    bool sent_on = launch->entrance.vouched.digits[0];
    Connection *connection = launch->network || prepare_entrance(launch, plan, error)
                                 ? entrance_enter(&launch->entrance, error)
                                 : NULL;
    if (!connection)
        return false;
    launch->game = game_adopt(connection, launch->network);
    launch->game->rules.text = launch->rules;
    launch->rules = NULL;
    Address chosen;
    if (!sent_on &&
        !(address_parse(plan->join, &chosen, error) && server_list_note_visit(chosen.text, error)))
        log_line("perigee: %s", error->message);
    return true;
}

static void start_tutorial(Connection *connection) {
    NameId job = 0;
    if (names_find(&connection->content->names[KIND_JOB], slice_of("assistant"), &job))
        REQUEST(connection, TakeJob, take_job, .job = job);
    REQUEST(connection, Study, study, .what = STUDY_BEGIN);
}

bool launch_open(Launch *launch, const LaunchPlan *plan, Error *error) {
    if (plan->join)
        return reach(launch, plan, error);
    launch->network = network_create();
    Link *link = serve(launch, plan, error);
    if (!link)
        return false;
    launch->served = true;
    launch->game = game_join((GameSetup){.content = launch->host.content,
                                         .network = launch->network,
                                         .link = link,
                                         .server = launch->server,
                                         .name = plan->name},
                             error);
    if (launch->game && plan->tutorial)
        start_tutorial(launch->game->connection);
    if (launch->game && launch->listener) {
        launch->game->port = listener_port(launch->listener);
        log_line("listening on %.*s:%d and saving to %s",
                 (int)(strrchr(plan->listen, ':') - plan->listen), plan->listen, launch->game->port,
                 launch->save);
    }
    return launch->game != NULL;
}

static void stop(Launch *launch) {
    game_destroy(launch->game);
    if (launch->server)
        server_destroy(launch->server, launch->network);
    launch->game = NULL;
    launch->server = NULL;
}

bool launch_play(Launch *launch, Display *display, int64_t frames, GameEnd *end, Error *error) {
    Game *game = launch->game;
    game_show(game, display);
    for (int64_t frame = 1; game_frame(game); frame++) {
        game->connection->calm = display->preferences.settings.reduced_motion;
        if (frame == frames) {
            puts("drawn");
            fflush(stdout);
            break;
        }
        // Not at the end, which a power cut would lose, nor before the first picture.
        // Rounds are not noted, so that continuing leads to the persistent game.
        if (frame == 1 && launch->save && !save_is_for_rounds(launch->host.save) &&
            !note_last_save(launch->save, error))
            log_line("perigee: %s", error->message);
    }
    *end = game->leaving ? GAME_LEFT : game->ended ? GAME_LOST : GAME_QUIT;
    if (game->connection->ending == ENDING_TRANSFER && !launch->server) {
        *end = GAME_SENT_ON;
        entrance_redirect(&launch->entrance, game->connection);
        launch->rules = game->rules.text;
        game->rules.text = NULL;
    }
    stop(launch);
    preferences_save(&display->preferences);
    return host_finish(&launch->host, error);
}

void launch_close(Launch *launch) {
    stop(launch);
    host_close(&launch->host);
    listener_close(launch->listener);
    network_destroy(launch->network);
    identity_free(launch->identity);
    free(launch->save);
    free(launch->pins);
    free(launch->cache);
    free(launch->rules);
}
