#include "base/image.h"

#include "base/os.h"

#include <png.h>

// A few bytes of each may unpack to megabytes.
enum { NOTE_LIMIT = 16 };

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    Slice *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "the file is cut short");
    memcpy(out, rest->bytes, size);
    // libpng would make room for all that a chunk claims to hold before it found the end.
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR && png_get_uint_32(out) > rest->size)
        png_error(png, "the file is cut short");
    *rest = (Slice){rest->bytes + size, rest->size - size};
}

static void on_error(png_structp png, png_const_charp cause) {
    error_write(png_get_error_ptr(png), "not a readable PNG: %s", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

static bool read_pixels(png_structp png, png_infop info, Image *image, Error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (MAX(width, height) > IMAGE_SIDE_LIMIT || width * height > IMAGE_PIXEL_LIMIT)
        return error_set(error, "%zux%zu is past the limit of %d pixels a side and %d in all",
                         width, height, IMAGE_SIDE_LIMIT, IMAGE_PIXEL_LIMIT);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = (Image){(int)width, (int)height, NEW_ARRAY(Pixel, width * height)};
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)(image->pixels + y * width), NULL);
    png_read_end(png, info);
    return true;
}

// libpng's one-call reader is no use here: it converts gamma, which changes coded colours.
bool image_decode_noted(Slice png, Image *image, Strings *notes, Error *error) {
    *image = (Image){0};
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &png, read_bytes);
    if (notes)
        png_set_chunk_cache_max(reader, NOTE_LIMIT);
    else
        png_set_keep_unknown_chunks(reader, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    bool ok = read_pixels(reader, info, image, error);
    png_textp texts = NULL;
    for (int i = 0; ok && notes && i < png_get_text(reader, info, &texts, NULL); i++) {
        VEC_PUSH(notes, string_copy(texts[i].key));
        VEC_PUSH(notes, string_copy(texts[i].text));
    }
    png_destroy_read_struct(&reader, &info, NULL);
    if (!ok) {
        free(image->pixels);
        *image = (Image){0};
    }
    return ok;
}

bool image_decode(Slice png, Image *image, Error *error) {
    return image_decode_noted(png, image, NULL, error);
}

bool image_read(const char *path, Image *image, Error *error) {
    Buffer bytes = {0};
    *image = (Image){0};
    bool ok =
        os_read_file(path, &bytes, error) &&
        (image_decode(buffer_slice(&bytes), image, error) || error_prefix(error, "%s: ", path));
    VEC_FREE(&bytes);
    return ok;
}

void image_encode(const Image *image, Buffer *out) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    char *bytes = memory_resize(NULL, size, 1);
    if (!png_image_write_to_memory(&png, bytes, &size, 0, image->pixels, 0, NULL))
        abort(); // only memory can run out
    buffer_append(out, bytes, size);
    free(bytes);
}

bool image_write(const Image *image, const char *path, Error *error) {
    Buffer bytes = {0};
    image_encode(image, &bytes);
    bool ok = os_write_file(path, buffer_slice(&bytes), FILE_SHARED, error);
    VEC_FREE(&bytes);
    return ok;
}
