// The verbs about the land, the sky and getting about.
#include "console/verbs.h"

#include "rules/land/land.h"
#include "sim/ground.h"
#include "sim/players.h"
#include "store/recipe.h"
#include "world/land.h"

#define HOUR_ARGUMENT_FIELDS(X, S) X(S, REAL, hour, "The time of day", RANGE(0, 24))
ARGUMENTS(HourArgument, hour_argument, HOUR_ARGUMENT_FIELDS, .hour = -1);

#define COLUMN_ARGUMENT_FIELDS(X, S) X(S, INT, x, "East", ANYWHERE) X(S, INT, z, "South", ANYWHERE)
ARGUMENTS(ColumnArgument, column_argument, COLUMN_ARGUMENT_FIELDS, .x = 0);

#define RESET_ARGUMENT_FIELDS(X, S)                                 \
    X(S, NAME, land, "As the packs now have it", .kind = KIND_LAND) \
    X(S, COUNT, seed, "By default the world's", PLAIN)
ARGUMENTS(ResetArgument, reset_argument, RESET_ARGUMENT_FIELDS, .seed = UINT64_MAX);

static ANSWER(answer_time) {
    double hour = ((const HourArgument *)arguments)->hour;
    Sim *sim = console->sim;
    if (hour >= 0 && !submit_set_hour(sim, (SetHour){hour}, NULL, error))
        return false;
    json_object_object_add(
        result, "hour", json_real(round(ground_hour(sim, (double)sim->state.tick) * 1000) / 1000));
    return true;
}

static ANSWER(answer_land) {
    const ColumnArgument *column = arguments;
    const Grid *grid = console->sim->grid;
    if (!grid->land)
        return error_set(error, "this world is not generated");
    const LandSurvey *survey =
        grid_survey(grid, int3_shift(int3(column->x, 0, column->z), CHUNK_BITS));
    int index = (column->z & CHUNK_MASK) * CHUNK_SIDE + (column->x & CHUNK_MASK);
    json_add_text(result, "biome", land_biome(grid->land, survey->biome[index])->title.bytes);
    json_add_int(result, "ground", survey->ground[index]);
    json_add_int(result, "depth", MAX(survey->water[index] - survey->ground[index], 0));
    json_object_object_add(result, "temperature",
                           json_real(round(survey->temperature[index] / 2.55) / 100));
    json_object_object_add(result, "moisture",
                           json_real(round(survey->moisture[index] / 2.55) / 100));
    return true;
}

static ANSWER(answer_land_reset) {
    const ResetArgument *given = arguments;
    Sim *sim = console->sim;
    NameId land = given->land ? given->land : sim->kind->land;
    if (!land)
        return error_set(error, "this world is not generated");
    Buffer recipe = {0};
    bool ok =
        recipe_write(sim->content, land, given->seed == UINT64_MAX ? sim->state.seed : given->seed,
                     &recipe, error) &&
        submit_land_reset(sim, (LandReset){buffer_slice(&recipe)}, NULL, error);
    VEC_FREE(&recipe);
    return ok;
}

static ANSWER(answer_jump) {
    Sim *sim = console->sim;
    EntityRef entity;
    if (!sim_require(sim, ((const WhoArgument *)arguments)->entity, &entity, error))
        return false;
    const Place *place = place_of(sim->entities, entity);
    return submit_walk(sim, (Walk){entity.id, .yaw = place->yaw, .pitch = place->pitch, .rise = 1},
                       NULL, error);
}

// At the game's own console it is about whoever is typing.
static ANSWER(answer_fly) {
    Sim *sim = console->sim;
    EntityId who = ((const WhoArgument *)arguments)->entity;
    EntityRef entity;
    if (!sim_require(sim, who ? who : console->player, &entity, error))
        return false;
    const Walker *walker = walker_of(sim->entities, entity);
    if (!walker)
        return error_set(error, "%s does not walk", sim_title(sim, entity));
    json_add_bool(result, "flies", !walker->flies);
    return submit_set(sim,
                      (Set){entity.id, slice_of(walker->flies ? "{\"walker\": {\"flies\": false}}"
                                                              : "{\"walker\": {\"flies\": true}}")},
                      NULL, error);
}

const Verb land_verbs[] = {
    {"time", "[HOUR]", "The time of day, or set it", &hour_argument_fields, .optional = 1,
     .answer = answer_time},
    {"land", "X Z", "What the generator makes of a column", &column_argument_fields,
     .answer = answer_land},
    {"land_reset", "[LAND [SEED]]", "Generate afresh all that is not touched or protected",
     &reset_argument_fields, .optional = 2, .outside_world = true, .answer = answer_land_reset},
    {"protect", "X1 Y1 Z1 X2 Y2 Z2", "Keep a box through a reset", COMMAND(protect)},
    {"jump", "E", "Have a walker jump", &who_argument_fields, .answer = answer_jump},
    {"fly", "[E]", "Switch a walker's flying; by default your own", &who_argument_fields,
     .optional = 1, .answer = answer_fly},
    {0},
};
