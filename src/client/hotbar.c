#include "client/hotbar.h"

const Belonging *belonging_in(const Connection *connection, EntityId holder, int32_t slot) {
    VEC_EACH (belonging, &connection->belongings)
        if (belonging->holder == holder && belonging->slot == slot)
            return belonging;
    return NULL;
}

NameId belongings_held(const Connection *connection) {
    const Sim *sim = connection->sim;
    const Hands *hands = hands_of(sim->entities, sim_find(sim, connection->self));
    return hands ? hands->held : 0;
}

int32_t belongings_count(const Connection *connection, const Lot *lot) {
    int32_t count = 0;
    VEC_EACH (belonging, &connection->belongings)
        if (belonging->archetype == lot->item &&
            name_lists_match(&belonging->modifiers, &lot->modifiers))
            count += belonging->amount;
    return count;
}

SlotLook belonging_look(const Connection *connection, const Belonging *belonging) {
    if (!belonging)
        return (SlotLook){0};
    const Sprite *sprite = &connection->content->sprites[belonging->sprite];
    return (SlotLook){.content = connection->content,
                      .cell = sprite_cell(sprite, 0, VIEW_FRONT),
                      .amount = belonging->amount};
}

void hotbar_draw(Display *display, const Connection *connection, int32_t selected) {
    Ui *ui = &display->ui;
    Rect row =
        rect_centred(ui->screen, HOTBAR_SLOTS * (SLOT_SIDE + SLOT_GAP) - SLOT_GAP, SLOT_SIDE);
    row.y = ui->screen.height - SLOT_SIDE - 10;
    for (int32_t slot = 0; slot < HOTBAR_SLOTS; slot++) {
        SlotLook look =
            belonging_look(connection, belonging_in(connection, connection->self, slot));
        ButtonLabel key = display_key(display, (Action)(ACTION_SLOT_1 + slot));
        look.caption = text_length(slice_of(key.text)) <= 3 ? key.text : NULL;
        look.lit = slot == selected;
        ui_slot(ui, cut_left(&row, SLOT_SIDE, SLOT_GAP), look, (Touch){0});
    }
    const Belonging *held = belonging_in(connection, connection->self, selected);
    if (held)
        ui_plate(ui, ui->screen.width / 2, ui->screen.height - HOTBAR_HEIGHT + 2, held->title.bytes,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
}
