// The functions of the table `perigee`.
#include "console/script_pack.h"

#include "console/verbs.h"
#include "rules/minds/spawning.h"
#include "sim/events.h"

// What a verb costs a script, in instructions.
enum { VERB_COST = 500 };

const FieldTable *const script_events[] = {&state_changed_fields, &fired_fields,   &presence_fields,
                                           &said_fields,          &refused_fields, NULL};

static ScriptPack *pack_of(lua_State *lua) {
    return (ScriptPack *)sandbox_of(lua);
}

static void require_ok(lua_State *lua, bool ok, const Error *error) {
    if (!ok)
        luaL_error(lua, "%s", error->message);
}

static Sim *world_of(lua_State *lua) {
    if (!sandbox_of(lua)->sealed)
        luaL_error(
            lua,
            "that belongs in a handler: a script is loaded again each time its world is opened");
    sandbox_charge(lua, VERB_COST);
    return pack_of(lua)->sim;
}

static Slice check_text(lua_State *lua, int index) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, index, &size);
    return (Slice){text, size};
}

static NameId check_name(lua_State *lua, int index, NameKind kind) {
    Error error;
    NameId id = 0;
    require_ok(
        lua, content_require(pack_of(lua)->sim->content, kind, check_text(lua, index), &id, &error),
        &error);
    return id;
}

// Its function is the last argument.
static int add_handler(lua_State *lua, Handler handler, const char *name, const char *summary) {
    if (sandbox_of(lua)->sealed)
        return luaL_error(lua,
                          "handlers are added while a script loads, and not from another handler");
    luaL_checktype(lua, lua_gettop(lua), LUA_TFUNCTION);
    handler.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    luaL_where(lua, 1);
    handler.place =
        string_format("%.*s", (int)MAX(lua_rawlen(lua, -1), 2) - 2, lua_tostring(lua, -1));
    handler.name = string_copy(name);
    handler.summary = string_copy(summary);
    VEC_PUSH(&pack_of(lua)->handlers, handler);
    return 0;
}

static int on(lua_State *lua) {
    Guess guess = {.typed = check_text(lua, 1)};
    for (const FieldTable *const *type = script_events; *type; type++) {
        if (text_is(guess.typed, (*type)->name))
            return add_handler(lua, (Handler){.kind = HANDLER_EVENT}, (*type)->name, "");
        guess_offer(&guess, (*type)->name);
    }
    Error error;
    guess_report(&guess, "event", &error);
    return luaL_error(lua, "%s", error.message);
}

static int on_machine(lua_State *lua) {
    Handler handler = {.kind = HANDLER_MACHINE, .tag = check_name(lua, 1, KIND_TAG)};
    handler.event = check_name(lua, 2, KIND_EVENT);
    return add_handler(lua, handler, "", "");
}

static int on_spawn(lua_State *lua) {
    Handler handler = {.kind = HANDLER_EVENT, .tag = check_name(lua, 1, KIND_TAG)};
    return add_handler(lua, handler, spawned_fields.name, "");
}

// "pack/name", which must fit.
static bool script_key(const ScriptPack *pack, const char *name, Text *key, Error *error) {
    char *whole = string_format("%s/%s", pack->name, name);
    bool ok = text_set(key, slice_of(whole), error);
    free(whole);
    return ok;
}

static Text check_key(lua_State *lua, int index) {
    Text key;
    Error error;
    require_ok(lua, script_key(pack_of(lua), luaL_checkstring(lua, index), &key, &error), &error);
    return key;
}

static int timer(lua_State *lua) {
    Text key = check_key(lua, 1);
    return add_handler(lua, (Handler){.kind = HANDLER_TIMER}, key.bytes, "");
}

static int add_verb(lua_State *lua, bool for_players) {
    Slice name = check_text(lua, 1), rest = name;
    luaL_argcheck(lua, name.size && text_take_word(&rest).size == name.size, 1,
                  "a verb is one word");
    luaL_argcheck(lua, !verb_require(verb_lists, name, &(Error){""}), 1, "that verb is built in");
    return add_handler(lua, (Handler){.kind = HANDLER_VERB, .for_players = for_players}, name.bytes,
                       luaL_checkstring(lua, 2));
}

static int verb(lua_State *lua) {
    return add_verb(lua, false);
}

static int player_verb(lua_State *lua) {
    return add_verb(lua, true);
}

// The colours are worked out now, so that clients are sent values and not code.
static int tint(lua_State *lua) {
    TintTable *table = &pack_of(lua)->sim->tints[check_name(lua, 1, KIND_TINT)];
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (sandbox_of(lua)->sealed)
        return luaL_error(lua, "a tint is set while a script loads, and not from a handler");
    for (int heat = 0; heat < TINT_STEPS; heat++) {
        for (int wet = 0; wet < TINT_STEPS; wet++) {
            lua_settop(lua, 2);
            lua_pushvalue(lua, 2);
            lua_pushnumber(lua, heat / (TINT_STEPS - 1.0));
            lua_pushnumber(lua, wet / (TINT_STEPS - 1.0));
            lua_call(lua, 2, 3);
            uint8_t color[3];
            for (int i = 0; i < 3; i++) {
                double value = lua_isnumber(lua, 3 + i) ? lua_tonumber(lua, 3 + i) : -1;
                luaL_argcheck(lua, value >= 0 && value <= 255, 2,
                              "it must return red, green and blue, from 0 to 255");
                color[i] = (uint8_t)value;
            }
            table->at[heat][wet] = (Pixel){color[0], color[1], color[2], 255};
        }
    }
    return 0;
}

// An entity that is nowhere, to hold something that a script must remember.
static EntityRef make_note(lua_State *lua, Sim *sim) {
    Error error;
    NameId archetype = 0;
    require_ok(
        lua,
        content_require(sim->content, KIND_ARCHETYPE, slice_of("script_note"), &archetype, &error),
        &error);
    return sim_spawn(sim, archetype, (Place){0}, NULL);
}

static int after(lua_State *lua) {
    Sim *sim = world_of(lua);
    double seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, seconds >= 0 && seconds <= 1e9, 1, "seconds run from 0 to a billion");
    Alarm alarm = {check_key(lua, 2),
                   sim->state.tick + (uint64_t)MAX(1, seconds * TICKS_PER_SECOND + 0.5),
                   (EntityId)luaL_optinteger(lua, 3, 0)};
    luaL_argcheck(lua, alarm.subject < ENTITY_LIMIT, 3, "not an entity");
    bool known = false;
    VEC_EACH (handler, &pack_of(lua)->handlers)
        known |= handler->kind == HANDLER_TIMER && strcmp(handler->name, alarm.key.bytes) == 0;
    luaL_argcheck(lua, known, 2, "no perigee.timer has that name");
    EntityRef note = make_note(lua, sim);
    *alarm_add(sim->entities, note) = alarm;
    lua_pushinteger(lua, (lua_Integer)note.id);
    return 1;
}

static EntityRef find_memo(lua_State *lua, const Sim *sim, const Text *key) {
    EntityRef note =
        sim_find(sim, table_number(&pack_of(lua)->memos, names_key(slice_of(key->bytes))));
    return memo_of(sim->entities, note) ? note : (EntityRef){0};
}

static int store(lua_State *lua) {
    Sim *sim = world_of(lua);
    Memo memo = {.key = check_key(lua, 1)};
    lua_settop(lua, 2);
    Json *value = sandbox_json(lua, 2);
    Error error;
    require_ok(lua, text_set(&memo.value, slice_of(json_text(value)), &error), &error);
    EntityRef note = find_memo(lua, sim, &memo.key);
    if (!value) {
        sim_remove(sim, note.id);
        return 0;
    }
    note = note.slot ? note : make_note(lua, sim);
    *memo_add(sim->entities, note) = memo;
    table_set_number(&pack_of(lua)->memos, names_key(slice_of(memo.key.bytes)), note.id);
    return 0;
}

static int recall(lua_State *lua) {
    const Sim *sim = world_of(lua);
    Text key = check_key(lua, 1);
    const Memo *memo = memo_of(sim->entities, find_memo(lua, sim, &key));
    sandbox_push(lua, sandbox_own(lua, memo ? json_tokener_parse(memo->value.bytes) : NULL));
    return 1;
}

static int now(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)world_of(lua)->state.tick);
    return 1;
}

static int sound(lua_State *lua) {
    Sim *sim = world_of(lua);
    NameId id = check_name(lua, 1, KIND_SOUND);
    const Place *place =
        place_of(sim->entities, sim_find(sim, (EntityId)luaL_checkinteger(lua, 2)));
    if (place)
        sim_sound(sim, id, place->position);
    return 0;
}

static int tell(lua_State *lua) {
    Sim *sim = world_of(lua);
    Refused told = {(EntityId)luaL_checkinteger(lua, 1), check_text(lua, 2)};
    luaL_argcheck(lua, told.why.size < sizeof(Text), 2, "at most 255 bytes");
    sim_emit(sim, &refused_fields, &told);
    return 0;
}

// Takes the argument at `index`, or three of them for a cell.
static Json *argument_for(lua_State *lua, const Field *field, int *index) {
    if (field->type == FIELD_INT3 && lua_type(lua, *index) == LUA_TNUMBER) {
        Json *cell = sandbox_own(lua, json_object_new_array());
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            json_object_array_add(cell, json_object_new_int64(luaL_checkinteger(lua, (*index)++)));
        return cell;
    }
    Json *value = sandbox_json(lua, (*index)++);
    if (field->type == FIELD_SLICE && json_object_is_type(value, json_type_object))
        return sandbox_own(lua, json_object_new_string(json_text(value)));
    return value;
}

// Arguments go straight into the verb's fields, so no text is ever taken for more of a line.
static int run_verb(lua_State *lua) {
    const Verb *called = lua_touserdata(lua, lua_upvalueindex(1));
    Console console = {.sim = world_of(lua), .admin = true};
    int count = lua_gettop(lua), index = 1;
    luaL_checkstack(lua, 4 * (int)called->arguments->count + 4, NULL);
    Json *given = sandbox_own(lua, json_object_new_object()),
         *result = sandbox_own(lua, json_object_new_object());
    uint32_t filled = 0;
    for (; filled < called->arguments->count && index <= count; filled++) {
        const Field *field = &called->arguments->fields[filled];
        json_object_object_add(given, field->name,
                               json_object_get(argument_for(lua, field, &index)));
    }
    if (index <= count || filled + called->optional < called->arguments->count)
        return luaL_error(lua, "usage: %s %s", called->name, called->usage);
    Error error;
    require_ok(lua, verb_run(&console, called, given, result, &error), &error);
    sandbox_push(lua, result);
    return 1;
}

const ScriptFunction script_functions[] = {
    {"on", on, "name: string, handler: fun(event: table)", NULL,
     "Calls the handler after each event of that name"},
    {"on_machine", on_machine,
     "tag: string, event: string, handler: fun(entity: integer, actor: integer?)", NULL,
     "Calls the handler after a machine with that tag has answered the event"},
    {"on_spawn", on_spawn, "tag: string, handler: fun(entity: integer, attributes: table)", NULL,
     "Calls the handler after something with that tag and rules for spawning is made"},
    {"timer", timer, "name: string, handler: fun(entity: integer?)", NULL,
     "Names a handler for perigee.after"},
    {"verb", verb,
     "name: string, help: string, handler: fun(words: string, player: integer?): string?", NULL,
     "Adds a console verb for the host"},
    {"player_verb", player_verb,
     "name: string, help: string, handler: fun(words: string, player: integer?): string?", NULL,
     "Adds a console verb for everyone"},
    {"tint", tint,
     "tint: string, color: fun(temperature: number, moisture: number): number, number, number",
     NULL, "Colours a tint by the climate, in place of its JSON"},
    {"after", after, "seconds: number, timer: string, entity: integer?", "integer",
     "Starts a timer; removing the entity that it returns cancels it"},
    {"store", store, "key: string, value: any", NULL, "Writes to the pack's saved table"},
    {"recall", recall, "key: string", "any", "Reads from the pack's saved table"},
    {"now", now, "", "integer", "The tick"},
    {"sound", sound, "sound: string, entity: integer", NULL, "Plays a sound event at an entity"},
    {"tell", tell, "player: integer, text: string", NULL,
     "Shows a line under a player's crosshair"},
    {0},
};

int script_api_open(lua_State *lua) {
    lua_newtable(lua);
    for (const ScriptFunction *each = script_functions; each->name; each++) {
        lua_pushcfunction(lua, each->run);
        lua_setfield(lua, -2, each->name);
    }
    VERB_EACH (each, verb_lists) {
        if (each->outside_world)
            continue;
        lua_pushlightuserdata(lua, (void *)each);
        lua_pushcclosure(lua, run_verb, 1);
        lua_setfield(lua, -2, each->name);
    }
    lua_setglobal(lua, "perigee");
    return 0;
}
