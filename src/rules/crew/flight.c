// Getting away from bad air, and from an attacker.
#include "rules/crew/mind.h"

#include "rules/crew/hazards.h"
#include "rules/security/security.h"

// In steps: how far they go on from the first good air, and how far they run from someone.
enum { DEPTH = 3, RUN = 18, SPREAD = 16, FURTHEST = 256 };

static bool find_air(Npc *npc, bool sneaking) {
    Ways *ways = mind_ways(npc, true, sneaking);
    size_t looked = 0;
    int32_t first = -1;
    Int3 best = {0};
    bool more = true;
    for (int32_t steps = SPREAD; more && first < 0 && steps <= FURTHEST; steps *= 2) {
        more = ways_spread(ways, steps);
        for (; looked < ways->found.count; looked++) {
            Int3 cell = ways->found.items[looked];
            int32_t own = ways_steps(ways, cell);
            if (first >= 0 && own > first + DEPTH)
                break;
            if (floors_tile(&ways->floors, npc->sim, cell) &
                    (TILE_DOORWAY | TILE_HOLE | TILE_BLOCKED) ||
                (first >= 0 && cells_distance(cells_around(best, 0), cell) != 1) ||
                hazards_in(npc->sim, npc->self, cell))
                continue;
            first = first < 0 ? own : first;
            best = cell;
        }
    }
    if (first >= 0)
        mind_set_off(npc, best);
    return first >= 0;
}

static bool find_distance(Npc *npc, Vec3 threat) {
    Ways *ways = mind_ways(npc, false, false);
    ways_spread(ways, RUN);
    Int3 best = ways->found.items[0];
    double most = vec3_distance(npc->position, threat) + 2;
    VEC_EACH (cell, &ways->found) {
        // Not by running past them.
        double gain = vec3_distance(cell_foot(*cell), threat) - 0.3 * ways_steps(ways, *cell);
        if (gain > most && ways_steps(ways, *cell) <= RUN && ways_is_open_floor(ways, *cell)) {
            most = gain;
            best = *cell;
        }
    }
    if (ways_steps(ways, best))
        mind_set_off(npc, best);
    return ways_steps(ways, best) > 0;
}

static bool choose(Npc *npc) {
    Sim *sim = npc->sim;
    const Alert *alert = alert_of(sim->entities, npc->self);
    if (npc->duty->need != NEED_SAFETY)
        npc->foiled = !find_air(npc, false) && !find_air(npc, true);
    else if (!alert || crew_has_deed(sim, npc->self, DEED_ARREST))
        return false;
    else
        npc->foiled = !find_distance(npc, alert->position);
    return !npc->foiled;
}

const DeedType flee_deed = {choose, mind_travel};
