// client/steering.h: turns the mouse and the keys that are held into controls.
#pragma once
#include "client/prediction.h"
#include "client/window.h"

// All zeros is ready for use.
typedef struct {
    double tapped[KEY_COUNT]; // how much longer each key counts as held, however briefly it was
} Steering;

void steering_event(Steering *steering, const WindowEvent *event, Controls *controls);
void steering_update(Steering *steering, const Window *window, double seconds, Controls *controls);
// -1, 0 or 1.
int steering_axis(const Steering *steering, const Window *window, KeyName less, KeyName more);
