// rules/speech/earshot.h: how far a voice carries.
#pragma once
#include "sim/sim.h"

typedef enum { EARSHOT_NONE, EARSHOT_MUFFLED, EARSHOT_CLEAR } Earshot;

// A wall, a window or a shut door muffles a voice and shortens its reach, and vacuum stops it.
// Both are in this world, and may be shut in something.
Earshot earshot_between(const Sim *sim, EntityRef speaker, EntityRef listener);
// Whether they are near enough, whatever is between them.
bool earshot_is_near(const Sim *sim, EntityRef speaker, EntityRef listener);
bool earshot_has_air(const Sim *sim, EntityRef speaker);
// Where their mouth and ears are.
Vec3 earshot_head(const Sim *sim, EntityRef entity);
// Appends about half of the words. `salt` chooses which.
void earshot_muffle(Slice text, uint64_t salt, Buffer *out);
