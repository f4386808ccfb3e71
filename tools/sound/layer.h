// layer.h: the three kinds of sound that all others are mixed from.
#pragma once
#include "take.h"

#include <stdint.h>

typedef enum { LAYER_TONE, LAYER_NOISE, LAYER_RING } LayerKind;

// Times are seconds, and zero leaves a thing out. docs/sound.md explains each.
typedef struct {
    LayerKind kind;
    double at, length, attack, decay, release;
    double hz, glide, arch, rough, db;
    double partials, beat, formant, q, grains, flutter;
    uint64_t seed;
} Layer;

void layer_mix(const Layer *given, const Take *take);
// The nth number of a seed's stream, from -1 to 1.
double chance(uint64_t seed, uint64_t n);
