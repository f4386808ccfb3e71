#include "rules/air/mixture.h"

static NameId gas_end(const Content *content) {
    return names_count(&content->names[KIND_GAS]);
}

double mixture_capacity(const Content *content, const Mixture *mixture) {
    double capacity = 0;
    for (NameId gas = 1; gas < gas_end(content); gas++)
        capacity += (double)mixture->of[gas] * content->gases[gas].specific_heat;
    return capacity / 1000;
}

double mixture_kelvin(const Content *content, const Mixture *mixture) {
    double capacity = mixture_capacity(content, mixture);
    return capacity > 0 ? (double)mixture->of[HEAT] / capacity : 0;
}

double mixture_kpa(const Content *content, const Mixture *mixture, double litres) {
    return (double)amounts_total(mixture) / 1000 * GAS_CONSTANT * mixture_kelvin(content, mixture) /
           litres;
}

double mixture_fraction(const Mixture *mixture, NameId gas) {
    return mixture->of[gas] ? (double)mixture->of[gas] / (double)amounts_total(mixture) : 0;
}

Mixture mixture_at(const Content *content, Amounts gases, double kelvin) {
    gases.of[HEAT] = (int64_t)(mixture_capacity(content, &gases) * kelvin + 0.5);
    return gases;
}

Mixture mixture_standard(const Content *content, const WorldKind *world) {
    return mixture_at(content, world->air, world->air_kelvin);
}

Mixture mixture_outside(const Content *content, const WorldKind *world) {
    return mixture_at(content, world->outside, world->outside_kelvin);
}

Mixture mixture_scaled(const Mixture *mixture, double factor) {
    Mixture part = *mixture;
    for (int i = 0; factor != 1 && i < AMOUNT_LIMIT; i++)
        part.of[i] = (int64_t)((double)mixture->of[i] * factor);
    return part;
}

Mixture mixture_only(const Content *content, const Mixture *mixture, const NameList *gases) {
    Amounts chosen = {0};
    for (uint32_t i = 0; i < gases->count; i++)
        chosen.of[gases->items[i]] = mixture->of[gases->items[i]];
    Mixture part = mixture_at(content, chosen, mixture_kelvin(content, mixture));
    part.of[HEAT] = MIN(part.of[HEAT], mixture->of[HEAT]);
    return part;
}

bool mixture_is_empty(const Mixture *mixture) {
    int64_t any = 0;
    for (int i = 0; i < AMOUNT_LIMIT; i++)
        any |= mixture->of[i];
    return !any;
}

double mixture_poison(const Content *content, const Mixture *mixture, double kpa) {
    double damage = 0;
    for (NameId gas = 1; gas < gas_end(content); gas++)
        if (content->gases[gas].harm > 0 &&
            kpa * mixture_fraction(mixture, gas) > content->gases[gas].harms_kpa)
            damage += content->gases[gas].harm;
    return damage;
}

NameId mixture_fuel(const Content *content, const Mixture *mixture) {
    for (NameId id = 1; id < gas_end(content); id++) {
        const Gas *gas = &content->gases[id];
        if (gas->burns_with &&
            MIN(mixture->of[id], mixture->of[gas->burns_with]) >= gas->burn_least)
            return id;
    }
    return 0;
}
