// rules/minds/steer.h: turns a creature's `steer` into a goal now and then, and that into its
// walker's wish every tick.
#pragma once
#include "rules/minds/minds.h"
#include "rules/minds/paths.h"

// One creature for one tick.
typedef struct {
    Sim *sim;
    EntityRef entity;
    const Steer *steer;
    Course *course;
    Vec3 position;
    enum { ON_FOOT, AFLOAT, SWIMMING, FLYING } medium;
} Mover;

// `budget` is what is left for this tick's searches for a way.
void steer_step(Sim *sim, EntityRef creature, int32_t *budget);
// Throws it at a level velocity, to rise that high.
void steer_fling(Sim *sim, EntityRef creature, Vec3 level, double height);

// In goals.c.
void goals_plan(const Mover *mover, int32_t *budget);
Tread goals_tread(const Mover *mover);
