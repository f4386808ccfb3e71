// rules/plots/announcements.h: a banner with a sound.
#pragma once
#include "sim/sim.h"

#define ANNOUNCEMENT_FIELDS(X, S)                          \
    X(S, TEXT, title, "Its heading", PLAIN)                \
    X(S, TEXT, text, "What it says", PLAIN)                \
    X(S, NAME, sound, "Heard with it", .kind = KIND_SOUND) \
    X(S, BOOL, grave, "It is an alert, and not a notice", PLAIN)
DECLARE_FIELDS(Announcement, announcement, ANNOUNCEMENT_FIELDS);

// To one player, or with 0 to everyone. Without a sound, it has the usual one of its sort.
void announce(Sim *sim, EntityId player, Announcement announcement);
