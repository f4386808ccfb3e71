// import/draft.h: the files of a pack in the making, which are written all together or not at all.
#pragma once
#include "base/image.h"
#include "base/json.h"
#include "base/names.h"

// What happens to a file that is there already. A maker may have edited a definition since.
typedef enum { DRAFT_REPLACE, DRAFT_KEEP } DraftClash;

typedef struct {
    Buffer bytes;
    DraftClash clash;
} DraftFile;

// All zeros is an empty one.
typedef struct {
    Names paths;
    VEC(DraftFile) files; // by the numbers of their paths
} Draft;

// The empty bytes of a file, to be filled before another is added. Its path is within the pack,
// and whatever of that comes from someone's file must have been through draft_fresh_name.
Buffer *draft_file(Draft *draft, DraftClash clash, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds the sprite that content will know as `name`, such as "sprites/chairs/wooden".
void draft_sprite(Draft *draft, const char *name, const Image *image);
// The pack is called imported_STEM, unless the folder is a pack already.
void draft_name_pack(Draft *draft, const char *stem);
bool draft_write(const Draft *draft, const char *folder, Error *error);
// Removes its files from a folder, and the folders that this leaves empty.
void draft_erase(const Draft *draft, const char *folder);
void draft_free(Draft *draft);

// A name for a file, in small letters, that is not yet among `taken`, to which it is added.
const char *draft_fresh_name(Names *taken, Slice wanted, const char *fallback);
// "Fox" for "models/Fox.glb", and "apc" for "apc.rsi/".
Slice draft_stem(const char *path);
