// import/formats.h: the importers behind import_map, and what they share.
#pragma once
#include "import/import.h"
#include "import/tables.h"

// Floor, player level, upper wall and ceiling.
enum { STATION_HEIGHT = 4 };
// A small file can ask for any number, by putting many on each tile.
enum { PLACEMENT_LIMIT = 2000000 };

// Both add their own keys to `report`, unless it is NULL.
// An error gives the line; the caller adds the file.
Map *dmm_import(const Content *content, const ImportTables *tables, Slice text,
                const ImportRequest *request, Json *report, Error *error);
// `files` are the layers from the bottom up. Errors name the file.
Map *layers_import(const Content *content, const ImportTables *tables, const Strings *files,
                   Json *report, Error *error);

// With a `pack`, these only draft it. Errors name the file.
Map *vox_import_map(const Content *content, const char *path, Draft *pack, Json *report,
                    Error *error);
Map *tiled_import(const Content *content, const char *path, Draft *pack, Json *report,
                  Error *error);
// Drafts a solid block, and sprites/NAME from one cell for all its faces.
void import_add_block(Draft *pack, const char *name, const Image *image);

bool tiled_is_named(const char *path);

// The heading with the longest clear view from a cell, so that nobody arrives facing a wall.
int spawn_point_yaw(const Grid *grid, Int3 cell);
// Gives a map that has no spawn point one on a free floor, indoors and near the middle if it can.
void spawn_point_ensure(Map *map);
