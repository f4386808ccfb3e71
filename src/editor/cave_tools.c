#include "editor/cave_tools.h"

#include "editor/ink.h"
#include "editor/paths.h"
#include "editor/things.h"
#include "editor/tools.h"

#include <stdio.h>

// How far from a wall a point is put that is clicked on it.
#define POINT_CLEARANCE 3.0

CaveSettings cave_tools_usual(void) {
    return (CaveSettings){.radius = 5,
                          .roughness = 40,
                          .tallness = 100,
                          .cover = 100,
                          .density = 4,
                          .yaw = 90,
                          .speed = 4,
                          .height = 8};
}

bool cave_tools_take(EditorTool tool, BrushKind kind) {
    return tool == TOOL_SCATTER ? kind <= BRUSH_THING
                                : (tool == TOOL_HEAP || tool == TOOL_COAT) && kind == BRUSH_BLOCK;
}

static Sculpt sculpt_of(const Editor *editor, bool reversed) {
    const CaveSettings *cave = &editor->cave;
    SculptKind kind = (SculptKind)(editor->tool - TOOL_CARVE);
    if (reversed && kind <= SCULPT_HEAP)
        kind = kind == SCULPT_CARVE ? SCULPT_HEAP : SCULPT_CARVE;
    Sculpt sculpt = {.kind = kind,
                     .brush = {.kind = BRUSH_BLOCK, .name = editor->chosen[BRUSH_BLOCK]},
                     .roughness = kind <= SCULPT_HEAP ? cave->roughness / 100.0 : 0,
                     .tallness = cave->tallness / 100.0,
                     .surface = cave->surface,
                     .density = (kind == SCULPT_COAT ? cave->cover : cave->density) / 100.0};
    if (kind == SCULPT_SCATTER && editor->brush.kind == BRUSH_THING)
        sculpt.brush = editor->brush;
    sculpt.brush.erases = reversed && kind == SCULPT_SCATTER;
    return sculpt;
}

static Vec3 along(Ray ray, double distance) {
    return vec3_add(ray.from, vec3_scale(ray.direction, distance));
}

// How far off a ball is held. In rock there is nothing to aim at, so it is just ahead.
static double reach_of(const Editor *editor) {
    const Target *target = &editor->target;
    if (editor->stroke.active)
        return editor->stroke.reach;
    return editor->tool == TOOL_CARVE &&
                   grid_opaque(editor->sketch->map->grid, vec3_cell(target->ray.from))
               ? 2.0 * editor->cave.radius + 1
               : vec3_distance(target->ray.from, target->point);
}

// One that carves or heaps keeps its distance, or it would chase the wall that it moves. The others
// lie on whatever is seen.
static Int3 ball_centre(const Editor *editor) {
    const Target *target = &editor->target;
    const Grid *grid = editor->sketch->map->grid;
    Int3 cell = target->front;
    if (editor->tool <= TOOL_HEAP)
        return target->from_above ? cell : vec3_cell(along(target->ray, reach_of(editor)));
    bool sinks = editor->tool != TOOL_SMOOTH && editor->cave.surface != SURFACE_WALLS;
    Face way = editor->cave.surface == SURFACE_CEILINGS ? FACE_TOP : FACE_BOTTOM;
    while (target->from_above && sinks && !grid_solid(grid, cell) &&
           cells_contain(sketch_cells(editor->sketch), cell))
        cell = int3_step(cell, way);
    return cell;
}

static void sweep_to(Editor *editor, Int3 cell) {
    Stroke *stroke = &editor->stroke;
    Sculpt sculpt = sculpt_of(editor, stroke->brush.erases);
    // From one surface to another that is far behind it, there is nothing between to brush.
    Int3 from =
        editor->tool > TOOL_HEAP && editor->vantage.flying &&
                vec3_distance(vec3_of(cell), vec3_of(stroke->last.cell)) > 3.0 * editor->cave.radius
            ? cell
            : stroke->last.cell;
    sculpt_sweep(editor->sketch, &sculpt, (Ball){from, editor->cave.radius},
                 (Ball){cell, editor->cave.radius});
    stroke->last.cell = cell;
}

// From above it lies round the level, and otherwise it stands on what it was begun on.
static Cells current_cells(const Editor *editor, Int3 first, Int3 last) {
    Cells cells = {int3_min(first, last), int3_max(first, last)};
    cells.min.y = first.y - (editor->vantage.flying ? 0 : editor->cave.height / 2);
    cells.max.y = cells.min.y + editor->cave.height - 1;
    return cells_overlap(cells, sketch_limits());
}

static Vec3 current_flow(const CaveSettings *cave) {
    return vec3_scale(look_direction(cave->yaw, cave->pitch), cave->speed);
}

static void select_only(Editor *editor, ThingId thing) {
    selection_clear(&editor->selection);
    selection_toggle(&editor->selection, thing);
}

static void end_current(Editor *editor) {
    Error error;
    const Stroke *stroke = &editor->stroke;
    ThingId current = things_add_current(
        editor->sketch, current_cells(editor, stroke->first.cell, stroke->last.cell),
        current_flow(&editor->cave), &error);
    if (current)
        select_only(editor, current);
    else
        editor_warn(editor, error.message);
}

ThingId cave_tools_point(Editor *editor) {
    const ThingIds *selected = &editor->selection.things;
    Text line = selected->count == 1 ? path_name(editor->sketch, selected->items[0]) : (Text){0};
    if (!line.bytes[0])
        return 0;
    editor->cave.line = line;
    return selected->items[0];
}

static void add_point(Editor *editor, Place place) {
    ThingId after = cave_tools_point(editor);
    Text *line = &editor->cave.line;
    for (int number = 1; !line->bytes[0]; number++) {
        snprintf(line->bytes, sizeof line->bytes, "line-%d", number);
        *line = path_find(editor->sketch, line->bytes).count ? (Text){0} : *line;
    }
    SketchPath path = path_find(editor->sketch, line->bytes);
    size_t index = 0;
    while (index < path.count && (!index || path.points[index - 1] != after))
        index++;
    Error error;
    ThingId point = path_insert(editor->sketch, line->bytes, index, place, &error);
    sketch_commit(editor->sketch, "Point");
    if (!point) {
        editor_warn(editor, error.message);
        return;
    }
    select_only(editor, point);
    editor->sidebar.tab = TAB_MISSION;
    editor->sidebar.mission.page = PAGE_LINES;
    editor_say(editor, "Point %zu of %s", index + 1, line->bytes);
}

void cave_tools_add_camera(Editor *editor) {
    const Vantage *vantage = &editor->vantage;
    if (!vantage->flying) {
        editor_warn(editor, "Fly there first (Tab), and look as the camera should");
        return;
    }
    Place place = {.yaw = round(vantage->yaw), .pitch = round(vantage->pitch)};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        place.position.on[axis] = round(vantage->eye.on[axis] * 10) / 10;
    add_point(editor, place);
}

static Vec3 point_position(const Editor *editor) {
    const Target *target = &editor->target;
    double distance = vec3_distance(target->ray.from, target->point);
    return cell_foot(target->from_above || !editor_is_deep(editor)
                         ? target->front
                         : vec3_cell(along(target->ray, MAX(distance - POINT_CLEARANCE, 0))));
}

static ThingId point_under_pointer(const Editor *editor) {
    ThingId thing = editor->target.thing;
    return path_name(editor->sketch, thing).bytes[0] ? thing : 0;
}

void cave_tools_press(Editor *editor) {
    if (editor->tool == TOOL_PATH && point_under_pointer(editor)) {
        select_only(editor, editor->target.thing);
        return;
    }
    if (editor->tool == TOOL_PATH) {
        add_point(editor, (Place){.position = point_position(editor)});
        return;
    }
    Dab dab = {editor->tool == TOOL_CURRENT ? editor->target.front : ball_centre(editor), FACE_TOP};
    editor->stroke = (Stroke){.active = true,
                              .start = editor->target,
                              .brush.erases = tools_hold_shift(editor),
                              .first = dab,
                              .last = dab,
                              .reach = reach_of(editor)};
    if (editor->tool != TOOL_CURRENT)
        sweep_to(editor, dab.cell);
}

void cave_tools_follow(Editor *editor, bool released) {
    Stroke *stroke = &editor->stroke;
    Ray ray = editor->target.ray;
    bool moved =
        editor->target.valid && (vec3_distance(ray.from, stroke->start.ray.from) > 0 ||
                                 vec3_distance(ray.direction, stroke->start.ray.direction) > 0);
    Vec3 point;
    stroke->start.ray = ray;
    if (moved && editor->tool != TOOL_CURRENT) {
        if (!int3_equal(ball_centre(editor), stroke->last.cell))
            sweep_to(editor, ball_centre(editor));
    } else if (moved && ray_meets(ray, AXIS_Y, stroke->first.cell.y, &point)) {
        stroke->last.cell = vec3_cell(point);
    }
    if (released && editor->tool == TOOL_CURRENT)
        end_current(editor);
    if (released)
        tools_cancel(editor);
}

static void draw_current(const Editor *editor) {
    const Stroke *stroke = &editor->stroke;
    Cells cells = stroke->active
                      ? current_cells(editor, stroke->first.cell, stroke->last.cell)
                      : current_cells(editor, editor->target.front, editor->target.front);
    if (cells_empty(cells))
        return;
    ink_measured(editor, cells, COLOR_CURRENT);
    ink_flow(editor, box_of_cells(cells), current_flow(&editor->cave), COLOR_CURRENT);
}

void cave_tools_draw(const Editor *editor) {
    const CaveSettings *cave = &editor->cave;
    if (editor->tool == TOOL_CURRENT) {
        draw_current(editor);
    } else if (editor->tool == TOOL_PATH) {
        ThingId point = point_under_pointer(editor);
        ink_ball(editor,
                 point ? thing_place(editor->content, sketch_thing(editor->sketch, point)).position
                       : point_position(editor),
                 vec3(0.8, 0.8, 0.8), 2, point ? COLOR_SELECTED : COLOR_ACCENT);
    } else {
        Sculpt sculpt = sculpt_of(editor, editor->stroke.active ? editor->stroke.brush.erases
                                                                : tools_hold_shift(editor));
        ink_ball(editor, cell_middle(ball_centre(editor)),
                 vec3(cave->radius, cave->radius * sculpt.tallness, cave->radius), 2,
                 sculpt.kind == SCULPT_CARVE || sculpt.brush.erases ? COLOR_ERASE : COLOR_ACCENT);
    }
}
