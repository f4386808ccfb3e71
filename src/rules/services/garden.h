// rules/services/garden.h: crops. A crop, and any weeds, are entities in their planter's cell. The
// functions that take an actor are conditions and actions for machines.
#pragma once
#include "sim/commands.h"

#define SEED_FIELDS(X, S) X(S, NAME, crop, "What grows from it", .kind = KIND_ARCHETYPE)
DECLARE_COMPONENT(Seed, seed, SEED_FIELDS);

#define CROP_FIELDS(X, S)                                                            \
    X(S, NAME, produce, "The item that it bears", .kind = KIND_ARCHETYPE)            \
    X(S, INT, amount, "How many", RANGE(1, 1000))                                    \
    X(S, NAME, seed, "The seed that a harvest gives back", .kind = KIND_ARCHETYPE)   \
    X(S, NAMES, stages, "Its pictures, from sown to ripe", .kind = KIND_SPRITE)      \
    X(S, INT, steps, "How many times it must `grow`", RANGE(1, 1000))                \
    X(S, INT, grown, "How many times it has", RANGE(0, 1000))                        \
    X(S, NAME, weeds, "What may come up beside it, or none", .kind = KIND_ARCHETYPE) \
    X(S, REAL, weediness, "The chance of that in each step", RANGE(0, 1))
// When it is sown, its machine is sent `sown`.
DECLARE_COMPONENT(Crop, crop, CROP_FIELDS);

// It chokes the crop in its cell.
extern const FieldTable weed_fields;
// The crop and the weeds in its cell go when it does.
extern const FieldTable soil_fields;

#define SPRINKLER_FIELDS(X, S)                                            \
    X(S, INT, pours, "How many more times it can `pour`", RANGE(1, 1000)) \
    X(S, NAME, leaves, "The item that is left after that", .kind = KIND_ARCHETYPE)
DECLARE_COMPONENT(Sprinkler, sprinkler, SPRINKLER_FIELDS);

void garden_removing(Sim *sim, EntityRef entity);

bool garden_is_planted(const Sim *sim, EntityRef planter, EntityRef actor);
bool garden_is_choked(const Sim *sim, EntityRef crop, EntityRef actor);
bool garden_is_grown(const Sim *sim, EntityRef crop, EntityRef actor);
void garden_sow(Sim *sim, EntityRef planter, EntityRef actor);
void garden_grow(Sim *sim, EntityRef crop, EntityRef actor);
void garden_pour(Sim *sim, EntityRef crop, EntityRef actor);
void garden_harvest(Sim *sim, EntityRef crop, EntityRef actor);
