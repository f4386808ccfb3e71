// draw.h: the statements that put ink on a canvas or choose where it goes.
#pragma once

#include "font.h"

typedef struct {
    Palette palette;
    Font font;
    Ink legend[GLYPH_COUNT]; // what each character of a pixel grid stands for
    Canvas canvas;
} Easel;

// Runs the statement `name`, taking its arguments from `words`. False if there is none so named.
bool draw_statement(Easel *easel, const char *name, Words *words);
// Draws one row of a pixel grid. A dot leaves its pixel alone.
void draw_grid_row(Easel *easel, const Line *line, int y, const char *row);
