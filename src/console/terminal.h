// console/terminal.h: a console on standard input and output.
#pragma once
#include "console/console.h"

typedef struct Terminal {
    Console console;
    // Has a line run elsewhere, in place of console_run; or NULL. The console then needs no world.
    Json *(*ask)(struct Terminal *self, Slice line);
    bool json;   // one line of JSON for each command, instead of words
    bool failed; // whether any command has
    bool ended;  // whether the input has
    bool unsaved;
    Buffer typed;
} Terminal;

// Runs the commands that have been typed so far, and does not wait for more.
void terminal_poll(Terminal *terminal);
// Runs commands until the input ends, with line editing if a person is typing.
void terminal_run(Terminal *terminal);
void terminal_free(Terminal *terminal);
// Prints JSON as one line of valid UTF-8, and flushes it.
void terminal_print_json(Json *json);
