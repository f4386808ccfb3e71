#include "draw.h"

#include "globe.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int x, y;
} Point;

static Point take_point(Words *words) {
    int x = words_take_number(words);
    return (Point){x, words_take_number(words)};
}

static Rect take_rect(Words *words) {
    Point corner = take_point(words);
    Point size = take_point(words);
    return (Rect){corner.x, corner.y, size.x, size.y};
}

static Ink take_ink(const Easel *easel, Words *words) {
    return palette_take_ink(&easel->palette, words);
}

static Ink paint(Pixel pixel) {
    return (Ink){.kind = INK_PAINT, .paint = pixel};
}

// The top left pixel of the cell that the next two words name.
static Point take_cell(const Easel *easel, Words *words) {
    Point cell = take_point(words);
    if (cell.x < 0 || cell.y < 0 || cell.x >= easel->canvas.columns || cell.y >= easel->canvas.rows)
        line_fail(words->line, "no such cell", words->line->text);
    return (Point){cell.x * CELL, cell.y * CELL};
}

// Confines the pen to `part` of the cell that it is in.
static void crop(Easel *easel, const Line *line, Rect part) {
    if (part.x < 0 || part.y < 0 || part.width < 1 || part.height < 1 ||
        part.x + part.width > CELL || part.y + part.height > CELL)
        line_fail(line, "does not fit in a cell", line->text);
    Pen *pen = &easel->canvas.pen;
    part.x += pen->clip.x / CELL * CELL;
    part.y += pen->clip.y / CELL * CELL;
    *pen = (Pen){.clip = part};
}

static void run_ramp(Easel *easel, Words *words) {
    palette_add_ramp(&easel->palette, words);
}

static void run_glyph(Easel *easel, Words *words) {
    font_add_glyph(&easel->font, words);
}

static void run_ink(Easel *easel, Words *words) {
    while (words->left) {
        unsigned char letter = (unsigned char)*words_take(words);
        easel->legend[letter] = take_ink(easel, words);
    }
}

static void run_cell(Easel *easel, Words *words) {
    Point corner = take_cell(easel, words);
    easel->canvas.pen = (Pen){.clip = {corner.x, corner.y, CELL, CELL}};
}

static void run_face(Easel *easel, Words *words) {
    Point size = take_point(words);
    crop(easel, words->line, (Rect){(CELL - size.x) / 2, CELL - size.y, size.x, size.y});
}

static void run_lid(Easel *easel, Words *words) {
    Point size = take_point(words);
    crop(easel, words->line, (Rect){(CELL - size.x) / 2, (CELL - size.y) / 2, size.x, size.y});
}

static void run_fill(Easel *easel, Words *words) {
    Pen pen = easel->canvas.pen;
    Rect all = {-pen.x, -pen.y, pen.clip.width, pen.clip.height};
    canvas_fill(&easel->canvas, all, take_ink(easel, words));
}

static void run_rect(Easel *easel, Words *words) {
    Rect rect = take_rect(words);
    canvas_fill(&easel->canvas, rect, take_ink(easel, words));
}

static void run_bevel(Easel *easel, Words *words) {
    Rect r = take_rect(words);
    Ink upper = take_ink(easel, words);
    Ink lower = take_ink(easel, words);
    canvas_fill(&easel->canvas, (Rect){r.x, r.y, r.width, 1}, upper);
    canvas_fill(&easel->canvas, (Rect){r.x, r.y + 1, 1, r.height - 2}, upper);
    canvas_fill(&easel->canvas, (Rect){r.x, r.y + r.height - 1, r.width, 1}, lower);
    canvas_fill(&easel->canvas, (Rect){r.x + r.width - 1, r.y + 1, 1, r.height - 2}, lower);
}

static void run_oval(Easel *easel, Words *words) {
    Rect r = take_rect(words);
    Ink ink = take_ink(easel, words);
    int64_t area = (int64_t)r.width * r.height;
    for (int y = 0; y < r.height; y++) {
        for (int x = 0; x < r.width; x++) {
            int64_t across = (int64_t)(2 * x + 1 - r.width) * r.height;
            int64_t down = (int64_t)(2 * y + 1 - r.height) * r.width;
            if (across * across + down * down <= area * area)
                canvas_plot(&easel->canvas, r.x + x, r.y + y, ink);
        }
    }
}

// `distance * step / steps`, rounded to the nearest pixel.
static int part_way(int distance, int step, int steps) {
    int pixels = (2 * abs(distance) * step + steps) / (2 * steps);
    return distance < 0 ? -pixels : pixels;
}

static void run_line(Easel *easel, Words *words) {
    Point from = take_point(words);
    Point to = take_point(words);
    Ink ink = take_ink(easel, words);
    Point span = {to.x - from.x, to.y - from.y};
    int steps = abs(span.x) > abs(span.y) ? abs(span.x) : abs(span.y);
    canvas_plot(&easel->canvas, from.x, from.y, ink);
    for (int step = 1; step <= steps; step++)
        canvas_plot(&easel->canvas, from.x + part_way(span.x, step, steps),
                    from.y + part_way(span.y, step, steps), ink);
}

static void run_stripes(Easel *easel, Words *words) {
    Rect r = take_rect(words);
    int width = words_take_number(words);
    Ink ink = take_ink(easel, words);
    if (width < 1)
        line_fail(words->line, "stripes need a width", words->line->text);
    for (int y = r.y; y < r.y + r.height; y++)
        for (int x = r.x; x < r.x + r.width; x++)
            if ((x + y) / width % 2 == 0)
                canvas_plot(&easel->canvas, x, y, ink);
}

static void run_text(Easel *easel, Words *words) {
    Point top = take_point(words);
    Ink ink = take_ink(easel, words);
    font_draw(&easel->font, &easel->canvas, top.x, top.y, ink, words);
}

static void run_swap(Easel *easel, Words *words) {
    uint8_t from = palette_take_ramp(&easel->palette, words);
    uint8_t to = palette_take_ramp(&easel->palette, words);
    Ink shift = {.kind = INK_SHIFT, .shift = words_take_number(words)};
    Rect clip = easel->canvas.pen.clip;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        for (int x = clip.x; x < clip.x + clip.width; x++) {
            Pixel *pixel = &easel->canvas.pixels[y][x];
            if (pixel->ramp == from)
                *pixel = ink_apply(shift, (Pixel){to, pixel->shade, pixel->alpha});
        }
    }
}

static void run_outline(Easel *easel, Words *words) {
    static const Point sides[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    Canvas *canvas = &easel->canvas;
    Ink ink = take_ink(easel, words);
    Pen pen = canvas->pen;
    Pixel rim[CELL][CELL] = {0};
    for (int y = 0; y < pen.clip.height; y++) {
        for (int x = 0; x < pen.clip.width; x++) {
            for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
                Pixel beside = canvas_get(canvas, x - pen.x + sides[i].x, y - pen.y + sides[i].y);
                if (beside.alpha)
                    rim[y][x] = ink_apply(ink, beside);
            }
        }
    }
    for (int y = 0; y < pen.clip.height; y++)
        for (int x = 0; x < pen.clip.width; x++)
            if (!canvas_get(canvas, x - pen.x, y - pen.y).alpha)
                canvas_plot(canvas, x - pen.x, y - pen.y, paint(rim[y][x]));
}

static void run_mirror(Easel *easel, Words *words) {
    (void)words;
    Rect clip = easel->canvas.pen.clip;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        Pixel *row = &easel->canvas.pixels[y][clip.x];
        for (int x = 0; x < clip.width / 2; x++)
            row[clip.width - 1 - x] = row[x];
    }
}

static void run_flip(Easel *easel, Words *words) {
    Point from = take_cell(easel, words);
    Canvas *canvas = &easel->canvas;
    Point to = {canvas->pen.clip.x / CELL * CELL, canvas->pen.clip.y / CELL * CELL};
    for (int y = 0; y < CELL; y++) {
        Pixel row[CELL];
        memcpy(row, &canvas->pixels[from.y + y][from.x], sizeof row);
        for (int x = 0; x < CELL; x++)
            canvas->pixels[to.y + y][to.x + x] = row[CELL - 1 - x];
    }
}

static void run_globe(Easel *easel, Words *words) {
    Globe globe = {.seed = (uint32_t)words_take_number(words)};
    globe.sea = palette_take_ramp(&easel->palette, words);
    globe.land = palette_take_ramp(&easel->palette, words);
    globe.desert = palette_take_ramp(&easel->palette, words);
    globe.cloud = palette_take_ramp(&easel->palette, words);
    globe_draw(&easel->canvas, globe);
}

bool draw_statement(Easel *easel, const char *name, Words *words) {
    static const struct {
        const char *name;
        void (*run)(Easel *easel, Words *words);
    } statements[] = {
        {"ramp", run_ramp},     {"glyph", run_glyph}, {"ink", run_ink},
        {"cell", run_cell},     {"face", run_face},   {"lid", run_lid},
        {"fill", run_fill},     {"rect", run_rect},   {"bevel", run_bevel},
        {"oval", run_oval},     {"line", run_line},   {"stripes", run_stripes},
        {"text", run_text},     {"swap", run_swap},   {"outline", run_outline},
        {"mirror", run_mirror}, {"flip", run_flip},   {"globe", run_globe},
    };
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++) {
        if (strcmp(statements[i].name, name) == 0) {
            statements[i].run(easel, words);
            words_expect_end(words);
            return true;
        }
    }
    return false;
}

void draw_grid_row(Easel *easel, const Line *line, int y, const char *row) {
    for (int x = 0; row[x]; x++) {
        if (row[x] == '.')
            continue;
        Ink ink = easel->legend[(unsigned char)row[x]];
        if (ink.kind == INK_UNSET)
            line_fail(line, "no ink for the first character of", row + x);
        canvas_plot(&easel->canvas, x, y, ink);
    }
}
