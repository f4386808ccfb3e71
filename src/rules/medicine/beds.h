// rules/medicine/beds.h: lying in a bed, which heals.
#pragma once
#include "sim/sim.h"

#define BED_FIELDS(X, S)                                                              \
    X(S, REAL, healing, "Damage that heals each second in it", RANGE(0, 1e6), SECRET) \
    X(S, BOOL, nurses, "It also stops bleeding, and feeds whoever is in it", SECRET)
DECLARE_COMPONENT(Bed, bed, BED_FIELDS);

#define BEDDED_FIELDS(X, S)                      \
    X(S, ENTITY, bed, "What they lie on", PLAIN) \
    X(S, VEC3, bedside, "Where they stand when they get up", ANYWHERE, SECRET)
// It goes when they get up or are dragged off. Whoever it makes whole gets up.
DECLARE_COMPONENT(Bedded, bedded, BEDDED_FIELDS);

// For machines.
bool beds_is_taken(const Sim *sim, EntityRef bed, EntityRef actor);
void beds_lie_down(Sim *sim, EntityRef bed, EntityRef actor);
// Puts whoever the actor drags on it.
void beds_lay_down(Sim *sim, EntityRef bed, EntityRef actor);
void beds_get_up(Sim *sim, EntityRef person, EntityRef actor);

void beds_step(Sim *sim);
