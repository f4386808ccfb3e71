#include "base/random.h"
#include "support/support.h"

TEST(every_character_survives_utf8) {
    Buffer bytes = {0};
    for (uint32_t character = 1; character <= 0x10ffff; character += 1 + character / 200) {
        bytes.count = 0;
        text_put_character(&bytes, character);
        Slice rest = buffer_slice(&bytes);
        bool surrogate = character >= 0xd800 && character <= 0xdfff;
        assert_int_equal(text_take_character(&rest), surrogate ? TEXT_REPLACEMENT : character);
        assert_true(surrogate || !rest.size);
    }
    VEC_FREE(&bytes);
}

TEST(what_is_not_printable_is_replaced) {
    char *clean = text_printable(slice_of("Шлюз\n\x1b[2J caf\xe9 \xc0\xaf"));
    assert_string_equal(clean, "Шлюз��[2J caf� ��");
    assert_true(text_is_printable(slice_of(clean)));
    assert_false(text_is_printable(slice_of("a\tb")));
    assert_false(text_is_printable(slice_of("caf\xe9")));
    free(clean);
}

TEST(numbers_are_read_whole_or_refused) {
    Error error;
    int64_t whole = 0;
    assert_ok(text_to_integer(slice_of("-12"), -20, 20, &whole, &error), &error);
    assert_int_equal(whole, -12);
    const char *const bad[] = {"", "1.5", "12x", "0x10", "21", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_integer(slice_of(bad[i]), -20, 20, &whole, &error));
    assert_false(text_to_real(slice_of("nan"), &(double){0}, &error));
    assert_false(text_to_real(slice_of("1e999"), &(double){0}, &error));
}

TEST(a_guess_finds_swapped_letters_and_names_in_folders) {
    const char *const names[] = {"fill", "find", "light", "doors/medical"};
    const char *const cases[][2] = {
        {"fnid", "find"}, {"LIHGT", "light"}, {"medical", "doors/medical"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Guess guess = {.typed = slice_of(cases[i][0])};
        for (size_t name = 0; name < COUNT_OF(names); name++)
            guess_offer(&guess, names[name]);
        assert_string_equal(guess.nearest, cases[i][1]);
    }
}

TEST(headings_agree_with_the_c_library) {
    Random random = 1;
    for (int i = 0; i < 2000; i++) {
        double yaw = 720 * random_real(&random) - 360;
        assert_near(yaw_direction(yaw).x, sin(yaw * RADIANS_PER_DEGREE), 1e-10);
        assert_near(yaw_direction(yaw).z, -cos(yaw * RADIANS_PER_DEGREE), 1e-10);
    }
    assert_true(yaw_direction(90).x == 1 && yaw_direction(90).z == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_survives_utf8),
        cmocka_unit_test(what_is_not_printable_is_replaced),
        cmocka_unit_test(numbers_are_read_whole_or_refused),
        cmocka_unit_test(a_guess_finds_swapped_letters_and_names_in_folders),
        cmocka_unit_test(headings_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
