#include "rules/shift/shift.h"

#include "rules/jobs/jobs.h"
#include "rules/shift/evacuation.h"
#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "rules/shift/rota.h"
#include "rules/shift/rounds.h"
#include "sim/players.h"
#include "sim/worlds.h"

const char *const phase_names[] = {"endless", "lobby", "work", "evacuation", "summary", NULL};

DEFINE_FIELDS(Shift, shift, SHIFT_FIELDS, .countdown = (uint64_t)3 * 60 * TICKS_PER_SECOND);
DEFINE_FIELDS(Verdict, verdict, VERDICT_FIELDS, .met = false);

const Shift *shift_in(const Sim *sim) {
    return shift_of(sim->entities, entities_first(sim->entities, &shift_fields));
}

Sim *shift_world(const Sim *any) {
    VEC_EACH (world, worlds_of(any))
        if (shift_in(*world))
            return *world;
    return NULL;
}

static void begin(Sim *sim) {
    if (entities_first(sim->entities, &post_fields).slot)
        rounds_edit(sim);
}

const Family shift_family = {
    .components =
        (const FieldTable *const[]){&shift_fields, &rota_fields, &reception_fields,
                                    &applicant_fields, &eager_fields, &escaped_fields,
                                    &muster_fields, &squeezed_fields, &headcount_fields, NULL},
    .commands = (const CommandType *const[]){&shift_rules_command, &round_move_command,
                                             &next_map_command, NULL},
    .requests = (const CommandType *const[]){&character_command, &ready_command, &take_job_command,
                                             &call_roll_command, NULL},
    .news = (const FieldTable *const[]){&verdict_fields, &standing_fields, &headcount_fields,
                                        &roll_fields, &job_opening_fields, &shipmate_fields, NULL},
    .conditions = evacuation_conditions,
    .actions = evacuation_actions,
    .brief = roll_brief,
    .begin = begin,
    .step = rounds_step,
};
