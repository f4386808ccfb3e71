// Gravity generators, and what happens when they stop and start.
#include "rules/power/supply.h"

#include "base/random.h"
#include "rules/items/items.h"

// Blocks a second: the jolt that sets things adrift, sideways and upwards.
#define JOLT_ACROSS 0.12
#define JOLT_UP 0.35

static void jolt(Sim *sim, EntityRef entity) {
    items_loosen(sim, entity);
    Motion *motion = motion_add(sim->entities, entity);
    Random *random = &sim->state.random;
    motion->velocity.x += JOLT_ACROSS * (2 * random_real(random) - 1);
    motion->velocity.y += JOLT_UP * (0.5 + random_real(random) / 2);
    motion->velocity.z += JOLT_ACROSS * (2 * random_real(random) - 1);
}

void gravity_update(Sim *sim, EntityId leaving) {
    bool any = false, holds = false;
    for (Cursor each = entities_with(sim->entities, &gravity_fields); cursor_next(&each);) {
        any = true;
        holds |= each.entity.id != leaving && power_allows(sim, each.entity);
    }
    if (!any || sim->state.weightless == !holds)
        return;
    sim->state.weightless = !holds;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        bool walks = walker_of(sim->entities, each.entity);
        if (!each.entity.slot->space_handle)
            continue;
        if (!holds && (walks || item_of(sim->entities, each.entity)))
            jolt(sim, each.entity);
        else if (walks)
            motion_add(sim->entities, each.entity);
    }
}
