// rules/health/appetite.h: hunger and thirst, in the worlds that have them.
#pragma once
#include "rules/health/health.h"

// Out of 100: from here on, hunger or thirst is worth a thought.
#define NEED_FELT 40.0

#define APPETITE_FIELDS(X, S)                                               \
    X(S, REAL, hunger, "From 0 to 100, at which it starves", RANGE(0, 100)) \
    X(S, REAL, thirst, "The same", RANGE(0, 100))                           \
    X(S, REAL, harm, "Damage a second from each, at 100", RANGE(0, 1e6), SECRET)
DECLARE_COMPONENT(Appetite, appetite, APPETITE_FIELDS);

#define EDIBLE_FIELDS(X, S)                                                                      \
    X(S, REAL, food, "What it takes off hunger", RANGE(0, 100))                                  \
    X(S, REAL, drink, "What it takes off thirst", RANGE(0, 100))                                 \
    X(S, REAL, harm, "The damage that it does; less than 0 heals", RANGE(-1e6, 1e6))             \
    X(S, NAME, needs, "Without this modifier it is raw: a third as good", .kind = KIND_MODIFIER) \
    X(S, REAL, raw_harm, "The damage that it then does instead", RANGE(0, 1e6))                  \
    X(S, NAME, leaves, "An item that is left, such as its bowl", .kind = KIND_ARCHETYPE)
DECLARE_COMPONENT(Edible, edible, EDIBLE_FIELDS);

#define FOUNTAIN_FIELDS(X, S)                                                               \
    X(S, NAME, clean, "Any other fluid in its holder fouls it", .kind = KIND_FLUID, SECRET) \
    X(S, INT, illness, "Seconds of illness from a fouled drink", RANGE(0, 3600), SECRET)
// For the action `quench`. One with no fluid holder is never dry or fouled.
DECLARE_COMPONENT(Fountain, fountain, FOUNTAIN_FIELDS);

// For machines. Parched is thirsty enough for the HUD to show it.
bool appetite_is_parched(const Sim *sim, EntityRef entity, EntityRef actor);
bool fountain_is_dry(const Sim *sim, EntityRef fountain, EntityRef actor);
void fountain_quench(Sim *sim, EntityRef fountain, EntityRef actor);

// Takes the edge off hunger and thirst, so that neither does harm for a while.
void appetite_sustain(Sim *sim, EntityRef entity);
// Once a second.
void appetite_grow(Sim *sim, EntityRef entity);
// Why they would not eat it, or NULL.
const char *appetite_refusal(const Sim *sim, EntityRef eater, const Edible *edible);
// These two fail, with a message for the player, having changed nothing.
bool appetite_eat(Sim *sim, EntityRef eater, EntityRef item, Error *error);
bool appetite_drink(Sim *sim, EntityRef drinker, Error *error);
// Whether a drink from a lake would do any good.
bool appetite_is_thirsty(const Sim *sim, EntityRef entity);
