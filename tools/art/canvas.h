// canvas.h: a sheet of cells being drawn, and the pen that says where on it drawing lands.
#pragma once

#include "palette.h"

enum { CELL = 32, SHEET_COLUMNS = 16, SHEET_ROWS = 4 };

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int x, y;  // where coordinates count from, relative to the clip
    Rect clip; // on the sheet
    bool wrap; // what leaves the clip comes back on the other side
} Pen;

typedef struct {
    int columns, rows;
    Pen pen;
    Pixel pixels[SHEET_ROWS * CELL][SHEET_COLUMNS * CELL];
} Canvas;

// Outside the clip, reading gives a transparent pixel and plotting does nothing.
Pixel canvas_get(Canvas *canvas, int x, int y);
void canvas_plot(Canvas *canvas, int x, int y, Ink ink);
void canvas_fill(Canvas *canvas, Rect rect, Ink ink);
// Writes 8-bit RGBA. On failure it says why and returns false.
bool canvas_write_png(const Canvas *canvas, const Palette *palette, const char *path);
