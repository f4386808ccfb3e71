// rules/health/health.h: damage, breathing and death.
#pragma once
#include "rules/air/air.h"

#define HEALTH_FIELDS(X, S)                                                                     \
    X(S, REAL, damage, "So far", RANGE(0, 1e9))                                                 \
    X(S, REAL, limit, "The damage that ends it", RANGE(0.01, 1e9))                              \
    X(S, BOOL, dead, "It has reached that", PLAIN)                                              \
    X(S, REAL, safe_fall, "The blocks a second at which it can land unharmed", RANGE(10, 1000), \
      SECRET)                                                                                   \
    X(S, REAL, fall_damage, "For each block a second more", RANGE(0, 1e6), SECRET)
// At the limit its machine is sent `die`. With no such rule it is removed.
DECLARE_COMPONENT(Health, health, HEALTH_FIELDS);

typedef enum {
    TROUBLE_NONE,
    TROUBLE_OXYGEN,
    TROUBLE_LOW_PRESSURE,
    TROUBLE_HIGH_PRESSURE,
    TROUBLE_POISON,
    TROUBLE_HEAT,
    TROUBLE_COLD,
    TROUBLE_WATER
} Trouble;

#define LUNGS_FIELDS(X, S)                                                                       \
    X(S, NAME, needs, "The gas that it breathes in", .kind = KIND_GAS, SECRET)                   \
    X(S, NAME, exhales, "What that becomes, mole for mole", .kind = KIND_GAS, SECRET)            \
    X(S, INT, millimoles, "How much, each second", RANGE(0, 1e6), SECRET)                        \
    X(S, REAL, needs_kpa, "The least share of the pressure that will do", RANGE(0, 1e6), SECRET) \
    X(S, REAL, choking, "Damage a second with none at all", RANGE(0, 1e6), SECRET)               \
    X(S, VEC3, kpa_limits,                                                                       \
      "Harm below the first and above the second; the third is damage a second", RANGE(0, 1e6),  \
      SECRET)                                                                                    \
    X(S, VEC3, kelvin_limits, "The same; the damage is for each 100 kelvin", RANGE(0, 1e6),      \
      SECRET)                                                                                    \
    X(S, REAL, healing, "Damage that heals each second with no trouble", RANGE(0, 1e6), SECRET)  \
    X(S, INT, breath, "Seconds for which it can hold its breath under water", RANGE(0, 1e6))     \
    X(S, REAL, drowning, "Damage a second after that", RANGE(0, 1e6), SECRET)                    \
    X(S, INT, held, "How many of those seconds are used up", RANGE(0, 1e6))                      \
    X(S, INT, kpa, "Around it", PLAIN)                                                           \
    X(S, INT, kelvin, "Around it", PLAIN)                                                        \
    X(S, INT, tank, "Seconds of air in the tank that it breathes from, or -1", PLAIN)            \
    X(S, BOOL, suited, "What it wears keeps the pressure in", PLAIN)                             \
    X(S, CHOICE, trouble, "What harms it most", .choices = trouble_names)
DECLARE_COMPONENT(Lungs, lungs, LUNGS_FIELDS);

#define PROTECTION_FIELDS(X, S)                                                          \
    X(S, REAL, pressure, "Its share of a sealed suit", RANGE(0, 1))                      \
    X(S, REAL, temperature, "The share of heat and cold that it keeps out", RANGE(0, 1)) \
    X(S, BOOL, mask, "With it, a tank that is carried is breathed from when the air is bad", PLAIN)
// It counts while it is worn.
DECLARE_COMPONENT(Protection, protection, PROTECTION_FIELDS);

extern const Family health_family;

static inline bool health_dead(const Sim *sim, EntityRef entity) {
    const Health *health = health_of(sim->entities, entity);
    return health && health->dead;
}

typedef enum { HARM_BRUTE, HARM_BURN, HARM_TOXIN, HARM_SUFFOCATION, HARM_COUNT } Harm;
extern const char *const harm_names[];

typedef struct {
    Harm kind;
    double damage;
    bool aimed; // it lands on the part at `point`, and not all over
    Vec3 point;
    double piercing; // the share of armour that it ignores
    double stun;     // seconds for which it knocks them down
    EntityId by;     // whose doing it is, or 0
} Wound;

// It may remove the entity. Returns the share of the damage that armour stopped.
double health_wound(Sim *sim, EntityRef entity, Wound wound);

// Lies on the floor: stunned, unconscious or dead. Or lies in a bed.
extern const FieldTable prone_fields;
// Cannot use their hands, though they can walk.
extern const FieldTable cuffed_fields;

// Whether they can act: alive, conscious, not stunned and not cuffed. Every order checks it.
static inline bool health_is_able(const Sim *sim, EntityRef entity) {
    return !health_dead(sim, entity) && !entity_has(sim->entities, entity, &prone_fields) &&
           !entity_has(sim->entities, entity, &cuffed_fields);
}

// Alive and not passed out, though perhaps stunned.
bool health_is_conscious(const Sim *sim, EntityRef entity);

// Damage all over, which no armour stops and which draws no blood; less than 0 heals. It may remove
// the entity, and does nothing to what has no health.
void health_suffer(Sim *sim, EntityRef entity, Harm kind, double damage);

static inline void health_hurt(Sim *sim, EntityRef entity, double damage) {
    health_suffer(sim, entity, HARM_BRUTE, damage);
}

// For what has health. At the limit it dies, which may remove it.
void health_set_damage(Sim *sim, EntityRef entity, double damage);
