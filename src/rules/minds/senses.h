// rules/minds/senses.h: what a creature can tell. Nothing is kept, so only what is asked costs.
#pragma once
#include "rules/minds/minds.h"

extern const ConditionType sense_conditions[];
extern const QueryType sense_queries[];

// The nearest that it is aware of, or 0.
EntityId senses_prey(const Sim *sim, EntityRef creature);
// The same for a threat, if it were at that point.
EntityId senses_threat(const Sim *sim, EntityRef creature, Vec3 point);
// Its slot is NULL if it has none, or has lost it.
EntityRef senses_target(const Sim *sim, EntityRef creature);
bool senses_at_target(const Sim *sim, EntityRef creature);
bool senses_in_water(const Sim *sim, EntityRef creature);
bool senses_on_ground(const Sim *sim, EntityRef creature);

// Visits what is alive, has one of some tags and is near a point, in no particular order.
typedef struct {
    const Sim *sim;
    EntityId self;
    NameList tags;
    Vec3 point;
    double range;
    SpaceSearch space;
} Neighbours;

Neighbours senses_kin(const Sim *sim, EntityRef creature);
// Its slot is NULL after the last.
EntityRef neighbours_next(Neighbours *neighbours);
