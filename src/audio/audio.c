#define AL_ALEXT_PROTOTYPES
#include "audio/audio.h"

#include "audio/device.h"
#include "audio/music.h"

#include <AL/alext.h>

struct Audio {
    const Content *content;
    Workers *workers;
    AudioState state;
    // The worker's until the state has moved on from opening.
    ALCcontext *context;
    Bank bank;
    Voices voices;
    Music *music;

    NameId theme;     // as last asked for
    NameId next;      // music to play before the theme
    NameId streaming; // what the music is playing
    NameId broken;    // music that is not worth trying again
};

// Contexts are set by thread and not for the process, so that two of these can exist at once.
static void open_and_load(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Audio *audio = context;
    if (!(audio->context = device_open()))
        return;
    alcSetThreadContext(audio->context);
    bank_load(&audio->bank, audio->content);
    voices_init(&audio->voices, &audio->bank);
    audio->music = music_create(audio->workers);
    alcSetThreadContext(NULL);
}

Audio *audio_create(const Content *content) {
    Audio *audio = NEW(Audio);
    audio->content = content;
    device_hush();
    audio->workers = workers_create(1);
    workers_start(audio->workers, open_and_load, audio, 1);
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio)
        return;
    workers_wait(audio->workers);
    workers_destroy(audio->workers);
    if (audio->context) {
        music_destroy(audio->music);
        bank_free(&audio->bank);
        ALCdevice *device = alcGetContextsDevice(audio->context);
        alcSetThreadContext(NULL);
        alcDestroyContext(audio->context);
        alcCloseDevice(device);
    }
    free(audio);
}

AudioState audio_state(const Audio *audio) {
    return audio->state;
}

void audio_listen(Audio *audio, Listener listener) {
    if (audio->state == AUDIO_OPENING && !workers_busy(audio->workers)) {
        workers_wait(audio->workers);
        audio->state = audio->context ? AUDIO_OPEN : AUDIO_NO_DEVICE;
    }
    if (audio->state == AUDIO_OPEN)
        audio->voices.listener = listener;
}

void audio_play(Audio *audio, const Playing *playing) {
    if (audio->state != AUDIO_OPEN || !playing->sound)
        return;
    if (!audio->content->sounds[playing->sound].music) {
        voices_play(&audio->voices, playing);
    } else if (!playing->loop) {
        audio->next = playing->sound;
        music_fade(audio->music);
    }
}

static void start_music(Audio *audio) {
    audio->streaming = audio->next ? audio->next : audio->theme;
    audio->next = 0;
    const Recording *recording =
        audio->streaming == audio->broken ? NULL : bank_pick(&audio->bank, audio->streaming);
    if (recording)
        music_start(audio->music, recording->bytes);
}

static void update_music(Audio *audio, NameId theme, double volume) {
    if (theme != audio->theme && audio->streaming == audio->theme)
        music_fade(audio->music);
    audio->theme = theme;
    if (music_idle(audio->music))
        start_music(audio);
    if (!music_update(audio->music, volume * audio->content->sounds[audio->streaming].volume)) {
        audio->broken = audio->streaming;
        log_line("the music \"%s\" cannot be decoded",
                 content_name(audio->content, KIND_SOUND, audio->broken));
    }
}

void audio_update(Audio *audio, NameId theme, double volume, double music_volume) {
    if (audio->state != AUDIO_OPEN)
        return;
    alcSetThreadContext(audio->context);
    voices_update(&audio->voices, volume);
    update_music(audio, theme, volume * music_volume);
}
