// support/roamer.h: a real client of servers in other processes, which goes where it is sent and
// comes back when it is dropped.
#pragma once
#include "client/joining/entrance.h"
#include "support/support.h"

typedef struct {
    Entrance entrance;
    Address home; // where it tries after anything but a transfer
    char name[32];
    Connection *connection; // or NULL
    double next_try;
    int transfers;
    Error trouble; // why its last connection ended
} Roamer;

// The name stands for its key too. It must not be moved afterwards.
void roamer_start(Roamer *roamer, Network *network, const char *name, const char *address);
void roamer_end(Roamer *roamer);
// Hangs up, and goes to that address next.
void roamer_redial(Roamer *roamer, const char *address);
// Returns whether it is in a world.
bool roamer_update(Roamer *roamer);
