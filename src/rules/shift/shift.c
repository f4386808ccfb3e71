#include "rules/shift/shift.h"

static const char *const phase_names[] = {"endless",    "lobby",   "work",
                                          "evacuation", "summary", NULL};

DEFINE_FIELDS(Shift, shift, SHIFT_FIELDS, .phase = PHASE_ENDLESS);
DEFINE_FIELDS(Verdict, verdict, VERDICT_FIELDS, .met = false);

const Shift *shift_in(const Sim *sim) {
    return shift_of(sim->entities, entities_first(sim->entities, &shift_fields));
}

const Family shift_family = {
    .components = (const FieldTable *const[]){&shift_fields, NULL},
    .news = (const FieldTable *const[]){&verdict_fields, NULL},
};
