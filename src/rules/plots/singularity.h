// rules/plots/singularity.h: a hole that wanders, draws things in, and grows by what it eats. It
// loses mass ever faster as it ages, so it always ends.
#pragma once
#include "sim/sim.h"

#define SINGULARITY_RADIUS_LIMIT 4
// How far above its position its middle is.
#define SINGULARITY_HEIGHT 0.5

#define SINGULARITY_FIELDS(X, S)                                                                  \
    X(S, REAL, mass, "A block adds 1; at 0 its machine is sent `collapse`, or it is removed",     \
      RANGE(0, 1e6))                                                                              \
    X(S, REAL, most_mass, "It grows no further", RANGE(1, 1e6))                                   \
    X(S, REAL, widest, "How far it eats at that mass", RANGE(1, SINGULARITY_RADIUS_LIMIT))        \
    X(S, REAL, reach, "How many times further than that it pulls", RANGE(0, 4))                   \
    X(S, REAL, pull, "Blocks a second at the edge of what it eats", RANGE(0, 20), SECRET)         \
    X(S, REAL, speed, "Blocks a second", RANGE(0, 4), SECRET)                                     \
    X(S, REAL, bite, "A stronger block takes it longer", RANGE(0.01, 1e6), SECRET)                \
    X(S, REAL, harm, "Damage a second to what it touches", RANGE(0, 1e6), SECRET)                 \
    X(S, REAL, decay, "Mass lost a second, for each minute of its age", RANGE(0.1, 1e6), SECRET)  \
    X(S, REAL, blast_cost, "Mass lost for each block of the radius of an explosive that it eats", \
      RANGE(0, 1e6), SECRET)                                                                      \
    X(S, REAL, age, "In seconds", RANGE(0, 1e9), SECRET)                                          \
    X(S, BOOL, damped, "A damper holds it still", PLAIN)
DECLARE_COMPONENT(Singularity, singularity, SINGULARITY_FIELDS);

#define DAMPER_FIELDS(X, S)                           \
    X(S, REAL, range, "In blocks", RANGE(0, 32))      \
    X(S, REAL, drain, "Mass a second", RANGE(0, 1e6)) \
    X(S, REAL, swallowed, "Mass lost by eating it", RANGE(0, 1e6))
// While it is set down, and has power if it needs any, it holds and drains singularities in range.
DECLARE_COMPONENT(Damper, damper, DAMPER_FIELDS);

// How far from its middle it eats.
double singularity_radius(const Singularity *singularity);
void singularities_step(Sim *sim);
