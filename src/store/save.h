// store/save.h: a world in one SQLite file, always as of a single tick.
#pragma once
#include "sim/sim.h"

typedef struct Save Save;

// Opens the file, or makes it, and keeps every other process out until it is closed.
Save *save_open(const char *path, Error *error);
// Does not write what is unsaved. A file that save_open made is removed if nothing was stored.
void save_close(Save *save);

bool save_has_world(const Save *save);
// Reads the world and follows it from then on. Entities of missing packs stay in the file
// untouched.
Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error);
// Follows a new world, all of which the next commit writes.
void save_adopt(Save *save, Sim *sim);

// Copies what has changed and commits it in the background, unless a commit is still under way.
// Returns false if the one before failed; its changes are then part of this one.
bool save_begin(Save *save, Error *error);
// Returns once the world as it is now is on disk.
bool save_flush(Save *save, Error *error);
