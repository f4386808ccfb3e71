// store/save.h: any number of worlds in one SQLite file, always all as of a single tick.
#pragma once
#include "sim/sim.h"

typedef struct Save Save;

// Opens the file, or makes it, and keeps every other process out until it is closed.
Save *save_open(const char *path, Error *error);
// Does not write what is unsaved. A file that save_open made is removed if nothing was stored.
void save_close(Save *save);

bool save_has_world(const Save *save);
// Reads the worlds and follows them from then on, and any that join them. Returns the first.
// Entities and worlds of missing packs stay in the file untouched.
Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error);
// Follows worlds that are new or have been transplanted, all of which the next commit writes.
void save_adopt(Save *save, Sim *sim);

// A save is for rounds from when it is made, or never. Nothing in its worlds can change that.
void save_dedicate_to_rounds(Save *save);
bool save_is_for_rounds(const Save *save);
// Returns once no commit is reading the worlds.
void save_wait(Save *save);
// For a save that is for rounds, whose worlds have been replaced: the next commit holds only those.
void save_start_over(Save *save);

// Copies what has changed and commits it in the background, unless a commit is still under way.
// Returns false if the one before failed; its changes are then part of this one.
bool save_begin(Save *save, Error *error);
// Returns once the worlds as they are now are on disk.
bool save_flush(Save *save, Error *error);

typedef struct {
    bool working; // the last commit succeeded, and is recent
    double age;   // of what is on disk, in seconds: how much a crash would lose now
    uint64_t commits, failures;
} SaveHealth;

// It never waits.
SaveHealth save_health(Save *save);
