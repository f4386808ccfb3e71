#include "ui/keypad.h"

#define KEY_SIDE 40.0F
#define KEY_STEP 44.0F
#define PADDING 14.0F
#define HELP_HEIGHT 26.0F
enum { ROWS = 4, COLUMNS = 12 };

static const char layouts[2][ROWS][COLUMNS + 1] = {
    {"1234567890.:", "qwertyuiop-/", "asdfghjkl';_", "zxcvbnm,!?[]"},
    {"~@#$%^&*()+=", "QWERTYUIOP<>", "ASDFGHJKL\"{}", "ZXCVBNM,!?|\\"}};

static Slice letter_at(const Keypad *keypad, int row, int column) {
    return (Slice){&layouts[keypad->shifted][row][column], 1};
}

static InputEvent key_event(KeyName name) {
    return (InputEvent){INPUT_PRESS, .key = {.name = name}};
}

static bool take_press(Keypad *keypad, InputEvent *event) {
    KeyName key = event->key.name;
    switch (event->button) {
    case PAD_A:
        *event = (InputEvent){INPUT_TEXT, .text = letter_at(keypad, keypad->row, keypad->column)};
        return true;
    case PAD_Y:
        *event = (InputEvent){INPUT_TEXT, .text = slice_of(" ")};
        return true;
    case PAD_X:
        *event = key_event(KEY_BACKSPACE);
        return true;
    case PAD_START:
        keypad->open = false;
        *event = key_event(KEY_ENTER);
        return true;
    case PAD_B:
        keypad->open = false;
        return keypad->escapes;
    case PAD_LEFTSHOULDER:
    case PAD_RIGHTSHOULDER:
        keypad->shifted = !keypad->shifted;
        return false;
    default:
        keypad->row = (keypad->row + ROWS + (key == KEY_DOWN) - (key == KEY_UP)) % ROWS;
        keypad->column =
            (keypad->column + COLUMNS + (key == KEY_RIGHT) - (key == KEY_LEFT)) % COLUMNS;
        return false;
    }
}

bool keypad_filter(Keypad *keypad, InputEvent *event) {
    if (!keypad->open || event->kind != INPUT_PRESS)
        return true;
    keypad->open = button_is_pad(event->button);
    return !keypad->open || take_press(keypad, event);
}

void keypad_draw(const Keypad *keypad, Canvas *canvas, Rect screen) {
    if (!keypad->open)
        return;
    float width = COLUMNS * KEY_STEP + KEY_SIDE - KEY_STEP + 2 * PADDING,
          height = ROWS * KEY_STEP + HELP_HEIGHT + 2 * PADDING;
    Rect panel = {(screen.width - width) / 2,
                  keypad->high ? PADDING : screen.height - height - PADDING, width, height};
    canvas_box(canvas, panel, (Pixel){COLOR_PANEL.r, COLOR_PANEL.g, COLOR_PANEL.b, 255});
    canvas_frame(canvas, panel, 2, COLOR_ACCENT);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS, column = i % COLUMNS;
        bool chosen = row == keypad->row && column == keypad->column;
        Rect key = {panel.x + PADDING + KEY_STEP * (float)column,
                    panel.y + PADDING + KEY_STEP * (float)row, KEY_SIDE, KEY_SIDE};
        canvas_box(canvas, key, chosen ? COLOR_ACCENT : COLOR_SLOT);
        canvas_text(canvas, key.x + KEY_SIDE / 2,
                    key.y + (KEY_SIDE - canvas_line_height(FONT_BOLD)) / 2,
                    letter_at(keypad, row, column),
                    (TextStyle){FONT_BOLD, chosen ? COLOR_PANEL : COLOR_TEXT, 0.5F});
    }
    canvas_text(canvas, screen.width / 2, panel.y + height - HELP_HEIGHT - 4,
                slice_of("A types  ·  X erases  ·  Y space  ·  Bumpers shift  ·  Start enters  ·  "
                         "B closes"),
                (TextStyle){FONT_SMALL, COLOR_DIM, 0.5F});
}
