// rules/air/ducts.h: gas in pipes and containers, and the machines that move it or watch it. One
// that has `power` works only while that is on.
#pragma once
#include "rules/air/air.h"
#include "rules/conduits/conduits.h"

#define HELD_GAS_LIMIT 1e13
#define HELD_JOULES_LIMIT 1e17

#define GAS_HOLDER_FIELDS(X, S)                                                                    \
    X(S, REAL, litres, "The room in it", RANGE(0.1, 1e13))                                         \
    X(S, AMOUNTS, gases, "Millimoles of each", .kind = KIND_GAS, RANGE(0, HELD_GAS_LIMIT), SECRET) \
    X(S, COUNT, heat, "In joules; one made with none is as warm as standard air",                  \
      RANGE(0, HELD_JOULES_LIMIT), SECRET)                                                         \
    X(S, BOOL, joined, "It shares its gas with the pipe at its port", PLAIN)                       \
    X(S, INT, kpa, "What its gauge shows", PLAIN)
// Its gas is let out when it is removed.
DECLARE_COMPONENT(GasHolder, gas_holder, GAS_HOLDER_FIELDS);

#define PIPE_AIR_FIELDS(X, S) \
    X(S, INT, lane, "Of the piece in its cell", RANGE(0, LANE_COUNT - 1), SECRET)
// Its gas holder is the one mixture of that piece's network.
DECLARE_COMPONENT(PipeAir, pipe_air, PIPE_AIR_FIELDS);

// Its room, its own gas holder, or the pipes at its ports.
typedef enum { END_ROOM, END_SELF, END_PIPE, END_OUTLET, END_SIDE } BlowerEnd;

#define BLOWER_FIELDS(X, S)                                                                     \
    X(S, BOOL, on, "Whether it is switched on", PLAIN)                                          \
    X(S, CHOICE, from, "Where it takes gas", .choices = end_names)                              \
    X(S, CHOICE, to, "Where it puts it", .choices = end_names)                                  \
    X(S, REAL, litres, "How much of what is there it takes in a second", RANGE(0, 1e7))         \
    X(S, REAL, up_to_kpa, "It stops at this pressure where it puts it", RANGE(0, 1e6))          \
    X(S, NAMES, only, "The gases that it moves; none means all", .kind = KIND_GAS)              \
    X(S, REAL, side_share, "The share of its moles that comes from its side port", RANGE(0, 1)) \
    X(S, BOOL, passive, "Gas only flows towards lower pressure", PLAIN)                         \
    X(S, BOOL, lockout, "It puts nothing into a room that is open to the outside", PLAIN)
DECLARE_COMPONENT(Blower, blower, BLOWER_FIELDS);

#define AIR_SENSOR_FIELDS(X, S)                                                           \
    X(S, REAL, low_kpa, "Less than this is too low", RANGE(0, 1e6))                       \
    X(S, REAL, high_kpa, "More than this is too high", RANGE(0, 1e6))                     \
    X(S, REAL, apart_kpa, "For a seal: its sides may differ by this much", RANGE(0, 1e6)) \
    X(S, REAL, hot_kelvin, "More than this is too hot", KELVIN_RANGE)                     \
    X(S, BOOL, smells, "Air that harms is a danger too", PLAIN)                           \
    X(S, INT, kpa, "What it reads", PLAIN)                                                \
    X(S, INT, kelvin, "What it reads", PLAIN)                                             \
    X(S, BOOL, low, "The pressure is too low", PLAIN)                                     \
    X(S, BOOL, high, "The pressure is too high", PLAIN)                                   \
    X(S, BOOL, danger, "Anything is wrong", PLAIN)
// It reads its cell, or if it is a seal, the cells beside it. Its machine is sent `danger` and
// `safe` as that changes.
DECLARE_COMPONENT(AirSensor, air_sensor, AIR_SENSOR_FIELDS);

#define THERMOSTAT_FIELDS(X, S)                                          \
    X(S, REAL, kelvin, "What it brings its room to", KELVIN_RANGE)       \
    X(S, REAL, margin, "It rests within this many kelvin", KELVIN_RANGE) \
    X(S, INT, watts, "How fast it heats or cools", RANGE(0, 1e8))
DECLARE_COMPONENT(Thermostat, thermostat, THERMOSTAT_FIELDS);

#define IGNITER_FIELDS(X, S) \
    X(S, REAL, kelvin, "What it heats air that could burn to", KELVIN_RANGE)
// It works while it is held, or if it is no item.
DECLARE_COMPONENT(Igniter, igniter, IGNITER_FIELDS);

extern const Family ducts_family;

// What an entity's gas holder has in it.
Mixture ducts_held(const Sim *sim, EntityRef holder);
// What is past a holder's limits is vented. With a negative `times` it takes gas out.
void ducts_add(Sim *sim, EntityRef holder, const Mixture *mixture, int64_t times);
Mixture ducts_in_pipes(const Sim *sim, const Mesh *mesh);
// All that is in pipes and containers.
Mixture ducts_total(Sim *sim);
// Lists the pieces of a network where gas is blown in, and where it is drawn off.
void ducts_ends(Sim *sim, const Mesh *mesh, PieceNumbers *sources, PieceNumbers *sinks);
