// editor/intake.h: brings foreign maps and art into the editor, asking what it has to. When the
// user would rather not answer, these fail with an empty message.
#pragma once
#include "editor/editor.h"
#include "import/import.h"

// A map that comes with pictures of its own puts them in a pack, and the editor's content changes.
Map *intake_map(Editor *editor, ImportRequest request, Error *error);
// Loads the pack beside a .pmap, if it has one.
bool intake_own_pack(Editor *editor, const char *map, Error *error);
bool intake_is_art(Editor *editor, const Strings *files);
// Imports it into a pack, loads that, and chooses the first thing that it brought.
bool intake_art(Editor *editor, const Strings *files, Error *error);
