#include "audio/audio.h"
#include "audio/loopback.h"

enum { LOW_HZ = 500, HIGH_HZ = 8000, OTHER_HZ = 1500, PATIENCE_FRAMES = 5000 };

static Content *content;
static Audio *audio;
static Listener listener;
static NameId theme;
static double volume, music_volume;

static int make_content(void **state) {
    (void)state;
    tone_file("p/audio/low.wav", (Tone){.hz = LOW_HZ, .seconds = 0.2});
    tone_file("p/audio/high.wav", (Tone){.hz = HIGH_HZ, .seconds = 0.2});
    tone_file("p/audio/other.wav", (Tone){.hz = OTHER_HZ, .seconds = 0.2});
    tone_file("p/audio/junk.wav", (Tone){.hz = LOW_HZ, .seconds = 0.2, .junk = true});
    tone_file("p/audio/stereo.wav", (Tone){.hz = LOW_HZ, .seconds = 0.2, .channels = 2});
    tone_file("p/audio/long.wav", (Tone){.hz = LOW_HZ, .seconds = 3, .channels = 2});
    test_file("p/audio/broken.ogg", "not a recording");
    static const char *const sounds[][2] = {
        {"low", "\"audio/low\"], \"range\": 20"},
        {"high", "\"audio/high\"]"},
        {"junk", "\"audio/junk\"]"},
        {"stereo", "\"audio/stereo\"]"},
        {"broken", "\"audio/broken\"]"},
        {"crowd", "\"audio/low\"], \"volume\": 0.02"},
        {"minor", "\"audio/high\"], \"volume\": 0.1, \"priority\": 49"},
        {"major", "\"audio/other\"], \"volume\": 0.01, \"priority\": 51"},
        {"varied", "\"audio/low\", \"audio/high\", \"audio/other\"]"},
        {"wobbly", "\"audio/low\"], \"wobble\": 0.2"},
        {"theme", "\"audio/long\"], \"music\": true"},
        {"jingle", "\"audio/other\"], \"music\": true"},
        {"broken_theme", "\"audio/broken\"], \"music\": true"},
    };
    for (size_t i = 0; i < COUNT_OF(sounds); i++) {
        char *name = string_format("p/sounds/%s.json", sounds[i][0]);
        char *text = string_format("{\"variants\": [%s}", sounds[i][1]);
        test_file(name, text);
        free(name);
        free(text);
    }
    content = content_with_folder("p");
    return 0;
}

static int open_audio(void **state) {
    (void)state;
    listener = (Listener){0};
    theme = 0;
    volume = music_volume = 1;
    for (audio = audio_create(content); audio_state(audio) == AUDIO_OPENING; os_sleep(0.001))
        audio_listen(audio, listener);
    return audio_state(audio) != AUDIO_OPEN;
}

static int close_audio(void **state) {
    (void)state;
    audio_destroy(audio);
    return 0;
}

static Mix frame(void) {
    audio_update(audio, theme, volume, music_volume);
    return mix_frame();
}

static Mix frames(int count) {
    while (--count)
        frame();
    return frame();
}

static Playing at(const char *sound, double x, double z) {
    return (Playing){.sound = sound_named(content, sound), .position = vec3(x, 0, z)};
}

static void play(Playing playing) {
    audio_listen(audio, listener);
    audio_play(audio, &playing);
}

// The middle of a sound, which is then left to end.
static Mix hear(Playing playing) {
    play(playing);
    Mix mix = frames(3);
    assert_near(frames(15).both, 0, SILENCE);
    return mix;
}

// Music is decoded by the clock and mixed by the frame, so this gives the worker its turn.
static Mix music_frame(void) {
    os_sleep(0.002);
    return frame();
}

static Mix await_pitch(double hz) {
    for (int i = 0; i < PATIENCE_FRAMES; i++) {
        Mix mix = music_frame();
        if (mix_level_at(&mix, hz) > 0.1)
            return music_frame();
    }
    test_fail("that pitch never came", __FILE__, __LINE__);
}

TEST(a_sound_is_louder_in_the_nearer_ear_wherever_the_listener_is_and_faces) {
    Mix west = hear(at("low", -3, 0)), east = hear(at("low", 3, 0)), ahead = hear(at("low", 0, -3));
    assert_true(west.left > 3 * west.right);
    assert_true(east.right > 3 * east.left);
    assert_near(ahead.left, ahead.right, ahead.left / 100);
    listener.yaw = 90;
    Mix north = hear(at("low", 0, -3));
    assert_near(north.left, west.left, west.left / 100);
    listener = (Listener){.position = vec3(2e9, 0, -2e9)};
    Mix remote = hear(at("low", 2e9 - 3, -2e9));
    assert_near(remote.left, west.left, west.left / 100);
    assert_near(remote.right, west.right, west.left / 100);
}

TEST(far_is_quieter_and_out_of_range_is_silent) {
    double near = hear(at("low", 0, -2)).both, far = hear(at("low", 0, -15)).both;
    assert_true(near > 4 * far && far > 0.01);
    assert_near(hear(at("low", 0, -20)).both, 0, SILENCE);
    volume = 0.25;
    assert_near(hear(at("low", 0, -2)).both, near / 4, near / 100);
}

TEST(a_wall_takes_more_of_the_treble_than_of_the_bass) {
    Playing low = at("low", 0, -2), high = at("high", 0, -2);
    double bass = hear(low).both, treble = hear(high).both;
    low.walls = high.walls = 1;
    assert_near(hear(low).both / bass, 0.5, 0.2);
    assert_true(hear(high).both / treble < 0.1);
}

TEST(when_voices_run_out_priority_decides_and_then_loudness) {
    for (int i = 0; i < VOICE_COUNT; i++)
        play(at("crowd", 0, -1));
    Mix crowd = frames(2);
    play(at("minor", 0, -1));
    Mix mix = frames(2);
    assert_true(mix_level_at(&mix, HIGH_HZ) < 1e-4);
    assert_near(mix.both, crowd.both, crowd.both / 200);
    play(at("major", 0, -1));
    mix = frames(2);
    assert_true(mix_level_at(&mix, OTHER_HZ) > 1e-3);
    assert_near(mix_level_at(&mix, LOW_HZ) / mix_level_at(&crowd, LOW_HZ),
                (VOICE_COUNT - 1.0) / VOICE_COUNT, 0.005);
    play(at("high", 0, -8));
    mix = frames(2);
    assert_true(mix_level_at(&mix, HIGH_HZ) > 1e-3);
    frames(15);
    assert_true(hear(at("minor", 0, -1)).both > 0.01);
}

TEST(a_variant_never_follows_itself) {
    const double pitches[] = {LOW_HZ, HIGH_HZ, OTHER_HZ};
    unsigned last = 0, all = 0;
    for (int i = 0; i < 40; i++) {
        Mix mix = hear(at("varied", 0, -1));
        unsigned heard = 0;
        for (size_t j = 0; j < COUNT_OF(pitches); j++)
            heard |= (unsigned)(mix_level_at(&mix, pitches[j]) > 0.05) << j;
        assert_true(heard && heard != last);
        all |= last = heard;
    }
    assert_int_equal(all, 7);
}

TEST(pitch_wobbles_within_its_bounds) {
    int fewest = INT32_MAX, most = 0;
    for (int i = 0; i < 30; i++) {
        Mix mix = hear(at("wobbly", 0, -1));
        int crossings = 0;
        for (int j = 1; j < FRAME_SAMPLES; j++)
            crossings += (mix.samples[j][0] < 0) != (mix.samples[j - 1][0] < 0);
        fewest = MIN(fewest, crossings);
        most = MAX(most, crossings);
    }
    assert_in_range(fewest, 15, 19); // 20 with no wobble
    assert_in_range(most, 21, 25);
}

TEST(a_loop_goes_on_while_it_is_asked_for_and_then_fades) {
    Playing loop = at("low", 0, -2);
    double steady = hear(loop).both, level = 0;
    loop.loop = 7;
    for (int i = 0; i < 100; i++) {
        play(loop);
        level = frame().both;
        assert_true(i ? i < 40 || level > steady * 0.99 : level < steady / 4);
    }
    assert_near(level, steady, steady / 100);
    assert_true(frame().both > steady / 2);
    assert_near(frames(40).both, 0, SILENCE);
}

TEST(a_wav_with_junk_before_its_format_plays) {
    Mix mix = hear(at("junk", 0, -1));
    assert_true(mix_level_at(&mix, LOW_HZ) > 0.1);
}

TEST(a_stereo_recording_still_comes_from_its_place) {
    Mix mix = hear(at("stereo", -3, 0));
    assert_true(mix.left > 3 * mix.right && mix.left > 0.01);
}

TEST(what_cannot_be_decoded_is_silent_and_harms_nothing_else) {
    theme = sound_named(content, "broken_theme");
    assert_near(hear(at("broken", 0, -1)).both, 0, SILENCE);
    assert_true(hear(at("low", 0, -1)).both > 0.1);
    theme = sound_named(content, "theme");
    await_pitch(LOW_HZ);
}

TEST(music_streams_in_stereo_at_its_own_volume_and_repeats_until_it_is_stopped) {
    theme = sound_named(content, "theme");
    listener.position = vec3(1000, 0, 0);
    audio_listen(audio, listener);
    Mix full = await_pitch(LOW_HZ);
    assert_true(full.right > 3 * full.left);
    music_volume = 0.5;
    assert_near(frames(2).both, full.both / 2, full.both / 50);
    music_volume = 1;
    // Twice its length, however often the worker is late.
    for (int i = 0; i < 3 * FRAMES_PER_SECOND; i++)
        await_pitch(LOW_HZ);
    theme = 0;
    assert_near(frames(60).both, 0, SILENCE);
}

TEST(music_that_is_played_interrupts_the_theme_once) {
    theme = sound_named(content, "theme");
    await_pitch(LOW_HZ);
    play(at("jingle", 500, 0));
    Mix mix = await_pitch(OTHER_HZ);
    assert_true(mix_level_at(&mix, LOW_HZ) < 0.01);
    await_pitch(LOW_HZ);
}

TEST(one_can_be_made_before_the_last_is_destroyed) {
    Audio *old = audio;
    play(at("low", 0, -1));
    frame();
    assert_int_equal(open_audio(NULL), 0);
    audio_destroy(old);
    assert_true(hear(at("low", 0, -1)).both > 0.1);
}

#define WITH_AUDIO(test) cmocka_unit_test_setup_teardown(test, open_audio, close_audio)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_AUDIO(a_sound_is_louder_in_the_nearer_ear_wherever_the_listener_is_and_faces),
        WITH_AUDIO(far_is_quieter_and_out_of_range_is_silent),
        WITH_AUDIO(a_wall_takes_more_of_the_treble_than_of_the_bass),
        WITH_AUDIO(when_voices_run_out_priority_decides_and_then_loudness),
        WITH_AUDIO(a_variant_never_follows_itself),
        WITH_AUDIO(pitch_wobbles_within_its_bounds),
        WITH_AUDIO(a_loop_goes_on_while_it_is_asked_for_and_then_fades),
        WITH_AUDIO(a_wav_with_junk_before_its_format_plays),
        WITH_AUDIO(a_stereo_recording_still_comes_from_its_place),
        WITH_AUDIO(what_cannot_be_decoded_is_silent_and_harms_nothing_else),
        WITH_AUDIO(music_streams_in_stereo_at_its_own_volume_and_repeats_until_it_is_stopped),
        WITH_AUDIO(music_that_is_played_interrupts_the_theme_once),
        WITH_AUDIO(one_can_be_made_before_the_last_is_destroyed),
    };
    int failed = cmocka_run_group_tests(tests, make_content, NULL);
    content_destroy(content);
    return failed;
}
