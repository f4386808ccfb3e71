#include "console/verbs.h"

#include "base/os.h"
#include "console/scripts.h"
#include "console/world_verbs.h"
#include "rules/blasts/blasts.h"
#include "rules/crafting/crafting.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/land/land.h"
#include "rules/minds/spawning.h"
#include "rules/power/power.h"
#include "rules/speech/speech.h"
#include "sim/entity_copy.h"
#include "sim/lighting.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

enum { LIVE_TICK_LIMIT = 600 * TICKS_PER_SECOND };

#define TICKS_FIELDS(X, S) X(S, INT, ticks, "How many", RANGE(0, 100000000))
ARGUMENTS(TicksArgument, ticks_argument, TICKS_FIELDS, .ticks = 1);
#define CELL_FIELDS(X, S) X(S, INT3, cell, "Where", ANYWHERE)
ARGUMENTS(CellArgument, cell_argument, CELL_FIELDS, .cell = {{0, 0, 0}});
#define TAG_FIELDS(X, S) X(S, NAME, tag, "Which", .kind = KIND_TAG)
ARGUMENTS(TagArgument, tag_argument, TAG_FIELDS, .tag = 0);
#define TEXT_FIELDS(X, S) X(S, SLICE, text, "What", PLAIN)
ARGUMENTS(TextArgument, text_argument, TEXT_FIELDS, .text = {"", 0});
#define STEPS_FIELDS(X, S)                         \
    X(S, ENTITY, entity, "Who", PLAIN)             \
    X(S, REAL, yaw, "Which way", RANGE(-360, 360)) \
    X(S, INT, ticks, "How long", RANGE(0, 100000))
ARGUMENTS(StepsArgument, steps_argument, STEPS_FIELDS, .ticks = 1);
DEFINE_MARKER(no_arguments);

static void add_state(const Sim *sim, EntityRef entity, Json *result) {
    const State *state = machine_current(sim, entity);
    json_add_text(result, "state",
                  state ? content_name(sim->content, KIND_STATE, state->name) : "none");
}

static void add_cell(const Sim *sim, EntityRef entity, Json *result) {
    json_object_object_add(
        result, "cell",
        json_int3(vec3_cell(place_of(sim->entities, items_root(sim, entity))->position)));
}

static bool check_wait(const Console *console, int32_t ticks, Error *error) {
    return !console->live || ticks <= LIVE_TICK_LIMIT ||
           error_set(error, "while a game is running, time moves by at most %d ticks at once",
                     LIVE_TICK_LIMIT);
}

static ANSWER(answer_tick) {
    int32_t left = ((const TicksArgument *)arguments)->ticks;
    if (!check_wait(console, left, error))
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
    add_cell(sim, entity, result);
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

static ANSWER(answer_power) {
    EntityRef entity;
    if (!sim_require(console->sim, ((const WhoArgument *)arguments)->entity, &entity, error))
        return false;
    json_add_bool(result, "powered", power_is_live(console->sim, entity));
    return true;
}

static ANSWER(answer_walk) {
    const StepsArgument *steps = arguments;
    Sim *sim = console->sim;
    if (!check_wait(console, steps->ticks, error))
        return false;
    // With no ticks to walk for, it only turns.
    Walk walk = {.entity = steps->entity, .forward = steps->ticks > 0, .yaw = steps->yaw};
    for (int32_t done = 0; done < MAX(steps->ticks, 1); done++) {
        if (!submit_walk(sim, walk, NULL, error))
            return false;
        if (steps->ticks)
            sim_tick(sim);
    }
    add_cell(sim, sim_find(sim, steps->entity), result);
    return true;
}

static ANSWER(answer_say) {
    if (console->muted)
        return error_set(error, MUTED_WORDS);
    return speech_say(console->sim, console->player, ((const TextArgument *)arguments)->text,
                      error);
}

static ANSWER(answer_quit) {
    return console->quit = true;
}

static void describe_verb(const Verb *verb, Buffer *out) {
    size_t start = out->count;
    buffer_print(out, "%s %-*s %s\n", verb->name, 33 - (int)strlen(verb->name), verb->usage,
                 verb->summary);
    char *joint = memchr(out->items + start, '_', strlen(verb->name));
    if (joint)
        *joint = ' ';
}

static bool describe_topic(const Console *console, Slice topic, Buffer *out, Error *error) {
    Slice words = topic;
    const Verb *verb = verb_take(console_verbs(console), &words);
    verb = verb && !words.size ? verb : verb_require(console_verbs(console), topic, error);
    if (verb)
        describe_verb(verb, out);
    ComponentId component = 0;
    if (!schema_require(&console->sim->content->schema, topic, &component, &(Error){0}))
        return verb != NULL;
    const FieldTable *table = console->sim->content->schema.components[component];
    buffer_print(out, "The component %s has %u fields\n", table->name, table->count);
    for (uint32_t i = 0; i < table->count; i++)
        buffer_print(out, "  %-10s %s\n", table->fields[i].name, table->fields[i].doc);
    return true;
}

// By another of the same name and usage.
static bool is_replaced(const Console *console, const Verb *verb) {
    const Verb *used = verb_take(console_verbs(console), (Slice[]){slice_of(verb->name)});
    return used != verb && strcmp(used->usage, verb->usage) == 0;
}

static ANSWER(answer_help) {
    Slice topic = ((const TextArgument *)arguments)->text;
    Buffer text = {0};
    bool ok = !topic.size || describe_topic(console, topic, &text, error);
    VERB_EACH (verb, console_verbs(console))
        if (!topic.size && console_may_use(console, verb) && !is_replaced(console, verb))
            describe_verb(verb, &text);
    if (!topic.size)
        scripts_describe_verbs(console->sim, console->admin, &text);
    json_object_object_add(result, "help", json_slice(buffer_slice(&text)));
    VEC_FREE(&text);
    return ok;
}

static const Verb verbs[] = {
    {"help", "[VERB or COMPONENT]", "List the verbs, or explain one thing", &text_argument_fields,
     .optional = 1, .for_players = true, .outside_world = true, .answer = answer_help},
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
    {"power", "E", "Whether an entity has power", &who_argument_fields, .answer = answer_power},
    {"lay", "CONDUIT X1 Y1 Z1 X2 Y2 Z2", "Lay a straight run, joined to what it touches",
     COMMAND(lay)},
    {"cut", "CONDUIT X1 Y1 Z1 X2 Y2 Z2", "Take a straight run out", COMMAND(cut)},
    {"scan", "X Y Z", "What a scanner reads in and under a cell", &cell_argument_fields,
     .answer = answer_scan},
    {"air", "X Y Z", "The air in a cell", &cell_argument_fields, .answer = answer_air},
    {"air_fill", "X Y Z", "Add standard air to a sealed room", COMMAND(air_fill),
     .answer = answer_air},
    {"air_add", "X Y Z GAS MOLES", "Add a gas to a cell", COMMAND(air_add), .answer = answer_air},
    {"air_heat", "X Y Z KELVIN", "Set the temperature of a cell", COMMAND(air_heat),
     .answer = answer_air},
    {"air_total", "", "All the gas that is held, and that was lost", &no_arguments_fields,
     .answer = answer_air_total},
    {"fluid", "E [set FLUID N]", "What a holder has in it, or is to have", &fluid_argument_fields,
     .optional = 3, .answer = answer_fluid},
    {"fluid_total", "", "All the fluid that is held, and that is spilled", &no_arguments_fields,
     .answer = answer_fluid_total},
    {"explode", "X Y Z RADIUS", "Set off a blast", COMMAND(explode)},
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
    {"worlds", "", "The worlds of the save, and their kinds", &no_arguments_fields,
     .for_players = true, .outside_world = true, .answer = answer_worlds},
    {"world", "WORLD", "Switch to a world, making it if it is a kind", &world_argument_fields,
     .outside_world = true, .answer = answer_world},
    {"world_new", "WORLD KIND", "Make another world", &founding_argument_fields,
     .outside_world = true, .answer = answer_world_new},
    {"travel", "E WORLD", "Send an entity, and what is in it, to a world", &trip_argument_fields,
     .outside_world = true, .answer = answer_travel},
    {"walk", "E YAW [TICKS]", "Walk that way while time moves on; 0 only turns",
     &steps_argument_fields, .optional = 1, .outside_world = true, .answer = answer_walk},
    {"face", "E X Y Z", "Have a person look at a point", &facing_argument_fields,
     .answer = answer_face},
    {"use", "E", "Have a person use or take what they look at", &who_argument_fields,
     .answer = answer_use},
    {"offers", "E", "What a person could do to what they look at", &who_argument_fields,
     .answer = answer_offers},
    {"do", "E LABEL", "Have them do one of those", &deed_argument_fields, .answer = answer_do},
    {"swing", "E", "Have them hit what they look at", &who_argument_fields, .answer = answer_swing},
    {"kick", "E", "Have them kick it", &who_argument_fields, .answer = answer_kick},
    {"build", "E PIECE [TURNS]", "Have them put up a piece where they look", &piece_argument_fields,
     .optional = 1, .answer = answer_build},
    {"hold", "E ITEM", "Have them hold something that they carry", &deed_argument_fields,
     .answer = answer_hold},
    {"drop", "E", "Have them drop what they hold", &who_argument_fields, .answer = answer_drop},
    {"give", "E ITEM [N]", "Make items in a person or a container", COMMAND(give), .optional = 1,
     .answer = answer_items},
    {"craft", "E RECIPE [N]", "Have a person make something", COMMAND(craft), .optional = 1,
     .answer = answer_items},
    {"inventory", "E", "All that is in a person or a container", &who_argument_fields,
     .answer = answer_inventory},
    {"torch", "E", "Switch a person's torch", COMMAND(torch)},
    {"who", "", "The players who are here", &no_arguments_fields, .for_players = true,
     .answer = answer_who},
    {"say", "TEXT", "Talk to everyone", &text_argument_fields, .for_players = true,
     .answer = answer_say},
    {"quit", "", "Stop playing", &no_arguments_fields, .for_players = true, .outside_world = true,
     .answer = answer_quit},
    {0},
};

const Verb *const verb_lists[] = {verbs,         health_verbs, arms_verbs,    research_verbs,
                                  shift_verbs,   plot_verbs,   service_verbs, voice_verbs,
                                  vehicle_verbs, story_verbs,  mission_verbs, learning_verbs,
                                  NULL};

// A later list's takes the place of an earlier one's.
static const Verb *find_verb(const Verb *const *lists, Slice first, Slice second) {
    const Verb *found = NULL;
    VERB_EACH (verb, lists) {
        const char *rest = verb->name + MIN(first.size, strlen(verb->name));
        if (strncasecmp(verb->name, first.bytes, first.size) == 0 &&
            rest == verb->name + first.size &&
            (second.size ? *rest == '_' && text_is(second, rest + 1) : !*rest))
            found = verb;
    }
    return found;
}

const Verb *verb_take(const Verb *const *lists, Slice *words) {
    Slice first = text_take_word(words), rest = *words;
    const Verb *verb = find_verb(lists, first, text_take_word(&rest));
    if (verb)
        *words = rest;
    return verb ? verb : find_verb(lists, first, (Slice){0});
}

const Verb *verb_require(const Verb *const *lists, Slice name, Error *error) {
    VERB_EACH (verb, lists)
        if (text_is(name, verb->name))
            return verb;
    Guess guess = {.typed = name};
    VERB_EACH (verb, lists)
        guess_offer(&guess, verb->name);
    guess_report(&guess, "verb", error);
    return NULL;
}
