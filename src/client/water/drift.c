#include "client/water/drift.h"

#include "base/random.h"
#include "rules/water/water.h"

// Specks fill a cube of this side, which repeats in every direction.
#define SPECK_SPAN 22.0
#define WAKE_SECONDS 1.5
#define WAKE_SPEED 2.0 // blocks a second, below which nothing leaves one
#define WAKE_BUBBLES_PER_BLOCK 3.5
#define PLUME_SPEED 1.6
enum { SPECKS = 420, PLUME_MOTES = 10 };

static Vec3 either_way(Random *random) {
    Vec3 way;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        way.on[axis] = 2 * random_real(random) - 1;
    return way;
}

// The copy of a point in a repeating cube that is nearest to the eye.
static Vec3 nearest_copy(Vec3 point, Vec3 eye, double span) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        point.on[axis] += span * floor((eye.on[axis] - point.on[axis]) / span + 0.5);
    return point;
}

static void add_specks(Motes *motes) {
    const Scene *scene = motes->scene;
    Vec3 eye = scene->camera.eye;
    Random random = 1;
    for (int i = 0; i < SPECKS; i++) {
        Vec3 start = vec3_scale(either_way(&random), SPECK_SPAN / 2),
             velocity = vec3_add(vec3_scale(either_way(&random), 0.1), vec3(0, -0.1, 0));
        Vec3 point =
            nearest_copy(vec3_add(start, vec3_scale(velocity, scene->seconds)), eye, SPECK_SPAN);
        double left = 1 - vec3_distance(point, eye) / (SPECK_SPAN / 2);
        if (left > 0)
            motes_add(motes, (Mote){point, 0.03 + 0.01 * (i % 3), MIN(2 * left, 0.7), 0.35,
                                    .tint = int3(225, 240, 235)});
    }
}

static void add_plume(Motes *motes, const Plume *plume, Vec3 foot, EntityId id) {
    Random random = random_mix(id);
    for (int i = 0; plume->rise > 0 && i < PLUME_MOTES; i++) {
        double share =
            fmod(motes->scene->seconds * PLUME_SPEED / plume->rise + (double)i / PLUME_MOTES, 1);
        Vec3 point = vec3_add(foot, vec3_scale(either_way(&random), 0.1 * plume->rise * share));
        point.y += plume->height + plume->rise * share;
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

static void add_wakes(Motes *motes, const Wakes *wakes) {
    for (size_t i = 0; i < MIN(wakes->count, WAKE_LIMIT); i++) {
        const WakeBubble *bubble = &wakes->bubbles[i];
        double age = motes->scene->seconds - bubble->began, phase = 6 * age + (double)i;
        if (age >= 0 && age < WAKE_SECONDS)
            motes_add_bubble(motes,
                             vec3_add(bubble->position,
                                      vec3(0.06 * sin(phase), age * age * (0.3 + 3 * bubble->side),
                                           0.06 * cos(phase))),
                             bubble->side, 2 * (1 - age / WAKE_SECONDS));
    }
}

void drift_add(View *view, const Viewpoint *viewpoint, double seconds) {
    Entities *entities = view->sim->entities;
    Motes motes = motes_begin(&view->scene, view->lights, &view->sight);
    for (Cursor each = entities_with(entities, &model_fields);
         viewpoint->tracks && cursor_next(&each);)
        if (each.entity.slot->space_handle && !walker_of(entities, each.entity) &&
            table_find(&viewpoint->tracks->by_entity, key_of(each.entity.id)))
            leave_wake(view, viewpoint, each.entity, seconds);
    add_wakes(&motes, &view->wakes);
    for (Cursor each = entities_with(entities, &plume_fields); cursor_next(&each);)
        if (each.entity.slot->space_handle)
            add_plume(&motes, plume_of(entities, each.entity),
                      place_of(entities, each.entity)->position, each.entity.id);
    add_specks(&motes);
}
