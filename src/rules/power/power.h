// rules/power/power.h: who has power. Energy is counted in joules.
// A consumer is fed by the nearest controller of its area, or else by the cable that it is joined
// to. Its machine is sent `power_on` and `power_off`, and sets `on`; with no such rule the grid
// does.
#pragma once
#include "rules/conduits/conduits.h"

typedef enum { CIRCUIT_EQUIPMENT, CIRCUIT_LIGHTING, CIRCUIT_LIFE, CIRCUIT_COUNT } Circuit;
typedef enum { TOLD_NOTHING, TOLD_ON, TOLD_OFF } Told;

#define WATTS_LIMIT 1e9
#define JOULES_LIMIT 1e15
#define WATTS_RANGE RANGE(0, WATTS_LIMIT)
#define JOULES_RANGE RANGE(0, JOULES_LIMIT)

#define POWER_FIELDS(X, S)                                                                     \
    X(S, BOOL, on, "Whether it has power", PLAIN)                                              \
    X(S, INT, watts, "What it draws", WATTS_RANGE)                                             \
    X(S, CHOICE, circuit, "Which of a controller's it is on", .choices = circuit_names)        \
    X(S, BOOL, forced, "It was sent power_on or power_off, and the grid leaves it be", SECRET) \
    X(S, CHOICE, told, "What the grid last told it", .choices = told_names, SECRET)
DECLARE_COMPONENT(Power, power, POWER_FIELDS);

#define GENERATOR_FIELDS(X, S)                                                         \
    X(S, BOOL, on, "Whether it runs", PLAIN)                                           \
    X(S, INT, watts, "The most that it gives", WATTS_RANGE)                            \
    X(S, BOOL, solar, "It works only by day, with nothing opaque above it", PLAIN)     \
    X(S, COUNT, refuel, "Joules that the action `refuel` adds, or 0 if it needs none", \
      JOULES_RANGE)                                                                    \
    X(S, COUNT, fuel, "Joules left", JOULES_RANGE)                                     \
    X(S, INT, output, "The watts that it gives now", WATTS_RANGE)
// Its machine is sent `spent` when the fuel is gone.
DECLARE_COMPONENT(Generator, generator, GENERATOR_FIELDS);

#define BATTERY_FIELDS(X, S)                                                                 \
    X(S, COUNT, capacity, "In joules", JOULES_RANGE)                                         \
    X(S, COUNT, charge, "In joules", JOULES_RANGE, SECRET)                                   \
    X(S, INT, recharge, "The most watts that it takes", WATTS_RANGE)                         \
    X(S, INT, supply, "The most watts that it gives to its cable", WATTS_RANGE)              \
    X(S, INT3, intake, "From its own cell to the one that it is charged from", RANGE(-8, 8)) \
    X(S, INT, percent, "What its gauge shows", RANGE(0, 100))
DECLARE_COMPONENT(Battery, battery, BATTERY_FIELDS);

#define CONTROLLER_FIELDS(X, S)                                                                \
    X(S, TEXT, area, "The one that it serves, if not the one that it is in", SECRET)           \
    X(S, REAL, reach, "How far it serves where there is no area", RANGE(0, 64))                \
    X(S, BOOL, endless, "It needs neither cable nor charge", PLAIN)                            \
    X(S, INT, reserve, "Seconds of its load that a map sizes its battery for, or 0",           \
      RANGE(0, 1e6))                                                                           \
    X(S, INT3, shed, "The percent of charge below which each circuit goes off", RANGE(0, 100)) \
    X(S, INT, margin, "How much more it needs to come back", RANGE(0, 100))                    \
    X(S, BOOL, equipment_off, "That circuit is switched off", PLAIN)                           \
    X(S, BOOL, lighting_off, "That circuit is switched off", PLAIN)                            \
    X(S, BOOL, life_off, "That circuit is switched off", PLAIN)                                \
    X(S, BOOL, tripped, "Its breaker is open, which cuts off all but life support", PLAIN)     \
    X(S, BOOL, equipment, "That circuit is live", PLAIN)                                       \
    X(S, BOOL, lighting, "That circuit is live", PLAIN)                                        \
    X(S, BOOL, life, "That circuit is live", PLAIN)                                            \
    X(S, BOOL, fed, "Its cable covers its load", PLAIN)                                        \
    X(S, INT, load, "The watts that its live circuits draw", WATTS_RANGE)
// It needs a battery, unless it is endless.
DECLARE_COMPONENT(Controller, controller, CONTROLLER_FIELDS);

// A world that has had one of these is weightless unless one has power.
extern const FieldTable gravity_fields;

extern const Family power_family;

typedef struct {
    int64_t generated, drawn; // watts: from generators, and by controllers
    int64_t stored;           // joules
} Metering;
// Also lists the pieces where a network is fed.
Metering power_meter(Sim *sim, const Mesh *mesh, PieceNumbers *sources);
// For a consumer, whether it has power; for anything else, whether it has any to give.
bool power_is_live(const Sim *sim, EntityRef entity);

// Whether it has power, or needs none.
static inline bool power_allows(const Sim *sim, EntityRef entity) {
    const Power *power = power_of(sim->entities, entity);
    return !power || power->on;
}
