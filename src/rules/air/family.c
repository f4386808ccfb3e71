// How air joins the simulation: its step, its commands, and filling a new map.
#include "rules/air/rooms.h"

DEFINE_MARKER(seal);
DEFINE_FIELDS(Atmosphere, atmosphere, ATMOSPHERE_FIELDS, .kelvin = 293.15);
DEFINE_FIELDS(Ledger, ledger, LEDGER_FIELDS, .vented = {{0}});

static void step(Sim *sim) {
    Air *air = sim->air;
    if (sim->state.tick % TICKS_PER_STEP || air->changed + 1 < ++air->step)
        return;
    rooms_sort(air);
    VEC_EACH (room, &air->rooms)
        if ((*room)->is_gate)
            gate_pass(sim, *room);
    VEC_EACH (each, &air->rooms) {
        Room *room = *each;
        if (room->changed + 1 < air->step)
            continue;
        room_burn(sim, room);
        room_stir(sim, room);
        if (!room->is_gate && room->openings.count)
            room_leak(sim, room);
    }
}

static Mixture for_room(const Room *room, Mixture each) {
    for (int i = 0; i < AMOUNT_LIMIT; i++)
        each.of[i] = MIN(each.of[i], CELL_LIMIT) * room->cells;
    return each;
}

// A doorway starts like the emptiest thing beside it, so that it blows nothing into either side.
static void fill_gate(Sim *sim, Room *gate) {
    Mixture emptiest = mixture_standard(sim->content, sim->kind);
    VEC_EACH (opening, &gate->openings) {
        Mixture beside = air_at(sim, int3_step(opening->cell, opening->face));
        emptiest = amounts_total(&beside) < amounts_total(&emptiest) ? beside : emptiest;
    }
    room_level(sim, gate, for_room(gate, emptiest));
}

static void begin(Sim *sim) {
    Air *air = sim->air;
    rooms_sort(air);
    VEC_EACH (room, &air->rooms)
        room_level(sim, *room, for_room(*room, mixture_standard(sim->content, sim->kind)));
    for (Cursor each = entities_with(sim->entities, &atmosphere_fields); cursor_next(&each);) {
        const Atmosphere *own = atmosphere_of(sim->entities, each.entity);
        Room *room = air_room_at(air, sim_cell(sim, each.entity));
        if (room)
            room_level(sim, room,
                       for_room(room, mixture_at(sim->content, own->gases, own->kelvin)));
        sim_remove(sim, each.entity.id);
    }
    VEC_EACH (room, &air->rooms)
        if ((*room)->is_gate)
            fill_gate(sim, *room);
    for (Cursor each = entities_with(sim->entities, &ledger_fields); cursor_next(&each);)
        ledger_edit(sim->entities, each.entity)->vented = (Amounts){0};
}

static Room *require_room(const Sim *sim, Int3 cell, Error *error) {
    Room *room = air_room_at(sim->air, cell);
    if (!room && air_is_open(sim, cell))
        error_write(error,
                    "%d %d %d is not in a sealed room: it is open to the outside, or to more than "
                    "the limit of %d cells",
                    cell.x, cell.y, cell.z, ROOM_LIMIT);
    else if (!room)
        error_write(error, "%d %d %d is inside an airtight block or a shut door", cell.x, cell.y,
                    cell.z);
    return room;
}

static bool apply_air_fill(Sim *sim, const AirFill *fill, EntityId *result, Error *error) {
    *result = 0;
    Room *room = require_room(sim, fill->cell, error);
    if (!room)
        return false;
    if (air_room(sim, fill->cell).leaks) {
        Int3 hole = int3_step(room->openings.items->cell, room->openings.items->face);
        return error_set(error, "that room is not sealed: it is open to the outside at %d %d %d",
                         hole.x, hole.y, hole.z);
    }
    Mixture air = for_room(room, mixture_standard(sim->content, sim->kind));
    room_give(sim, room, &air);
    return true;
}
DEFINE_COMMAND(AirFill, air_fill, AIR_FILL_FIELDS, .cell = {{0, 0, 0}});

static bool apply_air_add(Sim *sim, const AirAdd *add, EntityId *result, Error *error) {
    *result = 0;
    if (!add->gas)
        return error_set(error, "the gas has no name");
    if (!require_room(sim, add->cell, error))
        return false;
    Amounts gases = {0};
    gases.of[add->gas] = (int64_t)(add->moles * 1000 + 0.5);
    Mixture mixture = mixture_at(sim->content, gases, sim->kind->air_kelvin);
    air_put(sim, add->cell, &mixture);
    return true;
}
DEFINE_COMMAND(AirAdd, air_add, AIR_ADD_FIELDS, .gas = 0);

static bool apply_air_heat(Sim *sim, const AirHeat *heat, EntityId *result, Error *error) {
    *result = 0;
    if (!require_room(sim, heat->cell, error))
        return false;
    air_heat_cell(sim, heat->cell, heat->kelvin);
    return true;
}
DEFINE_COMMAND(AirHeat, air_heat, AIR_HEAT_FIELDS, .kelvin = 0);

const Family air_family = {
    .components =
        (const FieldTable *const[]){&seal_fields, &atmosphere_fields, &ledger_fields, NULL},
    .commands =
        (const CommandType *const[]){&air_fill_command, &air_add_command, &air_heat_command, NULL},
    .bulks = (const BulkKind *const[]){&air_bulk, NULL},
    .changed = walls_note_seal,
    .removing = walls_forget_seal,
    .begin = begin,
    .step = step,
    .settle = rooms_settle,
    .destroy = air_destroy,
};
