// rules/medicine/medicine.h: treating the hurt, and bringing back the dead.
#pragma once
#include "sim/commands.h"

#define REMEDY_FIELDS(X, S)                                                   \
    X(S, REAL, brute, "The damage of that kind that it heals", RANGE(0, 1e6)) \
    X(S, REAL, burn, "The same", RANGE(0, 1e6))                               \
    X(S, REAL, toxin, "The same", RANGE(0, 1e6))                              \
    X(S, REAL, suffocation, "The same", RANGE(0, 1e6))                        \
    X(S, BOOL, staunches, "It stops all bleeding", PLAIN)                     \
    X(S, BOOL, cures, "It ends an illness", PLAIN)                            \
    X(S, INT, numbs, "Seconds for which it takes pain away", RANGE(0, 3600))
// What the action `treat` does with the item in the actor's hand.
DECLARE_COMPONENT(Remedy, remedy, REMEDY_FIELDS);

#define DIAGNOSIS_FIELDS(X, S) X(S, ENTITY, patient, "Who has been scanned", PLAIN)
// News for whoever scanned them.
DECLARE_FIELDS(Diagnosis, diagnosis, DIAGNOSIS_FIELDS);

#define HEAL_FIELDS(X, S) X(S, ENTITY, entity, "Who or what is made whole", PLAIN)
// It does not raise the dead.
DECLARE_COMMAND(Heal, heal, HEAL_FIELDS);

extern const Family medicine_family;
