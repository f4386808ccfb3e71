#include "client/service/panels.h"
#include "content/ware.h"
#include "rules/services/cargo.h"

#include <inttypes.h>
#include <stdio.h>

#define COLUMN_GAP 16.0F
#define PICTURE_SIDE 40.0F
#define LINE_HEIGHT 24.0F
#define GOODS_HEIGHT 30.0F
enum { GOODS_SHOWN = 6 };

typedef struct {
    Module module;
    VEC(const char *) categories;
    VEC(NameId) listed;
    size_t tab; // a category; or after the last of those, what the pad sells
    size_t scrolled;
    NameId chosen;
} CargoPanel;

// One frame of the screen.
typedef struct {
    CargoPanel *panel;
    const Playhouse *house;
    Ui *ui;
    const Content *content;
    const Account *account; // NULL where there is no pad
} Frame;

static NameId ware_count(const Content *content) {
    return (NameId)names_count(&content->names[KIND_WARE]);
}

static bool shows_sales(const CargoPanel *panel) {
    return panel->tab >= panel->categories.count;
}

// In the order of the alphabet, after the one for all of them.
static void list_categories(CargoPanel *panel, const Content *content) {
    panel->categories.count = 0;
    for (const char *next = "All", *last = ""; next; last = next ? next : last) {
        VEC_PUSH(&panel->categories, next);
        next = NULL;
        for (NameId id = 1; id < ware_count(content); id++) {
            const char *own = content->wares[id].category.bytes;
            if (content->wares[id].goods.count && strcmp(own, last) > 0 &&
                (!next || strcmp(own, next) < 0))
                next = own;
        }
    }
}

static bool is_listed(const CargoPanel *panel, const Ware *ware) {
    if (shows_sales(panel))
        return ware->sells.count;
    return ware->goods.count &&
           (!panel->tab || strcmp(ware->category.bytes, panel->categories.items[panel->tab]) == 0);
}

static void list_wares(CargoPanel *panel, const Content *content) {
    bool has_chosen = false;
    panel->listed.count = 0;
    for (NameId id = 1; id < ware_count(content); id++) {
        if (!is_listed(panel, &content->wares[id]))
            continue;
        has_chosen |= id == panel->chosen;
        VEC_PUSH(&panel->listed, id);
        NameId *at = &panel->listed.items[panel->listed.count - 1];
        for (; at > panel->listed.items &&
               strcmp(content->wares[at[-1]].title.bytes, content->wares[id].title.bytes) > 0;
             at--)
            *at = at[-1];
        *at = id;
    }
    if (!has_chosen)
        panel->chosen = panel->listed.count ? panel->listed.items[0] : 0;
}

// What comes in its crate, or what the pad takes for it.
static NameList goods_of(const Content *content, const Ware *ware) {
    NameList goods = ware->goods;
    for (NameId id = 1; ware->sells.count && goods.count < NAME_LIST_LIMIT &&
                        id < names_count(&content->names[KIND_ARCHETYPE]);
         id++)
        if (archetype_has_any_tag(&content->archetypes[id], &ware->sells))
            goods.items[goods.count++] = id;
    return goods;
}

static void draw_picture(const Frame *frame, Rect rect, NameId archetype) {
    portraits_draw(&frame->house->display->portraits, frame->ui->canvas, rect, frame->content,
                   &(Lot){.item = archetype, .amount = 1});
}

static const char *refusal_of(const Frame *frame, NameId ware) {
    return frame->account ? cargo_refusal(frame->content, frame->account, ware)
                          : "The station has no cargo pad";
}

static void order(const Frame *frame, NameId ware) {
    REQUEST(frame->house->connection, Buy, buy, .terminal = frame->panel->module.terminal,
            .ware = ware);
}

static void run_tabs(const Frame *frame, Rect column) {
    CargoPanel *panel = frame->panel;
    size_t count = panel->categories.count, before = panel->tab;
    Rect last = cut_bottom(&column, ROW_HEIGHT, ROW_GAP);
    float height = fminf(ROW_HEIGHT, column.height / (float)count - 4);
    for (size_t i = 0; i <= count; i++)
        if (ui_button_as(frame->ui, i < count ? cut_top(&column, height, 4) : last,
                         (ButtonLook){i < count ? panel->categories.items[i] : "What sells",
                                      .lit = i == before}))
            panel->tab = i;
    if (panel->tab != before)
        panel->scrolled = 0;
}

static void run_row(const Frame *frame, Rect row, NameId id) {
    Ui *ui = frame->ui;
    const Ware *ware = &frame->content->wares[id];
    bool for_sale = ware->goods.count, chosen = id == frame->panel->chosen;
    char note[32];
    snprintf(note, sizeof note, for_sale ? "%d cr" : "%d cr each",
             for_sale ? ware->price : ware->pays);
    bool worked = ui_button_as(ui, row,
                               (ButtonLook){ware->title.bytes, note, .lit = chosen,
                                            .faded = for_sale && refusal_of(frame, id),
                                            .indent = PICTURE_SIDE});
    bool focused = ui_last_has_focus(ui) && !ui->pointing;
    if (worked || focused)
        frame->panel->chosen = id;
    if (worked && for_sale && (focused || (chosen && ui->doubled)))
        order(frame, id);
    draw_picture(frame, (Rect){row.x + 6, row.y + 2, PICTURE_SIDE, row.height - 4},
                 goods_of(frame->content, ware).items[0]);
}

static void draw_goods(const Frame *frame, Rect *rest, const Ware *ware) {
    NameList goods = goods_of(frame->content, ware);
    for (uint32_t i = 0; i < MIN(goods.count, GOODS_SHOWN); i++) {
        Rect row = cut_top(rest, GOODS_HEIGHT, 0), picture = cut_left(&row, GOODS_HEIGHT, ROW_GAP);
        const char *title = frame->content->archetypes[goods.items[i]].title.bytes;
        char line[sizeof(Text) + 32];
        if (i + 1 == GOODS_SHOWN && goods.count > GOODS_SHOWN)
            snprintf(line, sizeof line, "%s, and %u more", title, goods.count - GOODS_SHOWN);
        else if (ware->goods.count)
            snprintf(line, sizeof line, "%d × %s", ware->amount, title);
        else
            snprintf(line, sizeof line, "%s", title);
        draw_picture(frame, picture, goods.items[i]);
        ui_label(frame->ui, row, line, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    }
}

static void run_chosen(const Frame *frame, Rect rest) {
    Ui *ui = frame->ui;
    NameId id = frame->panel->chosen;
    const Ware *ware = &frame->content->wares[id];
    const char *refusal = refusal_of(frame, id);
    char label[64];
    snprintf(label, sizeof label, "Order for %d credits", ware->price);
    if (shows_sales(frame->panel))
        refusal = "Leave it on the cargo pad";
    if (ui_button_as(ui, cut_bottom(&rest, ROW_HEIGHT, 0),
                     (ButtonLook){refusal ? refusal : label, .disabled = refusal != NULL}))
        order(frame, id);
    if (!id)
        return;
    ui_label(ui, cut_top(&rest, LINE_HEIGHT, 4), ware->title.bytes,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    draw_goods(frame, &rest, ware);
}

static void draw_orders(const Frame *frame, Rect rest) {
    Ui *ui = frame->ui;
    uint32_t count = frame->account ? frame->account->orders.count : 0;
    char text[64];
    snprintf(text, sizeof text, count ? "On its way: %u of %d" : "Nothing is on its way", count,
             ORDER_LIMIT);
    ui_label(ui, cut_top(&rest, LINE_HEIGHT, 0), text, (TextStyle){FONT_BOLD, COLOR_DIM, 0});
    float height = rest.height / ORDER_LIMIT;
    for (uint32_t i = 0; i < MIN(count, ORDER_LIMIT); i++) {
        Rect row = cut_top(&rest, height, 0);
        double left = ((double)frame->account->due.items[i] -
                       connection_shown_tick(frame->house->connection)) *
                      TICK_SECONDS;
        // The pad takes one crate a second.
        snprintf(text, sizeof text, left < -ORDER_LIMIT ? "the pad is full" : "%.0f s",
                 fmax(ceil(left), 1));
        ui_label(ui, cut_right(&row, 100, 0), text, (TextStyle){FONT_SMALL, COLOR_ACCENT, 1});
        ui_label(ui, row, frame->content->wares[frame->account->orders.items[i]].title.bytes,
                 (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
    }
}

static void draw_balance(const Frame *frame, Rect row) {
    const Account *account = frame->account;
    char text[96];
    if (!account)
        return;
    snprintf(text, sizeof text, "%" PRIu64 " credits", account->credits);
    float width = canvas_text_width(frame->ui->canvas, FONT_TITLE, slice_of(text)) + 1;
    ui_label(frame->ui, cut_right(&row, width, COLUMN_GAP), text,
             (TextStyle){FONT_TITLE, COLOR_GOOD, 1});
    snprintf(text, sizeof text, "earned %" PRIu64 "  ·  spent %" PRIu64, account->earned,
             account->spent);
    ui_label(frame->ui, row, text, (TextStyle){FONT_TEXT, COLOR_DIM, 1});
}

static const char *help_for(const Display *display) {
    return window_uses_pad(display->window) ? "A orders a crate   ·   B closes"
           : display->ui.pointing ? "A double click orders a crate, which comes to the cargo pad"
                                  : "Enter orders a crate   ·   Esc closes";
}

static bool run(Module *self, const Playhouse *house) {
    CargoPanel *panel = (CargoPanel *)self;
    Ui *ui = &house->display->ui;
    Frame frame = {panel, house, ui, house->connection->sim->content,
                   connection_brief(house->connection, &account_fields, 0)};
    list_categories(panel, frame.content);
    Rect whole = rect_centred(ui->screen, 900, 574), inside = ui_panel(ui, whole, "Cargo"),
         foot = cut_bottom(&inside, ROW_HEIGHT, 12), tabs = cut_left(&inside, 134, COLUMN_GAP),
         list = cut_left(&inside, 380, COLUMN_GAP);
    draw_balance(&frame, (Rect){list.x, whole.y + 12, inside.x + inside.width - list.x, 44});
    run_tabs(&frame, tabs);
    list_wares(panel, frame.content);
    run_chosen(&frame, cut_top(&inside, 32 + GOODS_SHOWN * GOODS_HEIGHT + ROW_HEIGHT, ROW_GAP));
    draw_orders(&frame, inside);
    bool closed = ui_button(ui, cut_right(&foot, 110, ROW_GAP), "Close");
    ui_label(ui, foot, help_for(house->display), (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    // Last, since the number of its rows varies.
    ListRows rows = ui_list(ui, list, panel->listed.count, 42, &panel->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        run_row(&frame, list_row(rows, i), panel->listed.items[i]);
    return !closed && !ui_take_key(ui, KEY_ESCAPE);
}

static void release(Module *self) {
    CargoPanel *panel = (CargoPanel *)self;
    VEC_FREE(&panel->categories);
    VEC_FREE(&panel->listed);
}

Module *cargo_panel_create(void) {
    CargoPanel *panel = NEW(CargoPanel);
    panel->module = (Module){.run = run, .release = release, .panel = CARGO_PANEL};
    return &panel->module;
}
