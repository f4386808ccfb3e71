#include "client/staff/pages.h"

#include "client/shift/pieces.h"

#include <stdio.h>

#define BUTTON_WIDTH 96.0F
#define LIST_ROW 32.0F
#define CALLS_HEIGHT (4 * (LIST_ROW + ROW_GAP))
#define NAMES_WIDTH 250.0F
#define LINE_GAP 6.0F

#define DIM ((TextStyle){FONT_TEXT, COLOR_DIM, 0})

static bool run_field(Pages *pages, Ui *ui, Rect rect, TextField *field, const char *hint) {
    bool entered = ui_text_field(ui, rect, field, hint);
    pages->typing |= ui_last_has_focus(ui);
    return entered;
}

// From the newest up, as many as fit.
static void draw_lines(const Board *board, Ui *ui, Rect room) {
    canvas_box(ui->canvas, room, COLOR_SLOT);
    room = rect_inset(room, 10, 8);
    for (size_t i = board->lines.count; i--;) {
        const BoardLine *line = &board->lines.items[i];
        float height = 1;
        for (Slice rest = slice_of(line->text); rest.size; height += canvas_line_height(FONT_TEXT))
            canvas_take_line(ui->canvas, FONT_TEXT, &rest, room.width);
        if (height > room.height && i + 1 < board->lines.count)
            break;
        ui_paragraph(ui, cut_bottom(&room, MIN(height, room.height), LINE_GAP), line->text,
                     (TextStyle){FONT_TEXT, line->from_staff ? COLOR_ACCENT : COLOR_TEXT, 0});
    }
}

// In quotes, so that none of it is taken for a comment.
static void run_message(Pages *pages, const Playhouse *house, Rect row, const char *verb,
                        const char *hint) {
    Ui *ui = &house->display->ui;
    Rect button = cut_right(&row, BUTTON_WIDTH, ROW_GAP);
    bool sends = run_field(pages, ui, row, pages->message, hint);
    Slice text = text_trim(text_field_text(pages->message));
    sends |= ui_button_as(ui, button, (ButtonLook){"Send", .disabled = !text.size});
    if (!sends || !text.size)
        return;
    Json *quoted = json_slice(text);
    board_send(&pages->board, house, "%s %s", verb, json_text(quoted));
    json_object_put(quoted);
    text_field_submit(pages->message);
}

void pages_help(Pages *pages, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    run_message(pages, house, cut_bottom(&room, ROW_HEIGHT, ROW_GAP), "call",
                "What happened, where, and who did it");
    pieces_paragraph(ui, &room,
                     pages->board.desk.staff
                         ? "Only the server's staff read this. Staff are on now."
                         : "Only the server's staff read this. None are on now: your call waits "
                           "for them, and their answer for you.",
                     DIM);
    cut_top(&room, ROW_GAP, 0);
    draw_lines(&pages->board, ui, room);
}

static void run_vote_calls(Board *board, const Playhouse *house, Rect room) {
    Ui *ui = &house->display->ui;
    ui_label(ui, cut_top(&room, ROW_HEIGHT, ROW_GAP),
             board->poll.may_end || board->poll.may_pick
                 ? "No vote is open. You can call one."
                 : "No vote is open, and none can be called at present.",
             DIM);
    if (ui_button_as(ui, cut_top(&room, ROW_HEIGHT, ROW_GAP),
                     (ButtonLook){"Call a vote to end the round", .faded = !board->poll.may_end}))
        board_send(board, house, "vote end");
    if (ui_button_as(ui, cut_top(&room, ROW_HEIGHT, ROW_GAP),
                     (ButtonLook){"Call a vote for the next map", .faded = !board->poll.may_pick}))
        board_send(board, house, "vote map");
}

bool pages_vote(Pages *pages, const Playhouse *house, Rect room) {
    Board *board = &pages->board;
    Ui *ui = &house->display->ui;
    if (!board->choices.count) {
        run_vote_calls(board, house, room);
        return false;
    }
    Rect top = cut_top(&room, ROW_HEIGHT, ROW_GAP);
    ui_label(ui, top, board->poll.question.bytes, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_label(ui, top, pieces_clock_until(house, board->poll.ends).text,
             (TextStyle){FONT_BOLD, COLOR_WARNING, 1});
    bool cast = false;
    for (int32_t i = 0; i < (int32_t)board->choices.count; i++) {
        const PollChoice *choice = &board->choices.items[i];
        bool own = board->poll.chosen == i + 1;
        char note[48];
        snprintf(note, sizeof note, "%s%d vote%s", own ? "✓ yours   ·   " : "", choice->votes,
                 choice->votes == 1 ? "" : "s");
        if (ui_button_as(ui, cut_top(&room, ROW_HEIGHT, ROW_GAP),
                         (ButtonLook){choice->title.bytes, note, .lit = own})) {
            board_send(board, house, "vote %d", i + 1);
            cast = true;
        }
    }
    if (board->desk.is_staff && ui_button(ui, cut_bottom(&room, ROW_HEIGHT, 0), "Call it off"))
        board_send(board, house, "vote cancel");
    return cast;
}

// An answer that was begun for one caller must not go to another.
static void turn_to(Pages *pages, const OpenCall *call) {
    if (call->number != pages->board.call)
        text_field_set(pages->message, "");
    pages->board.call = call->number;
    pages->board.until_asked = 0;
}

static const OpenCall *pick_call(Pages *pages) {
    const Board *board = &pages->board;
    VEC_EACH (call, &board->calls)
        if (call->number == board->call)
            return call;
    if (!board->calls.count)
        return NULL;
    turn_to(pages, board->calls.items);
    return board->calls.items;
}

// Cuts one of so many equal buttons off a row.
static Rect share_of(Rect *row, int left) {
    return cut_left(row, (row->width - ROW_GAP * (float)(left - 1)) / (float)left, ROW_GAP);
}

// Returns whether it was one that changes what they see.
static bool run_aids(Board *board, const Playhouse *house, Rect row, const Text *key) {
    static const struct {
        const char *label, *verb;
    } aids[] = {{"Watch", "watch"}, {"Go to", "goto"}, {"Bring", "bring"}, {"Heal", "revive"}};
    bool moves = false;
    for (int i = 0; i < (int)COUNT_OF(aids); i++) {
        if (ui_button(&house->display->ui, share_of(&row, (int)COUNT_OF(aids) - i),
                      aids[i].label)) {
            board_send(board, house, "%s %s", aids[i].verb, key->bytes);
            moves = i < 2;
        }
    }
    return moves;
}

bool pages_calls(Pages *pages, const Playhouse *house, Rect room) {
    Board *board = &pages->board;
    Ui *ui = &house->display->ui;
    const OpenCall *picked = pick_call(pages);
    if (!picked) {
        ui_label(ui, cut_top(&room, ROW_HEIGHT, 0), "Nobody is waiting for help.", DIM);
        return false;
    }
    char text[sizeof(Text) + 32], note[48];
    snprintf(text, sizeof text, "reply %d", picked->number);
    Rect buttons = cut_bottom(&room, ROW_HEIGHT, ROW_GAP);
    run_message(pages, house, cut_bottom(&room, ROW_HEIGHT, ROW_GAP), text, "Your answer");
    if (ui_button(ui, cut_right(&buttons, BUTTON_WIDTH + 24, ROW_GAP), "Close call"))
        board_send(board, house, "close %d", picked->number);
    bool moves = run_aids(board, house, buttons, &picked->key);
    ListRows rows = ui_list(ui, cut_top(&room, CALLS_HEIGHT, 0), board->calls.count, LIST_ROW,
                            &pages->calls_scrolled);
    for (size_t i = rows.first; i < rows.end; i++) {
        const OpenCall *call = &board->calls.items[i];
        snprintf(text, sizeof text, "%d   %s", call->number, call->name.bytes);
        snprintf(note, sizeof note, "%s   ·   %d min", call->answered ? "answered" : "waiting",
                 call->minutes);
        if (ui_button_as(ui, list_row(rows, i), (ButtonLook){text, note, .lit = call == picked}))
            turn_to(pages, call);
    }
    draw_lines(board, ui, room);
    return moves;
}

// It takes a second press.
static bool run_grave(Pages *pages, Ui *ui, Rect rect, const char *label) {
    bool asked = pages->asked == label;
    if (!ui_button_as(ui, rect, (ButtonLook){asked ? "Sure?" : label, .lit = asked}))
        return false;
    pages->asked = asked ? NULL : label;
    return asked;
}

static void run_sanctions(Pages *pages, const Playhouse *house, Rect room, const Text *key) {
    static const char *const terms[] = {"10 minutes", "1 hour", "1 day", "1 week", "forever", NULL};
    static const char kick[] = "Kick", ban[] = "Ban";
    Ui *ui = &house->display->ui;
    run_field(pages, ui, cut_top(&room, ROW_HEIGHT, ROW_GAP), pages->reason, "The reason");
    ui_choice(ui, cut_top(&room, ROW_HEIGHT, ROW_GAP), terms, &pages->term);
    Rect row = cut_top(&room, ROW_HEIGHT, ROW_GAP);
    Slice reason = text_field_text(pages->reason);
    const char *term = terms[pages->term];
    if (ui_button(ui, share_of(&row, 2), "Mute"))
        board_send(&pages->board, house, "mute %s %s %.*s", key->bytes, term, SLICE_PRINT(reason));
    if (ui_button(ui, row, "Unmute"))
        board_send(&pages->board, house, "unmute %s", key->bytes);
    row = cut_top(&room, ROW_HEIGHT, ROW_GAP);
    if (run_grave(pages, ui, share_of(&row, 2), kick))
        board_send(&pages->board, house, "kick %s %.*s", key->bytes, SLICE_PRINT(reason));
    if (run_grave(pages, ui, row, ban))
        board_send(&pages->board, house, "ban %s %s %.*s", key->bytes, term, SLICE_PRINT(reason));
}

static bool run_player(Pages *pages, const Playhouse *house, Rect room, const Attendee *player) {
    Ui *ui = &house->display->ui;
    char key[32];
    snprintf(key, sizeof key, "%.12s", player->key.bytes);
    Rect top = cut_top(&room, LIST_ROW, 0);
    ui_label(ui, cut_right(&top, 100, 0), key, (TextStyle){FONT_SMALL, COLOR_DIM, 1});
    ui_label(ui, top, player->name.bytes, (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    ui_paragraph(ui, cut_top(&room, 2 * canvas_line_height(FONT_TEXT) + 1, ROW_GAP),
                 player->note.bytes, DIM);
    // The host's own player has no key that a verb could name.
    Text who = player->key;
    if (strlen(who.bytes) < sizeof key)
        snprintf(who.bytes, sizeof who.bytes, "\"%.200s\"", player->name.bytes);
    bool moves = run_aids(&pages->board, house, cut_top(&room, ROW_HEIGHT, 3 * ROW_GAP), &who);
    run_sanctions(pages, house, room, &who);
    return moves;
}

static void run_names(Pages *pages, Ui *ui, Rect room) {
    const Board *board = &pages->board;
    search_run(&pages->search, ui, cut_top(&room, ROW_HEIGHT, ROW_GAP), "Search");
    pages->typing |= ui_last_has_focus(ui);
    VEC(const Attendee *) shown = {0};
    VEC_EACH (player, &board->players)
        if (search_finds(&pages->search, player->name.bytes))
            VEC_PUSH(&shown, player);
    ListRows rows = ui_list(ui, room, shown.count, LIST_ROW, &pages->players_scrolled);
    for (size_t i = rows.first; i < rows.end && i < shown.count; i++) {
        const Attendee *player = shown.items[i];
        bool lit = strcmp(player->key.bytes, pages->player.bytes) == 0;
        if (ui_button_as(ui, list_row(rows, i), (ButtonLook){player->name.bytes, "", .lit = lit})) {
            pages->player = player->key;
            pages->asked = NULL;
        }
    }
    VEC_FREE(&shown);
}

bool pages_players(Pages *pages, const Playhouse *house, Rect room) {
    static const char end[] = "End the round";
    Board *board = &pages->board;
    Ui *ui = &house->display->ui;
    Rect row = cut_bottom(&room, ROW_HEIGHT, 2 * ROW_GAP);
    run_names(pages, ui, cut_left(&room, NAMES_WIDTH, 2 * ROW_GAP));
    const Attendee *picked = NULL;
    VEC_EACH (player, &board->players)
        picked = strcmp(player->key.bytes, pages->player.bytes) == 0 ? player : picked;
    if (!picked)
        ui_label(ui, cut_top(&room, ROW_HEIGHT, 0), "Pick a player.", DIM);
    bool moves = picked && run_player(pages, house, room, picked);
    if (ui_button(ui, share_of(&row, 2),
                  board->desk.watching ? "Back to your body" : "Watch unseen")) {
        board_send(board, house, "%s", board->desk.watching ? "unwatch" : "watch");
        moves = true;
    }
    if (run_grave(pages, ui, row, end))
        board_send(board, house, "round end");
    return moves;
}
