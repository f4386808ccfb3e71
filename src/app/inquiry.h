// app/inquiry.h: perigee replay --console, which seeks in a recording and asks about it.
#pragma once
#include "store/recording.h"

typedef struct {
    const char *path;
    Replay *replay;
    const Content *content; // that it starts with
    Sim *sim;               // the first world, which a seek replaces
} Screening;

// Reads lines until the input ends. Fails if any did.
bool inquiry_run(Screening *screening, bool json, Error *error);

// A tick, or a time from the start as in 1:30 or 1:02:03, or `start`, `end` or `now`.
bool inquiry_read_time(const Screening *screening, Slice word, uint64_t *tick, Error *error);
// Adds "tick" and "time".
void inquiry_add_time(const Screening *screening, uint64_t tick, Json *object);
// The verb `events`. It reruns a copy of the worlds, so the screening stays where it is.
bool inquiry_find_events(const Screening *screening, Slice words, Json *result, Error *error);
