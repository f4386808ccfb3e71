// Works out on which sides each cable, pipe and piped machine of a tile is open.
#include "import/dmm_plan.h"

static bool read_drawn_sides(Slice icon_state, int64_t dirs[2]) {
    const char *dash = icon_state.size ? memchr(icon_state.bytes, '-', icon_state.size) : NULL;
    if (!dash)
        return false;
    size_t before = (size_t)(dash - icon_state.bytes);
    Error ignored;
    return text_to_integer((Slice){icon_state.bytes, before}, 0, 63, &dirs[0], &ignored) &&
           text_to_integer((Slice){dash + 1, icon_state.size - before - 1}, 0, 63, &dirs[1],
                           &ignored);
}

bool atom_draws_sides(const DmmAtom *atom) {
    int64_t dirs[2];
    return read_drawn_sides(atom->icon_state, dirs);
}

// One with no icon_state is a knot with an end to the north.
static void open_as_drawn(Fitting *fitting, const DmmAtom *atom) {
    static const int side_dirs[SIDE_COUNT] = {DMM_NORTH, DMM_EAST, DMM_SOUTH, DMM_WEST};
    int64_t dirs[2] = {0};
    int64_t both = read_drawn_sides(atom->icon_state, dirs) ? dirs[0] | dirs[1] : DMM_NORTH;
    for (Side side = 0; side < SIDE_COUNT; side++)
        fitting->openings[side] = both & side_dirs[side] ? OPENING_OWN : OPENING_NONE;
    fitting->up |= (both & DMM_UP) != 0;
    fitting->down |= (both & DMM_DOWN) != 0;
}

static void open_by_rule(Fitting *fitting, int yaw) {
    const PathRule *rule = fitting->rule;
    Side front = yaw < 0 ? SIDE_SOUTH : (Side)(yaw / 90);
    // A straight pipe with a diagonal dir is a bend.
    if (yaw > 0 && yaw % 90 && rule->back == OPENING_OWN && rule->front == OPENING_OWN &&
        !rule->right && !rule->left) {
        fitting->openings[front] = fitting->openings[side_turned(front, 1)] = OPENING_OWN;
        return;
    }
    uint32_t around[SIDE_COUNT] = {rule->front, rule->flipped ? rule->left : rule->right,
                                   rule->back, rule->flipped ? rule->right : rule->left};
    for (unsigned turns = 0; turns < SIDE_COUNT; turns++)
        fitting->openings[side_turned(front, turns)] = (uint8_t)around[turns];
}

// Ours have one side port, beside the outlet. The source's may have two, or two equal inlets.
static void choose_side_port(Fitting *fitting) {
    uint8_t *openings = fitting->openings;
    const uint8_t *outlet = memchr(openings, OPENING_OUTLET, SIDE_COUNT);
    if (!outlet)
        return;
    Side ahead = (Side)(outlet - openings);
    uint8_t *right = &openings[side_turned(ahead, 1)], *left = &openings[side_turned(ahead, 3)];
    uint8_t *back = &openings[side_opposite(ahead)];
    if (*back == OPENING_SIDE)
        *back = OPENING_NONE;
    // Tables list the sides clockwise from north, so the later one has said what is filtered.
    if (*right == OPENING_SIDE && *left == OPENING_SIDE)
        *(right < left ? right : left) = OPENING_NONE;
    int inlets = (*right == OPENING_OWN) + (*left == OPENING_OWN) + (*back == OPENING_OWN);
    if (inlets > 1 && *right != OPENING_SIDE && *left != OPENING_SIDE)
        *(*right == OPENING_OWN ? right : left) = OPENING_SIDE;
}

uint32_t plan_add_fitting(Plan *plan, Tile *tile, const DmmAtom *atom, const PathRule *rule,
                          int yaw) {
    if (!rule->conduit || !(rule->front || rule->right || rule->back || rule->left))
        return 0;
    Fitting fitting = {.rule = rule,
                       .up = rule->up,
                       .down = rule->down,
                       .layers = rule->layers.count ? 0 : UINT32_MAX,
                       .smart = rule->drawn && !plan->draws_sides};
    for (uint64_t i = 0; i < rule->layers.count; i++)
        fitting.layers |= 1U << rule->layers.items[i] % 32;
    if (rule->drawn && plan->draws_sides)
        open_as_drawn(&fitting, atom);
    else
        open_by_rule(&fitting, yaw);
    choose_side_port(&fitting);
    VEC_PUSH(&plan->fittings, fitting);
    return ++tile->fitting_count;
}

void plan_connect_portables(const Plan *plan, const Tile *tile) {
    uint32_t connector = 0;
    for (uint32_t i = 0; i < tile->fitting_count; i++)
        if (plan->fittings.items[tile->first_fitting + i].rule->role == ROLE_CONNECTOR)
            connector = i + 1;
    for (uint32_t i = 0; connector && i < tile->thing_count; i++) {
        Thing *thing = plan_thing(plan, tile, i);
        if (thing->rule->role == ROLE_PORTABLE) {
            thing->fitting = connector;
            thing->state = archetype_state(plan->content, thing->rule->entity, "joined");
        }
    }
}
