// rules/building/building.h: the steps that turn one block, pane or floor into another.
#pragma once
#include "sim/aim.h"

// A block; or for a pane, a face of a cell.
typedef struct {
    Int3 cell;
    Face face;
} Site;

// Where someone who looks that way means to do the step. Fails if it is nowhere.
bool building_site(const Sim *sim, const StepChange *change, Vec3 eye, Vec3 direction,
                   const RayHit *hit, Site *site);
// Whether the step is about what is there.
bool building_applies(const Sim *sim, const StepChange *change, Site site);
// Why it cannot be done all the same, or NULL.
const char *building_obstacle(const Sim *sim, const StepChange *change, Site site);
Box building_box(const StepChange *change, Site site);
// What it places faces the way that the builder does.
void building_do(Sim *sim, const StepChange *change, Site site, double yaw);
