#include "globe.h"

#include <math.h>

#define SEA_LEVEL 0.52
#define CLOUD_LEVEL 0.575
// Beyond this share of the radius there is only air.
#define AIR_EDGE 0.965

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

static Point stretched(Point at, double across, double down) {
    return (Point){across * at.x, down * at.y, across * at.z};
}

// Clouds lie in belts, which a second noise winds into swirls.
static double cloud_at(Globe globe, Point at) {
    double twist = 2.6 * (noise(globe.seed + 70, stretched(at, 2.4, 2.4)) - 0.5);
    return noise(globe.seed + 50, (Point){2.6 * at.x + 1.4 * at.y - twist,
                                          6.5 * at.y + 1.6 * at.x + 2 * twist, 2.6 * at.z});
}

static double height_at(Globe globe, Point at) {
    return 0.86 * noise(globe.seed, stretched(at, 2.2, 2.2)) +
           0.14 * noise(globe.seed + 20, stretched(at, 9, 9));
}

// Clouds and hills cast their shadows away from the sun.
static Pixel ground(Globe globe, Point at) {
    Point sunwards = {at.x - 0.022, at.y - 0.022, at.z};
    double height = height_at(globe, at), cloud = cloud_at(globe, at);
    if (cloud > CLOUD_LEVEL)
        return (Pixel){globe.cloud, cloud > CLOUD_LEVEL + 0.03 ? 9 : 8, 255};
    Pixel pixel = {globe.sea, height < 0.46 ? 3 : height < SEA_LEVEL - 0.02 ? 4 : 5, 255};
    if (height > SEA_LEVEL) {
        double slope = height - height_at(globe, sunwards);
        bool dry = height < SEA_LEVEL + 0.004 || noise(globe.seed + 100, stretched(at, 3, 3)) > 0.6;
        pixel = (Pixel){dry ? globe.desert : globe.land, height > 0.57 ? 4 : 6, 255};
        pixel.shade = (uint8_t)(pixel.shade + (slope > 0.008) - (slope < -0.008));
    }
    if (cloud_at(globe, sunwards) > CLOUD_LEVEL)
        pixel.shade = (uint8_t)(pixel.shade - (pixel.ramp == globe.sea ? 1 : 2));
    return pixel;
}

// `out` is how far it is from the middle, as a share of the radius.
static Pixel lit(Globe globe, Point at, double out, double chequer) {
    double sun = -0.66 * at.x - 0.3 * at.y + 0.69 * at.z + 0.02 * chequer;
    if (out > AIR_EDGE + 0.004 * chequer) {
        double glow = fmin(fmax(0.5 + sun, 0.15), 1) * fmin((1 - out) * 130 + 4, 8);
        return (Pixel){globe.sea, (uint8_t)(glow + 0.5), 255};
    }
    Pixel pixel = ground(globe, at);
    if (out > 0.9 + 0.012 * chequer && pixel.ramp == globe.sea)
        pixel.shade = (uint8_t)(pixel.shade + (out > 0.945 + 0.006 * chequer ? 2 : 1));
    double daylight = fmin(fmax(0.3 + sun * 1.5, 0.1), 1);
    // By night only the clouds stand out.
    if (daylight < 0.42)
        return (Pixel){globe.sea, (uint8_t)((daylight > 0.2) + (pixel.ramp == globe.cloud)), 255};
    pixel.shade = (uint8_t)(pixel.shade * daylight + 0.5);
    return pixel;
}

void globe_draw(Canvas *canvas, Globe globe) {
    int side = canvas->rows * CELL;
    double radius = side / 2.0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Point at = {(x + 0.5) / radius - 1, (y + 0.5) / radius - 1, 0};
            double out = sqrt(at.x * at.x + at.y * at.y);
            at.z = sqrt(fmax(1 - out * out, 0));
            if (out <= 1) // a chequer softens each step of shade
                canvas->pixels[y][x] = lit(globe, at, out, (x + y) % 2 ? 1 : -1);
        }
    }
}
