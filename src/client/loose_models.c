#include "client/loose_models.h"

enum { LEAST_LAMPS = 10 };

void loose_models_add(View *view, NameId model, Vec3 position, Vec3 ahead, double roll) {
    double scale = vec3_length(ahead);
    if (!model || scale == 0 || !view_may_see(view, box_grow((Box){position, position}, scale)))
        return;
    CameraAxes axes =
        camera_axes(&(Camera){.yaw = direction_yaw(ahead), .pitch = direction_pitch(ahead)});
    Vec3 turn = vec3_scale(yaw_direction(roll), scale);
    Exposure exposure = view_exposure(view, position);
    ModelInstance instance = {
        affine_from_axes(vec3_sub(vec3_scale(axes.up, turn.x), vec3_scale(axes.right, turn.z)),
                         vec3_sub(vec3_scale(axes.up, -turn.z), vec3_scale(axes.right, turn.x)),
                         vec3_scale(ahead, -1), vec3_sub(position, view->scene.camera.eye)),
        .pose = -1,
        .dye = {255, 255, 255},
        .lamps = {LEAST_LAMPS, LEAST_LAMPS, LEAST_LAMPS},
        .sky = (uint8_t)(view->scene.daylight.has_sun ? 255 * exposure.sky : 0.0F),
        .model = model};
    VEC_PUSH(&view->scene.models.instances, instance);
}
