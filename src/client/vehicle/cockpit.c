#include "client/vehicle/cockpit.h"

#define COLOR_WALL ((Pixel){24, 31, 42, 255})
#define COLOR_SEAM ((Pixel){10, 14, 20, 255})
#define COLOR_SHIELD ((Pixel){150, 240, 255, 110})
// The window is between an ellipse, at 2, and a rectangle.
#define SQUARENESS 3.2
// The share of the craft's bank that the frame shows, and the units that it lags for each degree.
#define BANK_SHOWN 0.16
#define SWING_SHOWN 1.6
#define RIM_WIDTH 17.0F
#define BEYOND_THE_SCREEN 520.0F
enum { SIDES = 56, SIDES_PER_RIVET = 2 };

// The inner edge of the frame.
typedef struct {
    Point points[SIDES + 1], outwards[SIDES + 1];
} Rim;

static Rim rim_of(Rect screen, const Bridge *bridge) {
    double across = screen.width / 2 - 34, down = (screen.height - CONSOLE_HEIGHT) / 2 + 2;
    double x = screen.width / 2 - CLAMP(SWING_SHOWN * bridge->swing, -30, 30), y = down + 22;
    double roll = BANK_SHOWN * bridge->bank * RADIANS_PER_DEGREE, c = cos(roll), s = sin(roll);
    Rim rim;
    for (int side = 0; side <= SIDES; side++) {
        Vec3 round = yaw_direction(360.0 * (side % SIDES) / SIDES);
        double stretch =
            pow(pow(fabs(round.x), SQUARENESS) + pow(fabs(round.z), SQUARENESS), -1 / SQUARENESS);
        double u = round.x * stretch * across, v = round.z * stretch * down;
        double du = copysign(pow(fabs(round.x), SQUARENESS - 1), round.x) / across;
        double dv = copysign(pow(fabs(round.z), SQUARENESS - 1), round.z) / down,
               length = hypot(du, dv);
        rim.points[side] = (Point){(float)(x + u * c - v * s), (float)(y + u * s + v * c)};
        rim.outwards[side] =
            (Point){(float)((du * c - dv * s) / length), (float)((du * s + dv * c) / length)};
    }
    return rim;
}

static Point out_from(const Rim *rim, int side, float distance) {
    return (Point){rim->points[side].x + rim->outwards[side].x * distance,
                   rim->points[side].y + rim->outwards[side].y * distance};
}

static void draw_strip(Canvas *canvas, const Rim *rim, int side, float from, float to,
                       Pixel color) {
    const Point corners[] = {out_from(rim, side, from), out_from(rim, side + 1, from),
                             out_from(rim, side, to), out_from(rim, side + 1, to)};
    canvas_quad(canvas, corners, color);
}

static Pixel brass(float light) {
    return (Pixel){(uint8_t)(150 + 80 * light), (uint8_t)(112 + 72 * light),
                   (uint8_t)(56 + 48 * light), 255};
}

void cockpit_draw(Ui *ui, const Bridge *bridge, bool shielded) {
    Canvas *canvas = ui->canvas;
    Rim rim = rim_of(ui->screen, bridge);
    for (int side = 0; side < SIDES; side++) {
        float light = -0.45F * rim.outwards[side].x - 0.75F * rim.outwards[side].y;
        draw_strip(canvas, &rim, side, RIM_WIDTH + 4, BEYOND_THE_SCREEN, COLOR_WALL);
        draw_strip(canvas, &rim, side, RIM_WIDTH, RIM_WIDTH + 4, COLOR_SEAM);
        draw_strip(canvas, &rim, side, 5, RIM_WIDTH, brass(0.45F * light - 0.2F));
        draw_strip(canvas, &rim, side, 0, 5, brass(-0.8F * light - 0.2F));
        draw_strip(canvas, &rim, side, shielded ? -22 : -4, 0,
                   shielded ? COLOR_SHIELD : (Pixel){0, 8, 14, 110});
    }
    for (int side = 1; side < SIDES; side += SIDES_PER_RIVET) {
        Point at = out_from(&rim, side, 11);
        canvas_box(canvas, (Rect){at.x - 2, at.y - 2, 5, 5}, brass(-1));
        canvas_box(canvas, (Rect){at.x - 2, at.y - 2, 3, 3}, brass(0.9F));
    }
}
