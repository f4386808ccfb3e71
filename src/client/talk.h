// client/talk.h: the chat and the drop-down console.
#pragma once
#include "client/connection.h"
#include "client/settings.h"
#include "client/voice/dial.h"
#include "ui/log_view.h"
#include "ui/text_field.h"

typedef struct {
    LogView log;
    TextField *field;
} Channel;

typedef struct {
    Channel chat, console;
    Channel *open;   // the one being typed into, or NULL
    bool skips_text; // the key that opened it is about to arrive as text too
    Dial dial;
    double drop; // how far down the console has come, from 0 to 1
} Talk;

void talk_start(Talk *talk);
void talk_free(Talk *talk);
// Opens the chat or the console if the action is for that. Returns whether one is open.
bool talk_begin(Talk *talk, Action action, const Connection *connection);
// Returns whether the event was for the chat or the console. `action` is what its button is bound
// to.
bool talk_event(Talk *talk, const InputEvent *event, Action action, Connection *connection);
// Takes in the lines that the connection has heard, and moves the console on by that long.
void talk_update(Talk *talk, Connection *connection, double seconds);
void talk_draw(Talk *talk, Canvas *canvas, Rect screen, double now);
