#include "support/wildlife.h"

#include "sim/machine.h"
#include "sim/players.h"

int player_at(Scenario *world, const char *name, double x, double y, double z) {
    EntityId player = 0;
    Error error;
    assert_ok(submit_join(world->sim, (Join){slice_of(name), slice_of(name)}, &player, &error),
              &error);
    put_at(world, (int)player, x, y, z);
    run(world, "set %d {\"appetite\": null, \"lungs\": null}", (int)player);
    return (int)player;
}

bool exists(const Scenario *world, int entity) {
    return sim_find(world->sim, (EntityId)entity).slot;
}

const char *doing(const Scenario *world, int entity) {
    const State *state = machine_current(world->sim, sim_find(world->sim, (EntityId)entity));
    return state ? content_name(world->sim->content, KIND_STATE, state->name) : "gone";
}

double level_gap(const Scenario *world, int one, int other) {
    Vec3 apart = vec3_sub(position_of(world, one), position_of(world, other));
    return hypot(apart.x, apart.z);
}

void await_state(Scenario *world, int entity, const char *wanted, int seconds) {
    for (int tick = 0; strcmp(doing(world, entity), wanted) != 0; tick++) {
        if (tick == seconds * TICKS_PER_SECOND)
            fail_msg("entity %d is %s, and was never %s", entity, doing(world, entity), wanted);
        sim_tick(world->sim);
    }
}
