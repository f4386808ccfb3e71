// premises.h: all that a server needs, in a folder that is thrown away.
#pragma once
#include "bench.h"
#include "server/server.h"

typedef struct {
    char *folder, *save;
    Network *network;
    SSL_CTX *identity;
    Host host;
    ServerSetup setup;
} Premises;

// It listens only if the options say where. Close it even if this fails.
bool premises_open(Premises *premises, const Options *options, Error *error);
void premises_close(Premises *premises);
