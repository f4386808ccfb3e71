// Joins the fittings of neighbouring tiles into networks, as the source game does.
#include "import/dmm_plan.h"

typedef struct {
    uint32_t first, end;
} NodeRange;

static NodeRange nodes_at(const Plan *plan, Int3 cell) {
    uint32_t count = plan_tile(plan, cell)->fitting_count;
    uint32_t first = count ? plan->first_nodes[plan_index(plan, cell)] : 0;
    return (NodeRange){first, first + count};
}

static void make_nodes(Plan *plan) {
    Cells cells = plan_cells(plan);
    plan->first_nodes = NEW_ARRAY(uint32_t, (size_t)cells_volume(cells));
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell);
        plan->first_nodes[plan_index(plan, cell)] = (uint32_t)plan->nodes.count;
        for (uint32_t i = 0; i < tile->fitting_count; i++)
            VEC_PUSH(&plan->nodes, (Node){.fitting = &plan->fittings.items[tile->first_fitting + i],
                                          .cell = cell,
                                          .leader = (uint32_t)plan->nodes.count});
    }
}

static bool are_alike(const Plan *plan, const Fitting *a, const Fitting *b) {
    const Conduit *conduits = plan->content->conduits;
    int a_color = a->rule->color, b_color = b->rule->color;
    return conduits[a->rule->conduit].carries == conduits[b->rule->conduit].carries &&
           a->layers & b->layers && (!a_color || !b_color || a_color == b_color);
}

// Storage would otherwise be joined to the cable that charges it.
static bool straddles_storage(const Plan *plan, const Node *a, const Node *b) {
    const Tile *here = plan_tile(plan, a->cell), *there = plan_tile(plan, b->cell);
    return a->fitting->smart &&
           ((here->storage && there->terminal) || (here->terminal && there->storage));
}

// Each port of a machine takes one pipe, even if it would fit several.
static bool is_free(const Node *node, Side side) {
    return node_opening(node, side) &&
           !(node->fitting->rule->entity && node->joins >> side_face(side) & 1);
}

static bool can_link(const Plan *plan, const Node *a, Side side, const Node *b) {
    return is_free(a, side) && is_free(b, side_opposite(side)) &&
           are_alike(plan, a->fitting, b->fitting) && !straddles_storage(plan, a, b);
}

// A junction's piece is its inlet, so two outlets that meet would have no piece between them. A
// plain valve works either way round.
static void turn_valve(const Plan *plan, Node *valve) {
    if (memchr(valve->fitting->openings, OPENING_SIDE, SIDE_COUNT))
        return;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (valve->fitting->openings[side] != OPENING_OUTLET)
            continue;
        NodeRange ahead = nodes_at(plan, side_step(valve->cell, side));
        for (uint32_t i = ahead.first; i < ahead.end; i++) {
            const Node *other = &plan->nodes.items[i];
            valve->turned |= node_opening(other, side_opposite(side)) > OPENING_OWN &&
                             are_alike(plan, valve->fitting, other->fitting);
        }
    }
}

static uint32_t find_leader(Node *nodes, uint32_t index) {
    while (nodes[index].leader != index)
        index = nodes[index].leader = nodes[nodes[index].leader].leader;
    return index;
}

static bool passes(const Node *node, Opening opening) {
    return opening == OPENING_OWN ||
           (opening == OPENING_OUTLET && node->fitting->rule->role == ROLE_VALVE);
}

// A side port that meets an outlet draws on that machine's inlet, which is then not in the way.
static void meet(Node *node, Side side, Opening met, uint32_t other) {
    Opening opening = node_opening(node, side);
    node->joins |= (uint8_t)(1U << side_face(side));
    if (met == OPENING_OWN || (opening == OPENING_SIDE && met == OPENING_OUTLET))
        node->beyond[opening] = other + 1;
}

static void unite(Node *nodes, uint32_t a, uint32_t b) {
    uint32_t first = find_leader(nodes, a), second = find_leader(nodes, b);
    nodes[MAX(first, second)].leader = MIN(first, second);
}

static void link_upwards(const Plan *plan, uint32_t a) {
    Node *nodes = plan->nodes.items;
    NodeRange above = nodes_at(plan, int3_step(nodes[a].cell, FACE_TOP));
    for (uint32_t b = above.first; b < above.end; b++) {
        if (!nodes[b].fitting->down || !are_alike(plan, nodes[a].fitting, nodes[b].fitting))
            continue;
        nodes[a].joins |= 1U << FACE_TOP;
        nodes[b].joins |= 1U << FACE_BOTTOM;
        unite(nodes, a, b);
    }
}

static void link_nodes(Node *nodes, uint32_t a, Side side, uint32_t b) {
    Opening from = node_opening(&nodes[a], side), to = node_opening(&nodes[b], side_opposite(side));
    meet(&nodes[a], side, to, b);
    meet(&nodes[b], side_opposite(side), from, a);
    if (passes(&nodes[a], from) && passes(&nodes[b], to))
        unite(nodes, a, b);
}

void plan_link_fittings(Plan *plan) {
    make_nodes(plan);
    Node *nodes = plan->nodes.items;
    VEC_EACH (node, &plan->nodes)
        if (node->fitting->rule->role == ROLE_VALVE)
            turn_valve(plan, node);
    for (uint32_t a = 0; a < plan->nodes.count; a++) {
        if (nodes[a].fitting->up)
            link_upwards(plan, a);
        for (Side side = SIDE_EAST; side <= SIDE_SOUTH; side++) {
            NodeRange next = nodes_at(plan, side_step(nodes[a].cell, side));
            for (uint32_t b = next.first; b < next.end; b++)
                if (can_link(plan, &nodes[a], side, &nodes[b]))
                    link_nodes(nodes, a, side, b);
        }
    }
    for (uint32_t i = 0; i < plan->nodes.count; i++)
        nodes[i].leader = find_leader(nodes, i);
}
