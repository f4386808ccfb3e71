#include "audio/check.h"
#include "audio/decoder.h"
#include "audio/recordings.h"

static Slice shipped_bytes(const char *name) {
    NameId id = 0;
    Error error;
    assert_ok(content_require(test_content(), KIND_AUDIO, slice_of(name), &id, &error), &error);
    return buffer_slice(&content_file(test_content(), KIND_AUDIO, id)->bytes);
}

TEST(the_check_names_every_recording_that_would_not_play) {
    Slice whole = shipped_bytes("audio/hum/core");
    Error error;
    assert_ok(os_write_file(test_file("p/audio/cut.ogg", ""), (Slice){whole.bytes, whole.size / 2},
                            FILE_SHARED, &error),
              &error);
    test_file("p/audio/text.ogg", "not a recording");
    test_file("p/audio/blank.wav", "");
    tone_file("p/audio/empty.wav", (Tone){0});
    tone_file("p/audio/wide.wav", (Tone){.seconds = 0.1, .channels = 6});
    tone_file("p/audio/long.wav", (Tone){.seconds = 31});
    tone_file("p/audio/song.wav", (Tone){.seconds = 31});
    test_file("p/sounds/long.json", "{\"variants\": [\"audio/long\"]}");
    test_file("p/sounds/song.json", "{\"variants\": [\"audio/song\"], \"music\": true}");
    Content *content = content_with_folder("p");
    assert_false(audio_check(content, &error));
    assert_contains(error.message, "p/audio/cut.ogg: is damaged or cut short");
    assert_contains(error.message, "p/audio/text.ogg: cannot be read");
    assert_contains(error.message, "p/audio/blank.wav: cannot be read");
    assert_contains(error.message, "p/audio/empty.wav: holds no sound");
    assert_contains(error.message, "p/audio/wide.wav: has 6 channels");
    assert_contains(error.message, "p/audio/long.wav: only music may be longer than 30 seconds");
    assert_null(strstr(error.message, "song"));
    content_destroy(content);
}

TEST(the_shipped_recordings_pass_the_check_and_are_small) {
    const Content *content = test_content();
    Error error;
    assert_ok(audio_check(content, &error), &error);
    size_t size = 0;
    for (NameId id = 1; id < names_count(&content->names[KIND_AUDIO]); id++)
        size += content_file(content, KIND_AUDIO, id)->bytes.count;
    assert_in_range(size, 1, 5000000);
}

// How far a sample lies from the line through the two before it.
static int bend_at(const int16_t *samples, size_t count, size_t i) {
    return abs(samples[i % count] - 2 * samples[(i - 1) % count] + samples[(i - 2) % count]);
}

static bool is_loop(const char *name) {
    static const char *const parts[] = {"/hum/",    "/engine", "/ambience",
                                        "/crackle", "/klaxon", "plot/singularity"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        found |= strstr(name, parts[i]) != NULL;
    return found;
}

static void assert_clean(const char *name) {
    Clip clip;
    Error error;
    assert_ok(clip_decode(shipped_bytes(name), &clip, &error), &error);
    const int16_t *samples = clip.samples.items;
    size_t count = clip.samples.count;
    double sum = 0;
    int peak = 0, sharpest = 0;
    for (size_t i = 2; i < count; i++) {
        sum += samples[i];
        peak = MAX(peak, abs(samples[i]));
        sharpest = MAX(sharpest, bend_at(samples, count, i));
    }
    bool joins = is_loop(name)
                     ? bend_at(samples, count, count) <= sharpest
                     : abs(samples[0]) <= peak / 20 && abs(samples[count - 1]) <= peak / 200;
    if (peak < INT16_MAX / 5 || peak > INT16_MAX * 9 / 10 ||
        fabs(sum / (double)count) > INT16_MAX / 1000.0 || !joins)
        fail_msg("%s peaks at %d, is offset by %.0f, and runs from %d to %d", name, peak,
                 sum / (double)count, samples[0], samples[count - 1]);
    VEC_FREE(&clip.samples);
}

TEST(no_shipped_clip_is_faint_clipped_or_offset_or_clicks_at_its_ends) {
    const Content *content = test_content();
    for (NameId id = 1; id < names_count(&content->names[KIND_SOUND]); id++) {
        const Sound *sound = &content->sounds[id];
        assert_true(sound->variants.count > 0);
        for (uint32_t i = 0; !sound->music && i < sound->variants.count; i++)
            assert_clean(content_name(content, KIND_AUDIO, sound->variants.items[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_names_every_recording_that_would_not_play),
        cmocka_unit_test(the_shipped_recordings_pass_the_check_and_are_small),
        cmocka_unit_test(no_shipped_clip_is_faint_clipped_or_offset_or_clicks_at_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
