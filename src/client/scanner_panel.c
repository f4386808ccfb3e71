#include "client/scanner_panel.h"

#include "client/hud.h"

#include <stdio.h>

#define WIDTH 320.0F
#define PADDING 12.0F
#define SWATCH 4.0F
#define GAP 7.0F
// It keeps clear of the hand and the hotbar.
#define ROOM_BELOW 150.0F
#define TEXT_WIDTH (WIDTH - 2 * PADDING - SWATCH - GAP)

const char *scanner_direction(Face towards, double yaw) {
    static const char *const level[] = {"↑ ahead", "↗ right", "→ right", "↘ right",
                                        "↓ back",  "↙ left",  "← left",  "↖ left"};
    static const double headings[FACE_COUNT] = {
        [FACE_EAST] = 90, [FACE_SOUTH] = 180, [FACE_WEST] = 270};
    if (face_axis(towards) == AXIS_Y)
        return towards == FACE_TOP ? "⇈ up" : "⇊ down";
    return level[floor_to_int(yaw_normal(headings[towards] - yaw) / 45 + 0.5) % 8];
}

static float height_of(Canvas *canvas, const Reading *reading) {
    float height = canvas_line_height(FONT_BOLD);
    for (Slice rest = slice_of(reading->contents.bytes); rest.size;
         height += canvas_line_height(FONT_SMALL))
        canvas_take_line(canvas, FONT_SMALL, &rest, TEXT_WIDTH);
    return height;
}

static void draw_reading(Ui *ui, Rect row, const Content *content, const Reading *reading,
                         double yaw) {
    const Conduit *conduit = reading->conduit ? &content->conduits[reading->conduit] : NULL;
    canvas_box(ui->canvas, rect_inset(cut_left(&row, SWATCH, GAP), 0, 2),
               conduit ? (Pixel){(uint8_t)conduit->tint.x, (uint8_t)conduit->tint.y,
                                 (uint8_t)conduit->tint.z, 255}
                       : COLOR_DIM);
    Rect heading = cut_top(&row, canvas_line_height(FONT_BOLD), 0);
    if (reading->flows)
        ui_label(ui, cut_right(&heading, 80, 0), scanner_direction((Face)reading->towards, yaw),
                 (TextStyle){FONT_BOLD, COLOR_ACCENT, 1});
    ui_label(ui, heading, conduit ? conduit->title.bytes : "Air",
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    for (Slice rest = slice_of(reading->contents.bytes); rest.size;
         row.y += canvas_line_height(FONT_SMALL))
        canvas_text(ui->canvas, row.x, row.y,
                    canvas_take_line(ui->canvas, FONT_SMALL, &rest, TEXT_WIDTH),
                    (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
}

void scanner_panel_draw(Ui *ui, const Content *content, const Readings *readings, double yaw) {
    if (!readings->count)
        return;
    float line = canvas_line_height(FONT_SMALL), height = 2 * PADDING + line;
    size_t shown = 0;
    for (; shown < readings->count; shown++) {
        float more = GAP + height_of(ui->canvas, &readings->items[shown]);
        if (HUD_MARGIN + height + more > ui->screen.height - ROOM_BELOW)
            break;
        height += more;
    }
    Rect panel = {ui->screen.width - HUD_MARGIN - WIDTH, HUD_MARGIN, WIDTH, height};
    canvas_box(ui->canvas, panel, COLOR_PANEL);
    Rect inside = rect_inset(panel, PADDING, PADDING), top = cut_top(&inside, line, GAP);
    ui_label(ui, top, "SCANNER", (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    if (shown < readings->count) {
        char rest[48];
        snprintf(rest, sizeof rest, "%zu more not shown", readings->count - shown);
        ui_label(ui, top, rest, (TextStyle){FONT_SMALL, COLOR_WARNING, 1});
    }
    for (const Reading *reading = readings->items; reading < readings->items + shown; reading++)
        draw_reading(ui, cut_top(&inside, height_of(ui->canvas, reading), GAP), content, reading,
                     yaw);
}
