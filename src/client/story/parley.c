// The panel of a conversation.
#include "client/story/story.h"

#define COLOR_LOCKED ((Pixel){120, 133, 153, 255})
#define PANEL_WIDTH 860.0F
#define BOTTOM_MARGIN 22.0F
#define FACE_SIDE 132.0F
#define NAME_HEIGHT 32.0F
#define RETORT_PADDING 6.0F
#define RETORT_GAP 5.0F
#define NUMBER_WIDTH 26.0F
#define LETTERS_A_SECOND 90.0
// How long the server is given to answer, besides the round trip.
#define PATIENCE_SECONDS 0.6

typedef struct {
    Module module;
    Remark shown;
    double age;         // seconds that it has been shown for
    double waits_until; // an answer to it has been sent
    bool leaving;       // and that was to leave
} Parley;

static void update(Module *module, const Playhouse *house, Viewpoint *viewpoint) {
    Parley *parley = (Parley *)module;
    const Remark *remark = remarks_find(house->connection, true, 0);
    bool fresh =
        !remark || remark->talker != parley->shown.talker || remark->turn != parley->shown.turn;
    if (fresh && remark && module->open)
        ui_reset(&house->display->ui);
    if (fresh) {
        parley->age = parley->waits_until = 0;
        parley->shown = remark ? *remark : (Remark){0};
    }
    parley->age = viewpoint->calm ? INFINITY : parley->age + house->seconds;
    module->open = remark && !(parley->leaving && house->connection->now < parley->waits_until);
}

static void answer(Parley *parley, Connection *connection, NameId event) {
    if (event && connection->now < parley->waits_until)
        return;
    REQUEST(connection, Choose, choose, .event = event, .turn = parley->shown.turn);
    parley->leaving = !event;
    parley->waits_until = connection->now + connection->round_trip + PATIENCE_SECONDS;
}

// The lines break where they will when it is all there, so that no word jumps as it comes.
static void draw_words(const Parley *parley, Ui *ui, Rect rect, const Remark *remark) {
    double letters = parley->age * LETTERS_A_SECOND;
    for (Slice rest = slice_of(remark->text.bytes); rest.size && letters > 0;) {
        Slice line = canvas_take_line(ui->canvas, FONT_TEXT, &rest, rect.width), unsaid = line;
        for (; unsaid.size && letters > 0; letters--)
            text_take_character(&unsaid);
        line.size -= unsaid.size;
        canvas_text(ui->canvas, rect.x, cut_top(&rect, canvas_line_height(FONT_TEXT), 0).y, line,
                    (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    }
}

// `width` is that of its whole row. The reason that it is locked goes under it.
static float retort_height(Ui *ui, const Retort *retort, float width) {
    width -= NUMBER_WIDTH + 2 * RETORT_PADDING;
    return remarks_text_height(ui, &retort->label, FONT_BOLD, width) +
           remarks_text_height(ui, &retort->locked, FONT_SMALL, width) + 2 * RETORT_PADDING;
}

static bool run_retort(Ui *ui, Rect row, const Retort *retort, size_t index) {
    bool locked = retort->locked.bytes[0];
    char number[] = {(char)('1' + index), 0};
    bool picked = ui_button_as(ui, row, (ButtonLook){"", .disabled = locked});
    Rect inside = rect_inset(row, RETORT_PADDING, RETORT_PADDING);
    inside.height += RETORT_PADDING;
    Rect margin = cut_left(&inside, NUMBER_WIDTH, 0);
    float label = remarks_text_height(ui, &retort->label, FONT_BOLD, inside.width);
    ui_paragraph(ui, margin, locked ? "×" : number,
                 (TextStyle){FONT_BOLD, locked ? COLOR_DIM : COLOR_ACCENT, 0.2F});
    ui_paragraph(ui, inside, retort->label.bytes,
                 (TextStyle){FONT_BOLD, locked ? COLOR_LOCKED : COLOR_TEXT, 0});
    cut_top(&inside, label, 0);
    ui_paragraph(ui, inside, retort->locked.bytes, (TextStyle){FONT_SMALL, COLOR_WARNING, 0});
    bool typed = !locked && ui->typed.count == 1 && ui->typed.items[0] == number[0];
    ui->clicked |= typed;
    return picked || typed;
}

static bool run(Module *module, const Playhouse *house) {
    Parley *parley = (Parley *)module;
    Connection *connection = house->connection;
    Ui *ui = &house->display->ui;
    const Remark *remark = remarks_find(connection, true, 0);
    if (!remark)
        return false;
    bool has_face = remark->picture || remark->portrait;
    float width = MIN(PANEL_WIDTH, ui->screen.width - 2 * BOTTOM_MARGIN),
          column = width - 2 * PANEL_PADDING - (has_face ? FACE_SIDE + FACE_GAP : 0),
          words = remarks_text_height(ui, &remark->text, FONT_TEXT, column), retorts = -RETORT_GAP;
    size_t count = 0;
    for (const Retort *retort;
         count < RETORT_LIMIT && (retort = connection_brief(connection, &retort_fields, count));
         count++)
        retorts += retort_height(ui, retort, column) + RETORT_GAP;
    float height = MAX(NAME_HEIGHT + words + 2 * ROW_GAP + retorts, FACE_SIDE) + 2 * PANEL_PADDING;
    Rect inside = ui_panel(ui,
                           (Rect){(ui->screen.width - width) / 2,
                                  ui->screen.height - BOTTOM_MARGIN - height, width, height},
                           NULL);
    remarks_draw_face(house->display, remark, &inside, FACE_SIDE);
    Rect heading = cut_top(&inside, NAME_HEIGHT - 6, 6), rows = cut_bottom(&inside, retorts, 0);
    ui_label(ui, cut_right(&heading, 100, 0),
             window_uses_pad(house->display->window) ? "Pad B  leave" : "Esc  leave",
             (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    ui_label(ui, heading, remark->name.bytes, (TextStyle){FONT_TITLE, COLOR_WARNING, 0});
    draw_words(parley, ui, inside, remark);
    for (size_t i = 0; i < count; i++) {
        const Retort *retort = connection_brief(connection, &retort_fields, i);
        if (run_retort(ui, cut_top(&rows, retort_height(ui, retort, column), RETORT_GAP), retort,
                       i))
            answer(parley, connection, retort->event);
    }
    if (ui_take_key(ui, KEY_ESCAPE))
        answer(parley, connection, 0);
    return true;
}

Module *parley_create(void) {
    Parley *parley = NEW(Parley);
    parley->module = (Module){.update = update, .run = run};
    return &parley->module;
}
