// server/settings.h: the config file's own section, and the service that reloads the file.
#pragma once
#include "server/config.h"

#define SERVER_SETTINGS_FIELDS(X, S)                                                          \
    X(S, TEXT, listen,                                                                        \
      "Where players connect; 0.0.0.0:26713 lets other machines in. It needs a restart, and " \
      "--listen wins",                                                                        \
      PLAIN)                                                                                  \
    X(S, INT, max_players, "How many may play at once; --max-players wins", RANGE(1, 10000))
DECLARE_FIELDS(ServerSettings, server_settings, SERVER_SETTINGS_FIELDS);

extern const ServiceType settings_service;

// From the command line, or else from the file.
const char *settings_listen(const Config *config);
int settings_max_players(const Config *config);
// Reads the file again, and logs what came of it.
void settings_reload(Server *server);
// For a verb that needs the file.
Config *settings_require_config(const Server *server, Error *error);
