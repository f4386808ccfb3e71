#include "client/mission/panels.h"
#include "rules/hands/hands.h"
#include "rules/missions/shops.h"

#include <stdio.h>

#define PICTURE_SIDE 40.0F

typedef struct {
    Module module;
    VEC(Stowage) hold; // one for each kind
    size_t goods_scrolled, hold_scrolled;
    NameId described;
} ShopPanel;

static void deal(const ShopPanel *panel, const Playhouse *house, Deal what, NameId item) {
    REQUEST(house->connection, Trade, trade, .shop = panel->module.terminal, .deal = what,
            .item = item);
}

static int32_t *amount_of(const ShopPanel *panel, NameId item) {
    VEC_EACH (own, &panel->hold)
        if (own->item == item)
            return &own->amount;
    return NULL;
}

static void list_hold(ShopPanel *panel, const Connection *connection) {
    panel->hold.count = 0;
    const Stowage *stowage = NULL;
    for (size_t i = 0; (stowage = connection_brief(connection, &stowage_fields, i)); i++) {
        int32_t *amount = amount_of(panel, stowage->item);
        if (amount)
            *amount += stowage->amount;
        else
            VEC_PUSH(&panel->hold, *stowage);
    }
}

static bool run_row(ShopPanel *panel, const Playhouse *house, Rect row, NameId item,
                    ButtonLook look) {
    Ui *ui = &house->display->ui;
    look.indent = PICTURE_SIDE;
    bool worked = ui_button_as(ui, row, look);
    if (ui->pointing ? ui_points_at(ui, row) : ui_last_has_focus(ui))
        panel->described = item;
    mission_draw_picture(house, (Rect){row.x + 6, row.y + 2, PICTURE_SIDE, row.height - 4}, item);
    return worked;
}

static void run_goods(ShopPanel *panel, const Playhouse *house, Rect column, const Shop *shop,
                      const Quote *quote) {
    Ui *ui = &house->display->ui;
    const Content *content = house->connection->sim->content;
    char text[48] = "For sale";
    if (quote->discount)
        snprintf(text, sizeof text, "For sale, at %d%% off", quote->discount);
    ui_label(ui, cut_top(&column, MISSION_LINE, 4), text, (TextStyle){FONT_BOLD, COLOR_DIM, 0});
    ListRows rows = ui_list(ui, column, shop->goods.count, 40, &panel->goods_scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        NameId item = shop->goods.items[i];
        const Price *price = archetype_component(content, item, &price_fields);
        int32_t cost = shops_asking(content, item, quote->discount);
        bool owned = price && price->single && amount_of(panel, item);
        snprintf(text, sizeof text, "%d", cost);
        if (run_row(panel, house, list_row(rows, i), item,
                    (ButtonLook){content->archetypes[item].title.bytes, owned ? "✓ fitted" : text,
                                 .faded = owned ||
                                          cost > mission_tally(house->connection, shop->currency)}))
            deal(panel, house, DEAL_BUY, item);
    }
}

// A sample is taken, and treasure is sold.
static void run_hold(ShopPanel *panel, const Playhouse *house, Rect column, const Quote *quote) {
    Ui *ui = &house->display->ui;
    const Content *content = house->connection->sim->content;
    ui_label(ui, cut_top(&column, MISSION_LINE, 4),
             quote->moored ? "In your hold" : "Your craft will lie here after a dive",
             (TextStyle){FONT_BOLD, COLOR_DIM, 0});
    ListRows rows = ui_list(ui, column, panel->hold.count, 40, &panel->hold_scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        Stowage own = panel->hold.items[i];
        const Price *price = archetype_component(content, own.item, &price_fields);
        bool fitted = shops_is_fitted(content, own.item),
             sells = !fitted && price && price->sell && !archetype_is(content, own.item, "sample");
        char label[sizeof(Text) + 16], note[32];
        snprintf(label, sizeof label, own.amount > 1 ? "%s × %d" : "%s",
                 content->archetypes[own.item].title.bytes, own.amount);
        snprintf(note, sizeof note, "sell for %d", own.amount * shops_offer(content, own.item));
        if (run_row(panel, house, list_row(rows, i), own.item,
                    (ButtonLook){label,
                                 fitted  ? "fitted"
                                 : sells ? note
                                         : "take",
                                 .disabled = fitted}))
            deal(panel, house, sells ? DEAL_SELL : DEAL_UNLOAD, own.item);
    }
}

static void run_services(const ShopPanel *panel, const Playhouse *house, Rect row,
                         const Quote *quote) {
    Ui *ui = &house->display->ui;
    char label[64] = "No treasure to sell";
    if (quote->haul)
        snprintf(label, sizeof label, "Sell all treasure for %d", quote->haul);
    if (ui_button_as(ui, cut_left(&row, (row.width - ROW_GAP) / 2, ROW_GAP),
                     (ButtonLook){label, .disabled = !quote->haul}))
        deal(panel, house, DEAL_SELL, 0);
    snprintf(label, sizeof label, "Hull %.0f%%: repair for %d", floor(100 * quote->hull),
             quote->repairs);
    if (ui_button_as(ui, row,
                     (ButtonLook){quote->hull < 1 ? label : "Nothing to repair",
                                  .disabled = quote->hull == 1}))
        deal(panel, house, DEAL_REPAIR, 0);
}

static bool run(Module *self, const Playhouse *house) {
    ShopPanel *panel = (ShopPanel *)self;
    Ui *ui = &house->display->ui;
    const Sim *sim = house->connection->sim;
    const Shop *shop = shop_of(sim->entities, sim_find(sim, self->terminal));
    const Quote *quote = connection_brief(house->connection, &quote_fields, 0);
    if (!shop)
        return false;
    quote = quote ? quote : quote_fields.defaults;
    list_hold(panel, house->connection);
    Rect whole = rect_centred(ui->screen, 880, 560), inside = ui_panel(ui, whole, "Shop"),
         foot = cut_bottom(&inside, ROW_HEIGHT, ROW_GAP);
    mission_draw_tallies(house, (Rect){inside.x, whole.y + 12, inside.width, 44});
    const Price *price = archetype_component(sim->content, panel->described, &price_fields);
    ui_label(ui, cut_bottom(&inside, MISSION_LINE, 4), price ? price->about.bytes : "",
             (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    Rect close = cut_right(&foot, 110, ROW_GAP);
    run_services(panel, house, foot, quote);
    bool closed = ui_button(ui, close, "Close");
    run_goods(panel, house, cut_left(&inside, (inside.width - MISSION_GAP) / 2, MISSION_GAP), shop,
              quote);
    run_hold(panel, house, inside, quote);
    return !closed && !ui_take_key(ui, KEY_ESCAPE);
}

static void release(Module *self) {
    VEC_FREE(&((ShopPanel *)self)->hold);
}

Module *shop_panel_create(void) {
    ShopPanel *panel = NEW(ShopPanel);
    panel->module = (Module){.run = run, .release = release, .panel = SHOP_PANEL};
    return &panel->module;
}
