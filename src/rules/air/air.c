// What the rest of the game may ask of the air, and do to it.
#include "rules/air/rooms.h"

// More than this at once is a rush of air, which fills the whole room and not one cell.
enum { PUFF_MILLIMOLES = 25000 };

Mixture air_at(const Sim *sim, Int3 cell) {
    const Strip *strip = air_strip(sim->air, cell);
    int lane = cell.x & (STRIP_CELLS - 1);
    if (strip && strip->rooms[lane])
        return strip_mixture(sim->air, strip, lane);
    return amounts_total(&sim->kind->outside) && air_is_open(sim, cell)
               ? mixture_outside(sim->content, sim->kind)
               : (Mixture){0};
}

RoomAir air_room(const Sim *sim, Int3 cell) {
    const Room *room = air_room_at(sim->air, cell);
    if (!room)
        return (RoomAir){.leaks = air_is_open(sim, cell)};
    return (RoomAir){room->total, (double)room->cells * CELL_LITRES,
                     !room->is_gate && room->openings.count};
}

static bool fits_in_cell(const Sim *sim, Int3 cell, const Mixture *mixture) {
    Mixture there = air_at(sim, cell);
    bool fits = true;
    for (uint32_t i = 0; i < sim->air->width; i++)
        fits &= there.of[i] + mixture->of[i] <= CELL_LIMIT;
    return fits;
}

void air_put(Sim *sim, Int3 cell, const Mixture *mixture) {
    static const Face ways[] = {FACE_TOP,  FACE_BOTTOM, FACE_WEST,
                                FACE_EAST, FACE_NORTH,  FACE_SOUTH};
    if (mixture_is_empty(mixture))
        return;
    Int3 start = cell;
    for (size_t i = 0;
         i < COUNT_OF(ways) && !air_room_at(sim->air, cell) && !air_is_open(sim, cell); i++)
        cell = int3_step(start, ways[i]);
    Room *room = air_room_at(sim->air, cell);
    if (!room)
        air_vent(sim, mixture, 1);
    else if (amounts_total(mixture) <= PUFF_MILLIMOLES && fits_in_cell(sim, cell, mixture))
        air_add_to_cell(sim, cell, mixture, 1);
    else
        room_give(sim, room, mixture);
}

void air_take(Sim *sim, Int3 cell, const Mixture *mixture) {
    if (!air_room_at(sim->air, cell))
        air_vent(sim, mixture, -1);
    else if (!mixture_is_empty(mixture))
        air_add_to_cell(sim, cell, mixture, -1);
}

Mixture air_draw(Sim *sim, Int3 cell, double share) {
    Room *room = air_room_at(sim->air, cell);
    return room ? room_take(sim, room, share) : (Mixture){0};
}

void air_heat_cell(Sim *sim, Int3 cell, double kelvin) {
    if (!air_room_at(sim->air, cell))
        return;
    Mixture there = air_at(sim, cell);
    int64_t heat = mixture_at(sim->content, there, kelvin).of[HEAT];
    air_add_to_cell(sim, cell, &(Mixture){{MIN(heat, CELL_LIMIT) - there.of[HEAT]}}, 1);
}

void air_heat_room(Sim *sim, Int3 cell, int64_t joules) {
    Room *room = air_room_at(sim->air, cell);
    if (room && joules > 0)
        room_give(sim, room, &(Mixture){{joules}});
    else if (room && room->total.of[HEAT])
        room_cool(sim, room, (double)-joules / (double)room->total.of[HEAT]);
}

Mixture air_in_rooms(const Sim *sim) {
    Mixture total = {0};
    for (size_t i = 0; sim->air && i < sim->air->rooms.count; i++)
        amounts_add(&total, &sim->air->rooms.items[i]->total,
                    sim->air->rooms.items[i]->parts.count != 0);
    return total;
}

Mixture air_vented(Sim *sim) {
    Mixture total = {0};
    for (Cursor each = entities_with(sim->entities, &ledger_fields); cursor_next(&each);)
        amounts_add(&total, &ledger_of(sim->entities, each.entity)->vented, 1);
    return total;
}

size_t air_awake_cells(const Sim *sim) {
    size_t cells = 0;
    for (size_t i = 0; sim->air && i < sim->air->rooms.count; i++) {
        const Room *room = sim->air->rooms.items[i];
        cells += room->parts.count && room->changed >= sim->air->step ? (size_t)room->cells : 0;
    }
    return cells;
}
