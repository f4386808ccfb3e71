#include "client/coverage.h"

// Pictures fade over this much of the last layer.
#define FADING_LAYERS 0.6
#define FAINTEST 0.08

// Part of one axis of the screen, in tiles.
typedef struct {
    double low, high;
} Stretch;

void coverage_start(Coverage *coverage, const Camera *camera, double deepest, double screens) {
    *coverage = (Coverage){.camera = *camera,
                           .axes = camera_axes(camera),
                           .deepest = deepest,
                           .screens_left = screens};
}

// `middle` and `size` are shares of the screen, from its middle.
static Stretch stretch_of(double middle, double size, int tiles) {
    return (Stretch){CLAMP(0.5 + middle - size / 2, 0, 1) * tiles,
                     CLAMP(0.5 + middle + size / 2, 0, 1) * tiles};
}

static double share_in(Stretch stretch, int tile) {
    return MIN(stretch.high, tile + 1) - MAX(stretch.low, tile);
}

double coverage_take(Coverage *coverage, Vec3 middle, double width, double height) {
    const Camera *camera = &coverage->camera;
    if (camera->span != 0) // a plan is only a few cells deep
        return 1;
    Vec3 away = vec3_sub(middle, camera->eye);
    double depth = vec3_dot(away, coverage->axes.forward);
    if (depth < CAMERA_NEAR || coverage->screens_left <= 0)
        return 0;
    double tall = 2 * depth * tan(camera->fov / 2 * RADIANS_PER_DEGREE),
           wide = tall * camera->width / camera->height;
    Stretch across =
        stretch_of(vec3_dot(away, coverage->axes.right) / wide, width / wide, COVERAGE_COLUMNS);
    Stretch up = stretch_of(vec3_dot(away, coverage->axes.up) / tall, height / tall, COVERAGE_ROWS);
    double area = (across.high - across.low) * (up.high - up.low), under = 0;
    if (area <= 0)
        return 0;
    for (int row = (int)up.low; row < up.high; row++)
        for (int column = (int)across.low; column < across.high; column++)
            under += coverage->layers[row][column] * share_in(up, row) * share_in(across, column);
    double strength = fmin(
        fmin(coverage->deepest - 0.5 - under / area, 2 * coverage->screens_left) / FADING_LAYERS,
        1);
    if (strength < FAINTEST)
        return 0;
    // A faint picture costs as much as any.
    coverage->screens_left -= area / (COVERAGE_COLUMNS * COVERAGE_ROWS);
    for (int row = (int)up.low; row < up.high; row++)
        for (int column = (int)across.low; column < across.high; column++)
            coverage->layers[row][column] +=
                (float)(strength * share_in(up, row) * share_in(across, column));
    return strength;
}
