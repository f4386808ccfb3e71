// server/dedicated.h: the life of a server that has no window.
#pragma once
#include "server/config.h"

// Opens the config file that the options name, or else HOME.json. Free it either way.
bool dedicated_open_config(Config *config, const Options *options, const char *home, Error *error);
// Takes the port that the config and the command line ask for.
Listener *dedicated_listen(const Config *config, Network *network, Error *error);
// Ticks until it is told to stop, and says goodbye to everyone. The caller then saves.
// `saving_to` is for the log.
void dedicated_run(ServerSetup setup, Config *config, Network *network, const char *saving_to);
