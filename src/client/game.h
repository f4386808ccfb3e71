// client/game.h: one player's game in a window, frame by frame.
#pragma once
#include "client/hud.h"
#include "client/steering.h"
#include "client/talk.h"
#include "server/server.h"

// It borrows all of these but the link.
typedef struct {
    const Content *content;
    Network *network;
    Link *link;
    Server *server; // the one in this process, which the game then ticks; or NULL
    const char *name;
    WindowSetup window;
} GameSetup;

typedef struct {
    GameSetup setup;
    Connection *connection;
    Display *display;
    View *view;
    Rect screen;
    Steering steering;
    Talk talk;
    bool piloted; // the caller sets the connection's controls, and the keys do not
    bool knows_torch, in_menu, debugging, quitting, ended;
    Error trouble; // why it ended
    double started, last_frame, next_tick;
    FrameTimes times, counting;
    uint32_t counted_frames;
} Game;

// Joins, and only then opens the window.
Game *game_start(GameSetup setup, Error *error);
void game_destroy(Game *game);
// Returns false when the player has quit.
bool game_frame(Game *game);
