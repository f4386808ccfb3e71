// store/pmap.h: the .pmap format, text that diffs and merges well.
#pragma once
#include "store/map.h"

// An error gives the line; the caller adds the file.
Map *pmap_read(const Content *content, Slice text, Error *error);
// One of the packs' maps. An error names its file.
Map *pmap_read_named(const Content *content, NameId name, Error *error);
// Parses the JSON at the end of a line, which is then the only line that an error could name.
Json *pmap_parse_overrides(Slice text, Error *error);
// Appends the map. Equal maps give equal bytes.
void pmap_write(const Map *map, Buffer *out);
// Puts the placements in the order that writing and reading would, so that a map starts the same
// world before and after it is saved.
void pmap_order_placements(Map *map);
