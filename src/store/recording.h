// store/recording.h: the start of a save's worlds, every command since, their hash every so often,
// and snapshots to seek by.
#pragma once
#include "sim/sim.h"

typedef struct Recorder Recorder;

enum { USUAL_SNAPSHOT_SECONDS = 10 };

// Records the worlds from now on, with the hash of every tick. `packs` are those loaded besides the
// shipped ones.
Recorder *recorder_start(const char *path, Sim *sim, const Strings *packs, Error *error);
// Records nothing until recorder_turn_to. One that is `live` is for a server: it takes the hash
// only every few seconds, and ends its file with the round, or rather than wait for a slow disk.
Recorder *recorder_create(Sim *sim, const Strings *packs, bool live);
void recorder_space_snapshots(Recorder *recorder, uint32_t ticks);
// Between ticks: ends its file, if it has one, and begins that one, unless `path` is NULL. The
// files are written on a thread, so a failure comes out of recorder_is_sound.
void recorder_turn_to(Recorder *recorder, const char *path);
// Whether it has a file that it has not ended.
bool recorder_is_running(const Recorder *recorder);
// Fails if that file cannot be written in full.
bool recorder_is_sound(const Recorder *recorder, Error *error);
// Of that file, as of about a second ago.
uint64_t recorder_size(const Recorder *recorder);
// Ends the file and frees the recorder, which may be NULL. Fails if any of it could not be written.
bool recorder_finish(Recorder *recorder, Error *error);

typedef struct Replay Replay;

// Adds the packs that the recording was made with, unless `packs` is NULL.
Replay *replay_open(const char *path, Strings *packs, Error *error);
void replay_close(Replay *replay);
// Fails if it was made by a build whose rules may differ from this one's, or with other content.
bool replay_check_origin(const Replay *replay, const Content *content, Error *error);

typedef struct {
    uint64_t first_tick, last_tick;
    int64_t began; // in seconds since 1970
    size_t snapshots;
    bool whole; // it has its end, and was not cut short
} ReplaySpan;

ReplaySpan replay_span(const Replay *replay);

// For one who will only seek. The content is that of its start.
void replay_use(Replay *replay, Rulebook rules, const Content *content);
// The same, and gives the first world as the recording starts, which owns the others. The caller
// attaches its scripts, and destroys it before closing the replay.
Sim *replay_start(Replay *replay, Rulebook rules, const Content *content, Error *error);
// Other worlds, as they were just after that tick, with scripts if `any` has them. Only those can
// be stepped from then on; and if it fails, none. The caller destroys both.
Sim *replay_seek(Replay *replay, const Sim *any, uint64_t tick, Error *error);

typedef enum { REPLAY_TICKED, REPLAY_ENDED, REPLAY_CUT_SHORT, REPLAY_FAILED } ReplayStatus;

// Runs the commands up to the next tick, and that tick. The last two fill the error, with the tick.
ReplayStatus replay_step(Replay *replay, Sim *sim, Error *error);
// The last tick whose hash has been compared with a recorded one.
uint64_t replay_checked_tick(const Replay *replay);

// Hours, minutes and seconds, as in 1:02:03.
typedef struct {
    char text[32];
} ReplayClock;
ReplayClock replay_clock(uint64_t ticks);
