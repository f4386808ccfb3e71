#include "audio/decoder.h"

#include <math.h>
#include <sndfile.h>

enum { RATE_LIMIT = 192000, BATCH_SAMPLES = 2048 };

struct Decoder {
    Slice bytes;
    sf_count_t at, frames_read;
    SNDFILE *file;
    SF_INFO info;
};

static sf_count_t bytes_size(void *context) {
    return (sf_count_t)((const Decoder *)context)->bytes.size;
}

static sf_count_t bytes_tell(void *context) {
    return ((const Decoder *)context)->at;
}

static sf_count_t bytes_seek(sf_count_t offset, int whence, void *context) {
    Decoder *decoder = context;
    sf_count_t size = bytes_size(decoder);
    sf_count_t from = whence == SF_SEEK_SET ? 0 : whence == SF_SEEK_CUR ? decoder->at : size;
    return decoder->at = from + CLAMP(offset, -from, size - from);
}

static sf_count_t bytes_read(void *to, sf_count_t count, void *context) {
    Decoder *decoder = context;
    count = MIN(count, bytes_size(decoder) - decoder->at);
    if (count <= 0)
        return 0;
    memcpy(to, decoder->bytes.bytes + decoder->at, (size_t)count);
    decoder->at += count;
    return count;
}

static bool check_header(const Decoder *decoder, Error *error) {
    // libsndfile keeps its reason in a global, which another thread may have written since.
    if (!decoder->file)
        return error_set(error, "cannot be read as Ogg Vorbis or WAV");
    if (decoder->info.channels > 2)
        return error_set(error, "has %d channels; the limit is 2", decoder->info.channels);
    return decoder->info.samplerate <= RATE_LIMIT ||
           error_set(error, "has %d samples a second; the limit is %d", decoder->info.samplerate,
                     RATE_LIMIT);
}

Decoder *decoder_open(Slice bytes, Error *error) {
    SF_VIRTUAL_IO io = {bytes_size, bytes_seek, bytes_read, NULL, bytes_tell};
    Decoder *decoder = NEW(Decoder);
    decoder->bytes = bytes;
    decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
    if (check_header(decoder, error))
        return decoder;
    decoder_close(decoder);
    return NULL;
}

void decoder_close(Decoder *decoder) {
    if (decoder && decoder->file)
        sf_close(decoder->file);
    free(decoder);
}

SampleFormat decoder_format(const Decoder *decoder) {
    return (SampleFormat){decoder->info.samplerate, decoder->info.channels};
}

// By way of floats, since libsndfile's own shorts wrap round where loud Vorbis overshoots.
size_t decoder_read(Decoder *decoder, int16_t *samples, size_t room) {
    size_t count = 0, channels = (size_t)decoder->info.channels;
    for (;;) {
        float batch[BATCH_SAMPLES];
        sf_count_t wanted = (sf_count_t)(MIN(room - count, BATCH_SAMPLES) / channels);
        sf_count_t frames = wanted ? sf_readf_float(decoder->file, batch, wanted) : 0;
        if (frames <= 0)
            return count;
        decoder->frames_read += frames;
        for (size_t i = 0; i < (size_t)frames * channels; i++)
            samples[count++] = (int16_t)(isnan(batch[i]) ? 0 : CLAMP(batch[i], -1, 1) * INT16_MAX);
    }
}

bool decoder_was_whole(const Decoder *decoder, Error *error) {
    if (decoder->frames_read < decoder->info.frames)
        return error_set(error, "is damaged or cut short");
    return decoder->frames_read > 0 || error_set(error, "holds no sound");
}

static bool read_clip(Decoder *decoder, Clip *clip, Error *error) {
    size_t channels = (size_t)decoder->info.channels;
    clip->rate = decoder->info.samplerate;
    int16_t batch[BATCH_SAMPLES];
    for (size_t count; (count = decoder_read(decoder, batch, BATCH_SAMPLES));) {
        for (size_t i = 0; i + channels <= count; i += channels)
            VEC_PUSH(&clip->samples, (int16_t)((batch[i] + batch[i + channels - 1]) / 2));
        if (clip->samples.count > (size_t)clip->rate * CLIP_SECONDS_LIMIT)
            return error_set(error, "only music may be longer than %d seconds", CLIP_SECONDS_LIMIT);
    }
    return decoder_was_whole(decoder, error);
}

bool clip_decode(Slice bytes, Clip *clip, Error *error) {
    *clip = (Clip){0};
    Decoder *decoder = decoder_open(bytes, error);
    bool ok = decoder && read_clip(decoder, clip, error);
    decoder_close(decoder);
    return ok;
}
