#include "client/research/tech_panel.h"

#include "client/crafting_panel.h"
#include "client/research/briefed.h"
#include "client/research/tech_graph.h"

#include <stdio.h>

#define DETAILS_WIDTH 250.0F
#define LINE_HEIGHT 28.0F

typedef struct {
    Module module;
    TechGraph graph;
} TechPanel;

// One frame of the screen.
typedef struct {
    Display *display;
    Ui *ui;
    const Content *content;
    const Knowledge *knowledge;
} Frame;

static void draw_purse(const Frame *frame, Rect row) {
    NameId count = science_count(frame->content);
    float width = fminf(196, row.width / (float)MAX(count - 1, 1U) - ROW_GAP);
    for (NameId id = count - 1; id; id--) {
        const Science *science = &frame->content->sciences[id];
        Rect plate = cut_right(&row, width, ROW_GAP), inside = rect_inset(plate, 8, 2);
        char number[24];
        snprintf(number, sizeof number, "%" PRId64, knowledge_points(frame->knowledge, id));
        canvas_box(frame->ui->canvas, plate, (Pixel){32, 46, 70, 255});
        science_draw_emblem(frame->display, cut_left(&inside, 36, 6), id);
        float digits = canvas_text_width(frame->ui->canvas, FONT_BOLD, slice_of(number)) + 1;
        ui_label(frame->ui, cut_right(&inside, digits, 4), number,
                 (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
        ui_label(frame->ui, inside, science->title.bytes, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    }
}

static void draw_heading(const Frame *frame, Rect *rest, const char *text) {
    cut_top(rest, 4, 0);
    ui_label(frame->ui, cut_top(rest, 20, 0), text, (TextStyle){FONT_SMALL, COLOR_ACCENT, 0});
}

// Takes a row off `rest`, or else gives one of no width once there is no more room.
static Rect take_line(Rect *rest, float height) {
    return rest->height >= height ? cut_top(rest, height, 0) : (Rect){0};
}

static void draw_paragraph(const Frame *frame, Rect *rest, const char *text, TextStyle style) {
    Canvas *canvas = frame->ui->canvas;
    float height = canvas_line_height(style.font);
    for (Slice left = slice_of(text); left.size && rest->height >= height;)
        canvas_text(canvas, rest->x, cut_top(rest, height, 0).y,
                    canvas_take_line(canvas, style.font, &left, rest->width), style);
}

static void draw_unlocks(const Frame *frame, Rect *rest, NameId tech) {
    const Content *content = frame->content;
    draw_heading(frame, rest, "The fabricator can then make");
    for (NameId id = 0; (id = tech_next_recipe(content, tech, id));) {
        const Lot *output = &content->recipes[id].output;
        Rect row = take_line(rest, 36);
        if (row.width <= 0)
            return;
        portraits_draw(&frame->display->portraits, frame->ui->canvas, cut_left(&row, 34, ROW_GAP),
                       content, output);
        ui_label(frame->ui, row, content->archetypes[output->item].title.bytes,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    }
}

static void draw_needs(const Frame *frame, Rect *rest, const NameList *needs) {
    if (needs->count)
        draw_heading(frame, rest, "Needs");
    for (uint32_t i = 0; i < needs->count && rest->height >= LINE_HEIGHT; i++)
        crafting_draw_need(frame->ui, cut_top(rest, LINE_HEIGHT, 0),
                           frame->content->techs[needs->items[i]].title.bytes, "",
                           knowledge_has(frame->knowledge, needs->items[i]));
}

// It ends with where to find the last kind that is short.
static void draw_cost(const Frame *frame, Rect *rest, const Amounts *cost) {
    const char *hint = "";
    draw_heading(frame, rest, "Costs");
    for (NameId id = 1; id < science_count(frame->content) && rest->height >= LINE_HEIGHT; id++) {
        if (!cost->of[id])
            continue;
        const Science *science = &frame->content->sciences[id];
        int64_t points = knowledge_points(frame->knowledge, id);
        char state[64];
        snprintf(state, sizeof state, "%" PRId64 " / %" PRId64, MIN(points, cost->of[id]),
                 cost->of[id]);
        Rect row = cut_top(rest, LINE_HEIGHT, 0);
        science_draw_emblem(frame->display, cut_left(&row, SCIENCE_EMBLEM_SIDE + 2, 6), id);
        crafting_draw_need(frame->ui, row, science->title.bytes, state, points >= cost->of[id]);
        hint = points < cost->of[id] ? science->about.bytes : hint;
    }
    draw_paragraph(frame, rest, hint, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
}

static void draw_details(const Frame *frame, Rect rest, NameId id) {
    const Tech *tech = &frame->content->techs[id];
    Rect head = cut_top(&rest, 72, ROW_GAP), picture = cut_left(&head, 72, 12);
    canvas_box(frame->ui->canvas, picture, COLOR_SLOT);
    tech_draw_picture(frame->display, rect_inset(picture, 4, 4), id);
    ui_label(frame->ui, head, tech->title.bytes, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    draw_paragraph(frame, &rest, tech->about.bytes, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    draw_unlocks(frame, &rest, id);
    draw_needs(frame, &rest, &tech->needs);
    if (!knowledge_has(frame->knowledge, id))
        draw_cost(frame, &rest, &tech->cost);
}

static void draw_foot(const Frame *frame, Rect row) {
    char tally[96];
    snprintf(tally, sizeof tally, "✓ %d of %d unlocked   ★ can be bought   ○ needs points",
             frame->knowledge->unlocked, (int)names_count(&frame->content->names[KIND_TECH]) - 1);
    float width = canvas_text_width(frame->ui->canvas, FONT_SMALL, slice_of(tally)) + 1;
    ui_label(frame->ui, cut_left(&row, width, ROW_GAP), tally,
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ui_label(frame->ui, row,
             window_uses_pad(frame->display->window) ? "A unlocks   ·   B closes"
             : frame->ui->pointing                   ? "A double click unlocks"
                                   : "Arrows choose   ·   Enter unlocks   ·   Esc closes",
             (TextStyle){FONT_SMALL, COLOR_DIM, 1});
}

static bool run(Module *self, const Playhouse *house) {
    TechGraph *graph = &((TechPanel *)self)->graph;
    Ui *ui = &house->display->ui;
    Frame frame = {house->display, ui, house->display->content,
                   briefed_knowledge(house->connection)};
    Rect inside = ui_panel(ui,
                           rect_centred(ui->screen, fminf(1220, ui->screen.width - 8),
                                        fminf(700, ui->screen.height - 8)),
                           NULL);
    inside = rect_inset(inside, -6, -8);
    Rect head = cut_top(&inside, 40, 12), details = cut_right(&inside, DETAILS_WIDTH, 16);
    ui_label(ui, cut_left(&head, 200, 0), "Research", (TextStyle){FONT_TITLE, COLOR_TEXT, 0});
    draw_purse(&frame, head);
    draw_foot(&frame, cut_bottom(&inside, 20, ROW_GAP));
    bool wanted = tech_graph_run(graph, house->display, inside, frame.knowledge),
         affordable =
             knowledge_affords(frame.knowledge, frame.content, graph->chosen, &(Error){""});
    Rect buttons = cut_bottom(&details, ROW_HEIGHT, ROW_GAP),
         close = cut_right(&buttons, 100, ROW_GAP);
    if (graph->chosen)
        draw_details(&frame, details, graph->chosen);
    wanted |= ui_button_as(ui, buttons, (ButtonLook){"Unlock", .disabled = !affordable});
    if (wanted && !affordable)
        display_cue(house->display, "ui/refuse");
    else if (wanted)
        REQUEST(house->connection, Unlock, unlock, .console = self->terminal,
                .tech = graph->chosen);
    return !ui_button(ui, close, "Close") && !ui_take_key(ui, KEY_ESCAPE);
}

static void release(Module *self) {
    tech_graph_free(&((TechPanel *)self)->graph);
}

Module *tech_panel_create(void) {
    TechPanel *panel = NEW(TechPanel);
    panel->module = (Module){.run = run, .release = release, .panel = "research"};
    return &panel->module;
}
