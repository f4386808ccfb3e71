// client/staff/pages.h: the pages of the panel for calls, votes and staff.
#pragma once
#include "client/staff/board.h"
#include "ui/search.h"

typedef struct {
    Board board;
    TextField *message, *reason;
    Search search;
    size_t calls_scrolled, players_scrolled;
    size_t term;       // of a mute or a ban
    Text player;       // the key of the one who is picked
    const char *asked; // the label of the grave button that has been pressed once, or NULL
    bool typing;       // a field has the focus
} Pages;

// A player's own call.
void pages_help(Pages *pages, const Playhouse *house, Rect room);
// Returns whether a vote was cast.
bool pages_vote(Pages *pages, const Playhouse *house, Rect room);
// These two are the staff's. They return whether the panel should get out of the way.
bool pages_calls(Pages *pages, const Playhouse *house, Rect room);
bool pages_players(Pages *pages, const Playhouse *house, Rect room);
