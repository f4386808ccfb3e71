#include "client/gestures.h"

#include "client/looks.h"
#include "rules/arms/arms.h"
#include "rules/health/health.h"
#include "sim/appearance.h"

#define GESTURE_TICKS 10.0
#define WORK_STROKES_PER_SECOND 2.0
#define SWAYS_PER_BLOCK 0.55
// In blocks: the side of a picture in a model's hand.
#define HELD_SIDE 1.2

typedef struct {
    Gesture gesture;
    double reach; // rises from 0 to 1 and falls back
    double share; // of it that has been made
    const Look *held;
    NameId picture; // of that
    const Gun *gun; // if it is one
} Movement;

static Movement movement_of(const Sim *sim, EntityRef person, double tick, double seconds) {
    const Hands *hands = hands_of(sim->entities, person);
    Movement movement = {.held = looks_held(sim, person, &look_fields),
                         .picture = hands->picture,
                         .gun = looks_held(sim, person, &gun_fields)};
    double share = (tick - (double)hands->gesture_tick) / GESTURE_TICKS;
    if (work_of(sim->entities, person)) {
        movement.gesture = GESTURE_USE;
        movement.reach = 0.8 + 0.2 * sin(seconds * WORK_STROKES_PER_SECOND * 2 * M_PI);
        movement.share = fmod(seconds * WORK_STROKES_PER_SECOND, 1);
    } else if (hands->gesture && share > 0 && share < 1) {
        movement.gesture = (Gesture)hands->gesture;
        movement.share = share;
        movement.reach = sin(sqrt(share) * M_PI); // quick out, and slower back
    }
    return movement;
}

static void add_near(View *view, NearPicture picture) {
    if (picture.sprite)
        figures_near(&view->scene, view->lights, picture);
}

double gestures_sway(const View *view, bool calm) {
    return calm ? 0 : view->paced * SWAYS_PER_BLOCK * 2 * M_PI;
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
    if (movement.gesture == GESTURE_KICK)
        add_near(view, (NearPicture){looks_sprite(sim->content, "sprites/hands/boot"), 0.08,
                                     0.55 * (movement.reach - 1), .size = 0.55});
    if ((movement.gun && movement.gun->aimed) || !health_is_able(sim, self))
        return;
    double sway = gestures_sway(view, viewpoint->calm);
    double out = movement.gesture == GESTURE_KICK ? 0 : movement.reach;
    NearPicture hand = {
        looks_sprite(sim->content, movement.held ? "sprites/hands/grip" : "sprites/hands/open"),
        .right = 0.52 + 0.012 * sin(sway) - (movement.gesture == GESTURE_SWING ? 0.34 : 0.16) * out,
        .up = (movement.held ? -0.1 : -0.17) + 0.008 * cos(2 * sway) + 0.07 * out, .size = 0.46,
        .tilt = movement.gesture == GESTURE_SWING ? -28 * out : 0};
    add_near(view, hand);
    if (movement.held) {
        Vec3 lean = yaw_direction(hand.tilt - 12);
        add_near(view, (NearPicture){movement.picture, hand.right + 0.21 * lean.x,
                                     hand.up - 0.21 * lean.z, 0.62, hand.tilt - 12,
                                     movement.held->glow, .behind = true});
    }
}

void gestures_add_others(View *view, const Viewpoint *viewpoint, EntityRef person,
                         Subject *subject) {
    NameId model = appearance_of(view->sim, person).model;
    if (model && model_animation(&view->sim->content->models[model], "hold"))
        return;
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
    held.sprite = movement.picture;
    held.scale *= 0.8;
    held.offset = vec3(0.2 * height,
                       0.24 * height +
                           (kicks ? 0 : (movement.gesture == GESTURE_SWING ? 0.35 : 0.12) * reach),
                       0.1 * height + (kicks ? 0 : 0.15 * reach));
    if (movement.gun)
        held.offset = vec3_add(held.offset, vec3(0, 0.04 * height, 0.16 * height));
    figures_add(&view->scene, view->lights, &(Subject){.look = &held, .pose = *pose});
}

// The joints that an animation moves are taken over by it, and carried by the first. Returns the
// last of them, or 0.
static uint32_t lay_over(Affine *poses, const Model *model, const char *name, double share,
                         double weight) {
    const Animation *animation = model_animation(model, name);
    const Vec3 point = {{1, 2, 3}};
    uint32_t last = 0;
    for (uint32_t joint = 1; animation && joint < model->joints; joint++) {
        if (vec3_distance(affine_point(model_pose(model, animation, 0.3, joint), point), point) <
            1e-3)
            continue;
        poses[joint] = affine_mix(
            poses[joint], affine_multiply(poses[0], model_pose(model, animation, share, joint)),
            (float)weight);
        last = joint;
    }
    return last;
}

// The middle of the lower end of a limb that hangs at rest.
static Vec3 end_of_limb(const Model *model, uint32_t joint) {
    Box limb = {0};
    int count = 0;
    VEC_EACH (vertex, &model->vertices) {
        Vec3 at = vec3(vertex->position[0], vertex->position[1], vertex->position[2]);
        if (vertex->joints[0] == joint && vertex->weights[0])
            limb = count++ ? box_union(limb, (Box){at, at}) : (Box){at, at};
    }
    Vec3 middle = vec3_mix(limb.min, limb.max, 0.5);
    return vec3(middle.x, limb.min.y + (limb.max.x - limb.min.x) / 3, middle.z);
}

void gestures_pose(View *view, const Viewpoint *viewpoint, EntityRef person,
                   const ModelInstance *instance) {
    Scene *scene = &view->scene;
    const Model *model = &view->sim->content->models[instance->model];
    Affine *poses = &scene->models.poses.items[(size_t)instance->pose];
    Movement movement = movement_of(view->sim, person, viewpoint->tick, viewpoint->seconds);
    uint32_t hand = movement.held ? lay_over(poses, model, "hold", 0, 1) : 0;
    if (movement.gesture)
        lay_over(poses, model, movement.gesture == GESTURE_KICK ? "kick" : "swing", movement.share,
                 MIN(8 * MIN(movement.share, 1 - movement.share), 1));
    if (!hand)
        return;
    // It stands out of the fist, the way that the model faces when the arm hangs.
    Affine place = affine_multiply(instance->place, poses[hand]);
    Vec3 fist = end_of_limb(model, hand),
         foot = affine_point(place, vec3_add(fist, vec3(0, 0, 0.15 * HELD_SIDE))),
         up = vec3_sub(affine_point(place, vec3_add(fist, vec3(0, 0, -0.85 * HELD_SIDE))), foot);
    Picture strip =
        figures_ribbon(&scene->camera, vec3_add(scene->camera.eye, foot), up, HELD_SIDE);
    Picture held = {
        vec3_add(strip.corner, up),
        strip.down,
        vec3_scale(up, -1),
        figures_cell(view->sim->content, movement.picture, scene->seconds * movement.held->fps),
        .tint = movement.held->tint,
        .glow = movement.held->glow};
    // A gun lies along the arm. Its picture points left, and its grip is near the bottom right.
    if (movement.gun) {
        Vec3 grip = affine_point(place, fist);
        held.across = vec3_sub(affine_point(place, vec3_add(fist, vec3(0, HELD_SIDE, 0))), grip);
        held.corner = vec3_sub(vec3_add(scene->camera.eye, grip),
                               vec3_add(vec3_scale(held.across, 0.68), vec3_scale(held.down, 0.9)));
    }
    figures_solid(scene, view->lights, held);
}
