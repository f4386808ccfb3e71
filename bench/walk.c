// fps-station: the whole game, with its server, save and HUD, while a pilot runs the corridors.
#include "playing.h"

#include "sim/machine.h"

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

// Adds the blocks that it gets along to `walked`.
static bool run_stretch(Game *game, Sim *sim, const Route *route, double length, Tally *tally,
                        size_t *walked, Error *error) {
    bool ok = playing_put(game, sim, cell_foot(route->items[0]), error);
    size_t next = 0;
    uint64_t asked = 0; // the tick on which a door was last used
    game->last_frame = os_seconds();
    for (double last = tally->seconds, end = last + length; ok && tally->seconds < end;) {
        steer(game, route, &next, &asked, tally->seconds - last);
        last = tally->seconds;
        ok = playing_frame(game, tally, error);
    }
    *walked += next;
    return ok;
}

static bool run_walk(Trial *trial, Game *game, Sim *sim, Error *error) {
    Int3 spawn = vec3_cell(game->connection->own_place.position);
    Tally warm_up = {0}, tally = {0};
    size_t walked = 0;
    bool ok = true;
    for (int stretch = 0; ok && stretch <= STRETCHES; stretch++) {
        Route route = plan_stretch(sim, spawn, &trial->random);
        ok = run_stretch(game, sim, &route, stretch ? STRETCH_SECONDS : WARM_UP_SECONDS,
                         stretch ? &tally : &warm_up, &walked, error);
        walked = stretch ? walked : 0;
        VEC_FREE(&route);
    }
    ok = ok && ((tally.quads > tally.frames && walked > STRETCHES) ||
                error_set(error, "wrong result: it walked %zu blocks and drew %.0f quads", walked,
                          tally.quads));
    if (ok) {
        buffer_print(&trial->note, "%s, %zu blocks walked", bench_map_name(trial->options), walked);
        playing_report(trial, game, &tally);
    }
    VEC_FREE(&tally.frame_seconds);
    VEC_FREE(&warm_up.frame_seconds);
    return ok;
}

bool bench_fps_station(Trial *trial, Error *error) {
    return playing_run(trial, trial->options, run_walk, error);
}
