// The canvas has no clipping, so everything here is cut to the picture's room as it is drawn.
#include "editor/graph_editor.h"

#include <stdio.h>

#define COLOR_GROUND ((Pixel){9, 13, 22, 255})
#define COLOR_REGION ((Pixel){18, 26, 42, 255})
#define COLOR_NODE ((Pixel){40, 57, 86, 255})
#define COLOR_LIVE ((Pixel){30, 110, 72, 255})
#define COLOR_LIVE_EDGE ((Pixel){110, 235, 160, 255})
#define COLOR_LINK ((Pixel){122, 142, 172, 255})
#define COLOR_CROSSING ((Pixel){190, 150, 240, 255})
#define MARGIN 10.0F
#define ZOOM_STEP 1.2F
#define ZOOM_LEAST 0.25F
#define ZOOM_MOST 2.5F
#define ZOOM_FIT_MOST 1.35F
#define ZOOM_FOR_DETAIL 0.6F
#define DRAG_SLACK 4.0F
#define PORT_SIZE 14.0F
#define LINK_REACH 5.0F
#define SPEECH_LINE 15.0F
// More links between regions than this are shown only for the node at hand.
enum { CROSSINGS_SHOWN = 8 };

typedef struct {
    GraphEditor *editor;
    Ui *ui;
    Rect room;
    const GraphNode *selected, *hovered;
    const GraphLink *pointed;
    size_t crossings;
} Picture;

static Point to_screen(const Picture *picture, Point point) {
    const GraphEditor *editor = picture->editor;
    return (Point){editor->origin.x + point.x * editor->zoom,
                   editor->origin.y + point.y * editor->zoom};
}

static Rect on_screen(const Picture *picture, Rect rect) {
    Point corner = to_screen(picture, (Point){rect.x, rect.y});
    return (Rect){corner.x, corner.y, rect.width * picture->editor->zoom,
                  rect.height * picture->editor->zoom};
}

static void box(const Picture *picture, Rect rect, Pixel color) {
    Rect room = picture->room;
    float x = MAX(rect.x, room.x), y = MAX(rect.y, room.y);
    if (rects_meet(rect, room))
        canvas_box(picture->ui->canvas,
                   (Rect){x, y, MIN(rect.x + rect.width, room.x + room.width) - x,
                          MIN(rect.y + rect.height, room.y + room.height) - y},
                   color);
}

static void edged_box(const Picture *picture, Rect rect, Pixel color, float edge, Pixel around) {
    edge = MAX(edge, 1 / canvas_scale(picture->ui->canvas));
    box(picture, rect, around);
    box(picture, rect_inset(rect, edge, edge), color);
}

static bool in_room(const Picture *picture, Point point) {
    return rects_meet(picture->room, (Rect){point.x, point.y, 0, 0});
}

static void label(const Picture *picture, Rect rect, const char *text, TextStyle style) {
    float spare =
        MAX(rect.width - 1 - canvas_text_width(picture->ui->canvas, style.font, slice_of(text)), 0);
    rect.x += spare * style.align;
    rect.width -= spare;
    if (in_room(picture, (Point){rect.x, rect.y}) &&
        in_room(picture, (Point){rect.x + rect.width, rect.y + rect.height}))
        ui_label(picture->ui, rect, text, style);
}

static Point towards(Point from, Point to, float distance, float aside) {
    float across = to.x - from.x, down = to.y - from.y, length = MAX(hypotf(across, down), 0.01F);
    return (Point){from.x + (across * distance - down * aside) / length,
                   from.y + (down * distance + across * aside) / length};
}

// A fainter, wider stroke under it softens its steps.
static void line(const Picture *picture, Point from, Point to, float width, Pixel color) {
    if (!in_room(picture, from) || !in_room(picture, to))
        return;
    for (int pass = 0; pass < 2; pass++) {
        float half = width / 2 + (pass ? 0 : 0.5F);
        color.a = pass ? 255 : 90;
        canvas_quad(picture->ui->canvas,
                    (Point[]){towards(from, to, 0, half), towards(from, to, 0, -half),
                              towards(to, from, 0, -half), towards(to, from, 0, half)},
                    color);
    }
}

static void arrow_head(const Picture *picture, Point from, Point tip, Pixel color) {
    if (in_room(picture, tip))
        canvas_quad(picture->ui->canvas,
                    (Point[]){tip, towards(tip, from, 9, 4), towards(tip, from, 9, -4),
                              towards(tip, from, 9, 0)},
                    color);
}

static bool touches(const Picture *picture, const GraphLink *link, const GraphNode *node) {
    const GraphNode *nodes = picture->editor->graph.nodes.items;
    return node == &nodes[link->from] || node == &nodes[link->to];
}

static bool is_shown(const Picture *picture, const GraphLink *link) {
    return !link->crosses || picture->editor->all_links || picture->crossings <= CROSSINGS_SHOWN ||
           touches(picture, link, picture->selected) || touches(picture, link, picture->hovered);
}

static Pixel link_color(const Picture *picture, const GraphLink *link) {
    const GraphEditor *editor = picture->editor;
    const GraphNode *nodes = editor->graph.nodes.items,
                    *target = graph_node(&editor->graph, editor->selection.target.bytes);
    if (link == picture->pointed)
        return COLOR_TEXT;
    if (picture->selected == &nodes[link->from] && (!target || target == &nodes[link->to]))
        return COLOR_ACCENT;
    return link->crosses ? COLOR_CROSSING : COLOR_LINK;
}

static void draw_link(const Picture *picture, const GraphLink *link) {
    Pixel color = link_color(picture, link);
    for (int i = 1; i < GRAPH_PATH_POINTS; i++) {
        Point from = to_screen(picture, link->path[i - 1]), to = to_screen(picture, link->path[i]);
        float length = hypotf(to.x - from.x, to.y - from.y);
        for (int dash = 0; link->crosses && (float)dash * 9 < length; dash++)
            line(picture, towards(from, to, (float)dash * 9, 0),
                 towards(from, to, MIN((float)dash * 9 + 5, length), 0), 1, color);
        if (!link->crosses)
            line(picture, from, to, 1.2F, color);
    }
    arrow_head(picture, to_screen(picture, link->path[GRAPH_PATH_POINTS - 3]),
               to_screen(picture, link->path[GRAPH_PATH_POINTS - 1]), color);
}

static Rect label_on_screen(const Picture *picture, const GraphLink *link) {
    return rect_centred(
        on_screen(picture, link->label_rect),
        canvas_text_width(picture->ui->canvas, FONT_SMALL, slice_of(link->label)) + 4, 14);
}

static void draw_link_label(const Picture *picture, const GraphLink *link) {
    Rect rect = label_on_screen(picture, link);
    Pixel color = link_color(picture, link);
    box(picture, rect, link->crosses ? COLOR_GROUND : COLOR_REGION);
    label(picture, rect, link->label,
          (TextStyle){FONT_SMALL, color.r == COLOR_LINK.r ? COLOR_DIM : color, 0.5F});
}

static Rect port_of(const Picture *picture, const GraphNode *node) {
    Rect rect = on_screen(picture, node->rect);
    return rect_centred((Rect){rect.x + rect.width, rect.y + rect.height, 0, 0}, PORT_SIZE,
                        PORT_SIZE);
}

static const char *first_mistake(const GraphEditor *editor, const GraphNode *node) {
    VEC_EACH (mistake, editor->mistakes)
        if (graph_mistake_in(node, *mistake))
            return graph_mistake_in(node, *mistake);
    return NULL;
}

// As many lines as fit, of which the last is cut short.
static void draw_speech(const Picture *picture, Rect rect, const char *speech) {
    for (Slice rest = slice_of(speech); rest.size && rect.height >= SPEECH_LINE;) {
        Rect row = cut_top(&rect, SPEECH_LINE, 0);
        Slice line = rect.height < SPEECH_LINE
                         ? rest
                         : canvas_take_line(picture->ui->canvas, FONT_SMALL, &rest, rect.width);
        char text[sizeof(Text)];
        snprintf(text, sizeof text, "%.*s", SLICE_PRINT(line));
        label(picture, row, text, (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
    }
}

static void draw_inside(const Picture *picture, const GraphNode *node, Rect inside, bool lit) {
    GraphEditor *editor = picture->editor;
    if (*node->says && inside.height >= 2 * SPEECH_LINE) {
        inside = rect_inset(inside, 4, 0);
        label(picture, cut_top(&inside, SPEECH_LINE, 0), node->name,
              (TextStyle){FONT_SMALL, COLOR_WARNING, 0});
        draw_speech(picture, inside, node->says);
        return;
    }
    graph_rules(node->json, &editor->rules);
    size_t count = editor->rules.count - json_count(json_member(node->json, "show"));
    if (count && editor->zoom >= ZOOM_FOR_DETAIL + 0.1F) {
        char rules[32];
        snprintf(rules, sizeof rules, "%zu rule%s", count, count == 1 ? "" : "s");
        label(picture, cut_bottom(&inside, inside.height * 0.48F, 0), rules,
              (TextStyle){FONT_SMALL, lit ? COLOR_LIVE_EDGE : COLOR_DIM, 0.5F});
    }
    label(picture, inside, node->name ? node->name : "any state",
          (TextStyle){editor->zoom > 1.2F ? FONT_BOLD : FONT_SMALL, COLOR_TEXT, 0.5F});
}

static void draw_node(const Picture *picture, const GraphNode *node) {
    GraphEditor *editor = picture->editor;
    bool lit = false, bad = first_mistake(editor, node), chosen = node == picture->selected;
    VEC_EACH (state, &editor->lit)
        lit |= node->name && text_is(slice_of(*state), node->name);
    Rect rect = on_screen(picture, node->rect);
    if (chosen)
        edged_box(picture, rect_inset(rect, -4, -4), COLOR_REGION, 2, COLOR_ACCENT);
    edged_box(picture, rect, lit ? COLOR_LIVE : COLOR_NODE, bad ? 2 : 1,
              bad                        ? FORM_COLOR_BAD
              : lit                      ? COLOR_LIVE_EDGE
              : node == picture->hovered ? COLOR_TEXT
                                         : (Pixel){84, 108, 146, 255});
    if (node->initial)
        box(picture, (Rect){rect.x, rect.y, 4, rect.height}, COLOR_WARNING);
    VEC_EACH (link, &editor->graph.links)
        if (link->crosses && touches(picture, link, node))
            box(picture,
                (Rect){rect.x + rect.width - 3, rect.y + rect.height / 3, 3, rect.height / 3},
                COLOR_CROSSING);
    draw_inside(picture, node, rect_inset(rect, 3, 2), lit);
    if (bad) {
        Rect badge = rect_centred((Rect){rect.x + rect.width, rect.y, 0, 0}, 16, 16);
        box(picture, badge, FORM_COLOR_BAD);
        label(picture, badge, "!", (TextStyle){FONT_BOLD, COLOR_GROUND, 0.5F});
    }
    if (chosen || node == picture->hovered) {
        box(picture, port_of(picture, node), COLOR_ACCENT);
        label(picture, port_of(picture, node), "→", (TextStyle){FONT_SMALL, COLOR_GROUND, 0.5F});
    }
}

static void draw_mistake(const Picture *picture, const GraphNode *node) {
    const char *mistake = first_mistake(picture->editor, node);
    if (!mistake)
        return;
    Rect room = picture->room, about = on_screen(picture, node->rect);
    float width = canvas_text_width(picture->ui->canvas, FONT_SMALL, slice_of(mistake)) + 14;
    Rect rect = rect_centred(about, MIN(width, room.width - 4), 22);
    rect.x = CLAMP(rect.x, room.x + 2, room.x + room.width - rect.width - 2);
    rect.y = about.y - 32 > room.y ? about.y - 32 : about.y + about.height + 10;
    edged_box(picture, rect, FORM_COLOR_WELL, 1, FORM_COLOR_BAD);
    label(picture, rect_inset(rect, 4, 0), mistake, (TextStyle){FONT_SMALL, FORM_COLOR_BAD, 0.5F});
}

// All of it, along the top of the picture, since its node may show only the start.
static void draw_whole_speech(const Picture *picture, const GraphNode *node) {
    Rect room = picture->room, strip = cut_top(&room, 3 * SPEECH_LINE + 8, 0);
    if (!*node->says)
        return;
    edged_box(picture, strip, FORM_COLOR_WELL, 1, FORM_COLOR_EDGE);
    draw_speech(picture, rect_inset(strip, 8, 3), node->says);
}

static void draw(const Picture *picture) {
    const GraphEditor *editor = picture->editor;
    const Graph *graph = &editor->graph;
    box(picture, picture->room, COLOR_GROUND);
    VEC_EACH (region, &graph->regions) {
        bool chosen = editor->selection.kind == SELECTED_REGION &&
                      region == graph_region(graph, editor->selection.name.bytes);
        Rect rect = on_screen(picture, region->rect);
        edged_box(picture, rect, COLOR_REGION, 1, chosen ? COLOR_ACCENT : (Pixel){38, 52, 76, 255});
        if (editor->zoom >= ZOOM_FOR_DETAIL)
            label(picture, (Rect){rect.x + 7, rect.y + 1, MIN(rect.width - 8, 140), 17},
                  region->name ? region->name : "always",
                  (TextStyle){FONT_SMALL, chosen ? COLOR_ACCENT : COLOR_WARNING, 0});
    }
    VEC_EACH (link, &graph->links)
        if (is_shown(picture, link))
            draw_link(picture, link);
    VEC_EACH (node, &graph->nodes)
        draw_node(picture, node);
    VEC_EACH (link, &graph->links)
        if (is_shown(picture, link) && *link->label && editor->zoom >= ZOOM_FOR_DETAIL)
            draw_link_label(picture, link);
    if (editor->drag == DRAG_JOIN) {
        Point pointer = {picture->ui->x, picture->ui->y};
        line(picture, editor->grip, pointer, 2, COLOR_ACCENT);
        arrow_head(picture, editor->grip, pointer, COLOR_ACCENT);
    }
    if (picture->hovered) {
        draw_whole_speech(picture, picture->hovered);
        draw_mistake(picture, picture->hovered);
    }
}

static void find_pointed(Picture *picture) {
    const Graph *graph = &picture->editor->graph;
    const Ui *ui = picture->ui;
    VEC_EACH (node, &graph->nodes)
        if (ui_points_at(ui, on_screen(picture, node->rect)) ||
            ui_points_at(ui, port_of(picture, node)))
            picture->hovered = node;
    VEC_EACH (link, &graph->links) {
        bool near = ui_points_at(ui, label_on_screen(picture, link));
        for (int i = 0; i < GRAPH_PATH_POINTS; i++) {
            Point at = to_screen(picture, link->path[i]);
            near |= hypotf(at.x - ui->x, at.y - ui->y) < LINK_REACH;
        }
        if (near && !picture->hovered && is_shown(picture, link))
            picture->pointed = link;
    }
}

static void aim_at(GraphEditor *editor, const GraphNode *from, const GraphNode *to) {
    graph_editor_select(editor, from);
    snprintf(editor->selection.target.bytes, sizeof(Text), "%s", to->name);
}

static void select_pointed(const Picture *picture) {
    GraphEditor *editor = picture->editor;
    const GraphNode *nodes = editor->graph.nodes.items;
    editor->selection = (GraphSelection){0};
    VEC_EACH (region, &editor->graph.regions) {
        if (region->name && *region->name &&
            ui_points_at(picture->ui, on_screen(picture, region->rect))) {
            editor->selection.kind = SELECTED_REGION;
            snprintf(editor->selection.name.bytes, sizeof(Text), "%s", region->name);
        }
    }
    if (picture->hovered)
        graph_editor_select(editor, picture->hovered);
    else if (picture->pointed)
        aim_at(editor, &nodes[picture->pointed->from], &nodes[picture->pointed->to]);
}

static void fit(GraphEditor *editor, Rect room) {
    Rect bounds = editor->graph.bounds, inside = rect_inset(room, MARGIN, MARGIN);
    editor->zoom = CLAMP(MIN(inside.width / bounds.width, inside.height / bounds.height),
                         ZOOM_LEAST, ZOOM_FIT_MOST);
    Rect placed = rect_centred(room, bounds.width * editor->zoom, bounds.height * editor->zoom);
    editor->origin = (Point){placed.x, placed.y};
}

static void zoom_at_pointer(GraphEditor *editor, Ui *ui) {
    int steps = ui_take_key(ui, KEY_PAGE_UP) - ui_take_key(ui, KEY_PAGE_DOWN);
    if (!steps)
        return;
    float zoom = CLAMP(editor->zoom * powf(ZOOM_STEP, (float)steps), ZOOM_LEAST, ZOOM_MOST),
          growth = zoom / editor->zoom;
    editor->origin = (Point){ui->x + (editor->origin.x - ui->x) * growth,
                             ui->y + (editor->origin.y - ui->y) * growth};
    editor->zoom = zoom;
    editor->moved = true;
}

// A drag from a node joins it to another, and one from anywhere else moves the picture. Selecting
// waits for the release, by when the form has taken what was typed in it.
static bool take_mouse(const Picture *picture, Touch touch) {
    GraphEditor *editor = picture->editor;
    const Graph *graph = &editor->graph;
    Ui *ui = picture->ui;
    Point pointer = {ui->x, ui->y};
    if (touch.pressed) {
        editor->grip = pointer;
        editor->drag = ui->pressed == MOUSE_LEFT ? DRAG_PRESSED : DRAG_PAN;
        editor->dragged = editor->drag == DRAG_PRESSED && picture->hovered
                              ? (size_t)(picture->hovered - graph->nodes.items)
                              : SIZE_MAX;
    }
    if (editor->drag == DRAG_PRESSED &&
        hypotf(pointer.x - editor->grip.x, pointer.y - editor->grip.y) > DRAG_SLACK)
        editor->drag = editor->dragged < graph->nodes.count ? DRAG_JOIN : DRAG_PAN;
    if (editor->drag == DRAG_PAN) {
        editor->origin.x += pointer.x - editor->grip.x;
        editor->origin.y += pointer.y - editor->grip.y;
        editor->grip = pointer;
        editor->moved = true;
    }
    if (touch.gripped && !ui->released)
        return false;
    bool clicked = editor->drag == DRAG_PRESSED;
    if (editor->drag == DRAG_JOIN && editor->dragged < graph->nodes.count && picture->hovered &&
        picture->hovered->name) {
        const GraphNode *from = &graph->nodes.items[editor->dragged];
        // One that never left its node was a shaky click.
        clicked = from == picture->hovered;
        editor->joining = !clicked;
        aim_at(editor, from, picture->hovered);
    }
    editor->drag = DRAG_NONE;
    if (clicked)
        select_pointed(picture);
    editor->naming |= clicked && ui->doubled && picture->hovered && picture->hovered->name;
    return clicked && ui->doubled && !picture->hovered && !picture->pointed &&
           graph_editor_add_state(editor);
}

bool graph_editor_picture(GraphEditor *editor, Ui *ui, Rect room) {
    Picture picture = {editor, ui, room, .selected = graph_editor_node(editor)};
    VEC_EACH (link, &editor->graph.links)
        picture.crossings += link->crosses;
    if (!editor->moved)
        fit(editor, room);
    Touch touch = ui_touch(ui, room);
    if (touch.hovered) {
        zoom_at_pointer(editor, ui);
        find_pointed(&picture);
    }
    draw(&picture);
    return take_mouse(&picture, touch);
}
