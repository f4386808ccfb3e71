#include "rules/minds/wander.h"

#include "base/random.h"
#include "sim/players.h"

static DEFINE_MARKER(wander);

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &wander_fields); cursor_next(&each);) {
        const Motion *motion = motion_of(sim->entities, each.entity);
        if (motion && !motion->bumped && (motion->wish.x != 0 || motion->wish.z != 0))
            continue;
        // Only a square body can turn on the spot without growing into a wall.
        const Body *body = body_of(sim->entities, each.entity);
        Walk walk = {.forward = 1, .yaw = random_between(&sim->state.random, 0, 359)};
        if (!body || body->size.x == body->size.z)
            place_edit(sim->entities, each.entity)->yaw = walk.yaw;
        motion_add(sim->entities, each.entity)->wish = walk_wish(sim, each.entity, &walk).level;
    }
}

const Family wander_family = {
    .components = (const FieldTable *const[]){&wander_fields, NULL},
    .step = step,
};
