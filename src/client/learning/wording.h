// client/learning/wording.h: content's names and sentences as a player reads them.
#pragma once
#include "client/display.h"

// What a player presses for each action.
typedef struct {
    ButtonLabel of[ACTION_COUNT];
    ButtonLabel walking;
} KeyLabels;

// On the keyboard or the gamepad, whichever they last used.
KeyLabels wording_keys(const Display *display);
// By its name in the settings' file; or ACTION_NONE.
Action wording_action(Slice name);
// Appends the text with "[E]" for "{use}", and the four keys or the stick for "{walk}". Braces
// round anything else stay.
void wording_put_keys(Buffer *out, const char *text, const KeyLabels *keys);
// "Glass sheet" for "items/glass_sheet".
Text wording_name(const char *name);
