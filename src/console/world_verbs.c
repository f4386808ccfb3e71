// The verbs about the worlds of a save.
#include "console/verbs.h"

#include "sim/worlds.h"
#include "store/ferry.h"
#include "store/genesis.h"

#define WORLD_ARGUMENT_FIELDS(X, S) X(S, TEXT, world, "Its name", PLAIN)
ARGUMENTS(WorldArgument, world_argument, WORLD_ARGUMENT_FIELDS, .world = {""});

#define FOUNDING_ARGUMENT_FIELDS(X, S) \
    WORLD_ARGUMENT_FIELDS(X, S) X(S, NAME, kind, "Its definition", .kind = KIND_WORLD)
ARGUMENTS(FoundingArgument, founding_argument, FOUNDING_ARGUMENT_FIELDS, .kind = 0);

#define TRIP_ARGUMENT_FIELDS(X, S) \
    X(S, ENTITY, entity, "What goes", PLAIN) WORLD_ARGUMENT_FIELDS(X, S)
ARGUMENTS(TripArgument, trip_argument, TRIP_ARGUMENT_FIELDS, .entity = 0);

static bool name_world(const Sim *sim, Json *result) {
    if (sim)
        json_add_text(result, "world", world_name(sim));
    return sim != NULL;
}

static ANSWER(answer_worlds) {
    Json *worlds = json_object_new_object();
    VEC_EACH (each, worlds_of(console->sim))
        json_add_text(worlds, world_name(*each),
                      content_name((*each)->content, KIND_WORLD, (*each)->state.kind));
    VEC_EACH (name, &console->sim->worlds->dormant)
        json_object_object_add(worlds, *name, NULL);
    json_object_object_add(result, "worlds", worlds);
    return name_world(console->sim, result);
}

static bool send_abroad(const Console *console, EntityId entity, Slice world, Json *result,
                        Error *error) {
    bool ok = ferry_send_abroad(console->sim, entity, world, error);
    if (ok)
        json_object_object_add(result, "world", json_slice(world));
    return ok;
}

// A player's console is always in the world that they are, so they go there.
static ANSWER(answer_world) {
    Slice name = slice_of(((const WorldArgument *)arguments)->world.bytes);
    if (console->player && ferry_goes_abroad(console->sim, name))
        return send_abroad(console, console->player, name, result, error);
    Sim *sim = console->player && worlds_find(console->sim, name) != console->sim
                   ? ferry_send(console->sim, console->player, name, error)
                   : genesis_require(console->sim, name, error);
    console->sim = sim ? sim : console->sim;
    return name_world(sim, result);
}

static ANSWER(answer_world_new) {
    const FoundingArgument *given = arguments;
    if (!given->kind)
        return error_set(error, "the kind of world has no name");
    return name_world(genesis_add(console->sim, slice_of(given->world.bytes), given->kind, error),
                      result);
}

static ANSWER(answer_travel) {
    const TripArgument *trip = arguments;
    Slice name = slice_of(trip->world.bytes);
    if (ferry_goes_abroad(console->sim, name))
        return send_abroad(console, trip->entity, name, result, error);
    const Sim *sim = ferry_send(console->sim, trip->entity, name, error);
    EntityRef entity = sim ? sim_find(sim, trip->entity) : (EntityRef){0};
    if (entity.slot)
        json_object_object_add(result, "cell", json_int3(sim_cell(sim, entity)));
    return name_world(sim, result);
}

const Verb world_verbs[] = {
    {"worlds", "", "The worlds of the save, and their kinds", &no_arguments_fields,
     .for_players = true, .outside_world = true, .answer = answer_worlds},
    {"world", "WORLD", "Switch to a world, making it if it is a kind", &world_argument_fields,
     .outside_world = true, .answer = answer_world},
    {"world_new", "WORLD KIND", "Make another world", &founding_argument_fields,
     .outside_world = true, .answer = answer_world_new},
    {"travel", "E WORLD", "Send an entity, and what is in it, to a world", &trip_argument_fields,
     .outside_world = true, .answer = answer_travel},
    {0},
};
