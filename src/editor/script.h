// editor/script.h: the editor's operations as text, one a line. docs/mapping.md lists them.
#pragma once
#include "store/map.h"

// Takes over the map, which may be NULL for a script that starts a new one, and returns what it has
// become. An error gives the line; the caller adds the file.
Map *script_edit(const Content *content, Map *map, Slice text, Error *error);
// Whether its first operation starts a new map.
bool script_starts_anew(Slice text);
