// Writes the bodies that are awake into ODE, steps it, and reads them back.
#include "rules/physics/bodies.h"

#include "base/random.h"
#include "rules/health/health.h"
#include "rules/water/water.h"

enum { STEPS_PER_TICK = 3, SOLVER_ROUNDS = 16, TICKS_TO_SLEEP = 12 };
// Blocks or radians a second, below which a body counts as still.
#define STILL_SPEED 0.07
// The share of its spin that a body keeps each tick, which is what stops a log.
#define SPIN_KEPT 0.975
// The share of its speed that water takes from a body in a second.
#define WATER_DRAG 2.2

static Physics *physics_of(Sim *sim) {
    if (sim->physics)
        return sim->physics;
    Physics *physics = sim->physics = NEW(Physics);
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateFlagCollisionData);
    physics->world = dWorldCreate();
    physics->contacts = dJointGroupCreate(0);
    dWorldSetQuickStepNumIterations(physics->world, SOLVER_ROUNDS);
    dWorldSetContactSurfaceLayer(physics->world, 0.004);
    dWorldSetContactMaxCorrectingVel(physics->world, 2);
    dWorldSetCFM(physics->world, 1e-7);
    dWorldSetMaxAngularSpeed(physics->world, FASTEST_TUMBLE / 2.0);
    for (int side = 0; side < 2; side++) {
        physics->geoms[side][false] = dCreateBox(NULL, 1, 1, 1);
        physics->geoms[side][true] = dCreateSphere(NULL, 1);
    }
    return physics;
}

void physics_destroy(Sim *sim) {
    Physics *physics = sim->physics;
    if (!physics)
        return;
    for (int i = 0; i < 4; i++)
        dGeomDestroy(physics->geoms[i / 2][i % 2]);
    dJointGroupDestroy(physics->contacts);
    dWorldDestroy(physics->world);
    dCloseODE();
    VEC_FREE(&physics->pool);
    VEC_FREE(&physics->movers);
    VEC_FREE(&physics->own);
    VEC_FREE(&physics->placed);
    VEC_FREE(&physics->others);
    VEC_FREE(&physics->blows);
    VEC_FREE(&physics->near);
    free(physics);
}

// Its mass is spread through the box around its lumps.
static void weigh(Physics *physics, Mover *mover) {
    Lump *lumps = &physics->own.items[mover->first];
    Box box = lump_bounds(lumps);
    for (size_t i = 1; i < mover->count; i++)
        box = box_union(box, lump_bounds(&lumps[i]));
    mover->middle = box_middle(box);
    for (size_t i = 0; i < mover->count; i++)
        lumps[i].middle = vec3_sub(lumps[i].middle, mover->middle);
    Vec3 size = vec3_sub(box.max, box.min);
    dMass mass;
    dMassSetBoxTotal(&mass, mover->rigid.mass, size.x, size.y, size.z);
    dBodySetMass(mover->body, &mass);
}

static void add_mover(Sim *sim, Physics *physics, EntityRef entity) {
    if (physics->pool.count == physics->movers.count) {
        VEC_PUSH(&physics->pool, dBodyCreate(physics->world));
        dBodySetGyroscopicMode(physics->pool.items[physics->movers.count], false);
    }
    const Place *place = place_of(sim->entities, entity);
    const Tumble *tumble = tumble_of(sim->entities, entity);
    Mover mover = {.entity = entity,
                   .rigid = *rigid_of(sim->entities, entity),
                   .body = physics->pool.items[physics->movers.count],
                   .first = physics->own.count};
    lumps_of_shape(shapes_kind(sim, entity), place->yaw, &physics->own);
    mover.count = physics->own.count - mover.first;
    weigh(physics, &mover);
    Rotation tilt = shapes_tilt(sim, entity);
    Vec3 middle = vec3_add(place->position, rotation_apply(tilt, mover.middle));
    dBodySetPosition(mover.body, middle.x, middle.y, middle.z);
    dBodySetQuaternion(mover.body, (dQuaternion){tilt.w, tilt.axis.x, tilt.axis.y, tilt.axis.z});
    dBodySetLinearVel(mover.body, tumble->velocity.x, tumble->velocity.y, tumble->velocity.z);
    dBodySetAngularVel(mover.body, tumble->spin.x, tumble->spin.y, tumble->spin.z);
    dBodyEnable(mover.body);
    VEC_PUSH(&physics->movers, mover);
}

static Rotation tilt_in_ode(const Mover *mover) {
    const dReal *values = dBodyGetQuaternion(mover->body);
    return (Rotation){vec3_from_ode(values + 1), values[0]};
}

// `share` is how much of the body this point stands for, and `height` how tall that is.
static void buoy_point(const Sim *sim, const Mover *mover, Vec3 point, double height,
                       double share) {
    Int3 low = vec3_cell(vec3_sub(point, vec3(0, height / 2, 0))),
         high = vec3_cell(vec3_add(point, vec3(0, height / 2, 0)));
    if (!water_at(sim, low) && !water_at(sim, high))
        return;
    double under = water_at(sim, high) ? 1 : MIN((low.y + 1 - point.y) / height + 0.5, 1);
    Vec3 force =
        vec3_scale(mover_velocity_at(mover, point), -WATER_DRAG / MIN(mover->rigid.density, 1));
    force.y += sim->kind->gravity / mover->rigid.density;
    force = vec3_scale(force, under * share * mover->rigid.mass);
    dBodyAddForceAtPos(mover->body, force.x, force.y, force.z, point.x, point.y, point.z);
}

// A box is felt at the middles of its eighths, so that it rights itself.
static void buoy_lump(const Sim *sim, const Mover *mover, const Lump *lump) {
    Box bounds = lump_bounds(lump);
    int points = lump->is_ball ? 1 : 8;
    for (int i = 0; i < points; i++) {
        Vec3 point = lump->middle;
        for (Axis axis = 0; !lump->is_ball && axis < AXIS_COUNT; axis++)
            point =
                vec3_add(point, vec3_scale(lump->axes[axis],
                                           lump->size.on[axis] * (i >> axis & 1 ? 0.25 : -0.25)));
        buoy_point(sim, mover, point, (bounds.max.y - bounds.min.y) / (lump->is_ball ? 1 : 2),
                   1.0 / points / (double)mover->count);
    }
}

static void step_once(Sim *sim, Physics *physics) {
    physics->placed.count = 0;
    VEC_EACH (mover, &physics->movers)
        for (size_t i = mover->first; i < mover->first + mover->count; i++)
            VEC_PUSH(&physics->placed, lump_placed(&physics->own.items[i], tilt_in_ode(mover),
                                                   vec3_from_ode(dBodyGetPosition(mover->body))));
    VEC_EACH (mover, &physics->movers) {
        for (size_t i = 0; (sim->grid->has_liquid || sim->kind->submerged) && i < mover->count; i++)
            buoy_lump(sim, mover, &physics->placed.items[mover->first + i]);
        contacts_add(sim, physics, mover);
    }
    dWorldQuickStep(physics->world, TICK_SECONDS / STEPS_PER_TICK);
    dJointGroupEmpty(physics->contacts);
}

static Vec3 within(Vec3 vector, double limit) {
    return vec3(CLAMP(vector.x, -limit, limit), CLAMP(vector.y, -limit, limit),
                CLAMP(vector.z, -limit, limit));
}

static void read_back(Sim *sim, const Mover *mover) {
    Rotation tilt = tilt_in_ode(mover);
    *tilt_add(sim->entities, mover->entity) = (Tilt){within(tilt.axis, 1), CLAMP(tilt.w, -1, 1)};
    place_edit(sim->entities, mover->entity)->position = within(
        vec3_sub(vec3_from_ode(dBodyGetPosition(mover->body)), rotation_apply(tilt, mover->middle)),
        COORDINATE_LIMIT);
    sim_reindex(sim, mover->entity);
    Tumble *tumble = tumble_add(sim->entities, mover->entity);
    tumble->velocity = within(vec3_from_ode(dBodyGetLinearVel(mover->body)), FASTEST_TUMBLE);
    tumble->spin = within(vec3_scale(vec3_from_ode(dBodyGetAngularVel(mover->body)), SPIN_KEPT),
                          FASTEST_TUMBLE);
    bool is_still = vec3_length(tumble->velocity) < STILL_SPEED &&
                    vec3_length(tumble->spin) < STILL_SPEED && !mover->leans_on_walker;
    tumble->still = is_still ? tumble->still + 1 : 0;
    if (tumble->still >= TICKS_TO_SLEEP)
        tumble_drop(sim->entities, mover->entity);
    dBodyDisable(mover->body);
}

void physics_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &tumble_fields); cursor_next(&each);) {
        if (rigid_of(sim->entities, each.entity) && solids_find(&sim->solids, each.entity.id))
            add_mover(sim, physics_of(sim), each.entity);
        else
            tumble_drop(sim->entities, each.entity);
    }
    Physics *physics = sim->physics;
    if (!physics || !physics->movers.count)
        return;
    dWorldSetGravity(physics->world, 0, sim->state.weightless ? 0 : -sim->kind->gravity, 0);
    dRandSetSeed((uint32_t)random_mix(sim->state.seed + sim->state.tick));
    for (int step = 0; step < STEPS_PER_TICK; step++)
        step_once(sim, physics);
    VEC_EACH (mover, &physics->movers)
        read_back(sim, mover);
    physics->movers.count = physics->own.count = 0;
    VEC_EACH (blow, &physics->blows)
        health_hurt(sim, sim_find(sim, blow->victim), blow->damage);
    physics->blows.count = 0;
}
