#include "ui/keys.h"

static const KeyName meanings[BUTTON_COUNT] = {
    [BUTTON_ESCAPE] = KEY_ESCAPE,
    [BUTTON_RETURN] = KEY_ENTER,
    [BUTTON_KP_ENTER] = KEY_ENTER,
    [BUTTON_TAB] = KEY_TAB,
    [BUTTON_LEFT] = KEY_LEFT,
    [BUTTON_RIGHT] = KEY_RIGHT,
    [BUTTON_UP] = KEY_UP,
    [BUTTON_DOWN] = KEY_DOWN,
    [BUTTON_HOME] = KEY_HOME,
    [BUTTON_END] = KEY_END,
    [BUTTON_PAGEUP] = KEY_PAGE_UP,
    [BUTTON_PAGEDOWN] = KEY_PAGE_DOWN,
    [BUTTON_BACKSPACE] = KEY_BACKSPACE,
    [BUTTON_DELETE] = KEY_DELETE,
    [WHEEL_UP] = KEY_PAGE_UP,
    [WHEEL_DOWN] = KEY_PAGE_DOWN,
    [PAD_A] = KEY_ENTER,
    [PAD_X] = KEY_ENTER,
    [PAD_Y] = KEY_DELETE,
    [PAD_B] = KEY_ESCAPE,
    [PAD_START] = KEY_ESCAPE,
    [PAD_DPAD_LEFT] = KEY_LEFT,
    [PAD_DPAD_RIGHT] = KEY_RIGHT,
    [PAD_DPAD_UP] = KEY_UP,
    [PAD_DPAD_DOWN] = KEY_DOWN,
};

KeyPress button_meaning(Button button, bool shift, bool control) {
    // A gamepad has no shift, so a second button stands for Shift and Enter.
    return (KeyPress){meanings[button], shift || button == PAD_X, control};
}
