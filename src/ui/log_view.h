// ui/log_view.h: the last lines of a chat or a console, newest at the bottom.
#pragma once
#include "ui/canvas.h"

enum { LOG_LINES = 400 };

typedef struct {
    char *text;
    Pixel color;
    double added; // seconds
} LogLine;

// All zeros is an empty one.
typedef struct {
    LogLine lines[LOG_LINES]; // a ring
    size_t count;
    size_t scrolled; // how many of the newest are below the view
} LogView;

void log_view_free(LogView *log);
// Adds each line of the text.
void log_view_add(LogView *log, Slice text, Pixel color, double now);
void log_view_scroll(LogView *log, int lines);
// Draws the lines added after `since` that fit, each on a strip of `backing`.
void log_view_draw(const LogView *log, Canvas *canvas, Rect rect, Font font, double since,
                   Pixel backing);
