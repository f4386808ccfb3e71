// Each region is laid out in columns, by how many steps its states are from the first one. The
// regions are then packed in rows, and each link takes the curve that meets the least.
#include "editor/graph.h"

#define NODE_HEIGHT 42.0F
#define NODE_LEAST_WIDTH 78.0F
// Of one that shows what is said in it.
#define SPEECH_WIDTH 210.0F
#define SPEECH_HEIGHT 80.0F
#define NODE_GAP 36.0F
#define REGION_PADDING 12.0F
#define REGION_TITLE 20.0F
#define REGION_GAP 10.0F
#define LABEL_HEIGHT 15.0F
#define BEND_STEP 13.0F
// Of the small font, with some to spare for when the graph is drawn smaller than its text.
#define LETTER_WIDTH 7.6F
enum { BENDS = 16, ORDERING_PASSES = 4, PACKING_TRIES = 40 };

typedef struct {
    int column;
    float row; // from the middle of its column
} Seat;

static float text_room(const char *text) {
    return LETTER_WIDTH * (float)MIN(text_length(slice_of(text)), 24);
}

static Point middle(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static bool holds(Rect rect, Point point) {
    return rects_meet(rect, (Rect){point.x, point.y, 0, 0});
}

// Where several greetings lead to one line of a dialogue, it goes after them and not among them.
static bool defer_hubs(const Graph *graph, Seat *seats, int column) {
    bool deferred = false;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        int beside = 0;
        VEC_EACH (link, &graph->links)
            beside += link->to == i && link->from != i && !link->crosses &&
                      seats[link->from].column == column;
        if (seats[i].column == column && *graph->nodes.items[i].says && beside > 1) {
            seats[i].column++;
            deferred = true;
        }
    }
    return deferred;
}

static void spread_from(const Graph *graph, Seat *seats, size_t start, int column) {
    seats[start].column = column;
    for (bool grew = true; grew; column++) {
        grew = defer_hubs(graph, seats, column);
        VEC_EACH (link, &graph->links) {
            if (link->crosses || seats[link->from].column != column || seats[link->to].column >= 0)
                continue;
            seats[link->to].column = column + 1;
            grew = true;
        }
    }
}

// Sorts a column by where its neighbours are, which leaves few links crossing.
static void order_column(const Graph *graph, Seat *seats, size_t first, size_t end, int column) {
    float *wanted = NEW_ARRAY(float, end), count = 0;
    for (size_t i = first; i < end; i++) {
        float sum = 0, neighbours = 0;
        VEC_EACH (link, &graph->links) {
            size_t other = link->from == i ? link->to : link->from;
            if ((link->from == i || link->to == i) && !link->crosses &&
                seats[other].column != column) {
                sum += seats[other].row;
                neighbours++;
            }
        }
        wanted[i] = neighbours > 0 ? sum / neighbours : seats[i].row;
        count += (float)(seats[i].column == column);
    }
    for (size_t i = first; i < end; i++) {
        if (seats[i].column != column)
            continue;
        seats[i].row = (1 - count) / 2;
        for (size_t j = first; j < end; j++)
            seats[i].row += (float)(seats[j].column == column &&
                                    (wanted[j] < wanted[i] || (wanted[j] == wanted[i] && j < i)));
    }
    free(wanted);
}

// Between a column and the next there is room for the labels of the links that leave it.
static float gap_after(const Graph *graph, const Seat *seats, size_t region, int column) {
    float gap = 16;
    VEC_EACH (link, &graph->links)
        if (!link->crosses && graph->nodes.items[link->from].region == region &&
            MIN(seats[link->from].column, seats[link->to].column) == column)
            gap = MAX(gap, text_room(link->label) + 26);
    return gap;
}

static Point curve_at(Point from, Point to, float bend, float share) {
    float across = to.x - from.x, down = to.y - from.y,
          aside = 4 * share * (1 - share) * bend / MAX(hypotf(across, down), 1);
    return (Point){from.x + across * share + down * aside, from.y + down * share - across * aside};
}

// From edge to edge. One that comes back to its own node is a loop above it.
static void trace(GraphLink *link, Rect from, Rect to, float bend, float label_share) {
    Point a = middle(from), b = middle(to);
    float start = 0, end = 1;
    if (link->from == link->to) {
        a = (Point){a.x - 12, from.y};
        b = (Point){b.x + 12, from.y};
        bend = BEND_STEP;
    }
    while (start < 0.5F && holds(from, curve_at(a, b, bend, start)))
        start += 0.004F;
    while (end > 0.5F && holds(to, curve_at(a, b, bend, end)))
        end -= 0.004F;
    for (int i = 0; i < GRAPH_PATH_POINTS; i++)
        link->path[i] =
            curve_at(a, b, bend, start + (end - start) * (float)i / (GRAPH_PATH_POINTS - 1));
    Point at = curve_at(a, b, bend, start + (end - start) * label_share);
    link->label_rect = rect_centred((Rect){at.x, at.y - (link->from == link->to ? 8.0F : 0), 0, 0},
                                    text_room(link->label), LABEL_HEIGHT);
}

static float clutter(const Graph *graph, const GraphLink *link) {
    float cost = 0;
    VEC_EACH (node, &graph->nodes) {
        size_t index = (size_t)(node - graph->nodes.items);
        if (!link->crosses && node->region != graph->nodes.items[link->from].region)
            continue;
        cost += 2000.0F * (float)rects_meet(node->rect, link->label_rect);
        for (int i = 0; index != link->from && index != link->to && i < GRAPH_PATH_POINTS; i++)
            cost += 30.0F * (float)holds(rect_inset(node->rect, -7, -7), link->path[i]);
    }
    VEC_EACH (other, &graph->links) {
        if (other == link || other->label_rect.width == 0 || (other->crosses && !link->crosses) ||
            (!link->crosses &&
             graph->nodes.items[other->from].region != graph->nodes.items[link->from].region))
            continue;
        cost += 40.0F * (float)rects_meet(other->label_rect, link->label_rect);
        for (int i = 0; i < GRAPH_PATH_POINTS; i++)
            cost += 3.0F * (float)(holds(other->label_rect, link->path[i]) +
                                   holds(link->label_rect, other->path[i]));
    }
    return cost;
}

// A link that has one coming back keeps to its own side.
static void route(const Graph *graph, GraphLink *link) {
    static const float label_shares[] = {0.5F, 0.36F, 0.64F, 0.24F, 0.76F};
    Rect from = graph->nodes.items[link->from].rect, to = graph->nodes.items[link->to].rect;
    bool paired = false;
    VEC_EACH (other, &graph->links)
        paired |= other->from == link->to && other->to == link->from;
    GraphLink best = *link;
    float least = INFINITY;
    for (int bend = paired ? 1 : -BENDS; bend <= BENDS; bend++) {
        for (size_t i = 0; i < COUNT_OF(label_shares) && (float)abs(bend) < least; i++) {
            trace(link, from, to, BEND_STEP * (float)bend, label_shares[i]);
            float cost = clutter(graph, link) + (float)abs(bend) + 0.5F * (float)i;
            if (cost < least) {
                least = cost;
                best = *link;
            }
        }
    }
    *link = best;
}

static Rect rect_around(Rect a, Rect b) {
    float x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

static float width_of(const GraphNode *node) {
    return *node->says ? SPEECH_WIDTH : text_room(node->name ? node->name : "any state") + 20;
}

// Its nodes are those from `first` up to `end`.
static void lay_out_region(Graph *graph, Seat *seats, size_t region, size_t first, size_t end) {
    GraphNode *nodes = graph->nodes.items;
    int columns = 0;
    for (size_t i = first; i < end; i++)
        if (nodes[i].initial)
            spread_from(graph, seats, i, 0);
    for (size_t i = first; i < end; i++) {
        if (seats[i].column < 0)
            spread_from(graph, seats, i, nodes[i].name ? 1 : 0);
        columns = MAX(columns, seats[i].column + 1);
    }
    for (int pass = 0; pass < ORDERING_PASSES * columns; pass++)
        order_column(graph, seats, first, end, pass % columns);
    Rect all = {0, 0, NODE_LEAST_WIDTH, NODE_HEIGHT};
    float x = 0, step = NODE_HEIGHT + NODE_GAP;
    for (size_t i = first; i < end; i++)
        step = *nodes[i].says ? SPEECH_HEIGHT + NODE_GAP : step;
    for (int column = 0; column < columns; column++) {
        float width = NODE_LEAST_WIDTH;
        for (size_t i = first; i < end; i++)
            if (seats[i].column == column)
                width = MAX(width, width_of(&nodes[i]));
        for (size_t i = first; i < end; i++) {
            float height = *nodes[i].says ? SPEECH_HEIGHT : NODE_HEIGHT;
            if (seats[i].column == column)
                all = rect_around(
                    all, nodes[i].rect = (Rect){x, seats[i].row * step + (NODE_HEIGHT - height) / 2,
                                                width, height});
        }
        x += width + gap_after(graph, seats, region, column);
    }
    // The second time, each knows where all the others go.
    for (int pass = 0; pass < 2; pass++) {
        VEC_EACH (link, &graph->links) {
            if (link->crosses || nodes[link->from].region != region)
                continue;
            route(graph, link);
            Point top = link->path[GRAPH_PATH_POINTS / 2];
            if (pass)
                all = rect_around(rect_around(all, link->label_rect), (Rect){top.x, top.y, 0, 0});
        }
    }
    all = rect_inset(all, -REGION_PADDING, -REGION_PADDING);
    cut_top(&all, REGION_PADDING / 2 - REGION_TITLE, 0);
    graph->regions.items[region].rect = all;
}

// Each goes as high as it can, and then as far left, beside or under those before it.
static Rect pack(const Graph *graph, float width, Rect *placed) {
    Rect all = {0};
    for (size_t i = 0; i < graph->regions.count; i++) {
        Rect own = graph->regions.items[i].rect,
             best = {0, i ? all.height + REGION_GAP : 0, own.width, own.height};
        for (size_t corner = 0; corner < 2 * i; corner++) {
            Rect other = placed[corner / 2],
                 spot = {other.x + (corner % 2 ? 0 : other.width + REGION_GAP),
                         other.y + (corner % 2 ? other.height + REGION_GAP : 0), own.width,
                         own.height};
            bool fits = spot.x + spot.width <= width &&
                        (spot.y < best.y || (spot.y == best.y && spot.x < best.x));
            for (size_t j = 0; fits && j < i; j++)
                fits = !rects_meet(rect_inset(spot, 1 - REGION_GAP, 1 - REGION_GAP), placed[j]);
            best = fits ? spot : best;
        }
        all = rect_around(all, placed[i] = best);
    }
    return all;
}

static void move_region(Graph *graph, size_t region, Rect to) {
    Rect *rect = &graph->regions.items[region].rect;
    float across = to.x - rect->x, down = to.y - rect->y;
    *rect = to;
    VEC_EACH (node, &graph->nodes) {
        node->rect.x += node->region == region ? across : 0;
        node->rect.y += node->region == region ? down : 0;
    }
    VEC_EACH (link, &graph->links) {
        if (graph->nodes.items[link->from].region != region)
            continue;
        link->label_rect.x += across;
        link->label_rect.y += down;
        for (int i = 0; i < GRAPH_PATH_POINTS; i++)
            link->path[i] = (Point){link->path[i].x + across, link->path[i].y + down};
    }
}

void graph_lay_out(Graph *graph, float aspect) {
    Seat *seats = NEW_ARRAY(Seat, graph->nodes.count);
    for (size_t i = 0; i < graph->nodes.count; i++)
        seats[i].column = -1;
    float widths = 0;
    for (size_t region = 0, first = 0, end = 0; region < graph->regions.count; region++) {
        for (first = end; end < graph->nodes.count && graph->nodes.items[end].region == region;)
            end++;
        lay_out_region(graph, seats, region, first, end);
        widths += graph->regions.items[region].rect.width + REGION_GAP;
    }
    Rect *placed = NEW_ARRAY(Rect, graph->regions.count);
    float best = widths, least = INFINITY;
    for (int i = 1; i <= PACKING_TRIES; i++) {
        Rect all = pack(graph, widths * (float)i / PACKING_TRIES, placed);
        if (MAX(all.width, all.height * aspect) < least) {
            least = MAX(all.width, all.height * aspect);
            best = widths * (float)i / PACKING_TRIES;
        }
    }
    graph->bounds = pack(graph, best, placed);
    for (size_t region = 0; region < graph->regions.count; region++)
        move_region(graph, region, placed[region]);
    VEC_EACH (link, &graph->links)
        if (link->crosses)
            route(graph, link);
    free(placed);
    free(seats);
}
