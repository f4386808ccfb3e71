#include "canvas.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

enum { COLOR_LIMIT = 256 };

static int modulo(int value, int size) {
    return (value % size + size) % size;
}

static Pixel *locate(Canvas *canvas, int x, int y) {
    Pen pen = canvas->pen;
    x += pen.x;
    y += pen.y;
    if (pen.wrap) {
        x = modulo(x, pen.clip.width);
        y = modulo(y, pen.clip.height);
    }
    if (x < 0 || y < 0 || x >= pen.clip.width || y >= pen.clip.height)
        return NULL;
    return &canvas->pixels[pen.clip.y + y][pen.clip.x + x];
}

Pixel canvas_get(Canvas *canvas, int x, int y) {
    const Pixel *pixel = locate(canvas, x, y);
    return pixel ? *pixel : (Pixel){0};
}

void canvas_plot(Canvas *canvas, int x, int y, Ink ink) {
    Pixel *pixel = locate(canvas, x, y);
    if (pixel)
        *pixel = ink_apply(ink, *pixel);
}

void canvas_fill(Canvas *canvas, Rect rect, Ink ink) {
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            canvas_plot(canvas, rect.x + x, rect.y + y, ink);
}

// Returns how many colours there are, or 0 if they are too many.
static size_t index_colors(const uint8_t *rgba, size_t pixels, uint8_t colors[COLOR_LIMIT][4],
                           uint8_t *indices) {
    size_t count = 0;
    for (size_t i = 0; i < pixels; i++, rgba += 4) {
        size_t index = 0;
        while (index < count && memcmp(colors[index], rgba, 4) != 0)
            index++;
        if (index == COLOR_LIMIT)
            return 0;
        if (index == count)
            memcpy(colors[count++], rgba, 4);
        indices[i] = (uint8_t)index;
    }
    return count;
}

// Every start of the game decodes every sprite, which is far quicker if it has a palette.
bool canvas_write_png(const Canvas *canvas, const Palette *palette, const char *path) {
    uint8_t rgba[SHEET_ROWS * CELL * SHEET_COLUMNS * CELL * 4];
    uint8_t *out = rgba;
    for (int y = 0; y < canvas->rows * CELL; y++) {
        for (int x = 0; x < canvas->columns * CELL; x++) {
            Pixel pixel = canvas->pixels[y][x];
            uint32_t rgb = pixel.alpha ? palette->ramps[pixel.ramp].rgb[pixel.shade] : 0;
            *out++ = (uint8_t)(rgb >> 16);
            *out++ = (uint8_t)(rgb >> 8);
            *out++ = (uint8_t)rgb;
            *out++ = pixel.alpha;
        }
    }
    uint8_t colors[COLOR_LIMIT][4], indices[sizeof rgba / 4];
    size_t count = index_colors(rgba, (size_t)(out - rgba) / 4, colors, indices);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)(canvas->columns * CELL),
        .height = (png_uint_32)(canvas->rows * CELL),
        .format = count ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
        .colormap_entries = (png_uint_32)count,
    };
    if (png_image_write_to_file(&image, path, 0, count ? indices : rgba, 0, colors))
        return true;
    fprintf(stderr, "%s: %s\n", path, image.message);
    return false;
}
