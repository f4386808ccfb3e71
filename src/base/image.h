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
// The same, and adds the keyword and then the text of each of its first few notes.
bool image_decode_noted(Slice png, Image *image, Strings *notes, Error *error);
// Errors name the file.
bool image_read(const char *path, Image *image, Error *error);
// Appends a PNG file.
void image_encode(const Image *image, Buffer *out);
bool image_write(const Image *image, const char *path, Error *error);
