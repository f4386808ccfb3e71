#include "vorbis.h"

#include <sndfile.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The places in the header of an Ogg page.
enum { PAGE_SERIAL = 14, PAGE_CHECKSUM = 22, PAGE_SEGMENTS = 26, PAGE_HEADER = 27 };
enum { PAGE_LIMIT = PAGE_HEADER + 255 + 255 * 255, WRITE_LIMIT = 4096 };

static bool encode(const Take *take, const char *path) {
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file)
        return false;
    // The coding errors at the two ends of a loop differ, and would be heard as a tick.
    double quality = take->lap ? 1 : 0.5;
    bool ok = sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
    // In pieces, since the encoder puts all of its first write on the stack.
    for (size_t at = 0; ok && at < take->count; at += WRITE_LIMIT) {
        sf_count_t count =
            (sf_count_t)(take->count - at < WRITE_LIMIT ? take->count - at : WRITE_LIMIT);
        ok = sf_write_double(file, take->samples + at, count) == count;
    }
    return sf_close(file) == 0 && ok;
}

// Returns its size, or 0 at the end.
static size_t read_page(FILE *file, uint8_t *page) {
    if (!fread(page, PAGE_HEADER, 1, file))
        return 0;
    size_t segments = fread(page + PAGE_HEADER, 1, page[PAGE_SEGMENTS], file), body = 0;
    for (size_t i = 0; i < segments; i++)
        body += page[PAGE_HEADER + i];
    return PAGE_HEADER + segments + fread(page + PAGE_HEADER + segments, 1, body, file);
}

static void renumber_page(uint8_t *page, size_t size) {
    memset(page + PAGE_SERIAL, 1, 4);
    memset(page + PAGE_CHECKSUM, 0, 4);
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31 ? 0x04c11db7U : 0);
    }
    for (int i = 0; i < 4; i++)
        page[PAGE_CHECKSUM + i] = (uint8_t)(sum >> 8 * i);
}

// libsndfile numbers a stream by the clock, which would change every file on every run.
static bool renumber(const char *path) {
    FILE *file = fopen(path, "r+b");
    if (!file)
        return false;
    uint8_t page[PAGE_LIMIT];
    bool ok = true;
    for (size_t size; ok && (size = read_page(file, page));) {
        renumber_page(page, size);
        ok = !fseek(file, -(long)size, SEEK_CUR) && fwrite(page, size, 1, file) && !fflush(file);
    }
    return fclose(file) == 0 && ok;
}

bool vorbis_write(const Take *take, const char *path) {
    return encode(take, path) && renumber(path);
}
