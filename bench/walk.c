// fps-station: the whole game, with its server, save and HUD, while a pilot runs the corridors.
#include "bench.h"

#include "client/game.h"
#include "sim/machine.h"

#include <stdio.h>

// The walk is several stretches, each from a random spot in a corridor towards another.
enum { STRETCHES = 8 };
#define STRETCH_SECONDS 2.0
#define WARM_UP_SECONDS 1.0
#define TURN_DEGREES_PER_SECOND 360.0

typedef VEC(Int3) Route;

static bool is_walkable(const Sim *sim, Int3 cell) {
    if (grid_solid(sim->grid, cell) || !grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)))
        return false;
    Box box = box_standing(cell_foot(cell), vec3(0.9, 0.9, 0.9));
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && !other->walker && box_meets(other->box, box) &&
            !leaves_of(sim->entities, sim_find(sim, other->id)))
            return false;
    return true;
}

static bool is_corridor(const Sim *sim, Int3 cell) {
    const char *area = grid_area(sim->grid, cell);
    return strstr(area, "Hall") || strstr(area, "Corridor") || strstr(area, "hall") ||
           strstr(area, "corridor");
}

// Lists the cells that can be walked to, nearest first. `ways` gets the face + 1 that leads back.
static void explore(const Sim *sim, Int3 from, Route *found, Table *ways) {
    VEC_PUSH(found, from);
    table_set_number(ways, int3_key(from), FACE_TOP + 1);
    for (size_t i = 0; i < found->count; i++) {
        for (Face face = 0; face < FACE_COUNT; face++) {
            Int3 next = int3_step(found->items[i], face);
            if (face_axis(face) == AXIS_Y || table_number(ways, int3_key(next)) ||
                grid_pane(sim->grid, found->items[i], face) || !is_walkable(sim, next))
                continue;
            table_set_number(ways, int3_key(next), (face ^ 1) + 1);
            VEC_PUSH(found, next);
        }
    }
}

// A corridor cell from the list's `first` on, or any cell of it where no area is a corridor.
static Int3 pick(const Sim *sim, const Route *cells, size_t first, Random *random) {
    Int3 cell = cells->items[0];
    for (int tries = 0; tries < 1000 && (!tries || !is_corridor(sim, cell)); tries++)
        cell = cells->items[random_between(random, (int32_t)first, (int32_t)cells->count - 1)];
    return cell;
}

static Route plan_stretch(const Sim *sim, Int3 spawn, Random *random) {
    Route found = {0}, route = {0};
    Table ways = {0};
    explore(sim, spawn, &found, &ways);
    Int3 goal = pick(sim, &found, 0, random);
    found.count = 0;
    table_clear(&ways);
    explore(sim, goal, &found, &ways);
    for (Int3 cell = pick(sim, &found, found.count / 4, random); !int3_equal(cell, goal);
         cell = int3_step(cell, (Face)(table_number(&ways, int3_key(cell)) - 1)))
        VEC_PUSH(&route, cell);
    VEC_PUSH(&route, goal);
    VEC_FREE(&found);
    table_free(&ways);
    return route;
}

// Runs at the next cell of the route, turns to look that way, and opens the doors that it meets.
static void steer(Game *game, const Route *route, size_t *next, uint64_t *asked, double seconds) {
    Controls *controls = &game->connection->controls;
    Vec3 position = game->connection->prediction.stride.position;
    if (*next + 1 < route->count && vec3_distance(position, cell_foot(route->items[*next])) < 0.3)
        ++*next;
    Vec3 way = vec3_sub(cell_foot(route->items[*next]), position);
    way = vec3_scale(way, 1 / MAX(hypot(way.x, way.z), 0.01));
    double turn = remainder(atan2(way.x, -way.z) / RADIANS_PER_DEGREE - controls->yaw, 360);
    controls->yaw +=
        CLAMP(turn, -TURN_DEGREES_PER_SECOND * seconds, TURN_DEGREES_PER_SECOND * seconds);
    controls->forward = CLAMP(vec3_dot(way, yaw_direction(controls->yaw)), -1, 1);
    controls->right = CLAMP(vec3_dot(way, yaw_direction(controls->yaw + 90)), -1, 1);
    controls->run = true;
    const Sim *sim = game->connection->sim;
    const Leaves *leaves = leaves_of(sim->entities, sim_find(sim, game->view->aim.entity));
    const Offers *offers = &game->view->offers;
    if (leaves && !leaves->open && offers->count && offers->items[0].by_hand &&
        sim->state.tick > *asked + 3) {
        connection_order(game->connection, offers->items[0].order);
        *asked = sim->state.tick;
    }
}

typedef struct {
    double seconds, frames, quads, figures, cells;
    Samples frame_seconds;
} Tally;

static bool run_stretch(Game *game, Sim *sim, const Route *route, double length, Tally *tally,
                        Error *error) {
    Vec3 start = cell_foot(route->items[0]);
    char *move =
        string_format("{\"place\": {\"position\": [%f, %f, %f]}}", start.x, start.y, start.z);
    bool ok = submit_set(sim, (Set){game->connection->self, slice_of(move)}, NULL, error);
    free(move);
    size_t next = 0;
    uint64_t asked = 0; // the tick on which a door was last used
    double begun = game->last_frame = os_seconds(), last = begun, seconds = 0;
    while (ok && last - begun < length) {
        steer(game, route, &next, &asked, seconds);
        ok = (game_frame(game) && !game->ended) || error_set(error, "the game stopped");
        seconds = os_seconds() - last;
        last += seconds;
        VEC_PUSH(&tally->frame_seconds, seconds);
        tally->quads += game->display->counts.quads;
        tally->figures += game->display->counts.figures;
        tally->frames++;
    }
    tally->seconds += last - begun;
    tally->cells += (double)next;
    return ok;
}

static bool run_walk(Trial *trial, Game *game, Sim *sim, Error *error) {
    Int3 spawn = vec3_cell(game->connection->own_place.position);
    Tally warm_up = {0}, tally = {0};
    bool ok = true;
    for (int stretch = 0; ok && stretch <= STRETCHES; stretch++) {
        Route route = plan_stretch(sim, spawn, &trial->random);
        ok = run_stretch(game, sim, &route, stretch ? STRETCH_SECONDS : WARM_UP_SECONDS,
                         stretch ? &tally : &warm_up, error);
        VEC_FREE(&route);
    }
    ok = ok && ((tally.quads > tally.frames && tally.cells > STRETCHES) ||
                error_set(error, "wrong result: it walked %.0f blocks and drew %.0f quads",
                          tally.cells, tally.quads));
    if (ok) {
        trial->value = tally.frames / tally.seconds;
        buffer_print(&trial->note,
                     "%s, %dx%d %s on %s: %.0f blocks walked, %.0f quads and %.0f sprites a frame, "
                     "99%% of frames within %.1f ms",
                     bench_map_name(trial->options), game->view->scene.camera.width,
                     game->view->scene.camera.height,
                     window_is_shown(game->display->window) ? "in a window" : "offscreen",
                     renderer_device(), tally.cells, tally.quads / tally.frames,
                     tally.figures / tally.frames,
                     samples_percentile(&tally.frame_seconds, 99) * 1e3);
    }
    VEC_FREE(&tally.frame_seconds);
    VEC_FREE(&warm_up.frame_seconds);
    return ok;
}

static bool play(Trial *trial, Host *host, Error *error) {
    Network *network = network_create();
    Server *server = server_create((ServerSetup){host->sim, host->save, NULL, 1});
    server_watch_packs(server, host);
    WindowSetup window = {WINDOW_EITHER, trial->options->width, trial->options->height, true};
    Game *game = game_start((GameSetup){host->content, network,
                                        server_connect_local(server, network), server, "", window},
                            error);
    if (game)
        game->piloted = true;
    bool ok = game && run_walk(trial, game, host->sim, error);
    game_destroy(game);
    server_destroy(server, network);
    network_destroy(network);
    return ok;
}

bool bench_fps_station(Trial *trial, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return false;
    char *save = string_format("%s/walk.save", folder);
    Host host;
    bool ok = host_open(&host, trial->options, save, 0, error) && play(trial, &host, error);
    host_close(&host);
    remove(save);
    remove(folder);
    free(save);
    free(folder);
    return ok;
}
