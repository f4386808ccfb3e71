// Each particle's place follows from its entity's number and the time, so none is stored.
#include "client/plot/perils.h"

#include "base/random.h"
#include "client/figures.h"
#include "client/looks.h"
#include "client/plot/whirl.h"
#include "rules/plots/meteors.h"
#include "rules/plots/singularity.h"

// Any more in sight than these are drawn only as their looks.
enum { METEOR_LIMIT = 12, SINGULARITY_LIMIT = 3 };
enum { PUFFS = 24, EMBERS = 14 };
#define TAIL_SECONDS 0.9
// In blocks, so that one that comes straight on has a tail too.
#define TAIL_RISE 1.6
#define SHAKE_DEGREES 0.5

static Pose pose_of(const Connection *connection, EntityRef entity) {
    return tracks_pose(&connection->tracks, entity.id, connection_shown_tick(connection),
                       place_of(connection->sim->entities, entity));
}

static Vec3 middle_of(const Connection *connection, EntityRef hole) {
    return vec3_add(pose_of(connection, hole).position, vec3(0, SINGULARITY_HEIGHT, 0));
}

static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    (void)self;
    const Connection *connection = house->connection;
    Entities *entities = connection->sim->entities;
    double dread = 0;
    for (Cursor each = entities_with(entities, &singularity_fields); cursor_next(&each);) {
        const Singularity *hole = singularity_of(entities, each.entity);
        double distance = vec3_distance(middle_of(connection, each.entity), viewpoint->camera.eye);
        dread = fmax(dread, 1 - distance / (singularity_radius(hole) * (hole->reach + 2)));
    }
    if (dread <= 0)
        return;
    viewpoint->mist = mist_over(viewpoint->mist, (Mist){vec3(0.12, 0.03, 0.2), 0.35 * dread});
    if (viewpoint->calm)
        return;
    viewpoint->camera.yaw += SHAKE_DEGREES * dread * dread * sin(viewpoint->seconds * 43);
    viewpoint->camera.pitch += SHAKE_DEGREES * dread * dread * sin(viewpoint->seconds * 31);
}

static Vec3 scatter(Random *random) {
    return vec3(random_real(random) - 0.5, random_real(random) - 0.5, random_real(random) - 0.5);
}

// From gold at the rock to dull red at the end.
static Int3 ember_color(double share) {
    return int3(255 - (int)(70 * share), (int)(175 * (1 - share) * (1 - share)) + 25,
                (int)(70 * fmax(1 - 4 * share, 0)) + 20);
}

static void add_tail(const Playhouse *house, EntityRef entity) {
    const Sim *sim = house->connection->sim;
    Scene *scene = &house->view->scene;
    const Meteor *meteor = meteor_of(sim->entities, entity);
    const Place *place = place_of(sim->entities, entity);
    Vec3 head = pose_of(house->connection, entity).position;
    Vec3 tail = vec3_scale(look_direction(place->yaw, place->pitch), -meteor->speed * TAIL_SECONDS);
    uint16_t glow = figures_cell(sim->content, looks_sprite(sim->content, "sprites/plots/glow"), 0);
    // From afar it is a spark that can be noticed, and no smaller.
    double size = fmax(0.9 + 0.5 * meteor->radius, vec3_distance(head, scene->camera.eye) / 16);
    Random random = entity.id;
    for (int i = PUFFS + EMBERS - 1; i >= 0; i--) {
        bool puff = i < PUFFS;
        double share = puff ? (i + 0.6) / PUFFS : fmod(random_real(&random) + scene->seconds, 1);
        double flicker = puff ? 0.3 * sin(scene->seconds * 19 + i) : 2.5;
        Vec3 at = vec3_add(vec3_add(head, vec3_scale(tail, share)),
                           vec3_scale(scatter(&random), share * flicker));
        at.y += TAIL_RISE * share * sqrt(share);
        Picture picture = figures_facing(&scene->camera, at, puff ? size * (1 - 0.7 * share) : 0.2);
        picture.cell = glow;
        picture.tint = ember_color(share);
        picture.glow = 1;
        figures_veil(scene, house->view->lights, picture, puff ? 0.8 * (1 - share) : 1 - share);
    }
}

static void add(Module *self, const Playhouse *house) {
    (void)self;
    const Connection *connection = house->connection;
    Entities *entities = connection->sim->entities;
    int meteors = 0, holes = 0;
    for (Cursor each = entities_with(entities, &meteor_fields); cursor_next(&each);)
        if (meteors++ < METEOR_LIMIT)
            add_tail(house, each.entity);
    for (Cursor each = entities_with(entities, &singularity_fields); cursor_next(&each);) {
        const Singularity *hole = singularity_of(entities, each.entity);
        Whirl whirl = {middle_of(connection, each.entity), singularity_radius(hole), hole->damped};
        if (view_may_see(house->view,
                         box_grow((Box){whirl.middle, whirl.middle}, 2 * whirl.radius)) &&
            holes++ < SINGULARITY_LIMIT)
            whirl_add(house->view, whirl);
    }
}

Module *perils_create(void) {
    Module *module = NEW(Module);
    *module = (Module){.update = update, .add = add};
    return module;
}
