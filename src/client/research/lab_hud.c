#include "client/research/lab_hud.h"

#include "client/research/briefed.h"
#include "client/research/tech_graph.h"
#include "rules/hands/hands.h"
#include "rules/research/lab.h"

#include <stdio.h>

#define PLATE_WIDTH 104.0F
#define LINGER_SECONDS 4.0

typedef struct {
    Module module;
    Amounts before; // what had been earned when the work began
    double left;    // seconds for which it is still shown
} LabHud;

static bool is_at_desk(const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    return work_of(sim->entities, sim_find(sim, house->connection->self)) &&
           lab_desk_of(sim->entities, sim_find(sim, house->view->aim.entity));
}

static void draw_gain(Display *display, Rect plate, NameId science, int64_t gain) {
    char number[24];
    snprintf(number, sizeof number, "+%" PRId64, gain);
    canvas_box(display->canvas, plate, COLOR_PLATE);
    Rect inside = rect_inset(plate, 8, 2);
    science_draw_emblem(display, cut_left(&inside, 36, 6), science);
    ui_label(&display->ui, inside, number, (TextStyle){FONT_BOLD, COLOR_GOOD, 0});
}

static void draw(Module *self, const Playhouse *house) {
    LabHud *hud = (LabHud *)self;
    Amounts gains = briefed_knowledge(house->connection)->earned;
    if (hud->left <= 0)
        hud->before = gains;
    hud->left = is_at_desk(house) ? LINGER_SECONDS : fmax(hud->left - house->seconds, 0);
    amounts_add(&gains, &hud->before, -1);
    float width = 0;
    for (NameId id = 1; id < AMOUNT_LIMIT; id++)
        width += gains.of[id] > 0 ? PLATE_WIDTH + ROW_GAP : 0;
    Rect row = rect_centred(house->display->ui.screen, width - ROW_GAP, 40);
    row.y -= 90;
    for (NameId id = 1; id < AMOUNT_LIMIT; id++)
        if (gains.of[id] > 0)
            draw_gain(house->display, cut_left(&row, PLATE_WIDTH, ROW_GAP), id, gains.of[id]);
}

Module *lab_hud_create(void) {
    LabHud *hud = NEW(LabHud);
    hud->module.draw = draw;
    return &hud->module;
}
