// support/callers.h: a party whose server has a config file, and clients that send just what a
// test tells them to.
#pragma once
#include "server/config.h"
#include "support/party.h"

enum { CALLER_LIMIT = 48 };

typedef struct {
    Link *link;   // NULL once it has hung up
    Buffer heard; // a line for each message that holds words, as in "notice: Too fast"
    EntityId body;
    bool ended;
} Caller;

typedef struct {
    Party *party;
    Options options;
    Config config;
    const char *home;
    Caller callers[CALLER_LIMIT];
    int caller_count;
    Json *result; // of the last line at the terminal
} Venue;

// It takes over the world. `name` is its home among the scratch files, and `settings` the inside
// of its config file, to which a section that turns the status port off is added.
Venue *venue_start(Scenario world, const char *name, const char *settings, ...) PRINTF_LIKE(3, 4);
// Replaces the server by another with the same files, worlds and port.
void venue_restart(Venue *venue);
void venue_end(Venue *venue);
// Rewrites the config file, and waits until the server has looked at it.
void venue_configure(Venue *venue, const char *settings, ...) PRINTF_LIKE(2, 3);
void venue_wait(Venue *venue, int ticks);
// Runs a line at the terminal, and gives the result as JSON, which holds until the next.
const char *venue_run(Venue *venue, const char *format, ...) PRINTF_LIKE(2, 3);

// The fingerprint of the key of whoever is called that.
Fingerprint caller_key(const char *name);
// One that has said nothing yet.
Caller *caller_dial(Venue *venue, const char *name);
// Returns once it has been welcomed or refused.
Caller *caller_join(Venue *venue, const char *name, const char *password);
void caller_hang_up(Venue *venue, Caller *caller);
void caller_send(Caller *caller, Message message);
void caller_request(Caller *caller, const CommandType *type, const void *arguments);
// Sends a console line, and gives all that it hears in answer.
const char *caller_run(Venue *venue, Caller *caller, const char *format, ...) PRINTF_LIKE(3, 4);
void caller_forget(Caller *caller);
// How often that is in what it has heard.
int caller_count(const Caller *caller, const char *part);
