// base/digest.h: SHA-256, for naming what a stranger must not be able to forge.
#pragma once
#include "base/bytes.h"
#include "base/table.h"

typedef struct {
    unsigned char bytes[32];
} Digest;

// A digest in hexadecimal.
typedef struct {
    char digits[2 * sizeof(Digest) + 1];
} Fingerprint;

Digest digest_of(Slice bytes);
Fingerprint digest_spelled(Digest digest);
// Takes the digits in either case, and gives them in the lower. Fails if they are anything else.
bool fingerprint_read(Slice text, Fingerprint *fingerprint);

static inline Slice digest_slice(const Digest *digest) {
    return (Slice){(const char *)digest->bytes, sizeof digest->bytes};
}

static inline bool digest_is(const Digest *digest, Slice bytes) {
    return bytes.size == sizeof *digest && memcmp(digest, bytes.bytes, sizeof *digest) == 0;
}

static inline Key digest_key(const Digest *digest) {
    Key key;
    memcpy(&key, digest, sizeof key);
    return key;
}

// For bytes that come a few at a time. All zeros is one that has had none.
typedef struct {
    struct evp_md_ctx_st *state;
} Digester;

void digester_add(Digester *digester, Slice bytes);
// Frees it, which leaves it ready for other bytes.
Digest digester_finish(Digester *digester);
