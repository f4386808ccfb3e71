// support/desk.h: a screen and a keyboard of its own for one real window, on Xvfb.
#pragma once
#include "support/program.h"

typedef struct {
    Program *server;
    char display[32]; // "DISPLAY=:N"
    const char *frame_file;
} Desk;

Desk desk_open(const char *name);
void desk_close(Desk *desk);
// Starts a program on it, and waits until its window is there.
Program *desk_start(const Desk *desk, const char *const *arguments);
// Runs xdotool with these arguments.
void desk_do(const Desk *desk, const char *const *arguments);
// Types the text and presses Enter.
void desk_enter(const Desk *desk, const char *text);
// What is on the screen. Free its pixels.
Image desk_look(const Desk *desk);
// Keeps that in the build folder as tests/pictures/NAME.png, for people to look at.
void desk_keep(const Desk *desk, const char *name);
