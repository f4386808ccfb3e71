// Moves air between rooms, and between a room and the outside. It goes by their mean pressures, so
// one face can pass several cells' worth in a step.
#include "rules/air/rooms.h"

// A room with a hole is let go when it is this near to the outside, in pressure and in each gas.
#define OUTSIDE_KPA 2.0
enum { OUTSIDE_MILLIMOLES = 800 };
// The share of a cell that an open face swaps in a step, as within a room.
#define MIXING_SHARE 0.125
// No more of a hole's faces than this blow, however many there are.
enum { GUST_LIMIT = 12 };

// One side of an opening: a room, or the outside if that is NULL.
typedef struct {
    Room *room;
    double kpa, faces;
} Side;

static Side side_of(const Sim *sim, Room *room, double faces) {
    if (room)
        return (Side){room, room_kpa(sim, room), faces};
    Mixture outside = mixture_outside(sim->content, sim->kind);
    return (Side){NULL, mixture_kpa(sim->content, &outside, CELL_LITRES), faces};
}

static double inverse_cells(Side side) {
    return side.room ? 1 / (double)side.room->cells : 0;
}

static Mixture take_cells(Sim *sim, Side side, double cells) {
    if (side.room)
        return room_take(sim, side.room, cells * inverse_cells(side));
    Mixture outside = mixture_outside(sim->content, sim->kind);
    outside = mixture_scaled(&outside, cells);
    air_vent(sim, &outside, -1);
    return outside;
}

static void give(Sim *sim, Side side, const Mixture *mixture) {
    if (side.room)
        room_give(sim, side.room, mixture);
    else
        air_vent(sim, mixture, 1);
}

// From the higher pressure to the lower, and never past where they meet.
static void rush(Sim *sim, Side a, Side b) {
    Side high = a.kpa > b.kpa ? a : b, low = a.kpa > b.kpa ? b : a;
    if (high.kpa - low.kpa <= EVEN_KPA)
        return;
    double width = MIN(a.faces, b.faces) * sim->kind->air_flow * STEP_SECONDS;
    double cells = MIN(width, 1 / (inverse_cells(a) + inverse_cells(b)));
    Mixture moved = take_cells(sim, high, cells * (high.kpa - low.kpa) / high.kpa);
    give(sim, low, &moved);
}

static void blow(Sim *sim, Room *owner, Side from, const Room *through, bool outwards, double kpa) {
    size_t every = owner->openings.count / GUST_LIMIT + 1, seen = 0;
    VEC_EACH (opening, &owner->openings) {
        Int3 beyond = int3_step(opening->cell, opening->face);
        if (air_room_at(sim->air, beyond) == through && seen++ % every == 0)
            wind_blow(sim, owner, from.room,
                      outwards ? *opening : (Opening){beyond, face_opposite(opening->face)}, kpa);
    }
}

static bool is_like_outside(const Sim *sim, Side inside, Side outside) {
    bool alike = fabs(inside.kpa - outside.kpa) < OUTSIDE_KPA;
    for (NameId gas = 1; gas < sim->air->width; gas++)
        alike &= llabs(inside.room->total.of[gas] / inside.room->cells -
                       sim->kind->outside.of[gas]) < OUTSIDE_MILLIMOLES;
    return alike;
}

void room_leak(Sim *sim, Room *room) {
    double faces = (double)room->openings.count;
    Side inside = side_of(sim, room, faces), outside = side_of(sim, NULL, faces);
    if (is_like_outside(sim, inside, outside)) {
        room_let_go(sim, room);
        return;
    }
    bool outwards = inside.kpa > outside.kpa;
    blow(sim, room, outwards ? inside : outside, NULL, outwards, fabs(inside.kpa - outside.kpa));
    rush(sim, inside, outside);
    double swapped = MIN(faces, (double)room->cells) * MIXING_SHARE;
    Mixture gone = take_cells(sim, inside, swapped), come = take_cells(sim, outside, swapped);
    give(sim, outside, &gone);
    give(sim, inside, &come);
}

// Cells on either side of a gate's face mix only while they differ markedly. Otherwise every breath
// would keep all the rooms that open doors join awake.
static void mix(Sim *sim, Opening opening) {
    Int3 beyond = int3_step(opening.cell, opening.face);
    Mixture own = air_at(sim, opening.cell), flow = air_at(sim, beyond);
    bool differs = false;
    for (uint32_t i = 0; i < sim->air->width; i++) {
        differs |= llabs(flow.of[i] - own.of[i]) > 2 * (i == HEAT ? EVEN_JOULES : EVEN_MILLIMOLES);
        flow.of[i] = (flow.of[i] - own.of[i]) / 8;
    }
    if (!differs)
        return;
    air_add_to_cell(sim, opening.cell, &flow, 1);
    if (air_room_at(sim->air, beyond))
        air_add_to_cell(sim, beyond, &flow, -1);
    else
        air_vent(sim, &flow, -1);
}

static Room *room_beyond(const Air *air, const Opening *opening) {
    return air_room_at(air, int3_step(opening->cell, opening->face));
}

static bool is_disturbed(const Air *air, const Room *gate) {
    uint64_t last = MAX(gate->changed, air->reshaped);
    VEC_EACH (opening, &gate->openings) {
        const Room *room = room_beyond(air, opening);
        last = MAX(last, room ? room->changed : 0);
    }
    return last + 1 >= air->step;
}

void gate_pass(Sim *sim, Room *gate) {
    if (!gate->openings.count || !is_disturbed(sim->air, gate))
        return;
    Side high = {.kpa = -1}, low = {.kpa = INFINITY};
    VEC_EACH (opening, &gate->openings) {
        Side side = side_of(sim, room_beyond(sim->air, opening), 0);
        high = side.kpa > high.kpa ? side : high;
        low = side.kpa < low.kpa ? side : low;
        high.faces += high.room == side.room;
        low.faces += low.room == side.room;
    }
    if (high.kpa - low.kpa > EVEN_KPA) {
        blow(sim, gate, high, low.room, true, high.kpa - low.kpa);
        rush(sim, high, low);
        high = side_of(sim, high.room, high.faces);
    }
    rush(sim, high, side_of(sim, gate, high.faces));
    VEC_EACH (opening, &gate->openings)
        mix(sim, *opening);
}
