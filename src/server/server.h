// server/server.h: runs the worlds of a save for the clients connected to them.
#pragma once
#include "net/tls.h"
#include "server/host.h"

typedef struct Server Server;

// It borrows all of these.
typedef struct {
    Sim *sim;           // the first
    Save *save;         // or NULL
    Listener *listener; // or NULL, to play alone
    int max_players;
} ServerSetup;

Server *server_create(ServerSetup setup);
// Says goodbye to everyone, and lets their bodies leave. It does not save.
void server_destroy(Server *server, Network *network);

// From now on, it reloads the host's packs for everyone whenever one of their files is saved.
void server_watch_packs(Server *server, Host *host);
// A link for the player in the server's own process, who is its admin.
Link *server_connect_local(Server *server, Network *network);
// Hears the clients, moves the worlds on by one tick, and tells them.
void server_tick(Server *server);
// Whether that player has used the verb quit.
bool server_asked_to_quit(const Server *server);
// The most that is waiting to be sent to any one client.
size_t server_largest_backlog(const Server *server);
