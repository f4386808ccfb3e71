// The verbs about time, blocks and entities.
#include "console/verbs.h"

#include "base/os.h"
#include "rules/minds/spawning.h"
#include "sim/commands.h"
#include "sim/entity_copy.h"
#include "sim/lighting.h"
#include "sim/machine.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

#define TICKS_FIELDS(X, S) X(S, INT, ticks, "How many", RANGE(0, 100000000))
ARGUMENTS(TicksArgument, ticks_argument, TICKS_FIELDS, .ticks = 1);
#define TAG_FIELDS(X, S) X(S, NAME, tag, "Which", .kind = KIND_TAG)
ARGUMENTS(TagArgument, tag_argument, TAG_FIELDS, .tag = 0);

static void add_state(const Sim *sim, EntityRef entity, Json *result) {
    const State *state = machine_current(sim, entity);
    json_add_text(result, "state",
                  state ? content_name(sim->content, KIND_STATE, state->name) : "none");
}

static ANSWER(answer_tick) {
    int32_t left = ((const TicksArgument *)arguments)->ticks;
    if (!verb_check_wait(console, left, error))
        return false;
    for (; left && !os_stop_asked(); left--)
        sim_tick(console->sim);
    json_add_count(result, "tick", console->sim->state.tick);
    if (left)
        json_add_count(result, "ticks_not_run", (uint64_t)left);
    return true;
}

static ANSWER(answer_hash) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, worlds_hash(console->sim));
    json_add_text(result, "hash", digits);
    return true;
}

static ANSWER(answer_save) {
    if (!console->save)
        return error_set(error, "there is no save file: name one when you start");
    json_add_count(result, "tick", console->sim->state.tick);
    return save_flush(console->save, error);
}

static ANSWER(answer_block) {
    const Grid *grid = console->sim->grid;
    Int3 cell = ((const CellArgument *)arguments)->cell;
    json_add_text(result, "block", grid_name(grid, PLANE_BLOCK, grid_get(grid, PLANE_BLOCK, cell)));
    Json *sprites = json_object_new_object(), *panes = json_object_new_object();
    for (Face face = 0; face < FACE_COUNT; face++) {
        CellValue sprite = grid_get(grid, PLANE_SPRITE + face, cell),
                  pane = grid_pane(grid, cell, face);
        if (sprite)
            json_add_text(sprites, face_names[face], grid_name(grid, PLANE_SPRITE, sprite));
        if (pane)
            json_add_text(panes, face_names[face], grid_name(grid, PLANE_PANE, pane));
    }
    json_object_object_add(result, "sprites", sprites);
    json_object_object_add(result, "panes", panes);
    json_add_text(result, "area", grid_area(grid, cell));
    sim_settle(console->sim); // which forgets land that was made only to be looked at
    return true;
}

static ANSWER(answer_light) {
    Rgbs light = lights_at(sim_lights(console->sim), ((const CellArgument *)arguments)->cell);
    json_object_object_add(result, "rgb", json_int3(rgbs_color(light)));
    json_add_count(result, "sky", light >> 12);
    return true;
}

static ANSWER(answer_entity) {
    json_add_count(result, "entity", id);
    return true;
}

static ANSWER(answer_state) {
    add_state(console->sim, sim_find(console->sim, id), result);
    return true;
}

static ANSWER(answer_get) {
    const Sim *sim = console->sim;
    EntityRef entity;
    if (!sim_require(sim, ((const WhoArgument *)arguments)->entity, &entity, error))
        return false;
    json_add_text(result, "archetype",
                  content_name(sim->content, KIND_ARCHETYPE, entity.slot->archetype));
    json_add_text(result, "name", sim_title(sim, entity));
    verb_add_cell(sim, entity, result);
    add_state(sim, entity, result);
    Buffer copies = {0};
    json_object_object_add(
        result, "components",
        copy_to_json(sim->content, entity_copy(sim->entities, entity.id, &copies)));
    VEC_FREE(&copies);
    return true;
}

static ANSWER(answer_find) {
    Sim *sim = console->sim;
    Json *found = json_object_new_array();
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (machine_has_tag(sim, each.entity, ((const TagArgument *)arguments)->tag))
            json_object_array_add(found, json_object_new_uint64(each.entity.id));
    json_object_object_add(result, "entities", found);
    return true;
}

const Verb sim_verbs[] = {
    {"tick", "[N]", "Move time on; 30 ticks are a second", &ticks_argument_fields, .optional = 1,
     .outside_world = true, .answer = answer_tick},
    {"hash", "", "One number for the whole state", &no_arguments_fields, .outside_world = true,
     .answer = answer_hash},
    {"save", "", "Answer once the world is on disk", &no_arguments_fields, .outside_world = true,
     .answer = answer_save},
    {"fill", "X1 Y1 Z1 X2 Y2 Z2 BLOCK", "Fill a box, corners included", COMMAND(fill)},
    {"paint", "X Y Z FACE [SPRITE]", "Give a face its own sprite, or take it away", COMMAND(paint),
     .optional = 1},
    {"pane", "X Y Z FACE BLOCK", "Put a pane on a face; nothing takes it away", COMMAND(pane)},
    {"block", "X Y Z", "What is in a cell", &cell_argument_fields, .answer = answer_block},
    {"light", "X Y Z", "The light in a cell", &cell_argument_fields, .outside_world = true,
     .answer = answer_light},
    {"spawn", "ARCHETYPE X Y Z [JSON]", "Make an entity, with overrides", COMMAND(spawn),
     .optional = 1, .answer = answer_entity},
    {"summon", "ARCHETYPE X Y Z [N]", "Make up to 500, spread over the ground around a cell",
     COMMAND(summon), .optional = 1, .answer = answer_entity},
    {"set", "E JSON", "Change fields of an entity", COMMAND(set)},
    {"remove", "E", "Remove an entity", COMMAND(remove)},
    {"get", "E", "All about an entity", &who_argument_fields, .answer = answer_get},
    {"find", "TAG", "The entities with a tag or archetype", &tag_argument_fields,
     .answer = answer_find},
    {"send", "E EVENT", "Send an event to an entity's machine", COMMAND(send),
     .answer = answer_state},
    {0},
};
