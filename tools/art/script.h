// script.h: runs art sources: their includes, definitions, loops and sprites.
#pragma once

#include <stdbool.h>

// Draws every sprite that `source_folder/all.art` describes into `content_folder`, whose
// folders must exist. On failure it says why and returns false; a mistake in a source exits.
bool script_run(const char *source_folder, const char *content_folder);
