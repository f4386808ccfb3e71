#include "ui/log_view.h"

enum { WRAPS_SHOWN = 24 };

void log_view_free(LogView *log) {
    for (size_t i = 0; i < LOG_LINES; i++)
        free(log->lines[i].text);
}

void log_view_add(LogView *log, Slice text, Pixel color, double now) {
    log->scrolled = 0;
    while (text.size) {
        const char *end = memchr(text.bytes, '\n', text.size);
        size_t size = end ? (size_t)(end - text.bytes) : text.size, taken = size + (end != NULL);
        LogLine *line = &log->lines[log->count++ % LOG_LINES];
        free(line->text);
        *line = (LogLine){text_printable((Slice){text.bytes, size}), color, now};
        text = (Slice){text.bytes + taken, text.size - taken};
    }
}

void log_view_scroll(LogView *log, int lines) {
    int kept = (int)MIN(log->count, LOG_LINES);
    log->scrolled = (size_t)CLAMP((int)log->scrolled + lines, 0, MAX(kept - 1, 0));
}

void log_view_draw(const LogView *log, Canvas *canvas, Rect rect, Font font, double since,
                   Pixel backing) {
    float height = canvas_line_height(font), y = rect.y + rect.height;
    for (size_t back = log->scrolled; back < MIN(log->count, LOG_LINES) && y - height >= rect.y;
         back++) {
        const LogLine *line = &log->lines[(log->count - 1 - back) % LOG_LINES];
        if (line->added < since)
            return;
        Slice rows[WRAPS_SHOWN], rest = slice_of(line->text);
        size_t count = 0;
        while (rest.size && count < WRAPS_SHOWN)
            rows[count++] = canvas_take_line(canvas, font, &rest, rect.width);
        while (count && y - height >= rect.y) {
            Slice row = rows[--count];
            y -= height;
            if (backing.a)
                canvas_box(canvas,
                           (Rect){rect.x - 6, y, canvas_text_width(canvas, font, row) + 12, height},
                           backing);
            canvas_text(canvas, rect.x, y, row, (TextStyle){font, line->color, 0});
        }
    }
}
