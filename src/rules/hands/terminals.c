#include "rules/hands/terminals.h"

#include "rules/hands/tasks.h"
#include "rules/power/power.h"

DEFINE_FIELDS(TerminalPanel, terminal, TERMINAL_FIELDS, .panel = {""});
DEFINE_FIELDS(Opened, opened, OPENED_FIELDS, .terminal = 0);

void terminals_open(Sim *sim, EntityRef terminal, EntityRef person) {
    const TerminalPanel *own = terminal_of(sim->entities, terminal);
    if (own && person.slot)
        sim_tell(sim, (Audience){.player = person.id}, &opened_fields,
                 &(Opened){terminal.id, own->panel});
}

bool terminals_allow(const Sim *sim, EntityId person, EntityId terminal, const char *panel,
                     Error *error) {
    EntityRef user = sim_find(sim, person), machine = sim_find(sim, terminal);
    const TerminalPanel *own = terminal_of(sim->entities, machine);
    if (!hands_of(sim->entities, user))
        return error_set(error, "You cannot use your hands");
    if (!own || !text_is(slice_of(own->panel.bytes), panel))
        return error_set(error, "That cannot be done there");
    return hands_reach(sim, user, machine, error) &&
           (power_allows(sim, machine) || error_set(error, "It has no power")) &&
           (items_admit(sim, machine, user) || error_set(error, "Your card does not allow that"));
}
