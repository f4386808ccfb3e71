// inks.h: the colours of the sprites' palette, for models.
#pragma once
#include "source.h"

#include <stdint.h>

typedef struct Inks Inks;

// RRGGBB of a shade, and of the next darker one.
typedef struct {
    uint32_t own, darker;
} Shades;

// Release it with free().
Inks *inks_create(void);
void inks_add_ramp(Inks *inks, Words *words);
// `word` is such as `steel4`.
Shades inks_find(const Inks *inks, const Line *line, const char *word);
