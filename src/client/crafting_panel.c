#include "client/crafting_panel.h"

#include "client/hotbar.h"
#include "client/research/briefed.h"
#include "rules/crafting/crafting.h"

#include <ctype.h>
#include <stdio.h>

#define COLUMN_GAP 16.0F
#define PICTURE_SIDE 40.0F
#define NEED_HEIGHT 36.0F
enum { SEVERAL = 5, MOST_AT_ONCE = 1000 };

// One frame of the screen.
typedef struct {
    CraftingPanel *panel;
    Display *display;
    Ui *ui;
    Connection *connection;
    const Content *content;
} Frame;

void crafting_panel_free(CraftingPanel *panel) {
    search_free(&panel->search);
    VEC_FREE(&panel->categories);
    VEC_FREE(&panel->listed);
    *panel = (CraftingPanel){0};
}

// "Salmon, cooked", as in the inventory.
static Text title_of(const Content *content, const Lot *lot) {
    Text title = content->archetypes[lot->item].title;
    for (uint32_t i = 0; i < lot->modifiers.count; i++) {
        size_t used = strlen(title.bytes);
        snprintf(title.bytes + used, sizeof title.bytes - used, ", %s",
                 content_name(content, KIND_MODIFIER, lot->modifiers.items[i]));
    }
    return title;
}

static bool is_equipped(const Frame *frame, Method method) {
    return crafting_is_equipped(frame->connection->sim,
                                prediction_position(&frame->connection->prediction),
                                &(Recipe){.method = method}, &(Error){""});
}

static Prospect prospect_of(const Frame *frame, NameId id) {
    const Recipe *recipe = &frame->content->recipes[id];
    Prospect prospect = {
        id,
        recipe,
        frame->content->archetypes[recipe->output.item].title.bytes,
        MOST_AT_ONCE,
        .equipped = is_equipped(frame, recipe->method),
        .locked = !knowledge_has(briefed_knowledge(frame->connection), recipe->method.tech)};
    VEC_EACH (lot, &recipe->ingredients) {
        int32_t count = belongings_count(frame->connection, lot);
        prospect.times = MIN(prospect.times, count / lot->amount);
        prospect.stocked +=
            fmin((double)count / lot->amount, 1) / (double)recipe->ingredients.count;
    }
    return prospect;
}

static int32_t times_now(const Prospect *prospect) {
    return prospect->equipped && !prospect->locked ? prospect->times : 0;
}

// What can be made, then what lacks only its station, and then what is nearest to being made here.
// What is locked comes last.
static double promise_of(const Prospect *prospect) {
    return prospect->locked ? -1 : (prospect->times ? 3 : prospect->stocked) + prospect->equipped;
}

static int likeliest_first(const void *one, const void *other) {
    const Prospect *a = one, *b = other;
    if (promise_of(a) != promise_of(b))
        return promise_of(a) > promise_of(b) ? -1 : 1;
    int order = strcmp(a->title, b->title);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

static bool belongs(const CraftingPanel *panel, const Content *content, const Recipe *recipe) {
    return !panel->machine ||
           archetype_has_tag(&content->archetypes[panel->machine], recipe->method.station);
}

static bool is_wanted(const Frame *frame, const Recipe *recipe) {
    const CraftingPanel *panel = frame->panel;
    if (!belongs(panel, frame->content, recipe))
        return false;
    bool found = search_finds(&panel->search, title_of(frame->content, &recipe->output).bytes);
    VEC_EACH (lot, &recipe->ingredients)
        found |= search_finds(&panel->search, title_of(frame->content, lot).bytes);
    return found && (!panel->category || strcmp(panel->categories.items[panel->category],
                                                recipe->method.category.bytes) == 0);
}

static void list_recipes(const Frame *frame) {
    CraftingPanel *panel = frame->panel;
    panel->listed.count = 0;
    for (NameId id = 1; id < names_count(&frame->content->names[KIND_RECIPE]); id++)
        if (is_wanted(frame, &frame->content->recipes[id]))
            VEC_PUSH(&panel->listed, prospect_of(frame, id));
    VEC_SORT(&panel->listed, likeliest_first);
    if (!panel->chosen && panel->listed.count)
        panel->chosen = panel->listed.items[0].id;
}

// The first is for all of them.
static void list_categories(CraftingPanel *panel, const Content *content) {
    for (const char *next = "All", *last = ""; next; last = next ? next : last) {
        VEC_PUSH(&panel->categories, next);
        next = NULL;
        for (NameId id = 1; id < names_count(&content->names[KIND_RECIPE]); id++) {
            const char *own = content->recipes[id].method.category.bytes;
            if (belongs(panel, content, &content->recipes[id]) && strcmp(own, last) > 0 &&
                (!next || strcmp(own, next) < 0))
                next = own;
        }
    }
}

// Returns whether another was chosen.
static bool run_categories(const Frame *frame, Rect column) {
    CraftingPanel *panel = frame->panel;
    size_t before = panel->category;
    float height = fminf(ROW_HEIGHT, column.height / (float)panel->categories.count - 4);
    for (size_t i = 0; i < panel->categories.count; i++)
        if (ui_button_as(frame->ui, cut_top(&column, height, 4),
                         (ButtonLook){panel->categories.items[i], .lit = i == before}))
            panel->category = i;
    return panel->category != before;
}

static void make(const Frame *frame, const Prospect *prospect, int32_t times) {
    REQUEST(frame->connection, Craft, craft, .recipe = prospect->id, .times = times);
}

static void run_row(const Frame *frame, Rect row, NameId id) {
    Ui *ui = frame->ui;
    CraftingPanel *panel = frame->panel;
    Prospect prospect = prospect_of(frame, id);
    char note[32];
    snprintf(note, sizeof note, "✓ can make %d", prospect.times);
    bool chosen = id == panel->chosen,
         worked = ui_button_as(
             ui, row,
             (ButtonLook){title_of(frame->content, &prospect.recipe->output).bytes,
                          times_now(&prospect) ? note
                          : prospect.locked    ? "needs research"
                          : prospect.times     ? "not here"
                                               : "",
                          .lit = chosen, .faded = !times_now(&prospect), .indent = PICTURE_SIDE});
    bool focused = ui_last_has_focus(ui) && !ui->pointing;
    panel->browsing |= focused;
    if (worked || focused)
        panel->chosen = id;
    if (worked && (focused || (chosen && ui->doubled)))
        make(frame, &prospect, 1);
    portraits_draw(&frame->display->portraits, ui->canvas,
                   (Rect){row.x + 6, row.y + 2, PICTURE_SIDE, row.height - 4}, frame->content,
                   &prospect.recipe->output);
}

static void run_list(const Frame *frame, Rect column) {
    CraftingPanel *panel = frame->panel;
    panel->browsing = ui_points_at(frame->ui, column);
    if (!panel->listed.count)
        ui_label(frame->ui, cut_top(&column, ROW_HEIGHT, 0), "No recipe has that in it",
                 (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    ListRows rows = ui_list(frame->ui, column, panel->listed.count, 42, &panel->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        run_row(frame, list_row(rows, i), panel->listed.items[i].id);
}

void crafting_draw_need(Ui *ui, Rect row, const char *name, const char *state, bool met) {
    Pixel color = met ? COLOR_GOOD : COLOR_WARNING;
    ui_label(ui, cut_right(&row, 16, 6), met ? "✓" : "✗", (TextStyle){FONT_BOLD, color, 1});
    float width = canvas_text_width(ui->canvas, FONT_TEXT, slice_of(state)) + 1;
    ui_label(ui, cut_right(&row, width, ROW_GAP), state, (TextStyle){FONT_TEXT, color, 1});
    ui_label(ui, row, name, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
}

static void draw_ingredient(const Frame *frame, Rect row, const Lot *lot) {
    int32_t count = belongings_count(frame->connection, lot);
    char name[sizeof(Text) + 16], state[32];
    snprintf(name, sizeof name, "%d × %s", lot->amount, title_of(frame->content, lot).bytes);
    snprintf(state, sizeof state, count < lot->amount ? "have %d, lack %d" : "have %d", count,
             lot->amount - count);
    portraits_draw(&frame->display->portraits, frame->ui->canvas, cut_left(&row, 34, ROW_GAP),
                   frame->content, lot);
    crafting_draw_need(frame->ui, row, name, state, count >= lot->amount);
}

static void draw_station(const Frame *frame, Rect *rest, const char *name, Method method) {
    char title[sizeof(Text)];
    snprintf(title, sizeof title, "%c%s", toupper((unsigned char)*name), name + 1);
    bool near = is_equipped(frame, method);
    Rect row = cut_top(rest, NEED_HEIGHT, 0);
    ui_label(frame->ui, cut_left(&row, 34, ROW_GAP), "at", (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    crafting_draw_need(frame->ui, row, title, near ? "nearby" : "none nearby", near);
}

static void draw_tech(const Frame *frame, Rect row, NameId tech) {
    bool known = knowledge_has(briefed_knowledge(frame->connection), tech);
    ui_label(frame->ui, cut_left(&row, 34, ROW_GAP), "tech",
             (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
    crafting_draw_need(frame->ui, row, frame->content->techs[tech].title.bytes,
                       known ? "unlocked" : "locked", known);
}

static void draw_details(const Frame *frame, Rect rest, const Recipe *recipe) {
    Ui *ui = frame->ui;
    const Method *method = &recipe->method;
    Rect head = cut_top(&rest, 72, ROW_GAP), picture = cut_left(&head, 72, 12);
    canvas_box(ui->canvas, picture, COLOR_SLOT);
    portraits_draw(&frame->display->portraits, ui->canvas, rect_inset(picture, 4, 4),
                   frame->content, &recipe->output);
    head = rect_inset(head, 0, 12);
    ui_label(ui, cut_top(&head, 24, 0), title_of(frame->content, &recipe->output).bytes,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    char amounts[64];
    snprintf(amounts, sizeof amounts, "Makes %d  ·  you have %d", recipe->output.amount,
             belongings_count(frame->connection, &recipe->output));
    ui_label(ui, head, amounts, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    VEC_EACH (lot, &recipe->ingredients)
        draw_ingredient(frame, cut_top(&rest, NEED_HEIGHT, 0), lot);
    if (method->station)
        draw_station(frame, &rest, content_name(frame->content, KIND_TAG, method->station),
                     (Method){.station = method->station});
    if (method->beside)
        draw_station(frame, &rest, content_name(frame->content, KIND_BLOCK, method->beside),
                     (Method){.beside = method->beside});
    if (method->tech) {
        draw_tech(frame, cut_top(&rest, NEED_HEIGHT, ROW_GAP), method->tech);
        ui_paragraph(ui, rest, frame->content->techs[method->tech].about.bytes,
                     (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    }
}

static void run_chosen(const Frame *frame, Rect column, bool entered) {
    Prospect prospect =
        frame->panel->chosen ? prospect_of(frame, frame->panel->chosen) : (Prospect){0};
    Rect row = cut_bottom(&column, ROW_HEIGHT, ROW_GAP);
    if (prospect.id)
        draw_details(frame, column, prospect.recipe);
    if (prospect.id && entered)
        make(frame, &prospect, 1);
    const int32_t most = times_now(&prospect), times[] = {1, SEVERAL, MAX(most, 1)};
    char labels[][24] = {"Make", "", "All"};
    snprintf(labels[1], sizeof labels[1], "Make %d", SEVERAL);
    if (most)
        snprintf(labels[2], sizeof labels[2], "All %d", most);
    float width = (row.width - 2 * ROW_GAP) / 3;
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (ui_button_as(frame->ui, cut_left(&row, width, ROW_GAP),
                         (ButtonLook){labels[i], .disabled = times[i] > most}))
            make(frame, &prospect, times[i]);
}

static const char *help_for(const Display *display) {
    return window_uses_pad(display->window) ? "A makes one   ·   B closes"
           : display->ui.pointing           ? "Type to search   ·   A double click makes one"
                                  : "Type to search   ·   Enter makes one   ·   Esc closes";
}

bool crafting_panel_run(CraftingPanel *panel, Display *display, Connection *connection) {
    Ui *ui = &display->ui;
    Frame frame = {panel, display, ui, connection, connection->sim->content};
    if (!panel->categories.count)
        list_categories(panel, frame.content);
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 900, 574),
                           panel->machine ? frame.content->archetypes[panel->machine].title.bytes
                                          : "Crafting"),
         foot = cut_bottom(&inside, ROW_HEIGHT, 12),
         categories = cut_left(&inside, 124, COLUMN_GAP), list = cut_left(&inside, 350, COLUMN_GAP);
    bool entered = search_run(&panel->search, ui, cut_top(&list, ROW_HEIGHT, ROW_GAP),
                              "Search for a thing or an ingredient");
    if (run_categories(&frame, categories) || panel->search.changed) {
        panel->scrolled = panel->chosen = 0;
        panel->browsing = false;
    }
    if (!panel->browsing)
        list_recipes(&frame);
    run_chosen(&frame, inside, entered && panel->search.count);
    bool closed = ui_button(ui, cut_right(&foot, 110, ROW_GAP), "Close");
    ui_label(ui, foot, help_for(display), (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    // Last, since the number of its rows varies.
    run_list(&frame, list);
    return !closed && !ui_take_key(ui, KEY_ESCAPE);
}
