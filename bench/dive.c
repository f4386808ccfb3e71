// fps-sea: the whole game, with its server, save and HUD, while a pilot drives a submarine through
// the busiest dive and fires at what is there.
#include "playing.h"

#include "rules/vehicles/vehicles.h"
#include "sim/machine.h"
#include "world/collide.h"

#define DIVE "dives/wreck"
// Each stretch starts in open water near a foe, and goes the way that is clear for longest.
enum { STRETCHES = 8, SPOT_TRIES = 10000, HEADINGS = 12, CLEARANCE = 2, NEAR_A_FOE = 20 };
#define STRETCH_SECONDS 2.0
#define WARM_UP_SECONDS 2.0
#define WEAVE_DEGREES 20.0
#define LOOK_AHEAD 64.0

typedef struct {
    Tally tally;
    double driven, models;
    int fired;
    bool lamplit;
} Voyage;

static bool is_roomy(const Grid *grid, Int3 middle) {
    Cells cells = cells_around(middle, CLEARANCE);
    BOX_EACH (cell, cells)
        if (!cells_contain(grid->bounds, cell) || grid_solid(grid, cell))
            return false;
    return true;
}

static Int3 some_foe(Sim *sim, Random *random, Int3 otherwise) {
    NameId tag = content_find(sim->content, KIND_TAG, "foe");
    int32_t met = 0;
    for (Cursor each = entities_with(sim->entities, &body_fields); cursor_next(&each);)
        if (tag && machine_has_tag(sim, each.entity, tag) && random_between(random, 0, met++) == 0)
            otherwise = sim_cell(sim, each.entity);
    return otherwise;
}

static Place pick_start(Sim *sim, EntityRef craft, Random *random) {
    Place start = *place_of(sim->entities, craft);
    Int3 foe = some_foe(sim, random, sim_cell(sim, craft));
    for (int tries = 0; tries < SPOT_TRIES; tries++) {
        Int3 cell = foe;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            cell.on[axis] += random_between(random, -NEAR_A_FOE, NEAR_A_FOE);
        if (is_roomy(sim->grid, cell)) {
            start.position = cell_foot(cell);
            break;
        }
    }
    double longest = 0;
    for (int i = 0; i < HEADINGS; i++) {
        double yaw = 360.0 * i / HEADINGS;
        RayHit hit;
        if (!collide_ray(sim->grid, start.position, yaw_direction(yaw), LOOK_AHEAD, &hit))
            hit.distance = LOOK_AHEAD;
        start.yaw = hit.distance > longest ? yaw : start.yaw;
        longest = MAX(hit.distance, longest);
    }
    return start;
}

static EntityRef craft_of(const Game *game, const Sim *sim) {
    return vehicles_of(sim, sim_find(sim, game->connection->self));
}

// It is refused until the tube is loaded again.
static bool fire(const Game *game, Sim *sim) {
    const Controls *controls = &game->connection->controls;
    Error refusal;
    return submit_operate(
        sim,
        (Operate){game->connection->self, OPERATE_FIRE, controls->yaw, .pitch = controls->pitch},
        NULL, &refusal);
}

static bool run_stretch(Trial *trial, Game *game, Sim *sim, double length, Voyage *voyage,
                        Error *error) {
    EntityRef craft = craft_of(game, sim);
    if (!craft.slot)
        return error_set(error, "wrong result: the player is in no craft");
    Place start = pick_start(sim, craft, &trial->random);
    vehicles_repair(sim, craft);
    vehicles_resupply(sim, craft);
    vehicles_put(sim, craft, start);
    Controls *controls = &game->connection->controls;
    Tally *tally = &voyage->tally;
    game->last_frame = os_seconds();
    for (double began = tally->seconds; tally->seconds < began + length;) {
        controls->yaw =
            remainder(start.yaw + WEAVE_DEGREES * sin(2 * (tally->seconds - began)), 360);
        controls->pitch = -8;
        controls->forward = 1;
        voyage->fired += fire(game, sim);
        if (!bench_skip_scene(sim, game->connection->self, error) ||
            !playing_frame(game, tally, error))
            return false;
        voyage->models += (double)game->view->scene.models.instances.count;
        voyage->lamplit |= game->view->scene.water.lamp_count > 0;
    }
    const Place *end = place_of(sim->entities, sim_find(sim, craft.id));
    voyage->driven += end ? vec3_distance(start.position, end->position) : 0;
    return true;
}

static bool run_dive(Trial *trial, Game *game, Sim *sim, Error *error) {
    Voyage warm_up = {0}, voyage = {0};
    bool ok = true;
    while (ok && !craft_of(game, sim).slot && warm_up.tally.seconds < WARM_UP_SECONDS)
        ok = playing_frame(game, &warm_up.tally, error);
    ok = ok && run_stretch(trial, game, sim, WARM_UP_SECONDS, &warm_up, error);
    for (int stretch = 0; ok && stretch < STRETCHES; stretch++)
        ok = run_stretch(trial, game, sim, STRETCH_SECONDS, &voyage, error);
    double frames = voyage.tally.frames;
    ok = ok && ((voyage.tally.quads > 100 * frames && voyage.models > frames && voyage.lamplit &&
                 voyage.driven > 4 * STRETCHES && voyage.fired) ||
                error_set(error,
                          "wrong result: it drove %.0f blocks, fired %d times, and drew %.0f "
                          "quads, %.0f models and %s headlamps",
                          voyage.driven, voyage.fired, voyage.tally.quads, voyage.models,
                          voyage.lamplit ? "its" : "no"));
    if (ok) {
        buffer_print(&trial->note, "%s, %.0f blocks driven, %d torpedoes, %.0f models a frame",
                     trial->options->world, voyage.driven, voyage.fired, voyage.models / frames);
        playing_report(trial, game, &voyage.tally);
    }
    VEC_FREE(&voyage.tally.frame_seconds);
    VEC_FREE(&warm_up.tally.frame_seconds);
    return ok;
}

bool bench_fps_sea(Trial *trial, Error *error) {
    const Options *given = trial->options;
    Options options = *given;
    const char *other = getenv("DIVE");
    options.world = other ? other : DIVE;
    options.map = NULL;
    trial->options = &options;
    bool ok = playing_run(trial, &options, run_dive, error);
    trial->options = given;
    return ok;
}
