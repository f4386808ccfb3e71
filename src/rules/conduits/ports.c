// How entities are joined to pieces, and how junctions part them.
#include "rules/conduits/networks.h"

// All that decides what a junction parts, other than the pieces.
typedef struct {
    Int3 cell;
    Face front;
    Port port;
    bool open;
} Parting;

uint32_t conduits_lanes(const Content *content, Medium medium) {
    uint32_t lanes = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_CONDUIT]); id++)
        lanes |= (uint32_t)(content->conduits[id].carries == medium) << content->conduits[id].lane;
    return lanes;
}

static uint32_t lane_bit(const Sim *sim, NameId conduit) {
    return conduit ? 1U << sim->content->conduits[conduit].lane : 0;
}

static bool find_spot(const Sim *sim, Int3 cell, uint32_t lanes, Spot *spot) {
    for (int below = 0; below < 2; below++, cell.y--) {
        for (uint32_t left = lanes; left; left &= left - 1) {
            *spot = (Spot){cell, __builtin_ctz(left)};
            if (piece_conduit(sim->grid, *spot))
                return true;
        }
    }
    return false;
}

static bool own_spot(const Sim *sim, Int3 cell, const Port *port, Spot *spot) {
    Medium medium = (Medium)sim->content->conduits[port->conduit].carries;
    return port->conduit &&
           (find_spot(sim, cell, lane_bit(sim, port->conduit), spot) ||
            (port->any && find_spot(sim, cell, conduits_lanes(sim->content, medium), spot)));
}

static Face clockwise(Face face) {
    static const Face next[FACE_COUNT] = {[FACE_NORTH] = FACE_EAST,
                                          [FACE_EAST] = FACE_SOUTH,
                                          [FACE_SOUTH] = FACE_WEST,
                                          [FACE_WEST] = FACE_NORTH};
    return next[face];
}

static Spot spot_beside(const Sim *sim, Spot own, Face face, NameId conduit) {
    return (Spot){int3_step(own.cell, face),
                  conduit ? sim->content->conduits[conduit].lane : own.lane};
}

// One that names its outlet is taken to face it.
static Face face_ahead(const Sim *sim, const Parting *parting, Spot own) {
    uint32_t links = parting->port.outlet ? JOINS_ALL : piece_links(sim->grid, own);
    Face face = parting->front;
    for (int turns = 0; turns < 4 && !(links >> face & 1); turns++)
        face = clockwise(face);
    return face;
}

static Face face_aside(const Parting *parting, Face ahead) {
    return parting->port.flipped ? face_opposite(clockwise(ahead)) : clockwise(ahead);
}

static uint32_t parted_by(const Sim *sim, const Parting *parting, Spot spot) {
    Spot own;
    if (!own_spot(sim, parting->cell, &parting->port, &own) || own.lane != spot.lane ||
        !int3_equal(own.cell, spot.cell))
        return 0;
    Face ahead = face_ahead(sim, parting, own);
    return (uint32_t)!parting->open << ahead | (uint32_t)(parting->port.side != 0)
                                                   << face_aside(parting, ahead);
}

static uint32_t parted_faces(const Sim *sim, Spot spot) {
    const Networks *networks = sim->networks;
    Cells cells = {spot.cell, int3_step(spot.cell, FACE_TOP)};
    if (!table_find(&networks->junction_cells, int3_key(cells.min)) &&
        !table_find(&networks->junction_cells, int3_key(cells.max)))
        return 0;
    uint32_t parted = 0;
    SpaceSearch search = space_within(&sim->space, cells);
    for (const Occupant *other; (other = space_next(&search));) {
        const Parting *parting = table_pointer(&networks->junctions, key_of(other->id));
        parted |= parting ? parted_by(sim, parting, spot) : 0;
    }
    return parted;
}

uint32_t ports_links(const Sim *sim, Spot spot) {
    uint32_t links = piece_links(sim->grid, spot);
    if (!sim->networks->junctions.count)
        return links;
    links &= ~parted_faces(sim, spot);
    for (Face face = 0; face < FACE_COUNT; face++)
        if (links >> face & 1 &&
            parted_faces(sim, spot_step(spot, face)) >> face_opposite(face) & 1)
            links ^= 1U << face;
    return links;
}

static void count_junction(Networks *networks, Int3 cell, bool arrives) {
    table_count(&networks->junction_cells, int3_key(cell), arrives);
    VEC_PUSH(&networks->pending, (Cells){int3_step(cell, FACE_BOTTOM), cell});
}

void ports_forget(Sim *sim, EntityRef entity) {
    Networks *networks = networks_of(sim);
    Parting *parting = table_pointer(&networks->junctions, key_of(entity.id));
    if (!parting)
        return;
    count_junction(networks, parting->cell, false);
    table_remove(&networks->junctions, key_of(entity.id));
    free(parting);
}

void ports_note(Sim *sim, EntityRef entity) {
    Networks *networks = networks_of(sim);
    const Junction *junction = junction_of(sim->entities, entity);
    const Port *port = junction ? port_of(sim->entities, entity) : NULL;
    if (!port || inside_of(sim->entities, entity)) {
        ports_forget(sim, entity);
        return;
    }
    Parting now = {sim_cell(sim, entity), yaw_face(place_of(sim->entities, entity)->yaw), *port,
                   junction->open};
    const Parting *was = table_pointer(&networks->junctions, key_of(entity.id));
    if (was && int3_equal(was->cell, now.cell) && was->front == now.front &&
        was->open == now.open && !fields_differing(&port_fields, &was->port, port))
        return;
    ports_forget(sim, entity);
    table_set_pointer(&networks->junctions, key_of(entity.id), memory_copy(&now, sizeof now));
    count_junction(networks, now.cell, true);
}

static Tie tie_in(Sim *sim, Int3 cell, uint32_t lanes) {
    Spot spot;
    return find_spot(sim, cell, lanes, &spot) ? conduits_at(sim, spot) : (Tie){0};
}

Tie conduits_under(Sim *sim, Int3 cell, Medium medium) {
    return tie_in(sim, cell, conduits_lanes(sim->content, medium));
}

Tie conduits_in_lane(Sim *sim, Int3 cell, int32_t lane) {
    return tie_in(sim, cell, 1U << lane);
}

static Tie port_tie(Sim *sim, EntityRef entity, const Port *port, PortKind kind) {
    Int3 cell = sim_cell(sim, entity);
    const Parting *parting = table_pointer(&networks_of(sim)->junctions, key_of(entity.id));
    if (kind != PORT_OWN && !parting)
        return tie_in(sim, cell, lane_bit(sim, kind == PORT_OUTLET ? port->outlet : port->side));
    Spot own;
    if (!own_spot(sim, cell, port, &own) || (kind == PORT_SIDE && !port->side))
        return (Tie){0};
    if (kind == PORT_OWN)
        return conduits_at(sim, own);
    Face ahead = face_ahead(sim, parting, own);
    return conduits_at(sim, kind == PORT_OUTLET
                                ? spot_beside(sim, own, ahead, port->outlet)
                                : spot_beside(sim, own, face_aside(parting, ahead), port->side));
}

Tie conduits_port(Sim *sim, EntityRef entity, Medium medium, PortKind kind) {
    const Port *port = port_of(sim->entities, entity);
    if (!entity.slot->space_handle || (!port && kind != PORT_OWN))
        return (Tie){0};
    Tie tie = port ? port_tie(sim, entity, port, kind)
                   : conduits_under(sim, sim_cell(sim, entity), medium);
    return tie.mesh && tie.mesh->medium == medium ? tie : (Tie){0};
}
