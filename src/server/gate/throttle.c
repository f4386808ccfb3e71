#include "server/gate/throttle.h"

#include "base/os.h"
#include "base/random.h"
#include "sim/sim.h"

static double minute_of(uint32_t ticks) {
    return ticks * TICK_SECONDS / 60;
}

static double *slot_of(Throttle *throttle, IpRange household) {
    if (!throttle->clear_at)
        *throttle = (Throttle){os_random(), NEW_ARRAY(double, THROTTLE_SLOTS)};
    Key key = ip_key(household);
    return &throttle->clear_at[random_mix(random_mix(key.low ^ throttle->salt) ^ key.high) %
                               THROTTLE_SLOTS];
}

bool throttle_allows(Throttle *throttle, IpRange household, uint32_t ticks, int per_minute) {
    return *slot_of(throttle, household) - minute_of(ticks) < 1 - 1.0 / per_minute + 1e-9;
}

void throttle_count(Throttle *throttle, IpRange household, uint32_t ticks, int per_minute) {
    double *clear_at = slot_of(throttle, household);
    *clear_at = MAX(*clear_at, minute_of(ticks)) + 1.0 / per_minute;
}

void throttle_free(Throttle *throttle) {
    free(throttle->clear_at);
    *throttle = (Throttle){0};
}
