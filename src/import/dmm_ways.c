// Searches the floor plan for what holds air, what is open to space, and what furniture is in the
// way.
#include "import/dmm_plan.h"

enum { WIDEST_FIRELOCK = 16 };

typedef VEC(Int3) Queue;

// Air passes a grille.
static bool holds_air(const Plan *plan, const Tile *tile) {
    return tile->door || tile->shut || (tile->wall && plan->content->blocks[tile->wall].airtight);
}

// Whether a row of firelocks that goes on to that side ends at something that holds air.
static bool meets_wall(const Plan *plan, Int3 cell, Side side) {
    for (int i = 0; i < WIDEST_FIRELOCK; i++) {
        const Tile *next = plan_tile(plan, side_step(cell, side));
        if (plan_glazed(plan, cell, side) || holds_air(plan, next) || next->shutter || next->seal)
            return true;
        if (!next->firelock)
            break;
        cell = side_step(cell, side);
    }
    return false;
}

static void open_floor(const Plan *plan, Int3 cell) {
    const Tile *tile = plan_tile(plan, cell),
               *below = plan_tile(plan, int3_step(cell, FACE_BOTTOM));
    if (tile->ceiling && !tile->wall && !tile->door && below->ceiling && !below->wall &&
        !below->door)
        plan->sites[plan_index(plan, cell)].open = true;
}

// Stairs are two tiles long, and need headroom over both.
void plan_find_openings(Plan *plan) {
    Cells cells = plan_cells(plan);
    cells.min.y = 1;
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell),
                   *below = plan_tile(plan, int3_step(cell, FACE_BOTTOM));
        if ((tile->ground && tile->ground->opening) || (tile->ladder && below->ladder) ||
            below->stairs)
            open_floor(plan, cell);
        if (below->stairs)
            open_floor(plan, side_step(cell, side_opposite(below->stairs - 1U)));
    }
}

// Ours fill their tile, so one that stood on an edge in an open room would stop nothing.
void plan_find_seals(Plan *plan) {
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell);
        Site *site = &plan->sites[plan_index(plan, cell)];
        site->sealed = tile->seal;
        for (Side side = 0; tile->firelock && tile->ceiling && side <= SIDE_EAST; side++)
            site->sealed |=
                meets_wall(plan, cell, side) && meets_wall(plan, cell, side_opposite(side));
    }
}

static void expose(const Plan *plan, Int3 cell, Queue *queue) {
    Site *site = &plan->sites[plan_index(plan, cell)];
    if (!site->exposed && !site->sealed && !holds_air(plan, plan_tile(plan, cell))) {
        site->exposed = true;
        VEC_PUSH(queue, cell);
    }
}

static void expose_neighbours(const Plan *plan, Int3 cell, Queue *queue) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Int3 next = side_step(cell, side);
        const Tile *tile = plan_tile(plan, next);
        if (tile->ceiling && !plan_glazed(plan, cell, side))
            expose(plan, next, queue);
    }
    for (Face face = FACE_BOTTOM; face <= FACE_TOP; face++)
        if (plan_is_open(plan, cell, face))
            expose(plan, int3_step(cell, face), queue);
}

void plan_find_exposed(Plan *plan) {
    Queue queue = {0};
    Cells cells = plan_cells(plan);
    BOX_EACH (cell, cells) {
        const Tile *tile = plan_tile(plan, cell);
        for (Side side = 0; tile->ceiling && side < SIDE_COUNT; side++) {
            const Tile *next = plan_tile(plan, side_step(cell, side));
            if (!next->ceiling && !plan_glazed(plan, cell, side))
                expose(plan, cell, &queue);
        }
        plan->sites[plan_index(plan, cell)].exposed |= !tile->ceiling;
        while (queue.count)
            expose_neighbours(plan, queue.items[--queue.count], &queue);
    }
    VEC_FREE(&queue);
}

// How the search came to a tile.
typedef struct {
    uint8_t back; // the side it came from
    bool reached, kept;
} Arrival;

typedef struct {
    const Plan *plan;
    Arrival *steps;
    Queue now, later; // `later` lies behind one more piece of furniture
} Search;

// Stops at the first tile whose own way back is already clear.
static void clear_way_back(const Search *search, Int3 cell) {
    size_t at = plan_index(search->plan, cell);
    while (!search->steps[at].kept) {
        search->steps[at].kept = search->plan->sites[at].cleared = true;
        cell = side_step(cell, search->steps[at].back);
        at = plan_index(search->plan, cell);
    }
}

static void step_on(Search *search, Int3 cell) {
    const Plan *plan = search->plan;
    bool is_door = plan_tile(plan, cell)->door;
    if (is_door)
        clear_way_back(search, cell);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Int3 next = side_step(cell, side);
        const Tile *tile = plan_tile(plan, next);
        if (!tile->ceiling || plan_barred(plan, cell, side))
            continue;
        size_t at = plan_index(plan, next);
        plan->sites[at].cleared |= is_door;
        if (search->steps[at].reached || (tile->outdoors && plan->sites[at].exposed))
            continue;
        search->steps[at] = (Arrival){.back = (uint8_t)side_opposite(side), .reached = true};
        Queue *queue = tile->furnished ? &search->later : &search->now;
        VEC_PUSH(queue, next);
    }
}

// In the original game people push crates aside and climb tables. Here they cannot, so every door
// is joined to the others by the indoor way that passes the least furniture.
void plan_clear_ways(Plan *plan) {
    Cells cells = plan_cells(plan);
    Search search = {.plan = plan, .steps = NEW_ARRAY(Arrival, (size_t)cells_volume(cells))};
    BOX_EACH (cell, cells) {
        size_t at = plan_index(plan, cell);
        if (!plan_tile(plan, cell)->door || search.steps[at].reached)
            continue;
        search.steps[at] = (Arrival){.reached = true, .kept = true};
        plan->sites[at].cleared = true;
        VEC_PUSH(&search.now, cell);
        while (search.now.count) {
            for (size_t i = 0; i < search.now.count; i++)
                step_on(&search, search.now.items[i]);
            Queue done = search.now;
            search.now = search.later;
            search.later = done;
            search.later.count = 0;
        }
    }
    free(search.steps);
    VEC_FREE(&search.now);
    VEC_FREE(&search.later);
}
