// store/save.h: any number of worlds in one SQLite file, always all as of a single tick; or in a
// PostgreSQL database, where that holds for the worlds of each server.
#pragma once
#include "sim/sim.h"

typedef struct Save Save;

// Opens the file, or makes it, and keeps every other process out until it is closed. With a URL it
// opens that database, and save_claim must follow.
Save *save_open(const char *place, Error *error);
// Does not write what is unsaved. A file that save_open made is removed if nothing was stored.
// Its worlds may not travel or be added to afterwards.
void save_close(Save *save);
// Its path, or its URL without the password.
const char *save_name(const Save *save);
bool save_is_shared(const Save *save);
// Takes hold of those worlds of a shared save, or with none, of all that nobody holds. `first` is
// the kind of world that it starts with if it is empty. A file's worlds are all held already.
bool save_claim(Save *save, const Content *content, const Strings *worlds, const char *first,
                Error *error);

bool save_has_world(const Save *save);
// Reads the worlds and follows them from then on, and any that join them. Returns the first.
// Entities and worlds of missing packs stay in the file untouched.
Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error);
// What the save's first world was like when it was loaded, though another server may run that.
const WorldState *save_origin(const Save *save);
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
// For every tick. Takes in what a commit has learnt of other servers, and begins the next if one
// was put off or something waits for it. It leaves a failure to save_begin.
void save_keep_up(Save *save);
// Returns once the worlds as they are now are on disk.
bool save_flush(Save *save, Error *error);
// Writes the last commit to a new file, which it leaves unflushed. Any one other thread may do
// this while commits go on.
bool save_back_up(const Save *save, const char *path, Error *error);

typedef struct {
    bool working; // the last commit succeeded, and is recent
    double age;   // of what is on disk, in seconds: how much a crash would lose now
    uint64_t commits, failures;
    bool lost; // another server has taken over, so no commit will ever succeed
} SaveHealth;

// It never waits.
SaveHealth save_health(Save *save);
