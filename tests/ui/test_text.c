#include "support/support.h"
#include "ui/text_field.h"

static void assert_holds(TextField *field, const char *expected) {
    Slice text = text_field_text(field);
    assert_int_equal(text.size, strlen(expected));
    assert_memory_equal(text.bytes, expected, text.size);
}

TEST(a_line_is_edited_by_character_and_by_word_with_undo_and_history) {
    TextField *field = text_field_create(12);
    text_field_type(field, slice_of("open Шлюз"));
    text_field_press(field, (KeyPress){.name = KEY_BACKSPACE});
    assert_holds(field, "open Шлю");
    text_field_press(field, (KeyPress){KEY_LEFT, .shift = true, .control = true});
    text_field_type(field, slice_of("the\ndoor, please"));
    assert_holds(field, "open the doo");
    text_field_press(field, (KeyPress){.name = KEY_UNDO});
    assert_holds(field, "open the do");
    text_field_submit(field);
    assert_holds(field, "");
    text_field_press(field, (KeyPress){.name = KEY_UP});
    assert_holds(field, "open the do");
    text_field_press(field, (KeyPress){.name = KEY_DOWN});
    assert_holds(field, "");
    text_field_destroy(field);
}

TEST(long_text_wraps_at_spaces_and_loses_nothing) {
    Error error;
    Canvas *canvas = canvas_create(&error);
    assert_ok(canvas, &error);
    canvas_begin(canvas, 1280, 720);
    Slice rest = slice_of("several short words Шлюз\xff andthenonewordthatismuchtoolongforanyline");
    size_t lines = 0, left = rest.size;
    for (; rest.size; lines++) {
        Slice line = canvas_take_line(canvas, FONT_TEXT, &rest, 120);
        assert_true(line.size && canvas_text_width(canvas, FONT_TEXT, text_trim(line)) <= 120);
        assert_true(lines || line.bytes[line.size - 1] == ' ');
        left -= line.size;
    }
    assert_true(lines >= 4 && !left);
    canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_edited_by_character_and_by_word_with_undo_and_history),
        cmocka_unit_test(long_text_wraps_at_spaces_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
