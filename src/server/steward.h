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

// The maps that rounds go through, in place of the setup's: paths from the folder of the file
// `beside`, or "station" for the world's own. One that cannot be loaded is named and skipped.
void steward_set_maps(Steward *steward, const Strings *maps, const char *beside);
size_t steward_map_count(const Steward *steward);
// What players know a map by: its file's name, less the ending.
Text steward_map_title(const char *path);
Text steward_present_map(const Steward *steward, const Sim *first);
// Below the count; 0 is the next round's.
Text steward_coming_map(const Steward *steward, const Sim *first, size_t index);
