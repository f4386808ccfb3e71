// A black ball in a ring of light, with a disc of streaks that turn faster the nearer they are. The
// far side of the disc is seen again, bent around the ball. Wreckage spirals in from further out.
#include "client/plot/whirl.h"

#include "base/random.h"
#include "client/figures.h"
#include "client/looks.h"

enum { BALL_STRIPS = 40, RING_PIECES = 40, DISC_STREAKS = 150, BENT_STREAKS = 60, WRECKAGE = 70 };
// A streak is this many straight pieces.
enum { STREAK_PIECES = 3 };
// As multiples of the ball's radius.
#define DISC_INSIDE 1.25
#define DISC_OUTSIDE 3.4
#define BENT_OUTSIDE 1.6
#define TURN (2 * M_PI)

// Two directions at right angles, of length 1.
typedef struct {
    Vec3 across, along;
} Flat;

typedef struct {
    View *view;
    Whirl whirl;
    double ball;   // its radius
    double turned; // what all its motion is a multiple of
    Flat facing, disc;
    uint16_t glow;
} Painter;

static Vec3 point_on(const Painter *painter, Flat flat, double radius, double angle) {
    return vec3_add(painter->whirl.middle, vec3_add(vec3_scale(flat.across, radius * cos(angle)),
                                                    vec3_scale(flat.along, radius * sin(angle))));
}

// From white at the ball, through gold and red to violet; or through blue when it is damped.
static Int3 heat_color(const Painter *painter, double out) {
    static const Vec3 colors[2][4] = {
        {{{255, 250, 225}}, {{255, 180, 70}}, {{235, 70, 90}}, {{130, 60, 230}}},
        {{{240, 255, 255}}, {{120, 235, 225}}, {{70, 140, 240}}, {{90, 70, 210}}}};
    const Vec3 *ramp = colors[painter->whirl.damped];
    double at = CLAMP(out, 0, 0.999) * 3;
    return vec3_cell(vec3_mix(ramp[(int)at], ramp[(int)at + 1], at - floor(at)));
}

static void add_line(const Painter *painter, Vec3 from, Vec3 to, double width, Int3 color,
                     double opacity) {
    Scene *scene = &painter->view->scene;
    // One that passes the eye must not fill the screen.
    width *= fmin(vec3_distance(from, scene->camera.eye) / 2, 1);
    Picture line = figures_ribbon(&scene->camera, from, vec3_sub(to, from), width);
    line.crop[2] = line.crop[3] = 1;
    line.tint = color;
    line.glow = 1;
    figures_veil(scene, painter->view->lights, line, opacity);
}

static void add_halo(const Painter *painter, double radius, Int3 color, double opacity) {
    Vec3 across = vec3_scale(painter->facing.across, 2 * radius);
    Vec3 down = vec3_scale(painter->facing.along, -2 * radius);
    Vec3 corner = vec3_sub(painter->whirl.middle, vec3_scale(vec3_add(across, down), 0.5));
    // Just behind the ball.
    Vec3 behind = vec3_mix(painter->view->scene.camera.eye, corner, 1.01);
    figures_veil(&painter->view->scene, painter->view->lights,
                 (Picture){behind, vec3_scale(across, 1.01), vec3_scale(down, 1.01), painter->glow,
                           .tint = color, .glow = 1},
                 opacity);
}

// It is a disc that faces the eye, and hides the entity's own look.
static void add_ball(const Painter *painter) {
    Scene *scene = &painter->view->scene;
    double radius = painter->ball, height = 2 * radius / BALL_STRIPS;
    double nearer =
        1 - fmin(0.3 / fmax(vec3_distance(scene->camera.eye, painter->whirl.middle), 0.1), 0.5);
    for (int i = 0; i < BALL_STRIPS; i++) {
        double top = radius - i * height, level = top - height / 2;
        double half = sqrt(radius * radius - level * level);
        Vec3 corner =
            vec3_add(painter->whirl.middle, vec3_add(vec3_scale(painter->facing.across, -half),
                                                     vec3_scale(painter->facing.along, top)));
        figures_solid(scene, painter->view->lights,
                      (Picture){vec3_mix(scene->camera.eye, corner, nearer),
                                vec3_scale(painter->facing.across, 2 * half * nearer),
                                vec3_scale(painter->facing.along, -1.05 * height * nearer),
                                .crop = {0, 0, 1, 1}, .glow = 1});
    }
    for (int i = 0; i < RING_PIECES; i++)
        add_line(painter, point_on(painter, painter->facing, 1.03 * radius, TURN * i / RING_PIECES),
                 point_on(painter, painter->facing, 1.03 * radius, TURN * (i + 1.05) / RING_PIECES),
                 0.1 * radius, heat_color(painter, 0), 1);
}

static void add_streaks(const Painter *painter, Flat flat, int count, double inside, double outside,
                        Random random) {
    for (int i = 0; i < count; i++) {
        double out = random_real(&random) * (0.4 + 0.6 * random_real(&random));
        double far = inside + (outside - inside) * out, radius = painter->ball * far;
        double head = TURN * random_real(&random) + 7 * painter->turned / (far * sqrt(far));
        double arc = 0.16 + 0.14 * random_real(&random);
        for (int piece = 0; piece < STREAK_PIECES; piece++)
            add_line(painter, point_on(painter, flat, radius, head - arc * piece),
                     point_on(painter, flat, radius, head - arc * (piece + 1)),
                     painter->ball * (0.075 - 0.018 * piece), heat_color(painter, 1.25 * out),
                     (0.95 - 0.4 * out) * (1 - 0.25 * piece));
    }
}

// `share` runs from 0, far out, to 1 at the ball.
static Vec3 falling_point(const Painter *painter, double angle, double height, double share) {
    double left = 1 - share * share;
    Vec3 point =
        point_on(painter, painter->disc, painter->ball + 2.2 * painter->whirl.radius * left,
                 angle + 4 * share * share * share);
    point.y += height * left;
    return point;
}

static void add_wreckage(const Painter *painter, Random random) {
    Scene *scene = &painter->view->scene;
    for (int i = 0; i < WRECKAGE; i++) {
        double angle = TURN * random_real(&random), height = 2.4 * random_real(&random) - 0.8;
        double share = fmod(random_real(&random) + painter->turned * 0.4, 1);
        double side = 0.04 + 0.1 * random_real(&random);
        Vec3 point = falling_point(painter, angle, height, share);
        if (i % 2) {
            add_line(painter, point, falling_point(painter, angle, height, fmax(share - 0.025, 0)),
                     0.018, heat_color(painter, 1.5 * (1 - share)), share);
            continue;
        }
        side *= fmin(4 * share, 1) * fmin(vec3_distance(point, scene->camera.eye) / 2, 1);
        Vec3 edge = vec3_sub(point_on(painter, painter->facing, side, angle + 14 * share),
                             painter->whirl.middle);
        Picture shard = figures_ribbon(&scene->camera, point, edge, 0.6 * side);
        shard.crop[2] = shard.crop[3] = 1;
        shard.tint = share > 0.85 ? heat_color(painter, 0.4) : int3(128, 140, 161);
        shard.glow = fmax(share, 0.4);
        figures_solid(scene, painter->view->lights, shard);
    }
}

static Vec3 unit(Vec3 a) {
    return vec3_scale(a, 1 / fmax(sqrt(vec3_dot(a, a)), 1e-9));
}

void whirl_add(View *view, Whirl whirl) {
    const Content *content = view->sim->content;
    double seconds = view->scene.seconds;
    Vec3 away = unit(vec3_sub(whirl.middle, view->scene.camera.eye));
    Vec3 right = unit(vec3_cross(away, vec3(0, 1, 0)));
    // The disc dips towards the eye, which would otherwise be level with it, and rocks.
    Flat disc = {unit(vec3_add(right, vec3(0, 0.16 * sin(seconds * 0.4), 0))),
                 unit(vec3_add(away, vec3(0, 0.24, 0)))};
    Painter painter = {.view = view,
                       .whirl = whirl,
                       .ball = (0.12 + 0.2 * whirl.radius) * (1 + 0.02 * sin(seconds * 9)),
                       .turned = whirl.damped ? seconds / 3 : seconds,
                       .facing = {right, vec3_cross(right, away)},
                       .disc = disc,
                       .glow =
                           figures_cell(content, looks_sprite(content, "sprites/plots/glow"), 0)};
    add_halo(&painter, 4.2 * painter.ball, int3(24, 6, 48), 0.9);
    add_halo(&painter, 2.4 * painter.ball, heat_color(&painter, 0.45), 0.9);
    add_streaks(&painter, painter.facing, BENT_STREAKS, 1.08, BENT_OUTSIDE, 1);
    add_ball(&painter);
    add_streaks(&painter, painter.disc, DISC_STREAKS, DISC_INSIDE, DISC_OUTSIDE, 2);
    add_wreckage(&painter, 3);
}
