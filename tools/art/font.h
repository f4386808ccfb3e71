// font.h: the tiny lettering on signs and screens.
#pragma once

#include "canvas.h"

enum { GLYPH_HEIGHT = 5, GLYPH_COUNT = 256 };

typedef struct {
    char rows[GLYPH_HEIGHT][NAME_SIZE]; // `#` is ink; the first row sets the width
} Glyph;

typedef struct {
    Glyph glyphs[GLYPH_COUNT];
} Font;

// Reads `LETTER ROW ROW ROW ROW ROW`.
void font_add_glyph(Font *font, Words *words);
// Draws the next word, centred on `x`.
void font_draw(const Font *font, Canvas *canvas, int x, int y, Ink ink, Words *words);
