// world/noise.h: gradient noise, eight points at a time. Points are whole blocks and are scaled in
// integers, so it is as fine far from the origin as near it, and the same on every machine.
#pragma once
#include "base/memory.h"

enum { NOISE_LANES = 8, NOISE_BITS = 20 };

typedef uint32_t Words8 __attribute__((vector_size(4 * NOISE_LANES), aligned(4), may_alias));
typedef int32_t Ints8 __attribute__((vector_size(4 * NOISE_LANES), aligned(4), may_alias));
typedef float Floats8 __attribute__((vector_size(4 * NOISE_LANES), aligned(4), may_alias));

#define FLOATS_OF(ints) __builtin_convertvector((Ints8)(ints), Floats8)
#define INTS_OF(floats) __builtin_convertvector(floats, Ints8)
#define ALL(value) ((Floats8){0} + (float)(value))

ALWAYS_INLINE Ints8 ints_choose(Ints8 mask, Ints8 yes, Ints8 no) {
    return (yes & mask) | (no & ~mask);
}

ALWAYS_INLINE Floats8 floats_choose(Ints8 mask, Floats8 yes, Floats8 no) {
    return (Floats8)ints_choose(mask, (Ints8)yes, (Ints8)no);
}

ALWAYS_INLINE Floats8 floats_min(Floats8 a, Floats8 b) {
    return floats_choose(a < b, a, b);
}

ALWAYS_INLINE Floats8 floats_max(Floats8 a, Floats8 b) {
    return floats_choose(a > b, a, b);
}

ALWAYS_INLINE Floats8 floats_abs(Floats8 a) {
    return (Floats8)((Ints8)a & INT32_MAX);
}

ALWAYS_INLINE Floats8 floats_unit(Floats8 a) {
    return floats_min(floats_max(a, ALL(0)), ALL(1));
}

ALWAYS_INLINE Floats8 floats_mix(Floats8 from, Floats8 to, Floats8 share) {
    return from + (to - from) * share;
}

// From 0 at `from` to 1 at `to`, and level at both.
ALWAYS_INLINE Floats8 floats_ramp(Floats8 a, float from, float to) {
    Floats8 share = floats_unit((a - from) * (1 / (to - from)));
    return share * share * (3 - 2 * share);
}

// One octave. Its lattice is turned, so that no feature lines up with the blocks.
typedef struct {
    uint32_t seed, along, across;
} Octave;

static inline Octave octave_of(uint32_t seed, uint32_t number, double size) {
    static const double turns[][2] = {{0.8, 0.6}, {0.96, -0.28}, {0.385, 0.923}, {0.69, -0.724}};
    double step = (1 << NOISE_BITS) / size;
    return (Octave){(seed + number) * 0x9e3779b1U, (uint32_t)(int32_t)(step * turns[number % 4][0]),
                    (uint32_t)(int32_t)(step * turns[number % 4][1])};
}

ALWAYS_INLINE Words8 noise_scramble(Words8 hash) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return (hash ^ hash >> 13) * 0x297a2d39U;
}

// One axis of a point: its two lattice lines, hashed, and how far it is from the first.
typedef struct {
    Words8 low, high;
    Floats8 part, eased;
} NoiseAxis;

ALWAYS_INLINE NoiseAxis noise_axis(Words8 fixed, uint32_t prime) {
    Floats8 part = FLOATS_OF(fixed & ((1 << NOISE_BITS) - 1)) * (1.0F / (1 << NOISE_BITS));
    return (NoiseAxis){(fixed >> NOISE_BITS) * prime,
                       ((fixed + (1 << NOISE_BITS)) >> NOISE_BITS) * prime, part,
                       part * part * (3 - 2 * part)};
}

ALWAYS_INLINE Floats8 noise_slope(Words8 hash, Floats8 u, Floats8 v) {
    hash = noise_scramble(hash);
    return FLOATS_OF((Ints8)hash >> 21) * u + FLOATS_OF((Ints8)(hash << 11) >> 21) * v;
}

// Nearly always between -1 and 1, and mostly between -0.4 and 0.4.
ALWAYS_INLINE Floats8 noise2(Octave octave, Ints8 x, Ints8 z) {
    NoiseAxis u =
        noise_axis((Words8)x * octave.along + (Words8)z * octave.across + octave.seed, 0x9e3779b1U);
    NoiseAxis v = noise_axis(
        (Words8)z * octave.along - (Words8)x * octave.across - octave.seed * 77, 0x85ebca77U);
    v.low ^= octave.seed;
    v.high ^= octave.seed;
    Floats8 near = floats_mix(noise_slope(u.low ^ v.low, u.part, v.part),
                              noise_slope(u.high ^ v.low, u.part - 1, v.part), u.eased);
    Floats8 far = floats_mix(noise_slope(u.low ^ v.high, u.part, v.part - 1),
                             noise_slope(u.high ^ v.high, u.part - 1, v.part - 1), u.eased);
    return floats_mix(near, far, v.eased) * (1.5F / 1024);
}

// Each octave is half as wide and half as strong as the one before.
ALWAYS_INLINE Floats8 noise_layers(const Octave *octaves, int count, Ints8 x, Ints8 z) {
    Floats8 sum = {0};
    for (int i = count; i--;)
        sum = sum * 0.5F + noise2(octaves[i], x, z);
    return sum;
}

ALWAYS_INLINE Floats8 noise_slope3(Words8 hash, Floats8 u, Floats8 v, Floats8 w) {
    hash = noise_scramble(hash);
    return FLOATS_OF((Ints8)hash >> 24) * u + FLOATS_OF((Ints8)(hash << 8) >> 24) * v +
           FLOATS_OF((Ints8)(hash << 16) >> 24) * w;
}

ALWAYS_INLINE Floats8 noise_level(Words8 hash, const NoiseAxis *u, const NoiseAxis *v, Floats8 w) {
    Floats8 near =
        floats_mix(noise_slope3(hash ^ u->low ^ v->low, u->part, v->part, w),
                   noise_slope3(hash ^ u->high ^ v->low, u->part - 1, v->part, w), u->eased);
    Floats8 far =
        floats_mix(noise_slope3(hash ^ u->low ^ v->high, u->part, v->part - 1, w),
                   noise_slope3(hash ^ u->high ^ v->high, u->part - 1, v->part - 1, w), u->eased);
    return floats_mix(near, far, v->eased);
}

// The same in three dimensions, where `rise` is what one block of height adds to the lattice.
ALWAYS_INLINE Floats8 noise3(Octave octave, uint32_t rise, Ints8 x, Ints8 y, Ints8 z) {
    NoiseAxis u =
        noise_axis((Words8)x * octave.along + (Words8)z * octave.across + octave.seed, 0x9e3779b1U);
    NoiseAxis v = noise_axis(
        (Words8)z * octave.along - (Words8)x * octave.across - octave.seed * 77, 0x85ebca77U);
    NoiseAxis w = noise_axis((Words8)y * rise + octave.seed * 31, 0xc2b2ae3dU);
    return floats_mix(noise_level(w.low ^ octave.seed, &u, &v, w.part),
                      noise_level(w.high ^ octave.seed, &u, &v, w.part - 1), w.eased) *
           (1.5F / 128);
}
