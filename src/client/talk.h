// client/talk.h: the chat and the drop-down console.
#pragma once
#include "client/connection.h"
#include "client/window.h"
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
    double drop;     // how far down the console has come, from 0 to 1
} Talk;

void talk_start(Talk *talk);
void talk_free(Talk *talk);
// Returns whether the event was for the chat or the console.
bool talk_event(Talk *talk, const WindowEvent *event, Connection *connection);
// Takes in the lines that the connection has heard.
void talk_update(Talk *talk, Connection *connection, double seconds);
void talk_draw(Talk *talk, Canvas *canvas, Rect screen, double now);
