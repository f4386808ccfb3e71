#define AL_ALEXT_PROTOTYPES
#include "audio/voices.h"

#include <AL/alext.h>

// The share of the way to what is asked that a loop goes in one update.
#define EASING 0.15
#define SILENT_LEVEL 0.01
// Nearer than this, a sound is all around, and so does not leap from ear to ear as it is passed.
#define SOURCE_RADIUS 0.5F

void voices_init(Voices *voices, Bank *bank) {
    *voices = (Voices){.bank = bank};
    alDistanceModel(AL_NONE); // hearing_gain has a curve that ends at the range
    alGenFilters(1, &voices->filter);
    alFilteri(voices->filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    for (Voice *voice = voices->each; voice < voices->each + VOICE_COUNT; voice++) {
        alGenSources(1, &voice->source);
        alSourcef(voice->source, AL_SOURCE_RADIUS, SOURCE_RADIUS);
    }
}

static const Sound *sound_of(const Voices *voices, const Playing *playing) {
    return &voices->bank->content->sounds[playing->sound];
}

static Vec3 offset_of(const Voices *voices, const Playing *playing) {
    return playing->in_head ? vec3(0, 0, 0)
                            : vec3_sub(playing->position, voices->listener.position);
}

static double gain_of(const Voices *voices, const Playing *playing, double walls) {
    Vec3 offset = offset_of(voices, playing);
    return hearing_gain(sound_of(voices, playing), sqrt(vec3_dot(offset, offset)), walls);
}

// A gain is at most 1, so it only settles ties of priority.
static double importance(const Voices *voices, const Playing *playing) {
    return playing->sound
               ? sound_of(voices, playing)->priority + gain_of(voices, playing, playing->walls) / 2
               : -1;
}

static Voice *find_room(Voices *voices, const Playing *playing) {
    Voice *room = NULL;
    double least = importance(voices, playing);
    for (Voice *voice = voices->each; voice < voices->each + VOICE_COUNT && least >= 0; voice++) {
        double own = importance(voices, &voice->playing);
        if (own < least) {
            least = own;
            room = voice;
        }
    }
    return room;
}

static Voice *find_loop(Voices *voices, const Playing *playing) {
    for (Voice *voice = voices->each; voice < voices->each + VOICE_COUNT; voice++)
        if (voice->playing.loop == playing->loop && voice->playing.sound == playing->sound)
            return voice;
    return NULL;
}

void voices_play(Voices *voices, const Playing *playing) {
    Voice *voice = playing->loop ? find_loop(voices, playing) : NULL;
    if (voice) {
        voice->playing = *playing;
        voice->renewed = true;
        return;
    }
    voice = gain_of(voices, playing, playing->walls) > 0 ? find_room(voices, playing) : NULL;
    const Recording *recording = voice ? bank_pick(voices->bank, playing->sound) : NULL;
    if (!recording || !recording->buffer)
        return;
    double stray = 2 * random_real(&voices->bank->random) - 1;
    *voice = (Voice){.playing = *playing,
                     .source = voice->source,
                     .pending = recording->buffer,
                     .renewed = true,
                     .level = playing->loop ? 0 : 1,
                     .walls = playing->walls,
                     .pitch = 1 + sound_of(voices, playing)->wobble * stray};
}

// OpenAL's listener stays at the origin, since its floats could not hold a place in the world.
static void place(const Voices *voices, const Voice *voice, double volume) {
    Vec3 offset = offset_of(voices, &voice->playing);
    alSource3f(voice->source, AL_POSITION, (ALfloat)offset.x, (ALfloat)offset.y, (ALfloat)offset.z);
    alSourcef(voice->source, AL_GAIN,
              (ALfloat)(volume * voice->level * gain_of(voices, &voice->playing, voice->walls)));
    bool muffled = voices->listener.submerged && !voice->playing.in_head;
    alFilterf(voices->filter, AL_LOWPASS_GAINHF,
              (ALfloat)(hearing_treble(voice->walls) * (muffled ? WATER_TREBLE : 1)));
    alSourcei(voice->source, AL_DIRECT_FILTER, (ALint)voices->filter);
}

static void start(Voice *voice) {
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, (ALint)voice->pending);
    alSourcei(voice->source, AL_LOOPING, voice->playing.loop != 0);
    alSourcef(voice->source, AL_PITCH, (ALfloat)voice->pitch);
    alSourcePlay(voice->source);
    voice->pending = 0;
}

static bool has_ended(const Voice *voice) {
    if (voice->playing.loop)
        return !voice->renewed && voice->level < SILENT_LEVEL;
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state != AL_PLAYING;
}

static void update_voice(const Voices *voices, Voice *voice, double volume) {
    if (voice->playing.loop) {
        voice->level += (voice->renewed - voice->level) * EASING;
        voice->walls += (voice->playing.walls - voice->walls) * EASING;
    }
    place(voices, voice, volume);
    if (voice->pending) {
        start(voice);
    } else if (has_ended(voice)) {
        alSourceStop(voice->source);
        voice->playing = (Playing){0};
    }
    voice->renewed = false;
}

static void face(const Listener *listener) {
    Vec3 ahead = look_direction(listener->yaw, listener->pitch);
    Vec3 up = look_direction(listener->yaw, listener->pitch + 90);
    ALfloat axes[2][AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        axes[0][axis] = (ALfloat)ahead.on[axis];
        axes[1][axis] = (ALfloat)up.on[axis];
    }
    alListenerfv(AL_ORIENTATION, (const ALfloat *)axes);
}

void voices_update(Voices *voices, double volume) {
    face(&voices->listener);
    for (Voice *voice = voices->each; voice < voices->each + VOICE_COUNT; voice++)
        if (voice->playing.sound)
            update_voice(voices, voice, volume);
}
