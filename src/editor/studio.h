// editor/studio.h: the screens that edit packs: forms for their definitions, and graphs of their
// machines. They take the window over until they are left.
#pragma once
#include "client/display.h"

// A game that goes on behind the studio, and reloads what the studio saves.
typedef struct StudioGame {
    // Moves it on, and returns the world that `entity` is in; or NULL once it has ended.
    const Sim *(*advance)(struct StudioGame *self);
    EntityId entity; // whose machine is opened, with its states lit
} StudioGame;

typedef struct {
    Display *display; // it is given back on the content that it came with
    Strings *packs;   // as with --pack; one that is made here is added
    StudioGame *game; // or NULL
} StudioSetup;

typedef struct {
    bool saved;  // the packs have changed on disk
    bool closed; // the user has asked to close the window, and has been asked about unsaved work
} StudioEnd;

StudioEnd studio_run(StudioSetup setup);
