#include "sim/footing.h"

#include "world/collide.h"

// A corner takes more than one push to get out of.
enum { PUSH_ROUNDS = 3 };

bool footing_find(Footing *footing, const Sim *sim, EntityId self, Vec3 size,
                  const Stride *stride) {
    footing->grid = sim->grid;
    footing->size = size;
    footing->radius = MAX(MIN(size.x, size.z) / 2, 0.1);
    footing->step = STEP_SHARE * size.y;
    footing->count = 0;
    Box swept = box_union(
        box_standing(stride->position, size),
        box_standing(vec3_add(stride->position, vec3_scale(stride->velocity, TICK_SECONDS)), size));
    swept = box_grow(swept, MAX(footing->step, footing->radius));
    SolidSearch search = solids_near(&sim->solids, swept);
    for (const Solid *solid; (solid = solids_next(&search));)
        for (size_t i = 0; solid->id != self && i < solid->count && footing->count < FOOTING_ROOM;
             i++)
            footing->slabs[footing->count++] = &solid->slabs[i];
    return footing->count;
}

static bool touches(const Footing *footing, const Slab *slab, Vec3 foot, SlabTouch *touch) {
    return slab_touch(slab, foot, footing->radius - COLLIDE_SKIN, touch);
}

// The height at which it would stand there, if that is higher than it is.
static double stepped_up(const Footing *footing, Vec3 foot) {
    double floor = foot.y;
    SlabTouch touch;
    for (size_t i = 0; i < footing->count; i++)
        if (touches(footing, footing->slabs[i], foot, &touch) &&
            touch.top <= foot.y + footing->step)
            floor = MAX(floor, touch.top);
    return floor;
}

static bool blocks(const Footing *footing, const Slab *slab, Vec3 foot, double floor,
                   SlabTouch *touch) {
    return touches(footing, slab, foot, touch) && touch->top > foot.y + footing->step &&
           touch->bottom < floor + footing->size.y - COLLIDE_SKIN;
}

static void shift(const Footing *footing, Vec3 by, Stride *stride) {
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z - AXIS_X) {
        Box box = box_standing(stride->position, footing->size);
        stride->position.on[axis] += collide_sweep(footing->grid, &box, axis, by.on[axis]);
    }
}

static void stop_towards(Vec3 away, Stride *stride) {
    stride->velocity =
        vec3_sub(stride->velocity, vec3_scale(away, MIN(vec3_dot(stride->velocity, away), 0)));
    stride->bumped = true;
}

// Returns whether any was in the way. One that it was already well inside is not, so that nothing
// is trapped. Without `pushes` it only looks.
static bool meet_walls(const Footing *footing, Vec3 before, bool pushes, Stride *stride) {
    double floor = stepped_up(footing, stride->position);
    bool met = false;
    for (size_t i = 0; i < footing->count; i++) {
        const Slab *slab = footing->slabs[i];
        SlabTouch now, then;
        if (!blocks(footing, slab, stride->position, floor, &now))
            continue;
        bool was_in = blocks(footing, slab, before, before.y, &then);
        if (was_in && (then.gap == 0 || (!pushes && now.gap >= then.gap)))
            continue;
        met = true;
        if (!pushes)
            break;
        // Under a slope it is the way ahead that is shut, and not the side.
        bool is_under = now.gap == 0 || (!was_in && touches(footing, slab, before, &then));
        double along = vec3_dot(vec3_sub(stride->position, before), slab->ahead);
        Vec3 away = is_under ? vec3_scale(slab->ahead, along > 0 ? -1 : 1) : now.away;
        shift(footing, vec3_scale(away, is_under ? fabs(along) : footing->radius - now.gap),
              stride);
        stop_towards(away, stride);
    }
    return met;
}

void footing_keep_out(const Footing *footing, Vec3 before, Stride *stride) {
    int round = 0;
    while (round < PUSH_ROUNDS && meet_walls(footing, before, true, stride))
        round++;
    Box box = box_standing(stride->position, footing->size);
    double up = stepped_up(footing, stride->position) - stride->position.y;
    if ((round == PUSH_ROUNDS && meet_walls(footing, before, false, stride)) ||
        collide_sweep(footing->grid, &box, AXIS_Y, up) != up) {
        stride->position = before;
        stride->velocity.x = stride->velocity.z = 0;
        stride->bumped = true;
    } else {
        stride->position.y += up;
    }
}

bool footing_settle(const Footing *footing, double before, bool stood, Stride *stride) {
    double floor = -INFINITY, ceiling = INFINITY, *y = &stride->position.y;
    SlabTouch touch;
    for (size_t i = 0; i < footing->count; i++) {
        if (!touches(footing, footing->slabs[i], stride->position, &touch))
            continue;
        if (touch.top <= before + COLLIDE_SKIN)
            floor = MAX(floor, touch.top);
        else if (touch.bottom >= before + footing->size.y - COLLIDE_SKIN)
            ceiling = MIN(ceiling, touch.bottom - footing->size.y);
    }
    if (*y > ceiling) {
        *y = MAX(ceiling, before);
        stride->velocity.y = 0;
    }
    Box box = box_standing(stride->position, footing->size);
    bool follows = stood && stride->velocity.y < 0 && floor >= before - footing->step &&
                   collide_sweep(footing->grid, &box, AXIS_Y, floor - *y) == floor - *y;
    if (*y > floor && !follows)
        return false;
    *y = floor;
    stride->velocity.y = MAX(stride->velocity.y, 0);
    return true;
}
