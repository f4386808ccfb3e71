// audio/voices.h: the few sounds that play at once, and which gives way to which.
#pragma once
#include "audio/bank.h"
#include "audio/hearing.h"

enum { VOICE_COUNT = 32 };

typedef struct {
    NameId sound;
    Vec3 position;
    bool in_head; // it has no position
    int walls;    // between it and the listener
    // Not 0 for a loop, which goes on for as long as the same key and sound come before each
    // update.
    uint64_t loop;
} Playing;

typedef struct {
    Playing playing; // its sound is 0 while the voice is free
    ALuint source;
    ALuint pending; // the buffer to start at the next update
    bool renewed;
    // These follow what is asked over several updates, so that a loop never jumps.
    double level, walls;
    double pitch;
} Voice;

typedef struct {
    Bank *bank;
    Listener listener;
    ALuint filter;
    Voice each[VOICE_COUNT];
} Voices;

// The sources last as long as the current device.
void voices_init(Voices *voices, Bank *bank);
// It starts at the next update, unless it is out of range or all that play matter more.
void voices_play(Voices *voices, const Playing *playing);
void voices_update(Voices *voices, double volume);
