#include "client/water/drift.h"

#include "base/random.h"
#include "rules/vehicles/vehicles.h"
#include "rules/water/water.h"

// In blocks.
#define SPECK_RANGE 13.0
#define BOX_RANGE 26.0
#define TRAIL_SPACING 0.8
#define WAKE_SECONDS 1.5
#define WAKE_SPEED 2.0 // blocks a second, below which nothing leaves one
#define WAKE_BUBBLES_PER_BLOCK 2.2
#define PLUME_SPEED 1.6
enum { LATTICE_PERIOD = 64, TRAIL_LIMIT = 28, PLUME_MOTES = 10 };

static Vec3 either_way(Random *random) {
    Vec3 way;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        way.on[axis] = 2 * random_real(random) - 1;
    return way;
}

// Motes that are carried through a box together, one to each cube of a lattice.
typedef struct {
    Box box;
    Vec3 velocity;
    double spacing, range; // they thin out with distance, and none is further off than `range`
    // `phase` is its own, from 0 to 1.
    Mote (*make)(const Motes *motes, Vec3 velocity, double phase);
} Swarm;

static double depth_within(Box box, Vec3 point) {
    double depth = INFINITY;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        depth =
            fmin(depth, fmin(point.on[axis] - box.min.on[axis], box.max.on[axis] - point.on[axis]));
    return depth;
}

static void add_swarm(Motes *motes, Swarm swarm) {
    Vec3 eye = motes->scene->camera.eye, gone = vec3_scale(swarm.velocity, motes->scene->seconds),
         forward = camera_axes(&motes->scene->camera).forward;
    Box near = box_grow((Box){eye, eye}, swarm.range);
    if (!box_meets(near, swarm.box))
        return;
    Cells lattice;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        gone.on[axis] = fmod(gone.on[axis], LATTICE_PERIOD * swarm.spacing);
        double low = fmax(near.min.on[axis], swarm.box.min.on[axis]),
               high = fmin(near.max.on[axis], swarm.box.max.on[axis]);
        lattice.min.on[axis] = floor_to_int((low - gone.on[axis]) / swarm.spacing);
        lattice.max.on[axis] = floor_to_int((high - gone.on[axis]) / swarm.spacing);
    }
    BOX_EACH (at, lattice) {
        Random random =
            random_mix(int3_key(int3(at.x & (LATTICE_PERIOD - 1), at.y & (LATTICE_PERIOD - 1),
                                     at.z & (LATTICE_PERIOD - 1)))
                           .low);
        Vec3 within = vec3_add(vec3_scale(either_way(&random), 0.5), cell_middle(at)),
             point = vec3_add(vec3_scale(within, swarm.spacing), gone);
        if (vec3_dot(vec3_sub(point, eye), forward) < 0)
            continue;
        double left = 1 - vec3_distance(point, eye) / swarm.range - 0.6 * random_real(&random),
               strength = fmin(5 * left, 2 * depth_within(swarm.box, point));
        if (strength <= 0)
            continue;
        Mote mote = swarm.make(motes, swarm.velocity, random_real(&random));
        mote.position = point;
        mote.opacity *= fmin(strength, 1);
        motes_add(motes, mote);
    }
}

static Mote make_speck(const Motes *motes, Vec3 velocity, double phase) {
    (void)velocity;
    return (Mote){.side = 0.05 + 0.05 * phase,
                  .opacity = 0.8,
                  .cell = motes->billow,
                  .glow = 0.35,
                  .tint = int3(225, 240, 235)};
}

static Mote make_streak(const Motes *motes, Vec3 velocity, double phase) {
    return (Mote){
        .side = 0.12,
        .opacity = 0.8,
        .glow = 0.8,
        .tint = int3(215, 240, 255),
        .cell = motes->streak,
        .along = vec3_scale(velocity, (0.6 + phase) * 2 / sqrt(1 + vec3_dot(velocity, velocity)))};
}

// A wisp that wavers as it rises, or an ember.
static Mote make_shimmer(const Motes *motes, Vec3 velocity, double phase) {
    double swing = 5 * motes->scene->seconds + 40 * phase;
    if (phase < 0.35)
        return (Mote){.side = 0.16,
                      .cell = motes->billow,
                      .opacity = 0.75 + 0.25 * sin(swing),
                      .glow = 1,
                      .tint = int3(255, 200, 90)};
    return (Mote){.side = 0.3,
                  .opacity = 0.4 + 0.15 * sin(1.7 * swing),
                  .glow = 1,
                  .tint = int3(255, 130, 60),
                  .cell = motes->billow,
                  .along = vec3(0.35 * sin(swing), velocity.y, 0.35 * cos(0.8 * swing))};
}

static void add_boxes(Motes *motes, Entities *entities) {
    for (Cursor each = entities_with(entities, &current_fields); cursor_next(&each);) {
        const Current *current = current_of(entities, each.entity);
        const Place *place = place_of(entities, each.entity);
        if (place && current->on && vec3_dot(current->velocity, current->velocity) > 0)
            add_swarm(motes, (Swarm){current_box(current, place), current->velocity, 2.6, BOX_RANGE,
                                     make_streak});
    }
    for (Cursor each = entities_with(entities, &hot_fields); cursor_next(&each);) {
        const Hot *hot = hot_of(entities, each.entity);
        const Place *place = place_of(entities, each.entity);
        if (place && hot->on)
            add_swarm(motes, (Swarm){box_standing(place->position, hot->size), vec3(0, 1.8, 0), 2.2,
                                     BOX_RANGE, make_shimmer});
    }
}

static void add_plume(Motes *motes, const Entities *entities, EntityRef entity) {
    const Plume *plume = plume_of(entities, entity);
    const ModelLook *look = model_of(entities, entity);
    Vec3 foot = place_of(entities, entity)->position;
    foot.y += plume->height * (look ? look->scale : 1);
    Random random = random_mix(entity.id);
    for (int i = 0; plume->rise > 0 && i < PLUME_MOTES; i++) {
        double share =
            fmod(motes->scene->seconds * PLUME_SPEED / plume->rise + (double)i / PLUME_MOTES, 1);
        Vec3 point = vec3_add(foot, vec3_scale(either_way(&random), 0.1 * plume->rise * share));
        point.y += plume->rise * share;
        double opacity = MIN(8 * share, 1) * (1 - share * share);
        motes_add(motes, plume->smoke ? (Mote){point, 1 + 0.25 * plume->rise * share, opacity, 0,
                                               plume->color, .cell = motes->billow}
                                      : (Mote){point, 0.15 + 0.2 * random_real(&random), opacity,
                                               0.6, plume->color, .cell = motes->bubble});
    }
}

static void leave_wake(View *view, const Viewpoint *viewpoint, EntityRef entity, double seconds) {
    const Entities *entities = view->sim->entities;
    const Place *place = place_of(entities, entity);
    const Body *body = body_of(entities, entity);
    Vec3 step =
        vec3_sub(tracks_pose(viewpoint->tracks, entity.id, viewpoint->tick, place).position,
                 tracks_pose(viewpoint->tracks, entity.id, viewpoint->tick - 1, place).position);
    double speed = sqrt(vec3_dot(step, step)) * TICKS_PER_SECOND;
    if (speed < WAKE_SPEED)
        return;
    Wakes *wakes = &view->wakes;
    Vec3 size = body ? body->size : vec3(0.3, 0.3, 0.3),
         way = vec3_scale(step, TICKS_PER_SECOND / speed);
    Vec3 stern = vec3_add(view_posture(view, viewpoint, entity).foot,
                          vec3_sub(vec3(0, size.y / 2, 0), vec3_scale(way, 0.8 * size.z)));
    double gone = MIN(speed, 20) * MIN(seconds, 0.1);
    for (int left = (int)(WAKE_BUBBLES_PER_BLOCK * gone + random_real(&wakes->dice)); left;
         left--) {
        Vec3 point = vec3_sub(stern, vec3_scale(way, gone * random_real(&wakes->dice)));
        wakes->bubbles[wakes->count++ % WAKE_LIMIT] =
            (WakeBubble){vec3_add(point, vec3_scale(either_way(&wakes->dice), 0.2 * size.y)),
                         view->scene.seconds, 0.07 + 0.14 * random_real(&wakes->dice)};
    }
}

static void add_risen(Motes *motes, WakeBubble bubble) {
    double age = motes->scene->seconds - bubble.began, phase = 6 * age + 200 * bubble.side;
    Vec3 risen = vec3(0.06 * sin(phase), age * age * (0.3 + 3 * bubble.side), 0.06 * cos(phase));
    if (age >= 0 && age < WAKE_SECONDS)
        motes_add_bubble(motes, vec3_add(bubble.position, risen), bubble.side,
                         2 * (1 - age / WAKE_SECONDS));
}

void drift_add_trail(View *view, Vec3 from, Vec3 velocity, double length, double age) {
    double speed = sqrt(vec3_dot(velocity, velocity));
    if (!view->scene.water.present || speed == 0 || age > length / speed + WAKE_SECONDS)
        return;
    Motes motes = motes_begin(&view->scene, view->lights, &view->sight);
    double spacing = fmax(TRAIL_SPACING, speed * WAKE_SECONDS / TRAIL_LIMIT);
    Random random = random_mix(int3_key(vec3_cell(from)).low);
    for (int i = 1; i * spacing < fmin(speed * age, length); i++) {
        double seconds = (i + random_real(&random) - 1) * spacing / speed;
        Vec3 point = vec3_add(
            from, vec3_add(vec3_scale(velocity, seconds), vec3_scale(either_way(&random), 0.08)));
        add_risen(&motes, (WakeBubble){point, view->scene.seconds - age + seconds,
                                       0.1 + 0.14 * random_real(&random)});
    }
}

void drift_add(View *view, const Viewpoint *viewpoint, double seconds) {
    Entities *entities = view->sim->entities;
    Motes motes = motes_begin(&view->scene, view->lights, &view->sight);
    for (Cursor each = entities_with(entities, &model_fields); cursor_next(&each);)
        if (viewpoint->tracks && each.entity.slot->space_handle &&
            !walker_of(entities, each.entity) &&
            table_find(&viewpoint->tracks->by_entity, key_of(each.entity.id)))
            leave_wake(view, viewpoint, each.entity, seconds);
    add_boxes(&motes, entities);
    for (size_t i = 0; i < MIN(view->wakes.count, WAKE_LIMIT); i++)
        add_risen(&motes, view->wakes.bubbles[i]);
    for (Cursor each = entities_with(entities, &plume_fields); cursor_next(&each);)
        if (each.entity.slot->space_handle)
            add_plume(&motes, entities, each.entity);
    Vec3 eye = view->scene.camera.eye;
    add_swarm(&motes, (Swarm){box_grow((Box){eye, eye}, SPECK_RANGE), vec3(0.06, -0.12, 0.04), 2.2,
                              SPECK_RANGE, make_speck});
}
