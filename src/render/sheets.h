// render/sheets.h: all sprite cells, laid out on square sheets in one texture array.
#pragma once
#include "content/content.h"

#include <epoxy/gl.h>

// Each level halves the last, down to one pixel for a cell. It lies to the right of the last, in
// the same image, since a software renderer is slow to fetch from a level that varies.
enum { SHEET_CELLS_ACROSS = 16, SHEET_LEVELS = 6 };

// Of the square of four that starts at `corner`. It is weighted by alpha, so that the colour hidden
// in a hole does not tint its edge.
Pixel pixels_average(const Pixel *corner, size_t stride);
GLuint sheets_upload(const Content *content);
