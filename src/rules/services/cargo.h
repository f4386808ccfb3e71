// rules/services/cargo.h: ordering wares, which come in crates to a pad, and selling what lies on
// one. The functions that take an actor are conditions and actions for machines.
#pragma once
#include "rules/services/account.h"

enum { ORDER_LIMIT = 8 };
#define CARGO_PANEL "cargo"

// Orders come to it. It needs a look, on whose top they stand.
extern const FieldTable cargo_pad_fields;

#define BUY_FIELDS(X, S)                              \
    X(S, ENTITY, entity, "Who orders it", PLAIN)      \
    X(S, ENTITY, terminal, "At which console", PLAIN) \
    X(S, NAME, ware, "What", .kind = KIND_WARE)
// It is paid for at once. A refusal's message is for the player.
DECLARE_COMMAND(Buy, buy, BUY_FIELDS);

// Why the account cannot order that ware now, or NULL.
const char *cargo_refusal(const Content *content, const Account *account, NameId ware);
bool cargo_has_pad(const Sim *sim);
void cargo_deliver(Sim *sim);

bool cargo_should_reorder(const Sim *sim, EntityRef console, EntityRef actor);
void cargo_reorder(Sim *sim, EntityRef console, EntityRef actor);
void cargo_sell(Sim *sim, EntityRef pad, EntityRef actor);
