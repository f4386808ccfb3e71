#include "client/staff/board.h"

#include <stdarg.h>
#include <stdio.h>

#define REFRESH_SECONDS 1.0
// More than any server has, so that one which never says "afresh" cannot fill the memory.
enum { LIST_LIMIT = 10000, LINE_BYTES_LIMIT = 8192 };

static void clear_lists(Board *board) {
    VEC_EACH (line, &board->lines)
        free(line->text);
    board->lines.count = board->players.count = board->calls.count = 0;
}

void board_hear(Board *board, const FieldTable *type, const void *details) {
    if (type == &help_desk_fields) {
        board->desk = *(const HelpDesk *)details;
        if (board->desk.afresh)
            clear_lists(board);
    } else if (type == &attendee_fields && board->players.count < LIST_LIMIT) {
        VEC_PUSH(&board->players, *(const Attendee *)details);
    } else if (type == &open_call_fields && board->calls.count < LIST_LIMIT) {
        VEC_PUSH(&board->calls, *(const OpenCall *)details);
    } else if (type == &call_line_fields && board->lines.count < LIST_LIMIT) {
        const CallLine *line = details;
        char *text = string_format("%.*s: %.*s", SLICE_PRINT(line->name), SLICE_PRINT(line->text));
        VEC_PUSH(&board->lines,
                 (BoardLine){line->from_staff,
                             text_printable((Slice){text, MIN(strlen(text), LINE_BYTES_LIMIT)})});
        free(text);
    } else if (type == &poll_fields) {
        board->poll = *(const Poll *)details;
        board->choices.count = 0;
    } else if (type == &poll_choice_fields && board->choices.count < CHOICE_LIMIT) {
        VEC_PUSH(&board->choices, *(const PollChoice *)details);
    }
}

void board_free(Board *board) {
    clear_lists(board);
    VEC_FREE(&board->players);
    VEC_FREE(&board->calls);
    VEC_FREE(&board->lines);
    VEC_FREE(&board->choices);
}

void board_refresh(Board *board, const Playhouse *house) {
    board->until_asked -= house->seconds;
    if (board->until_asked > 0)
        return;
    board->until_asked = REFRESH_SECONDS;
    REQUEST(house->connection, Enquire, enquire, .call = board->call);
}

void board_send(Board *board, const Playhouse *house, const char *format, ...) {
    char line[LINE_BYTES_LIMIT / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    connection_send(house->connection, MESSAGE_LINE, slice_of(line));
    board->until_asked = 0;
}
