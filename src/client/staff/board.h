// client/staff/board.h: what the server has told a player of calls, players and votes.
#pragma once
#include "client/modules.h"
#include "rules/staff/staff.h"

typedef struct {
    bool from_staff;
    char *text; // with its writer's name
} BoardLine;

typedef struct {
    HelpDesk desk;
    VEC(Attendee) players;
    VEC(OpenCall) calls;
    int32_t call; // whose lines staff are reading, or 0
    VEC(BoardLine) lines;
    Poll poll;
    VEC(PollChoice) choices;
    double until_asked; // seconds
} Board;

void board_hear(Board *board, const FieldTable *type, const void *details);
void board_free(Board *board);
// Asks the server afresh now and then.
void board_refresh(Board *board, const Playhouse *house);
// Runs a verb on the server, whose answer shows in the chat, and soon asks what came of it.
void board_send(Board *board, const Playhouse *house, const char *format, ...) PRINTF_LIKE(3, 4);
