#include "layer.h"

#include <math.h>

// Above this a partial would fold back as an unrelated pitch.
#define HIGHEST_HZ (RATE * 0.45)
// How many times a second a rough pitch takes a new turn.
#define ROUGH_HZ 90

typedef struct {
    double low, band;
} Filter;

double chance(uint64_t seed, uint64_t n) {
    uint64_t value = seed * 0xd1342543de82ef95U + (n + 1) * 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return (double)(value >> 11) * 0x1p-52 - 1;
}

static double ramp(double seconds, double length) {
    return seconds >= length ? 1 : 0.5 - 0.5 * cos(PI * seconds / length);
}

// `decay` is the time in which it falls by 60 dB.
static double fall(double seconds, double decay) {
    return decay > 0 ? pow(10, -3 * seconds / decay) : 1;
}

static double envelope(const Layer *layer, double time) {
    return ramp(time, layer->attack) * ramp(layer->length - time, layer->release) *
           fall(fmax(time - layer->attack, 0), layer->decay);
}

static double pitch(const Layer *layer, double time) {
    double share = time / layer->length, steps = time * ROUGH_HZ;
    double from = chance(layer->seed + 1, (uint64_t)steps);
    double to = chance(layer->seed + 1, (uint64_t)steps + 1);
    double stray = from + (to - from) * (steps - floor(steps));
    return layer->hz * pow(layer->glide, share) * pow(layer->arch, sin(PI * share)) *
           (1 + layer->rough * stray);
}

// What the nth partial is divided by. A throat favours those near its formant, whatever the pitch.
static double damping(const Layer *layer, int n, double hz) {
    if (layer->formant == 0)
        return n * sqrt(n);
    double ratio = n * hz / layer->formant;
    return sqrt(n) * hypot(1, layer->q * (ratio - 1 / ratio));
}

// `turns` is how many cycles its lowest partial has been through.
static double tone(const Layer *layer, double turns, double time, double hz) {
    double sum = 0;
    for (int n = 1; n <= layer->partials && n * hz < HIGHEST_HZ; n++) {
        double wave = sin(2 * PI * n * turns);
        if (layer->beat > 0)
            wave = 0.7 * wave + 0.3 * sin(2 * PI * n * (turns + layer->beat * time) + n);
        sum += wave / damping(layer, n, hz);
    }
    return sum;
}

// A struck plate: its partials are in no harmony, and the high ones die first.
static double ring(const Layer *layer, double turns, double time, double hz) {
    double sum = 0;
    for (int n = 0; n < layer->partials; n++) {
        double ratio = n ? 1 + 0.62 * n + 0.27 * chance(layer->seed, (uint64_t)n) : 1;
        double strength = 0.7 + 0.3 * chance(layer->seed + 1, (uint64_t)n);
        if (ratio * hz < HIGHEST_HZ)
            sum += strength / sqrt(ratio) * sin(2 * PI * ratio * turns) *
                   fall(time * 0.3 * (ratio - 1), layer->decay) * (n % 2 ? -1 : 1);
    }
    return sum / sqrt(layer->partials);
}

// A state-variable filter, which stays stable while its pitch glides.
static double band_pass(Filter *filter, double in, double hz, double q) {
    double g = tan(PI * fmin(hz, HIGHEST_HZ) / RATE);
    double band = (filter->band + g * (in - filter->low)) / (1 + g * (g + 1 / q));
    filter->low += 2 * g * band;
    filter->band = 2 * band - filter->band;
    return band / q;
}

static double noise(const Layer *layer, Filter filters[2], size_t n, double hz) {
    double in = chance(layer->seed, n), share = layer->grains / RATE;
    if (share > 0)
        in = fabs(chance(layer->seed + 1, n)) < share ? in / sqrt(share) : 0;
    double out = band_pass(&filters[1], band_pass(&filters[0], in, hz, layer->q), hz, layer->q);
    // A narrow band holds less power. Making up for it leaves `db` alone to say how loud it is.
    return out * sqrt(RATE * layer->q / hz);
}

// Whole cycles in a lap, so that the lap ends where it began.
static double fit_to_lap(double hz, const Take *take) {
    double seconds = (double)take->lap / RATE;
    return take->lap ? round(hz * seconds) / seconds : hz;
}

void layer_mix(const Layer *given, const Take *take) {
    Layer layer = *given;
    layer.hz = fit_to_lap(layer.hz, take);
    layer.beat = fit_to_lap(layer.beat, take);
    layer.flutter = fit_to_lap(layer.flutter, take);
    size_t first = take->lap ? 0 : samples_in(layer.at);
    size_t count = take->lap ? take->count : samples_in(layer.length);
    double gain = pow(10, layer.db / 20), turns = 0;
    Filter filters[2] = {0};
    for (size_t n = 0; n < count && first + n < take->count; n++) {
        double time = (double)n / RATE;
        double hz = take->lap ? layer.hz : pitch(&layer, time);
        double wave = layer.kind == LAYER_TONE ? tone(&layer, turns, time, hz)
                      : layer.kind == LAYER_RING
                          ? ring(&layer, turns, time, hz)
                          : noise(&layer, filters, take->lap ? n % take->lap : n, hz);
        double flutter = 0.7 + 0.3 * cos(2 * PI * layer.flutter * time);
        take->samples[first + n] +=
            gain * wave * flutter * (take->lap ? 1 : envelope(&layer, time));
        turns += hz / RATE;
    }
}
