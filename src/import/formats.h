// import/formats.h: the importers behind import_map and import_art, and what those of maps share.
#pragma once
#include "import/import.h"
#include "import/tables.h"

// Floor, player level, upper wall and ceiling.
enum { STATION_HEIGHT = 4 };
// A small file can ask for any number, by putting many on each tile.
enum { PLACEMENT_LIMIT = 2000000 };

// A kind of file that brings its own pictures. Its functions add to the keys of the report, and
// their errors name the file.
typedef struct {
    const char *endings[3];             // of its files' names, and then NULL
    bool (*is_named)(const char *path); // for a name with none of those; or NULL
    // With a `pack`, it only drafts the blocks and archetypes that the map will need.
    Map *(*read_map)(const Content *content, const char *path, Draft *pack, Json *report,
                     Error *error);
    // Adds the file to a draft, under names that start with `stem`.
    bool (*read_art)(const char *path, const char *stem, Draft *draft, Json *report, Error *error);
} Format;

// Each is a LABEL_format. The lists are apart, so that a server links no importer of art.
#define MAP_FORMATS(X) X(vox) X(tiled)
#define ART_FORMATS(X) X(gltf) X(rsi) X(dmi) X(vox)

// NOLINTBEGIN(readability-redundant-declaration): a format may be in both.
#define FORMAT_DECLARATION(label) extern const Format label##_format;
MAP_FORMATS(FORMAT_DECLARATION)
ART_FORMATS(FORMAT_DECLARATION)
// NOLINTEND(readability-redundant-declaration)
#define FORMAT_ADDRESS(label) &label##_format,

// The first that a file is of, in a list that ends with NULL; or NULL.
const Format *format_among(const Format *const *list, const char *path);
const Format *format_of_map(const char *path);

// These two use the packs' blocks, by import tables, and add their keys to `report` unless it is
// NULL. An error gives the line; the caller adds the file.
Map *dmm_import(const Content *content, const ImportTables *tables, Slice text,
                const ImportRequest *request, Json *report, Error *error);
// `files` are the layers from the bottom up. Errors name the file.
Map *layers_import(const Content *content, const ImportTables *tables, const Strings *files,
                   Json *report, Error *error);

// Drafts a solid block, and sprites/NAME from one cell for all its faces.
void import_add_block(Draft *pack, const char *name, const Image *image);

// The heading with the longest clear view from a cell, so that nobody arrives facing a wall.
int spawn_point_yaw(const Grid *grid, Int3 cell);
// Gives a map that has no spawn point one on a free floor, indoors and near the middle if it can.
void spawn_point_ensure(Map *map);
