#include "audio/music.h"

#include "audio/decoder.h"

#include <AL/al.h>

// At 44.1 kHz in stereo the queue lasts 0.7 seconds, which is how late a frame may be.
enum { PIECE_SAMPLES = 16384, QUEUE_LENGTH = 4 };
// What is left of its level after each update of a fade.
#define FADE 0.85

typedef enum { MUSIC_IDLE, MUSIC_READING, MUSIC_DRAINING } MusicStage;

// The worker's while it is busy.
typedef struct {
    Slice bytes;
    Decoder *decoder;
    size_t pieces_read, count;
    int16_t samples[PIECE_SAMPLES];
} Reading;

struct Music {
    Workers *workers;
    MusicStage stage;
    bool fading;
    double level;
    ALuint source, spare[QUEUE_LENGTH];
    ALint spare_count;
    Reading reading;
};

Music *music_create(Workers *workers) {
    Music *music = NEW(Music);
    music->workers = workers;
    music->spare_count = QUEUE_LENGTH;
    alGenBuffers(QUEUE_LENGTH, music->spare);
    alGenSources(1, &music->source);
    return music;
}

void music_destroy(Music *music) {
    decoder_close(music->reading.decoder);
    free(music);
}

static void read_piece(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Reading *reading = context;
    if (!reading->pieces_read++) {
        decoder_close(reading->decoder);
        reading->decoder = decoder_open(reading->bytes, &(Error){0});
    }
    reading->count =
        reading->decoder ? decoder_read(reading->decoder, reading->samples, PIECE_SAMPLES) : 0;
}

bool music_idle(const Music *music) {
    return music->stage == MUSIC_IDLE;
}

void music_start(Music *music, Slice bytes) {
    music->stage = MUSIC_READING;
    music->fading = false;
    music->level = 1;
    music->reading.bytes = bytes;
    music->reading.pieces_read = 0;
    workers_start(music->workers, read_piece, &music->reading, 1);
}

void music_fade(Music *music) {
    music->fading = true;
}

static void reclaim_buffers(Music *music) {
    ALint played = 0;
    alGetSourcei(music->source, AL_BUFFERS_PROCESSED, &played);
    alSourceUnqueueBuffers(music->source, played, music->spare + music->spare_count);
    music->spare_count += played;
}

static void queue_piece(Music *music, bool playing) {
    const Reading *reading = &music->reading;
    SampleFormat format = decoder_format(reading->decoder);
    ALuint buffer = music->spare[--music->spare_count];
    alBufferData(buffer, format.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                 reading->samples, (ALsizei)(reading->count * sizeof(int16_t)), format.rate);
    alSourceQueueBuffers(music->source, 1, &buffer);
    if (!playing)
        alSourcePlay(music->source);
}

bool music_update(Music *music, double gain) {
    if (music->stage == MUSIC_IDLE)
        return true;
    music->level *= music->fading ? FADE : 1;
    alSourcef(music->source, AL_GAIN, (ALfloat)(gain * music->level));
    // Asked first, so that a source that is started again holds nothing that it has played.
    ALint state = AL_STOPPED;
    alGetSourcei(music->source, AL_SOURCE_STATE, &state);
    reclaim_buffers(music);
    if (music->stage == MUSIC_DRAINING) {
        music->stage = music->spare_count == QUEUE_LENGTH ? MUSIC_IDLE : MUSIC_DRAINING;
        return true;
    }
    if (!music->spare_count || workers_busy(music->workers))
        return true;
    workers_wait(music->workers);
    if (music->fading || !music->reading.count) {
        music->stage = MUSIC_DRAINING;
        return music->fading || music->reading.pieces_read > 1;
    }
    queue_piece(music, state == AL_PLAYING);
    workers_start(music->workers, read_piece, &music->reading, 1);
    return true;
}
