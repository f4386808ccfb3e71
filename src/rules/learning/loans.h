// rules/learning/loans.h: the items that lessons lend.
#pragma once
#include "sim/sim.h"

#define LOAN_FIELDS(X, S) X(S, ENTITY, pupil, "The note of whom it is lent to", SECRET)
DECLARE_COMPONENT(Loan, loan, LOAN_FIELDS);

// Whether something with the tag is in their slots, at any depth.
bool loans_carries(const Sim *sim, EntityRef holder, NameId tag);
// Takes back, from any world, what was lent to that pupil and is not listed.
void loans_recall(Sim *any, EntityId pupil, const NameList *kept);
// Gives the person whatever of the list they lack, and takes back what they had mislaid of it.
void loans_renew(Sim *sim, EntityId pupil, EntityRef person, const NameList *items);
