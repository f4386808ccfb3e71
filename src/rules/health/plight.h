// rules/health/plight.h: what follows from a body's injuries and restraints: whether it stands,
// how fast it walks and works, and what its machine is told.
#pragma once
#include "rules/health/health.h"

#define PLIGHT_FIELDS(X, S)                                                      \
    X(S, BOOL, wounded, "It is alive and needs care", PLAIN)                     \
    X(S, BOOL, cut, "It has brute damage worth treating, or is bleeding", PLAIN) \
    X(S, BOOL, burnt, "It has burns worth treating", PLAIN)                      \
    X(S, BOOL, poisoned, "It has toxin worth treating, or is ill", PLAIN)        \
    X(S, BOOL, pale, "It has suffocation worth treating", PLAIN)                 \
    X(S, BOOL, bleeding, "It is losing blood", PLAIN)                            \
    X(S, BOOL, ill, "It has an illness", PLAIN)                                  \
    X(S, BOOL, aching, "Pain slows it", PLAIN)                                   \
    X(S, BOOL, limping, "A part that it walks with is badly hurt", PLAIN)        \
    X(S, BOOL, clumsy, "A part that it works with is maimed", PLAIN)             \
    X(S, BOOL, stunned, "It has been knocked down for a moment", PLAIN)          \
    X(S, BOOL, unconscious, "It has passed out", PLAIN)                          \
    X(S, BOOL, abed, "It lies on a bed", PLAIN)                                  \
    X(S, BOOL, lying, "It is prone, for whatever reason", PLAIN)                 \
    X(S, BOOL, dragged, "Someone drags it", PLAIN)                               \
    X(S, BOOL, hauling, "It drags someone", PLAIN)
// It is worked out, and is there only while some of it holds. After each change the machine is sent
// `review`.
DECLARE_COMPONENT(Plight, plight, PLIGHT_FIELDS);

#define STUN_FIELDS(X, S) X(S, INT, ticks, "Until it can get up", RANGE(0, 1e9), SECRET)
DECLARE_COMPONENT(Stun, stun, STUN_FIELDS);

// All false if it has none.
Plight plight_read(const Sim *sim, EntityRef entity);
// After anything that it follows from has changed. It does nothing to what has no anatomy.
void plight_review(Sim *sim, EntityRef entity);
// How many times longer than usual their work takes.
double plight_delay(const Sim *sim, EntityRef entity);
// Knocks it down for at least that long.
void plight_stun(Sim *sim, EntityRef entity, double seconds);
void stuns_step(Sim *sim);
