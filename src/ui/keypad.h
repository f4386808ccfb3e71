// ui/keypad.h: a keyboard on the screen, for typing with a gamepad.
#pragma once
#include "ui/canvas.h"
#include "ui/keys.h"

// All zeros is closed.
typedef struct {
    bool open;
    bool high;    // it is at the top of the screen, since what it types into is low
    bool escapes; // closing it closes what it types into as well
    bool shifted;
    int row, column;
} Keypad;

// While it is open, it turns a gamepad's presses into the events of a keyboard, and any other press
// closes it. Returns false if the event is used up.
bool keypad_filter(Keypad *keypad, InputEvent *event);
void keypad_draw(const Keypad *keypad, Canvas *canvas, Rect screen);
