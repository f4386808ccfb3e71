// server/admin_socket.h: the console of a running server, for its own user on its own machine.
// Each line that is sent to HOME.sock is answered by one of JSON, or an empty one for no command.
#pragma once
#include "server/server.h"

typedef struct AdminSocket AdminSocket;

// Its lines run while the network is pumped, which must be between ticks.
AdminSocket *admin_socket_open(Server *server, Network *network, const char *home, Error *error);
void admin_socket_close(AdminSocket *admin);

// Hands the lines of standard input to the server of that home, and prints its answers. It fails
// if that cannot be reached; `all_ok` says whether every command succeeded.
bool admin_socket_talk(const char *home, bool json, bool *all_ok, Error *error);
