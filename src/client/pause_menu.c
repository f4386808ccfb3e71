#include "client/pause_menu.h"

#define BUTTON_HEIGHT 48.0F
#define BUTTON_GAP 10.0F
#define NOTE_HEIGHT 48.0F

// The first has a row to itself, and the rest are in pairs. A gamepad has no buttons of their own
// for the actions.
static const struct {
    const char *label, *key;
    PauseChoice choice;
} entries[] = {{"Resume", "Esc", {.kind = PAUSE_RESUME}},
               {"Guide and tutorial", NULL, {PAUSE_ACT, ACTION_GUIDE}},
               {"Job or mission", NULL, {PAUSE_ACT, ACTION_SHIFT}},
               {"Speak", NULL, {PAUSE_ACT, ACTION_CHAT}},
               {"Radio", NULL, {PAUSE_ACT, ACTION_RADIO}},
               {"Settings", "", {.kind = PAUSE_SETTINGS}},
               {"Help and votes", NULL, {PAUSE_ACT, ACTION_STAFF}},
               {"Main menu", "", {.kind = PAUSE_LEAVE}},
               {"Quit", "Q", {.kind = PAUSE_QUIT}}};

PauseChoice pause_menu_run(Display *display, const char *note) {
    Ui *ui = &display->ui;
    size_t rows = COUNT_OF(entries) / 2 + 1;
    float height = 2 * PANEL_PADDING + PANEL_TITLE_HEIGHT + NOTE_HEIGHT +
                   (float)rows * (BUTTON_HEIGHT + BUTTON_GAP) - BUTTON_GAP;
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 500, height), "Perigee"), row = {0};
    ui_paragraph(ui, cut_top(&inside, NOTE_HEIGHT, 0), note, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    PauseChoice chosen = {.kind = ui_take_key(ui, KEY_ESCAPE) ? PAUSE_RESUME : PAUSE_STAY};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (!i || i % 2)
            row = cut_top(&inside, BUTTON_HEIGHT, BUTTON_GAP);
        Rect rect = i % 2 ? cut_left(&row, (row.width - BUTTON_GAP) / 2, BUTTON_GAP) : row;
        ButtonLabel bound = display_key(display, entries[i].choice.action);
        const char *key = entries[i].key ? entries[i].key : bound.text;
        if (ui_button_as(ui, rect,
                         (ButtonLook){entries[i].label,
                                      .note = window_uses_pad(display->window) ? "" : key}))
            chosen = entries[i].choice;
    }
    return chosen;
}

PauseChoice ended_menu_run(Ui *ui, const char *trouble) {
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 520, 260), "The game has ended"),
         row = cut_bottom(&inside, BUTTON_HEIGHT, BUTTON_GAP);
    ui_paragraph(ui, inside, trouble, (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    bool leaves =
        ui_button(ui, cut_left(&row, (row.width - BUTTON_GAP) / 2, BUTTON_GAP), "Main menu");
    bool quits = ui_button(ui, row, "[Q] Quit");
    return (PauseChoice){.kind = quits ? PAUSE_QUIT : leaves ? PAUSE_LEAVE : PAUSE_STAY};
}
