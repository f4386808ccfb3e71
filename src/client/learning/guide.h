// client/learning/guide.h: the panel in which the guide is searched and read.
#pragma once
#include "client/learning/wording.h"
#include "client/modules.h"

Module *guide_create(void);
// The player's keys, on the keyboard or the gamepad, whichever they last used.
KeyLabels guide_key_labels(const Display *display);
