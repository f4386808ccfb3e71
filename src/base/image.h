// base/image.h: PNG files to and from 8-bit RGBA pixels.
#pragma once
#include "base/bytes.h"
#include "base/error.h"

enum { IMAGE_SIDE_LIMIT = 16384, IMAGE_PIXEL_LIMIT = 64000000 };

typedef struct {
    uint8_t r, g, b, a;
} Pixel;

// Rows run from the top. Release `pixels` with free().
typedef struct {
    int width, height;
    Pixel *pixels;
} Image;

// Gives the colours as the file stores them: no gamma or colour profile is applied.
bool image_decode(Slice png, Image *image, Error *error);
bool image_write(const Image *image, const char *path, Error *error);
