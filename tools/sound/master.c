#include "master.h"

#include <math.h>

// The loudest stretch of every take is brought to this, unless that would pass the highest peak.
#define LOUDNESS 0.125
#define LOUDNESS_SECONDS 0.05
// Vorbis overshoots, so this stays well under 1.
#define HIGHEST_PEAK 0.8
#define ROOM_SHARE 0.3
#define ENDING_SECONDS 0.04

enum { ECHO_COUNT = 8, ECHO_LIMIT = 4096, SEAM_SAMPLES = 256 };

// Delay lines that feed one another through a reflection, which keeps their energy and soon makes
// the echoes too dense to count. Their lengths are primes so that no two line up.
void master_room(const Take *take, double seconds) {
    static const size_t lengths[ECHO_COUNT] = {601, 809, 1051, 1327, 1657, 2039, 2521, 3067};
    double lines[ECHO_COUNT][ECHO_LIMIT] = {0}, dulled[ECHO_COUNT] = {0}, kept[ECHO_COUNT];
    for (size_t i = 0; i < ECHO_COUNT; i++)
        kept[i] = pow(10, -3.0 * (double)lengths[i] / RATE / seconds);
    for (size_t n = 0; n < take->count; n++) {
        double sum = 0;
        for (size_t i = 0; i < ECHO_COUNT; i++) {
            dulled[i] += 0.55 * (kept[i] * lines[i][n % lengths[i]] - dulled[i]);
            sum += dulled[i];
        }
        for (size_t i = 0; i < ECHO_COUNT; i++)
            lines[i][n % lengths[i]] = take->samples[n] + dulled[i] - 2 * sum / ECHO_COUNT;
        take->samples[n] += ROOM_SHARE * sum / sqrt(ECHO_COUNT);
    }
}

// One step of a filter that passes what is above `hz`. `below` is its state.
static double high_pass(double *below, double in, double hz) {
    *below += (in - *below) * 2 * PI * hz / RATE;
    return in - *below;
}

// The ear, and a small speaker, make little of the bass, so it counts for less.
static double loudest_stretch(const Take *take) {
    double below = 0, power = 0, most = 0;
    for (size_t n = 0; n < take->count; n++) {
        double heard = high_pass(&below, take->samples[n], 150);
        power += (heard * heard - power) / (LOUDNESS_SECONDS * RATE);
        most = fmax(most, power);
    }
    return sqrt(most);
}

static void level(const Take *take) {
    double peak = 0;
    for (size_t n = 0; n < take->count; n++)
        peak = fmax(peak, fabs(take->samples[n]));
    double gain = peak > 0 ? fmin(LOUDNESS / loudest_stretch(take), HIGHEST_PEAK / peak) : 0;
    for (size_t n = 0; n < take->count; n++)
        take->samples[n] *= gain;
}

// Vorbis errs in step with loudness, so a loop is cut where its two ends will differ least.
static size_t quietest_place(const Take *take) {
    const double *lap = take->samples + take->lap;
    size_t best = 0;
    double least = INFINITY;
    for (size_t at = 0; at < take->lap; at += SEAM_SAMPLES / 8) {
        double power = 0;
        for (size_t n = 0; n < SEAM_SAMPLES; n++)
            power += pow(lap[(at + n) % take->lap], 2);
        if (power < least) {
            least = power;
            best = at;
        }
    }
    return (best + SEAM_SAMPLES / 2) % take->lap;
}

static void cut_loop(Take *take) {
    size_t seam = quietest_place(take);
    for (size_t n = 0; n < take->lap; n++)
        take->samples[n] = take->samples[take->lap + (seam + n) % take->lap];
    take->count = take->lap;
}

void master_finish(Take *take) {
    double below = 0;
    for (size_t n = 0; n < take->count; n++) {
        double left = (double)(take->count - 1 - n) / RATE;
        take->samples[n] = high_pass(&below, take->samples[n], 25) *
                           (take->lap ? 1 : fmin(left / ENDING_SECONDS, 1));
    }
    if (take->lap)
        cut_loop(take);
    level(take);
}
