#include "console/scripts.h"

#include "console/script_pack.h"
#include "rules/minds/spawning.h"
#include "sim/events.h"
#include "sim/worlds.h"

#include <stdio.h>

// Handlers that keep causing each other's events are cut off after this many in a row.
enum { EVENT_LIMIT = 20000 };

// An event that has happened, and that its handlers have yet to hear of.
typedef struct {
    const FieldTable *type;
    Json *details;
    Fired fired;      // if that is its type; of a spawning, only the entity
    NameId archetype; // of that entity, which may be gone by then
} Pending;

typedef struct {
    ScriptHost host;
    Sim *sim;
    VEC(ScriptPack *) packs;
    VEC(Pending) pending;
    EntityIds due;
    Buffer reply;
} Scripts;

// One call of a handler. Its arguments are the items of a JSON list.
typedef struct {
    int function;
    Json *arguments;
    Buffer *reply; // for text that it returns, or NULL
} Invocation;

static int invoke(lua_State *lua) {
    const Invocation *invocation = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, invocation->function);
    size_t count = json_object_array_length(invocation->arguments);
    for (size_t i = 0; i < count; i++)
        sandbox_push(lua, json_object_array_get_idx(invocation->arguments, i));
    lua_call(lua, (int)count, 1);
    if (invocation->reply && lua_isstring(lua, -1))
        buffer_print(invocation->reply, "%.4000s", lua_tostring(lua, -1));
    return 0;
}

static void turn_off(ScriptPack *pack, Handler *handler, const Error *cause) {
    handler->off = true;
    Outage outage = {.handler = (int32_t)(handler - pack->handlers.items)};
    snprintf(outage.pack.bytes, sizeof outage.pack.bytes, "%s", pack->name);
    EntityRef note = sim_spawn_named(pack->sim, "script_note", vec3(0, 0, 0));
    if (note.slot)
        *outage_add(pack->sim->entities, note) = outage;
    bool placed = strstr(cause->message, ".lua:") != NULL;
    char *message = string_format("pack %s: %s%s%s; that handler is now off", pack->name,
                                  placed ? "" : handler->place, placed ? "" : ": ", cause->message);
    log_line("%s", message);
    sim_emit(pack->sim, &script_failed_fields, &(ScriptFailed){slice_of(message)});
    free(message);
}

// It releases the arguments; nothing, an entity 0, is nil.
static void run_handler(ScriptPack *pack, Handler *handler, Json *first, Json *second,
                        Buffer *reply) {
    Invocation invocation = {handler->function, json_object_new_array(), reply};
    json_object_array_add(invocation.arguments, first);
    json_object_array_add(invocation.arguments, second);
    Error error;
    Meter *meter = pack->sim->worlds->meter;
    if (meter)
        meter->script_begins(meter);
    if (!handler->off && !sandbox_run(&pack->sandbox, invoke, &invocation, &error))
        turn_off(pack, handler, &error);
    if (meter)
        meter->script_ends(meter, pack->name);
    json_object_put(invocation.arguments);
}

static Json *entity_or_nil(EntityId id) {
    return id ? json_object_new_uint64(id) : NULL;
}

static bool wants(const Sim *sim, const Handler *handler, const Pending *event) {
    if (handler->kind == HANDLER_MACHINE)
        return !handler->off && event->type == &fired_fields &&
               handler->event == event->fired.event &&
               archetype_has_tag(&sim->content->archetypes[event->archetype], handler->tag);
    return !handler->off && handler->kind == HANDLER_EVENT &&
           strcmp(handler->name, event->type->name) == 0 &&
           (!handler->tag ||
            archetype_has_tag(&sim->content->archetypes[event->archetype], handler->tag));
}

static void note_event(Observer *self, const FieldTable *type, const void *details) {
    Scripts *scripts = (Scripts *)self;
    Pending event = {.type = type};
    if (type == &fired_fields)
        event.fired = *(const Fired *)details;
    else if (type == &spawned_fields)
        event.fired.entity = ((const Spawned *)details)->entity;
    const EntitySlot *slot = sim_find(scripts->sim, event.fired.entity).slot;
    event.archetype = slot ? slot->archetype : 0;
    bool wanted = false;
    VEC_EACH (pack, &scripts->packs)
        VEC_EACH (handler, &(*pack)->handlers)
            wanted |= wants(scripts->sim, handler, &event);
    if (!wanted)
        return;
    event.details = fields_to_json(type, details, fields_all(type), scripts->sim->content->names);
    VEC_PUSH(&scripts->pending, event);
}

// Another handler may have removed it already.
static void run_spawn_handler(ScriptPack *pack, Handler *handler, const Pending *event) {
    if (sim_find(pack->sim, event->fired.entity).slot)
        run_handler(pack, handler, entity_or_nil(event->fired.entity),
                    spawning_attributes(pack->sim->content, event->archetype), NULL);
}

static void deliver(Scripts *scripts, Pending event, bool flooding) {
    VEC_EACH (pack, &scripts->packs) {
        VEC_EACH (handler, &(*pack)->handlers) {
            size_t before = scripts->pending.count;
            if (!wants(scripts->sim, handler, &event))
                continue;
            if (handler->kind == HANDLER_MACHINE)
                run_handler(*pack, handler, entity_or_nil(event.fired.entity),
                            entity_or_nil(event.fired.actor), NULL);
            else if (event.type == &spawned_fields)
                run_spawn_handler(*pack, handler, &event);
            else
                run_handler(*pack, handler, json_object_get(event.details), NULL, NULL);
            if (flooding && scripts->pending.count > before && !handler->off)
                turn_off(*pack, handler, &(Error){"it keeps causing the events that it answers"});
        }
    }
}

// The alarms of a pack that is missing wait for it.
static void ring_alarms(Scripts *scripts) {
    Sim *sim = scripts->sim;
    scripts->due.count = 0;
    for (Cursor each = entities_with(sim->entities, &alarm_fields); cursor_next(&each);)
        if (alarm_of(sim->entities, each.entity)->due <= sim->state.tick)
            VEC_PUSH(&scripts->due, each.entity.id);
    VEC_EACH (id, &scripts->due) {
        const Alarm *set = alarm_of(sim->entities, sim_find(sim, *id));
        Alarm alarm = set ? *set : (Alarm){0};
        VEC_EACH (pack, &scripts->packs) {
            VEC_EACH (handler, &(*pack)->handlers) {
                if (handler->kind != HANDLER_TIMER || strcmp(handler->name, alarm.key.bytes) != 0)
                    continue;
                sim_remove(sim, *id);
                run_handler(*pack, handler, entity_or_nil(alarm.subject), NULL, NULL);
            }
        }
    }
}

static void settle(ScriptHost *host, bool ticked) {
    Scripts *scripts = (Scripts *)host;
    if (ticked)
        ring_alarms(scripts);
    for (size_t i = 0, first_wave = scripts->pending.count; i < scripts->pending.count; i++) {
        deliver(scripts, scripts->pending.items[i],
                scripts->pending.count > first_wave + EVENT_LIMIT);
        json_object_put(scripts->pending.items[i].details);
    }
    scripts->pending.count = 0;
}

// The last pack's, if several have it.
static Handler *find_verb(const Sim *sim, Slice name, ScriptPack **owner) {
    const Scripts *scripts = (const Scripts *)sim->scripts;
    Handler *found = NULL;
    for (size_t i = 0; scripts && i < scripts->packs.count; i++) {
        VEC_EACH (handler, &scripts->packs.items[i]->handlers) {
            if (handler->kind == HANDLER_VERB && text_is(name, handler->name)) {
                found = handler;
                *owner = scripts->packs.items[i];
            }
        }
    }
    return found;
}

// A verb that fails may have changed the world first, so the command succeeds and is recorded.
static bool call(ScriptHost *host, Slice verb, EntityId caller, Slice words, Error *error) {
    Scripts *scripts = (Scripts *)host;
    ScriptPack *pack = NULL;
    Handler *handler = find_verb(scripts->sim, verb, &pack);
    if (!handler || handler->off)
        return error_set(error, "the verb \"%.*s\" is %s", SLICE_PRINT(verb),
                         handler ? "off, since it failed" : "in no pack");
    scripts->reply.count = 0;
    buffer_print(&scripts->reply, "%s", "");
    run_handler(pack, handler, json_slice(words), entity_or_nil(caller), &scripts->reply);
    return true;
}

static void destroy(ScriptHost *host) {
    Scripts *scripts = (Scripts *)host;
    VEC_EACH (pack, &scripts->packs) {
        sandbox_close(&(*pack)->sandbox);
        VEC_EACH (handler, &(*pack)->handlers) {
            free(handler->name);
            free(handler->summary);
            free(handler->place);
        }
        VEC_FREE(&(*pack)->handlers);
        table_free(&(*pack)->memos);
        free(*pack);
    }
    VEC_FREE(&scripts->packs);
    VEC_FREE(&scripts->pending);
    VEC_FREE(&scripts->due);
    VEC_FREE(&scripts->reply);
    free(scripts);
}

static ScriptPack *pack_named(Scripts *scripts, const char *name) {
    VEC_EACH (pack, &scripts->packs)
        if (strcmp((*pack)->name, name) == 0)
            return *pack;
    Sim *sim = scripts->sim;
    ScriptPack *pack = NEW(ScriptPack);
    sandbox_open(&pack->sandbox);
    pack->sim = sim;
    pack->name = name;
    if (!sandbox_run(&pack->sandbox, script_api_open, NULL, &(Error){""}))
        abort(); // it runs nothing of the pack's
    for (Cursor each = entities_with(sim->entities, &memo_fields); cursor_next(&each);) {
        const Memo *memo = memo_of(sim->entities, each.entity);
        if (memo)
            table_set_number(&pack->memos, names_key(slice_of(memo->key.bytes)), each.entity.id);
    }
    VEC_PUSH(&scripts->packs, pack);
    return pack;
}

static int load_file(lua_State *lua) {
    const PackFile *file = lua_touserdata(lua, 1);
    Slice text = text_without_byte_order_mark(buffer_slice(&file->bytes));
    // Only text: Lua does not check compiled code.
    if (luaL_loadbufferx(lua, text.bytes, text.size, lua_pushfstring(lua, "@%s", file->path),
                         "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 0);
    return 0;
}

static void recall_outages(ScriptPack *pack) {
    Entities *entities = pack->sim->entities;
    for (Cursor each = entities_with(entities, &outage_fields); cursor_next(&each);) {
        const Outage *outage = outage_of(entities, each.entity);
        if (outage && !strcmp(outage->pack.bytes, pack->name) &&
            (size_t)outage->handler < pack->handlers.count)
            pack->handlers.items[outage->handler].off = true;
    }
}

bool scripts_attach(Sim *sim, Error *error) {
    Scripts *scripts = NEW(Scripts);
    *scripts = (Scripts){.host = {{.event = note_event}, scripts_attach, settle, call, destroy},
                         .sim = sim};
    VEC_EACH (file, &sim->content->files) {
        if (pack_file_name(file, "scripts").size &&
            !sandbox_run(&pack_named(scripts, file->pack)->sandbox, load_file, file, error)) {
            destroy(&scripts->host);
            return error_prefix(error, "pack %s: ", file->pack);
        }
    }
    VEC_EACH (pack, &scripts->packs) {
        (*pack)->sandbox.sealed = true;
        (*pack)->sandbox.random = &sim->state.random;
        recall_outages(*pack);
    }
    sim->scripts = &scripts->host;
    sim_observe(sim, &scripts->host.observer);
    return true;
}

bool scripts_have_verb(const Sim *sim, Slice name, bool *for_players) {
    const Handler *handler = find_verb(sim, name, &(ScriptPack *){NULL});
    *for_players = handler && handler->for_players;
    return handler != NULL;
}

void scripts_offer_verbs(const Sim *sim, Guess *guess) {
    const Scripts *scripts = (const Scripts *)sim->scripts;
    for (size_t i = 0; scripts && i < scripts->packs.count; i++)
        VEC_EACH (handler, &scripts->packs.items[i]->handlers)
            if (handler->kind == HANDLER_VERB)
                guess_offer(guess, handler->name);
}

void scripts_describe_verbs(const Sim *sim, bool admin, Buffer *out) {
    const Scripts *scripts = (const Scripts *)sim->scripts;
    for (size_t i = 0; scripts && i < scripts->packs.count; i++)
        VEC_EACH (handler, &scripts->packs.items[i]->handlers)
            if (handler->kind == HANDLER_VERB && (admin || handler->for_players))
                buffer_print(out, "%-34s %s\n", handler->name, handler->summary);
}

const char *scripts_reply(const Sim *sim) {
    return ((const Scripts *)sim->scripts)->reply.items;
}
