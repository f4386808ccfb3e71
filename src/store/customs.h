// store/customs.h: lets what other servers have done into this one's worlds. It all goes by
// commands, so a server's recording holds it.
#pragma once
#include "store/abroad.h"

// Between two ticks. Takes up entity numbers, and copies the records of other servers' worlds.
void customs_catch_up(Sim *first);
// Whether this server's numbers are past all those in a manifest. If not, it asks for more.
bool customs_clear(const Sim *any, Slice manifest);
