// Air that rushes through an opening draws loose things to it, and blows them out beyond.
#include "rules/air/rooms.h"

#include "rules/items/items.h"
#include "sim/events.h"
#include "sim/walking.h"

// In blocks: how far it is felt before the opening and after it, and where it has half its speed.
enum { WIND_REACH = 7 };
#define JET_REACH 2.5
#define HALF_DISTANCE 2.0
// Blocks a second: less moves nothing.
#define FAINTEST_WIND 0.6
// As a multiple of that of standard air into a vacuum.
#define STRONGEST_WIND 2.0

static void announce(Sim *sim, Room *owner, Opening opening, double speed) {
    if (sim->state.tick < owner->quiet_until)
        return;
    owner->quiet_until = sim->state.tick + TICKS_PER_SECOND;
    Vec3 position = cell_middle(opening.cell);
    sim_sound_named(sim, "air/rush", position);
    sim_emit(sim, &burst_fields, &(Burst){BURST_GUST, position, opening.face, speed, 0});
}

// Towards the opening, or if it is in line with that and at it or past it, straight on through.
static void blow_on(Sim *sim, EntityRef entity, const Room *from, Opening opening, double speed) {
    Vec3 middle = vec3_add(place_of(sim->entities, entity)->position, vec3(0, 0.1, 0));
    Vec3 way = vec3_sub(cell_middle(opening.cell), middle);
    Axis axis = face_axis(opening.face);
    double distance = sqrt(vec3_dot(way, way)), before = way.on[axis] * face_sign(opening.face);
    double felt = speed * HALF_DISTANCE / (HALF_DISTANCE + distance);
    bool in_jet =
        before < 0.5 && before > -JET_REACH && distance * distance - before * before < 0.5;
    if (felt < FAINTEST_WIND || (!in_jet && air_room_at(sim->air, vec3_cell(middle)) != from))
        return;
    if (in_jet)
        way.on[axis] = face_sign(opening.face);
    items_loosen(sim, entity);
    walking_carry(sim, entity, vec3_scale(way, felt / sqrt(vec3_dot(way, way))));
}

void wind_blow(Sim *sim, Room *owner, const Room *from, Opening opening, double kpa) {
    Mixture standard = mixture_standard(sim->content, sim->kind);
    double speed =
        sim->kind->wind *
        MIN(kpa / MAX(mixture_kpa(sim->content, &standard, CELL_LITRES), 1), STRONGEST_WIND);
    if (speed < FAINTEST_WIND)
        return;
    announce(sim, owner, opening, speed);
    items_find_loose(sim, cells_around(opening.cell, WIND_REACH), &sim->scratch);
    VEC_EACH (id, &sim->scratch)
        blow_on(sim, sim_find(sim, *id), from, opening, speed);
}
