// take.h: one recording in the making.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { RATE = 44100 };
#define PI 3.14159265358979323846

// A loop is made twice over and only its second lap is kept, so that every filter and echo enters
// it in the state in which it leaves.
typedef struct {
    double *samples;
    size_t count;
    size_t lap; // samples in one lap of a loop, or 0
} Take;

static inline size_t samples_in(double seconds) {
    return (size_t)(seconds * RATE);
}
