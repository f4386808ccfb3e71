// server/steward.h: what a host does for its shift between ticks: it passes on the command line's
// wishes, and brings the next round when a summary is over.
#pragma once
#include "import/import.h"
#include "rules/shift/rounds.h"
#include "store/save.h"

typedef struct Steward Steward;

typedef struct {
    Save *save;           // or NULL
    const char *map;      // what each round starts as; or NULL for the world's own
    ImportRequest import; // how that is read, less its files
    bool wants_events;    // as soon as there is a shift, unless the host has chosen for it
} StewardSetup;

// It copies the setup's text, and looks after the worlds from their next tick on.
Steward *steward_create(Sim *first, StewardSetup setup);
// After the worlds are gone.
void steward_destroy(Steward *steward);
// Replaces the worlds by those of the next round. A save that is not for rounds is refused, and so
// never erased. If it fails, nothing has changed.
bool steward_next_round(Steward *steward, Sim *first, Error *error);
