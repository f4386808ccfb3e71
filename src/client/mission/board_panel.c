#include "client/mission/panels.h"
#include "rules/missions/missions.h"

#include <stdio.h>

enum { SORTIES_SHOWN = 2 };

typedef struct {
    Module module;
    VEC(NameId) listed;
    size_t scrolled;
    NameId chosen;
} BoardPanel;

static MissionState state_of(const Connection *connection, NameId mission) {
    const MissionNews *news = NULL;
    for (size_t i = 0; (news = connection_brief(connection, &mission_news_fields, i)); i++)
        if (news->mission == mission)
            return (MissionState)news->state;
    return MISSION_LOCKED;
}

// At first, the one to do next is chosen.
static void list_missions(BoardPanel *panel, const Connection *connection) {
    panel->listed.count = 0;
    for (NameId id = 0; (id = mission_after(connection->sim->content, id));) {
        VEC_PUSH(&panel->listed, id);
        MissionState state = state_of(connection, id);
        if (!panel->chosen && (state == MISSION_OPEN || state == MISSION_BEGUN))
            panel->chosen = id;
    }
    if (!panel->chosen && panel->listed.count)
        panel->chosen = panel->listed.items[0];
}

static void set_out(const BoardPanel *panel, const Playhouse *house, NameId mission,
                    EntityId craft) {
    REQUEST(house->connection, Embark, embark, .board = panel->module.terminal, .mission = mission,
            .craft = craft);
}

static void run_row(BoardPanel *panel, const Playhouse *house, Rect row, NameId id) {
    static const char *const notes[] = {"locked", "new", "begun", "✓ won"};
    Ui *ui = &house->display->ui;
    MissionState state = state_of(house->connection, id);
    bool chosen = id == panel->chosen;
    bool worked =
        ui_button_as(ui, row,
                     (ButtonLook){house->connection->sim->content->missions[id].title.bytes,
                                  notes[state], .lit = chosen, .faded = state == MISSION_LOCKED});
    bool focused = ui_last_has_focus(ui) && !ui->pointing;
    if (worked || focused)
        panel->chosen = id;
    if (worked && (focused || (chosen && ui->doubled)))
        set_out(panel, house, id, 0);
}

static void draw_lock(const Playhouse *house, Rect rest, const Mission *mission) {
    const Content *content = house->connection->sim->content;
    char text[sizeof(Text) + 32] = "There is nothing to say about it yet.";
    for (uint32_t i = mission->after.count; i--;)
        if (state_of(house->connection, mission->after.items[i]) != MISSION_WON)
            snprintf(text, sizeof text, "First win %s.",
                     content->missions[mission->after.items[i]].title.bytes);
    ui_paragraph(&house->display->ui, rest, text, (TextStyle){FONT_TEXT, COLOR_DIM, 0});
}

static void draw_mission(const Playhouse *house, Rect rest, NameId id) {
    Ui *ui = &house->display->ui;
    const Mission *mission = &house->connection->sim->content->missions[id];
    MissionState state = state_of(house->connection, id);
    ui_label(ui, cut_top(&rest, MISSION_LINE + 4, ROW_GAP), mission->title.bytes,
             (TextStyle){FONT_BOLD, COLOR_ACCENT, 0});
    if (state == MISSION_LOCKED) {
        draw_lock(house, rest, mission);
        return;
    }
    ui_paragraph(ui, cut_top(&rest, 4 * MISSION_LINE, 0), mission->brief.bytes,
                 (TextStyle){FONT_TEXT, COLOR_TEXT, 0});
    ui_label(ui, cut_top(&rest, MISSION_LINE, 0), mission->advice.bytes[0] ? "Advice" : "",
             (TextStyle){FONT_BOLD, COLOR_DIM, 0});
    ui_paragraph(ui, cut_top(&rest, 2 * MISSION_LINE + ROW_GAP, 0), mission->advice.bytes,
                 (TextStyle){FONT_SMALL, COLOR_TEXT, 0});
    char pay[32];
    snprintf(pay, sizeof pay, state == MISSION_WON ? "Paid %d" : "Pays %d", mission->pays);
    ui_label(ui, cut_top(&rest, MISSION_LINE, 0), mission->pays ? pay : "",
             (TextStyle){FONT_BOLD, COLOR_GOOD, 0});
    for (uint32_t i = 0; i < mission->prizes.count && rest.height > MISSION_LINE; i++)
        mission_draw_item(house, &rest, mission->prizes.items[i]);
}

static void run_sorties(const BoardPanel *panel, const Playhouse *house, Rect *rest) {
    const Sortie *sortie = NULL;
    for (size_t i = 0;
         i < SORTIES_SHOWN && (sortie = connection_brief(house->connection, &sortie_fields, i));
         i++) {
        char label[sizeof(Text) + 16];
        snprintf(label, sizeof label, "Crew for %s", sortie->pilot.bytes);
        if (ui_button_as(
                &house->display->ui, cut_bottom(rest, ROW_HEIGHT, 4),
                (ButtonLook){label,
                             house->connection->sim->content->missions[sortie->mission].title.bytes,
                             .lit = false}))
            set_out(panel, house, 0, sortie->craft);
    }
}

static bool run(Module *self, const Playhouse *house) {
    BoardPanel *panel = (BoardPanel *)self;
    Ui *ui = &house->display->ui;
    list_missions(panel, house->connection);
    Rect whole = rect_centred(ui->screen, 880, 540), inside = ui_panel(ui, whole, "Missions"),
         foot = cut_bottom(&inside, ROW_HEIGHT, 12), list = cut_left(&inside, 360, 2 * MISSION_GAP);
    mission_draw_tallies(house, (Rect){list.x, whole.y + 12, inside.x + inside.width - list.x, 44});
    MissionState state = state_of(house->connection, panel->chosen);
    bool closed = false;
    if (ui_button_as(ui, cut_right(&foot, inside.width - 110 - ROW_GAP, ROW_GAP),
                     (ButtonLook){state == MISSION_BEGUN ? "Dive to the last checkpoint"
                                  : state == MISSION_WON ? "Dive again"
                                                         : "Dive",
                                  .disabled = state == MISSION_LOCKED}))
        set_out(panel, house, panel->chosen, 0);
    closed = ui_button(ui, cut_right(&foot, 110, ROW_GAP), "Close");
    ListRows rows = ui_list(ui, list, panel->listed.count, 42, &panel->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        run_row(panel, house, list_row(rows, i), panel->listed.items[i]);
    run_sorties(panel, house, &inside);
    if (panel->chosen)
        draw_mission(house, inside, panel->chosen);
    closed |= ui_take_key(ui, KEY_ESCAPE);
    panel->chosen = closed ? 0 : panel->chosen;
    return !closed;
}

static void release(Module *self) {
    VEC_FREE(&((BoardPanel *)self)->listed);
}

Module *board_panel_create(void) {
    BoardPanel *panel = NEW(BoardPanel);
    panel->module = (Module){.run = run, .release = release, .panel = BOARD_PANEL};
    return &panel->module;
}
