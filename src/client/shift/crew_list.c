#include "client/shift/crew_list.h"

#include "client/shift/pieces.h"
#include "content/job.h"

#include <stdio.h>

#define MATE_HEIGHT 26.0F

void crew_list_free(CrewList *list) {
    VEC_FREE(&list->jobs);
    VEC_FREE(&list->mates);
}

void crew_list_hear(CrewList *list, const Content *content, const FieldTable *type,
                    const void *details) {
    if (type == &roll_fields) {
        list->roll = *(const Roll *)details;
        list->jobs.count = list->mates.count = 0;
    } else if (type == &job_opening_fields) {
        const JobOpening *opening = details;
        if (opening->posts || content->jobs[opening->job].unlimited)
            VEC_PUSH(&list->jobs, (ListedJob){*opening, content->jobs[opening->job].rank});
    } else if (type == &shipmate_fields) {
        const Shipmate *mate = details;
        VEC_PUSH(&list->mates,
                 (ListedMate){*mate, mate->job ? content->jobs[mate->job].rank : 1000});
    } else {
        return;
    }
    list->sorted = false;
}

static int compare_jobs(const void *first, const void *second) {
    const ListedJob *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : (int)a->opening.job - (int)b->opening.job;
}

static int compare_mates(const void *first, const void *second) {
    const ListedMate *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->mate.name.bytes, b->mate.name.bytes);
}

void crew_list_refresh(CrewList *list, const Playhouse *house, double seconds) {
    if (!list->sorted) {
        VEC_SORT(&list->jobs, compare_jobs);
        VEC_SORT(&list->mates, compare_mates);
        list->sorted = true;
    }
    list->until_asked -= house->seconds;
    if (list->until_asked > 0)
        return;
    list->until_asked = seconds;
    REQUEST(house->connection, CallRoll, call_roll, .entity = 0);
}

static void draw_mate(const Playhouse *house, Rect row, const Shipmate *mate) {
    const struct {
        const char *text;
        Pixel color;
    } fates[FATE_COUNT] = {
        [FATE_ON_DUTY] = {"", COLOR_DIM},
        [FATE_WAITING] = {"In the lobby", COLOR_DIM},
        [FATE_READY] = {"✓ Ready", COLOR_GOOD},
        [FATE_ESCAPED] = {"✓ Escaped", COLOR_GOOD},
        [FATE_LEFT_BEHIND] = {"Left behind", COLOR_WARNING},
        [FATE_OFF_STATION] = {"Off the station", COLOR_WARNING},
        [FATE_DEAD] = {"✗ Dead", COLOR_DIM},
    };
    Ui *ui = &house->display->ui;
    bool self = mate->entity == house->connection->self;
    bool waits = mate->fate == FATE_WAITING || mate->fate == FATE_READY;
    Touch touch = ui_touch(ui, row);
    canvas_box(ui->canvas, row, self ? COLOR_SLOT : (Pixel){24, 33, 51, 255});
    if (touch.focused)
        canvas_frame(ui->canvas, row, 1, COLOR_ACCENT);
    row = rect_inset(row, 12, 0);
    float quarter = row.width / 4;
    ui_label(ui, cut_left(&row, 1.5F * quarter, 0), mate->name.bytes,
             (TextStyle){mate->player ? FONT_BOLD : FONT_TEXT, COLOR_TEXT, 0});
    ui_label(ui, cut_left(&row, quarter, 0),
             mate->job ? house->connection->sim->content->jobs[mate->job].title.bytes
             : waits   ? ""
                       : "No job",
             (TextStyle){FONT_TEXT, mate->job ? COLOR_TEXT : COLOR_DIM, 0});
    ui_label(ui, cut_left(&row, quarter / 2, 0),
             self           ? "You"
             : mate->player ? "Player"
                            : "NPC",
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ui_label(ui, row, fates[mate->fate].text, (TextStyle){FONT_TEXT, fates[mate->fate].color, 1});
}

void crew_list_run(CrewList *list, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    ShortText title;
    snprintf(title.text, sizeof title.text, "%zu on the roll", list->mates.count);
    pieces_heading(ui, &room, title.text);
    ListRows rows = ui_list(ui, room, list->mates.count, MATE_HEIGHT, &list->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        draw_mate(house, list_row(rows, i), &list->mates.items[i].mate);
}
