// fuzz/target.h: a parser to be fuzzed, by libFuzzer or by the seeded driver in test_seeded.c.
#pragma once
#include "support/support.h"

typedef VEC(Buffer) Seeds;

typedef struct {
    const char *name;
    // Aborts, or trips a sanitizer, if the input shows a fault.
    void (*run)(Slice input);
    // Adds inputs that get past the first checks. They are made afresh, so they never go stale.
    void (*sow)(Seeds *seeds);
} FuzzTarget;

// Each is in fuzz_NAME.c, which ends with DEFINE_TARGET(NAME).
// clang-format off
#define FUZZ_TARGETS(X) \
    X(bans) X(bulk) X(bundle) X(chunk) X(config) X(console) X(definitions) X(dmi) X(dmm) \
    X(edits) X(entity) X(fetch) X(frames) X(gltf) X(json) X(layers) X(model) X(pmap) X(recipe) \
    X(recording) X(rsi) X(save) X(settings) X(staff) X(tables) X(tiled) X(to_client) \
    X(to_server) X(vox) X(words)
// clang-format on

#define DECLARE_TARGET(name) extern const FuzzTarget name##_target;
FUZZ_TARGETS(DECLARE_TARGET)
#define DEFINE_TARGET(name) const FuzzTarget name##_target = {#name, try_input, sow}

// It ends with NULL.
extern const FuzzTarget *const fuzz_targets[];

// An empty one, which holds until the next is added.
Buffer *seeds_add(Seeds *seeds);
// The text has ' for ".
void seeds_add_text(Seeds *seeds, const char *text);
// The path is in the source tree.
void seeds_add_file(Seeds *seeds, const char *path);
// The shipped files in that folder of a pack which have no more than `size` bytes.
void seeds_add_shipped(Seeds *seeds, const char *folder, size_t size);
void seeds_free(Seeds *seeds);

// Makes a scratch file with those bytes. The path holds until the next call.
const char *fuzz_file(const char *name, Slice bytes);
// A picture in which no two pixels are alike.
void fuzz_picture(int side, Buffer *png);
