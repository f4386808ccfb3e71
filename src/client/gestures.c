#include "client/gestures.h"

#include "client/looks.h"

#define GESTURE_TICKS 10.0
#define WORK_STROKES_PER_SECOND 2.0
#define SWAYS_PER_BLOCK 0.55

typedef struct {
    Gesture gesture;
    double reach; // rises from 0 to 1 and falls back
    const Look *held;
} Movement;

static Movement movement_of(const Sim *sim, EntityRef person, double tick, double seconds) {
    const Hands *hands = hands_of(sim->entities, person);
    Movement movement = {.held = looks_held(sim, person, &look_fields)};
    double share = (tick - (double)hands->gesture_tick) / GESTURE_TICKS;
    if (work_of(sim->entities, person)) {
        movement.gesture = GESTURE_USE;
        movement.reach = 0.8 + 0.2 * sin(seconds * WORK_STROKES_PER_SECOND * 2 * M_PI);
    } else if (hands->gesture && share > 0 && share < 1) {
        movement.gesture = (Gesture)hands->gesture;
        movement.reach = sin(sqrt(share) * M_PI); // quick out, and slower back
    }
    return movement;
}

static void add_near(View *view, NearPicture picture) {
    if (picture.sprite)
        figures_near(&view->scene, view->lights, picture);
}

void gestures_add_own(View *view, const Viewpoint *viewpoint) {
    const Sim *sim = view->sim;
    EntityRef self = sim_find(sim, viewpoint->self);
    view->paced += MIN(vec3_distance(view->last_eye, viewpoint->camera.eye), 0.2);
    view->last_eye = viewpoint->camera.eye;
    if (!hands_of(sim->entities, self))
        return;
    // One's own are shown as soon as they are known, and not in the past with everyone else's.
    Movement movement =
        movement_of(sim, self, viewpoint->tick + INTERPOLATION_TICKS, viewpoint->seconds);
    double sway = viewpoint->calm ? 0 : view->paced * SWAYS_PER_BLOCK * 2 * M_PI;
    double out = movement.gesture == GESTURE_KICK ? 0 : movement.reach;
    NearPicture hand = {
        looks_sprite(sim->content, movement.held ? "sprites/hands/grip" : "sprites/hands/open"),
        .right = 0.52 + 0.012 * sin(sway) - (movement.gesture == GESTURE_SWING ? 0.34 : 0.16) * out,
        .up = (movement.held ? -0.1 : -0.17) + 0.008 * cos(2 * sway) + 0.07 * out, .size = 0.46,
        .tilt = movement.gesture == GESTURE_SWING ? -28 * out : 0};
    add_near(view, hand);
    if (movement.held) {
        Vec3 lean = yaw_direction(hand.tilt - 12);
        add_near(view, (NearPicture){movement.held->sprite, hand.right + 0.21 * lean.x,
                                     hand.up - 0.21 * lean.z, 0.62, hand.tilt - 12,
                                     movement.held->glow, .behind = true});
    }
    if (movement.gesture == GESTURE_KICK)
        add_near(view, (NearPicture){looks_sprite(sim->content, "sprites/hands/boot"), 0.08,
                                     0.55 * (movement.reach - 1), .size = 0.55});
}

void gestures_add_others(View *view, const Viewpoint *viewpoint, EntityRef person,
                         Subject *subject) {
    Movement movement = movement_of(view->sim, person, viewpoint->tick, viewpoint->seconds);
    Pose *pose = &subject->pose;
    double height = view->sim->kind->person_size.y, reach = movement.reach * height;
    bool kicks = movement.gesture == GESTURE_KICK;
    // The whole figure leans into it, and hops for a kick.
    pose->position = vec3_add(pose->position,
                              vec3_scale(yaw_direction(pose->yaw),
                                         (movement.gesture == GESTURE_USE ? 0.08 : 0.2) * reach));
    pose->position.y += kicks ? 0.08 * reach : 0;
    pose->moving |= kicks;
    if (!movement.held)
        return;
    Look held = *movement.held;
    held.scale *= 0.8;
    held.offset = vec3(0.2 * height,
                       0.24 * height +
                           (kicks ? 0 : (movement.gesture == GESTURE_SWING ? 0.35 : 0.12) * reach),
                       0.1 * height + (kicks ? 0 : 0.15 * reach));
    figures_add(&view->scene, view->lights, &(Subject){.look = &held, .pose = *pose});
}
