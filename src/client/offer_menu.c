#include "client/offer_menu.h"

#include "client/hud.h"

#include <stdio.h>

#define WIDTH 400.0F
#define OFFER_HEIGHT 32.0F
#define NOTES_HEIGHT 26.0F
#define FOOT_HEIGHT 40.0F
enum { OFFERS_SHOWN = 11 };

static bool offer_button(Ui *ui, Rect rect, const Offer *offer) {
    char note[sizeof(Text)];
    snprintf(note, sizeof note, "%s%s", offer->needs ? "needs " : "",
             offer->needs     ? offer->needs
             : offer->refusal ? offer->refusal
                              : "");
    for (char *gap = note; offer->needs && (gap = strchr(gap, '_'));)
        *gap = ' ';
    return ui_button_as(ui, rect,
                        (ButtonLook){offer->label, note, .disabled = offer->needs != NULL});
}

bool offer_menu_run(OfferMenu *menu, Ui *ui, Connection *connection, const View *view) {
    const Offers *offers = &view->offers;
    if (!offers->count || view->aim.entity != menu->target)
        return false;
    // It never shrinks, so that it does not slip from under the pointer as the offers change.
    menu->rows = CLAMP(offers->count, menu->rows, OFFERS_SHOWN);
    // Beside the crosshair, so that what is being worked on stays in view.
    float height = 2 * PANEL_PADDING + 2 * NOTES_HEIGHT + ROW_GAP + FOOT_HEIGHT +
                   (OFFER_HEIGHT + 4) * (float)menu->rows;
    Rect panel = rect_centred(ui->screen, WIDTH, height);
    panel.x = MIN(ui->screen.width / 2 + 150, ui->screen.width - WIDTH - HUD_MARGIN);
    panel.y = MAX(MIN(panel.y, ui->screen.height - 90 - height), 0);
    Rect inside = ui_panel(ui, panel, NULL);
    AimWords words = hud_aim_words(view);
    ui_label(ui, cut_top(&inside, NOTES_HEIGHT, 0), words.name,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_label(ui, cut_top(&inside, NOTES_HEIGHT, ROW_GAP), words.notes,
             (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    Rect foot = cut_bottom(&inside, FOOT_HEIGHT - ROW_GAP, ROW_GAP);
    ListRows rows = ui_list(ui, inside, offers->count, OFFER_HEIGHT, &menu->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        if (offer_button(ui, list_row(rows, i), &offers->items[i]))
            connection_order(connection, offers->items[i].order);
    bool closed = ui_button(ui, cut_right(&foot, 96, ROW_GAP), "Close");
    ui_label(ui, foot, "The hotbar's keys change tools", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    return !closed && !ui_take_key(ui, KEY_ESCAPE) && !(ui->pressed && !ui_points_at(ui, panel));
}
