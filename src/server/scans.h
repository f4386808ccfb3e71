// server/scans.h: tells a player who holds a scanner what it reads where they look.
#pragma once
#include "net/link.h"

// All zeros is ready for use.
typedef struct {
    Buffer messages;
    uint64_t told; // the hash of the readings that were last sent, or 0 for none
} Scans;

void scans_free(Scans *scans);
// Once a tick. It reads a few times a second, and sends the readings if any has changed.
void scans_serve(Scans *scans, Sim *sim, EntityRef player, Link *link);
