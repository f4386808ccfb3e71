// support/invariants.h: what must hold in any world at any time, whatever has befallen it.
#pragma once
#include "sim/sim.h"

// Follows the gas of one world. Gas that comes with a new thing, such as a canister that was
// ordered, is counted in.
typedef struct {
    int64_t millimoles;
    EntityId last_seen;
} GasAudit;

GasAudit gas_audit_start(Sim *sim);
// For after every tick.
void gas_audit_follow(GasAudit *audit, Sim *sim);

// Each fails with what is wrong.
bool invariant_gas_is_conserved(const GasAudit *audit, Sim *sim, Error *error);
bool invariant_nobody_is_in_a_block(Sim *sim, Error *error);
bool invariant_each_item_has_one_place(Sim *sim, Error *error);
bool invariant_each_post_has_one_holder(Sim *sim, Error *error);
bool invariant_players_can_be_found(Sim *sim, Error *error);
// Every value is one that its field allows, as it must be to be loaded again.
bool invariant_fields_are_in_range(Sim *sim, Error *error);
