// server/server.h: runs the worlds of a save for the clients connected to them.
#pragma once
#include "net/listener.h"
#include "server/host.h"
#include "server/peer.h"

// It borrows all of these.
typedef struct {
    Sim *sim;           // the first
    Save *save;         // or NULL
    Listener *listener; // or NULL, to play alone
    int max_players;
    Host *host; // that opened the worlds; or NULL
    // What the names of the server's own files begin with, as in HOME.log; or NULL to keep none.
    const char *home;
} ServerSetup;

struct Config;

// Its services have their default values.
Server *server_create(ServerSetup setup);
// A dedicated one, which borrows its config.
Server *server_create_configured(ServerSetup setup, struct Config *config);
// Says goodbye to everyone, and lets their bodies leave. It does not save.
void server_destroy(Server *server, Network *network);

const ServerSetup *server_setup(const Server *server);
// NULL unless it is dedicated.
struct Config *server_config(const Server *server);
// Nobody who is playing is put out by it.
void server_set_max_players(Server *server, int max_players);
// Those that have joined have an entity.
const Peers *server_peers(const Server *server);
const struct Services *server_services(const Server *server);
const Limits *server_limits(const Server *server);
// For that player; or, with NULL, for the server's own terminal.
Console server_console(Server *server, Peer *peer);
// The player who is here under that name, which may be in double quotes or the start of their key.
Peer *server_require_peer(Server *server, Slice name, Error *error);
// The same for a name that other words may follow. It takes the name off them.
Peer *server_take_peer(Server *server, Slice *words, Error *error);
// Hears a client that has not joined, and lets it in once every service passes its hello. A service
// that has put one off may hand it in again. A failure is for server_drop.
bool server_hear_stranger(Server *server, Peer *peer, const Message *message, Error *error);
// Tells the client why, and lets its body leave.
void server_drop(Server *server, Peer *peer, const char *reason);

// From now on, it reloads the host's packs for everyone whenever one of their files is saved.
void server_watch_packs(Server *server, Host *host);
// A link for the player in the server's own process, who is its admin.
Link *server_connect_local(Server *server, Network *network);
// Hears the clients, moves the worlds on by one tick, and tells them.
void server_tick(Server *server);
void server_ask_to_quit(Server *server);
// By that, or by the verb quit of the player in its own process.
bool server_asked_to_quit(const Server *server);
// The most that is waiting to be sent to any one client.
size_t server_largest_backlog(const Server *server);
size_t server_player_count(const Server *server);

// Both are since it started.
typedef struct {
    uint32_t ticks;
    uint64_t joins, refusals;
} ServerCounts;
ServerCounts server_counts(const Server *server);
Traffic server_traffic(const Server *server);
