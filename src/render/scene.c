#include "render/scene.h"

CameraAxes camera_axes(const Camera *camera) {
    return (CameraAxes){.right = yaw_direction(camera->yaw + 90),
                        .up = look_direction(camera->yaw, camera->pitch + 90),
                        .forward = look_direction(camera->yaw, camera->pitch)};
}

static double half_height(const Camera *camera) {
    return tan(camera->fov / 2 * RADIANS_PER_DEGREE);
}

Frustum camera_frustum(const Camera *camera) {
    Frustum frustum = {.eye = camera->eye, .range = camera->range};
    if (camera->span != 0)
        return frustum;
    CameraAxes axes = camera_axes(camera);
    double tall = half_height(camera), wide = tall * camera->width / camera->height;
    frustum.planes[0] = vec3_add(vec3_scale(axes.forward, wide), axes.right);
    frustum.planes[1] = vec3_sub(vec3_scale(axes.forward, wide), axes.right);
    frustum.planes[2] = vec3_add(vec3_scale(axes.forward, tall), axes.up);
    frustum.planes[3] = vec3_sub(vec3_scale(axes.forward, tall), axes.up);
    return frustum;
}

bool camera_project(const Camera *camera, Vec3 point, float *x, float *y) {
    CameraAxes axes = camera_axes(camera);
    Vec3 relative = vec3_sub(point, camera->eye);
    double depth = vec3_dot(relative, axes.forward);
    if (depth < CAMERA_NEAR)
        return false;
    double scale = camera->height / 2.0 / (half_height(camera) * depth);
    *x = (float)(camera->width / 2.0 + vec3_dot(relative, axes.right) * scale);
    *y = (float)(camera->height / 2.0 - vec3_dot(relative, axes.up) * scale);
    return true;
}

Mist mist_over(Mist under, Mist over) {
    double share = over.share + under.share * (1 - over.share);
    return (Mist){vec3_mix(under.color, over.color, share > 0 ? over.share / share : 0), share};
}

void scene_clear(Scene *scene) {
    model_list_clear(&scene->models);
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        scene->layers[layer].count = 0;
    scene->figures.count = scene->veils.count = scene->backdrop.count = 0;
    scene->torch_count = 0;
    scene->sky_floor = 0;
    scene->mist = (Mist){0};
}

void scene_free(Scene *scene) {
    model_list_free(&scene->models);
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        VEC_FREE(&scene->layers[layer]);
    VEC_FREE(&scene->figures);
    VEC_FREE(&scene->veils);
    VEC_FREE(&scene->backdrop);
}

static uint8_t reach_of(const Flood *flood, Int3 cell) {
    int distance = flood_distance(flood, cell);
    if (distance == LIGHT_MAX)
        return 0;
    // The shader fades light with the straight distance. Each two steps of detour halve it again.
    return (uint8_t)(255 >> (distance - cells_distance((Cells){cell, cell}, flood->centre)) / 2);
}

TorchReach scene_torch_reach(const Scene *scene, const Lights *lights, Int3 cell) {
    TorchReach reach = {0};
    for (int i = 0; i < scene->torch_count; i++) {
        const Flood *flood = scene->torches[i].flood;
        reach.of[i] = reach_of(flood, cell);
        // No light enters a shut door's cell, but its threshold is in plain view.
        bool in_doorway = !reach.of[i] && lights_shaded(lights, cell);
        for (Face face = 0; in_doorway && face < FACE_COUNT; face++) {
            Int3 beside = int3_step(cell, face);
            double eye = scene->camera.eye.on[face_axis(face)] - (cell.on[face_axis(face)] + 0.5);
            if (eye * face_sign(face) > 0)
                reach.of[i] |= reach_of(flood, beside);
        }
    }
    return reach;
}

uint16_t sprite_cell(const Sprite *sprite, uint32_t frame, SpriteView view) {
    return (uint16_t)(sprite->first + frame % sprite->frames * sprite->views +
                      view % sprite->views);
}
