#include "client/offer_menu.h"

#include "client/handling.h"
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

// With no machine, it has an empty one's panel.
static const Machine *machine_in(const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    return &sim->content->machines[run ? run->kind : 0];
}

static void draw_readout(Ui *ui, Rect row, const Sim *sim, EntityRef entity,
                         const Readout *readout) {
    const FieldTable *table = sim->content->schema.components[readout->component];
    const Field *field = readout->field;
    const void *record = component_read(sim->entities, entity, readout->component);
    if (!record)
        return;
    Json *json = fields_to_json(table, record, (FieldMask)1 << (field - table->fields),
                                sim->content->names),
         *value = json_get(json, field->name);
    char number[32];
    snprintf(number, sizeof number, "%.6g", json_object_get_double(value));
    const char *text = field->type == FIELD_BOOL   ? (json_object_get_boolean(value) ? "Yes" : "No")
                       : field->type == FIELD_REAL ? number
                                                   : json_object_get_string(value);
    ui_label(ui, cut_left(&row, row.width / 2, ROW_GAP), readout->label.bytes,
             (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    ui_label(ui, row, text && *text ? text : "None", (TextStyle){FONT_BOLD, COLOR_ACCENT, 1});
    json_object_put(json);
}

bool offer_menu_run(OfferMenu *menu, Ui *ui, Connection *connection, const View *view) {
    const Offers *offers = &view->offers;
    if (!offers->count || view->aim.entity != menu->target)
        return false;
    // It never shrinks, so that it does not slip from under the pointer as the offers change.
    menu->rows = CLAMP(offers->count, menu->rows, OFFERS_SHOWN);
    EntityRef target = sim_find(view->sim, menu->target);
    const Machine *machine = machine_in(view->sim, target);
    // Beside the crosshair, so that what is being worked on stays in view.
    float height = 2 * PANEL_PADDING + (float)(2 + machine->panel.count) * NOTES_HEIGHT + ROW_GAP +
                   FOOT_HEIGHT + (OFFER_HEIGHT + 4) * (float)menu->rows;
    Rect panel = rect_centred(ui->screen, WIDTH, height);
    panel.x = MIN(ui->screen.width / 2 + 150, ui->screen.width - WIDTH - HUD_MARGIN);
    panel.y = MAX(MIN(panel.y, ui->screen.height - 90 - height), 0);
    Rect inside = ui_panel(ui, panel, NULL);
    AimWords words = hud_aim_words(view);
    ui_label(ui, cut_top(&inside, NOTES_HEIGHT, 0), words.name,
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    VEC_EACH (readout, &machine->panel)
        draw_readout(ui, cut_top(&inside, NOTES_HEIGHT, 0), view->sim, target, readout);
    ui_label(ui, cut_top(&inside, NOTES_HEIGHT, ROW_GAP), words.notes,
             (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    Rect foot = cut_bottom(&inside, FOOT_HEIGHT - ROW_GAP, ROW_GAP);
    ListRows rows = ui_list(ui, inside, offers->count, OFFER_HEIGHT, &menu->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        if (offer_button(ui, list_row(rows, i), &offers->items[i]))
            menu->unfinished = handling_choose(connection, &offers->items[i]);
    bool closed = ui_button(ui, cut_right(&foot, 96, ROW_GAP), "Close");
    ui_label(ui, foot, "The hotbar's keys change tools", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    return !closed && !ui_take_key(ui, KEY_ESCAPE) && !(ui->pressed && !ui_points_at(ui, panel));
}
