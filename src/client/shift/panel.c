#include "client/shift/panel.h"

#include "client/shift/job_board.h"
#include "client/shift/overview.h"
#include "client/shift/pieces.h"
#include "content/job.h"
#include "rules/hands/hands.h"
#include "rules/shift/lobby.h"

#include <stdio.h>

#define PANEL_WIDTH 980.0F
#define PANEL_HEIGHT 632.0F
#define TAB_HEIGHT 32.0F
// By when a briefing will have come, if there is to be one.
#define SETTLING_SECONDS 0.5
#define LOBBY_ROLL_SECONDS 1.5
#define ROLL_SECONDS 5.0

typedef enum { TAB_OVERVIEW, TAB_CHARACTER, TAB_CREW, TAB_COUNT } Tab;

typedef struct {
    Module module;
    Tab tab;
    CharacterSheet sheet;
    JobBoard board;
    CrewList crew;
    size_t scrolled;
    Standing standing; // as last briefed; all zeros where there is no shift
    EntityId self;
    bool has_shift, shown, key_held, introduced;
    double age; // of the player's present body, as far as this knows
} ShiftPanel;

static void show(ShiftPanel *panel, const Playhouse *house, Tab tab) {
    panel->module.open = panel->shown = panel->key_held = true;
    panel->tab = tab;
    panel->crew.until_asked = 0;
    panel->board = (JobBoard){0};
    if (!panel->sheet.name)
        character_open(&panel->sheet, house);
}

static Tab usual_tab(const ShiftPanel *panel) {
    const Standing *standing = &panel->standing;
    if (standing->phase == PHASE_SUMMARY)
        return TAB_OVERVIEW;
    return !panel->has_shift || standing->applicant ? TAB_CHARACTER : TAB_OVERVIEW;
}

static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    ShiftPanel *panel = (ShiftPanel *)self;
    // A gamepad has no button of its own for it, and must be able to get back to the lobby.
    bool opens = action == ACTION_SHIFT || (action == ACTION_USE && panel->standing.applicant);
    if (opens && !event->repeated)
        show(panel, house, usual_tab(panel));
    return opens;
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    crew_list_hear(&((ShiftPanel *)self)->crew, house->connection->sim->content, type, details);
}

// Whether the server would now give the player's body their character's name and looks.
static bool takes_character(const ShiftPanel *panel, const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    EntityRef self = sim_find(sim, house->connection->self);
    return panel->standing.applicant ||
           (panel->standing.phase == PHASE_ENDLESS && self.slot &&
            archetype_is(sim->content, self.slot->archetype, "player"));
}

// Each new body is told once whose it is.
static void introduce(ShiftPanel *panel, const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    panel->introduced = true;
    if (!panel->standing.applicant && !house->display->preferences.has_persona)
        return;
    if (!panel->sheet.name)
        character_open(&panel->sheet, house);
    const PersonLooks *now = looks_of(sim->entities, sim_find(sim, panel->self));
    if (panel->standing.applicant || !now ||
        fields_differing(&looks_fields, now, &panel->sheet.looks))
        character_keep(&panel->sheet, house);
}

static void follow_round(ShiftPanel *panel, const Playhouse *house, const Standing *now) {
    Standing before = panel->standing;
    panel->standing = *now;
    bool joined = before.applicant && !now->applicant, moved = now->phase != before.phase;
    if (joined || (moved && now->phase == PHASE_WORK && !now->applicant))
        panel->module.open = panel->shown = false;
    if ((now->applicant && !before.applicant) || (moved && now->phase == PHASE_SUMMARY) ||
        (moved && now->phase == PHASE_LOBBY))
        show(panel, house, usual_tab(panel));
    if (now->job && now->job != before.job)
        panel->tab = TAB_OVERVIEW;
    if (moved || now->ready != before.ready || now->job != before.job)
        panel->crew.until_asked = 0;
}

static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    ShiftPanel *panel = (ShiftPanel *)self;
    (void)viewpoint;
    const Standing *now = connection_brief(house->connection, &standing_fields, 0);
    panel->has_shift = now != NULL;
    follow_round(panel, house, now ? now : &(Standing){0});
    if (panel->self != house->connection->self) {
        panel->self = house->connection->self;
        panel->introduced = false;
        panel->age = 0;
    }
    panel->age += house->seconds;
    if (panel->age < SETTLING_SECONDS)
        return;
    if (!panel->introduced)
        introduce(panel, house);
    if (takes_character(panel, house))
        character_send(&panel->sheet, house, false);
    // The panel may have been closed for the player, as when a round starts.
    if (!self->open && house->playing)
        preferences_save(&house->display->preferences);
}

static ShortText title_of(const ShiftPanel *panel) {
    static const char *const names[] = {[PHASE_LOBBY] = "Lobby",
                                        [PHASE_WORK] = "On shift",
                                        [PHASE_EVACUATION] = "Evacuation",
                                        [PHASE_SUMMARY] = "Summary"};
    ShortText words = {"The crew"};
    if (!panel->has_shift)
        return (ShortText){"Your character"};
    if (panel->standing.phase != PHASE_ENDLESS)
        snprintf(words.text, sizeof words.text, "%s, round %d", names[panel->standing.phase],
                 panel->standing.round);
    return words;
}

static void run_tabs(ShiftPanel *panel, Ui *ui, Rect row) {
    static const char *const titles[TAB_COUNT] = {"Overview", "Character and job", "Crew"};
    static const float widths[TAB_COUNT] = {120, 200, 90};
    bool waits = panel->standing.applicant && panel->standing.phase != PHASE_SUMMARY;
    row.x += row.width - (widths[0] + widths[1] + widths[2] + 2 * ROW_GAP);
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        Rect rect = cut_left(&row, widths[tab], ROW_GAP);
        if ((tab != TAB_OVERVIEW || !waits) &&
            ui_button_as(ui, rect, (ButtonLook){titles[tab], .lit = panel->tab == tab}))
            panel->tab = tab;
    }
}

static void describe_round(const ShiftPanel *panel, const Playhouse *house, Text *line) {
    const Standing *standing = &panel->standing;
    const Roll *roll = &panel->crew.roll;
    ShortText left = pieces_clock_until(house, standing->ends);
    char *text = line->bytes;
    size_t size = sizeof line->bytes;
    if (!panel->has_shift)
        snprintf(text, size, "There are no jobs here: only a station with posts has a crew.");
    else if (standing->phase == PHASE_ENDLESS)
        snprintf(text, size, "A persistent station, with no rounds. Events are %s.%s",
                 standing->events ? "on" : "off", standing->here ? "" : " Jobs are taken there.");
    else if (standing->phase == PHASE_LOBBY && !standing->ends)
        snprintf(text, size, "The shift starts when you are ready. NPCs fill the other jobs.");
    else if (standing->phase == PHASE_LOBBY)
        snprintf(text, size, "The shift starts in %s. %d of %d players are ready.", left.text,
                 roll->ready, roll->present);
    else if (standing->phase == PHASE_EVACUATION)
        snprintf(text, size, "The shuttle leaves in %s.%s", left.text,
                 house->connection->sim->state.tick < standing->recallable
                     ? " Command can still recall it."
                     : "");
    else if (standing->phase == PHASE_SUMMARY)
        snprintf(text, size, "The next round's lobby opens in %s.", left.text);
    else if (standing->ends)
        snprintf(text, size, "The shift is under way. Evacuation is called in %s.", left.text);
    else
        snprintf(text, size, "The shift goes on until command calls the evacuation.");
}

static void send_character_first(ShiftPanel *panel, const Playhouse *house) {
    character_keep(&panel->sheet, house);
    if (takes_character(panel, house))
        character_send(&panel->sheet, house, true);
}

static void run_ready(ShiftPanel *panel, const Playhouse *house, Rect *foot) {
    bool ready = panel->standing.ready, lobby = panel->standing.phase == PHASE_LOBBY;
    const char *label = ready ? "✓ Ready" : lobby ? "I am ready" : "On to the next";
    if (!ui_button_as(&house->display->ui, cut_right(foot, 180, ROW_GAP),
                      (ButtonLook){label, .lit = true}))
        return;
    if (lobby)
        send_character_first(panel, house);
    REQUEST(house->connection, Ready, ready, .on = !ready);
}

static void run_hiring(ShiftPanel *panel, const Playhouse *house, Rect *foot) {
    const Content *content = house->connection->sim->content;
    const Standing *standing = &panel->standing;
    NameId job = panel->board.picked;
    bool quits = job && job == standing->job;
    ButtonLook look = {quits                 ? "Give up this job"
                       : standing->applicant ? "Join the shift"
                                             : "Take this job",
                       .disabled = !standing->here ||
                                   (!quits && !job_board_is_open(&panel->crew, content, job)),
                       .lit = !quits};
    if (!ui_button_as(&house->display->ui, cut_right(foot, 180, ROW_GAP), look))
        return;
    send_character_first(panel, house);
    REQUEST(house->connection, TakeJob, take_job, .job = quits ? 0 : job);
}

// Returns whether it was closed.
static bool run_foot(ShiftPanel *panel, const Playhouse *house, Rect foot) {
    Ui *ui = &house->display->ui;
    const Standing *standing = &panel->standing;
    if (standing->phase == PHASE_LOBBY || standing->phase == PHASE_SUMMARY)
        run_ready(panel, house, &foot);
    else if (panel->has_shift && panel->tab == TAB_CHARACTER && job_board_hires(standing))
        run_hiring(panel, house, &foot);
    bool closed = ui_button(ui, cut_right(&foot, 100, ROW_GAP), "Close");
    Text line;
    describe_round(panel, house, &line);
    if (panel->tab == TAB_CHARACTER && standing->phase != PHASE_ENDLESS && !standing->applicant)
        line = (Text){"What you choose here counts from the next round on."};
    ui_label(
        ui, foot, line.bytes,
        (TextStyle){FONT_TEXT, standing->phase == PHASE_EVACUATION ? COLOR_WARNING : COLOR_DIM, 0});
    return closed;
}

static bool is_closed_by_key(ShiftPanel *panel, Display *display) {
    bool was_held = panel->key_held;
    panel->key_held = display_holds(display, ACTION_SHIFT);
    return ui_take_key(&display->ui, KEY_ESCAPE) ||
           (panel->key_held && !was_held && !panel->module.typed_into);
}

static bool run(Module *self, const Playhouse *house) {
    ShiftPanel *panel = (ShiftPanel *)self;
    Ui *ui = &house->display->ui;
    if (!panel->shown) // the pause menu has opened it
        show(panel, house, usual_tab(panel));
    Rect frame = rect_centred(ui->screen, MIN(PANEL_WIDTH, ui->screen.width),
                              MIN(PANEL_HEIGHT, ui->screen.height));
    Rect room = ui_panel(ui, frame, title_of(panel).text), foot = cut_bottom(&room, ROW_HEIGHT, 16);
    if (panel->has_shift) {
        crew_list_refresh(&panel->crew, house,
                          panel->standing.applicant ? LOBBY_ROLL_SECONDS : ROLL_SECONDS);
        run_tabs(panel, ui, (Rect){room.x, frame.y + PANEL_PADDING, room.width, TAB_HEIGHT});
    }
    self->typed_into = false;
    if (!panel->has_shift)
        self->typed_into =
            character_run(&panel->sheet, house, rect_centred(room, 320, room.height), 0);
    else if (panel->tab == TAB_OVERVIEW)
        overview_run(&panel->scrolled, &panel->standing, house, room);
    else if (panel->tab == TAB_CHARACTER)
        self->typed_into = job_board_run(&panel->board, &panel->sheet, &panel->crew,
                                         &panel->standing, house, room);
    else
        crew_list_run(&panel->crew, house, room);
    bool closed = run_foot(panel, house, foot);
    return panel->shown = !is_closed_by_key(panel, house->display) && !closed;
}

static void release(Module *self) {
    ShiftPanel *panel = (ShiftPanel *)self;
    character_free(&panel->sheet);
    crew_list_free(&panel->crew);
}

Module *shift_panel_create(void) {
    ShiftPanel *panel = NEW(ShiftPanel);
    panel->module = (Module){.hear = hear,
                             .press = press,
                             .update = update,
                             .run = run,
                             .release = release,
                             .panel = "shift"};
    return &panel->module;
}
