#include "client/steering.h"

#define DEGREES_PER_COUNT 0.12
#define KEY_DEGREES_PER_SECOND 120.0
#define STICK_DEGREES_PER_SECOND 200.0
#define STEEPEST_PITCH 89.0

static void turn(Controls *controls, double right, double up) {
    controls->yaw = yaw_normal(controls->yaw + right);
    controls->pitch = CLAMP(controls->pitch + up, -STEEPEST_PITCH, STEEPEST_PITCH);
}

static double sensitivity(const Display *display) {
    return display->preferences.settings.sensitivity / 100.0;
}

static double upward(const Display *display) {
    return display->preferences.settings.invert_look ? -1 : 1;
}

void steering_event(Steering *steering, const Display *display, const InputEvent *event,
                    Controls *controls) {
    double degrees = DEGREES_PER_COUNT * sensitivity(display);
    if (event->kind == INPUT_TURN)
        turn(controls, event->dx * degrees, -event->dy * degrees * upward(display));
    Action action = display_action(display, event);
    if (action != ACTION_NONE)
        steering->tapped[action] = TICK_SECONDS;
    controls->torch ^= action == ACTION_TORCH;
}

static bool is_held(const Steering *steering, const Display *display, Action action) {
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
        if (window_holds(display->window, display->preferences.bindings.buttons[kind][action]))
            return true;
    return steering->tapped[action] > 0;
}

int steering_axis(const Steering *steering, const Display *display, Action less, Action more) {
    return is_held(steering, display, more) - is_held(steering, display, less);
}

static void look(const Steering *steering, const Display *display, double seconds,
                 Controls *controls) {
    double degrees = KEY_DEGREES_PER_SECOND * seconds;
    turn(controls, degrees * steering_axis(steering, display, ACTION_LOOK_LEFT, ACTION_LOOK_RIGHT),
         degrees * steering_axis(steering, display, ACTION_LOOK_DOWN, ACTION_LOOK_UP));
    // Squared, so that a small push aims finely.
    StickTilt tilt = window_stick(display->window, STICK_RIGHT);
    degrees =
        STICK_DEGREES_PER_SECOND * sensitivity(display) * seconds * hypot(tilt.right, tilt.up);
    turn(controls, degrees * tilt.right, degrees * tilt.up * upward(display));
}

void steering_update(Steering *steering, const Display *display, double seconds,
                     Controls *controls) {
    StickTilt tilt = window_stick(display->window, STICK_LEFT);
    tilt.up += steering_axis(steering, display, ACTION_BACK, ACTION_FORWARD);
    tilt.right += steering_axis(steering, display, ACTION_LEFT, ACTION_RIGHT);
    controls->forward = CLAMP(tilt.up, -1, 1);
    controls->right = CLAMP(tilt.right, -1, 1);
    controls->run = is_held(steering, display, ACTION_RUN);
    controls->rise = steering_axis(steering, display, ACTION_SINK, ACTION_RISE);
    look(steering, display, seconds, controls);
    for (Action action = 0; action < ACTION_COUNT; action++)
        steering->tapped[action] = MAX(steering->tapped[action] - seconds, 0);
}
