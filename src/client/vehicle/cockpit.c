#include "client/vehicle/cockpit.h"

#include "client/hud.h"
#include "client/minimap.h"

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

// A convex outline.
typedef struct {
    Point corners[8];
    int count;
} Polygon;

// The part whose X, or else Y, is on one side of an edge: `sign` is 1 for beyond it.
static Polygon cut(const Polygon *whole, bool by_x, float edge, float sign) {
    Polygon part = {0};
    for (int i = 0; i < whole->count; i++) {
        Point a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        float from = sign * ((by_x ? a.x : a.y) - edge), to = sign * ((by_x ? b.x : b.y) - edge);
        if (from >= 0)
            part.corners[part.count++] = a;
        if ((from < 0) != (to < 0))
            part.corners[part.count++] = (Point){a.x + (b.x - a.x) * from / (from - to),
                                                 a.y + (b.y - a.y) * from / (from - to)};
    }
    return part;
}

static void fill(Canvas *canvas, Polygon polygon, Pixel color) {
    const Point *at = polygon.corners;
    for (int i = 1; i + 1 < polygon.count; i += 2)
        canvas_quad(canvas, (Point[]){at[i], at[0], at[i + 1], at[MIN(i + 2, polygon.count - 1)]},
                    color);
}

// The minimap lies under all that is drawn, so a square `pod` units wide is left out for it.
typedef struct {
    Canvas *canvas;
    Rim rim;
    float pod;
} Frame;

static void draw_strip(const Frame *frame, int side, float from, float to, Pixel color) {
    const Rim *rim = &frame->rim;
    Polygon strip = {{out_from(rim, side, from), out_from(rim, side + 1, from),
                      out_from(rim, side + 1, to), out_from(rim, side, to)},
                     4};
    Polygon left = cut(&strip, true, frame->pod, -1);
    fill(frame->canvas, cut(&strip, true, frame->pod, 1), color);
    fill(frame->canvas, cut(&left, false, frame->pod, 1), color);
}

static Pixel brass(float light) {
    return (Pixel){(uint8_t)(150 + 80 * light), (uint8_t)(112 + 72 * light),
                   (uint8_t)(56 + 48 * light), 255};
}

// A point so far out from the minimap's middle, on a circle or on a square.
static Point round_minimap(int side, float distance, bool square) {
    Vec3 way = yaw_direction(360.0 * (side % SIDES) / SIDES);
    double reach = distance / (square ? MAX(fabs(way.x), fabs(way.z)) : 1),
           middle = HUD_MARGIN + MINIMAP_SIDE / 2;
    return (Point){(float)(middle + way.x * reach), (float)(middle + way.z * reach)};
}

static void draw_pod(Canvas *canvas) {
    const float radius = MINIMAP_SIDE / 2, edge = radius + HUD_MARGIN;
    for (int side = 0; side < SIDES; side++) {
        bool angular = side < SIDES / 4 || side >= SIDES / 2;
        canvas_quad(
            canvas,
            (Point[]){round_minimap(side, radius, false), round_minimap(side + 1, radius, false),
                      round_minimap(side, edge, angular), round_minimap(side + 1, edge, angular)},
            COLOR_WALL);
        canvas_quad(canvas,
                    (Point[]){round_minimap(side, radius, false),
                              round_minimap(side + 1, radius, false),
                              round_minimap(side, radius + 5, false),
                              round_minimap(side + 1, radius + 5, false)},
                    brass(-0.1F));
    }
}

void cockpit_draw(const Bridge *bridge, const Playhouse *house) {
    const Sim *sim = house->connection->sim;
    const Ui *ui = &house->display->ui;
    bool shielded = vehicles_shielded(sim, bridge->craft),
         mapped = house->display->preferences.settings.minimap;
    Frame frame = {ui->canvas, rim_of(ui->screen, bridge),
                   mapped ? MINIMAP_SIDE + 2 * HUD_MARGIN : 0};
    for (int side = 0; side < SIDES; side++) {
        float light = -0.45F * frame.rim.outwards[side].x - 0.75F * frame.rim.outwards[side].y;
        draw_strip(&frame, side, RIM_WIDTH + 4, BEYOND_THE_SCREEN, COLOR_WALL);
        draw_strip(&frame, side, RIM_WIDTH, RIM_WIDTH + 4, COLOR_SEAM);
        draw_strip(&frame, side, 5, RIM_WIDTH, brass(0.45F * light - 0.2F));
        draw_strip(&frame, side, 0, 5, brass(-0.8F * light - 0.2F));
        draw_strip(&frame, side, shielded ? -22 : -4, 0,
                   shielded ? COLOR_SHIELD : (Pixel){0, 8, 14, 110});
    }
    for (int side = 1; side < SIDES; side += SIDES_PER_RIVET) {
        Point at = out_from(&frame.rim, side, 11);
        if (at.x < frame.pod && at.y < frame.pod)
            continue;
        canvas_box(ui->canvas, (Rect){at.x - 2, at.y - 2, 5, 5}, brass(-1));
        canvas_box(ui->canvas, (Rect){at.x - 2, at.y - 2, 3, 3}, brass(0.9F));
    }
    if (mapped)
        draw_pod(ui->canvas);
}
