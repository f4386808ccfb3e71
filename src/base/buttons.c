#include "base/buttons.h"

#define NAME(id, name) name,
// clang-format off
const char *const button_names[BUTTON_COUNT + 1] = {
    "none", KEYBOARD_BUTTONS(NAME) MOUSE_BUTTONS(NAME) "Wheel up", "Wheel down",
    PAD_BUTTONS(NAME) "Left trigger", "Right trigger", NULL};
// clang-format on
