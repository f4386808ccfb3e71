// import/import.h: opens a map or a piece of art in any format that we read.
#pragma once
#include "import/draft.h"
#include "store/map.h"

typedef struct {
    // One .pmap, .dmm, .vox or Tiled map; or PNG layers from the bottom up, or their folder. A
    // .json among them is an import table that adds to those of the packs.
    const Strings *files;
    int level;         // of a .dmm, from 1; 0 is the default
    bool stack;        // the levels of a .dmm become decks
    const char *icons; // a folder of .dmi sheets that a .dmm wears, or NULL
    // If it is set, this is a first pass, whose map is dropped: the importer adds the sprites and
    // definitions that the map needs. The second pass has them in its content.
    Draft *pack;
} ImportRequest;

// A .vox is both: blocks as a map, and a model as art.
typedef enum { IMPORT_NEITHER, IMPORT_ART, IMPORT_MAP, IMPORT_BOTH } ImportKind;
ImportKind import_kind(const char *path);

// Turns .dmi, .rsi, glTF and .vox files into sprites, models and archetypes in the folder `pack`,
// which is made into one if it is not. A failure changes nothing. Any `report` gets the keys that
// `perigee import --json` prints; "archetypes" lists what can be placed.
bool import_art(const Strings *files, const char *pack, Json *report, Error *error);

// Unless `report` is NULL, it gets the keys that `perigee import --json` prints. Errors name the
// file.
Map *import_map(const Content *content, const ImportRequest *request, Json *report, Error *error);
// Whether the map may need blocks, sprites or archetypes of its own.
bool import_brings_pack(const ImportRequest *request);
// Drafts those, which import_map then needs in its content. The draft is empty if there are none.
bool import_draft_pack(const Content *content, const ImportRequest *request, Draft *pack,
                       Error *error);
// Where a .pmap's own pack is: town.pack for town.pmap. The caller frees it.
char *import_pack_beside(const char *map);
// The pack to load before import_map, or NULL: the one beside a .pmap, or for another map one
// that is made among the user's data. The caller frees the path.
bool import_find_pack(const Content *content, const ImportRequest *request, char **folder,
                      Error *error);
// Appends a report of either kind in words, a line for each point.
void import_describe(const Json *report, Buffer *out);

// Reads every pack's import/*.json, for the sake of its mistakes.
bool import_check_tables(const Content *content, Error *error);
