// client/learning/coach.h: the tutorial's card and mark, and its buttons.
#pragma once
#include "client/modules.h"

Module *coach_create(void);
// A row that begins the tutorial, or skips or ends it. Returns whether the player chose one of
// those.
// In a panel's first frame, an offer takes the focus.
bool coach_run_bar(const Playhouse *house, Rect row, bool first_frame);
