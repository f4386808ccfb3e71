#include "rules/disposal/disposal.h"

#include "rules/items/items.h"
#include "rules/power/power.h"
#include "sim/walking.h"

// A belt carries what is no higher than this above it.
#define BELT_GRIP 0.15
// How far a parcel that comes out inside a wall looks for room.
enum { EXIT_REACH = 3 };

DEFINE_FIELDS(Outlet, outlet, OUTLET_FIELDS, .speed = 0);
DEFINE_FIELDS(Parcel, parcel, PARCEL_FIELDS, .speed = 1);
DEFINE_FIELDS(Conveyor, conveyor, CONVEYOR_FIELDS, .on = true);

EntityRef disposal_outlets(Sim *sim, Tie wanted, PieceNumbers *outlets) {
    EntityRef found = {0};
    for (Cursor each = entities_with(sim->entities, &outlet_fields); cursor_next(&each);) {
        Tie tie = conduits_port(sim, each.entity, MEDIUM_THINGS, PORT_OWN);
        if (tie.mesh != wanted.mesh)
            continue;
        VEC_PUSH(outlets, tie.index);
        found = tie.index == wanted.index ? each.entity : found;
    }
    return found;
}

// With no outlet, things come out of the open end that is furthest from where they went in.
static uint32_t furthest_end(const Mesh *mesh, Int3 start, uint32_t otherwise) {
    double furthest = -1;
    for (uint32_t i = 0; i < mesh->pieces.count; i++) {
        int links = 0;
        for (Face face = 0; face < FACE_COUNT; face++)
            links += mesh->pieces.items[i].linked[face] != 0;
        double distance = vec3_distance(vec3_of(mesh->pieces.items[i].cell), vec3_of(start));
        if (links == 1 && distance > furthest) {
            furthest = distance;
            otherwise = i;
        }
    }
    return otherwise;
}

static bool has_room(const Sim *sim, Int3 cell) {
    return !grid_solid(sim->grid, cell) && sim_check_cell(sim, cell, &(Error){""}) &&
           (!sim->state.height || (cell.y > 0 && cell.y < sim->state.height - 1));
}

static Int3 room_near(const Sim *sim, Int3 cell, Int3 otherwise) {
    if (!has_room(sim, cell))
        cell.y++;
    for (int32_t reach = 0; reach <= EXIT_REACH; reach++) {
        Cells near = cells_around(cell, reach);
        near.min.y = near.max.y = cell.y;
        BOX_EACH (each, near)
            if (has_room(sim, each))
                return each;
    }
    return has_room(sim, otherwise) ? otherwise : int3_step(otherwise, FACE_TOP);
}

static void eject(Sim *sim, EntityRef parcel, EntityRef outlet) {
    Vec3 position =
        cell_foot(room_near(sim, sim_cell(sim, parcel), parcel_of(sim->entities, parcel)->start));
    Vec3 velocity = vec3(0, 1, 0);
    if (outlet.slot) {
        const Place *place = place_of(sim->entities, outlet);
        position = place->position;
        velocity = vec3_add(velocity, vec3_scale(yaw_direction(place->yaw),
                                                 outlet_of(sim->entities, outlet)->speed));
    }
    sim_sound_named(sim, "chute/eject", position);
    items_tip_out(sim, parcel, position, velocity);
    sim_remove(sim, parcel.id);
}

static void move_parcel(Sim *sim, EntityRef entity) {
    Parcel parcel = *parcel_of(sim->entities, entity);
    Tie tie = conduits_at(sim, (Spot){sim_cell(sim, entity), parcel.lane});
    PieceNumbers ends = {0}, steps = {0};
    EntityRef outlet = {0};
    Face face = FACE_COUNT;
    if (tie.mesh) {
        outlet = disposal_outlets(sim, tie, &ends);
        if (!ends.count)
            VEC_PUSH(&ends, furthest_end(tie.mesh, parcel.start, tie.index));
        mesh_distances(tie.mesh, &ends, &steps);
        face = mesh_descent(tie.mesh, &steps, tie.index);
    }
    if (face == FACE_COUNT)
        eject(sim, entity, outlet);
    else
        place_edit(sim->entities, entity)->position =
            cell_foot(int3_step(sim_cell(sim, entity), face));
    VEC_FREE(&ends);
    VEC_FREE(&steps);
}

// With no pipe under it, everything falls back out.
static void dispose(Sim *sim, EntityRef chute, EntityRef actor) {
    (void)actor;
    Tie tie = conduits_port(sim, chute, MEDIUM_THINGS, PORT_OWN);
    Int3 start = tie.mesh ? tie.mesh->pieces.items[tie.index].cell : int3(0, 0, 0);
    EntityRef parcel =
        tie.mesh ? sim_spawn_named(sim, "notes/parcel", cell_foot(start)) : (EntityRef){0};
    if (parcel.slot && tie.mesh) {
        Parcel *own = parcel_add(sim->entities, parcel);
        own->lane = tie.mesh->lane;
        own->start = start;
        for (int32_t slot = 0; slot < SLOT_LIMIT; slot++)
            if (items_in_slot(sim, chute.id, slot).slot)
                items_shut_in(sim, items_in_slot(sim, chute.id, slot), parcel);
    }
    items_tip_out(sim, chute, items_position(sim, chute), vec3(0, 1, 0));
}

static void run_belt(Sim *sim, EntityRef belt) {
    const Place *place = place_of(sim->entities, belt);
    Vec3 ahead = yaw_direction(place->yaw), middle = place->position;
    double speed = conveyor_of(sim->entities, belt)->speed;
    items_find_loose(sim, cells_around(sim_cell(sim, belt), 0), &sim->scratch);
    VEC_EACH (id, &sim->scratch) {
        EntityRef entity = sim_find(sim, *id);
        Vec3 inwards = vec3_sub(middle, place_of(sim->entities, entity)->position);
        if (-inwards.y > BELT_GRIP)
            continue;
        // It also draws things to its middle, so that they get round corners.
        inwards =
            vec3_sub(vec3(inwards.x, 0, inwards.z), vec3_scale(ahead, vec3_dot(inwards, ahead)));
        items_loosen(sim, entity);
        motion_add(sim->entities, entity)->drift =
            vec3_add(vec3_scale(ahead, speed), vec3_scale(inwards, fabs(speed)));
    }
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &parcel_fields); cursor_next(&each);) {
        uint64_t speed = (uint64_t)parcel_of(sim->entities, each.entity)->speed;
        if (sim->state.tick * speed % TICKS_PER_SECOND < speed)
            move_parcel(sim, each.entity);
    }
    for (Cursor each = entities_with(sim->entities, &conveyor_fields); cursor_next(&each);)
        if (conveyor_of(sim->entities, each.entity)->on && power_allows(sim, each.entity))
            run_belt(sim, each.entity);
}

const Family disposal_family = {
    .components =
        (const FieldTable *const[]){&outlet_fields, &parcel_fields, &conveyor_fields, NULL},
    .actions = (const ActionType[]){{"dispose", dispose}, {0}},
    .step = step,
};
