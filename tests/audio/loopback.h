// audio/loopback.h: a device that mixes only when asked, and into memory. A test program that
// includes this is linked with it instead of audio/device.c.
#pragma once
#define AL_ALEXT_PROTOTYPES
#include "audio/device.h"
#include "audio/recordings.h"

#include <AL/alext.h>

enum { FRAMES_PER_SECOND = 50, FRAME_SAMPLES = RATE / FRAMES_PER_SECOND };
// Less than the smallest step of a 16-bit sample.
#define SILENCE 2e-5

static ALCdevice *loopback; // the one opened last

// NOLINTBEGIN(misc-definitions-in-headers)
void device_hush(void) {
    os_set_environment("ALSOFT_DRIVERS", "null");
}

ALCcontext *device_open(void) {
    static const ALCint format[][2] = {{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                       {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                       {ALC_FREQUENCY, RATE},
                                       {0, 0}};
    loopback = alcLoopbackOpenDeviceSOFT(NULL);
    return alcCreateContext(loopback, (const ALCint *)format);
}
// NOLINTEND(misc-definitions-in-headers)

// What came out in one frame.
typedef struct {
    float samples[FRAME_SAMPLES][2];
    double left, right, both; // root mean squares
} Mix;

static inline Mix mix_frame(void) {
    Mix mix = {0};
    alcRenderSamplesSOFT(loopback, mix.samples, FRAME_SAMPLES);
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        mix.left += mix.samples[i][0] * mix.samples[i][0] / FRAME_SAMPLES;
        mix.right += mix.samples[i][1] * mix.samples[i][1] / FRAME_SAMPLES;
    }
    mix.left = sqrt(mix.left);
    mix.right = sqrt(mix.right);
    mix.both = hypot(mix.left, mix.right);
    return mix;
}

// How strong one pitch is. Multiples of FRAMES_PER_SECOND do not leak into one another.
static inline double mix_level_at(const Mix *mix, double hz) {
    double sine = 0, cosine = 0;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        double sample = mix->samples[i][0] + mix->samples[i][1];
        sine += sample * sin(2 * M_PI * hz * i / RATE);
        cosine += sample * cos(2 * M_PI * hz * i / RATE);
    }
    return hypot(sine, cosine) / FRAME_SAMPLES;
}
