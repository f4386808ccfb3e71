#include "editor/vantage.h"

#define EYE_HEIGHT 0.7
#define LEAST_SPAN 5.0
#define MOST_SPAN 1200.0
#define VISITING_SPAN 24.0
#define FLYING_SPEED 7.0 // blocks a second
#define GLIDE_RATE 12.0
#define FURTHEST_REACH 150.0

Camera vantage_camera(const Vantage *vantage, const Display *display) {
    Camera camera = display_camera(display, vantage->eye, vantage->yaw, vantage->pitch);
    if (vantage->flying)
        return camera;
    camera.eye.y = vantage->level + EYE_HEIGHT;
    camera.yaw = 0;
    camera.pitch = -90;
    camera.span = vantage->span;
    camera.range = (int32_t)(camera.span / 2 * MAX((double)camera.width / camera.height, 1)) + 3;
    return camera;
}

static int held(const Display *display, Button more, Button less) {
    return window_holds(display->window, more) - window_holds(display->window, less);
}

bool vantage_move(Vantage *vantage, const Display *display, bool keys, double seconds) {
    double yaw = vantage->flying ? vantage->yaw : 0;
    Vec3 way = vec3_add(vec3_scale(yaw_direction(yaw), held(display, BUTTON_W, BUTTON_S)),
                        vec3_scale(yaw_direction(yaw + 90), held(display, BUTTON_D, BUTTON_A)));
    way.y = vantage->flying ? held(display, BUTTON_E, BUTTON_Q) : 0;
    bool steered = keys && vec3_dot(way, way) > 0, moves = steered || vantage->gliding;
    if (steered) {
        double speed = (vantage->flying ? FLYING_SPEED : vantage->span * 0.9) *
                       (window_holds(display->window, BUTTON_LSHIFT) ? 3 : 1);
        vantage->eye = vec3_add(vantage->eye, vec3_scale(way, speed * seconds));
        vantage->gliding = false;
    } else if (vantage->gliding) {
        vantage->gliding =
            !display->preferences.settings.reduced_motion &&
            vec3_distance(vantage->eye, vantage->goal) + fabs(vantage->span - vantage->goal_span) >
                0.05;
        double share = vantage->gliding ? 1 - exp(-GLIDE_RATE * seconds) : 1;
        vantage->eye = vec3_mix(vantage->eye, vantage->goal, share);
        vantage->span += (vantage->goal_span - vantage->span) * share;
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        vantage->eye.on[axis] = CLAMP(vantage->eye.on[axis], -FURTHEST_REACH, 2 * MOST_SPAN);
    return moves;
}

void vantage_drag(Vantage *vantage, double across, double down) {
    vantage->gliding = false;
    if (vantage->flying) {
        vantage->yaw = yaw_normal(vantage->yaw + 180 * across);
        vantage->pitch = CLAMP(vantage->pitch - 180 * down, -89.0, 89.0);
    } else {
        vantage->eye =
            vec3_sub(vantage->eye, vec3(across * vantage->span, 0, down * vantage->span));
    }
}

void vantage_zoom(Vantage *vantage, Ray ray, int notches) {
    vantage->gliding = false;
    if (vantage->flying) {
        vantage->eye = vec3_add(vantage->eye, vec3_scale(ray.direction, notches));
        return;
    }
    double span = CLAMP(vantage->span * pow(0.8, notches), LEAST_SPAN, MOST_SPAN);
    ray.from.y = vantage->eye.y;
    vantage->eye = vec3_mix(ray.from, vantage->eye, span / vantage->span);
    vantage->span = span;
}

void vantage_visit(Vantage *vantage, const Grid *grid, Int3 cell, bool wide) {
    int scale = wide ? 3 : 1;
    Int3 stand = grid_solid(grid, cell) ? int3_step(cell, FACE_TOP) : cell;
    vantage->level = MAX(stand.y, 0);
    vantage->gliding = true;
    vantage->goal_span = MIN(vantage->span, VISITING_SPAN * scale);
    vantage->goal = vec3_add(cell_foot(stand), vec3(0, EYE_HEIGHT, 0));
    if (!vantage->flying)
        return;
    // It backs away on the side that has most room.
    int most = -1;
    for (int yaw = 0; yaw < 360; yaw += 90) {
        int room = 0;
        for (Int3 at = int3_step(stand, yaw_face(yaw + 180));
             room < 3 * scale && !grid_solid(grid, at); at = int3_step(at, yaw_face(yaw + 180)))
            room++;
        vantage->yaw = room > most ? yaw : vantage->yaw;
        most = MAX(most, room);
    }
    vantage->goal = vec3_sub(vantage->goal, vec3_scale(yaw_direction(vantage->yaw), most));
    vantage->pitch = most ? -10 : -70;
}

void vantage_frame(Vantage *vantage, Cells cells, double share) {
    Box box = box_grow(box_of_cells(cells), 2);
    vantage->flying = vantage->gliding = false;
    vantage->eye = vec3_mix(box.min, box.max, 0.5);
    vantage->span =
        CLAMP(MAX(box.max.x - box.min.x, box.max.z - box.min.z) / share, VISITING_SPAN, MOST_SPAN);
}

Ray camera_ray(const Camera *camera, double across, double down) {
    CameraAxes axes = camera_axes(camera);
    Vec3 aside = vec3_add(vec3_scale(axes.right, (across - 0.5) * camera->width / camera->height),
                          vec3_scale(axes.up, 0.5 - down));
    if (camera->span != 0)
        return (Ray){vec3_add(camera->eye, vec3_scale(aside, camera->span)), vec3(0, -1, 0)};
    Vec3 way =
        vec3_add(axes.forward, vec3_scale(aside, 2 * tan(camera->fov / 2 * RADIANS_PER_DEGREE)));
    return (Ray){camera->eye, vec3_scale(way, 1 / sqrt(vec3_dot(way, way)))};
}

bool camera_point(const Camera *camera, Rect screen, Vec3 position, Point *point) {
    if (camera->span != 0) {
        double scale = screen.height / camera->span;
        *point = (Point){(float)(screen.width / 2 + (position.x - camera->eye.x) * scale),
                         (float)(screen.height / 2 + (position.z - camera->eye.z) * scale)};
        return true;
    }
    if (!camera_project(camera, position, &point->x, &point->y))
        return false;
    float scale = screen.height / (float)camera->height;
    *point = (Point){point->x * scale, point->y * scale};
    return true;
}

bool ray_meets(Ray ray, Axis axis, double at, Vec3 *point) {
    double distance = (at - ray.from.on[axis]) / ray.direction.on[axis];
    if (!(distance >= 0 && distance < FURTHEST_REACH))
        return false;
    *point = vec3_add(ray.from, vec3_scale(ray.direction, distance));
    return true;
}
