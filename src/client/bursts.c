#include "client/bursts.h"

#include "base/random.h"
#include "client/coverage.h"
#include "client/figures.h"
#include "client/looks.h"
#include "client/water/motes.h"
#include "world/collide.h"

// A gust or a pour that goes on is told again this often. Its particles set out during that time,
// and none outlasts the burst.
#define RENEWAL_SECONDS 1.0
#define BURST_SECONDS 1.6
#define FLASH_SECONDS 0.4
#define FLASH_COLOR rgbs_of(int3(15, 14, 11))
#define SHAKE_SECONDS 0.8
#define SHAKE_DEGREES 2.2
#define FIREBALL_SECONDS 0.75
#define FIREBALL_LAYERS 5.0
#define FIREBALL_SCREENS 2.5
#define STREAK_SECONDS 0.6
#define DROP_SECONDS 0.35
#define STREAM_WIDTH 0.0625
#define LONGEST_STREAM 8.0
#define SUNKEN_FIRE_SECONDS 0.4
enum { SUNKEN_FIREBALLS = 5, SUNKEN_BUBBLES = 36, SUNKEN_FOAM = 4 };
enum { FIREBALL_LIMIT = 48, SPARKS = 40, STREAKS = 130, DROPS = 28, PARTICLE_LIMIT = 600 };

typedef struct {
    const Sim *sim;
    const Lights *lights;
    const Sight *sight;
    Scene *scene;
    Coverage fireballs;
    int particles_left;
} Painter;

static double worth_of(const Burst *burst, Vec3 eye) {
    return burst->kind == BURST_BLAST ? 0 : -vec3_distance(burst->position, eye);
}

void bursts_start(Bursts *bursts, const Burst *burst, Vec3 eye, double now) {
    ShownBurst *slot = &bursts->items[bursts->count];
    if (bursts->count < BURST_LIMIT) {
        bursts->count++;
    } else {
        slot = bursts->items;
        for (ShownBurst *each = bursts->items; each < bursts->items + BURST_LIMIT; each++)
            if (worth_of(&each->burst, eye) < worth_of(&slot->burst, eye))
                slot = each;
        if (worth_of(&slot->burst, eye) >= worth_of(burst, eye))
            return;
    }
    *slot = (ShownBurst){*burst, now, random_mix(++bursts->started), false};
}

void bursts_update(Bursts *bursts, Lights *lights, double now) {
    size_t kept = 0;
    for (ShownBurst *shown = bursts->items; shown < bursts->items + bursts->count; shown++) {
        double age = now - shown->began;
        bool shines = lights && shown->burst.kind == BURST_BLAST && age < FLASH_SECONDS;
        if (shines != shown->shines)
            (shines ? lights_add_lamp
                    : lights_remove_lamp)(lights, vec3_cell(shown->burst.position), FLASH_COLOR);
        shown->shines = shines;
        if (age < BURST_SECONDS)
            bursts->items[kept++] = *shown;
    }
    bursts->count = kept;
}

void bursts_add_flashes(const Bursts *bursts, Scene *scene) {
    for (const ShownBurst *shown = bursts->items; shown < bursts->items + bursts->count; shown++) {
        double left = 1 - (scene->seconds - shown->began) / (2 * FLASH_SECONDS);
        if (shown->burst.kind == BURST_BLAST && left > 0)
            water_offer_lamp(&scene->water,
                             water_lamp_all_round(shown->burst.position,
                                                  vec3_scale(vec3(1.6, 1.2, 0.7), left * left),
                                                  8 + 2.5 * shown->burst.size),
                             scene->camera.eye);
    }
}

// From 1 at the middle of a blast as it goes off, to 0 far from it or after `seconds`.
static double force_at(const ShownBurst *shown, Vec3 eye, double now, double seconds) {
    if (shown->burst.kind != BURST_BLAST)
        return 0;
    double near = 1 - vec3_distance(eye, shown->burst.position) / (4 * shown->burst.size + 4);
    double left = CLAMP(1 - (now - shown->began) / seconds, 0, 1);
    return MAX(near, 0) * left * left;
}

void bursts_shake(const Bursts *bursts, double now, Camera *camera) {
    double force = 0;
    for (size_t i = 0; i < bursts->count; i++)
        force = fmax(force, force_at(&bursts->items[i], camera->eye, now, SHAKE_SECONDS));
    camera->yaw += SHAKE_DEGREES * force * sin(now * 61);
    camera->pitch += SHAKE_DEGREES * force * sin(now * 47);
}

static double either_way(Random *random) {
    return 2 * random_real(random) - 1;
}

// It counts the particle against the frame's allowance.
static bool may_draw(Painter *painter, Vec3 point) {
    Int3 cell = vec3_cell(point);
    if (!painter->particles_left || grid_opaque(painter->sim->grid, cell) ||
        !sight_sees_any(painter->sight, (Cells){cell, cell}))
        return false;
    painter->particles_left--;
    return true;
}

void bursts_add_speck(Scene *scene, const Lights *lights, Vec3 point, double side, Int3 tint,
                      double glow) {
    const Camera *camera = &scene->camera;
    // One that passes the eye must not fill the screen.
    Picture speck =
        figures_facing(camera, point, side * fmin(vec3_distance(point, camera->eye), 1));
    speck.crop[2] = speck.crop[3] = 1;
    speck.tint = tint;
    speck.glow = glow;
    figures_solid(scene, lights, speck);
}

static void add_speck(Painter *painter, Vec3 point, double side, Int3 tint, double glow) {
    if (may_draw(painter, point))
        bursts_add_speck(painter->scene, painter->lights, point, side, tint, glow);
}

// The way from a blast's middle to a point in it, cut short by whatever stood up to it.
static Vec3 way_out(const Painter *painter, const Burst *burst, Random *random) {
    double yaw = 360 * random_real(random), rise = either_way(random);
    double length = burst->size * sqrt(random_real(random));
    double pitch =
        painter->sim->kind->blast == BLAST_SPHERE ? asin(rise) : atan2(0.4 + 0.7 * rise, length);
    Vec3 direction = look_direction(yaw, pitch / RADIANS_PER_DEGREE);
    RayHit hit;
    if (collide_ray(painter->sim->grid, burst->position, direction, length, &hit))
        length = MAX(hit.distance - 0.4, 0);
    return vec3_scale(direction, length);
}

static void add_fireball(Painter *painter, Vec3 middle, double side, double share) {
    const Content *content = painter->sim->content;
    NameId sprite = looks_sprite(content, "sprites/effects/blast");
    if (share < 0 || share >= 1 || !may_draw(painter, middle))
        return;
    side *= coverage_take(&painter->fireballs, middle, side, side);
    Picture ball = figures_facing(&painter->scene->camera, middle, side);
    ball.cell = figures_cell(content, sprite, share * content->sprites[sprite].frames);
    ball.glow = share < 0.7 ? 1 : 0.5; // it ends as smoke
    if (side > 0)
        figures_solid(painter->scene, painter->lights, ball);
}

static void add_blast(Painter *painter, const ShownBurst *shown, double age) {
    const Burst *burst = &shown->burst;
    Scene *scene = painter->scene;
    Random random = shown->seed;
    int balls = (int)MIN(3 + 2.5 * burst->size * burst->size, FIREBALL_LIMIT);
    for (int i = 0; i < balls; i++) {
        Vec3 way = i ? way_out(painter, burst, &random) : vec3(0, 0, 0);
        double late = 0.25 * sqrt(vec3_dot(way, way)) / MAX(burst->size, 1);
        double share = (age - late) / (FIREBALL_SECONDS * (1 + 0.3 * either_way(&random)));
        double side =
            (0.9 + 0.6 * random_real(&random)) * (1 + burst->size / 16) * (0.8 + 0.4 * share);
        way = vec3_add(vec3_scale(way, 0.75 + 0.25 * share), vec3(0, 0.25 * share, 0));
        add_fireball(painter, vec3_add(burst->position, way), side, share);
    }
    for (int i = 0; i < SPARKS; i++) {
        Vec3 way = way_out(painter, burst, &random);
        double share = age / (0.4 + 0.6 * random_real(&random));
        way = vec3_add(vec3_scale(way, 1.5 * share), vec3(0, share - 1.5 * share * share, 0));
        if (share < 1)
            add_speck(painter, vec3_add(burst->position, way), 0.04,
                      int3(255, 230 - (int)(130 * share), 90), 1);
    }
    if (sight_sees_any(painter->sight, cells_around(vec3_cell(burst->position), 1)))
        scene->mist = mist_over(scene->mist, (Mist){vec3(1, 0.92, 0.72),
                                                    0.8 * force_at(shown, scene->camera.eye,
                                                                   scene->seconds, FLASH_SECONDS)});
}

// The water puts the fire out at once, and leaves a ball of bubbles that swells and rises.
static void add_sunken_blast(Painter *painter, const ShownBurst *shown, double age) {
    const Burst *burst = &shown->burst;
    Motes motes = motes_begin(painter->scene, painter->lights, painter->sight);
    Random random = shown->seed;
    double swell = 1 - exp(-7 * age), left = 1 - age / BURST_SECONDS;
    for (int i = 0; i < SUNKEN_FIREBALLS; i++) {
        Vec3 way = i ? vec3_scale(way_out(painter, burst, &random), 0.5 * swell) : vec3(0, 0, 0);
        add_fireball(painter, vec3_add(burst->position, way),
                     (0.7 + 0.35 * burst->size) * (0.4 + 0.6 * swell),
                     age / (SUNKEN_FIRE_SECONDS * (1 + 0.3 * either_way(&random))));
    }
    for (int i = 0; i < SUNKEN_BUBBLES; i++) {
        Vec3 point = vec3_add(burst->position, vec3_scale(way_out(painter, burst, &random), swell));
        double side = 0.12 + 0.4 * random_real(&random) * random_real(&random);
        point.y += age * age * (0.4 + 3 * side);
        bool is_foam = i < SUNKEN_FOAM;
        side = is_foam ? 1 + 0.4 * burst->size : side;
        if (!may_draw(painter, point))
            continue;
        if (is_foam)
            motes_add(&motes, (Mote){point, side,
                                     0.6 * swell * left *
                                         coverage_take(&painter->fireballs, point, side, side),
                                     0.6, int3(215, 235, 240), .cell = motes.billow});
        else
            motes_add_bubble(&motes, point, side, 2 * left);
    }
}

// Air gathers from a wide cone, squeezes through the opening at `along` 0, and fans out again.
static Vec3 gust_point(const Burst *burst, Vec3 aside, double along) {
    Axis axis = face_axis((Face)burst->face);
    Vec3 offset = vec3_scale(aside, 0.36 + (along < 0 ? 0.14 * along * along : 0.15 * along));
    offset.y = axis == AXIS_Y ? 0 : aside.y * 0.36 + (aside.y + 0.8) * 0.04 * along * along;
    offset.on[axis] = along * face_sign((Face)burst->face);
    return vec3_add(burst->position, offset);
}

static void add_gust(Painter *painter, const ShownBurst *shown, double age) {
    const Burst *burst = &shown->burst;
    const Content *content = painter->sim->content;
    uint16_t cell = figures_cell(content, looks_sprite(content, "sprites/effects/streak"), 0);
    double force = CLAMP(burst->size / 5, 0.25, 1), reach = 1.2 + 2.3 * force;
    Random random = shown->seed;
    for (int i = 0; i < STREAKS * force; i++) {
        double share = (age - RENEWAL_SECONDS * random_real(&random)) / STREAK_SECONDS;
        Vec3 aside = {0};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            aside.on[axis] = either_way(&random);
        if (share < 0 || share >= 1)
            continue;
        double along = reach * (0.6 * share + share * share - 1); // faster and faster
        Vec3 from = gust_point(burst, aside, along),
             to = gust_point(burst, aside, along + 0.3 + 0.6 * force * share);
        if (i % 3 == 0) {
            add_speck(painter, from, 0.035, i % 2 ? int3(226, 220, 200) : int3(130, 136, 150), 0.4);
        } else if (may_draw(painter, from)) {
            const Camera *camera = &painter->scene->camera;
            double away = fmin(vec3_distance(from, camera->eye), vec3_distance(to, camera->eye));
            Picture streak =
                figures_ribbon(camera, from, vec3_sub(to, from), 0.06 * fmin(away / 3, 1));
            memcpy(streak.crop, (float[]){0, 15, SPRITE_SIDE, 3}, sizeof streak.crop);
            streak.cell = cell;
            streak.glow = 0.85;
            figures_veil(painter->scene, painter->lights, streak,
                         fmin(away, 1.4) * sin(share * M_PI));
        }
    }
}

static void add_stream(Painter *painter, const Burst *burst, double from, double to) {
    const Content *content = painter->sim->content;
    Vec3 top = vec3_sub(burst->position, vec3(0, from, 0));
    if (to <= from || !may_draw(painter, top))
        return;
    Picture stream =
        figures_ribbon(&painter->scene->camera, top, vec3(0, from - to, 0), STREAM_WIDTH);
    float slid = (float)fmod(painter->scene->seconds * 40, SPRITE_SIDE / 2.0);
    memcpy(stream.crop, (float[]){SPRITE_SIDE / 2.0F - slid, 1, SPRITE_SIDE / 2.0F, 3},
           sizeof stream.crop);
    stream.cell = figures_cell(content, looks_sprite(content, "sprites/effects/fluid"), 0);
    stream.tint = content->fluids[burst->fluid].color;
    stream.glow = 0.3;
    figures_veil(painter->scene, painter->lights, stream, 0.85);
}

static void add_pour(Painter *painter, const ShownBurst *shown, double age) {
    const Burst *burst = &shown->burst;
    RayHit hit;
    double height =
        collide_ray(painter->sim->grid, burst->position, vec3(0, -1, 0), LONGEST_STREAM, &hit)
            ? hit.distance
            : LONGEST_STREAM;
    // Its tail leaves a little late, so that the next second's stream joins on.
    double tail = MAX(age - 1.1 * RENEWAL_SECONDS, 0), speed = 5;
    add_stream(painter, burst, speed * tail, MIN(speed * age, height));
    Random random = shown->seed;
    Int3 color = painter->sim->content->fluids[burst->fluid].color;
    for (int i = 0; i < DROPS; i++) {
        double share =
            (age - height / speed - RENEWAL_SECONDS * random_real(&random)) / DROP_SECONDS;
        Vec3 way = vec3_scale(yaw_direction(360 * random_real(&random)), 0.22 * share);
        way.y = 0.02 + (0.3 + 0.6 * random_real(&random)) * share * (1 - share) - height;
        if (share >= 0 && share < 1)
            add_speck(painter, vec3_add(burst->position, way), 0.025, color, 0.5);
    }
}

void bursts_add(const Bursts *bursts, const Sim *sim, const Lights *lights, const Sight *sight,
                Scene *scene) {
    void (*const add[])(Painter *, const ShownBurst *, double) = {
        [BURST_BLAST] = scene->water.present ? add_sunken_blast : add_blast,
        [BURST_GUST] = add_gust,
        [BURST_POUR] = add_pour};
    if (!bursts->count)
        return;
    Painter painter = {sim, lights, sight, scene, .particles_left = PARTICLE_LIMIT};
    coverage_start(&painter.fireballs, &scene->camera, FIREBALL_LAYERS, FIREBALL_SCREENS);
    for (const ShownBurst *shown = bursts->items; shown < bursts->items + bursts->count; shown++)
        add[shown->burst.kind](&painter, shown, scene->seconds - shown->began);
}
