// The verbs about power, air, fluid and conduits.
#include "console/verbs.h"

#include "rules/air/ducts.h"
#include "rules/blasts/blasts.h"
#include "rules/fluids/fluids.h"
#include "rules/power/power.h"
#include "rules/scanner/scanner.h"

static const char *const set_word[] = {"get", "set", NULL};

#define FLUID_ARGUMENT_FIELDS(X, S)                                \
    X(S, ENTITY, entity, "The holder", PLAIN)                      \
    X(S, CHOICE, word, "The word set", .choices = set_word)        \
    X(S, NAME, fluid, "All that it will hold", .kind = KIND_FLUID) \
    X(S, INT, cells, "How much", RANGE(0, HOLDER_CELL_LIMIT))
ARGUMENTS(FluidArgument, fluid_argument, FLUID_ARGUMENT_FIELDS, .cells = -1);

static void add_amounts(const Sim *sim, Json *result, const char *key, NameKind kind,
                        Amounts amounts) {
    json_object_object_add(result, key, amounts_to_json(&amounts, &sim->content->names[kind]));
}

// It serves the commands too, whose first field is also the cell.
static ANSWER(answer_air) {
    const Sim *sim = console->sim;
    Int3 cell = *(const Int3 *)arguments;
    Mixture air = air_at(sim, cell);
    json_add_hundredths(result, "kpa", mixture_kpa(sim->content, &air, CELL_LITRES));
    json_add_hundredths(result, "kelvin",
                        amounts_total(&air) ? mixture_kelvin(sim->content, &air)
                                            : sim->kind->outside_kelvin);
    add_amounts(sim, result, "gases", KIND_GAS, air);
    json_add_int(result, "room_cells", (int64_t)(air_room(sim, cell).litres / CELL_LITRES));
    return true;
}

static ANSWER(answer_air_total) {
    Sim *sim = console->sim;
    Mixture rooms = air_in_rooms(sim), held = ducts_total(sim);
    amounts_add(&held, &rooms, 1);
    add_amounts(sim, result, "held", KIND_GAS, held);
    add_amounts(sim, result, "rooms", KIND_GAS, rooms);
    add_amounts(sim, result, "vented", KIND_GAS, air_vented(sim));
    return true;
}

static ANSWER(answer_fluid) {
    const FluidArgument *given = arguments;
    Sim *sim = console->sim;
    EntityRef entity;
    if (!sim_require(sim, given->entity, &entity, error))
        return false;
    if (!fluid_holder_of(sim->entities, entity))
        return error_set(error, "%s holds no fluid", sim_title(sim, entity));
    if (given->word ? given->cells < 0 : given->fluid != 0)
        return error_set(error, "usage: fluid E set FLUID N");
    if (given->word &&
        !submit_fluid_set(sim, (FluidSet){entity.id, given->fluid, given->cells}, NULL, error))
        return false;
    entity = sim_find(sim, given->entity); // a script may have answered
    const FluidHolder *holder = fluid_holder_of(sim->entities, entity);
    json_add_int(result, "capacity", holder ? holder->pipes * PIPE_CELLS : 0);
    add_amounts(sim, result, "cells", KIND_FLUID, fluids_held(sim, entity));
    return true;
}

static ANSWER(answer_fluid_total) {
    add_amounts(console->sim, result, "cells", KIND_FLUID, fluids_total(console->sim));
    add_amounts(console->sim, result, "spilled", KIND_FLUID, fluids_spilled(console->sim));
    return true;
}

static ANSWER(answer_scan) {
    Readings *readings = NEW(Readings);
    scanner_read(console->sim, *(const Int3 *)arguments, readings);
    Json *conduits = json_object_new_array();
    for (const Reading *reading = readings->items + 1; reading < readings->items + readings->count;
         reading++) {
        Json *each = fields_to_json(&reading_fields, reading, fields_all(&reading_fields),
                                    console->sim->content->names);
        json_object_object_del(each, "flows");
        if (!reading->flows)
            json_object_object_del(each, "towards");
        json_object_array_add(conduits, each);
    }
    json_add_text(result, "air", readings->items->contents.bytes);
    json_object_object_add(result, "conduits", conduits);
    free(readings);
    return true;
}

static ANSWER(answer_power) {
    EntityRef entity;
    if (!sim_require(console->sim, ((const WhoArgument *)arguments)->entity, &entity, error))
        return false;
    json_add_bool(result, "powered", power_is_live(console->sim, entity));
    return true;
}

const Verb station_verbs[] = {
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
    {0},
};
