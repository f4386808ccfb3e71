#include "client/shift/job_board.h"

#include "client/shift/pieces.h"
#include "content/job.h"
#include "rules/shift/lobby.h"

#include <stdio.h>

#define JOB_HEIGHT 38.0F
#define COLUMN_GAP 24.0F

bool job_board_hires(const Standing *standing) {
    return standing->phase == PHASE_ENDLESS ||
           (standing->applicant &&
            (standing->phase == PHASE_WORK || standing->phase == PHASE_EVACUATION));
}

bool job_board_is_open(const CrewList *crew, const Content *content, NameId job) {
    VEC_EACH (listed, &crew->jobs)
        if (listed->opening.job == job)
            return listed->opening.open || content->jobs[job].unlimited;
    return false;
}

static ShortText describe_opening(const Job *job, const JobOpening *opening,
                                  const Standing *standing) {
    ShortText words = {"any number"};
    if (job_board_hires(standing) && opening->job == standing->job)
        return (ShortText){"your job"};
    if (job->unlimited)
        return words;
    if (job_board_hires(standing))
        snprintf(words.text, sizeof words.text, opening->open ? "%d open" : "full", opening->open);
    else
        snprintf(words.text, sizeof words.text, "%d post%s", opening->posts,
                 opening->posts == 1 ? "" : "s");
    return words;
}

static void draw_preference(Ui *ui, Rect row, const NameList *preferred, NameId job) {
    static const char *const places[PREFERENCE_LIMIT] = {"1st", "2nd", "3rd"};
    Rect mark = rect_centred(cut_left(&row, 54, 0), 36, 22);
    canvas_frame(ui->canvas, mark, 1, COLOR_SLOT);
    for (uint32_t i = 0; i < MIN(preferred->count, PREFERENCE_LIMIT); i++) {
        if (preferred->items[i] != job)
            continue;
        canvas_box(ui->canvas, mark, COLOR_ACCENT);
        ui_label(ui, mark, places[i], (TextStyle){FONT_BOLD, COLOR_PANEL, 0.5F});
    }
}

static void run_job(JobBoard *board, CharacterSheet *sheet, const JobOpening *opening,
                    const Standing *standing, const Playhouse *house, Rect row) {
    Ui *ui = &house->display->ui;
    const Job *job = &house->connection->sim->content->jobs[opening->job];
    bool hires = job_board_hires(standing);
    ShortText note = describe_opening(job, opening, standing);
    bool worked =
        ui_button_as(ui, row,
                     (ButtonLook){job->title.bytes, note.text,
                                  .lit = hires ? board->picked == opening->job
                                               : name_list_has(&sheet->jobs, opening->job),
                                  .faded = hires && !opening->open && !job->unlimited &&
                                           opening->job != standing->job,
                                  .indent = hires ? 0 : 42});
    if (ui->pointing ? ui_points_at(ui, row) : ui_last_has_focus(ui))
        board->shown = opening->job;
    if (worked && hires)
        board->picked = opening->job;
    else if (worked)
        character_prefer(sheet, house, opening->job);
    if (!hires)
        draw_preference(ui, row, &sheet->jobs, opening->job);
}

bool job_board_run(JobBoard *board, CharacterSheet *sheet, const CrewList *crew,
                   const Standing *standing, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    const Content *content = house->connection->sim->content;
    bool hires = job_board_hires(standing);
    NameId first = sheet->jobs.count ? sheet->jobs.items[0] : 0;
    if (!board->picked)
        board->picked = standing->job ? standing->job : standing->applicant ? first : 0;
    NameId last = crew->jobs.count ? crew->jobs.items[crew->jobs.count - 1].opening.job : 0;
    NameId usual = hires ? board->picked : first, shown = board->shown ? board->shown
                                                          : usual      ? usual
                                                                       : last;
    bool typing =
        character_run(sheet, house, cut_left(&room, 260, COLUMN_GAP), content->jobs[shown].uniform);
    Rect column = cut_left(&room, 310, COLUMN_GAP);
    pieces_heading(ui, &column, hires ? "Pick a job" : "Pick up to three jobs");
    ListRows rows = ui_list(ui, column, crew->jobs.count, JOB_HEIGHT, &board->scrolled);
    // The pointer can leave the list for the kit of the job that it last showed.
    if (!ui_points_at(ui, (Rect){column.x, room.y, room.x + room.width - column.x, room.height}))
        board->shown = 0;
    for (size_t i = rows.first; i < rows.end; i++)
        run_job(board, sheet, &crew->jobs.items[i].opening, standing, house, list_row(rows, i));
    if (shown)
        pieces_job(house, room, shown);
    return typing;
}
