// audio/audio.h: plays the content's sounds. No call but audio_destroy ever waits.
#pragma once
#include "audio/voices.h"

typedef struct Audio Audio;

typedef enum { AUDIO_OPENING, AUDIO_OPEN, AUDIO_NO_DEVICE } AudioState;

// Opens the device and decodes on a thread. Unless it is open, whatever is played goes unheard.
// The content must outlive it.
Audio *audio_create(const Content *content);
void audio_destroy(Audio *audio);
// As of the last audio_listen.
AudioState audio_state(const Audio *audio);

// A frame is audio_listen, any number of audio_play, and audio_update.
void audio_listen(Audio *audio, Listener listener);
// A sound that is music interrupts the theme and plays once. It cannot be a loop.
void audio_play(Audio *audio, const Playing *playing);
// The theme's variants play one after another; 0 is none. Volumes are from 0 to 1, and the music's
// is a share of the whole.
void audio_update(Audio *audio, NameId theme, double volume, double music_volume);
