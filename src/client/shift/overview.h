// client/shift/overview.h: the page with the player's job, the goals, and how a round turned out.
#pragma once
#include "client/modules.h"
#include "rules/shift/roll.h"

// `scrolled` is its state.
void overview_run(size_t *scrolled, const Standing *standing, const Playhouse *house, Rect room);
