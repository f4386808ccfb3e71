// store/recording.h: the start of a save's worlds, every command since, and their hash after every
// tick.
#pragma once
#include "sim/sim.h"

typedef struct Recorder Recorder;

// Records the worlds from now on. `packs` are those loaded besides the shipped ones.
Recorder *recorder_start(const char *path, Sim *sim, const Strings *packs, Error *error);
// Ends the file and frees the recorder, which may be NULL. Fails if any of it could not be written.
bool recorder_finish(Recorder *recorder, Error *error);

typedef struct Replay Replay;

// Adds the packs that the recording was made with.
Replay *replay_open(const char *path, Strings *packs, Error *error);
void replay_close(Replay *replay);
// The first world as the recording starts; the others join it as it is stepped. The caller destroys
// it, before closing the replay.
Sim *replay_start(Replay *replay, Rulebook rules, const Content *content, Error *error);

typedef enum { REPLAY_TICKED, REPLAY_ENDED, REPLAY_FAILED } ReplayStatus;

// Runs the commands up to the next tick, and that tick. A failure names the tick that differs.
ReplayStatus replay_step(Replay *replay, Sim *sim, Error *error);
