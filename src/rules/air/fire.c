// Fuel that is hot enough burns, and fiercer flames light the cells beside them.
#include "rules/air/rooms.h"

// A large fire is heard from several places.
enum { PARTS_PER_SOUND = 32 };

static bool may_burn(const Sim *sim, const Room *room, NameId fuel) {
    const Gas *gas = &sim->content->gases[fuel];
    return gas->burns_with &&
           MIN(room->total.of[fuel], room->total.of[gas->burns_with]) >= gas->burn_least;
}

static uint8_t flammable_cells(const Part *part, NameId fuel, const Gas *gas) {
    Lanes enough = (part->strip->values[fuel] >= gas->burn_least) &
                   (part->strip->values[gas->burns_with] >= gas->burn_least);
    uint32_t bits = 0;
    for (int lane = 0; lane < STRIP_CELLS; lane++)
        bits |= (uint32_t)enough[lane] & 1U << lane;
    return (uint8_t)(bits & part->mask);
}

static void light_beside(const Part *part, uint32_t bits) {
    uint32_t west = bits & part->links[FACE_WEST], east = bits & part->links[FACE_EAST];
    part->strip->lit |= (uint8_t)(west >> 1 | east << 1);
    part->beside[FACE_WEST]->lit |= (uint8_t)(west << (STRIP_CELLS - 1));
    part->beside[FACE_EAST]->lit |= (uint8_t)(east >> (STRIP_CELLS - 1));
    for (Face face = FACE_BOTTOM; face < FACE_COUNT; face++)
        part->beside[face]->lit |= (uint8_t)(bits & part->links[face]);
}

// Returns whether any cell is alight.
VECTOR_CLONES static bool light(const Sim *sim, const Room *room, NameId fuel) {
    const Gas *gas = &sim->content->gases[fuel];
    uint32_t any = 0;
    VEC_EACH (part, &room->parts) {
        uint32_t hot = 0, fierce = 0;
        for (uint32_t bits = flammable_cells(part, fuel, gas); bits; bits &= bits - 1) {
            Mixture mixture = strip_mixture(sim->air, part->strip, __builtin_ctz(bits));
            double kelvin = mixture_kelvin(sim->content, &mixture);
            hot |= kelvin > gas->ignites_kelvin ? bits & -bits : 0;
            fierce |= kelvin > gas->spreads_kelvin ? bits & -bits : 0;
        }
        if (!hot)
            continue;
        part->strip->lit |= (uint8_t)hot;
        light_beside(part, hot & fierce);
        any |= hot;
    }
    return any;
}

static void burn_cell(Sim *sim, Int3 cell, Mixture mixture, NameId fuel) {
    const Gas *gas = &sim->content->gases[fuel];
    double fierceness = (mixture_kelvin(sim->content, &mixture) - gas->ignites_kelvin) /
                        MAX(gas->fiercest_kelvin - gas->ignites_kelvin, 1);
    double rate =
        gas->burn_slowest + (gas->burn_fastest - gas->burn_slowest) * CLAMP(fierceness, 0, 1);
    double burnt =
        MIN((double)mixture.of[fuel], (double)mixture.of[gas->burns_with] / gas->burn_needs) *
        MIN(rate * STEP_SECONDS, 1);
    Mixture change = {0};
    change.of[fuel] = -(int64_t)burnt;
    change.of[gas->burns_with] = -(int64_t)((double)(int64_t)burnt * gas->burn_needs);
    change.of[gas->burns_to] = -amounts_total(&change);
    change.of[HEAT] = (int64_t)((double)(int64_t)burnt * gas->burn_joules / 1000);
    change.of[HEAT] = CLAMP(CELL_LIMIT - mixture.of[HEAT], 0, change.of[HEAT]);
    if (change.of[fuel] && mixture.of[gas->burns_to] + change.of[gas->burns_to] <= CELL_LIMIT)
        air_add_to_cell(sim, cell, &change, 1);
}

void room_burn(Sim *sim, Room *room) {
    for (NameId fuel = 1; fuel < sim->air->width; fuel++) {
        if (!may_burn(sim, room, fuel) || !light(sim, room, fuel))
            continue;
        size_t parts = 0;
        VEC_EACH (part, &room->parts) {
            uint32_t bits =
                part->strip->lit & flammable_cells(part, fuel, &sim->content->gases[fuel]);
            part->strip->lit = 0;
            if (bits && parts++ % PARTS_PER_SOUND == 0 && sim->state.tick % TICKS_PER_SECOND == 0)
                sim_sound_named(
                    sim, "air/fire",
                    cell_middle(int3_add(part->first, int3(__builtin_ctz(bits), 0, 0))));
            for (; bits; bits &= bits - 1) {
                int lane = __builtin_ctz(bits);
                burn_cell(sim, int3_add(part->first, int3(lane, 0, 0)),
                          strip_mixture(sim->air, part->strip, lane), fuel);
            }
        }
    }
}
