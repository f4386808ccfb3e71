// palette.h: named ramps of shades. A pixel is a place on a ramp, so lightening, darkening and
// recolouring can never leave the palette.
#pragma once

#include "source.h"

#include <stdint.h>

enum { RAMP_SHADES = 10, PALETTE_RAMPS = 64 };

typedef struct {
    char name[NAME_SIZE];
    uint32_t rgb[RAMP_SHADES];
} Ramp;

typedef struct {
    Ramp ramps[PALETTE_RAMPS];
    int count;
} Palette;

typedef struct {
    uint8_t ramp, shade, alpha;
} Pixel;

typedef enum { INK_UNSET, INK_PAINT, INK_SHIFT } InkKind;

// What drawing does to a pixel: replaces it, or moves it along its own ramp.
typedef struct {
    InkKind kind;
    Pixel paint;
    int shift;
} Ink;

// Reads `NAME RRGGBB...`, darkest first.
void palette_add_ramp(Palette *palette, Words *words);
uint8_t palette_take_ramp(const Palette *palette, Words *words);
// Reads `steel4`, `steel4/ALPHA`, `+1`, `-2` or `none`.
Ink palette_take_ink(const Palette *palette, Words *words);
Pixel ink_apply(Ink ink, Pixel under);
