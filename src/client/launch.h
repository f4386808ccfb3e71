// client/launch.h: all that one game needs, from opening its world or reaching its server to
// saving.
#pragma once
#include "client/game.h"
#include "client/joining/entrance.h"
#include "server/host.h"

typedef struct {
    const Options *options;
    const char *name;   // the player's
    const char *join;   // the address of a server; or NULL to run one here, from these two
    const char *save;   // or NULL for the usual one for those options
    const char *listen; // where others may join; or NULL
    bool tutorial;      // the player starts it at once, as an assistant
} LaunchPlan;

WindowSetup launch_window(const Options *options);

// All zeros is ready to be opened.
typedef struct {
    atomic_bool served; // its own server is running
    char *save;
    Host host; // only its content, if the server is elsewhere
    Network *network;
    SSL_CTX *identity;
    Listener *listener;
    Server *server;
    Game *game;
    // These are for a server that is elsewhere.
    Entrance entrance;
    char *pins, *cache;
    char *rules; // that the player read on the server that sent them on
} Launch;

// It touches no window, so any thread may do it. Close it whether or not this fails. One that
// joins may be opened again, after it has failed or the player has been sent on.
bool launch_open(Launch *launch, const LaunchPlan *plan, Error *error);
// Plays until the player leaves, or for `frames` frames unless that is 0. Fails if it cannot save.
bool launch_play(Launch *launch, Display *display, int64_t frames, GameEnd *end, Error *error);
void launch_close(Launch *launch);

// The caller frees these. The first is the save that was last played, or NULL if there is none.
char *launch_last_save(void);
// A path in the data folder at which there is no file yet. `world` is NULL for the usual one.
char *launch_new_save(const char *world, Error *error);
