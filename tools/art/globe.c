#include "globe.h"

#include <math.h>

typedef struct {
    double x, y, z;
} Point;

static double lattice(uint32_t seed, int x, int y, int z) {
    uint32_t hash =
        seed + (uint32_t)x * 0x8da6b343U + (uint32_t)y * 0xd8163841U + (uint32_t)z * 0xcb1ab31fU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash = (hash ^ hash >> 12) * 0x297a2d39U;
    return (hash ^ hash >> 15) / 4294967296.0;
}

static double weight(double position, int corner) {
    double near = 1 - fabs(position - corner);
    return near * near * (3 - 2 * near);
}

// Four sizes of smooth noise, from 0 to 1.
static double noise(uint32_t seed, Point at) {
    double sum = 0;
    for (int octave = 0; octave < 4; octave++, at = (Point){2 * at.x, 2 * at.y, 2 * at.z}) {
        for (int corner = 0; corner < 8; corner++) {
            int x = (int)floor(at.x) + corner % 2, y = (int)floor(at.y) + corner / 2 % 2;
            int z = (int)floor(at.z) + corner / 4;
            sum += lattice(seed + (uint32_t)octave, x, y, z) * weight(at.x, x) * weight(at.y, y) *
                   weight(at.z, z) * (8 >> octave) / 15;
        }
    }
    return sum;
}

static Pixel ground(Globe globe, Point at) {
    double height = noise(globe.seed, (Point){2.2 * at.x, 2.2 * at.y, 2.2 * at.z});
    double cloud = noise(globe.seed + 50, (Point){2.5 * at.x + 1.5 * at.y, 6 * at.y, 2.5 * at.z});
    double dryness = noise(globe.seed + 100, (Point){3 * at.x, 3 * at.y, 3 * at.z});
    if (cloud > 0.6 || fabs(at.y + 0.25 * at.x) > 1.15 - 0.5 * height)
        return (Pixel){globe.cloud, cloud > 0.63 ? 9 : 8, 255};
    if (height < 0.52)
        return (Pixel){globe.sea, height < 0.4 ? 4 : height < 0.49 ? 5 : 6, 255};
    if (dryness > 0.56)
        return (Pixel){globe.desert, height > 0.62 ? 7 : 8, 255};
    return (Pixel){globe.land, height > 0.6 ? 4 : 5, 255};
}

void globe_draw(Canvas *canvas, Globe globe) {
    int side = canvas->rows * CELL;
    double radius = side / 2.0 - 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Point at = {(x + 0.5 - side / 2.0) / radius, (y + 0.5 - side / 2.0) / radius, 0};
            double out = sqrt(at.x * at.x + at.y * at.y);
            if (out > 1 + 2 / radius)
                continue;
            at.z = sqrt(fmax(1 - out * out, 0));
            // The last two pixels are its air. A chequer softens each step into the night.
            Pixel pixel =
                out > 1 ? (Pixel){globe.sea, out > 1 + 1 / radius ? 5 : 8, 255} : ground(globe, at);
            double sun = -0.62 * at.x - 0.5 * at.y + 0.6 * at.z + ((x + y) % 2 ? 0.025 : -0.025);
            double daylight = fmin(fmax(0.42 + sun * 1.1, 0.14), 1);
            pixel.shade = (uint8_t)(pixel.shade * daylight + 0.5);
            pixel.ramp = daylight < 0.25 ? globe.sea : pixel.ramp;
            canvas->pixels[y][x] = pixel;
        }
    }
}
