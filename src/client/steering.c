#include "client/steering.h"

#define DEGREES_PER_COUNT 0.12
#define TURN_DEGREES_PER_SECOND 120.0
#define STEEPEST_PITCH 89.0

static void turn(Controls *controls, double right, double up) {
    controls->yaw = yaw_normal(controls->yaw + right);
    controls->pitch = CLAMP(controls->pitch + up, -STEEPEST_PITCH, STEEPEST_PITCH);
}

void steering_event(Steering *steering, const WindowEvent *event, Controls *controls) {
    if (event->kind == WINDOW_MOUSE)
        turn(controls, event->dx * DEGREES_PER_COUNT, -event->dy * DEGREES_PER_COUNT);
    if (event->kind != WINDOW_KEY || event->repeated)
        return;
    steering->tapped[event->key.name] = TICK_SECONDS;
    controls->use |= event->key.name == KEY_USE || event->key.name == KEY_CLICK;
    controls->torch ^= event->key.name == KEY_TORCH;
}

static bool is_held(const Steering *steering, const Window *window, KeyName key) {
    return steering->tapped[key] > 0 || window_key_held(window, key);
}

int steering_axis(const Steering *steering, const Window *window, KeyName less, KeyName more) {
    return is_held(steering, window, more) - is_held(steering, window, less);
}

void steering_update(Steering *steering, const Window *window, double seconds, Controls *controls) {
    controls->forward = steering_axis(steering, window, KEY_BACK, KEY_FORWARD);
    controls->right = steering_axis(steering, window, KEY_STEP_LEFT, KEY_STEP_RIGHT);
    controls->run = is_held(steering, window, KEY_RUN);
    double degrees = TURN_DEGREES_PER_SECOND * seconds;
    turn(controls, degrees * steering_axis(steering, window, KEY_LEFT, KEY_RIGHT),
         degrees * steering_axis(steering, window, KEY_DOWN, KEY_UP));
    for (KeyName key = 0; key < KEY_COUNT; key++)
        steering->tapped[key] = MAX(steering->tapped[key] - seconds, 0);
}
