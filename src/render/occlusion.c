#include "render/occlusion.h"

// In blocks: what comes nearer than this hides nothing, and is not hidden.
#define NEAREST 0.1F
// In samples: a triangle of less than half this area is not worth adding.
#define LEAST_AREA 1.5F
// A model with more triangles than this would take longer to add than it saves.
enum { TRIANGLE_LIMIT = 256 };

typedef struct {
    float x, y, nearness; // which is 0 if it is too near
} Spot;

void occlusion_clear(Occlusion *occlusion, const Camera *camera, uint64_t frame) {
    CameraAxes axes = camera_axes(camera);
    double tall = tan(camera->fov / 2 * RADIANS_PER_DEGREE),
           wide = tall * camera->width / camera->height;
    double x = (OCCLUSION_WIDTH - 1) / 2.0 + (double)(frame % OCCLUSION_FRAMES) / OCCLUSION_FRAMES,
           y = (OCCLUSION_HEIGHT - 1) / 2.0 +
               (double)(frame * 7 % OCCLUSION_FRAMES) / OCCLUSION_FRAMES;
    const Vec3 rows[] = {
        vec3_add(vec3_scale(axes.right, OCCLUSION_WIDTH / 2.0 / wide), vec3_scale(axes.forward, x)),
        vec3_add(vec3_scale(axes.up, OCCLUSION_HEIGHT / 2.0 / tall), vec3_scale(axes.forward, y)),
        axes.forward};
    memset(occlusion, 0, sizeof *occlusion);
    for (Axis row = 0; row < AXIS_COUNT; row++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            occlusion->lens.rows[row][axis] = (float)rows[row].on[axis];
}

static Spot spot_of(const Affine *lens, const float *point) {
    float on[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const float *row = lens->rows[axis];
        on[axis] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    }
    float nearness = on[2] > NEAREST ? 1 / on[2] : 0;
    return (Spot){on[0] * nearness, on[1] * nearness, nearness};
}

typedef struct {
    int left, bottom, right, top; // the last two are one beyond it
    float nearest, furthest;
} Extent;

static int sample_after(float at, int count) {
    return (int)(CLAMP(at, -1, (float)count - 1) + 1);
}

static Extent extent_of(const Spot *spots, int count, float margin) {
    Spot least = spots[0], most = spots[0];
    for (const Spot *spot = spots + 1; spot < spots + count; spot++) {
        least = (Spot){MIN(least.x, spot->x), MIN(least.y, spot->y),
                       MIN(least.nearness, spot->nearness)};
        most =
            (Spot){MAX(most.x, spot->x), MAX(most.y, spot->y), MAX(most.nearness, spot->nearness)};
    }
    return (Extent){sample_after(least.x - margin, OCCLUSION_WIDTH),
                    sample_after(least.y - margin, OCCLUSION_HEIGHT),
                    sample_after(most.x + margin, OCCLUSION_WIDTH),
                    sample_after(most.y + margin, OCCLUSION_HEIGHT),
                    most.nearness,
                    least.nearness};
}

static void add_triangle(Occlusion *occlusion, const Spot spots[3]) {
    Spot a = spots[0], b = spots[1], c = spots[2];
    float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!(area > LEAST_AREA))
        return;
    Extent extent = extent_of(spots, 3, 0);
    float scale = 1 / area;
    for (int y = extent.bottom; extent.furthest > 0 && y < extent.top; y++) {
        float *row = occlusion->nearness[y], up = (float)y - a.y;
        for (int x = extent.left; x < extent.right; x++) {
            float across = (float)x - a.x, of_b = (across * (c.y - a.y) - (c.x - a.x) * up) * scale,
                  of_c = ((b.x - a.x) * up - across * (b.y - a.y)) * scale;
            float nearness =
                a.nearness + of_b * (b.nearness - a.nearness) + of_c * (c.nearness - a.nearness);
            nearness *= (float)((of_b >= 0) & (of_c >= 0) & (of_b + of_c <= 1));
            row[x] = MAX(row[x], nearness);
        }
    }
}

void occlusion_add(Occlusion *occlusion, const Model *model, const ModelInstance *instance) {
    Affine lens = affine_multiply(occlusion->lens, instance->place);
    const uint32_t *indices = model->indices.items;
    VEC_EACH (part, &model->parts) {
        bool counts = part->level == instance->level && !part->cutout && instance->pose < 0 &&
                      part->triangles <= TRIANGLE_LIMIT;
        for (size_t i = 0; counts && i < part->triangles; i++) {
            Spot spots[3];
            for (size_t k = 0; k < COUNT_OF(spots); k++)
                spots[k] = spot_of(&lens, model->vertices.items[indices[3 * i + k]].position);
            add_triangle(occlusion, spots);
        }
        indices += 3 * (size_t)part->triangles;
    }
}

bool occlusion_hides(const Occlusion *occlusion, const Model *model,
                     const ModelInstance *instance) {
    if (instance->pose >= 0) // it may have left its bounds
        return false;
    Affine lens = affine_multiply(occlusion->lens, instance->place);
    Spot spots[8];
    for (int i = 0; i < 8; i++) {
        float corner[AXIS_COUNT];
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            corner[axis] = (float)(i >> axis & 1 ? model->bounds.max : model->bounds.min).on[axis];
        spots[i] = spot_of(&lens, corner);
    }
    Extent extent = extent_of(spots, 8, 1);
    int showing = !(extent.furthest > 0);
    for (int y = extent.bottom; !showing && y < extent.top; y++)
        for (int x = extent.left; x < extent.right; x++)
            showing |= occlusion->nearness[y][x] <= extent.nearest;
    return !showing;
}
