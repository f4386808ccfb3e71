// Gives each network a lane that is free wherever it goes, lays its pieces, and tells machines
// which lanes they are joined to.
#include "import/dmm_plan.h"
#include "world/pieces.h"

typedef struct {
    uint32_t first, count; // its first node, and how many there are
} Network;

typedef struct {
    Plan *plan;
    uint32_t *next; // by node: the next of its network, or 0
    bool spare[CONDUIT_LIMIT + 1];
    uint32_t votes[CONDUIT_LIMIT + 1];
} Router;

static Plane plane_of(const Plan *plan, NameId conduit) {
    return PLANE_CONDUIT + (Plane)plan->content->conduits[conduit].lane;
}

static bool has_piece(const Plan *plan, Int3 cell, NameId conduit) {
    return grid_get(plan->map->grid, plane_of(plan, conduit), at_height(cell, FLOOR_Y));
}

static bool carry_the_same(const Plan *plan, NameId a, NameId b) {
    return plan->content->conduits[a].carries == plan->content->conduits[b].carries;
}

// What most of its nodes ask for. Any that asks for a conduit with a purpose, as a vent does,
// outweighs all the plain pipes.
static NameId wanted_conduit(Router *router, Network network) {
    const Node *nodes = router->plan->nodes.items;
    NameId best = nodes[network.first].fitting->rule->conduit;
    for (uint32_t i = 0, at = network.first; i < network.count; i++, at = router->next[at]) {
        NameId asked = nodes[at].fitting->rule->conduit;
        router->votes[asked]++;
        if (router->spare[asked] == router->spare[best] ? router->votes[asked] > router->votes[best]
                                                        : router->spare[best])
            best = asked;
    }
    memset(router->votes, 0, sizeof router->votes);
    return best;
}

static bool is_clear(const Router *router, Network network, NameId conduit) {
    for (uint32_t i = 0, at = network.first; i < network.count; i++, at = router->next[at])
        if (has_piece(router->plan, router->plan->nodes.items[at].cell, conduit))
            return false;
    return true;
}

// With no lane to spare, it becomes one with whatever it crosses.
static NameId choose_conduit(Router *router, Network network) {
    NameId wanted = wanted_conduit(router, network);
    if (is_clear(router, network, wanted))
        return wanted;
    VEC_EACH (spare, &router->plan->tables->spare_conduits)
        if (carry_the_same(router->plan, *spare, wanted) && is_clear(router, network, *spare))
            return *spare;
    return wanted;
}

static void lay_network(Router *router, Network network) {
    Plan *plan = router->plan;
    NameId conduit = choose_conduit(router, network);
    Plane plane = plane_of(plan, conduit);
    for (uint32_t i = 0, at = network.first; i < network.count; i++, at = router->next[at]) {
        Node *node = &plan->nodes.items[at];
        uint32_t joins =
            grid_get(plan->map->grid, plane, at_height(node->cell, FLOOR_Y)) & JOINS_ALL;
        node->conduit = conduit;
        grid_set(plan->map->grid, plane, at_height(node->cell, FLOOR_Y),
                 piece_value(conduit, joins | node->joins));
        if (node->joins >> FACE_TOP & 1)
            grid_fill(plan->map->grid, plane,
                      (Cells){at_height(node->cell, OBJECT_Y), at_height(node->cell, UPPER_Y)},
                      piece_value(conduit, 1U << FACE_BOTTOM | 1U << FACE_TOP));
    }
}

static int compare_networks(const void *first, const void *second) {
    const Network *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

void plan_lay_conduits(Plan *plan) {
    uint32_t count = (uint32_t)plan->nodes.count;
    Router router = {.plan = plan, .next = NEW_ARRAY(uint32_t, count)};
    VEC_EACH (spare, &plan->tables->spare_conduits)
        router.spare[*spare] = true;
    // A network's leader is its first node, so it comes last here.
    uint32_t *sizes = NEW_ARRAY(uint32_t, count);
    VEC(Network) networks = {0};
    for (uint32_t i = count; i-- > 0;) {
        uint32_t leader = plan->nodes.items[i].leader;
        sizes[leader]++;
        if (leader == i) {
            VEC_PUSH(&networks, (Network){i, sizes[i]});
        } else {
            router.next[i] = router.next[leader];
            router.next[leader] = i;
        }
    }
    VEC_SORT(&networks, compare_networks);
    VEC_EACH (network, &networks)
        lay_network(&router, *network);
    VEC_FREE(&networks);
    free(sizes);
    free(router.next);
}

// A port with nothing at it names a lane that is empty there.
static NameId conduit_beyond(const Plan *plan, const Node *node, Side side) {
    uint32_t other = node->beyond[node_opening(node, side)];
    if (other)
        return plan->nodes.items[other - 1].conduit;
    VEC_EACH (spare, &plan->tables->spare_conduits)
        if (carry_the_same(plan, *spare, node->conduit) &&
            !has_piece(plan, side_step(node->cell, side), *spare))
            return *spare;
    return node->conduit;
}

void plan_hook_ports(const Plan *plan, const Thing *thing, Int3 cell, Hookup *hookup, int *yaw) {
    if (!thing->fitting || (!archetype_values(plan->content, thing->rule->entity, "port") &&
                            thing->rule->role != ROLE_PORTABLE))
        return;
    const Node *node =
        &plan->nodes.items[plan->first_nodes[plan_index(plan, cell)] + thing->fitting - 1];
    hookup->conduits[OPENING_OWN] = (uint8_t)node->conduit;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Opening opening = node_opening(node, side);
        if (opening > OPENING_OWN)
            hookup->conduits[opening] = (uint8_t)conduit_beyond(plan, node, side);
        if (opening == OPENING_OUTLET) {
            *yaw = (int)side * 90;
            hookup->flipped = node_opening(node, side_turned(side, 3)) == OPENING_SIDE;
        }
    }
}

static bool has_cable(const Plan *plan, const Tile *tile) {
    for (uint32_t i = 0; i < tile->fitting_count; i++) {
        NameId conduit = plan->fittings.items[tile->first_fitting + i].rule->conduit;
        if (plan->content->conduits[conduit].carries == MEDIUM_POWER)
            return true;
    }
    return false;
}

bool plan_hook_storage(const Plan *plan, Int3 cell, Hookup *hookup) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Tile *next = plan_tile(plan, side_step(cell, side));
        if (next->terminal == side_opposite(side) + 1) {
            hookup->intake = (uint8_t)(side + 1);
            return has_cable(plan, next);
        }
    }
    return false;
}
