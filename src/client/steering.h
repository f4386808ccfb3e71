// client/steering.h: turns the mouse, the sticks and the keys that are held into controls.
#pragma once
#include "client/display.h"

// All zeros is ready for use.
typedef struct {
    double tapped[ACTION_COUNT]; // how much longer each counts as held, however briefly it was
} Steering;

void steering_event(Steering *steering, const Display *display, const InputEvent *event,
                    Controls *controls);
void steering_update(Steering *steering, const Display *display, double seconds,
                     Controls *controls);
// -1, 0 or 1.
int steering_axis(const Steering *steering, const Display *display, Action less, Action more);
