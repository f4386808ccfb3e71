// audio/decoder.h: a recording's bytes to 16-bit samples.
#pragma once
#include "base/bytes.h"
#include "base/error.h"

// What is not music is held in memory whole, and so may be no longer than this.
enum { CLIP_SECONDS_LIMIT = 30 };

typedef struct Decoder Decoder;

typedef struct {
    int rate, channels; // one or two channels
} SampleFormat;

// The bytes must outlive it.
Decoder *decoder_open(Slice bytes, Error *error);
void decoder_close(Decoder *decoder);
SampleFormat decoder_format(const Decoder *decoder);
// Reads up to `room` samples, the channels in turn. Returns how many; 0 is the end.
size_t decoder_read(Decoder *decoder, int16_t *samples, size_t room);
// Once it has been read to its end: whether there was anything, and all that its header promised.
bool decoder_was_whole(const Decoder *decoder, Error *error);

// A whole recording in one channel, since only that can come from a place.
typedef struct {
    VEC(int16_t) samples;
    int rate;
} Clip;

// The caller frees the samples, whether or not it succeeds.
bool clip_decode(Slice bytes, Clip *clip, Error *error);
