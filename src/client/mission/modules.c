#include "client/mission/panels.h"
#include "rules/tallies/tallies.h"

#include <stdio.h>

#define ITEM_HEIGHT 32.0F

void mission_modules_add(Modules *modules) {
    VEC_PUSH(modules, board_panel_create());
    VEC_PUSH(modules, shop_panel_create());
    VEC_PUSH(modules, outing_create());
}

void mission_draw_tallies(const Playhouse *house, Rect row) {
    Ui *ui = &house->display->ui;
    const TallyCount *count = NULL;
    for (size_t i = 0; (count = connection_brief(house->connection, &tally_count_fields, i)); i++) {
        const TallyKind *kind = &house->connection->sim->content->tallies[count->tally];
        char amount[16];
        snprintf(amount, sizeof amount, "%d", count->amount);
        float width = canvas_text_width(ui->canvas, FONT_TITLE, slice_of(amount)) + 1;
        ui_label(ui, cut_right(&row, width, ROW_GAP), amount,
                 (TextStyle){FONT_TITLE,
                             kind->paid_from && count->amount ? COLOR_WARNING : COLOR_GOOD, 1});
        width = canvas_text_width(ui->canvas, FONT_TEXT, slice_of(kind->title.bytes)) + 1;
        ui_label(ui, cut_right(&row, width, 2 * MISSION_GAP), kind->title.bytes,
                 (TextStyle){FONT_TEXT, COLOR_DIM, 1});
    }
}

int32_t mission_tally(const Connection *connection, NameId tally) {
    const TallyCount *count = NULL;
    for (size_t i = 0; (count = connection_brief(connection, &tally_count_fields, i)); i++)
        if (count->tally == tally)
            return count->amount;
    return 0;
}

void mission_draw_picture(const Playhouse *house, Rect rect, NameId item) {
    portraits_draw(&house->display->portraits, house->display->ui.canvas, rect,
                   house->connection->sim->content, &(Lot){.item = item, .amount = 1});
}

void mission_draw_item(const Playhouse *house, Rect *rest, NameId item) {
    Rect row = cut_top(rest, ITEM_HEIGHT, 0);
    mission_draw_picture(house, cut_left(&row, ITEM_HEIGHT, ROW_GAP), item);
    ui_label(&house->display->ui, row,
             house->connection->sim->content->archetypes[item].title.bytes,
             (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
}
