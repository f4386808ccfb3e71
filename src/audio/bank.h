// audio/bank.h: the content's recordings, ready to play.
#pragma once
#include "base/random.h"
#include "content/content.h"

#include <AL/al.h>

typedef struct {
    Slice bytes;
    ALuint buffer; // 0 for music, and for what cannot be decoded
} Recording;

typedef struct {
    const Content *content;
    Recording *recordings;
    NameId *last_picked; // by sound
    Random random;
} Bank;

// Decodes all but the music, which is slow. The buffers last as long as the current device.
void bank_load(Bank *bank, const Content *content);
void bank_free(Bank *bank);
// One of a sound's variants, and never the same twice running if it has several. NULL if none.
const Recording *bank_pick(Bank *bank, NameId sound);

// Whether some sound that is not music plays it.
bool recording_is_clip(const Content *content, NameId recording);
