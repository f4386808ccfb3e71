// rules/air/air.h: the gas and heat in each cell. Gas is counted in millimoles and heat in joules,
// and moving them loses none.
#pragma once
#include "rules/air/mixture.h"
#include "sim/commands.h"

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

// What is in a cell. A block or a shut door holds nothing.
Mixture air_at(const Sim *sim, Int3 cell);
// Whether air can be in a cell; and the faces, as bits, through which it could get to another.
bool air_is_open(const Sim *sim, Int3 cell);
uint32_t air_ways_out(const Sim *sim, Int3 cell);

// The connected cells that walls and doorways bound.
typedef struct {
    Mixture mixture;
    double litres; // 0 for the outside, which is endless, and for a cell that can hold no air
    bool leaks;    // it is the outside, or has a hole to it
} RoomAir;
RoomAir air_room(const Sim *sim, Int3 cell);

// What a cell cannot hold goes to the room beside it, or else is counted as vented.
void air_put(Sim *sim, Int3 cell, const Mixture *mixture);
// Takes exactly that, which air_at must have shown to be there.
void air_take(Sim *sim, Int3 cell, const Mixture *mixture);
// Takes about this share from each cell of an enclosed room.
Mixture air_draw(Sim *sim, Int3 cell, double share);
// Brings an enclosed cell to a temperature.
void air_heat_cell(Sim *sim, Int3 cell, double kelvin);
// Shares out heat among the cells of an enclosed room, or takes it away.
void air_heat_room(Sim *sim, Int3 cell, int64_t joules);
// Counts gas as lost to the outside; or with a negative `times`, as gained.
void air_vent(Sim *sim, const Mixture *mixture, int64_t times);
// All that is in enclosed cells, and the net loss to the outside.
Mixture air_in_rooms(const Sim *sim);
Mixture air_vented(Sim *sim);
// How many cells the next step will work on.
size_t air_awake_cells(const Sim *sim);

// Brings sim->haze up to date. It does nothing to a client's copy, which is told its haze.
void air_refresh_haze(Sim *sim);
