// The shift's panel, and the line at the top of the screen that says where the round stands.
#include "client/modules.h"

#include "client/hud.h"
#include "client/shift/panel.h"
#include "client/shift/pieces.h"
#include "content/job.h"

#include <stdio.h>

// For this long after a player gets a job, they are told what it is for.
#define PURPOSE_SECONDS 12.0
#define PURPOSE_WIDTH 380.0F

typedef struct {
    Module module;
    NameId job;
    double purpose_left;
} ShiftClock;

static void describe(const Standing *standing, const Playhouse *house, Text *line) {
    const char *job = house->connection->sim->content->jobs[standing->job].title.bytes;
    ButtonLabel key = display_key(house->display, ACTION_SHIFT);
    ShortText left = pieces_clock_until(house, standing->ends);
    char *text = line->bytes;
    size_t size = sizeof line->bytes;
    if (standing->applicant)
        snprintf(text, size, "You are in the lobby   ·   [%s] opens it",
                 display_key(house->display, ACTION_USE).text);
    else if (standing->phase == PHASE_EVACUATION)
        snprintf(text, size, "The shuttle leaves in %s%s", left.text,
                 standing->aboard ? "   ·   ✓ You are aboard"
                 : standing->job  ? "   ·   Get aboard"
                                  : "");
    else if (standing->phase == PHASE_SUMMARY)
        snprintf(text, size, "Next round in %s   ·   [%s] summary", left.text, key.text);
    else if (!standing->job)
        snprintf(text, size, "[%s] jobs and crew", key.text);
    else
        snprintf(text, size, "%.100s%s%s   ·   [%s] goals", job, standing->ends ? "   ·   " : "",
                 standing->ends ? left.text : "", key.text);
}

static void draw_purpose(Ui *ui, const Job *job, float top) {
    float height = 16;
    for (Slice rest = slice_of(job->purpose.bytes); rest.size;
         height += canvas_line_height(FONT_TEXT))
        canvas_take_line(ui->canvas, FONT_TEXT, &rest, PURPOSE_WIDTH - 16);
    Rect rect = {(ui->screen.width - PURPOSE_WIDTH) / 2, top, PURPOSE_WIDTH, height + 1};
    canvas_box(ui->canvas, rect, COLOR_PLATE);
    ui_paragraph(ui, rect_inset(rect, 8, 8), job->purpose.bytes,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0.5F});
}

static void draw(Module *self, const Playhouse *house) {
    ShiftClock *clock = (ShiftClock *)self;
    const Standing *standing = connection_brief(house->connection, &standing_fields, 0);
    if (!standing || (standing->phase == PHASE_ENDLESS && !standing->here))
        return;
    Ui *ui = &house->display->ui;
    bool urgent = standing->applicant || standing->phase == PHASE_EVACUATION;
    Text line;
    describe(standing, house, &line);
    ui_plate(ui, ui->screen.width / 2, HUD_MARGIN, line.bytes,
             (TextStyle){urgent ? FONT_BOLD : FONT_SMALL,
                         !urgent            ? COLOR_TEXT
                         : standing->aboard ? COLOR_GOOD
                                            : COLOR_WARNING,
                         0.5F});
    clock->purpose_left =
        clock->job == standing->job ? clock->purpose_left - house->seconds : PURPOSE_SECONDS;
    clock->job = standing->job;
    const Job *job = &house->connection->sim->content->jobs[clock->job];
    if (clock->job && clock->purpose_left > 0 && job->purpose.bytes[0])
        draw_purpose(ui, job, HUD_MARGIN + HUD_LINE);
}

void shift_modules_add(Modules *modules) {
    ShiftClock *clock = NEW(ShiftClock);
    clock->module.draw = draw;
    VEC_PUSH(modules, &clock->module);
    VEC_PUSH(modules, shift_panel_create());
}
