// rules/health/wounds.h: where a wound lands, what armour makes of it, and how it goes on.
#pragma once
#include "rules/health/injuries.h"

#define ARMOUR_FIELDS(X, S)                                                   \
    X(S, NAMES, covers, "The parts that it protects", .kind = KIND_BODY_PART) \
    X(S, REAL, brute, "The share of brute damage that it stops", RANGE(0, 1)) \
    X(S, REAL, burn, "The same for burns", RANGE(0, 1))
// It counts while it is worn, and on the body itself, as a hide.
DECLARE_COMPONENT(Armour, armour, ARMOUR_FIELDS);

#define INFLICT_FIELDS(X, S)                                        \
    X(S, ENTITY, entity, "Who or what is hurt", PLAIN)              \
    X(S, CHOICE, kind, "The kind of damage", .choices = harm_names) \
    X(S, REAL, damage, "How much, before armour", RANGE(0, 1e6))    \
    X(S, NAME, part, "Where it lands; none is all over", .kind = KIND_BODY_PART)
DECLARE_COMMAND(Inflict, inflict, INFLICT_FIELDS);

// The share of such damage to a part that is stopped.
double wounds_armour(const Sim *sim, EntityRef entity, NameId part, Harm kind);
// From a hard landing: it falls on what it walks with. It may remove the entity.
void wounds_from_fall(Sim *sim, EntityRef entity, double damage);
// It goes on for that many seconds more, up to a limit.
void wounds_make_ill(Sim *sim, EntityRef entity, int32_t seconds);
// What a body does for itself: slowly if a part is maimed, and not at all while it bleeds or is
// ill.
void wounds_mend(Sim *sim, EntityRef entity, double amount);
// One second of bleeding and illness. It may remove the entity.
void wounds_progress(Sim *sim, EntityRef entity);
