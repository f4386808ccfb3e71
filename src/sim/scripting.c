#include "sim/scripting.h"

DEFINE_FIELDS(Memo, memo, MEMO_FIELDS, .key = {""});
DEFINE_FIELDS(Alarm, alarm, ALARM_FIELDS, .due = 0);
DEFINE_FIELDS(Outage, outage, OUTAGE_FIELDS, .handler = 0);

void scripting_end_outages(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &outage_fields); cursor_next(&each);)
        sim_remove(sim, each.entity.id);
}

static bool apply_call(Sim *sim, const Call *call, EntityId *result, Error *error) {
    *result = 0;
    if (!sim->scripts)
        return error_set(error, "no pack has the verb \"%.*s\"", SLICE_PRINT(call->verb));
    return sim->scripts->call(sim->scripts, call->verb, call->caller, call->words, error);
}
DEFINE_COMMAND(Call, call, CALL_FIELDS, .caller = 0);
