#include "client/inventory.h"

#include "client/hotbar.h"

#define STEP (SLOT_SIDE + SLOT_GAP)
#define HEADING_HEIGHT 28.0F
#define COLUMN_GAP 20.0F
#define HOTBAR_GAP 12.0F
#define HELP_HEIGHT 36.0F
enum { CONTAINER_COLUMNS = 5, POCKET_ROWS = POCKET_SLOTS / HOTBAR_SLOTS };
#define POCKETS_WIDTH (HOTBAR_SLOTS * STEP - SLOT_GAP)
#define CONTAINER_WIDTH (CONTAINER_COLUMNS * STEP + 12)
#define SLOTS_HEIGHT (HEADING_HEIGHT + POCKET_ROWS * STEP + HOTBAR_GAP)

// One frame of the screen.
typedef struct {
    Inventory *inventory;
    Ui *ui;
    Connection *connection;
    Rect slot;                // that the pointer or the focus is on, whichever was used last
    const Belonging *pointed; // what is in that, or NULL
} Frame;

static const Belonging *find(const Connection *connection, EntityId item) {
    VEC_EACH (belonging, &connection->belongings)
        if (belonging->item == item)
            return belonging;
    return NULL;
}

static void lift(const Frame *frame, const Belonging *item, bool half, bool dragged) {
    Inventory *inventory = frame->inventory;
    inventory->lifted = inventory->chosen = item->item;
    inventory->amount = half ? (item->amount + 1) / 2 : 0;
    inventory->dragged = dragged;
}

static void put_down(const Frame *frame, Order order) {
    order.target = frame->inventory->lifted;
    order.amount = frame->inventory->amount;
    connection_order(frame->connection, order);
    frame->inventory->lifted = 0;
    frame->ui->clicked = true;
}

static void open_container(const Frame *frame, EntityId container) {
    frame->inventory->opened = container;
    frame->inventory->scrolled = 0;
    frame->inventory->lifted = 0;
}

// Pressing a second time on what is lifted puts it back, and opens it if it can be.
static void press_slot(const Frame *frame, Order move, const Belonging *item, bool by_mouse) {
    const Ui *ui = frame->ui;
    EntityId lifted = frame->inventory->lifted;
    bool again = item && (item->item == lifted || (by_mouse && ui->doubled));
    if (again && item->slots)
        open_container(frame, item->item);
    else if (item && item->item == lifted)
        frame->inventory->lifted = 0;
    else if (lifted)
        put_down(frame, move);
    else if (item)
        lift(frame, item, ui->key.shift || ui->pressed == MOUSE_RIGHT, by_mouse);
}

static void work_slot(Frame *frame, Touch touch, Order move, const Belonging *item) {
    Ui *ui = frame->ui;
    const Inventory *inventory = frame->inventory;
    if (touch.pressed || (touch.focused && ui_take_key(ui, KEY_ENTER)))
        press_slot(frame, move, item, touch.pressed);
    else if (touch.hovered && ui->released && inventory->dragged && inventory->lifted &&
             !touch.gripped)
        put_down(frame, move);
    else if (touch.focused && item && ui_take_key(ui, KEY_DELETE))
        connection_order(frame->connection, (Order){.kind = ORDER_DROP, .target = item->item});
}

static void run_slot(Frame *frame, Rect rect, EntityId holder, int32_t slot, const char *caption,
                     bool lit) {
    Ui *ui = frame->ui;
    const Belonging *item = belonging_in(frame->connection, holder, slot);
    Touch touch = ui_touch(ui, rect);
    work_slot(frame, touch, (Order){.kind = ORDER_MOVE, .holder = holder, .slot = slot}, item);
    if (ui->pointing ? touch.hovered : touch.focused) {
        frame->slot = rect;
        frame->pointed = item;
    }
    SlotLook look = belonging_look(frame->connection, item);
    look.caption = caption;
    look.lit = lit || (item && item->item == frame->inventory->opened);
    look.faded = item && item->item == frame->inventory->lifted;
    ui_slot(ui, rect, look, touch);
}

static void heading(Ui *ui, Rect *column, const char *text) {
    ui_label(ui, cut_top(column, HEADING_HEIGHT - SLOT_GAP, SLOT_GAP), text,
             (TextStyle){FONT_BOLD, COLOR_DIM, 0});
}

// The hotbar comes first for the focus, but is drawn at the bottom, where it is in play.
static void run_pockets(Frame *frame, Rect column, int32_t selected) {
    heading(frame->ui, &column, "Carried");
    for (int32_t slot = 0; slot < POCKET_SLOTS; slot++) {
        int32_t row = slot / HOTBAR_SLOTS;
        float y = row ? STEP * (float)(row - 1) : STEP * (POCKET_ROWS - 1) + HOTBAR_GAP;
        Rect rect = {column.x + STEP * (float)(slot % HOTBAR_SLOTS), column.y + y, SLOT_SIDE,
                     SLOT_SIDE};
        const char number[] = {(char)('1' + slot), 0};
        run_slot(frame, rect, frame->connection->self, slot, row ? NULL : number, slot == selected);
    }
}

static void run_worn(Frame *frame, Rect column) {
    heading(frame->ui, &column, "Worn");
    EntityId self = frame->connection->self;
    for (int32_t slot = POCKET_SLOTS; slot < PERSON_SLOTS; slot++)
        run_slot(frame, cut_top(&column, SLOT_SIDE, SLOT_GAP), self, slot,
                 belonging_in(frame->connection, self, slot) ? NULL
                                                             : wear_names[slot - POCKET_SLOTS + 1],
                 false);
}

static void run_container(Frame *frame, Rect column) {
    Ui *ui = frame->ui;
    const Belonging *container = find(frame->connection, frame->inventory->opened);
    heading(ui, &column, container ? container->title.bytes : "Inside");
    if (!container) {
        ui_paragraph(ui, column, "Open a bag or a box to see what it holds.",
                     (TextStyle){FONT_TEXT, COLOR_DIM, 0});
        return;
    }
    size_t slots = (size_t)container->slots;
    ListRows rows = ui_list(ui, column, (slots + CONTAINER_COLUMNS - 1) / CONTAINER_COLUMNS,
                            SLOT_SIDE, &frame->inventory->scrolled);
    for (size_t i = rows.first * CONTAINER_COLUMNS; i < MIN(rows.end * CONTAINER_COLUMNS, slots);
         i++) {
        Rect row = list_row(rows, i / CONTAINER_COLUMNS);
        run_slot(frame,
                 (Rect){row.x + STEP * (float)(i % CONTAINER_COLUMNS), row.y, SLOT_SIDE, SLOT_SIDE},
                 container->item, (int32_t)i, NULL, false);
    }
}

// Returns whether Close was pressed.
static bool run_buttons(const Frame *frame, Rect row) {
    Ui *ui = frame->ui;
    const Belonging *chosen = find(frame->connection, frame->inventory->chosen),
                    *opened = find(frame->connection, frame->inventory->opened);
    bool opens = chosen && chosen->slots,
         nested = opened && find(frame->connection, opened->holder);
    if (ui_button_as(ui, cut_left(&row, 110, ROW_GAP), (ButtonLook){"Open", .disabled = !opens}) &&
        opens)
        open_container(frame, chosen->item);
    if (ui_button_as(ui, cut_left(&row, 110, ROW_GAP), (ButtonLook){"Drop", .disabled = !chosen}) &&
        chosen) {
        if (!frame->inventory->lifted)
            lift(frame, chosen, false, false);
        put_down(frame, (Order){.kind = ORDER_DROP});
    }
    Rect close = cut_right(&row, 110, ROW_GAP);
    if (opened &&
        ui_button(ui, cut_right(&row, 174, ROW_GAP), nested ? "Back out" : "Stop looking"))
        open_container(frame, opened->holder);
    ui_label(ui, row, chosen ? chosen->title.bytes : "", (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    return ui_button(ui, close, "Close");
}

static const char *help_for(const Display *display) {
    if (window_uses_pad(display->window))
        return "A picks up and puts down   ·   X takes half   ·   A twice opens a bag   ·   Y "
               "drops";
    return display->ui.pointing ? "Drag to move   ·   Right-drag or Shift takes half   ·   Double "
                                  "click opens a bag   "
                                  "·   Drag outside to drop"
                                : "Enter picks up and puts down   ·   Shift+Enter takes half   ·   "
                                  "Enter twice opens "
                                  "a bag   ·   Delete drops";
}

// What is lifted follows the pointer or the focus. Otherwise, what is under it is named.
static void draw_on_top(const Frame *frame) {
    Ui *ui = frame->ui;
    const Belonging *lifted = find(frame->connection, frame->inventory->lifted);
    if (lifted) {
        SlotLook look = belonging_look(frame->connection, lifted);
        look.amount = frame->inventory->amount ? frame->inventory->amount : look.amount;
        Rect rect = {ui->x - SLOT_SIDE / 2, ui->y - SLOT_SIDE / 2, SLOT_SIDE, SLOT_SIDE};
        if (!ui->pointing)
            rect = (Rect){ui->focus_rect.x + 14, ui->focus_rect.y - 18, SLOT_SIDE, SLOT_SIDE};
        ui_slot_contents(ui, rect, look);
    } else if (frame->pointed) {
        ui_tooltip(ui, frame->slot, frame->pointed->title.bytes);
    }
}

static void let_go(const Frame *frame, Rect panel) {
    Inventory *inventory = frame->inventory;
    if (!frame->ui->released || !inventory->dragged || !inventory->lifted)
        return;
    if (!ui_points_at(frame->ui, panel))
        put_down(frame, (Order){.kind = ORDER_DROP});
    inventory->lifted = 0;
}

bool inventory_run(Inventory *inventory, Display *display, Connection *connection,
                   int32_t selected) {
    Ui *ui = &display->ui;
    Frame frame = {.inventory = inventory, .ui = ui, .connection = connection};
    if (!find(connection, inventory->lifted))
        inventory->lifted = 0;
    Rect panel = rect_centred(
        ui->screen, 2 * (PANEL_PADDING + COLUMN_GAP) + SLOT_SIDE + POCKETS_WIDTH + CONTAINER_WIDTH,
        2 * PANEL_PADDING + PANEL_TITLE_HEIGHT + SLOTS_HEIGHT + HELP_HEIGHT + ROW_HEIGHT);
    Rect inside = ui_panel(ui, panel, "Inventory"), slots = cut_top(&inside, SLOTS_HEIGHT, 0),
         worn = cut_left(&slots, SLOT_SIDE, COLUMN_GAP);
    run_pockets(&frame, cut_left(&slots, POCKETS_WIDTH, COLUMN_GAP), selected);
    run_worn(&frame, worn);
    run_container(&frame, slots);
    ui_label(ui, cut_top(&inside, HELP_HEIGHT, 0), help_for(display),
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    bool closed = run_buttons(&frame, inside);
    inventory->crafts = ui_button(
        ui, (Rect){panel.x + panel.width - PANEL_PADDING - 130, panel.y + PANEL_PADDING, 130, 32},
        "Crafting");
    let_go(&frame, panel);
    draw_on_top(&frame);
    if (ui_take_key(ui, KEY_ESCAPE)) {
        closed = !inventory->lifted;
        inventory->lifted = 0;
    }
    return !closed && !inventory->crafts;
}
