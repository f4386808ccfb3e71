// base/bytes.h: borrowed bytes, growing buffers, and the byte codec of saves and messages.
#pragma once
#include "base/memory.h"

// Bytes that someone else owns. They need not end in a NUL.
typedef struct {
    const char *bytes;
    size_t size;
} Slice;

// For printing one: printf("%.*s", SLICE_PRINT(name)).
#define SLICE_PRINT(slice) (int)(slice).size, (slice).size ? (slice).bytes : ""

static inline Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

typedef VEC(char) Buffer;

static inline Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->items, buffer->count};
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size);
// Appends text, and keeps a NUL after it that is not counted.
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

void put_unsigned(Buffer *buffer, uint64_t value);
void put_signed(Buffer *buffer, int64_t value);
// Exact; round numbers come out short.
void put_real(Buffer *buffer, double value);
void put_slice(Buffer *buffer, Slice slice);

// Reading past the end sets `failed` and yields zeros, so a decoder may check once, at its end.
typedef struct {
    Slice rest;
    bool failed;
} Reader;

uint64_t take_unsigned(Reader *reader);
// As take_unsigned, but a value of `limit` or more fails.
uint32_t take_below(Reader *reader, uint64_t limit);
int64_t take_signed(Reader *reader);
int32_t take_int32(Reader *reader);
double take_real(Reader *reader);
Slice take_slice(Reader *reader);

static inline bool reader_has_more(const Reader *reader) {
    return !reader->failed && reader->rest.size > 0;
}

// Appends `plain`, compressed and with a checksum.
void bytes_compress(Buffer *out, Slice plain);
// Replaces `out` by the plain bytes. Fails if they are damaged or more than `limit`.
bool bytes_expand(Buffer *out, Slice packed, size_t limit);
