// server/host.h: opens the worlds that a command line names, with its content, save and recording.
#pragma once
#include "console/options.h"
#include "import/import.h"
#include "store/recording.h"
#include "store/save.h"

typedef struct {
    Content *content;  // as it was at the start, which a client in this process may be using
    Content *reloaded; // or NULL
    Strings packs;
    uint64_t stamp; // of the packs, when they were last read
    struct PackLook *look;
    Sim *sim;           // the first world, which owns the others
    Save *save;         // or NULL
    Recorder *recorder; // or NULL
    struct Steward *steward;
} Host;

// The shipped packs, and then `packs`.
Content *host_load_content(const Strings *packs, Error *error);
// How the options ask for these files to be read.
ImportRequest host_import_request(const Options *options, const Strings *files);

// `save` is a path, a database's URL, or NULL to keep nothing. If it fails, no file has changed.
bool host_open(Host *host, const Options *options, const char *save, uint64_t default_seed,
               Error *error);
// Begins to look at the packs' files, on a thread, since there are thousands.
void host_look_at_packs(Host *host);
// Whether that found any changed since they were last read.
bool host_packs_changed(const Host *host);
// Reads the packs again and moves the world onto them. If it fails, the world goes on as it was.
bool host_reload(Host *host, Error *error);
// Saves, and ends the recording.
bool host_finish(Host *host, Error *error);
// Frees it all, without saving.
void host_close(Host *host);

// Where to save when no SAVE is named: a file in that folder of the user's data, which is the same
// for the same world, map, seed and mode. The caller frees it.
char *host_usual_save(const Options *options, const char *folder, Error *error);
