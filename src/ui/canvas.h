// ui/canvas.h: text, boxes and sprites over the picture. Lengths are in units: a 720th of the
// window's height.
#pragma once
#include "render/inset.h"

typedef struct Canvas Canvas;

typedef enum {
    FONT_TEXT,
    FONT_BOLD,
    FONT_SMALL,
    FONT_TITLE,
    FONT_BANNER,
    FONT_MONO,
    FONT_COUNT
} Font;

typedef struct {
    float x, y, width, height;
} Rect;

typedef struct {
    float x, y;
} Point;

typedef struct {
    Font font;
    Pixel color;
    float align; // 0 starts at x, 0.5 is centred on it and 1 ends at it
} TextStyle;

#define COLOR_TEXT ((Pixel){232, 238, 245, 255})
#define COLOR_DIM ((Pixel){160, 174, 192, 255})
#define COLOR_ACCENT ((Pixel){112, 208, 255, 255})
#define COLOR_WARNING ((Pixel){255, 196, 110, 255})
#define COLOR_GOOD ((Pixel){150, 232, 160, 255})
#define COLOR_SLOT ((Pixel){52, 64, 86, 255})
#define COLOR_PANEL ((Pixel){14, 20, 33, 240})
#define COLOR_PLATE ((Pixel){12, 17, 28, 208})

Canvas *canvas_create(Error *error);
void canvas_destroy(Canvas *canvas);

// Starts a frame for a window of that many pixels, and returns its size in units.
Rect canvas_begin(Canvas *canvas, int width, int height);
const Overlay *canvas_overlay(const Canvas *canvas);
// Pixels to a unit.
float canvas_scale(const Canvas *canvas);

void canvas_box(Canvas *canvas, Rect rect, Pixel color);
// Two triangles, which share the second and third corners.
void canvas_quad(Canvas *canvas, const Point corners[4], Pixel color);
// A frame has one, which lies under all else. What it points to is borrowed until that is drawn.
void canvas_inset(Canvas *canvas, Rect rect, Inset inset);
// The edge of a box, inside it.
void canvas_frame(Canvas *canvas, Rect rect, float thickness, Pixel color);
// The drawn part of one of the content's sprite cells, as large as fits with its pixels kept
// square.
void canvas_picture(Canvas *canvas, Rect rect, const Content *content, uint16_t cell, Pixel tint);
void canvas_invert(Canvas *canvas, Rect rect);
// `y` is the top of the line. Returns the text's width.
float canvas_text(Canvas *canvas, float x, float y, Slice text, TextStyle style);
float canvas_text_width(Canvas *canvas, Font font, Slice text);
float canvas_line_height(Font font);
// Takes as much off the front of `text` as fits in one line, breaking at a space where it can.
Slice canvas_take_line(Canvas *canvas, Font font, Slice *text, float width);
