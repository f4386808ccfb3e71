#include "store/recording/blocks.h"

#include "base/os.h"

#include <errno.h>
#include <inttypes.h>
#include <xxhash.h>
#include <zstd.h>

static const char signature[] = "Perigee recording\n";
enum { HEAD_LIMIT = 30, WINDOW_BITS_LIMIT = 27 };

uint64_t recording_content_stamp(const Content *content) {
    uint64_t stamp = content->hash;
    VEC_EACH (file, &content->files)
        if (pack_file_name(file, "scripts").size || pack_file_name(file, "maps").size)
            stamp = XXH3_64bits_withSeed(file->bytes.items, file->bytes.count, stamp);
    return stamp;
}

static bool has_signature(FILE *file) {
    char start[sizeof signature] = "";
    return fgets(start, sizeof start, file) && strcmp(start, signature) == 0;
}

// A slip of the fingers must not put a recording in the place of a save or a map.
static bool may_replace(const char *path) {
    FILE *file = os_file_size(path) ? fopen(path, "rb") : NULL;
    bool may = !file || has_signature(file);
    if (file)
        fclose(file);
    return may;
}

FILE *blocks_create(const char *path, Error *error) {
    if (!may_replace(path)) {
        error_write(error, "%s is not a recording, so it will not be replaced by one", path);
        return NULL;
    }
    FILE *file = fopen(path, "wb");
    if (file) // every format has its version at this place, after these two bytes
        fprintf(file, "%s%c%c%c", signature, 0, 1, RECORDING_VERSION);
    else
        error_write(error, "%s: %s", path, strerror(errno));
    return file;
}

static uint16_t checksum(Slice head) {
    return (uint16_t)XXH3_64bits(head.bytes, head.size);
}

static void compress_like(Buffer *out, Slice plain, Slice like) {
    size_t room = ZSTD_compressBound(plain.size);
    VEC_RESERVE(out, room);
    int bits = 20;
    while (bits < WINDOW_BITS_LIMIT && (size_t)1 << bits < like.size + plain.size)
        bits++;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, bits);
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, like.size > 0);
    ZSTD_CCtx_refPrefix(context, like.bytes, like.size);
    out->count = ZSTD_compress2(context, out->items, room, plain.bytes, plain.size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(out->count))
        abort(); // with room for the bound, only memory can run out
}

size_t blocks_write(FILE *file, BlockKind kind, uint64_t tick, Slice bytes, Slice like) {
    if (bytes.size > BLOCK_SIZE_LIMIT) {
        errno = EFBIG;
        return 0;
    }
    Buffer head = {0}, packed = {0};
    compress_like(&packed, bytes, like);
    put_unsigned(&head, kind);
    put_unsigned(&head, tick);
    put_unsigned(&head, packed.count);
    put_unsigned(&head, checksum(buffer_slice(&head)));
    bool ok = fwrite(head.items, head.count, 1, file) &&
              fwrite(packed.items, packed.count, 1, file) && fflush(file) == 0;
    size_t size = ok ? head.count + packed.count : 0;
    VEC_FREE(&head);
    VEC_FREE(&packed);
    return size;
}

static bool read_head(FILE *file, uint64_t offset, BlockHead *head) {
    char bytes[HEAD_LIMIT];
    size_t size = fseeko(file, (off_t)offset, SEEK_SET) ? 0 : fread(bytes, 1, sizeof bytes, file);
    Reader reader = {.rest = {bytes, size}};
    head->kind = (BlockKind)take_below(&reader, BLOCK_KIND_COUNT);
    head->tick = take_unsigned(&reader);
    head->size = take_below(&reader, ZSTD_compressBound(BLOCK_SIZE_LIMIT) + 1);
    Slice summed = {bytes, size - reader.rest.size};
    reader.failed |= take_unsigned(&reader) != checksum(summed);
    head->offset = offset + size - reader.rest.size;
    return !reader.failed && head->size && head->tick < ENTITY_LIMIT;
}

bool blocks_list(FILE *file, BlockHeads *heads, Error *error) {
    uint8_t start[3];
    if (!has_signature(file))
        return error_set(error, "not a Perigee recording");
    if (!fread(start, sizeof start, 1, file))
        return true;
    if (start[2] != RECORDING_VERSION)
        return error_set(error, "recorded in format %d; this Perigee reads format %d", start[2],
                         RECORDING_VERSION);
    uint64_t offset = (uint64_t)ftello(file), tick = 0,
             end = fseeko(file, 0, SEEK_END) ? 0 : (uint64_t)ftello(file);
    for (BlockHead head;
         read_head(file, offset, &head) && head.offset + head.size <= end && head.tick >= tick;
         offset = head.offset + head.size, tick = head.tick)
        VEC_PUSH(heads, head);
    return true;
}

static bool expand_like(Buffer *out, Slice packed, Slice like) {
    unsigned long long size = ZSTD_getFrameContentSize(packed.bytes, packed.size);
    if (size > BLOCK_SIZE_LIMIT) // both error codes are huge
        return false;
    VEC_RESERVE(out, size);
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_DCtx_refPrefix(context, like.bytes, like.size);
    bool ok = ZSTD_decompressDCtx(context, out->items, size, packed.bytes, packed.size) == size;
    ZSTD_freeDCtx(context);
    out->count = ok ? size : 0;
    return ok;
}

bool blocks_read(FILE *file, const BlockHead *head, Slice like, Buffer *out, Error *error) {
    char *packed = memory_resize(NULL, head->size, 1);
    out->count = 0;
    bool ok = fseeko(file, (off_t)head->offset, SEEK_SET) == 0 &&
              fread(packed, head->size, 1, file) &&
              expand_like(out, (Slice){packed, head->size}, like);
    free(packed);
    return ok || error_set(error, "the recording is damaged at byte %" PRIu64, head->offset);
}
