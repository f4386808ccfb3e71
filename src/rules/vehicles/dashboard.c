#include "rules/vehicles/dashboard.h"

#include "rules/items/items.h"
#include "rules/vehicles/upkeep.h"

DEFINE_FIELDS(Dashboard, dashboard, DASHBOARD_FIELDS, .craft = 0);
DEFINE_FIELDS(Stowed, stowed, STOWED_FIELDS, .item = 0);

static uint64_t tick_after(const Sim *sim, int32_t ticks) {
    return ticks ? sim->state.tick + (uint64_t)ticks : 0;
}

Dashboard dashboard_read(const Sim *sim, EntityRef craft) {
    const Upkeep *own = upkeep_of(sim->entities, craft);
    Upkeep upkeep = own ? *own : (Upkeep){0};
    Fitting rating = vehicles_rating(sim, craft);
    Dashboard dashboard = {.craft = craft.id,
                           .gunner = vehicles_gunner(sim, craft).id,
                           .charge = (int32_t)ceil(upkeep_charge(sim, craft)),
                           .breath = (int32_t)ceil(MAX(rating.air - upkeep.air_used, 0)),
                           .loaded = MAX(rating.torpedoes - upkeep.fired, 0),
                           .dash_ready = tick_after(sim, upkeep.dash_wait),
                           .shield_ready = tick_after(sim, upkeep.shield_wait),
                           .scalded = !rating.heatproof && upkeep_heat(sim, craft) > 0,
                           .held = upkeep.held > 0};
    for (int32_t slot = 0; slot < FIRST_SEAT; slot++)
        dashboard.slots_used += items_in_slot(sim, craft.id, slot).slot != NULL;
    return dashboard;
}

// However many fittings there are, a client must be able to read their sum.
static Fitting within_range(Fitting rating) {
    for (uint32_t i = 0; i < fitting_fields.count; i++) {
        const Field *field = &fitting_fields.fields[i];
        void *value = (char *)&rating + field->offset;
        if (field->type == FIELD_REAL)
            *(double *)value = MIN(*(double *)value, field->max);
        else if (field->type == FIELD_INT)
            *(int32_t *)value = MIN(*(int32_t *)value, (int32_t)field->max);
    }
    return rating;
}

void dashboard_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    EntityRef craft = vehicles_of(sim, player);
    if (!craft.slot)
        return;
    Dashboard dashboard = dashboard_read(sim, craft);
    Fitting rating = within_range(vehicles_rating(sim, craft));
    briefing->put(briefing, &dashboard_fields, &dashboard);
    briefing->put(briefing, &fitting_fields, &rating);
    for (int32_t slot = 0; slot < FIRST_SEAT; slot++) {
        EntityRef entity = items_in_slot(sim, craft.id, slot);
        const Item *item = item_of(sim->entities, entity);
        if (item)
            briefing->put(briefing, &stowed_fields,
                          &(Stowed){entity.id, entity.slot->archetype, item->amount});
    }
}
