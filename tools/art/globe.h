// globe.h: a planet seen from orbit, across a whole square sheet.
#pragma once

#include "canvas.h"

typedef struct {
    uint32_t seed;
    uint8_t sea, land, desert, cloud; // ramps
} Globe;

void globe_draw(Canvas *canvas, Globe globe);
