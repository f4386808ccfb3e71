#include "client/joining/rules_panel.h"

#define PANEL_WIDTH 680.0F
#define TALLEST 600.0F
#define RULE_HEIGHT 20.0F
#define SCROLL_ROOM 20.0F
enum { SHOWN_LIMIT = 16 << 10 };

void rules_panel_listen(RulesPanel *panel, Connection *connection) {
    for (size_t i = 0; !panel->heard && i < connection->heard.count; i++) {
        HeardLine *line = &connection->heard.items[i];
        if (line->kind != LINE_RULES)
            continue;
        panel->heard = true;
        panel->unread = !panel->text || strcmp(panel->text, line->text) != 0;
        free(panel->text);
        panel->text = line->text;
        memmove(line, line + 1, (--connection->heard.count - i) * sizeof *line);
    }
}

bool rules_panel_run(RulesPanel *panel, Ui *ui) {
    VEC(Slice) lines = {0};
    for (Slice rest = {panel->text, strnlen(panel->text, SHOWN_LIMIT)}; rest.size;) {
        Slice rule = text_take_line(&rest);
        do {
            VEC_PUSH(&lines, canvas_take_line(ui->canvas, FONT_TEXT, &rule,
                                              PANEL_WIDTH - 2 * PANEL_PADDING - SCROLL_ROOM));
        } while (rule.size);
    }
    float around = 2 * PANEL_PADDING + PANEL_TITLE_HEIGHT + ROW_HEIGHT + 2 * ROW_GAP,
          height = MIN(around + (float)lines.count * (RULE_HEIGHT + 4), TALLEST);
    Rect room = ui_panel(ui, rect_centred(ui->screen, PANEL_WIDTH, height), "Rules of this server"),
         foot = cut_bottom(&room, ROW_HEIGHT, 2 * ROW_GAP);
    // Nothing in the list has the focus, so the arrows are for it.
    panel->scrolled += ui_take_key(ui, KEY_DOWN);
    panel->scrolled -= ui_take_key(ui, KEY_UP) && panel->scrolled;
    ListRows rows = ui_list(ui, room, lines.count, RULE_HEIGHT, &panel->scrolled);
    for (size_t i = rows.first; lines.items && i < rows.end; i++)
        canvas_text(ui->canvas, room.x, list_row(rows, i).y, lines.items[i],
                    (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    VEC_FREE(&lines);
    panel->unread = !ui_button_as(ui, cut_right(&foot, 150, ROW_GAP),
                                  (ButtonLook){.label = "Play", .lit = true}) &&
                    !ui_take_key(ui, KEY_ESCAPE);
    ui_label(ui, foot, "\"rules\" in the console shows them again.",
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    return panel->unread;
}
