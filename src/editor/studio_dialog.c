#include "editor/studio_dialog.h"

#include "editor/form_rows.h"

Ui studio_dialog_mute(Ui *ui) {
    Ui input = *ui;
    ui_reset(ui);
    ui->focus = SIZE_MAX;
    ui->pointing = false;
    return input;
}

int studio_dialog(Ui *ui, const Ui *input, const StudioDialog *dialog, TextField *name) {
    Ui under = *ui;
    *ui = *input;
    ui->widgets = under.widgets;
    ui->widgets.count = 0;
    canvas_box(ui->canvas, ui->screen, (Pixel){0, 0, 0, 150});
    Rect rect = rect_centred(ui->screen, 600, dialog->asks_name ? 330 : 250);
    canvas_box(ui->canvas, rect, FORM_COLOR_WELL);
    Rect rest = ui_panel(ui, rect, dialog->title), row = cut_bottom(&rest, ROW_HEIGHT, ROW_GAP);
    int answer = ui_take_key(ui, KEY_ESCAPE) ? DIALOG_CANCELLED : DIALOG_OPEN, count = 0;
    if (dialog->asks_name) {
        ui_paragraph(ui, cut_bottom(&rest, 34, 4), dialog->complaint.message,
                     (TextStyle){FONT_SMALL, FORM_COLOR_BAD, 0});
        if (ui_text_field(ui, cut_bottom(&rest, ROW_HEIGHT, ROW_GAP), name, "Name"))
            answer = 0;
    }
    ui_paragraph(ui, rest, dialog->text.message, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    while (dialog->answers[count])
        count++;
    float width = (row.width + ROW_GAP) / (float)(count + 1) - ROW_GAP;
    for (int i = 0; i < count; i++)
        if (ui_button(ui, cut_left(&row, width, ROW_GAP), dialog->answers[i]))
            answer = i;
    return ui_button(ui, row, "Cancel") ? DIALOG_CANCELLED : answer;
}
