#include "client/arms/tracers.h"

#include "base/random.h"
#include "client/figures.h"
#include "client/looks.h"
#include "client/loose_models.h"
#include "client/water/drift.h"

// A tracer is as long as the way that it goes in this time.
#define STREAK_SECONDS 0.07
#define BEAM_SECONDS 0.22
// In blocks: by when a tracer has come from the muzzle on to its true line.
#define JOINING_LENGTH 10.0
#define SPLASH_SECONDS 0.4
#define SHARD_SECONDS 0.9
#define MARK_SECONDS 60.0
#define MARK_FADING_SECONDS 5.0
#define MARK_SIDE 0.14
// One with a model leaves from under the eye, by this many blocks.
#define TUBE_DROP 0.55

static const Projectile *kind_of(const View *view, NameId archetype) {
    return archetype_component(view->sim->content, archetype, &projectile_fields);
}

static const ModelLook *model_shown(const View *view, NameId archetype) {
    return archetype_component(view->sim->content, archetype, &model_fields);
}

void tracers_start(Tracers *tracers, const View *view, const Tracer *tracer,
                   const Vec3 *own_muzzle) {
    const Projectile *kind = kind_of(view, tracer->archetype);
    double speed = sqrt(vec3_dot(tracer->velocity, tracer->velocity));
    if (!kind || speed == 0)
        return;
    ShownTracer shown = {*tracer, view->scene.seconds, kind->range,
                         .flashes = tracer->shooter && !own_muzzle};
    double height = view->sim->kind->person_size.y;
    if (model_shown(view, tracer->archetype))
        shown = (ShownTracer){*tracer, shown.began, shown.length, .aside = vec3(0, -TUBE_DROP, 0)};
    else if (own_muzzle)
        shown.aside = vec3_sub(*own_muzzle, tracer->position);
    else if (tracer->shooter)
        shown.aside = vec3_add(vec3_scale(tracer->velocity, 0.45 * height / speed),
                               vec3(0, -0.2 * height, 0));
    tracers->tracers[tracers->tracer_count++ % TRACER_LIMIT] = shown;
}

void tracers_strike(Tracers *tracers, View *view, const Strike *strike) {
    if (!kind_of(view, strike->archetype))
        return;
    ShownStrike shown = {*strike, view->scene.seconds};
    tracers->splashes[tracers->splash_count++ % SPLASH_LIMIT] = shown;
    const Projectile *kind = kind_of(view, strike->archetype);
    if (kind->splash > 0 && strike->fate == FATE_STOPPED)
        view_burst(view, &(Burst){BURST_BLAST,
                                  vec3_add(strike->position, vec3_scale(strike->normal, 0.3)),
                                  .size = kind->splash});
    else if (strike->struck == STRUCK_BLOCK && kind->stun == 0)
        tracers->marks[tracers->mark_count++ % MARK_LIMIT] = shown;
    for (size_t back = 1;
         strike->fate != FATE_PIERCED && back <= MIN(tracers->tracer_count, TRACER_LIMIT); back++) {
        ShownTracer *tracer = &tracers->tracers[(tracers->tracer_count - back) % TRACER_LIMIT];
        if (tracer->told.projectile == strike->projectile) {
            tracer->length = vec3_distance(tracer->told.position, strike->position);
            return;
        }
    }
}

void tracers_add_flash(View *view, NameId projectile, Vec3 middle, double side, uint64_t turn) {
    const Content *content = view->sim->content;
    const Projectile *kind = kind_of(view, projectile);
    const Camera *camera = &view->scene.camera;
    for (uint64_t is_core = 0; is_core < 2; is_core++) {
        Picture flash = figures_facing(camera, vec3_mix(middle, camera->eye, is_core ? 0.01 : 0),
                                       is_core ? 0.6 * side : side);
        flash.cell = figures_cell(content, looks_sprite(content, "sprites/arms/flash"),
                                  (double)((turn + is_core) % 2));
        flash.tint = kind && !is_core ? kind->color : TINT_WHITE;
        flash.glow = 1;
        figures_solid(&view->scene, view->lights, flash);
    }
}

static Vec3 point_along(const ShownTracer *shown, double speed, double gravity, double distance) {
    double seconds = distance / speed;
    double unjoined = 1 - MIN(distance / CLAMP(shown->length, 0.01, JOINING_LENGTH), 1);
    Vec3 way =
        vec3_add(vec3_scale(shown->told.velocity, seconds), vec3_scale(shown->aside, unjoined));
    way.y -= gravity * seconds * seconds / 2;
    return vec3_add(shown->told.position, way);
}

static void add_strip(View *view, Vec3 from, Vec3 to, double width, Int3 color, double opacity) {
    Picture strip = figures_ribbon(&view->scene.camera, from, vec3_sub(to, from), width);
    strip.crop[2] = strip.crop[3] = 1;
    strip.tint = color;
    strip.glow = 1;
    figures_veil(&view->scene, view->lights, strip, opacity);
}

static void add_missile(View *view, const ShownTracer *shown, double speed, double gravity) {
    const ModelLook *look = model_shown(view, shown->told.archetype);
    double age = view->scene.seconds - shown->began, head = MIN(speed * age, shown->length);
    if (head < shown->length)
        loose_models_add(view, look->model, point_along(shown, speed, gravity, head),
                         vec3_scale(shown->told.velocity, look->scale / speed),
                         fmod(400 * age, 360));
    drift_add_trail(view, vec3_add(shown->told.position, vec3_scale(shown->aside, 0.5)),
                    shown->told.velocity, shown->length, age);
}

static void add_tracer(View *view, const ShownTracer *shown) {
    const Projectile *kind = kind_of(view, shown->told.archetype);
    double age = view->scene.seconds - shown->began;
    double speed = sqrt(vec3_dot(shown->told.velocity, shown->told.velocity));
    double gravity = view->sim->state.weightless ? 0 : view->sim->kind->gravity * kind->drop;
    if (model_shown(view, shown->told.archetype)) {
        add_missile(view, shown, speed, gravity);
        return;
    }
    if (shown->flashes && age < FLASH_SECONDS)
        tracers_add_flash(view, shown->told.archetype, point_along(shown, speed, 0, 0),
                          0.4 * view->sim->kind->person_size.y, shown->told.projectile);
    double head = kind->beam ? shown->length : MIN(speed * age, shown->length);
    double tail = kind->beam ? 0 : MAX(speed * (age - STREAK_SECONDS), 0);
    double opacity = kind->beam ? 1 - age / BEAM_SECONDS : 0.9;
    if (tail >= head || opacity <= 0)
        return;
    Vec3 from = point_along(shown, speed, gravity, tail),
         to = point_along(shown, speed, gravity, head);
    // One that passes the eye must not fill the screen.
    double width = kind->width * CLAMP(vec3_distance(from, view->scene.camera.eye) / 2, 0.4, 2);
    add_strip(view, from, to, width, kind->color, 0.8 * opacity);
    add_strip(view, from, to, width / 3, TINT_WHITE, opacity);
}

typedef struct {
    int count;
    double seconds, side, speed, scatter, glow;
    Int3 color;
} Spray;

static Spray spray_of(const View *view, const Strike *strike) {
    if (strike->struck == STRUCK_GLASS)
        return (Spray){36, SHARD_SECONDS, 0.05, 1.2, 0.45, 0.6, int3(190, 228, 250)};
    const Projectile *kind = kind_of(view, strike->archetype);
    if (strike->struck == STRUCK_FLESH && kind->harm == HARM_BRUTE)
        return (Spray){9, SPLASH_SECONDS, 0.028, 1.2, 0.02, 0.2, int3(170, 30, 40)};
    return (Spray){9, SPLASH_SECONDS, 0.018, 2.2, 0, 1, kind->color};
}

static void add_splash(View *view, const ShownStrike *shown) {
    const Strike *strike = &shown->told;
    double age = view->scene.seconds - shown->began;
    if (age >= SHARD_SECONDS ||
        !view_may_see(view, box_grow((Box){strike->position, strike->position}, 0.5)))
        return;
    Spray spray = spray_of(view, strike);
    Vec3 from = vec3_add(strike->position, vec3_scale(strike->normal, 0.04));
    if (age < FLASH_SECONDS && spray.glow == 1)
        tracers_add_flash(view, strike->archetype, from, 0.16, strike->projectile);
    double gravity = view->sim->state.weightless ? 0 : view->sim->kind->gravity / 2;
    Random random = random_mix(strike->projectile + strike->fate);
    for (int i = 0; i < spray.count; i++) {
        Vec3 start = from, way = {0};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            double normal = strike->normal.on[axis];
            start.on[axis] += (2 * random_real(&random) - 1) * spray.scatter * (1 - fabs(normal));
            way.on[axis] = (2 * random_real(&random) - 1 + normal) * spray.speed * age / 2;
        }
        way.y -= gravity * age * age / 2;
        if (age < spray.seconds * (0.5 + 0.5 * random_real(&random)))
            bursts_add_speck(&view->scene, view->lights, vec3_add(start, way), spray.side,
                             spray.color, spray.glow);
    }
}

static void add_mark(View *view, const ShownStrike *shown) {
    const Strike *strike = &shown->told;
    const Sim *sim = view->sim;
    double left = MARK_SECONDS - (view->scene.seconds - shown->began);
    Axis axis = strike->normal.x != 0 ? AXIS_X : strike->normal.y != 0 ? AXIS_Y : AXIS_Z;
    Vec3 middle = vec3_add(strike->position, vec3_scale(strike->normal, 0.004));
    Face inwards = face_towards(axis, strike->normal.on[axis] < 0);
    if (left <= 0 || !view_may_see(view, (Box){middle, middle}) ||
        !(grid_solid(sim->grid, int3_step(vec3_cell(middle), inwards)) ||
          grid_pane(sim->grid, vec3_cell(middle), inwards)))
        return;
    Picture hole = {
        .cell = figures_cell(sim->content, looks_sprite(sim->content, "sprites/arms/hole"), 0),
        .tint = TINT_WHITE};
    hole.across.on[(axis + 1) % AXIS_COUNT] = MARK_SIDE;
    hole.down.on[(axis + 2) % AXIS_COUNT] = MARK_SIDE;
    hole.corner = vec3_sub(middle, vec3_scale(vec3_add(hole.across, hole.down), 0.5));
    figures_veil(&view->scene, view->lights, hole, left / MARK_FADING_SECONDS);
}

void tracers_add(const Tracers *tracers, View *view) {
    for (size_t i = 0; i < MIN(tracers->mark_count, MARK_LIMIT); i++)
        add_mark(view, &tracers->marks[i]);
    for (size_t i = 0; i < MIN(tracers->splash_count, SPLASH_LIMIT); i++)
        add_splash(view, &tracers->splashes[i]);
    for (size_t i = 0; i < MIN(tracers->tracer_count, TRACER_LIMIT); i++)
        add_tracer(view, &tracers->tracers[i]);
}
