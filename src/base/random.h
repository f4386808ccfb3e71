// base/random.h: a seeded stream of random numbers (SplitMix64), whose whole state is one word.
#pragma once
#include <stdint.h>

typedef uint64_t Random;

static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

static inline uint64_t random_next(Random *random) {
    *random += 0x9e3779b97f4a7c15U;
    return random_mix(*random);
}

// From `low` to `high`, both included.
static inline int32_t random_between(Random *random, int32_t low, int32_t high) {
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)((random_next(random) >> 32) * span >> 32));
}

// From 0 up to, but not including, 1.
static inline double random_real(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
