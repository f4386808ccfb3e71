// console/console.h: the verbs, for the terminal, the server and the console in the game.
#pragma once
#include "store/save.h"

enum { CONSOLE_LINE_LIMIT = 65536 };
#define MUTED_WORDS "You are muted: that line was not sent."

typedef struct Console {
    Sim *sim;                        // the world that verbs are about, until `world` changes it
    Save *save;                      // or NULL
    struct Server *server;           // or NULL
    struct Peer *peer;               // the client that is typing, or NULL
    const struct Verb *const *verbs; // its lists, if there are more than the usual ones
    EntityId player;                 // who is typing, or 0 at a terminal
    bool admin;                      // others may only use the verbs that every player may
    bool moderator;                  // may use those that are for moderators too
    bool muted;                      // may not use say
    bool live;                       // players are waiting, so no verb may take long
    bool quit;                       // set by the verb
    // Is told of each line that held a command, once it has run. It may be NULL.
    void (*ran)(const struct Console *console, Slice line, bool ok);
} Console;

// Runs one line. The result has "ok", and "error" if that is false, in which case nothing changed.
// It is NULL for a line that holds no command. Release it with json_object_put.
Json *console_run(Console *console, Slice line);

static inline bool console_succeeded(const Json *result) {
    return json_object_get_boolean(json_get(result, "ok"));
}

// Appends a result in words, as whole lines.
void console_describe(const Json *result, Buffer *out);
// Appends what the last word of a line could be, and returns what can be added to the line for
// certain. The caller frees it.
char *console_complete(const Content *content, Slice line, Strings *words);
