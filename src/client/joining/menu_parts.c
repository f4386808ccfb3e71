#include "client/joining/menu_parts.h"

#define LABEL_WIDTH 110.0F

FootChoice menu_foot(Ui *ui, Rect room, const char *on, const char *back) {
    Rect row = cut_bottom(&room, ROW_HEIGHT, 0);
    bool goes_on = on && ui_button_as(ui, cut_right(&row, 150, ROW_GAP),
                                      (ButtonLook){.label = on, .lit = true});
    if (ui_button(ui, cut_right(&row, 130, 0), back) || ui_take_key(ui, KEY_ESCAPE))
        return FOOT_BACK;
    return goes_on ? FOOT_ON : FOOT_NOTHING;
}

Rect menu_row(Ui *ui, Rect *room, const char *label) {
    Rect row = cut_top(room, ROW_HEIGHT, ROW_GAP);
    ui_label(ui, cut_left(&row, LABEL_WIDTH, 0), label, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    return row;
}

void menu_fingerprint(Ui *ui, Rect *room, const char *label, const Fingerprint *fingerprint) {
    ui_label(ui, cut_top(room, 20, 0), label, (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ui_label(ui, cut_top(room, 22, 12), fingerprint->digits,
             (TextStyle){FONT_MONO, COLOR_ACCENT, 0});
}
