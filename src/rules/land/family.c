// How the land joins the simulation, and the commands that change it.
#include "rules/land/nature.h"

#include "sim/events.h"
#include "sim/ground.h"
#include "sim/walking.h"

enum { TICKS_PER_LOOK = 6 };
// Copies of chunks further than this from everyone are forgotten, once there are this many more.
enum { KEPT_REACH = 2, SPARE_COPIES = 256 };
// How far up and down something that a new land has buried or left hanging looks for its surface.
enum { SURFACE_REACH = 2048 };

DEFINE_FIELDS(Wild, wild, WILD_FIELDS, .hash = 0);

Nature *nature_of(Sim *sim) {
    if (!sim->nature)
        sim->nature = NEW(Nature);
    return sim->nature;
}

static void destroy(Sim *sim) {
    Nature *nature = sim->nature;
    if (!nature)
        return;
    table_free(&nature->wild);
    table_free(&nature->awake);
    table_free(&nature->kept);
    VEC_FREE(&nature->noted);
    VEC_FREE(&nature->people);
    VEC_FREE(&nature->restless);
    VEC_FREE(&nature->things);
    chunk_free(nature->original);
    free(nature);
}

static void find_people(Sim *sim) {
    Nature *nature = sim->nature;
    nature->people.count = 0;
    table_clear(&nature->kept);
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);) {
        Int3 chunk = int3_shift(sim_cell(sim, each.entity), CHUNK_BITS);
        if (!entity_has(sim->entities, each.entity, &away_fields) &&
            table_count(&nature->kept, int3_key(chunk), true) == 1)
            VEC_PUSH(&nature->people, chunk);
    }
}

static void settle(Sim *sim) {
    Grid *grid = sim->grid;
    if (!grid->land)
        return;
    Nature *nature = nature_of(sim);
    if (!grid->watched[WATCH_LAND])
        grid_watch(grid, WATCH_LAND);
    wild_settle(sim);
    for (Cells cells;
         grid->copies > nature->trim_at || grid_take_change(grid, WATCH_LAND, &cells);) {
        if (grid->copies > nature->trim_at) {
            find_people(sim);
            grid_trim(grid, nature->people.items, nature->people.count, KEPT_REACH);
            nature->trim_at = grid->copies + SPARE_COPIES;
        } else {
            water_disturb(sim, cells);
            wild_disturb(sim, cells);
        }
    }
}

static void step(Sim *sim) {
    if (!sim->grid->land || sim->state.tick % TICKS_PER_LOOK != 1)
        return;
    water_step(sim);
    find_people(sim);
    wild_step(sim);
}

// What is not in a kept chunk keeps its X and Z, and is put on the new ground or water.
static void resurface(Sim *sim, EntityRef entity) {
    Int3 cell = sim_cell(sim, entity);
    bool is_seen = look_of(sim->entities, entity) || model_of(sim->entities, entity);
    const Chunk *chunk = grid_loaded(sim->grid, int3_shift(cell, CHUNK_BITS));
    if ((chunk && chunk->touched) || inside_of(sim->entities, entity) || !is_seen)
        return;
    int32_t top =
        land_ceiling(sim->grid->land, grid_survey(sim->grid, int3_shift(cell, CHUNK_BITS)));
    for (cell.y = top; cell.y > top - SURFACE_REACH; cell.y--)
        if (grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)) ||
            grid_liquid(sim->grid, int3_step(cell, FACE_BOTTOM)))
            break;
    while (grid_solid(sim->grid, cell) || grid_solid(sim->grid, int3_step(cell, FACE_TOP)))
        cell.y++;
    place_edit(sim->entities, entity)->position.y = cell.y;
    sim_reindex(sim, entity);
}

static bool require_land(const Sim *sim, Error *error) {
    return sim->grid->land || error_set(error, "this world is not generated");
}

static bool apply_land_reset(Sim *sim, const LandReset *reset, EntityId *result, Error *error) {
    *result = 0;
    Land *land = require_land(sim, error) ? land_open(sim->grid, reset->recipe, error) : NULL;
    if (!land)
        return false;
    land_release(land);
    wild_uproot(sim);
    ground_set_land(sim, reset->recipe, error);
    chunk_free(sim->nature->original);
    sim->nature->original = NULL;
    wild_keep_out(sim);
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        resurface(sim, each.entity);
    walking_wake(sim, cells_around(int3(0, 0, 0), COORDINATE_LIMIT));
    grid_watch(sim->grid, WATCH_LAND); // the water at the edge of what is kept has changed
    sim_emit(sim, &land_changed_fields, "");
    return true;
}
DEFINE_COMMAND(LandReset, land_reset, LAND_RESET_FIELDS, .recipe = {"", 0});

static bool apply_protect(Sim *sim, const Protect *protect, EntityId *result, Error *error) {
    *result = 0;
    Cells chunks = cells_shift(
        (Cells){int3_min(protect->from, protect->to), int3_max(protect->from, protect->to)},
        CHUNK_BITS);
    if (!require_land(sim, error))
        return false;
    if (cells_volume(chunks) > FILL_CHUNK_LIMIT)
        return error_set(error, "too large: at most %d chunks of 32x32x32 at once",
                         FILL_CHUNK_LIMIT);
    BOX_EACH (at, chunks)
        grid_touch(sim->grid, at);
    return true;
}
DEFINE_COMMAND(Protect, protect, PROTECT_FIELDS, .from = {{0, 0, 0}});

static bool apply_set_hour(Sim *sim, const SetHour *set, EntityId *result, Error *error) {
    *result = 0;
    if (sim->kind->day == 0)
        return error_set(error, "this world has no day and night");
    sim->state.hours_moved = yaw_normal(15 * (sim->state.hours_moved + set->hour -
                                              ground_hour(sim, (double)sim->state.tick))) /
                             15;
    return true;
}
DEFINE_COMMAND(SetHour, set_hour, SET_HOUR_FIELDS, .hour = 12);

const Family land_family = {
    .components = (const FieldTable *const[]){&wild_fields, NULL},
    .commands = (const CommandType *const[]){&land_reset_command, &protect_command,
                                             &set_hour_command, NULL},
    .changed = wild_note,
    .removing = wild_removing,
    .step = step,
    .settle = settle,
    .destroy = destroy,
};
