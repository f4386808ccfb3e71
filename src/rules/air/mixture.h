// rules/air/mixture.h: some gas and its heat, as an ideal gas.
#pragma once
#include "content/content.h"

// Millimoles of each gas by its number, and in the place of number 0 their heat in joules.
typedef Amounts Mixture;
enum { HEAT = 0 };

#define GAS_CONSTANT 8.314
#define CELL_LITRES 1000.0

// Joules a kelvin.
double mixture_capacity(const Content *content, const Mixture *mixture);
// 0 if there is no gas.
double mixture_kelvin(const Content *content, const Mixture *mixture);
double mixture_kpa(const Content *content, const Mixture *mixture, double litres);
// The share of the moles that are one gas.
double mixture_fraction(const Mixture *mixture, NameId gas);
// Those gases with the heat for that temperature.
Mixture mixture_at(const Content *content, Amounts gases, double kelvin);
// One cell of a world's standard air, and of its outside.
Mixture mixture_standard(const Content *content, const WorldKind *world);
Mixture mixture_outside(const Content *content, const WorldKind *world);

// Rounds down.
Mixture mixture_scaled(const Mixture *mixture, double factor);
// Just these gases, with their part of the heat.
Mixture mixture_only(const Content *content, const Mixture *mixture, const NameList *gases);
bool mixture_is_empty(const Mixture *mixture);

// Damage a second from breathing it at that pressure.
double mixture_poison(const Content *content, const Mixture *mixture, double kpa);
// The first gas of which a cell with this in it has enough to burn, or 0.
NameId mixture_fuel(const Content *content, const Mixture *mixture);
