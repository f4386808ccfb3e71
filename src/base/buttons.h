// base/buttons.h: every key and button, by the names that settings and packs give them.
#pragma once
#include "base/bytes.h"

// Keys go by where they are, so they stay under the same fingers on every layout. They are named
// after what a US keyboard has there.
// clang-format off
#define KEYBOARD_BUTTONS(ONE) \
    ONE(A, "A") ONE(B, "B") ONE(C, "C") ONE(D, "D") ONE(E, "E") ONE(F, "F") ONE(G, "G") \
    ONE(H, "H") ONE(I, "I") ONE(J, "J") ONE(K, "K") ONE(L, "L") ONE(M, "M") ONE(N, "N") \
    ONE(O, "O") ONE(P, "P") ONE(Q, "Q") ONE(R, "R") ONE(S, "S") ONE(T, "T") ONE(U, "U") \
    ONE(V, "V") ONE(W, "W") ONE(X, "X") ONE(Y, "Y") ONE(Z, "Z") ONE(MINUS, "-") ONE(EQUALS, "=") \
    ONE(LEFTBRACKET, "[") ONE(RIGHTBRACKET, "]") ONE(BACKSLASH, "\\") ONE(SEMICOLON, ";") \
    ONE(APOSTROPHE, "'") ONE(GRAVE, "`") ONE(COMMA, ",") ONE(PERIOD, ".") ONE(SLASH, "/") \
    ONE(1, "1") ONE(2, "2") ONE(3, "3") ONE(4, "4") ONE(5, "5") ONE(6, "6") ONE(7, "7") \
    ONE(8, "8") ONE(9, "9") ONE(0, "0") ONE(F1, "F1") ONE(F2, "F2") ONE(F3, "F3") ONE(F4, "F4") \
    ONE(F5, "F5") ONE(F6, "F6") ONE(F7, "F7") ONE(F8, "F8") ONE(F9, "F9") ONE(F10, "F10") \
    ONE(F11, "F11") ONE(F12, "F12") ONE(ESCAPE, "Esc") ONE(RETURN, "Enter") ONE(TAB, "Tab") \
    ONE(SPACE, "Space") ONE(CAPSLOCK, "Caps Lock") ONE(BACKSPACE, "Backspace") \
    ONE(INSERT, "Insert") ONE(DELETE, "Delete") ONE(HOME, "Home") ONE(END, "End") \
    ONE(PAGEUP, "Page Up") ONE(PAGEDOWN, "Page Down") ONE(LEFT, "Left") ONE(RIGHT, "Right") \
    ONE(UP, "Up") ONE(DOWN, "Down") ONE(LSHIFT, "Shift") ONE(RSHIFT, "Right Shift") \
    ONE(LCTRL, "Ctrl") ONE(RCTRL, "Right Ctrl") ONE(LALT, "Alt") ONE(RALT, "Right Alt") \
    ONE(KP_0, "Keypad 0") ONE(KP_1, "Keypad 1") ONE(KP_2, "Keypad 2") ONE(KP_3, "Keypad 3") \
    ONE(KP_4, "Keypad 4") ONE(KP_5, "Keypad 5") ONE(KP_6, "Keypad 6") ONE(KP_7, "Keypad 7") \
    ONE(KP_8, "Keypad 8") ONE(KP_9, "Keypad 9") ONE(KP_ENTER, "Keypad Enter") \
    ONE(KP_PLUS, "Keypad +") ONE(KP_MINUS, "Keypad -") ONE(KP_MULTIPLY, "Keypad *") \
    ONE(KP_DIVIDE, "Keypad /") ONE(KP_PERIOD, "Keypad .")
#define MOUSE_BUTTONS(ONE) \
    ONE(LEFT, "Left click") ONE(MIDDLE, "Middle click") ONE(RIGHT, "Right click") \
    ONE(X1, "Mouse 4") ONE(X2, "Mouse 5")
#define PAD_BUTTONS(ONE) \
    ONE(A, "Pad A") ONE(B, "Pad B") ONE(X, "Pad X") ONE(Y, "Pad Y") ONE(BACK, "Pad Back") \
    ONE(START, "Pad Start") ONE(LEFTSTICK, "L stick in") ONE(RIGHTSTICK, "R stick in") \
    ONE(LEFTSHOULDER, "Left bumper") ONE(RIGHTSHOULDER, "Right bumper") ONE(DPAD_UP, "Pad Up") \
    ONE(DPAD_DOWN, "Pad Down") ONE(DPAD_LEFT, "Pad Left") ONE(DPAD_RIGHT, "Pad Right")

#define KEYBOARD_BUTTON(id, name) BUTTON_##id,
#define MOUSE_BUTTON(id, name) MOUSE_##id,
#define PAD_BUTTON(id, name) PAD_##id,
typedef enum {
    BUTTON_NONE,
    KEYBOARD_BUTTONS(KEYBOARD_BUTTON)
    MOUSE_BUTTONS(MOUSE_BUTTON)
    WHEEL_UP, WHEEL_DOWN,
    PAD_BUTTONS(PAD_BUTTON)
    PAD_LEFT_TRIGGER, PAD_RIGHT_TRIGGER,
    BUTTON_COUNT
} Button;
// clang-format on

// By button, and then NULL.
extern const char *const button_names[];

static inline bool button_is_mouse(Button button) {
    return button >= MOUSE_LEFT && button <= MOUSE_X2;
}

static inline bool button_is_pad(Button button) {
    return button >= PAD_A;
}
