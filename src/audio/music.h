// audio/music.h: one long recording at a time, decoded piece by piece on a worker as it plays.
#pragma once
#include "base/bytes.h"
#include "base/workers.h"

typedef struct Music Music;

// It needs the workers to itself. Its source and buffers last as long as the current device.
Music *music_create(Workers *workers);
// The workers must have been waited for.
void music_destroy(Music *music);

// Whether the last recording has ended, or faded and gone, so that another may start.
bool music_idle(const Music *music);
// The bytes must last until it is idle again.
void music_start(Music *music, Slice bytes);
void music_fade(Music *music);
// Never waits. Fails once, when the recording turns out to have nothing to play.
bool music_update(Music *music, double gain);
