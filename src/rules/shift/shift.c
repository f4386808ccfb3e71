#include "rules/shift/shift.h"

#include "rules/jobs/posts.h"

static const char *const phase_names[] = {"endless",    "lobby",   "work",
                                          "evacuation", "summary", NULL};

DEFINE_FIELDS(Shift, shift, SHIFT_FIELDS, .phase = PHASE_ENDLESS);
DEFINE_FIELDS(Verdict, verdict, VERDICT_FIELDS, .met = false);

const Shift *shift_in(const Sim *sim) {
    return shift_of(sim->entities, entities_first(sim->entities, &shift_fields));
}

static void begin(Sim *sim) {
    if (entities_first(sim->entities, &post_fields).slot && !shift_in(sim))
        sim_spawn_named(sim, "shift", vec3(0, 0, 0));
}

static void step(Sim *sim) {
    const Shift *shift = sim->state.tick % TICKS_PER_SECOND ? NULL : shift_in(sim);
    if (shift && shift->phase == PHASE_ENDLESS)
        posts_review(sim);
}

const Family shift_family = {
    .components = (const FieldTable *const[]){&shift_fields, NULL},
    .news = (const FieldTable *const[]){&verdict_fields, NULL},
    .begin = begin,
    .step = step,
};
