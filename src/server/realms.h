// server/realms.h: tells each client what happens in the world that it is in.
#pragma once
#include "server/peer.h"

typedef struct Realms Realms;

// It follows every world of that save, and any that joins it. With `logs`, so does the log.
Realms *realms_create(Sim *first, const Peers *peers, bool logs);
void realms_destroy(Realms *realms);
// Sends everyone the tick that has just passed.
void realms_serve(Realms *realms);
