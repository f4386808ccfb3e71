// editor/studio_rename.h: makes other files follow a state that has got another name.
#pragma once
#include "editor/studio_files.h"

// Edits the archetypes that start in it, to be committed with the machine. Maps and scripts are not
// the studio's to change: it returns one that may name the state too, or NULL.
const PackFile *studio_follow_rename(StudioFiles *files, const char *machine, const char *old,
                                     const char *name);
