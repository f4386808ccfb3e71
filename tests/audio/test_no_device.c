#include "audio/audio.h"
#include "audio/recordings.h"

#include <stdio.h>
#include <unistd.h>

// ALSA is the only driver, and is told of no sound card at all.
TEST(with_no_device_nothing_fails_and_nothing_is_printed) {
    os_set_environment("ALSOFT_DRIVERS", "alsa");
    os_set_environment("ALSA_CONFIG_PATH", test_file("alsa.conf", ""));
    assert_int_equal(unsetenv("ALSOFT_LOGLEVEL"), 0);
    const Content *content = test_content();
    Playing click = {.sound = sound_named(content, "ui/click"), .in_head = true};
    NameId theme = sound_named(content, "music/station");
    FILE *printed = fopen(test_path("printed"), "w");
    assert_present(printed);
    int standard_error = dup(STDERR_FILENO);
    dup2(fileno(printed), STDERR_FILENO);

    Audio *audio = audio_create(content);
    while (audio_state(audio) == AUDIO_OPENING) {
        audio_listen(audio, (Listener){0});
        audio_play(audio, &click);
        audio_update(audio, theme, 1, 1);
    }
    AudioState ended_as = audio_state(audio);
    audio_destroy(audio);

    dup2(standard_error, STDERR_FILENO);
    close(standard_error);
    fclose(printed);
    assert_int_equal(ended_as, AUDIO_NO_DEVICE);
    assert_int_equal(os_file_size(test_path("printed")), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_device_nothing_fails_and_nothing_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
