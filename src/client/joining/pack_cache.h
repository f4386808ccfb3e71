// client/joining/pack_cache.h: the files that servers have sent, in one folder. Each is named by
// its digest alone and checked against that when it is read, so no server chooses a name, and none
// can change what another is given.
#pragma once
#include "base/digest.h"

enum { PACK_CACHE_LIMIT = 512 << 20 };

// With no folder it keeps nothing.
typedef struct {
    const char *folder;
    size_t limit; // bytes of disk
} PackCache;

// The file's bytes, which the caller frees; or NULL.
char *pack_cache_find(const PackCache *cache, Digest digest, size_t size);
// Removes those that were used longest ago, until that many more files of that size in all fit.
void pack_cache_make_room(const PackCache *cache, size_t count, size_t total);
// If that fails, it says so in the log, and keeps nothing from then on.
void pack_cache_keep(PackCache *cache, Digest digest, Slice bytes);
