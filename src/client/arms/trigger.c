#include "client/arms/trigger.h"

#include "client/hotbar.h"
#include "client/looks.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"

#define PATIENCE_SECONDS 0.15
// Beyond the round trip, by when a briefing has told of a request.
#define BRIEFING_SECONDS 0.3
// The time in which most of a recoil is over.
#define SETTLING_SECONDS 0.18
#define HIGHEST_LIFT 85.0

const Gun *trigger_gun(const Connection *connection) {
    const Sim *sim = connection->sim;
    EntityRef self = sim_find(sim, connection->self);
    return health_is_able(sim, self) ? looks_held(sim, self, &gun_fields) : NULL;
}

GunReadout trigger_readout(const Trigger *trigger, const Connection *connection) {
    const Sim *sim = connection->sim;
    const Hands *hands = hands_of(sim->entities, sim_find(sim, connection->self));
    const Belonging *held =
        hands ? belonging_in(connection, connection->self, hands->selected) : NULL;
    const GunReadout *told = connection_brief(connection, &gun_readout_fields, 0);
    if (held && trigger->foreseen.gun == held->item && connection->now < trigger->foreseen_until)
        return trigger->foreseen;
    return held && told && told->gun == held->item ? *told : (GunReadout){0};
}

static void foresee(Trigger *trigger, const Connection *connection, GunReadout readout) {
    trigger->foreseen = readout;
    trigger->foreseen_until = connection->now + connection->round_trip + BRIEFING_SECONDS;
}

void trigger_reload(Trigger *trigger, Connection *connection) {
    const Gun *gun = trigger_gun(connection);
    GunReadout readout = trigger_readout(trigger, connection);
    if (!gun || readout.reloaded)
        return;
    // Even if it cannot be done, for the server to say why.
    REQUEST(connection, Reload, reload, .entity = 0);
    if (!readout.spare || readout.rounds >= readout.capacity)
        return;
    readout.reloaded =
        connection->sim->state.tick +
        (uint64_t)((gun->reload_seconds + connection->round_trip) * TICKS_PER_SECOND);
    foresee(trigger, connection, readout);
}

bool trigger_pull(Trigger *trigger, Connection *connection) {
    GunReadout readout = trigger_readout(trigger, connection);
    if (!readout.gun || readout.rounds || readout.reloaded) {
        trigger->pulled_until = connection->now + PATIENCE_SECONDS;
        return true;
    }
    if (readout.spare)
        trigger_reload(trigger, connection);
    return readout.spare > 0;
}

static void lift(Trigger *trigger, Controls *controls, double degrees) {
    trigger->lift += degrees;
    if (fabs(controls->pitch + degrees) < HIGHEST_LIFT)
        controls->pitch += degrees;
}

void trigger_update(Trigger *trigger, Connection *connection, bool held, double seen,
                    double seconds) {
    const Gun *gun = trigger_gun(connection);
    Controls *controls = &connection->controls;
    GunReadout readout = trigger_readout(trigger, connection);
    double now = connection->now;
    bool wanted = gun && (trigger->pulled_until > 0 || (held && gun->automatic));
    if (wanted && now >= trigger->ready_at && !readout.reloaded &&
        (readout.rounds || !readout.gun)) {
        REQUEST(connection, Shoot, shoot, .yaw = controls->yaw, .pitch = controls->pitch,
                .seen = (uint64_t)MAX(seen + 0.5, 0));
        // Counted from when it was ready, so that slow frames do not slow a burst.
        trigger->ready_at = MAX(trigger->ready_at, now - MIN(seconds, TICK_SECONDS)) +
                            gun_ticks(gun->interval) * TICK_SECONDS;
        trigger->fired_at = now;
        trigger->pulled_until = 0;
        trigger->shots++;
        readout.rounds -= readout.rounds > 0;
        foresee(trigger, connection, readout);
        lift(trigger, controls, connection->calm ? 0 : gun->kick);
        return;
    }
    if (now > trigger->pulled_until)
        trigger->pulled_until = 0;
    if (trigger->lift > 0)
        lift(trigger, controls,
             -trigger->lift * (trigger->lift < 0.02 ? 1 : MIN(seconds / SETTLING_SECONDS, 1)));
}
