#include "client/gaits.h"

#include "rules/health/health.h"
#include "rules/water/water.h"

#define FADE_SECONDS 0.15
// Blocks a second below which something is standing.
#define STANDING_SPEED 0.2
// Speed is taken over this many ticks, since news of others comes unevenly.
#define SPEED_TICKS 2.0

typedef struct {
    const Animation *animation;
    double speed;
    bool once;
} Choice;

void gaits_free(Gaits *gaits) {
    for (size_t i = 0; i < COUNT_OF(gaits->frames); i++) {
        table_free(&gaits->frames[i].rows);
        VEC_FREE(&gaits->frames[i].gaits);
    }
}

void gaits_begin_frame(Gaits *gaits, double seconds) {
    gaits->elapsed = CLAMP(seconds - gaits->seconds, 0, 1);
    gaits->seconds = seconds;
    gaits->frame = !gaits->frame;
    table_clear(&gaits->frames[gaits->frame].rows);
    gaits->frames[gaits->frame].gaits.count = 0;
}

static double level_speed(const Sim *sim, const Viewpoint *viewpoint, EntityRef entity) {
    const Motion *motion = motion_of(sim->entities, entity);
    if (!viewpoint->tracks)
        return motion ? hypot(motion->velocity.x, motion->velocity.z) : 0;
    const Place *place = place_of(sim->entities, entity);
    Vec3 step = vec3_sub(
        tracks_pose(viewpoint->tracks, entity.id, viewpoint->tick, place).position,
        tracks_pose(viewpoint->tracks, entity.id, viewpoint->tick - SPEED_TICKS, place).position);
    return hypot(step.x, step.z) * TICKS_PER_SECOND / SPEED_TICKS;
}

static bool is_afloat(const Sim *sim, EntityRef entity) {
    Box body = sim_body_box(sim, entity);
    Int3 middle = vec3_cell(vec3_mix(body.min, body.max, 0.5));
    return grid_loaded(sim->grid, int3_shift(middle, CHUNK_BITS)) && water_at(sim, middle);
}

static bool is_down(const Sim *sim, EntityRef entity) {
    return health_dead(sim, entity) || entity_has(sim->entities, entity, &prone_fields);
}

// The first of these that fits and that the model has. Walking and running keep pace with the feet.
static Choice choose_by_movement(const Sim *sim, const Viewpoint *viewpoint, EntityRef entity,
                                 const Model *model) {
    const Walker *walker = walker_of(sim->entities, entity);
    double own = walker && walker->speed > 0 ? walker->speed : 1;
    double speed = level_speed(sim, viewpoint, entity),
           walk = MAX(sim->kind->walk * own, STANDING_SPEED), run = MAX(sim->kind->run * own, walk);
    bool dead = is_down(sim, entity), moving = !dead && speed > STANDING_SPEED;
    const struct {
        const char *name;
        bool fits;
        double speed;
    } options[] = {
        {"dead", dead, 1},
        {"swim", !dead && is_afloat(sim, entity), moving ? 1 : 0.4},
        {"run", moving && speed > (walk + run) / 2, MIN(speed / run, 2)},
        {"walk", moving, CLAMP(speed / walk, 0.4, 2)},
        {"idle", !dead, 1},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const Animation *animation =
            options[i].fits ? model_animation(model, options[i].name) : NULL;
        if (animation)
            return (Choice){animation, options[i].speed, dead};
    }
    return (Choice){0};
}

static Choice choose(const Sim *sim, const Viewpoint *viewpoint, EntityRef entity,
                     const Model *model) {
    const ModelLook *look = model_of(sim->entities, entity);
    if (look && look->animation.bytes[0] && (health_dead(sim, entity) || !is_down(sim, entity)))
        return (Choice){model_animation(model, look->animation.bytes), look->speed, look->once};
    Choice choice = choose_by_movement(sim, viewpoint, entity, model);
    choice.speed *= look ? look->speed : 1;
    return choice;
}

static Gait last_gait(const Gaits *gaits, EntityId id, const Model *model, Choice choice) {
    uint64_t row = table_number(&gaits->frames[!gaits->frame].rows, key_of(id));
    if (row && gaits->frames[!gaits->frame].gaits.items[row - 1].model == model)
        return gaits->frames[!gaits->frame].gaits.items[row - 1];
    // What comes into view has already finished, or is out of step with the rest of its herd.
    return (Gait){model, .now = {choice.animation, choice.once ? 1 : (double)(id * 37 % 97) / 97}};
}

void gaits_pose(Gaits *gaits, const Sim *sim, const Viewpoint *viewpoint, EntityRef entity,
                const Model *model, ModelList *list) {
    Choice choice = choose(sim, viewpoint, entity, model);
    Gait gait = last_gait(gaits, entity.id, model, choice);
    if (gait.now.animation != choice.animation)
        gait = (Gait){model, .now = {choice.animation, 0}, .before = gait.now, .fading = 1};
    gait.fading = MAX(gait.fading - gaits->elapsed / FADE_SECONDS, 0);
    if (choice.animation) {
        double share = gait.now.share + gaits->elapsed * choice.speed / choice.animation->seconds;
        gait.now.share = choice.once ? MIN(share, 1) : fmod(share, 1);
    }
    VEC_PUSH(&gaits->frames[gaits->frame].gaits, gait);
    table_set_number(&gaits->frames[gaits->frame].rows, key_of(entity.id),
                     gaits->frames[gaits->frame].gaits.count);
    for (uint32_t joint = 0; (choice.animation || gait.fading > 0) && joint < model->joints;
         joint++) {
        Affine pose = model_pose(model, gait.now.animation, gait.now.share, joint);
        if (gait.fading > 0)
            pose =
                affine_mix(pose, model_pose(model, gait.before.animation, gait.before.share, joint),
                           (float)gait.fading);
        VEC_PUSH(&list->poses, pose);
    }
}
