// The panel for calls, votes and staff, and the lines of the HUD that go with them.
#include "client/modules.h"

#include "client/hud.h"
#include "client/shift/pieces.h"
#include "client/staff/pages.h"
#include "sim/players.h"

#include <stdio.h>

// It keeps to the right, so that the chat shows the server's answers beside it.
#define PANEL_WIDTH 680.0F
#define PANEL_HEIGHT 580.0F
#define TAB_HEIGHT 32.0F
#define TAB_WIDTH 104.0F
enum { REASON_LENGTH = 200 };

typedef enum { TAB_HELP, TAB_CALLS, TAB_PLAYERS, TAB_VOTE, TAB_COUNT } Tab;

typedef struct {
    Module module;
    Pages pages;
    Tab tab;
    bool asked;       // it has, once, since the player was welcomed
    bool for_ballot;  // it opened by itself, and closes with a vote
    uint64_t offered; // the end of the last vote for which it did
    bool key_held;
} StaffPanel;

static bool has_tab(const Board *board, Tab tab) {
    return tab == TAB_VOTE || (tab != TAB_HELP) == board->desk.is_staff;
}

static bool awaits_ballot(const Board *board) {
    return board->choices.count && !board->poll.chosen;
}

static void show(StaffPanel *panel, const Playhouse *house, bool for_ballot) {
    Board *board = &panel->pages.board;
    panel->tab = awaits_ballot(board)    ? TAB_VOTE
                 : !board->desk.is_staff ? TAB_HELP
                 : board->desk.calls     ? TAB_CALLS
                                         : TAB_PLAYERS;
    panel->module.open = panel->key_held = true;
    panel->for_ballot = for_ballot;
    panel->pages.asked = NULL;
    board->until_asked = 0;
    ui_reset(&house->display->ui);
}

static bool press(Module *self, const Playhouse *house, const InputEvent *event, Action action) {
    if (action == ACTION_STAFF && !event->repeated)
        show((StaffPanel *)self, house, false);
    return action == ACTION_STAFF;
}

static void hear(Module *self, const Playhouse *house, const FieldTable *type,
                 const void *details) {
    (void)house;
    board_hear(&((StaffPanel *)self)->pages.board, type, details);
}

// The summary's own panel would hide a vote, so this one comes before it.
static void update(Module *self, const Playhouse *house, Viewpoint *viewpoint) {
    (void)viewpoint;
    StaffPanel *panel = (StaffPanel *)self;
    Board *board = &panel->pages.board;
    if (!panel->asked || self->open)
        board_refresh(board, house);
    panel->asked = true;
    const Standing *standing = connection_brief(house->connection, &standing_fields, 0);
    if (awaits_ballot(board) && panel->offered != board->poll.ends && !self->open && standing &&
        standing->phase == PHASE_SUMMARY) {
        panel->offered = board->poll.ends;
        show(panel, house, true);
    }
}

static void draw_line(const Playhouse *house, float *y, Pixel color, const char *text) {
    char line[2 * sizeof(Text)];
    Ui *ui = &house->display->ui;
    snprintf(line, sizeof line, "%s   ·   [%s]", text,
             display_key(house->display, ACTION_STAFF).text);
    ui_plate(ui, ui->screen.width - HUD_MARGIN, *y, line, (TextStyle){FONT_BOLD, color, 1});
    *y += HUD_LINE;
}

static void draw(Module *self, const Playhouse *house) {
    const Board *board = &((StaffPanel *)self)->pages.board;
    float y = house->display->ui.screen.height / 4;
    char text[sizeof(Text) + 80];
    if (board->choices.count) {
        snprintf(text, sizeof text, "%s: %s  %s", board->poll.chosen ? "Voted" : "Vote",
                 board->poll.question.bytes, pieces_clock_until(house, board->poll.ends).text);
        draw_line(house, &y, board->poll.chosen ? COLOR_DIM : COLOR_WARNING, text);
    }
    if (board->desk.calls) {
        snprintf(text, sizeof text, "%d open call%s for help", board->desk.calls,
                 board->desk.calls == 1 ? "" : "s");
        draw_line(house, &y, COLOR_WARNING, text);
    }
    if (board->desk.watching && connection_bodiless(house->connection))
        draw_line(house, &y, COLOR_ACCENT, "You are watching unseen");
}

// Returns whether the panel is to close.
static bool run_page(StaffPanel *panel, const Playhouse *house, Rect room) {
    Pages *pages = &panel->pages;
    if (panel->tab == TAB_CALLS)
        return pages_calls(pages, house, room);
    if (panel->tab == TAB_PLAYERS)
        return pages_players(pages, house, room);
    if (panel->tab == TAB_VOTE)
        return (pages_vote(pages, house, room) || !pages->board.choices.count) && panel->for_ballot;
    pages_help(pages, house, room);
    return false;
}

// Returns whether it was closed.
static bool run_tabs(StaffPanel *panel, Ui *ui, Rect row) {
    static const char *const titles[TAB_COUNT] = {"Help", "Calls", "Players", "Vote"};
    bool closed = ui_button(ui, cut_right(&row, TAB_WIDTH, 3 * ROW_GAP), "Close");
    for (Tab tab = TAB_COUNT; tab--;) {
        if (has_tab(&panel->pages.board, tab) &&
            ui_button_as(ui, cut_right(&row, TAB_WIDTH, ROW_GAP),
                         (ButtonLook){titles[tab], .lit = panel->tab == tab})) {
            panel->tab = tab;
            panel->for_ballot = false;
            panel->pages.asked = NULL;
        }
    }
    return closed;
}

static bool run(Module *self, const Playhouse *house) {
    StaffPanel *panel = (StaffPanel *)self;
    const Board *board = &panel->pages.board;
    Ui *ui = &house->display->ui;
    Rect room = rect_inset(ui->screen, ROW_GAP, 0);
    Rect frame = rect_centred(cut_right(&room, MIN(PANEL_WIDTH, room.width), 0),
                              MIN(PANEL_WIDTH, ui->screen.width - 2 * ROW_GAP),
                              MIN(PANEL_HEIGHT, ui->screen.height));
    if (!has_tab(board, panel->tab))
        panel->tab = board->desk.is_staff ? TAB_PLAYERS : TAB_HELP;
    room = ui_panel(ui, frame, board->desk.is_staff ? "Staff" : "Help and votes");
    panel->pages.typing = false;
    bool closed = run_page(panel, house, room);
    closed |= run_tabs(panel, ui, (Rect){room.x, frame.y + PANEL_PADDING, room.width, TAB_HEIGHT});
    self->typed_into = panel->pages.typing;
    bool was_held = panel->key_held;
    panel->key_held = display_holds(house->display, ACTION_STAFF);
    closed |= ui_take_key(ui, KEY_ESCAPE) || (panel->key_held && !was_held && !self->typed_into);
    if (closed)
        ui_reset(ui);
    return !closed;
}

static void release(Module *self) {
    Pages *pages = &((StaffPanel *)self)->pages;
    board_free(&pages->board);
    text_field_destroy(pages->message);
    search_free(&pages->search);
    text_field_destroy(pages->reason);
}

void staff_modules_add(Modules *modules) {
    StaffPanel *panel = NEW(StaffPanel);
    panel->module = (Module){.hear = hear,
                             .press = press,
                             .update = update,
                             .draw = draw,
                             .run = run,
                             .release = release};
    panel->pages = (Pages){.message = text_field_create(CHAT_LENGTH_LIMIT),
                           .reason = text_field_create(REASON_LENGTH)};
    VEC_PUSH(modules, &panel->module);
}
