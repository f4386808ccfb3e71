// script.h: runs the sources, from all.model on.
#pragma once
#include <stdbool.h>

// Prints a line for each model that it writes, and exits at the first mistake.
bool script_run(const char *source_folder, const char *content_folder);
