#include "rules/minds/channels.h"

#include "world/collide.h"

// In blocks: how far apart a line is tried, and how much thinner a body is planned for, since it
// slides along what it brushes.
#define PACE 0.5
#define SLACK 0.1
// Above 1, a search looks at fewer places and may find a longer way.
#define HASTE 2.0
// A search keeps within a cube of this many places a side, about where it starts.
enum { SIDE = 48, NODE_LIMIT = 1500 };

static bool has_room(const Swimmer *swimmer, Vec3 foot) {
    const Sim *sim = swimmer->sim;
    Cells cells = box_cells(box_grow(box_standing(foot, swimmer->size), -SLACK));
    if (sim->state.height && (cells.min.y < 1 || cells.max.y >= sim->state.height - 1))
        return false;
    if (grid_any_solid(sim->grid, cells))
        return false;
    return true;
}

double channel_share(const Swimmer *swimmer, Vec3 from, Vec3 to) {
    int32_t paces = floor_to_int(vec3_distance(from, to) / PACE) + 1;
    for (int32_t pace = 1; pace <= paces; pace++)
        if (!has_room(swimmer, vec3_mix(from, to, (double)pace / paces)))
            return (double)(pace - 1) / paces;
    return 1;
}

typedef struct {
    Int3 at;
    int32_t parent, steps;
    double left; // blocks to the end, as the fish swims
} Node;

typedef struct {
    const Swimmer *swimmer;
    Vec3 origin, end;
    Node nodes[NODE_LIMIT];
    int32_t heap[NODE_LIMIT];
    int32_t count, open;
    uint8_t seen[SIDE * SIDE * SIDE / 8];
} Search;

static Vec3 point_of(const Search *search, int32_t node) {
    return vec3_add(search->origin, vec3_of(search->nodes[node].at));
}

static double cost_of(const Search *search, int32_t node) {
    return search->nodes[node].steps + HASTE * search->nodes[node].left;
}

static void offer(Search *search, Int3 at, int32_t parent) {
    if (search->count == NODE_LIMIT ||
        !cells_contain(cells_around(int3(0, 0, 0), SIDE / 2 - 1), at))
        return;
    int32_t bit = ((at.y + SIDE / 2) * SIDE + at.z + SIDE / 2) * SIDE + at.x + SIDE / 2;
    if (search->seen[bit / 8] >> bit % 8 & 1)
        return;
    search->seen[bit / 8] |= (uint8_t)(1 << bit % 8);
    Vec3 point = vec3_add(search->origin, vec3_of(at));
    if (parent >= 0 && !has_room(search->swimmer, point))
        return;
    int32_t node = search->count++, hole = search->open++;
    search->nodes[node] = (Node){at, parent, parent < 0 ? 0 : search->nodes[parent].steps + 1,
                                 vec3_distance(point, search->end)};
    for (; hole && cost_of(search, search->heap[(hole - 1) / 2]) > cost_of(search, node);
         hole = (hole - 1) / 2)
        search->heap[hole] = search->heap[(hole - 1) / 2];
    search->heap[hole] = node;
}

static int32_t take_cheapest(Search *search) {
    int32_t *heap = search->heap, first = heap[0], last = heap[--search->open], hole = 0;
    for (int32_t child; (child = 2 * hole + 1) < search->open; hole = child) {
        child += child + 1 < search->open &&
                 cost_of(search, heap[child + 1]) < cost_of(search, heap[child]);
        if (cost_of(search, heap[child]) >= cost_of(search, last))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}

// Its places are those at which the body is in the middle of whole cells.
static Vec3 origin_near(Vec3 foot, Vec3 size) {
    Vec3 cells = vec3(ceil(size.x), ceil(size.y), ceil(size.z));
    return vec3(floor(foot.x - cells.x / 2 + 0.5) + cells.x / 2,
                floor(foot.y + (size.y - cells.y) / 2 + 0.5) + (cells.y - size.y) / 2,
                floor(foot.z - cells.z / 2 + 0.5) + cells.z / 2);
}

bool channel_search(const Swimmer *swimmer, Vec3 from, Vec3 to, int32_t *budget, Vec3 *corner) {
    Search search = {swimmer, origin_near(from, swimmer->size), .end = to};
    double near_enough = 1 + swimmer->size.x / 2;
    int32_t best = 0;
    offer(&search, int3(0, 0, 0), -1);
    while (search.open && search.nodes[best].left > near_enough) {
        int32_t node = take_cheapest(&search);
        best = search.nodes[node].left < search.nodes[best].left ? node : best;
        for (Face face = 0; face < FACE_COUNT; face++)
            offer(&search, int3_step(search.nodes[node].at, face), node);
    }
    *budget -= search.count;
    int32_t node = best;
    while (search.nodes[node].steps > 1 &&
           channel_share(swimmer, from, point_of(&search, node)) < 1)
        node = search.nodes[node].parent;
    *corner = point_of(&search, node);
    return search.nodes[best].left <= near_enough;
}
