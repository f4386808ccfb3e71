// store/recording/blocks.h: a recording's file. After a signature come blocks, each a kind, a tick,
// a size, a checksum of those, and that many bytes of zstd. Whatever is cut off, the blocks before
// it can still be read.
#pragma once
#include "sim/worlds.h"

#include <stdio.h>

enum { RECORDING_VERSION = 4, BLOCK_SIZE_LIMIT = 256 << 20 };

typedef enum {
    BLOCK_ORIGIN,   // the build, the content's stamp, the date, and then the path of each pack
    BLOCK_SNAPSHOT, // every world; the first is the start, and the rest are only for seeking
    BLOCK_RENEWAL,  // the same, of a new round
    BLOCK_WORLD,    // one that has been added
    BLOCK_RELOAD,   // a content/bundle.h
    BLOCK_PLAY,     // entries, up to the block's tick; commands are for the first world at first
    BLOCK_END,      // the last hash, unless the round has taken the worlds with it
    BLOCK_KIND_COUNT
} BlockKind;

typedef enum {
    ENTRY_COMMAND,     // its name and its fields
    ENTRY_SAME_AGAIN,  // the fields of another like the last
    ENTRY_IN_WORLD,    // the one that commands are for
    ENTRY_TICK,        // its recording_dice
    ENTRY_HASHED_TICK, // the hash
    ENTRY_KIND_COUNT
} EntryKind;

typedef struct {
    BlockKind kind;
    uint64_t tick;
    uint64_t offset, size; // of its bytes in the file
} BlockHead;
typedef VEC(BlockHead) BlockHeads;

// A hash of the simulation's sources, from build.cmake.
extern const char recording_build[];
// Differs for content that could play differently, and not for other pictures or sounds.
uint64_t recording_content_stamp(const Content *content);

// What a tick with no hash is checked by. It costs nothing, and soon shows most differences.
static inline uint64_t recording_dice(const Sim *any) {
    uint64_t dice = 0;
    VEC_EACH (world, worlds_of(any))
        dice += (*world)->state.random + (*world)->state.last_entity;
    return dice & UINT16_MAX;
}

static inline bool block_holds_worlds(BlockKind kind) {
    return kind == BLOCK_SNAPSHOT || kind == BLOCK_RENEWAL;
}

// Refuses to replace anything but a recording. The error names the file.
FILE *blocks_create(const char *path, Error *error);
// What the bytes share with `like`, which may be empty, takes next to no room. Returns how many
// were written, or 0 with errno set.
size_t blocks_write(FILE *file, BlockKind kind, uint64_t tick, Slice bytes, Slice like);

// Lists the blocks that are there in full.
bool blocks_list(FILE *file, BlockHeads *heads, Error *error);
// Replaces `out`. `like` must be what it was written with.
bool blocks_read(FILE *file, const BlockHead *head, Slice like, Buffer *out, Error *error);
