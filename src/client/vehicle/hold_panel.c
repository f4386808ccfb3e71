#include "client/vehicle/hold_panel.h"

#include "client/hotbar.h"

#include <stdio.h>

#define BUTTONS_WIDTH 250.0F
enum { COLUMNS = 8, ROWS = FIRST_SEAT / COLUMNS, TENDERS_SHOWN = 5 };

static void draw_stowed(Display *display, Rect slot, const Stowed *stowed) {
    char amount[16];
    portraits_draw(&display->portraits, display->ui.canvas, rect_inset(slot, 6, 6),
                   display->content, &(Lot){.item = stowed->archetype});
    snprintf(amount, sizeof amount, "%d", stowed->amount);
    slot = rect_inset(slot, 4, 0);
    if (stowed->amount > 1)
        ui_label(&display->ui, cut_bottom(&slot, 20, 0), amount,
                 (TextStyle){FONT_BOLD, COLOR_TEXT, 1});
}

static void run_slots(const Playhouse *house, Rect rect, int32_t count) {
    Ui *ui = &house->display->ui;
    const Content *content = house->connection->content;
    const Stowed *named = NULL;
    Rect about = {0};
    for (int32_t i = 0; i < MIN(count, FIRST_SEAT); i++) {
        const Stowed *stowed = connection_brief(house->connection, &stowed_fields, (size_t)i);
        int32_t column = i % COLUMNS, row = i / COLUMNS;
        Rect slot = {rect.x + (float)column * (SLOT_SIDE + SLOT_GAP),
                     rect.y + (float)row * (SLOT_SIDE + SLOT_GAP), SLOT_SIDE, SLOT_SIDE};
        Touch touch = stowed ? ui_touch(ui, slot) : (Touch){0};
        ui_slot(ui, slot, (SlotLook){0}, touch);
        if (stowed)
            draw_stowed(house->display, slot, stowed);
        if (ui->pointing ? touch.hovered : touch.focused) {
            named = stowed;
            about = slot;
        }
    }
    if (named)
        ui_tooltip(ui, about, content->archetypes[named->archetype].title.bytes);
}

// Returns whether it was pressed.
static bool offer(const Bridge *bridge, const Playhouse *house, Rect *column, const char *label,
                  Operation kind, EntityId target) {
    if (!ui_button(&house->display->ui, cut_top(column, ROW_HEIGHT, ROW_GAP), label))
        return false;
    bridge_operate(bridge, house->connection, kind, target);
    return true;
}

static bool run_buttons(const Bridge *bridge, const Playhouse *house, Rect column) {
    const Connection *connection = house->connection;
    bool done = false;
    const Stowed *tender = NULL;
    for (size_t i = 0;
         i < TENDERS_SHOWN && !bridge->mother.slot && (tender = bridge_tender(connection, i));
         i++) {
        char label[256];
        snprintf(label, sizeof label, "Launch the %.200s",
                 connection->content->archetypes[tender->archetype].title.bytes);
        done |= offer(bridge, house, &column, label, OPERATE_LAUNCH, tender->item);
    }
    if (bridge->mother.slot)
        done |= offer(bridge, house, &column, "Dock", OPERATE_DOCK, 0);
    if (bridge->pilots && bridge->dashboard.gunner)
        done |= offer(bridge, house, &column, "Give the gunner the helm", OPERATE_YIELD, 0);
    if (!connection->sim->kind->submerged)
        done |= offer(bridge, house, &column, "Climb out", OPERATE_LEAVE, 0);
    return ui_button(&house->display->ui, cut_bottom(&column, ROW_HEIGHT, 0), "Close") || done;
}

bool hold_panel_run(const Bridge *bridge, const Playhouse *house) {
    Ui *ui = &house->display->ui;
    const Sim *sim = house->connection->sim;
    const Container *hold = container_of(sim->entities, bridge->craft);
    if (!hold)
        return false;
    int32_t slots = MAX(hold->slots, bridge->dashboard.slots_used);
    int32_t rows = CLAMP((slots + COLUMNS - 1) / COLUMNS, 6, ROWS);
    float step = SLOT_SIDE + SLOT_GAP;
    char title[320];
    snprintf(title, sizeof title, "%.200s's hold  ·  you are %s", sim_title(sim, bridge->craft),
             bridge->pilots  ? "the pilot"
             : bridge->crews ? "the gunner"
                             : "a passenger");
    Rect room =
        ui_panel(ui,
                 rect_centred(ui->screen, COLUMNS * step + BUTTONS_WIDTH + 3 * PANEL_PADDING,
                              (float)rows * step + PANEL_TITLE_HEIGHT + 2 * PANEL_PADDING),
                 title);
    bool done = run_buttons(bridge, house, cut_right(&room, BUTTONS_WIDTH, PANEL_PADDING));
    run_slots(house, room, slots);
    Action pressed = bindings_action(&house->display->preferences.bindings, ui->pressed);
    return !done && pressed != ACTION_INVENTORY && !ui_take_key(ui, KEY_ESCAPE);
}
