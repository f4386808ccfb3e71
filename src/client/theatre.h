// client/theatre.h: watching a recording, through a player's eyes or with a free camera.
#pragma once
#include "client/window.h"
#include "store/recording.h"

// Runs until the watcher quits, or for `frames` frames unless that is 0. Each seek replaces `*sim`.
// Fails if the recording does.
bool theatre_show(Replay *replay, Sim **sim, WindowSetup window, int64_t frames, Error *error);
