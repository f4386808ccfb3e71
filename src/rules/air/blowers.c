// Moves gas among rooms, pipes and holders.
#include "rules/air/devices.h"

#include "rules/power/power.h"

// Machines leave alone differences and amounts smaller than these, so that the air can rest.
#define SLACK_KPA 0.5
#define SLACK_SHARE 0.001
enum { SLACK_MILLIMOLES = 8 };
#define OUTSIDE_LITRES 1e12

// Where gas is taken from or put.
typedef struct {
    Int3 cell;
    EntityRef holder; // or else
    Mesh *mesh;       // or else the room around the cell
    Mixture mixture;
    double litres, kpa; // no litres means that there is no such place
    bool outside, leaks;
} Reservoir;

static Tie tie_of(Sim *sim, EntityRef entity, BlowerEnd end) {
    return end < END_PIPE ? (Tie){0}
                          : conduits_port(sim, entity, MEDIUM_GAS, (PortKind)(end - END_PIPE));
}

static void measure_room(const Sim *sim, Reservoir *place) {
    RoomAir room = air_room(sim, place->cell);
    place->leaks = room.leaks;
    place->outside = room.leaks && room.litres == 0;
    place->litres = place->outside ? OUTSIDE_LITRES : room.litres;
    Mixture cell = place->outside ? air_at(sim, place->cell) : (Mixture){0};
    place->mixture =
        place->outside ? mixture_scaled(&cell, OUTSIDE_LITRES / CELL_LITRES) : room.mixture;
}

static Reservoir reservoir_of(Sim *sim, EntityRef entity, BlowerEnd end) {
    Reservoir place = {.cell = sim_cell(sim, entity), .mesh = tie_of(sim, entity, end).mesh};
    const GasHolder *own = gas_holder_of(sim->entities, entity);
    if (end == END_ROOM) {
        measure_room(sim, &place);
    } else if (end == END_SELF && own) {
        place.holder = entity;
        place.mixture = ducts_held(sim, entity);
        place.litres = own->litres;
    } else if (place.mesh) {
        place.mixture = ducts_in_pipes(sim, place.mesh);
        place.litres = place.mesh->litres;
    }
    place.kpa = place.litres > 0 ? mixture_kpa(sim->content, &place.mixture, place.litres) : 0;
    return place;
}

static void add(Sim *sim, const Reservoir *place, const Mixture *mixture, int64_t times) {
    if (mixture_is_empty(mixture))
        return;
    if (place->holder.slot || place->mesh)
        ducts_add(sim, place->mesh ? pipe_air_holder(sim, place->mesh) : place->holder, mixture,
                  times);
    else if (times > 0)
        air_put(sim, place->cell, mixture);
    else
        air_take(sim, place->cell, mixture);
}

// What one stroke would take with nothing in its way. Gases are picked out of the blower's own
// cell, and not out of the whole room.
static Mixture intake_of(const Sim *sim, const Blower *blower, const Reservoir *from) {
    bool picks = blower->only.count, local = picks && blower->from == END_ROOM;
    Mixture there = local ? air_at(sim, from->cell) : from->mixture;
    if (picks)
        there = mixture_only(sim->content, &there, &blower->only);
    if (amounts_total(&there) < SLACK_MILLIMOLES)
        return (Mixture){0};
    return mixture_scaled(
        &there, MIN(blower->litres * STROKE_SECONDS / (local ? CELL_LITRES : from->litres), 1));
}

// Cuts the two down until the second is that share of the moles.
static void balance(Mixture *main, Mixture *side, double share) {
    double a = (double)amounts_total(main), b = (double)amounts_total(side);
    double total = MIN(share < 1 ? a / (1 - share) : INFINITY, b / share);
    *main = mixture_scaled(main, a > 0 ? MIN(total * (1 - share) / a, 1) : 0);
    *side = mixture_scaled(side, b > 0 ? MIN(total * share / b, 1) : 0);
}

static void blow(Sim *sim, EntityRef entity, Blower blower) {
    Reservoir to = reservoir_of(sim, entity, (BlowerEnd)blower.to);
    if (to.litres == 0 || to.kpa + SLACK_KPA > blower.up_to_kpa || (blower.lockout && to.leaks))
        return;
    Reservoir from = reservoir_of(sim, entity, (BlowerEnd)blower.from), side = {0};
    if (from.litres == 0 || blower.from == blower.to || (from.mesh && from.mesh == to.mesh) ||
        (blower.passive && from.kpa < to.kpa + SLACK_KPA))
        return;
    Mixture taken = intake_of(sim, &blower, &from), blended = {0};
    if (blower.side_share > 0) {
        side = reservoir_of(sim, entity, END_SIDE);
        if (side.mesh && side.mesh != from.mesh)
            blended =
                mixture_scaled(&side.mixture, MIN(blower.litres * STROKE_SECONDS / side.litres, 1));
        balance(&taken, &blended, blower.side_share);
    }
    double level = (from.kpa * from.litres + to.kpa * to.litres) / (from.litres + to.litres);
    double room = MIN(blower.up_to_kpa, blower.passive ? level : INFINITY) - to.kpa;
    double rise = mixture_kpa(sim->content, &taken, to.litres) +
                  mixture_kpa(sim->content, &blended, to.litres);
    if (!amounts_total(&taken) && !amounts_total(&blended))
        return;
    double share = rise > room ? MAX(room, 0) / MAX(rise, 1e-30) : 1;
    taken = mixture_scaled(&taken, share);
    blended = mixture_scaled(&blended, share);
    if (blower.from == END_ROOM && !blower.only.count && !from.outside)
        taken =
            air_draw(sim, from.cell,
                     (double)amounts_total(&taken) / (double)MAX(amounts_total(&from.mixture), 1));
    else
        add(sim, &from, &taken, -1);
    add(sim, &side, &blended, -1);
    amounts_add(&taken, &blended, 1);
    add(sim, &to, &taken, 1);
}

static void share_with_pipe(Sim *sim, EntityRef entity) {
    Reservoir own = reservoir_of(sim, entity, END_SELF),
              pipes = reservoir_of(sim, entity, END_PIPE);
    if (!pipes.mesh)
        return;
    amounts_add(&pipes.mixture, &own.mixture, 1);
    Mixture gain = mixture_scaled(&pipes.mixture, own.litres / (own.litres + pipes.litres));
    amounts_add(&gain, &own.mixture, -1);
    double smaller = MIN(own.litres, pipes.litres) / (own.litres + pipes.litres);
    bool differs = false;
    for (int i = 0; i < AMOUNT_LIMIT; i++) {
        int64_t whole = i == HEAT ? pipes.mixture.of[HEAT] : amounts_total(&pipes.mixture);
        differs |=
            (double)llabs(gain.of[i]) > (double)whole * smaller * SLACK_SHARE + SLACK_MILLIMOLES;
    }
    if (differs) {
        add(sim, &own, &gain, 1);
        add(sim, &pipes, &gain, -1);
    }
}

static bool is_blowing(const Sim *sim, EntityRef entity) {
    return blower_of(sim->entities, entity)->on && entity.slot->space_handle &&
           power_allows(sim, entity);
}

void blowers_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &gas_holder_fields); cursor_next(&each);)
        if (gas_holder_of(sim->entities, each.entity)->joined)
            share_with_pipe(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &blower_fields); cursor_next(&each);)
        if (is_blowing(sim, each.entity))
            blow(sim, each.entity, *blower_of(sim->entities, each.entity));
}

void ducts_ends(Sim *sim, const Mesh *mesh, PieceNumbers *sources, PieceNumbers *sinks) {
    for (Cursor each = entities_with(sim->entities, &blower_fields); cursor_next(&each);) {
        if (!is_blowing(sim, each.entity))
            continue;
        const Blower *blower = blower_of(sim->entities, each.entity);
        Tie to = tie_of(sim, each.entity, (BlowerEnd)blower->to);
        Tie from = tie_of(sim, each.entity, (BlowerEnd)blower->from);
        if (to.mesh == mesh)
            VEC_PUSH(sources, to.index);
        if (from.mesh == mesh)
            VEC_PUSH(sinks, from.index);
    }
}
