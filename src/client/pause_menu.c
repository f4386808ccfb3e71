#include "client/pause_menu.h"

#define BUTTON_HEIGHT 48.0F
#define BUTTON_GAP 10.0F

PauseChoice pause_menu_run(Ui *ui, const char *note) {
    static const ButtonLook buttons[] = {[PAUSE_RESUME] = {.label = "Resume", .note = "Esc"},
                                         [PAUSE_SETTINGS] = {.label = "Settings", .note = ""},
                                         [PAUSE_LEAVE] = {.label = "Main menu", .note = ""},
                                         [PAUSE_QUIT] = {.label = "Quit", .note = "Q"}};
    Rect panel = rect_centred(ui->screen, 380, 368);
    panel.height += 2 * BUTTON_HEIGHT + 3 * BUTTON_GAP;
    Rect inside = ui_panel(ui, panel, "Perigee");
    ui_paragraph(ui, cut_top(&inside, 48, 0), note, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    PauseChoice chosen = ui_take_key(ui, KEY_ESCAPE) ? PAUSE_RESUME : PAUSE_STAY;
    for (PauseChoice choice = PAUSE_RESUME; choice <= PAUSE_QUIT; choice++)
        if (ui_button_as(ui, cut_top(&inside, BUTTON_HEIGHT, BUTTON_GAP), buttons[choice]))
            chosen = choice;
    // A gamepad has no buttons of their own for these.
    Rect last = cut_bottom(&inside, BUTTON_HEIGHT, BUTTON_GAP),
         row = cut_bottom(&inside, BUTTON_HEIGHT, 0);
    if (ui_button(ui, cut_left(&row, (row.width - BUTTON_GAP) / 2, BUTTON_GAP), "Guide, tutorial"))
        chosen = PAUSE_GUIDE;
    if (ui_button(ui, row, "The shift"))
        chosen = PAUSE_SHIFT;
    if (ui_button(ui, last, "Call for help, vote"))
        chosen = PAUSE_STAFF;
    return chosen;
}

PauseChoice ended_menu_run(Ui *ui, const char *trouble) {
    Rect inside = ui_panel(ui, rect_centred(ui->screen, 520, 260), "The game has ended"),
         row = cut_bottom(&inside, BUTTON_HEIGHT, BUTTON_GAP);
    ui_paragraph(ui, inside, trouble, (TextStyle){FONT_TEXT, COLOR_WARNING, 0});
    bool leaves =
        ui_button(ui, cut_left(&row, (row.width - BUTTON_GAP) / 2, BUTTON_GAP), "Main menu");
    return ui_button(ui, row, "[Q] Quit") ? PAUSE_QUIT : leaves ? PAUSE_LEAVE : PAUSE_STAY;
}
