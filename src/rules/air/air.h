// rules/air/air.h: the gas and heat in each cell. Gas is counted in millimoles and heat in joules,
// and moving them loses none.
#pragma once
#include "sim/commands.h"

// Each gas by its number, and in the place of number 0 the heat of them all.
typedef Amounts Mixture;
enum { HEAT = 0 };

#define CELL_LITRES 1000.0
// An enclosed space of more cells than this counts as the outside.
enum { ROOM_LIMIT = 1 << 20 };

// It stops air in its cell, or on the face that it stands against. One with `leaves` does so only
// while its body is solid.
extern const FieldTable seal_fields;

#define ATMOSPHERE_FIELDS(X, S)                                                       \
    X(S, AMOUNTS, gases, "Millimoles in each cell", .kind = KIND_GAS, CELL_GAS_RANGE) \
    X(S, REAL, kelvin, "Its temperature", KELVIN_RANGE)
// In a map, it says what its room starts with, and is then removed.
DECLARE_COMPONENT(Atmosphere, atmosphere, ATMOSPHERE_FIELDS);

#define LEDGER_FIELDS(X, S) \
    X(S, AMOUNTS, vented, "Net millimoles lost to the outside", .kind = KIND_GAS, SECRET)
DECLARE_COMPONENT(Ledger, ledger, LEDGER_FIELDS);

#define AIR_FILL_FIELDS(X, S) X(S, INT3, cell, "In the room", ANYWHERE)
DECLARE_COMMAND(AirFill, air_fill, AIR_FILL_FIELDS);

#define AIR_ADD_FIELDS(X, S)                   \
    X(S, INT3, cell, "Where", ANYWHERE)        \
    X(S, NAME, gas, "Which", .kind = KIND_GAS) \
    X(S, REAL, moles, "How much", RANGE(0, 10000))
DECLARE_COMMAND(AirAdd, air_add, AIR_ADD_FIELDS);

#define AIR_HEAT_FIELDS(X, S)           \
    X(S, INT3, cell, "Where", ANYWHERE) \
    X(S, REAL, kelvin, "Its new temperature", KELVIN_RANGE)
DECLARE_COMMAND(AirHeat, air_heat, AIR_HEAT_FIELDS);

extern const Family air_family;

// Brings sim->haze up to date. It does nothing to a client's copy, which is told its haze.
void air_refresh_haze(Sim *sim);
