#include "rules/speech/radios.h"

#include "content/radio.h"
#include "rules/hands/hands.h"
#include "rules/power/power.h"
#include "rules/speech/earshot.h"

DEFINE_FIELDS(Transceiver, transceiver, TRANSCEIVER_FIELDS, .range = 0);

static bool holds_one(const Sim *sim, EntityRef holder) {
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        if (item.slot && (transceiver_of(sim->entities, item) || holds_one(sim, item)))
            return true;
    }
    return false;
}

static bool is_near_one(const Sim *sim, EntityRef person) {
    Vec3 head = earshot_head(sim, person);
    SpaceSearch search =
        space_within(&sim->space, cells_around(vec3_cell(head), TRANSCEIVER_RANGE_LIMIT));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef fixed = sim_find(sim, other->id);
        const Transceiver *transceiver = transceiver_of(sim->entities, fixed);
        if (transceiver && vec3_distance(earshot_head(sim, fixed), head) < transceiver->range &&
            power_allows(sim, fixed) && earshot_between(sim, person, fixed) == EARSHOT_CLEAR)
            return true;
    }
    return false;
}

bool radios_at_hand(const Sim *sim, EntityRef person) {
    return holds_one(sim, person) || is_near_one(sim, person);
}

bool radios_admit(const Sim *sim, EntityRef person, NameId channel) {
    NameId access = sim->content->radios[channel].access;
    return !access || items_entitle(sim, person, access);
}
