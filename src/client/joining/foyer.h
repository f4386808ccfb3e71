// client/joining/foyer.h: takes a player into a game and out again. While it opens, they see how
// far it has come, may cancel, and are asked for whatever a server needs of them.
#pragma once
#include "client/launch.h"

typedef struct Foyer {
    // If it is NULL, one is opened from `window` and `preferences` once there is something to show,
    // and is the caller's to close.
    Display *display;
    WindowSetup window;
    const Preferences *preferences;
    // Begins a frame and returns what is behind the panels, until the first game; or NULL for
    // stars.
    const View *(*begin)(struct Foyer *self);
    int64_t frames; // as for launch_play; unless that is 0, nothing waits for an answer
    bool closed;    // the player has asked to quit
    bool played;    // a game has had the display
} Foyer;

// Plays, following the player from server to server, until they leave. If it fails, and has said
// why in the window and the log or they cancelled, the error is empty.
bool foyer_visit(Foyer *foyer, const LaunchPlan *plan, GameEnd *end, Error *error);
