#include "render/sky_shapes.h"

#include "base/random.h"

enum { STAR_COUNT = 4000, DOME_SECTORS = 24, SUN_SECTORS = 20, MURK_COLUMNS = 10, MURK_ROWS = 6 };
// Clouds are at most one to a square, and stay this far above the eye or the sea.
enum {
    CLOUD_SQUARE = 200,
    CLOUD_RINGS = 7,
    CLOUD_HEIGHT = 210,
    CLOUD_CLEARANCE = 90,
    PUFFS = 4,
    PUFF_GRAIN = 10
};
#define CLOUD_CHANCE 0.42

static SkyVertex vertex_at(Vec3 way, Vec3 color, double cover) {
    return (SkyVertex){.way = {(float)way.x, (float)way.y, (float)way.z},
                       .color = {(uint8_t)(255 * MIN(color.x, 1)), (uint8_t)(255 * MIN(color.y, 1)),
                                 (uint8_t)(255 * MIN(color.z, 1)), (uint8_t)(255 * cover)}};
}

// The corners are in the order of a strip.
static void add_quad(SkyVertices *triangles, const SkyVertex *corners) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        VEC_PUSH(triangles, corners[order[i]]);
}

// Half of them crowd into a tilted band, like a galaxy seen from within.
void sky_shape_stars(SkyVertices *points) {
    static const Vec3 tints[] = {
        {{1, 1, 1}}, {{0.75, 0.82, 1}}, {{1, 0.89, 0.7}}, {{0.84, 0.78, 1}}};
    Random random = 1;
    points->count = 0;
    for (size_t i = 0; i < STAR_COUNT; i++) {
        double height = 2 * random_real(&random) - 1, strength = pow(random_real(&random), 3);
        height *= i % 2 ? 0.25 * random_real(&random) : 1;
        Vec3 at = look_direction(360 * random_real(&random), asin(height) / RADIANS_PER_DEGREE);
        Vec3 tint = tints[random_between(&random, 0, COUNT_OF(tints) - 1)];
        SkyVertex star = vertex_at(vec3(at.x * 0.68 + at.y * 0.73, at.y * 0.68 - at.x * 0.73, at.z),
                                   tint, 0.55 + 0.45 * strength);
        star.u = (uint8_t)(115 + 140 * strength);
        VEC_PUSH(points, star);
    }
}

static bool is_in_view(const Frustum *frustum, Vec3 middle, double radius) {
    bool inside = true;
    for (size_t i = 0; i < COUNT_OF(frustum->planes); i++)
        inside &= vec3_dot(frustum->planes[i], middle) >
                  -radius * sqrt(vec3_dot(frustum->planes[i], frustum->planes[i]));
    return inside;
}

// Its seams are turned with the sun, so that the glow does not flicker across them.
void sky_shape_dome(const Scene *scene, SkyVertices *triangles) {
    static const double rings[] = {-90, -35, -12, 0, 4, 9, 16, 25, 37, 52, 70, 90};
    double first = atan2(scene->daylight.sun.x, -scene->daylight.sun.z) / RADIANS_PER_DEGREE;
    Frustum frustum = camera_frustum(&scene->camera);
    double lowest = scene->sky_floor > 0 ? -scene->sky_floor : rings[0];
    triangles->count = 0;
    for (size_t ring = 0; ring + 1 < COUNT_OF(rings); ring++) {
        for (int sector = 0; rings[ring + 1] > lowest && sector < DOME_SECTORS; sector++) {
            Vec3 ways[4];
            SkyVertex corners[4];
            for (int i = 0; i < 4; i++) {
                ways[i] =
                    look_direction(first + (sector + i % 2) % DOME_SECTORS * (360.0 / DOME_SECTORS),
                                   MAX(rings[ring + (size_t)(i / 2)], lowest));
                corners[i] = vertex_at(ways[i], vec3(0, 0, 0), 0);
            }
            if (is_in_view(&frustum, vec3_mix(ways[0], ways[3], 0.5),
                           vec3_distance(ways[0], ways[3]) * 0.75))
                add_quad(triangles, corners);
        }
    }
}

static CameraAxes axes_towards(Vec3 way) {
    return camera_axes(&(Camera){.yaw = atan2(way.x, -way.z) / RADIANS_PER_DEGREE,
                                 .pitch = asin(way.y) / RADIANS_PER_DEGREE});
}

static Vec3 beside(const CameraAxes *axes, double right, double up) {
    return vec3_add(axes->forward,
                    vec3_add(vec3_scale(axes->right, right), vec3_scale(axes->up, up)));
}

void sky_shape_murk(const Scene *scene, SkyVertices *triangles) {
    const Camera *camera = &scene->camera;
    CameraAxes axes = camera_axes(camera);
    double tall = tan(camera->fov / 2 * RADIANS_PER_DEGREE),
           wide = tall * camera->width / camera->height;
    triangles->count = 0;
    for (int patch = 0; patch < MURK_COLUMNS * MURK_ROWS; patch++) {
        SkyVertex corners[4];
        Cells end = cells_none();
        for (int i = 0; i < 4; i++) {
            int column = patch % MURK_COLUMNS + i % 2, row = patch / MURK_COLUMNS + i / 2;
            Vec3 way = beside(&axes, wide * (2.0 * column / MURK_COLUMNS - 1),
                              tall * (2.0 * row / MURK_ROWS - 1));
            corners[i] = vertex_at(way, vec3(0, 0, 0), 0);
            way = vec3_scale(way, 0.9 * scene->water.range / sqrt(vec3_dot(way, way)));
            end = cells_union(end, cells_around(vec3_cell(vec3_add(camera->eye, way)), 1));
        }
        if (sight_gets_to(scene->sight, end))
            add_quad(triangles, corners);
    }
}

static void add_sun(const Daylight *daylight, SkyVertices *triangles) {
    static const struct {
        double radius, white, cover;
    } rings[] = {
        {0, 0.92, 1}, {0.04, 0.8, 1}, {0.046, 0.55, 0.62}, {0.08, 0.4, 0.3}, {0.17, 0.3, 0}};
    CameraAxes axes = axes_towards(daylight->sun);
    for (size_t ring = 0; ring + 1 < COUNT_OF(rings); ring++) {
        for (int sector = 0; sector < SUN_SECTORS; sector++) {
            SkyVertex corners[4];
            for (int i = 0; i < 4; i++) {
                size_t own = ring + (size_t)(i / 2);
                Vec3 out = vec3_scale(yaw_direction((sector + i % 2) * (360.0 / SUN_SECTORS)),
                                      rings[own].radius);
                corners[i] = vertex_at(beside(&axes, out.x, out.z),
                                       vec3_mix(daylight->glow, vec3(1, 1, 0.92), rings[own].white),
                                       rings[own].cover);
            }
            add_quad(triangles, corners);
        }
    }
}

static void add_picture(SkyPicture picture, double cover, SkyVertices *triangles) {
    if (picture.degrees == 0)
        return;
    CameraAxes axes = axes_towards(picture.direction);
    double half = tan(picture.degrees / 2 * RADIANS_PER_DEGREE);
    SkyVertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = vertex_at(beside(&axes, i % 2 ? half : -half, i / 2 ? -half : half),
                               vec3(1, 1, 1), cover);
        corners[i].u = (uint8_t)(i % 2 * SPRITE_SIDE);
        corners[i].v = (uint8_t)(i / 2 * SPRITE_SIDE);
        corners[i].picture = (uint16_t)(picture.cell + 1);
    }
    add_quad(triangles, corners);
}

void sky_shape_bodies(const Daylight *daylight, SkyVertices *triangles) {
    triangles->count = 0;
    add_sun(daylight, triangles);
    add_picture(daylight->moon, 0.45 + 0.55 * daylight->stars, triangles);
    add_picture(daylight->satellite, 0.6 + 0.4 * daylight->stars, triangles);
}

// Its underside catches a low sun.
static void add_cloud_face(const Daylight *daylight, Box box, Face face, SkyVertices *triangles) {
    Axis axis = face_axis(face);
    double lit =
        face == FACE_BOTTOM ? 0.42 : 0.72 + 0.4 * daylight->caster.on[axis] * face_sign(face);
    Vec3 color = vec3_add(vec3_mix(vec3_scale(daylight->diffuse, 1.12), daylight->horizon, 0.3),
                          vec3_scale(daylight->direct, lit));
    SkyVertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec3 at = face_sign(face) > 0 ? box.max : box.min;
        at.on[face_u(face)] = (i % 2 ? box.max : box.min).on[face_u(face)];
        at.on[face_v(face)] = (i / 2 ? box.max : box.min).on[face_v(face)];
        double far = hypot(at.x, at.z) / (CLOUD_RINGS * CLOUD_SQUARE);
        corners[i] = vertex_at(at, color, 0.92 * MAX(1 - far * far, 0));
    }
    add_quad(triangles, corners);
}

// Its boxes share a floor, so from below their sides can simply be drawn first.
static void add_cloud(const Daylight *daylight, Vec3 middle, Random random,
                      SkyVertices *triangles) {
    Box boxes[PUFFS];
    for (int i = 0; i < PUFFS; i++) {
        Vec3 foot = middle;
        foot.x += PUFF_GRAIN * random_between(&random, -4, 4);
        foot.z += PUFF_GRAIN * random_between(&random, -3, 3);
        double width = 2 * PUFF_GRAIN * random_between(&random, 2, 5);
        boxes[i] = box_standing(
            foot, vec3(width, PUFF_GRAIN * 1.2, 2 * PUFF_GRAIN * random_between(&random, 1, 4)));
        for (Face face = 0; face < FACE_COUNT; face++)
            if (face_axis(face) != AXIS_Y &&
                (face_sign(face) > 0 ? boxes[i].max : boxes[i].min).on[face_axis(face)] *
                        face_sign(face) <
                    0)
                add_cloud_face(daylight, boxes[i], face, triangles);
    }
    for (int i = 0; i < PUFFS; i++)
        add_cloud_face(daylight, boxes[i], FACE_BOTTOM, triangles);
}

void sky_shape_clouds(const Scene *scene, SkyVertices *triangles) {
    Frustum frustum = camera_frustum(&scene->camera);
    Vec3 eye = vec3(frustum.eye.x - scene->daylight.drifted, 0, frustum.eye.z);
    Int3 own = vec3_cell(vec3_scale(eye, 1.0 / CLOUD_SQUARE));
    triangles->count = 0;
    for (int ring = CLOUD_RINGS; ring >= 0; ring--) {
        Cells steps = {int3(-ring, 0, -ring), int3(ring, 0, ring)};
        BOX_EACH (step, steps) {
            Int3 square = int3_add(own, step);
            Random random = random_mix((uint64_t)(uint32_t)square.x << 32 | (uint32_t)square.z);
            if (MAX(abs(step.x), abs(step.z)) < ring || random_real(&random) > CLOUD_CHANCE)
                continue;
            Vec3 middle = vec3_sub(vec3_scale(vec3_of(square), CLOUD_SQUARE), eye);
            middle.x += CLOUD_SQUARE * (0.3 + 0.4 * random_real(&random));
            middle.z += CLOUD_SQUARE * (0.3 + 0.4 * random_real(&random));
            middle.y = MAX(CLOUD_HEIGHT - frustum.eye.y, CLOUD_CLEARANCE);
            if (hypot(middle.x, middle.z) < CLOUD_RINGS * CLOUD_SQUARE &&
                is_in_view(&frustum, middle, CLOUD_SQUARE * 0.6))
                add_cloud(&scene->daylight, middle, random, triangles);
        }
    }
}
