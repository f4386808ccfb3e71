#include "client/shift/overview.h"

#include "client/shift/pieces.h"
#include "content/job.h"

#include <stdio.h>

#define LINE_HEIGHT 24.0F
#define MARK_WIDTH 26.0F
#define FIGURE_WIDTH 120.0F
#define BAR_WIDTH 16.0F
enum { LINE_LIMIT = 256 };

// A heading, or one line of a verdict's text.
typedef struct {
    const Verdict *verdict;
    Slice text;
    enum { LINE_HEADING, LINE_FIRST, LINE_FURTHER } kind;
} VerdictLine;

typedef struct {
    VerdictLine items[LINE_LIMIT];
    size_t count;
} VerdictLines;

static void add_line(VerdictLines *lines, VerdictLine line) {
    if (lines->count < LINE_LIMIT)
        lines->items[lines->count++] = line;
}

static void add_verdict(VerdictLines *lines, Canvas *canvas, const Verdict *verdict, float width) {
    width -= MARK_WIDTH + (verdict->figure.bytes[0] ? FIGURE_WIDTH : 0);
    for (Slice rest = slice_of(verdict->text.bytes); rest.size;) {
        bool first = rest.bytes == verdict->text.bytes;
        Slice text = canvas_take_line(canvas, FONT_TEXT, &rest, width);
        add_line(lines, (VerdictLine){verdict, text, first ? LINE_FIRST : LINE_FURTHER});
    }
}

static const Verdict *verdict_at(const Playhouse *house, size_t index) {
    return connection_brief(house->connection, &verdict_fields, index);
}

// The last heading comes first: goals are briefed after the figures of each department.
static void break_lines(const Playhouse *house, float width, VerdictLines *lines) {
    size_t end = 0;
    while (verdict_at(house, end))
        end++;
    for (size_t first = end; end; end = first) {
        const Verdict *last = verdict_at(house, end - 1);
        while (first &&
               strcmp(verdict_at(house, first - 1)->heading.bytes, last->heading.bytes) == 0)
            first--;
        add_line(lines, (VerdictLine){last, {0}, LINE_HEADING});
        for (size_t i = first; i < end; i++)
            add_verdict(lines, house->display->canvas, verdict_at(house, i), width);
    }
}

static void draw_line(Ui *ui, Rect row, const VerdictLine *line) {
    const Verdict *verdict = line->verdict;
    if (line->kind == LINE_HEADING) {
        pieces_heading(ui, &row, verdict->heading.bytes);
        return;
    }
    Rect mark = cut_left(&row, MARK_WIDTH, 0);
    canvas_text(ui->canvas, row.x, row.y + (row.height - canvas_line_height(FONT_TEXT)) / 2,
                line->text, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    if (line->kind == LINE_FURTHER)
        return;
    Pixel color = verdict->met ? COLOR_GOOD : COLOR_DIM;
    ui_label(ui, mark, verdict->met ? "✓" : "•", (TextStyle){FONT_BOLD, color, 0});
    ui_label(ui, cut_right(&row, FIGURE_WIDTH, 0), verdict->figure.bytes,
             (TextStyle){FONT_BOLD, color, 1});
}

static void run_verdicts(size_t *scrolled, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    VerdictLines lines = {0};
    break_lines(house, room.width - BAR_WIDTH, &lines);
    size_t count = lines.count;
    if (!count) {
        pieces_heading(ui, &room, "Goals");
        pieces_paragraph(ui, &room, "There are none at present. Keep the station alive.",
                         (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    }
    ListRows rows = ui_list(ui, room, count, LINE_HEIGHT, scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        Rect row = list_row(rows, i);
        // Only a list that scrolls needs stops for the focus.
        if (rows.end - rows.first < count && ui_touch(ui, row).focused)
            canvas_box(ui->canvas, row, COLOR_SLOT);
        draw_line(ui, row, &lines.items[i]);
    }
}

static void draw_count(Ui *ui, Rect *room, const char *label, const char *figure, Pixel color) {
    Rect row = cut_top(room, 44, 6);
    canvas_box(ui->canvas, row, (Pixel){24, 33, 51, 255});
    row = rect_inset(row, 14, 0);
    ui_label(ui, cut_right(&row, 100, 0), figure, (TextStyle){FONT_TITLE, color, 1});
    ui_label(ui, row, label, (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
}

static ShortText number_of(int32_t number) {
    ShortText words;
    snprintf(words.text, sizeof words.text, "%d", number);
    return words;
}

static void draw_headcount(const Standing *standing, const Headcount *headcount,
                           const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    const char *fate = standing->applicant ? "You watched from the lobby."
                       : standing->aboard  ? "You escaped on the shuttle."
                       : !standing->job || connection_dead(house->connection)
                           ? "You did not survive."
                           : "You were left behind.";
    pieces_heading(ui, &room, "How it ended");
    pieces_paragraph(ui, &room, fate,
                     (TextStyle){FONT_BOLD, standing->aboard ? COLOR_GOOD : COLOR_WARNING, 0});
    draw_count(ui, &room, "Escaped", number_of(headcount->escaped).text, COLOR_GOOD);
    draw_count(ui, &room, "Left behind", number_of(headcount->left).text, COLOR_WARNING);
    draw_count(ui, &room, "Dead or lost", number_of(headcount->dead).text, COLOR_DIM);
    draw_count(ui, &room, "The shift lasted", pieces_clock(headcount->ticks).text, COLOR_TEXT);
}

static void draw_job(const Standing *standing, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    if (standing->job) {
        pieces_job(house, room, standing->job);
        return;
    }
    pieces_heading(ui, &room, "No job");
    pieces_paragraph(
        ui, &room,
        standing->phase == PHASE_ENDLESS
            ? "You may go about the station as you like. Or take a job under "
              "\"Character and job\": an NPC hands you the post, with its card and kit."
            : "You only watch, until the next round.",
        (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
}

void overview_run(size_t *scrolled, const Standing *standing, const Playhouse *house, Rect room) {
    const Headcount *headcount = connection_brief(house->connection, &headcount_fields, 0);
    Rect side = cut_left(&room, 330, 32);
    if (headcount)
        draw_headcount(standing, headcount, house, side);
    else
        draw_job(standing, house, side);
    run_verdicts(scrolled, house, room);
}
