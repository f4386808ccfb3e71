#include "editor/ink.h"

#include "client/figures.h"

#include <stdio.h>

#define BARB_SHARE 0.3
#define FLOW_SPACING 7.0 // blocks between arrows, at most
enum { RING_STEP_DEGREES = 10 };

bool ink_locate(const Editor *editor, Vec3 position, Point *point) {
    return camera_point(&editor->view->scene.camera, editor->display->ui.screen, position, point);
}

void ink_line(const Editor *editor, Vec3 from, Vec3 to, float width, Pixel color) {
    const Camera *camera = &editor->view->scene.camera;
    if (camera->span == 0) { // what is behind the eye is cut off
        Vec3 forward = camera_axes(camera).forward;
        double first = vec3_dot(vec3_sub(from, camera->eye), forward) - 2 * CAMERA_NEAR,
               second = vec3_dot(vec3_sub(to, camera->eye), forward) - 2 * CAMERA_NEAR;
        if (first * second < 0)
            *(first < 0 ? &from : &to) = vec3_mix(from, to, first / (first - second));
    }
    Point a, b;
    if (!ink_locate(editor, from, &a) || !ink_locate(editor, to, &b))
        return;
    float length = hypotf(b.x - a.x, b.y - a.y);
    if (length < 0.01F)
        return;
    width = MAX(width, 1 / canvas_scale(editor->display->canvas));
    float x = (a.y - b.y) / length * width / 2, y = (b.x - a.x) / length * width / 2;
    canvas_quad(editor->display->canvas,
                (const Point[]){
                    {a.x - x, a.y - y}, {a.x + x, a.y + y}, {b.x - x, b.y - y}, {b.x + x, b.y + y}},
                color);
}

void ink_outline(const Editor *editor, Box box, float width, Pixel color) {
    if (!editor->vantage.flying)
        box.max.y = box.min.y;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Axis u = (axis + 1) % AXIS_COUNT, v = (axis + 2) % AXIS_COUNT;
        for (int i = 0; i < 4; i++) {
            if ((i & 1 && box.min.on[u] == box.max.on[u]) ||
                (i & 2 && box.min.on[v] == box.max.on[v]))
                continue;
            Vec3 from = box.min;
            from.on[u] = (i & 1 ? box.max : box.min).on[u];
            from.on[v] = (i & 2 ? box.max : box.min).on[v];
            Vec3 to = from;
            to.on[axis] = box.max.on[axis];
            ink_line(editor, from, to, width, color);
        }
    }
}

void ink_caption(const Editor *editor, Vec3 at, const char *text, Pixel color) {
    Point point;
    if (ink_locate(editor, at, &point))
        ui_plate(&editor->display->ui, point.x, point.y - 8, text,
                 (TextStyle){FONT_SMALL, color, 0.5F});
}

void ink_face(const Editor *editor, Box box, Face face, NameId sprite, Pixel color) {
    Axis axis = face_axis(face), u = axis == AXIS_X ? AXIS_Z : AXIS_X,
         v = axis == AXIS_Y ? AXIS_Z : AXIS_Y;
    Picture picture = {.corner = box.min, .tint = int3(color.r, color.g, color.b), .glow = 1};
    picture.cell = sprite ? figures_cell(editor->content, sprite, 0) : 0;
    picture.corner.on[axis] =
        (face_sign(face) > 0 ? box.max : box.min).on[axis] + VEIL_LIFT * face_sign(face);
    picture.across.on[u] = box.max.on[u] - box.min.on[u];
    picture.down.on[v] = box.max.on[v] - box.min.on[v];
    if (v == AXIS_Y) {
        picture.corner.y = box.max.y;
        picture.down.y *= -1;
    }
    figures_veil(&editor->view->scene, editor->view->lights, picture, color.a / 255.0);
}

void ink_box(const Editor *editor, Box box, NameId sprite, Pixel color) {
    Vec3 eye = editor->view->scene.camera.eye;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Axis axis = face_axis(face);
        bool faces_eye =
            face_sign(face) > 0 ? eye.on[axis] > box.max.on[axis] : eye.on[axis] < box.min.on[axis];
        if (editor->vantage.flying ? faces_eye : face == FACE_TOP)
            ink_face(editor, box, face, sprite, color);
    }
}

void ink_measured(const Editor *editor, Cells cells, Pixel color) {
    Box box = box_of_cells(cells);
    Vec3 size = vec3_sub(box.max, box.min);
    char text[64];
    snprintf(text, sizeof text, "%.0f × %.0f, %.0f high", size.x, size.z, size.y);
    ink_outline(editor, box, 2, color);
    if (size.x * size.z > 1)
        ink_caption(editor, vec3(box.min.x + size.x / 2, box.min.y, box.min.z), text, color);
}

void ink_arrow(const Editor *editor, Vec3 from, Vec3 to, float width, Pixel color) {
    const Camera *camera = &editor->view->scene.camera;
    Vec3 way = vec3_sub(to, from),
         sight = camera->span != 0 ? vec3(0, -1, 0) : vec3_sub(to, camera->eye),
         aside = vec3(way.y * sight.z - way.z * sight.y, way.z * sight.x - way.x * sight.z,
                      way.x * sight.y - way.y * sight.x);
    double length = vec3_distance(from, to), across = sqrt(vec3_dot(aside, aside));
    if (across < 1e-6) { // it is seen end on
        ink_caption(editor, to, vec3_dot(way, sight) < 0 ? "⊙" : "⊗", color);
        return;
    }
    ink_line(editor, from, to, width, color);
    for (int side = -1; side <= 1; side += 2)
        ink_line(editor, to,
                 vec3_add(vec3_mix(to, from, BARB_SHARE),
                          vec3_scale(aside, side * 0.6 * BARB_SHARE * length / across)),
                 width, color);
}

static Vec3 ring_point(Vec3 centre, Vec3 reach, Axis axis, int degrees) {
    Axis u = (axis + 1) % AXIS_COUNT, v = (axis + 2) % AXIS_COUNT;
    Vec3 way = yaw_direction(degrees);
    centre.on[u] += way.x * reach.on[u];
    centre.on[v] += way.z * reach.on[v];
    return centre;
}

void ink_ball(const Editor *editor, Vec3 centre, Vec3 reach, float width, Pixel color) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        for (int degrees = 0; degrees < 360 && (editor->vantage.flying || axis == AXIS_Y);
             degrees += RING_STEP_DEGREES)
            ink_line(editor, ring_point(centre, reach, axis, degrees),
                     ring_point(centre, reach, axis, degrees + RING_STEP_DEGREES),
                     axis == AXIS_Y ? width : width / 2, color);
}

Vec3 ink_middle(const Editor *editor, EntityRef entity) {
    Box box = target_box(editor->mirror, entity);
    return vec3_mix(box.min, box.max, 0.5);
}

void ink_links(const Editor *editor, ThingId thing) {
    Entities *entities = editor->mirror->sim->entities;
    EntityRef entity = mirror_entity(editor->mirror, thing);
    const Wiring *own = wiring_of(entities, entity);
    if (!own || !own->channel.bytes[0])
        return;
    for (Cursor each = entities_with(entities, &wiring_fields); cursor_next(&each);) {
        const Wiring *other = wiring_of(entities, each.entity);
        if (!other || strcmp(other->channel.bytes, own->channel.bytes) != 0)
            continue;
        ink_line(editor, ink_middle(editor, entity), ink_middle(editor, each.entity), 2,
                 COLOR_LINK);
        ink_outline(editor, target_box(editor->mirror, each.entity), 1.5F, COLOR_LINK);
    }
}

void ink_dot(const Editor *editor, Vec3 at, float radius, Pixel color) {
    Point p;
    if (ink_locate(editor, at, &p))
        canvas_quad(
            editor->display->canvas,
            (const Point[]){
                {p.x, p.y - radius}, {p.x + radius, p.y}, {p.x, p.y + radius}, {p.x - radius, p.y}},
            color);
}

void ink_flow(const Editor *editor, Box box, Vec3 flow, Pixel color) {
    double speed = sqrt(vec3_dot(flow, flow));
    if (speed == 0)
        return;
    Vec3 size = vec3_sub(box.max, box.min),
         half = vec3_scale(flow, MIN(0.8 + speed / 6, FLOW_SPACING * 0.4) / speed);
    Cells arrows = {.max = vec3_cell(vec3_scale(size, 1 / FLOW_SPACING))};
    arrows.max.y = 0;
    BOX_EACH (arrow, arrows) {
        Vec3 middle = box.min;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            middle.on[axis] += size.on[axis] * (arrow.on[axis] + 0.5) / (arrows.max.on[axis] + 1);
        ink_arrow(editor, vec3_sub(middle, half), vec3_add(middle, half), 2, color);
    }
}
