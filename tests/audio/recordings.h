// audio/recordings.h: a scratch pack of plain tones, whose loudness a test can reason about.
#pragma once
#include "base/geometry.h"
#include "base/os.h"
#include "support/support.h"

enum { RATE = 44100 };

typedef struct {
    double hz, seconds;
    uint32_t channels; // 0 is one; only the last holds the tone
    bool junk;         // a chunk before the format
} Tone;

static inline void put_little(Buffer *out, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        VEC_PUSH(out, (char)(value >> 8 * i));
}

static inline void put_chunk(Buffer *out, const char *name, size_t size) {
    buffer_append(out, name, 4);
    put_little(out, (uint32_t)size, 4);
}

// Writes a WAV of a sine at half of full scale.
static inline void tone_file(const char *name, Tone tone) {
    uint32_t channels = MAX(tone.channels, 1), frames = (uint32_t)(tone.seconds * RATE);
    Buffer out = {0};
    put_chunk(&out, "RIFF", 36 + (tone.junk ? 12U : 0) + 2 * channels * frames);
    buffer_append(&out, "WAVE", 4);
    if (tone.junk) {
        put_chunk(&out, "JUNK", 3); // an odd size, and so a byte of padding
        put_little(&out, 0, 4);
    }
    put_chunk(&out, "fmt ", 16);
    put_little(&out, 1 | channels << 16, 4);
    put_little(&out, RATE, 4);
    put_little(&out, 2 * channels * RATE, 4);
    put_little(&out, 2 * channels | 16 << 16, 4);
    put_chunk(&out, "data", 2 * channels * frames);
    for (uint32_t i = 0; i < frames; i++)
        for (uint32_t channel = 1; channel <= channels; channel++) {
            double wave = channel == channels ? sin(2 * M_PI * tone.hz * i / RATE) : 0;
            put_little(&out, (uint32_t)(int32_t)(wave * 16384), 2);
        }
    Error error;
    assert_ok(os_write_file(test_file(name, ""), buffer_slice(&out), FILE_SHARED, &error), &error);
    VEC_FREE(&out);
}

// The shipped packs and that scratch folder, which the caller has filled.
static inline Content *content_with_folder(const char *folder) {
    char *manifest = string_format("%s/pack.json", folder);
    test_file(manifest, "{\"name\": \"tones\", \"depends\": [\"base\"]}");
    free(manifest);
    Error error;
    Content *content = test_content_with(test_path(folder), &error);
    assert_ok(content, &error);
    return content;
}

static inline NameId sound_named(const Content *content, const char *name) {
    NameId id = 0;
    Error error;
    assert_ok(content_require(content, KIND_SOUND, slice_of(name), &id, &error), &error);
    return id;
}
