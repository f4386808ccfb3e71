#include "client/voice/mortals.h"

#include "content/job.h"
#include "rules/ghosts/ghosts.h"

#define SECONDS_BETWEEN_ASKS 3.0
#define PANEL_WIDTH 800.0F
#define PANEL_HEIGHT 600.0F
#define BUTTON_WIDTH 108.0F
#define JOB_WIDTH 150.0F

void mortals_free(Mortals *mortals) {
    VEC_FREE(&mortals->items);
}

void mortals_hear(Mortals *mortals, const Mortal *mortal) {
    mortals->known = true;
    mortals->sorted = false;
    if (mortal->entity)
        VEC_PUSH(&mortals->items, *mortal);
    else
        mortals->items.count = 0;
}

void mortals_ask(Mortals *mortals, Connection *connection) {
    if (connection->now < mortals->ask_at)
        return;
    mortals->ask_at = connection->now + SECONDS_BETWEEN_ASKS;
    REQUEST(connection, RollCall, roll_call, .entity = 0);
}

static int players_first_then_by_job(const void *first, const void *second) {
    const Mortal *a = first, *b = second;
    if (a->played != b->played)
        return b->played - a->played;
    if (a->job != b->job)
        return a->job < b->job ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

static void sort(Mortals *mortals) {
    if (!mortals->sorted)
        VEC_SORT(&mortals->items, players_first_then_by_job);
    mortals->sorted = true;
}

EntityId mortals_next(Mortals *mortals, EntityId entity, bool backwards) {
    sort(mortals);
    size_t count = mortals->items.count;
    for (size_t at = 0; at < count; at++)
        if (mortals->items.items[at].entity == entity)
            return mortals->items.items[(at + (backwards ? count - 1 : 1)) % count].entity;
    return count ? mortals->items.items[0].entity : 0;
}

// Returns whether something was chosen.
static bool run_row(const Playhouse *house, Rect row, const Mortal *mortal) {
    Ui *ui = &house->display->ui;
    Connection *connection = house->connection;
    Rect take = cut_right(&row, BUTTON_WIDTH + 16, ROW_GAP),
         go = cut_right(&row, BUTTON_WIDTH, ROW_GAP),
         follow = cut_right(&row, BUTTON_WIDTH, ROW_GAP), job = cut_right(&row, JOB_WIDTH, ROW_GAP);
    ui_label(ui, row, mortal->name.bytes, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_label(ui, job, mortal->job ? connection->content->jobs[mortal->job].title.bytes : "",
             (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    bool follows = ui_button(ui, follow, "Follow"), goes = ui_button(ui, go, "Go to");
    bool takes = ui_button_as(ui, take,
                              (ButtonLook){.label = mortal->played ? "A player" : "Take over",
                                           .disabled = !mortal->vacant});
    if (follows || goes)
        REQUEST(connection, Haunt, haunt, .target = mortal->entity, .follow = follows);
    if (takes)
        REQUEST(connection, Possess, possess, .body = mortal->entity);
    return follows || goes || takes;
}

bool mortals_run(Mortals *mortals, const Playhouse *house) {
    Ui *ui = &house->display->ui;
    sort(mortals);
    Rect inside =
        ui_panel(ui, rect_centred(ui->screen, PANEL_WIDTH, PANEL_HEIGHT), "The living crew");
    Rect foot = cut_bottom(&inside, ROW_HEIGHT, 2 * ROW_GAP);
    ui_label(ui, cut_top(&inside, canvas_line_height(FONT_TEXT), 2 * ROW_GAP),
             !mortals->known ? "Looking for the crew…"
             : mortals->items.count
                 ? "Whoever you take over keeps their name, job and things. It cannot be undone."
                 : "Nobody is left alive.",
             (TextStyle){FONT_TEXT, COLOR_DIM, 0});
    bool done = false;
    ListRows rows = ui_list(ui, inside, mortals->items.count, ROW_HEIGHT, &mortals->first);
    for (size_t i = rows.first; i < rows.end; i++)
        done |= run_row(house, list_row(rows, i), &mortals->items.items[i]);
    const Afterlife *afterlife = connection_brief(house->connection, &afterlife_fields, 0);
    EntityId body = afterlife ? afterlife->body : 0;
    if (ui_button_as(ui, cut_left(&foot, 220, 0),
                     (ButtonLook){.label = "Go to your body", .disabled = !body})) {
        REQUEST(house->connection, Haunt, haunt, .target = body, .follow = false);
        done = true;
    }
    done |= ui_button(ui, cut_right(&foot, 160, 0), "Close");
    return !done && !ui_take_key(ui, KEY_ESCAPE);
}
