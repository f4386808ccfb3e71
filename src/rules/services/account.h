// rules/services/account.h: the station's money, what it has on order, and what it has produced.
#pragma once
#include "sim/commands.h"

#define CREDIT_LIMIT 1e12
#define CREDIT_RANGE RANGE(0, CREDIT_LIMIT)

#define ACCOUNT_FIELDS(X, S)                                                  \
    X(S, COUNT, credits, "What there is to spend", CREDIT_RANGE)              \
    X(S, COUNT, earned, "All that sales have brought", CREDIT_RANGE)          \
    X(S, COUNT, spent, "All that orders have cost", CREDIT_RANGE)             \
    X(S, COUNT, delivered, "The crates that have come", CREDIT_RANGE)         \
    X(S, COUNT, harvested, "The produce that has been picked", CREDIT_RANGE)  \
    X(S, COUNT, cooked, "The meals that have been made", CREDIT_RANGE)        \
    X(S, NAMES, orders, "The wares that are on their way", .kind = KIND_WARE) \
    X(S, COUNTS, due, "The tick at which each of those comes", TICK_RANGE)
// A world has one entity with it, from the first change on.
DECLARE_COMPONENT(Account, account, ACCOUNT_FIELDS);

// Never NULL: until it is first changed, it is as `notes/account` has it.
const Account *account_in(const Sim *sim);
// NULL if the content has no `notes/account`.
Account *account_open(Sim *sim);

// Adds to one of its sums.
static inline void account_count(uint64_t *sum, uint64_t more) {
    *sum = MIN(*sum + more, (uint64_t)CREDIT_LIMIT);
}
