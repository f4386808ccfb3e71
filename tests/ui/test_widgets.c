#include "support/support.h"
#include "ui/widgets.h"

enum { WIDTH = 1280, HEIGHT = 720, LIST_ROWS = 50 };

// One of each widget, in a column, with two buttons side by side at the top.
typedef struct {
    Ui ui;
    int left_presses, right_presses, disabled_presses, entered, row_pressed;
    bool on;
    double value;
    size_t chosen, scrolled;
    TextField *field;
} Form;

static void run_frame(Form *form) {
    Ui *ui = &form->ui;
    ui_begin(ui, canvas_begin(ui->canvas, WIDTH, HEIGHT));
    form->left_presses += ui_button(ui, (Rect){0, 0, 100, 40}, "Left");
    form->right_presses += ui_button(ui, (Rect){100, 0, 100, 40}, "Right");
    ui_toggle(ui, (Rect){0, 40, 200, 40}, "Toggle", &form->on);
    ui_slider(ui, (Rect){0, 80, 200, 40}, (SliderRange){0, 100, 10}, &form->value);
    ui_choice(ui, (Rect){0, 120, 200, 40}, (const char *[]){"a", "b", "c", NULL}, &form->chosen);
    form->entered += ui_text_field(ui, (Rect){0, 160, 200, 40}, form->field, "");
    form->disabled_presses +=
        ui_button_as(ui, (Rect){0, 200, 200, 40}, (ButtonLook){"Off", .disabled = true});
    ListRows rows = ui_list(ui, (Rect){0, 240, 200, 196}, LIST_ROWS, 36, &form->scrolled);
    for (size_t i = rows.first; i < rows.end; i++)
        if (ui_button(ui, list_row(rows, i), "Row"))
            form->row_pressed = (int)i;
    ui_end(ui);
}

static int set_up(void **state) {
    Error error;
    Form *form = *state = NEW(Form);
    assert_ok(form->ui.canvas = canvas_create(&error), &error);
    form->field = text_field_create(20);
    run_frame(form);
    return 0;
}

static int tear_down(void **state) {
    Form *form = *state;
    text_field_destroy(form->field);
    canvas_destroy(form->ui.canvas);
    ui_free(&form->ui);
    free(form);
    return 0;
}

static void feed(Form *form, InputEvent event) {
    ui_feed(&form->ui, &event);
    run_frame(form);
}

static void press(Form *form, Button button, int times) {
    while (times--)
        feed(form, (InputEvent){INPUT_PRESS, button, .key = button_meaning(button, false, false)});
}

static void drag(Form *form, float x, float y, float to_x, float to_y) {
    feed(form, (InputEvent){INPUT_PRESS, MOUSE_LEFT, .across = x / WIDTH, .down = y / HEIGHT});
    feed(form,
         (InputEvent){INPUT_RELEASE, MOUSE_LEFT, .across = to_x / WIDTH, .down = to_y / HEIGHT});
}

static void work_everything(Form *form, Button enter, Button left, Button right, Button down) {
    press(form, right, 1);
    press(form, enter, 1);
    assert_true(!form->left_presses && form->right_presses == 1);
    press(form, down, 1);
    press(form, enter, 1);
    assert_true(form->on);
    press(form, down, 1);
    press(form, right, 12);
    press(form, left, 1);
    assert_near(form->value, 90, 0);
    press(form, down, 1);
    press(form, left, 1);
    assert_int_equal(form->chosen, 2);
    press(form, down, 2);
    press(form, enter, 1);
    assert_int_equal(form->disabled_presses, 0);
    press(form, down, 21);
    press(form, enter, 1);
    assert_int_equal(form->row_pressed, 20);
    press(form, down, 2 * LIST_ROWS);
    press(form, enter, 1);
    assert_int_equal(form->row_pressed, LIST_ROWS - 1);
}

TEST(the_keys_reach_and_work_every_widget) {
    work_everything(*state, BUTTON_RETURN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_DOWN);
}

TEST(so_does_a_gamepad) {
    work_everything(*state, PAD_A, PAD_DPAD_LEFT, PAD_DPAD_RIGHT, PAD_DPAD_DOWN);
}

TEST(a_click_counts_only_where_it_both_began_and_ended) {
    Form *form = *state;
    drag(form, 50, 20, 150, 20);
    assert_true(!form->left_presses && !form->right_presses);
    drag(form, 50, 20, 60, 25);
    assert_true(form->left_presses == 1 && !form->right_presses);
}

TEST(the_mouse_drags_sliders_and_lists_to_their_ends_and_no_further) {
    Form *form = *state;
    drag(form, 100, 100, 100, 100);
    assert_near(form->value, 50, 0);
    drag(form, 100, 100, 900, 600);
    assert_near(form->value, 100, 0);
    press(form, WHEEL_DOWN, 2);
    drag(form, 50, 250, 50, 250);
    assert_int_equal(form->row_pressed, 6);
    drag(form, 196, 250, 196, 700);
    drag(form, 50, 420, 50, 420);
    assert_int_equal(form->row_pressed, LIST_ROWS - 1);
}

TEST(only_the_field_with_the_focus_is_typed_into) {
    Form *form = *state;
    feed(form, (InputEvent){INPUT_TEXT, .text = slice_of("lost")});
    press(form, BUTTON_TAB, 5);
    feed(form, (InputEvent){INPUT_TEXT, .text = slice_of("Шлюз")});
    press(form, BUTTON_LEFT, 1);
    press(form, BUTTON_BACKSPACE, 1);
    press(form, BUTTON_RETURN, 1);
    assert_true(text_is(text_field_text(form->field), "Шлз"));
    assert_int_equal(form->entered, 1);
}

TEST(a_long_label_stays_in_its_room) {
    Form *form = *state;
    ui_begin(&form->ui, canvas_begin(form->ui.canvas, WIDTH, HEIGHT));
    ui_label(&form->ui, (Rect){100, 0, 80, 40}, "Очень длинное название предмета",
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0.5F});
    const OverlayVertices *shapes = &canvas_overlay(form->ui.canvas)->shapes;
    assert_true(shapes->count >= 4 * 4);
    VEC_EACH (vertex, shapes)
        assert_true(vertex->x >= 99 && vertex->x <= 181);
}

#define FORM_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        FORM_TEST(the_keys_reach_and_work_every_widget),
        FORM_TEST(so_does_a_gamepad),
        FORM_TEST(a_click_counts_only_where_it_both_began_and_ended),
        FORM_TEST(the_mouse_drags_sliders_and_lists_to_their_ends_and_no_further),
        FORM_TEST(only_the_field_with_the_focus_is_typed_into),
        FORM_TEST(a_long_label_stays_in_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
