// playing.h: the whole game, with its server, save and HUD, for the benchmarks that play it.
#pragma once
#include "bench.h"
#include "client/game.h"

// The range of the benchmarks that do not use the usual one.
enum { FAR_RANGE = 256 };

Options playing_on_planet(const Options *given);

// `sim` is the server's world.
typedef bool (*Pilot)(Trial *trial, Game *game, Sim *sim, Error *error);

// Plays a new world with the usual settings. With SCREENSHOT in the environment, the last frame is
// written to that path.
bool playing_run(Trial *trial, const Options *options, Pilot pilot, Error *error);
// Moves the player.
bool playing_put(const Game *game, Sim *sim, Vec3 position, Error *error);

typedef struct {
    double seconds, cpu_seconds, frames, quads, figures;
    Samples frame_seconds;
} Tally;

// Plays and counts one frame.
bool playing_frame(Game *game, Tally *tally, Error *error);
// Makes the frame rate the result, and ends the note with what was drawn, and on what.
void playing_report(Trial *trial, const Game *game, Tally *tally);
