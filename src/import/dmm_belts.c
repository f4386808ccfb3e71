// Finds which way each belt runs. Ours are all straight, and the families disagree on what the
// diagonal dir of a corner means, so a corner runs towards the belt that goes on from it.
#include "import/dmm_plan.h"

static const Thing *belt_at(const Plan *plan, Int3 cell) {
    const Tile *tile = plan_tile(plan, cell);
    for (uint32_t i = 0; i < tile->thing_count; i++)
        if (plan_thing(plan, tile, i)->rule->role == ROLE_BELT)
            return plan_thing(plan, tile, i);
    return NULL;
}

// SIDE_COUNT for a corner, or where there is no belt.
static Side straight_way(const Plan *plan, const Thing *belt) {
    if (!belt || belt->yaw % 90)
        return SIDE_COUNT;
    Side side = (Side)(belt->yaw / 90);
    return belt->rule->flipped == plan_is_reversed(plan, belt) ? side : side_opposite(side);
}

static bool is_fed_from(const Plan *plan, Int3 cell, Side side) {
    return straight_way(plan, belt_at(plan, side_step(cell, side))) == side_opposite(side);
}

static int score_exit(const Plan *plan, Int3 cell, Side side) {
    if (is_fed_from(plan, cell, side) || plan_barred(plan, cell, side))
        return 0;
    const Thing *next = belt_at(plan, side_step(cell, side));
    bool turns = is_fed_from(plan, cell, side_turned(side, 1)) ||
                 is_fed_from(plan, cell, side_turned(side, 3));
    return 1 + 4 * turns + 2 * (next != NULL) + (straight_way(plan, next) == side);
}

int plan_belt_yaw(const Plan *plan, const Thing *belt, Int3 cell) {
    Side best = straight_way(plan, belt);
    if (best != SIDE_COUNT)
        return (int)best * 90;
    best = (Side)(belt->yaw / 90);
    for (Side side = 0; side < SIDE_COUNT; side++)
        best = score_exit(plan, cell, side) > score_exit(plan, cell, best) ? side : best;
    return (int)best * 90;
}
