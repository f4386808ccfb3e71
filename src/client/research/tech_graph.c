#include "client/research/tech_graph.h"

#include <stdio.h>

#define LEAST_COLUMN 200.0F
#define LEAST_ROW 48.0F
#define NODE_HEIGHT 44.0F
#define GUTTER 26.0F
#define MARGIN 10.0F
#define COLOR_WELL ((Pixel){8, 12, 21, 255})
#define COLOR_LINK ((Pixel){66, 82, 110, 255})
enum { CURVE_STEPS = 10 };

typedef enum { STANDING_LOCKED, STANDING_NEXT, STANDING_AFFORDABLE, STANDING_UNLOCKED } Standing;

typedef struct {
    Pixel face, edge, text;
    const char *mark;
} NodeLook;

static const NodeLook node_looks[] = {
    [STANDING_LOCKED] = {{18, 24, 37, 255}, {44, 56, 78, 255}, {138, 151, 171, 255}, ""},
    [STANDING_NEXT] = {{32, 46, 70, 255}, {96, 122, 160, 255}, {232, 238, 245, 255}, "○"},
    [STANDING_AFFORDABLE] = {{82, 62, 26, 255}, {255, 196, 110, 255}, {255, 244, 220, 255}, "★"},
    [STANDING_UNLOCKED] = {{22, 62, 48, 255}, {84, 170, 116, 255}, {214, 246, 220, 255}, "✓"},
};

// One frame of it.
typedef struct {
    TechGraph *graph;
    Display *display;
    Ui *ui;
    const Content *content;
    const Knowledge *knowledge;
    Rect room;
    GraphCell shown; // how many columns and rows are in view
    Point step;
} Frame;

void tech_graph_free(TechGraph *graph) {
    tech_layout_free(&graph->layout);
}

void science_draw_emblem(Display *display, Rect rect, NameId science) {
    const Content *content = display->content;
    NameId sprite = content->sciences[science].sprite;
    if (sprite)
        canvas_picture(display->canvas, rect, content, (uint16_t)content->sprites[sprite].first,
                       (Pixel){255, 255, 255, 255});
}

void tech_draw_picture(Display *display, Rect rect, NameId tech) {
    const Content *content = display->content;
    portraits_draw(&display->portraits, display->canvas, rect, content,
                   &content->recipes[tech_next_recipe(content, tech, 0)].output);
}

static Standing standing_of(const Frame *frame, NameId id) {
    return knowledge_has(frame->knowledge, id)                             ? STANDING_UNLOCKED
           : knowledge_lacks(frame->knowledge, &frame->content->techs[id]) ? STANDING_LOCKED
           : knowledge_affords(frame->knowledge, frame->content, id, &(Error){""})
               ? STANDING_AFFORDABLE
               : STANDING_NEXT;
}

// From the corner of what is in view.
static GraphCell cell_of(const Frame *frame, NameId id) {
    const TechGraph *graph = frame->graph;
    return (GraphCell){graph->layout.cells[id].column - graph->first.column,
                       graph->layout.cells[id].row - graph->first.row};
}

static bool is_in_view(const Frame *frame, NameId id) {
    GraphCell cell = cell_of(frame, id);
    return cell.column >= 0 && cell.column < frame->shown.column && cell.row >= 0 &&
           cell.row < frame->shown.row;
}

static Rect node_rect(const Frame *frame, NameId id) {
    GraphCell cell = cell_of(frame, id);
    return (Rect){frame->room.x + frame->step.x * (float)cell.column,
                  frame->room.y + frame->step.y * (float)cell.row +
                      (frame->step.y - NODE_HEIGHT) / 2,
                  frame->step.x - GUTTER, NODE_HEIGHT};
}

static void draw_stroke(const Frame *frame, Point from, Point to, float width, Pixel color) {
    Rect well = rect_inset(frame->room, -MARGIN, 0);
    from.x = fmaxf(from.x, well.x);
    to.x = fminf(to.x, well.x + well.width);
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (to.x <= from.x || fminf(from.y, to.y) < well.y ||
        fmaxf(from.y, to.y) > well.y + well.height)
        return;
    Point aside = {(from.y - to.y) / length * width / 2, (to.x - from.x) / length * width / 2};
    canvas_quad(frame->ui->canvas,
                (Point[]){{from.x + aside.x, from.y + aside.y},
                          {from.x - aside.x, from.y - aside.y},
                          {to.x + aside.x, to.y + aside.y},
                          {to.x - aside.x, to.y - aside.y}},
                color);
}

// It runs level as far as the last gutter, and curves across that.
static void draw_link(const Frame *frame, NameId need, NameId id, float width, Pixel color) {
    Rect left = node_rect(frame, need), right = node_rect(frame, id);
    Point bend = {right.x - GUTTER, left.y + left.height / 2}, last = bend;
    draw_stroke(frame, (Point){left.x + left.width, bend.y}, bend, width, color);
    for (int i = 1; i <= CURVE_STEPS; i++) {
        float share = (float)i / CURVE_STEPS;
        Point next = {bend.x + GUTTER * share,
                      bend.y + (right.y - left.y) * share * share * (3 - 2 * share)};
        draw_stroke(frame, last, next, width, color);
        last = next;
    }
}

static void draw_links(const Frame *frame) {
    for (NameId id = 1; id < frame->graph->layout.count; id++) {
        const NameList *needs = &frame->content->techs[id].needs;
        for (const NameId *need = needs->items; need < needs->items + needs->count; need++)
            draw_link(frame, *need, id, 2,
                      knowledge_has(frame->knowledge, *need) ? node_looks[STANDING_UNLOCKED].edge
                                                             : COLOR_LINK);
    }
    const NameList *needs = &frame->content->techs[frame->graph->chosen].needs;
    for (uint32_t i = 0; i < needs->count; i++)
        draw_link(frame, needs->items[i], frame->graph->chosen, 3.5F, COLOR_ACCENT);
}

static void draw_price(const Frame *frame, Rect row, const Amounts *cost, Pixel color) {
    for (NameId science = 1; science < science_count(frame->content); science++) {
        char number[24];
        snprintf(number, sizeof number, "%" PRId64, cost->of[science]);
        float width = canvas_text_width(frame->ui->canvas, FONT_SMALL, slice_of(number)) + 1;
        if (!cost->of[science] || row.width < SCIENCE_EMBLEM_SIDE + width)
            continue;
        science_draw_emblem(frame->display, cut_left(&row, SCIENCE_EMBLEM_SIDE, 1), science);
        ui_label(frame->ui, cut_left(&row, width, 3), number, (TextStyle){FONT_SMALL, color, 0});
    }
}

static void draw_node(const Frame *frame, NameId id, bool focused) {
    Canvas *canvas = frame->ui->canvas;
    const Tech *tech = &frame->content->techs[id];
    Standing standing = standing_of(frame, id);
    const NodeLook *look = &node_looks[standing];
    Rect rect = node_rect(frame, id), inside = rect_inset(rect, 5, 3);
    canvas_box(canvas, rect, look->face);
    canvas_frame(canvas, rect, 1, ui_points_at(frame->ui, rect) ? COLOR_TEXT : look->edge);
    if (id == frame->graph->chosen)
        canvas_frame(canvas, rect_inset(rect, -2, -2), focused ? 3 : 2,
                     focused ? COLOR_ACCENT : COLOR_DIM);
    tech_draw_picture(frame->display, cut_left(&inside, 36, 5), id);
    Rect head = cut_top(&inside, 20, 0);
    ui_label(frame->ui, cut_right(&inside, 12, 0), look->mark,
             (TextStyle){FONT_SMALL, look->edge, 1});
    ui_label(frame->ui, head, tech->title.bytes, (TextStyle){FONT_TEXT, look->text, 0});
    if (standing == STANDING_UNLOCKED)
        ui_label(frame->ui, inside, "Unlocked", (TextStyle){FONT_SMALL, look->text, 0});
    else
        draw_price(frame, inside, &tech->cost, look->text);
}

// On each side that has more beyond it.
static void draw_arrows(const Frame *frame) {
    GraphCell first = frame->graph->first, size = frame->graph->layout.size;
    Rect well = rect_inset(frame->room, -MARGIN - 2, -MARGIN);
    TextStyle style = {FONT_SMALL, COLOR_ACCENT, 0.5F};
    const char *arrows[] = {
        first.row ? "▲" : "", first.row + frame->shown.row < size.row ? "▼" : "",
        first.column ? "◀" : "", first.column + frame->shown.column < size.column ? "▶" : ""};
    ui_label(frame->ui, cut_top(&well, 14, 0), arrows[0], style);
    ui_label(frame->ui, cut_bottom(&well, 14, 0), arrows[1], style);
    ui_label(frame->ui, cut_left(&well, 14, 0), arrows[2], style);
    ui_label(frame->ui, cut_right(&well, 14, 0), arrows[3], style);
}

// Scrolls one axis until `at` is in view, with what is beside it if there is room.
static int32_t reveal(int32_t first, int32_t at, int32_t shown) {
    int32_t margin = shown > 2;
    return CLAMP(first, at + margin + 1 - shown, at - margin);
}

static void choose(const Frame *frame, NameId id) {
    TechGraph *graph = frame->graph;
    GraphCell cell = graph->layout.cells[id];
    graph->chosen = id;
    graph->first = (GraphCell){reveal(graph->first.column, cell.column, frame->shown.column),
                               reveal(graph->first.row, cell.row, frame->shown.row)};
}

// An arrow with no tech that way is left to move the focus.
static void take_arrows(const Frame *frame) {
    static const GraphCell ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    KeyName key = frame->ui->key.name;
    NameId next =
        key >= KEY_LEFT && key <= KEY_DOWN
            ? tech_layout_next(&frame->graph->layout, frame->graph->chosen, ways[key - KEY_LEFT])
            : 0;
    if (next && ui_take_key(frame->ui, key))
        choose(frame, next);
}

static NameId pointed_at(const Frame *frame) {
    for (NameId id = 1; id < frame->graph->layout.count; id++)
        if (is_in_view(frame, id) && ui_points_at(frame->ui, node_rect(frame, id)))
            return id;
    return 0;
}

static bool take_input(const Frame *frame, Touch touch) {
    TechGraph *graph = frame->graph;
    Ui *ui = frame->ui;
    NameId clicked = touch.clicked ? pointed_at(frame) : 0;
    bool worked = (clicked && clicked == graph->chosen && ui->doubled) ||
                  (touch.focused && ui_take_key(ui, KEY_ENTER));
    ui->clicked |= clicked || worked;
    if (clicked)
        choose(frame, clicked);
    if (touch.focused)
        take_arrows(frame);
    int32_t row = graph->first.row + ui_take_key(ui, KEY_PAGE_DOWN) - ui_take_key(ui, KEY_PAGE_UP);
    graph->first =
        (GraphCell){CLAMP(graph->first.column, 0, graph->layout.size.column - frame->shown.column),
                    CLAMP(row, 0, graph->layout.size.row - frame->shown.row)};
    return worked;
}

// What is nearest to being bought, and highest among equals.
static NameId likeliest(const Frame *frame) {
    NameId best = 0;
    int32_t most = INT32_MIN;
    for (NameId id = 1; id < frame->graph->layout.count; id++) {
        int32_t promise = (int32_t)standing_of(frame, id) % STANDING_UNLOCKED * TECH_LIMIT -
                          frame->graph->layout.cells[id].row;
        if (promise > most) {
            most = promise;
            best = id;
        }
    }
    return best;
}

bool tech_graph_run(TechGraph *graph, Display *display, Rect rect, const Knowledge *knowledge) {
    if (!graph->layout.cells)
        graph->layout = tech_layout_create(display->content);
    canvas_box(display->canvas, rect, COLOR_WELL);
    if (graph->layout.count < 2)
        return false;
    Frame frame = {graph,        display,
                   &display->ui, display->content,
                   knowledge,    .room = rect_inset(rect, MARGIN, MARGIN / 2)};
    int32_t columns = (int32_t)((frame.room.width + GUTTER) / LEAST_COLUMN),
            rows = (int32_t)(frame.room.height / LEAST_ROW);
    frame.shown = (GraphCell){CLAMP(columns, 1, graph->layout.size.column),
                              CLAMP(rows, 1, graph->layout.size.row)};
    frame.step = (Point){(frame.room.width + GUTTER) / (float)frame.shown.column,
                         frame.room.height / (float)frame.shown.row};
    if (!graph->chosen)
        choose(&frame, likeliest(&frame));
    Touch touch = ui_touch(frame.ui, rect);
    bool worked = take_input(&frame, touch);
    draw_links(&frame);
    for (NameId id = 1; id < graph->layout.count; id++)
        if (is_in_view(&frame, id))
            draw_node(&frame, id, touch.focused);
    draw_arrows(&frame);
    return worked;
}
