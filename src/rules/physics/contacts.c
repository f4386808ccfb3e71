// Nothing is kept about the ground or the things around a body: they are looked at for each step.
#include "rules/physics/bodies.h"

#include "sim/aim.h"

enum { CONTACT_ROOM = 4 };
#define FRICTION 0.8
#define BOUNCE 0.15
// Blocks a second: below these nothing bounces, and nothing is harmed.
#define BOUNCING_SPEED 2.0
#define HARMLESS_SPEED 3.0
#define PANE_THICKNESS 0.06

typedef struct {
    Sim *sim;
    Physics *physics;
    Mover *mover;
    const Lump *lump; // the one of its own that is being tried
    Box bounds;       // of that
} Probe;

static dGeomID geom_of(const Physics *physics, int side, const Lump *lump) {
    dGeomID geom = physics->geoms[side][lump->is_ball];
    dGeomSetPosition(geom, lump->middle.x, lump->middle.y, lump->middle.z);
    if (lump->is_ball) {
        dGeomSphereSetRadius(geom, lump->size.x / 2);
        return geom;
    }
    dMatrix3 rows = {0};
    for (Axis row = 0; row < AXIS_COUNT; row++)
        for (Axis column = 0; column < AXIS_COUNT; column++)
            rows[4 * row + column] = lump->axes[column].on[row];
    dGeomSetRotation(geom, rows);
    dGeomBoxSetLengths(geom, lump->size.x, lump->size.y, lump->size.z);
    return geom;
}

// Only contacts `within` count. `partner` is NULL for what does not move. Returns the speed of the
// fastest of them into the other, or less than 0 if there are none.
static double collide(const Probe *probe, const Lump *other, Box within, dBodyID partner) {
    if (!box_meets(probe->bounds, within))
        return -1;
    const Physics *physics = probe->physics;
    dContactGeom found[CONTACT_ROOM];
    int count = dCollide(geom_of(physics, 0, probe->lump), geom_of(physics, 1, other), CONTACT_ROOM,
                         found, sizeof *found);
    double fastest = -1;
    for (int i = 0; i < count; i++) {
        Vec3 point = vec3_from_ode(found[i].pos);
        if (!box_meets((Box){point, point}, within))
            continue;
        dContact contact = {.surface = {.mode = dContactApprox1 | dContactBounce,
                                        .mu = FRICTION,
                                        .bounce = BOUNCE,
                                        .bounce_vel = BOUNCING_SPEED},
                            .geom = found[i]};
        dJointAttach(dJointCreateContact(physics->world, physics->contacts, &contact),
                     probe->mover->body, partner);
        double speed =
            -vec3_dot(mover_velocity_at(probe->mover, point), vec3_from_ode(found[i].normal));
        fastest = MAX(fastest, MAX(speed, 0));
    }
    return fastest;
}

static double collide_lump(const Probe *probe, const Lump *other, dBodyID partner) {
    return collide(probe, other, box_grow(lump_bounds(other), 0.5), partner);
}

static double collide_box(const Probe *probe, Box box) {
    Lump lump = lump_of_box(box);
    return lump.size.x > 0 && lump.size.y > 0 && lump.size.z > 0 && box_meets(box, probe->bounds)
               ? collide_lump(probe, &lump, NULL)
               : -1;
}

// A bounded world keeps bodies between its floor and its ceiling, as it does walkers.
static bool is_solid(const Sim *sim, Int3 cell) {
    return (sim->state.height && (cell.y < 1 || cell.y >= sim->state.height - 1)) ||
           grid_solid(sim->grid, cell);
}

// A block reaches into the blocks beside it, so that nothing catches on the seams of a floor. One
// that is buried lifts what is in it.
static void collide_block(const Probe *probe, Int3 cell) {
    Box own = box_of_cells((Cells){cell, cell}), box = own;
    int open = 0;
    for (Face face = 0; face < FACE_COUNT; face++) {
        bool continues = is_solid(probe->sim, int3_step(cell, face));
        (face_sign(face) > 0 ? &box.max : &box.min)->on[face_axis(face)] +=
            continues * face_sign(face) * 2;
        open += !continues;
    }
    box.max.y = open ? box.max.y : own.max.y;
    Lump lump = lump_of_box(box);
    collide(probe, &lump, box_grow(own, 0.02), NULL);
}

static void collide_grid(const Probe *probe) {
    Cells cells = box_cells(probe->bounds);
    BOX_EACH (cell, cells) {
        if (is_solid(probe->sim, cell))
            collide_block(probe, cell);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            if (grid_get(probe->sim->grid, PLANE_PANE + axis, cell))
                collide_box(probe, box_grow(box_of_face(cell, face_towards(axis, false)),
                                            PANE_THICKNESS / 2));
    }
}

static int compare_mover(const void *id, const void *mover) {
    EntityId wanted = *(const EntityId *)id, own = ((const Mover *)mover)->entity.id;
    return (wanted > own) - (wanted < own);
}

static void aim_probe(Probe *probe, size_t index) {
    probe->lump = &probe->physics->placed.items[probe->mover->first + index];
    probe->bounds = lump_bounds(probe->lump);
}

// Each pair of movers is joined by the first of the two.
static void collide_shape(Probe *probe, EntityId id) {
    Physics *physics = probe->physics;
    const Mover *partner =
        bsearch(&id, physics->movers.items, physics->movers.count, sizeof(Mover), compare_mover);
    if (partner && partner <= probe->mover)
        return;
    physics->others.count = 0;
    if (!partner) {
        EntityRef entity = sim_find(probe->sim, id);
        const Place *place = place_of(probe->sim->entities, entity);
        lumps_of_shape(shapes_kind(probe->sim, entity), place->yaw, &physics->others);
        VEC_EACH (lump, &physics->others)
            *lump = lump_placed(lump, shapes_tilt(probe->sim, entity), place->position);
    }
    const Lump *lumps = partner ? physics->placed.items + partner->first : physics->others.items;
    for (size_t own = 0; own < probe->mover->count; own++) {
        aim_probe(probe, own);
        for (size_t i = 0; i < (partner ? partner->count : physics->others.count); i++)
            if (box_meets(lump_bounds(&lumps[i]), probe->bounds))
                collide_lump(probe, &lumps[i], partner ? partner->body : NULL);
    }
}

static void collide_body(Probe *probe, EntityId id) {
    EntityRef entity = sim_find(probe->sim, id);
    Box box = sim_body_box(probe->sim, entity);
    double fastest = -1;
    for (size_t own = 0; own < probe->mover->count; own++) {
        aim_probe(probe, own);
        double speed = collide_box(probe, box);
        fastest = MAX(fastest, speed);
    }
    probe->mover->leans_on_walker |= fastest >= 0 && walker_of(probe->sim->entities, entity);
    if (fastest > HARMLESS_SPEED && probe->mover->rigid.harm > 0)
        VEC_PUSH(&probe->physics->blows,
                 (Blow){id, probe->mover->rigid.harm * (fastest - HARMLESS_SPEED)});
}

void contacts_add(Sim *sim, Physics *physics, Mover *mover) {
    Probe probe = {.sim = sim, .physics = physics, .mover = mover};
    Box whole = lump_bounds(&physics->placed.items[mover->first]);
    for (size_t own = 0; own < mover->count; own++) {
        aim_probe(&probe, own);
        collide_grid(&probe);
        whole = box_union(whole, probe.bounds);
    }
    // Other movers are listed where they were as the tick began.
    SolidSearch solids = solids_near(&sim->solids, box_grow(whole, FASTEST_TUMBLE * TICK_SECONDS));
    for (const Solid *solid; (solid = solids_next(&solids));)
        if (box_meets(solid->bounds, whole) || tumble_of(sim->entities, sim_find(sim, solid->id)))
            collide_shape(&probe, solid->id);
    physics->near.count = 0;
    SpaceSearch search = space_near(&sim->space, whole);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != mover->entity.id && box_meets(other->box, whole))
            VEC_PUSH(&physics->near, other->id);
    entity_ids_sort(&physics->near);
    VEC_EACH (id, &physics->near)
        collide_body(&probe, *id);
}
