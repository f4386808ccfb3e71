#include "rules/crew/hazards.h"

#include "rules/air/ducts.h"
#include "rules/health/health.h"
#include "rules/items/items.h"

// They leave a room with a hole in it once it has fallen to this.
#define LEAKING_KPA 95.0
// The least seconds of air that they go out with.
enum { TANK_RESERVE = 60 };

bool hazards_in(const Sim *sim, EntityRef person, Int3 cell) {
    const Lungs *lungs = lungs_of(sim->entities, person);
    if (!lungs)
        return false;
    Mixture air = air_at(sim, cell);
    if (!amounts_total(&air))
        return air_is_open(sim, cell);
    double kpa = mixture_kpa(sim->content, &air, CELL_LITRES),
           kelvin = mixture_kelvin(sim->content, &air);
    return kpa < lungs->kpa_limits.x || kpa > lungs->kpa_limits.y ||
           kelvin < lungs->kelvin_limits.x || kelvin > lungs->kelvin_limits.y ||
           (lungs->needs && kpa * mixture_fraction(&air, lungs->needs) < lungs->needs_kpa) ||
           mixture_poison(sim->content, &air, kpa) > 0 ||
           (kpa < LEAKING_KPA && !amounts_total(&sim->kind->outside) && air_room(sim, cell).leaks);
}

bool hazards_are_suited(const Sim *sim, EntityRef person) {
    const Lungs *lungs = lungs_of(sim->entities, person);
    for (int32_t slot = 0; lungs && lungs->suited && slot < PERSON_SLOTS; slot++) {
        const GasHolder *tank = gas_holder_of(sim->entities, items_in_slot(sim, person.id, slot));
        if (tank && tank->gases.of[lungs->needs] >= TANK_RESERVE * lungs->millimoles)
            return true;
    }
    return false;
}
