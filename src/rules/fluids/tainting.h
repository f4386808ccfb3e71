// rules/fluids/tainting.h: turns one fluid into another, cell for cell, so that the total stays.
#pragma once
#include "sim/sim.h"

typedef struct {
    NameId from, into;
    double share; // of the cells of the two, how many end up as the second, at least
} Taint;

// In each of these holders, in the pipes that they are joined to, and in the other holders on
// those.
void fluids_taint(Sim *sim, const EntityIds *holders, Taint taint);
