// import/dmm.h: what a Space Station 13 map says, in either of its layouts, before it means
// anything.
#pragma once
#include "base/geometry.h"
#include "base/text.h"

enum { DMM_PATH_LIMIT = 1024, DMM_ALL_LEVELS = 0, DMM_STACK_LIMIT = 1 << 24 };
enum { DMM_NORTH = 1, DMM_SOUTH = 2, DMM_EAST = 4, DMM_WEST = 8, DMM_UP = 16, DMM_DOWN = 32 };

// A turf, area, object or mob, with the edits that matter to us.
typedef struct {
    uint32_t path;
    int16_t dir;                  // 0 when it is not given
    int16_t pixel_x, pixel_y;     // east and north
    int16_t amount;               // of a stack, or 0
    bool open;                    // its density is 0
    Slice name, icon, icon_state; // as the file spells them, between the quotes
    Slice id;                     // what a button and its doors, or a group of airlocks, share
    Slice all, any;               // the access that it asks for: `10;13` or `"brig", 2)`
    Slice edits;                  // all of them, for dmm_take_edit
} DmmAtom;

// What stands on every tile that has one key.
typedef struct {
    uint32_t first, count; // its atoms
    uint64_t uses;         // on all levels
} DmmEntry;

// It borrows from the text that it was read from.
typedef struct {
    VEC(Slice) paths; // each once
    VEC(DmmAtom) atoms;
    VEC(DmmEntry) entries; // entry 0 is empty, for tiles that no block covers
    int width, height;
    VEC(int) levels; // those with tiles, rising
    int decks;       // how many of them were kept
    uint32_t *tiles; // the entries of those, by deck and then by row from the north
} Dmm;

// Reads the whole text, and keeps the tiles of `level`, or of DMM_ALL_LEVELS. Call dmm_free
// whatever the result.
bool dmm_parse(Slice text, int level, Dmm *dmm, Error *error);
void dmm_free(Dmm *dmm);
// Whether it is neither a turf nor an area.
bool dmm_is_object(const Dmm *dmm, const DmmAtom *atom);

// The value is a string's inside, a number or a bare name, and otherwise empty.
typedef struct {
    Slice variable, value;
    Slice spelled; // the value as the file has it
} DmmEdit;

// Takes the next one off an atom's `edits`. Returns false at the end.
bool dmm_take_edit(Slice *edits, DmmEdit *edit);
// Takes the next number or name off an atom's `all` or `any`; it is empty at the end.
Slice dmm_take_access(Slice *list);
// Replaces `out` by a string's text as a player would see it, cut to `limit` bytes.
void dmm_show_string(Slice spelled, size_t limit, Buffer *out);
