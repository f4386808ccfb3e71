#include "client/clouds.h"

#include "base/random.h"
#include "client/coverage.h"
#include "client/figures.h"
#include "client/looks.h"

enum { CLOUD_RANGE = 32, CLOUDS_BEHIND = 3, STEPS_PER_BLOCK = 4, DISTANCE_STEPS = 256 };
// In blocks. The mist stands in for what is nearer than this, which would fill the screen.
#define NEAREST_CLOUD 1.5
#define NEAREST_FLAME 0.9
#define FADE_LENGTH 0.6
#define CLOUD_SIDE 1.7
// How deep they may lie, and how often they may cover the screen. Thick mist halves both for
// clouds.
#define CLOUD_LAYERS 4.5
#define CLOUD_SCREENS 1.8
#define FLAME_LAYERS 2.5
#define FLAME_SCREENS 1.0
#define MIST_SECONDS 0.25
#define FIRE_FPS 11.0
#define GAS_GLOW 0.5
#define FIRE_TINT int3(255, 132, 36)

static const double cloud_opacity[HAZE_LEVELS] = {0.3, 0.5, 0.75, 1};
static const double mist_share[HAZE_LEVELS] = {0.2, 0.36, 0.55, 0.74};
static const double flame_height[HAZE_LEVELS] = {0.75, 0.9, 1.05, 1.25};

typedef struct {
    const Sim *sim;
    const Lights *lights;
    Scene *scene;
    NameId gas, fire;
} Painter;

void clouds_free(Clouds *clouds) {
    VEC_FREE(&clouds->found);
    VEC_FREE(&clouds->sorted);
}

static Int3 tint_of(const Sim *sim, uint8_t mark) {
    return mark_burns(mark) ? FIRE_TINT
                            : sim->content->gases[(mark - HAZE_GAS) / HAZE_LEVELS].color;
}

static Mist mist_at(const Sim *sim, const Lights *lights, Int3 cell) {
    uint8_t mark = haze_at(&sim->haze, cell);
    if (mark < HAZE_FIRE)
        return (Mist){0};
    Int3 light = rgbs_color(lights_at(lights, cell));
    double lit =
        mark_burns(mark) ? 1 : CLAMP(MAX(MAX(light.x, light.y), light.z) / 12.0, GAS_GLOW, 0.9);
    return (Mist){vec3_scale(vec3_of(tint_of(sim, mark)), lit / 255),
                  mist_share[mark % HAZE_LEVELS] * (mark_burns(mark) ? 0.8 : 1)};
}

static void follow_mist(Clouds *clouds, Mist now, double seconds) {
    double share = clouds->started ? 1 - exp(-MAX(seconds, 0) / MIST_SECONDS) : 1;
    double fresh = now.share * share, total = fresh + clouds->mist.share * (1 - share);
    clouds->mist = total < 0.001
                       ? (Mist){0}
                       : (Mist){vec3_mix(clouds->mist.color, now.color, fresh / total), total};
    clouds->started = true;
}

static void find_in_layer(Clouds *clouds, const HazeLayer *layer, Cells cells, const Sight *sight) {
    BOX_EACH (cell, cells) {
        uint8_t mark = layer->marks.at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK];
        if (mark < HAZE_FIRE || !sight_sees_any(sight, (Cells){cell, cell}))
            continue;
        double steps = vec3_distance(cell_middle(cell), sight->frustum.eye) * STEPS_PER_BLOCK;
        VEC_PUSH(&clouds->found, (Wisp){cell, mark, (uint8_t)MIN(steps, DISTANCE_STEPS - 1), 0});
    }
}

static void find_wisps(Clouds *clouds, const Haze *haze, const Sight *sight, Cells within) {
    clouds->found.count = 0;
    TABLE_EACH (entry, &haze->layers) {
        const HazeLayer *layer = entry->pointer;
        Int3 origin = layer_origin(int3_from_key(entry->key));
        Cells cells = cells_overlap(
            within, (Cells){origin, int3_add(origin, int3(CHUNK_MASK, 0, CHUNK_MASK))});
        if (!cells_empty(cells) && layer->shows && sight_sees_any(sight, cells))
            find_in_layer(clouds, layer, cells, sight);
    }
}

static void sort_near_to_far(Clouds *clouds) {
    size_t starts[DISTANCE_STEPS + 1] = {0};
    VEC_EACH (wisp, &clouds->found)
        starts[wisp->distance + 1]++;
    for (size_t i = 0; i < DISTANCE_STEPS; i++)
        starts[i + 1] += starts[i];
    clouds->sorted.count = 0;
    VEC_RESERVE(&clouds->sorted, clouds->found.count);
    clouds->sorted.count = clouds->found.count;
    VEC_EACH (wisp, &clouds->found)
        clouds->sorted.items[starts[wisp->distance]++] = *wisp;
}

// Each cell has a stream of its own, so that no two move in step and none stands in a row.
static Random random_for(Int3 cell) {
    Key key = int3_key(cell);
    return random_mix(key.low) ^ key.high;
}

// It keeps off the floor and the ceiling, which would cut it with a hard edge.
static Vec3 cloud_middle(const Painter *painter, Int3 cell) {
    const Grid *grid = painter->sim->grid;
    Random random = random_for(cell);
    Vec3 middle = cell_middle(cell);
    middle.y += 0.2 * (grid_solid(grid, int3_step(cell, FACE_BOTTOM)) -
                       grid_solid(grid, int3_step(cell, FACE_TOP)));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        middle.on[axis] +=
            (axis == AXIS_Y ? 0.1 : 0.25) * sin(painter->scene->seconds * (0.4 + 0.1 * (int)axis) +
                                                2 * M_PI * random_real(&random));
    return middle;
}

static double fade_near(const Camera *camera, Vec3 point, double nearest) {
    return camera->span != 0
               ? 1
               : CLAMP((vec3_distance(point, camera->eye) - nearest) / FADE_LENGTH, 0, 1);
}

// The clouds behind one are mostly left out, so it is as thick as the thickest of them.
static double opacity_of(const Painter *painter, const Wisp *wisp) {
    const Camera *camera = &painter->scene->camera;
    Vec3 point = cell_middle(wisp->cell);
    Vec3 step =
        vec3_scale(vec3_sub(point, camera->eye), 1 / fmax(vec3_distance(point, camera->eye), 1));
    int thickest = wisp->mark % HAZE_LEVELS;
    for (int i = 0; i < CLOUDS_BEHIND && camera->span == 0; i++) {
        point = vec3_add(point, step);
        uint8_t mark = haze_at(&painter->sim->haze, vec3_cell(point));
        if (mark / HAZE_LEVELS != wisp->mark / HAZE_LEVELS)
            break;
        thickest = MAX(thickest, mark % HAZE_LEVELS);
    }
    return wisp->strength * cloud_opacity[thickest];
}

static void add_cloud(const Painter *painter, const Wisp *wisp) {
    Scene *scene = painter->scene;
    Random random = random_for(wisp->cell);
    bool burns = mark_burns(wisp->mark);
    Picture cloud = figures_facing(&scene->camera, cloud_middle(painter, wisp->cell), CLOUD_SIDE);
    cloud.cell = figures_cell(painter->sim->content, painter->gas,
                              scene->seconds * (burns ? 8 : 2) + 16 * random_real(&random));
    cloud.tint = tint_of(painter->sim, wisp->mark);
    cloud.glow = burns ? 1 : GAS_GLOW;
    figures_veil(scene, painter->lights, cloud, opacity_of(painter, wisp));
}

// Flames stand on the floor. Fire with nothing under it is a glowing cloud.
static bool is_flame(const Sim *sim, const Wisp *wisp) {
    return mark_burns(wisp->mark) && grid_solid(sim->grid, int3_step(wisp->cell, FACE_BOTTOM));
}

static void add_flame(const Painter *painter, Coverage *coverage, const Wisp *wisp) {
    const Camera *camera = &painter->scene->camera;
    Random random = random_for(wisp->cell);
    Vec3 foot = cell_foot(wisp->cell);
    foot.x += 0.5 * random_real(&random) - 0.25;
    foot.z += 0.5 * random_real(&random) - 0.25;
    double height = flame_height[wisp->mark % HAZE_LEVELS] * (0.8 + 0.45 * random_real(&random)) *
                    fade_near(camera, foot, NEAREST_FLAME);
    double width = MIN(1.15 * height, 1.1);
    Vec3 middle = vec3_add(foot, vec3(0, height / 2, 0));
    height *= coverage_take(coverage, middle, width, height);
    if (height == 0)
        return;
    Picture flame = figures_facing(camera, middle, width);
    if (camera->span == 0) {
        flame.down = vec3(0, -height, 0);
        flame.corner = vec3_sub(vec3_sub(foot, flame.down), vec3_scale(flame.across, 0.5));
    }
    flame.cell = figures_cell(painter->sim->content, painter->fire,
                              painter->scene->seconds * FIRE_FPS + 16 * random_real(&random));
    flame.glow = 1;
    figures_solid(painter->scene, painter->lights, flame);
}

static void add_wisps(Clouds *clouds, const Painter *painter) {
    const Camera *camera = &painter->scene->camera;
    Coverage flames, veils;
    double clear = 1 - 0.5 * MIN(clouds->mist.share / mist_share[1], 1);
    coverage_start(&flames, camera, FLAME_LAYERS, FLAME_SCREENS);
    coverage_start(&veils, camera, CLOUD_LAYERS * clear, CLOUD_SCREENS * clear);
    VEC_EACH (wisp, &clouds->sorted) {
        if (is_flame(painter->sim, wisp)) {
            add_flame(painter, &flames, wisp);
            continue;
        }
        Vec3 middle = cloud_middle(painter, wisp->cell);
        double near = fade_near(camera, middle, NEAREST_CLOUD / clear);
        if (near > 0)
            wisp->strength = (float)(near * coverage_take(&veils, middle, CLOUD_SIDE, CLOUD_SIDE));
    }
    for (size_t i = clouds->sorted.count; i--;)
        if (clouds->sorted.items[i].strength > 0)
            add_cloud(painter, &clouds->sorted.items[i]);
}

void clouds_add(Clouds *clouds, const Sim *sim, const Lights *lights, const Sight *sight,
                int32_t cut, double seconds, Scene *scene) {
    const Camera *camera = &scene->camera;
    Int3 eye = vec3_cell(camera->eye);
    Cells within = camera->span != 0 ? sim->grid->bounds : cells_around(eye, CLOUD_RANGE);
    within.max.y = MIN(within.max.y, cut - 1);
    if (camera->span == 0)
        follow_mist(clouds, mist_at(sim, lights, eye), seconds);
    scene->mist = mist_over(scene->mist, clouds->mist);
    find_wisps(clouds, &sim->haze, sight, within);
    if (!clouds->found.count)
        return;
    sort_near_to_far(clouds);
    add_wisps(clouds,
              &(Painter){sim, lights, scene, looks_sprite(sim->content, "sprites/effects/gas"),
                         looks_sprite(sim->content, "sprites/effects/fire")});
}
