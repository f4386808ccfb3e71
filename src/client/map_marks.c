#include "client/map_marks.h"

#include "base/text.h"
#include "render/swatches.h"
#include "rules/waypoints/waypoints.h"

#include <stdio.h>

#define COLOR_INK ((Pixel){8, 12, 21, 255})
// In blocks: how far above its waypoint a beacon hangs, and how near the eye it gives way to it.
#define BEACON_HEIGHT 1.8
#define BEACON_NEAREST 4.0
enum { CAPTION_LINES = 2 };

void map_marks_free(MapMarks *marks) {
    VEC_FREE(&marks->marks);
    VEC_FREE(&marks->taken);
}

void map_marks_list(MapMarks *marks, const Connection *connection) {
    const Sim *sim = connection->sim;
    marks->marks.count = marks->taken.count = 0;
    for (Cursor each = entities_with(sim->entities, &waypoint_fields); cursor_next(&each);) {
        const Waypoint *waypoint = waypoint_of(sim->entities, each.entity);
        VEC_PUSH(&marks->marks,
                 (Mark){place_of(sim->entities, each.entity)->position, sim_title(sim, each.entity),
                        pixel_opaque(waypoint->color), .beacon = waypoint->beacon});
    }
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        if (each.entity.id == connection->self || !each.entity.slot->space_handle)
            continue;
        Pose pose =
            tracks_pose(&connection->tracks, each.entity.id, connection_shown_tick(connection),
                        place_of(sim->entities, each.entity));
        VEC_PUSH(&marks->marks,
                 (Mark){pose.position, sim_title(sim, each.entity), COLOR_TEXT, .is_player = true});
    }
}

Point map_marks_spot_in(Rect rect, InsetPoint point, double most) {
    double radius = rect.width / 2,
           scale = radius * MIN(most / MAX(hypot(point.right, point.up), 1e-9), 1);
    return (Point){(float)(rect.x + radius + point.right * scale),
                   (float)(rect.y + radius - point.up * scale)};
}

static Rect square_at(Point at, float radius) {
    return (Rect){at.x - radius, at.y - radius, 2 * radius, 2 * radius};
}

static void draw_diamond(Canvas *canvas, Point at, float radius, Pixel color) {
    canvas_quad(canvas,
                (Point[]){{at.x, at.y - radius},
                          {at.x + radius, at.y},
                          {at.x - radius, at.y},
                          {at.x, at.y + radius}},
                color);
}

void map_marks_draw(MapMarks *marks, Canvas *canvas, Point at, const Mark *mark) {
    if (mark->is_player) {
        canvas_box(canvas, square_at(at, MARK_RADIUS - 2.5F), COLOR_INK);
        canvas_box(canvas, square_at(at, MARK_RADIUS - 4), mark->color);
    } else {
        draw_diamond(canvas, at, MARK_RADIUS + 1, COLOR_INK);
        draw_diamond(canvas, at, MARK_RADIUS - 1, mark->color);
    }
    Slice name = slice_of(mark->name), rest = name;
    if (rest.size)
        text_take_character(&rest);
    bool dark = 2 * mark->color.r + 5 * mark->color.g + mark->color.b < 8 * 110;
    canvas_text(canvas, at.x, at.y - 8, (Slice){name.bytes, name.size - rest.size},
                (TextStyle){FONT_SMALL, dark ? COLOR_TEXT : COLOR_INK, 0.5F});
    VEC_PUSH(&marks->taken, square_at(at, MARK_RADIUS - 2));
}

static void draw_arrow(Canvas *canvas, Point at, double degrees, float size, Pixel color) {
    // Its left wing, its tip, the notch in its tail and its right wing.
    static const Point shape[] = {{-0.72F, 0.78F}, {0, -1}, {0, 0.42F}, {0.72F, 0.78F}};
    Vec3 ahead = vec3_scale(yaw_direction(degrees), size);
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (Point){at.x - (float)(shape[i].x * ahead.z + shape[i].y * ahead.x),
                             at.y + (float)(shape[i].x * ahead.x - shape[i].y * ahead.z)};
    canvas_quad(canvas, corners, color);
}

void map_marks_draw_self(MapMarks *marks, Canvas *canvas, Point at, double degrees) {
    draw_arrow(canvas, at, degrees, MARK_RADIUS, COLOR_INK);
    draw_arrow(canvas, at, degrees, MARK_RADIUS - 4, (Pixel){255, 255, 255, 255});
    VEC_PUSH(&marks->taken, square_at(at, MARK_RADIUS - 2));
}

bool map_marks_caption(MapMarks *marks, Canvas *canvas, Point at, Caption caption) {
    Slice lines[CAPTION_LINES], rest = slice_of(caption.text);
    float width = 0, step = canvas_line_height(caption.font) - 2;
    int count = 0;
    for (; rest.size && count < CAPTION_LINES; count++) {
        lines[count] = text_trim(canvas_take_line(canvas, caption.font, &rest, caption.width));
        width = fmaxf(width, canvas_text_width(canvas, caption.font, lines[count]));
        if (rest.size && rest.bytes[-1] != ' ')
            return false;
    }
    Rect plate = rect_centred(square_at(at, 0), width + 6, step * (float)count + 2);
    bool fits = !rest.size;
    VEC_EACH (taken, &marks->taken)
        fits &= !rects_meet(*taken, plate);
    if (!fits)
        return false;
    VEC_PUSH(&marks->taken, rect_inset(plate, -3, -2));
    canvas_box(canvas, plate, COLOR_PLATE);
    for (int i = 0; i < count; i++)
        canvas_text(canvas, at.x, plate.y + step * (float)i, lines[i],
                    (TextStyle){caption.font, COLOR_TEXT, 0.5F});
    return true;
}

void map_marks_name(MapMarks *marks, Canvas *canvas, Point at, const char *text) {
    Caption caption = {text, FONT_BOLD, INFINITY};
    float apart = MARK_RADIUS + 2 + canvas_line_height(caption.font) / 2;
    if (!map_marks_caption(marks, canvas, (Point){at.x, at.y + apart}, caption))
        map_marks_caption(marks, canvas, (Point){at.x, at.y - apart}, caption);
}

static void draw_with_distance(MapMarks *marks, Ui *ui, Point at, const Mark *mark, double distance,
                               const char *arrow) {
    char text[sizeof(Text) + 32];
    snprintf(text, sizeof text, "%s  ·  %.0f m%s", mark->name, distance, arrow);
    map_marks_draw(marks, ui->canvas, at, mark);
    float half = canvas_text_width(ui->canvas, FONT_BOLD, slice_of(text)) / 2 + MARK_RADIUS;
    if (at.x >= 0 && at.x <= ui->screen.width)
        at.x = fmaxf(fminf(at.x, ui->screen.width - half), half);
    map_marks_name(marks, ui->canvas, at, text);
}

void map_marks_draw_pointer(MapMarks *marks, Ui *ui, const Camera *camera, const Mark *mark) {
    double distance = vec3_distance(mark->position, camera->eye) + mark->beyond;
    marks->taken.count = 0;
    if (distance < BEACON_NEAREST)
        return;
    Rect room = rect_inset(ui->screen, 80, 160);
    float scale = canvas_scale(ui->canvas);
    Point at;
    if (!camera_project(camera, mark->position, &at.x, &at.y))
        at = (Point){vec3_dot(vec3_sub(mark->position, camera->eye), camera_axes(camera).right) > 0
                         ? INFINITY
                         : 0,
                     (float)camera->height / 2};
    at = (Point){at.x / scale, at.y / scale};
    Point shown = {CLAMP(at.x, room.x, room.x + room.width),
                   CLAMP(at.y - 5 * MARK_RADIUS, room.y + 80, room.y + room.height)};
    const char *arrow = at.x < shown.x                     ? "  ◀"
                        : at.x > shown.x                   ? "  ▶"
                        : at.y < shown.y - MARK_RADIUS     ? "  ▲"
                        : at.y > shown.y + 8 * MARK_RADIUS ? "  ▼"
                                                           : "";
    draw_with_distance(marks, ui, shown, mark, distance, arrow);
}

void map_marks_draw_beacons(MapMarks *marks, Ui *ui, const Connection *connection,
                            const Camera *camera) {
    map_marks_list(marks, connection);
    float scale = canvas_scale(ui->canvas);
    VEC_EACH (mark, &marks->marks) {
        double distance = vec3_distance(mark->position, camera->eye);
        Point at;
        if (!mark->beacon || distance < BEACON_NEAREST ||
            !camera_project(camera, vec3_add(mark->position, vec3(0, BEACON_HEIGHT, 0)), &at.x,
                            &at.y))
            continue;
        at = (Point){at.x / scale, at.y / scale - 3 * MARK_RADIUS};
        if (rects_meet(ui->screen, square_at(at, 0)))
            draw_with_distance(marks, ui, at, mark, distance, "");
    }
}
