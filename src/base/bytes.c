#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <zstd.h>

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (!size)
        return;
    VEC_RESERVE(buffer, size);
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    VEC_RESERVE(buffer, size + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, size + 1, format, arguments);
    va_end(arguments);
    buffer->count += size;
}

void put_unsigned(Buffer *buffer, uint64_t value) {
    VEC_RESERVE(buffer, 10);
    char *at = buffer->items + buffer->count;
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    buffer->count = (size_t)(at - buffer->items);
}

void put_signed(Buffer *buffer, int64_t value) {
    put_unsigned(buffer, ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0));
}

void put_real(Buffer *buffer, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_unsigned(buffer, __builtin_bswap64(bits));
}

void put_slice(Buffer *buffer, Slice slice) {
    put_unsigned(buffer, slice.size);
    buffer_append(buffer, slice.bytes, slice.size);
}

static uint32_t fail(Reader *reader) {
    reader->failed = true;
    reader->rest.size = 0;
    return 0;
}

uint64_t take_unsigned(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && reader->rest.size; shift += 7) {
        uint8_t byte = (uint8_t)*reader->rest.bytes++;
        reader->rest.size--;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return fail(reader);
}

uint32_t take_below(Reader *reader, uint64_t limit) {
    uint64_t value = take_unsigned(reader);
    return value < limit ? (uint32_t)value : fail(reader);
}

int64_t take_signed(Reader *reader) {
    uint64_t value = take_unsigned(reader);
    return (int64_t)((value >> 1) ^ (0 - (value & 1)));
}

int32_t take_int32(Reader *reader) {
    int64_t value = take_signed(reader);
    return value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : (int32_t)fail(reader);
}

double take_real(Reader *reader) {
    uint64_t bits = __builtin_bswap64(take_unsigned(reader));
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

Slice take_slice(Reader *reader) {
    uint64_t size = take_unsigned(reader);
    if (size > reader->rest.size)
        size = fail(reader);
    if (!size)
        return (Slice){"", 0};
    Slice slice = {reader->rest.bytes, size};
    reader->rest.bytes += size;
    reader->rest.size -= size;
    return slice;
}

void bytes_compress(Buffer *out, Slice plain) {
    size_t room = ZSTD_compressBound(plain.size);
    VEC_RESERVE(out, room);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, out->items + out->count, room, plain.bytes, plain.size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(size))
        abort(); // with room for the bound, only memory can run out
    out->count += size;
}

bool bytes_expand(Buffer *out, Slice packed, size_t limit) {
    out->count = 0;
    unsigned long long size = ZSTD_getFrameContentSize(packed.bytes, packed.size);
    if (size > limit) // both error codes are huge
        return false;
    VEC_RESERVE(out, size);
    if (ZSTD_decompress(out->items, size, packed.bytes, packed.size) != size)
        return false;
    out->count = size;
    return true;
}
