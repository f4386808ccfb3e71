// import/tiled_steps.h: the steps of importing a Tiled map.
#pragma once
#include "import/art.h"
#include "import/tiled.h"

#define ID_MASK 0x0fffffffU
enum { REACH = 1 << 24 };

typedef struct {
    char *path;
    Json *json;
    Image image;
} File;

typedef struct {
    const Json *json;
    const char *path; // of the file that it is in
    uint32_t first;
} Tileset;

typedef struct {
    Int3 cell;
    uint32_t id;
} Tile;

typedef struct {
    const Content *content;
    Draft *pack;
    Json *report, *root;
    const char *path, *stem;
    Names paths, properties;
    VEC(File) files; // by the numbers of their paths
    VEC(Tileset) tilesets;
    VEC(Tile) tiles;
    VEC(Placement) placements;
    Cells bounds;
    int height;
    size_t declared, cells, objects, pixels, unused;
} Import;

// Where a layer or group is, in tiles, and whether it shows.
typedef struct {
    double x, z;
    bool hidden;
} Frame;

static inline int tiled_whole(const Json *object, const char *key) {
    double number = tiled_number(object, key);
    return (int)CLAMP(number, -REACH, REACH);
}

static inline int tiled_to_cell(double tiles) {
    return (int)floor(CLAMP(tiles, -REACH, REACH));
}

// Widens the map to hold a cell.
bool tiled_reach(Import *import, Int3 cell, Error *error);

// In tiled_tiles.c.

// Reads a file that another names, once. The result holds until the next call.
const File *tiled_open_file(Import *import, const char *from, const char *name, bool image,
                            Error *error);
bool tiled_read_tilesets(Import *import, Error *error);
// Gives a tile's block and sprite their name, which the caller frees, and drafts them.
char *tiled_name_tile(Import *import, uint32_t id, Error *error);

// In tiled_objects.c.

bool tiled_read_object(Import *import, const Json *object, Frame frame, Error *error);
// An object comes down to the highest block under it.
void tiled_place_objects(Import *import, Map *map, Int3 origin);
void tiled_draft_properties(const Import *import);
