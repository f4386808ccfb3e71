#include "ui/ui.h"

// How much worse it is for a neighbour to be out of line than to be far away.
#define ASIDE_WEIGHT 4.0F

void ui_free(Ui *ui) {
    VEC_FREE(&ui->typed);
    VEC_FREE(&ui->widgets);
    VEC_FREE(&ui->lists);
    VEC_FREE(&ui->last_lists);
}

bool ui_feed(Ui *ui, const InputEvent *event) {
    if (event->kind == INPUT_POINT || button_is_mouse(event->button)) {
        ui->across = event->across;
        ui->down = event->down;
        ui->pointing = true;
        ui->pressed = event_button(event);
        ui->released = event->kind == INPUT_RELEASE ? event->button : BUTTON_NONE;
        ui->doubled = event->doubled;
        ui->key = event->key;
        return event->kind != INPUT_POINT;
    }
    if (event->kind == INPUT_TEXT)
        buffer_append(&ui->typed, event->text.bytes, event->text.size);
    // Holding either of these would race through one screen after another.
    bool races = event->repeated && (event->key.name == KEY_ENTER || event->key.name == KEY_ESCAPE);
    if (event->kind != INPUT_PRESS || !event->key.name || races)
        return false;
    ui->key = event->key;
    ui->key_is_pad = button_is_pad(event->button);
    ui->pointing &= event->button == WHEEL_UP || event->button == WHEEL_DOWN;
    return true;
}

void ui_begin(Ui *ui, Rect screen) {
    ui->screen = screen;
    ui->x = ui->across * screen.width;
    ui->y = ui->down * screen.height;
    Rects spare = ui->last_lists;
    ui->last_lists = ui->lists;
    ui->lists = spare;
    ui->widgets.count = ui->lists.count = 0;
    ui->clicked = false;
}

static void forget_input(Ui *ui) {
    ui->typed.count = 0;
    ui->key = (KeyPress){0};
    ui->pressed = ui->released = BUTTON_NONE;
}

void ui_reset(Ui *ui) {
    ui->focus = ui->gripped = 0;
    ui->keypad.open = false;
    forget_input(ui);
}

bool ui_take_key(Ui *ui, KeyName name) {
    if (ui->key.name != name)
        return false;
    ui->key.name = KEY_NONE;
    return true;
}

bool ui_points_at(const Ui *ui, Rect rect) {
    return ui->pointing && ui->x >= rect.x && ui->x < rect.x + rect.width && ui->y >= rect.y &&
           ui->y < rect.y + rect.height;
}

Touch ui_touch(Ui *ui, Rect rect) {
    size_t index = ui->widgets.count;
    VEC_PUSH(&ui->widgets, rect);
    Touch touch = {.hovered = ui_points_at(ui, rect)};
    touch.pressed = touch.hovered && ui->pressed;
    if (touch.pressed) {
        ui->focus = index;
        ui->gripped = index + 1;
    }
    touch.focused = ui->focus == index;
    touch.gripped = ui->gripped == index + 1;
    touch.clicked = touch.gripped && touch.hovered && ui->released == MOUSE_LEFT;
    return touch;
}

// Mirrors and turns a rectangle so that the arrow points down.
static Rect facing_down(Rect rect, KeyName arrow) {
    if (arrow == KEY_LEFT || arrow == KEY_RIGHT)
        rect = (Rect){rect.y, rect.x, rect.height, rect.width};
    if (arrow == KEY_LEFT || arrow == KEY_UP)
        rect.y = -rect.y - rect.height;
    return rect;
}

static size_t neighbour(const Ui *ui, KeyName arrow) {
    Rect from = facing_down(ui->widgets.items[ui->focus], arrow);
    size_t best = ui->focus;
    float least = INFINITY;
    for (size_t i = 0; i < ui->widgets.count; i++) {
        Rect to = facing_down(ui->widgets.items[i], arrow);
        float ahead = to.y - from.y - from.height,
              aside = fmaxf(to.x - from.x - from.width, from.x - to.x - to.width),
              cost = ahead + ASIDE_WEIGHT * fmaxf(aside, 0);
        if (ahead > -1 && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

void ui_end(Ui *ui) {
    size_t count = ui->widgets.count;
    if (count) {
        ui->focus = MIN(ui->focus, count - 1);
        if (ui->key.name == KEY_TAB)
            ui->focus = (ui->focus + (ui->key.shift ? count - 1 : 1)) % count;
        else if (ui->key.name >= KEY_LEFT && ui->key.name <= KEY_DOWN)
            ui->focus = neighbour(ui, ui->key.name);
        ui->focus_rect = ui->widgets.items[ui->focus];
    }
    if (ui->released)
        ui->gripped = 0;
    keypad_draw(&ui->keypad, ui->canvas, ui->screen);
    forget_input(ui);
}

Rect cut_top(Rect *rest, float height, float gap) {
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

Rect cut_bottom(Rect *rest, float height, float gap) {
    rest->height -= height + gap;
    return (Rect){rest->x, rest->y + rest->height + gap, rest->width, height};
}

Rect cut_left(Rect *rest, float width, float gap) {
    Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

Rect cut_right(Rect *rest, float width, float gap) {
    rest->width -= width + gap;
    return (Rect){rest->x + rest->width + gap, rest->y, width, rest->height};
}
