// console/scripts.h: the Lua of a world's packs. It runs on the server only, and acts through the
// same verbs as the console.
#pragma once
#include "sim/sim.h"

// Loads every scripts/*.lua, each pack's in a sandbox of its own. The world then owns them.
// A script that fails to load is an error; one that fails later is turned off, and play goes on.
bool scripts_attach(Sim *sim, Error *error);
// Whether a pack has that verb. If so, `for_players` says whether anyone may use it.
bool scripts_have_verb(const Sim *sim, Slice name, bool *for_players);
void scripts_offer_verbs(const Sim *sim, Guess *guess);
// Appends a line for each verb that this user may use.
void scripts_describe_verbs(const Sim *sim, bool admin, Buffer *out);
// What the last verb of a pack returned.
const char *scripts_reply(const Sim *sim);

// Every function, event and component, as annotations for the Lua language server.
void scripts_write_reference(const Content *content, Buffer *out);
