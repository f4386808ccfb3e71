#include "rules/minds/paths.h"

#include "sim/footing.h"
#include "world/collide.h"

// Places are tried this far apart, which finds a doorway at any angle.
#define PACE 0.5
// In blocks: the highest that it jumps up, and the furthest that it will drop.
#define CLIMB 1.0
#define DROP 3.0
// A walker slides round the corners of shapes, so it is planned for as this much thinner.
#define SLIMMED 0.75
// A way ends this near to its point: on the level, and in height.
#define ENDS_WITHIN 0.75
#define ENDS_BELOW 1.5
// Above 1, a search looks at fewer places and may find a longer way.
#define HASTE 1.4

// A slot table twice the size of the nodes is never full.
enum { NODE_LIMIT = 2048, SLOT_COUNT = 2 * NODE_LIMIT, CORNER_NODES = 32 };

static double level_distance(Vec3 a, Vec3 b) {
    return vec3_distance(vec3(a.x, 0, a.z), vec3(b.x, 0, b.z));
}

static double climb_of(const Tread *tread) {
    return MAX(MIN(tread->sim->kind->jump, CLIMB), STEP_SHARE * tread->size.y);
}

static bool sweep(const Tread *tread, Vec3 *foot, Axis axis, double distance) {
    Box box = box_standing(*foot, tread->size);
    double moved = collide_sweep(tread->sim->grid, &box, axis, distance);
    foot->on[axis] += moved;
    return moved == distance;
}

static bool cross_blocks(const Tread *tread, Vec3 from, double rise, Vec3 *to) {
    Vec3 foot = from;
    if (!sweep(tread, &foot, AXIS_Y, rise) || !sweep(tread, &foot, AXIS_X, to->x - from.x) ||
        !sweep(tread, &foot, AXIS_Z, to->z - from.z))
        return false;
    to->y = foot.y;
    return true;
}

// Raises the foot onto whatever shape it can step up to, and fails if another is in its way.
static bool cross_shapes(const Tread *tread, Vec3 from, Vec3 *foot) {
    double radius = SLIMMED * MIN(tread->size.x, tread->size.z) / 2,
           highest = from.y + climb_of(tread), ceiling = INFINITY;
    Vec3 halfway = vec3_mix(from, *foot, 0.5);
    Box around = box_grow(box_union((Box){from, from}, (Box){*foot, *foot}), radius);
    around.max.y = highest + tread->size.y;
    SolidSearch search = solids_near(&tread->sim->solids, around);
    SlabTouch touch;
    for (const Solid *solid; (solid = solids_next(&search));) {
        for (size_t i = 0; solid->id != tread->target && i < solid->count; i++) {
            if (!slab_touch(&solid->slabs[i], *foot, radius, &touch) &&
                !slab_touch(&solid->slabs[i], halfway, radius, &touch))
                continue;
            if (touch.top < highest)
                foot->y = MAX(foot->y, touch.top);
            else
                ceiling = MIN(ceiling, touch.bottom);
        }
    }
    return ceiling >= MAX(foot->y, from.y) + tread->size.y;
}

// Those that walk are left out, since they will have moved on.
static bool cross_bodies(const Tread *tread, Vec3 foot) {
    Box box = box_grow(box_standing(foot, tread->size), -COLLIDE_SKIN);
    SpaceSearch search = space_near(&tread->sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && !other->walker && other->id != tread->target &&
            box_meets(other->box, box))
            return false;
    return true;
}

bool path_step(const Tread *tread, Vec3 from, Vec3 *to) {
    double step_up = floor(from.y + COLLIDE_SKIN) + 1 - from.y;
    if (!cross_blocks(tread, from, 0, to) &&
        (step_up > tread->sim->kind->jump || !cross_blocks(tread, from, step_up, to)))
        return false;
    Int3 cell = vec3_cell(vec3(to->x, to->y + COLLIDE_SKIN, to->z));
    sweep(tread, to, AXIS_Y, -DROP - 1);
    while (cell.y + 1 > to->y + COLLIDE_SKIN && !grid_liquid(tread->sim->grid, cell))
        cell.y--;
    bool wet = cell.y + 1 > to->y + COLLIDE_SKIN;
    double ground = to->y = wet ? cell.y + 1 : to->y;
    return cross_shapes(tread, from, to) && to->y >= from.y - DROP &&
           (!wet || tread->wades || to->y > ground) &&
           (!tread->collides || cross_bodies(tread, *to));
}

bool path_line(const Tread *tread, Vec3 from, Vec3 to, Vec3 *end) {
    int32_t steps = floor_to_int(level_distance(from, to) / PACE) + 1;
    *end = from;
    for (int32_t i = 1; i <= steps; i++) {
        Vec3 next = vec3_mix(from, to, (double)i / steps);
        if (!path_step(tread, *end, &next))
            return false;
        *end = next;
    }
    return true;
}

typedef struct {
    Vec3 foot;
    Int3 at; // in paces from the start, and in blocks for its height
    double cost, promise;
    uint16_t parent;
} Node;

// A* in which the first way to each place is kept.
typedef struct {
    const Tread *tread;
    Vec3 to;
    Node nodes[NODE_LIMIT];
    uint16_t slots[SLOT_COUNT]; // a node plus one
    uint16_t heap[NODE_LIMIT];
    size_t count, open;
} Search;

static uint16_t *slot_of(Search *search, Int3 at) {
    uint32_t mixed =
        (uint32_t)at.x * 73856093U ^ (uint32_t)at.y * 19349663U ^ (uint32_t)at.z * 83492791U;
    for (size_t i = mixed % SLOT_COUNT;; i = (i + 1) % SLOT_COUNT)
        if (!search->slots[i] || int3_equal(search->nodes[search->slots[i] - 1].at, at))
            return &search->slots[i];
}

static double promise_at(const Search *search, size_t index) {
    return search->nodes[search->heap[index]].promise;
}

static void add_node(Search *search, Node node) {
    uint16_t *slot = slot_of(search, node.at);
    if (*slot || search->count == NODE_LIMIT)
        return;
    node.promise = node.cost + HASTE * vec3_distance(node.foot, search->to);
    search->nodes[search->count++] = node;
    *slot = (uint16_t)search->count;
    size_t at = search->open++;
    for (; at && promise_at(search, (at - 1) / 2) > node.promise; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = *slot - 1;
}

static uint16_t take_best(Search *search) {
    uint16_t best = search->heap[0], last = search->heap[--search->open];
    size_t at = 0;
    for (size_t child = 1; child < search->open; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < search->open && promise_at(search, child + 1) < promise_at(search, child);
        if (promise_at(search, child) >= search->nodes[last].promise)
            break;
        search->heap[at] = search->heap[child];
    }
    search->heap[at] = last;
    return best;
}

static void look_beyond(Search *search, uint16_t index) {
    Node node = search->nodes[index];
    Cells around = {int3(-1, 0, -1), int3(1, 0, 1)};
    BOX_EACH (step, around) {
        Node next = {.at = int3_add(node.at, step), .parent = index};
        if (*slot_of(search, next.at))
            continue;
        // In line with the blocks, so that a gap of one is found.
        next.foot = vec3((floor(node.foot.x / PACE + 0.5) + step.x) * PACE, 0,
                         (floor(node.foot.z / PACE + 0.5) + step.z) * PACE);
        if (!path_step(search->tread, node.foot, &next.foot))
            continue;
        next.at.y = floor_to_int(next.foot.y + COLLIDE_SKIN);
        next.cost = node.cost + vec3_distance(node.foot, next.foot);
        add_node(search, next);
    }
}

// The furthest of the first few places on the way that it can walk straight to.
static Vec3 first_corner(const Search *search, uint16_t last) {
    uint16_t way[CORNER_NODES];
    size_t count = 0;
    for (uint16_t at = last; at; at = search->nodes[at].parent)
        way[count++ % CORNER_NODES] = at;
    Vec3 from = search->nodes[0].foot, corner = from, end;
    for (size_t i = 1; i <= MIN(count, (size_t)CORNER_NODES); i++) {
        Vec3 foot = search->nodes[way[(count - i) % CORNER_NODES]].foot;
        if (i > 1 && !(path_line(search->tread, from, foot, &end) && fabs(end.y - foot.y) < PACE))
            break;
        corner = foot;
    }
    return corner;
}

bool path_search(const Tread *tread, Vec3 from, Vec3 to, int32_t *budget, Vec3 *next) {
    Search search; // not zeroed, since its lists are long
    search.tread = tread;
    search.to = to;
    search.count = search.open = 0;
    memset(search.slots, 0, sizeof search.slots);
    add_node(&search, (Node){.foot = from, .at = int3(0, floor_to_int(from.y + COLLIDE_SKIN), 0)});
    uint16_t nearest = 0;
    bool found = false;
    for (int32_t looks = 0; !found && search.open && looks < PATH_SEARCH_LIMIT;
         looks++, --*budget) {
        uint16_t index = take_best(&search);
        Vec3 foot = search.nodes[index].foot, end;
        // Being near is not enough, since a wall is thinner than that.
        found = level_distance(foot, to) <= ENDS_WITHIN && fabs(foot.y - to.y) <= ENDS_BELOW &&
                path_line(tread, foot, to, &end);
        if (found || vec3_distance(foot, to) < vec3_distance(search.nodes[nearest].foot, to))
            nearest = index;
        look_beyond(&search, index);
    }
    *next = first_corner(&search, nearest);
    return found;
}
