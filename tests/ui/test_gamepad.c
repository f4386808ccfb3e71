// A gamepad that SDL makes up, plugged into a real window.
#include "client/steering.h"
#include "support/support.h"

#include <SDL.h>

// It loads a graphics driver, as perigee does.
#include "foreign_leaks.c" // NOLINT(bugprone-suspicious-include)

static Action next_action(Display *display) {
    Action action = ACTION_NONE;
    for (InputEvent event; window_poll(display->window, &event);)
        if (event_button(&event))
            action = display_action(display, &event);
    return action;
}

TEST(its_buttons_act_and_its_sticks_walk_and_look) {
    Error error;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Display *display = display_open(NULL, (WindowSetup){WINDOW_OFFSCREEN, 64, 64, true}, &error);
    assert_ok(display, &error);
    window_present(display->window);
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_present(pad);
    next_action(display);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_int_equal(next_action(display), ACTION_USE);
    assert_string_equal(display_key(display, ACTION_USE).text, "Pad A");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 30000);
    assert_int_equal(next_action(display), ACTION_APPLY);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 31000);
    assert_int_equal(next_action(display), ACTION_NONE);

    Steering steering = {0};
    Controls controls = {0};
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -3000);
    next_action(display);
    steering_update(&steering, display, 0.1, &controls);
    assert_near(controls.forward, 0, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    next_action(display);
    steering_update(&steering, display, 0.1, &controls);
    assert_near(controls.forward, 1, 0.01);
    assert_near(controls.yaw, 20, 0.1);
    SDL_JoystickClose(pad);
    display_close(display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_buttons_act_and_its_sticks_walk_and_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
