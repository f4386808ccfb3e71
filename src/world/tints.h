// world/tints.h: the colours that grass, leaves and water take from the climate.
#pragma once
#include "content/content.h"

enum { TINT_STEPS = 16 };

// By temperature and then moisture, each from the least to the most.
typedef struct {
    Pixel at[TINT_STEPS][TINT_STEPS];
} TintTable;

// One for each tint of the content, blended from its four corners. The caller frees them.
TintTable *tints_create(const Content *content);
// The two run from 0 to 255, as in a survey.
Pixel tint_at(const TintTable *table, uint8_t temperature, uint8_t moisture);
