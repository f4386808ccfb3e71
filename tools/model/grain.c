// How a texture is laid over faces.
#include "base/image.h"
#include "base/os.h"
#include "workshop.h"

#include <stdio.h>

// A face that is flatter than this is projected from above.
#define FLAT_SLOPE 0.8

static Vec3 average_color(const Image *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    Vec3 sum = {0};
    for (const Pixel *pixel = image->pixels; pixel < image->pixels + count; pixel++)
        sum = vec3_add(sum, vec3(pixel->r, pixel->g, pixel->b));
    return vec3_scale(sum, 1.0 / UINT8_MAX / (double)count);
}

Grain words_take_grain(Words *words, const char *content_folder) {
    Grain grain = {0};
    const char *pack = words_take(words);
    if (strcmp(pack, "none") == 0)
        return grain;
    snprintf(grain.texture, sizeof grain.texture, "textures/%s", words_take(words));
    grain.blocks = words_take_real(words);
    if (grain.blocks <= 0)
        line_fail(words->line, "not more than 0", words->next[-1]);
    char *path = string_format("%s/%s/%s.png", content_folder, pack, grain.texture);
    Buffer bytes = {0};
    Image image = {0};
    Error error;
    if (!os_read_file(path, &bytes, &error) || !image_decode(buffer_slice(&bytes), &image, &error))
        line_fail(words->line, "cannot read the texture", error.message);
    grain.average = average_color(&image);
    free(image.pixels);
    VEC_FREE(&bytes);
    free(path);
    return grain;
}

// There are few ways to project, so that neighbouring faces go on sharing their corners. Down the
// texture is always down the slope, as shingles need.
void grain_project(const Grain *grain, Vec3 point, Vec3 normal, float uv[2]) {
    bool sideways = fabs(normal.x) > fabs(normal.z) + 0.01;
    double out = (sideways ? normal.x : normal.z) < -0.01 ? -1 : 1;
    double place[] = {sideways ? point.z : point.x, fabs(normal.y) < FLAT_SLOPE
                                                        ? -point.y
                                                        : out * (sideways ? point.x : point.z)};
    for (size_t i = 0; i < COUNT_OF(place); i++)
        uv[i] = (float)floor_to_int(place[i] / grain->blocks * 1024 + 0.5) / 1024;
}

// A pale paint cannot be brightened enough, and so comes out darker at every distance.
Vec3 grain_adjust(const Grain *grain, Vec3 color, bool textured) {
    Vec3 under;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        under.on[axis] = color.on[axis] / MAX(grain->average.on[axis], 0.01);
    double room = UINT8_MAX / MAX(MAX(under.x, under.y), MAX(under.z, UINT8_MAX));
    return vec3_scale(textured ? under : color, room);
}
