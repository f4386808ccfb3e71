#include "editor/tools.h"

#include "editor/cave_tools.h"
#include "editor/paths.h"
#include "editor/things.h"

const ToolLook tool_looks[TOOL_COUNT] = {
    {"⬚", "Select",
     "Click a thing, again for the next in its stack, or drag a box. Shift adds. Drag to move",
     BUTTON_1},
    {"✎", "Place", "Click or drag to place what is chosen in the palette. Shift erases", BUTTON_2},
    {"⌫", "Erase", "Click a thing, or drag a box to erase the kind that the palette has chosen",
     BUTTON_3},
    {"╱", "Line", "Drag a line. Shift erases", BUTTON_4},
    {"■", "Box", "Drag a filled box. Shift erases", BUTTON_5},
    {"□", "Room", "Drag a hollow room with a floor and a ceiling, or paint the walls of one",
     BUTTON_6},
    {"◩", "Fill", "Click to flood all that is the same, as far as walls and doors. Shift erases",
     BUTTON_7},
    {"⇄", "Replace", "Click to replace all like it, in the selected box or the whole map",
     BUTTON_8},
    {"◎", "Pick", "Click to take what is there as the brush. Alt does this with any tool",
     BUTTON_9},
    {"⚭", "Link", "Click a switch and then what it works, or a creature and a route. Shift unlinks",
     BUTTON_0},
    {"◌", "Carve", "Drag a ball through rock; when flying, hold it and move. Shift heaps",
     BUTTON_C},
    {"●", "Heap", "Drag a ball of the palette's block. Shift carves", BUTTON_H},
    {"≈", "Smooth", "Drag over spikes and pits to wear them away", BUTTON_G},
    {"▤", "Coat", "Drag to turn floors, walls or ceilings into the palette's block", BUTTON_T},
    {"∴", "Scatter", "Drag to strew the palette's thing or plant. Shift clears it away", BUTTON_X},
    {"⇶", "Current", "Drag out a box of flowing water. R turns it", BUTTON_U},
    {"∿", "Path", "Click to add a point after the selected one, or click a point to select it",
     BUTTON_P},
};

static bool holds(const Editor *editor, Button left, Button right) {
    return window_holds(editor->display->window, left) ||
           window_holds(editor->display->window, right);
}

bool tools_hold_shift(const Editor *editor) {
    return holds(editor, BUTTON_LSHIFT, BUTTON_RSHIFT);
}

bool tools_in_kit(EditorTool tool, bool for_caves) {
    return tool <= TOOL_ERASE || tool == TOOL_LINK || (tool >= TOOL_CARVE) == for_caves;
}

void tools_cancel(Editor *editor) {
    sketch_commit(editor->sketch, tool_looks[editor->tool].title);
    editor->stroke.active = false;
}

void tools_choose(Editor *editor, EditorTool tool) {
    tools_cancel(editor);
    editor_float(editor, NULL);
    editor->tool = tool;
    editor->cave_kit = tools_in_kit(tool, editor->cave_kit) ? editor->cave_kit : !editor->cave_kit;
    editor->linking = 0;
}

Stroke tools_stroke(const Editor *editor) {
    if (editor->stroke.active)
        return editor->stroke;
    const Grid *grid = editor->sketch->map->grid;
    EditorTool tool = editor->tool;
    Stroke stroke = {.start = editor->target, .brush = editor->brush};
    Brush *brush = &stroke.brush;
    brush->erases = tool == TOOL_ERASE || tools_hold_shift(editor);
    brush->spared = editor->mirror->hidden;
    if (tool == TOOL_SELECT || tool == TOOL_LINK ||
        (tool == TOOL_ROOM && brush->kind != BRUSH_CONDUIT && brush->kind != BRUSH_AREA))
        stroke.first = target_dab(&editor->target, grid, BRUSH_THING, false);
    else
        stroke.first =
            target_dab(&editor->target, grid, brush->kind, brush->erases || tool >= TOOL_FILL);
    if (tool == TOOL_PLACE && brush_cuts_doorway(editor->content, brush) &&
        face_axis(stroke.start.face) != AXIS_Y && !stroke.start.on_pane)
        stroke.first.cell = int3_step(stroke.first.cell, face_opposite(stroke.start.face));
    stroke.last = stroke.first;
    brush->yaw = target_yaw(&editor->target, grid, brush, stroke.first.cell);
    return stroke;
}

Cells tools_cells(const Editor *editor, const Stroke *stroke) {
    Cells cells = {int3_min(stroke->first.cell, stroke->last.cell),
                   int3_max(stroke->first.cell, stroke->last.cell)};
    BrushKind kind = stroke->brush.kind;
    bool upright = face_axis(stroke->first.face) != AXIS_Y;
    if (editor->tool == TOOL_SELECT || editor->tool == TOOL_ROOM) {
        cells.min.y = MAX(stroke->first.cell.y - 1, 0);
        cells.max.y = cells.min.y + editor->room_height - 1;
    } else if (editor->tool == TOOL_BOX &&
               (kind == BRUSH_BLOCK || ((kind == BRUSH_PAINT || kind == BRUSH_PANE) && upright))) {
        cells.max.y = MAX(cells.max.y, cells.min.y + editor->box_height - 1);
    }
    return cells;
}

void tools_trace(Editor *editor, const Stroke *stroke) {
    editor->dabs.count = 0;
    brush_trace(stroke->first, stroke->last.cell, stroke->brush.kind == BRUSH_CONDUIT,
                &editor->dabs);
}

Int3 tools_landing(const Editor *editor) {
    const Map *clip = editor->floating;
    Int3 floor = target_floor(&editor->target, editor->sketch->map->grid),
         middle = int3(clip->size.x / 2, !cells_empty(clip->grid->bounds), clip->size.z / 2);
    return int3_max(int3_sub(floor, middle), int3(0, 0, 0));
}

static void put_down(Editor *editor) {
    Error error;
    if (!selection_paste(&editor->selection, editor->sketch, editor->floating,
                         tools_landing(editor), &error)) {
        editor_warn(editor, error.message);
        return;
    }
    sketch_commit(editor->sketch, "Paste");
    if (!tools_hold_shift(editor))
        tools_choose(editor, TOOL_SELECT);
}

static void pick(Editor *editor) {
    const Target *target = &editor->target;
    const Grid *grid = editor->sketch->map->grid;
    Brush brush = editor->brush;
    if (target->thing && brush.kind != BRUSH_AREA && brush.kind != BRUSH_CONDUIT) {
        const Placement *placed = sketch_thing(editor->sketch, target->thing);
        Json *overrides = placed->overrides ? overrides_copy(placed->overrides) : NULL;
        if (overrides) // which would put every copy in one place
            json_object_object_del(overrides, place_fields.name);
        editor_choose(editor, BRUSH_THING, placed->archetype, overrides);
        editor->brush.yaw = placed->yaw;
        json_object_put(overrides);
        return;
    }
    const BrushKind kinds[] = {brush.kind, target->on_pane ? BRUSH_PANE : BRUSH_BLOCK, BRUSH_PAINT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        brush.kind = kinds[i];
        Dab dab = target_dab(target, grid, brush.kind, true);
        NameId name = brush_sample(editor->sketch, &brush, dab);
        for (int32_t lane = 0; brush.kind == BRUSH_CONDUIT && !name && lane < LANE_COUNT; lane++)
            name = piece_conduit(grid, (Spot){dab.cell, lane});
        if (name) {
            editor_choose(editor, brush.kind, name, NULL);
            return;
        }
    }
    editor_say(editor, "There is nothing here to pick");
}

// Returns false unless one is a point of a line and the other follows lines.
static bool link_route(Editor *editor, ThingId point, ThingId follower) {
    Text line = path_name(editor->sketch, point);
    if (!line.bytes[0] || !path_assign(editor->sketch, follower, line.bytes, &(Error){""}))
        return false;
    sketch_commit(editor->sketch, "Route");
    editor_say(editor, "It follows %s", line.bytes);
    return true;
}

static void link_things(Editor *editor) {
    Sketch *sketch = editor->sketch;
    ThingId from = editor->linking, to = editor->target.thing;
    if (to && tools_hold_shift(editor)) {
        things_unlink(sketch, to);
        path_assign(sketch, to, "", &(Error){""});
        sketch_commit(sketch, "Unlink");
    } else if (to && from && from != to && sketch_thing(sketch, from)->archetype) {
        if (link_route(editor, from, to) || link_route(editor, to, from))
            return;
        things_link(sketch, from, to);
        sketch_commit(sketch, "Link");
        if (things_understand(sketch, from, to))
            editor_say(editor, "Linked. Click more, or press Esc");
        else
            editor_warn(editor, "Linked, but neither answers to any signal of the other");
    } else {
        editor->linking = to;
    }
}

static void replace(Editor *editor, const Stroke *stroke) {
    Sketch *sketch = editor->sketch;
    Cells cells = editor->selection.boxed ? editor->selection.box : sketch_cells(sketch);
    ThingIds within = {0}, alike = {0};
    if (stroke->brush.kind == BRUSH_THING && editor->target.thing)
        sketch_within(sketch, cells, &within);
    VEC_EACH (thing, &within)
        if (sketch_thing(sketch, *thing)->archetype ==
            sketch_thing(sketch, editor->target.thing)->archetype)
            VEC_PUSH(&alike, *thing);
    things_retype(sketch, &alike, stroke->brush.erases ? 0 : stroke->brush.name);
    editor_say(editor, "Replaced %zu",
               alike.count + brush_replace(sketch, &stroke->brush, stroke->first, cells));
    VEC_FREE(&within);
    VEC_FREE(&alike);
}

// A second click on a stack takes the next thing in it.
static void select_clicked(Editor *editor, const Stroke *stroke) {
    Selection *selection = &editor->selection;
    const Sketch *sketch = editor->sketch;
    ThingId thing = stroke->start.thing;
    if (thing && !tools_hold_shift(editor) && !selection->boxed && selection->things.count == 1) {
        ThingId last = selection->things.items[0];
        Int3 cell = sketch_thing(sketch, thing)->cell;
        if (int3_equal(sketch_thing(sketch, last)->cell, cell)) {
            thing = last;
            do
                thing = sketch->things.items[thing].next ? sketch->things.items[thing].next
                                                         : sketch_first_at(sketch, cell);
            while (thing != last && !mirror_entity(editor->mirror, thing).slot);
        }
    }
    if (!tools_hold_shift(editor))
        selection_clear(selection);
    if (thing)
        selection_toggle(selection, thing);
}

// With Shift, only the things in the box are added.
static void select_dragged(Editor *editor, const Stroke *stroke) {
    Selection *selection = &editor->selection;
    Cells cells = tools_cells(editor, stroke);
    if (!tools_hold_shift(editor)) {
        selection_box(selection, editor->sketch, cells);
        return;
    }
    ThingIds within = {0};
    sketch_within(editor->sketch, cells, &within);
    VEC_EACH (thing, &within)
        if (mirror_entity(editor->mirror, *thing).slot && !selection_has(selection, *thing))
            selection_toggle(selection, *thing);
    VEC_FREE(&within);
}

static void end_selecting(Editor *editor, const Stroke *stroke) {
    Int3 by = int3_sub(stroke->last.cell, stroke->first.cell);
    Error error;
    if (int3_equal(by, int3(0, 0, 0)))
        select_clicked(editor, stroke);
    else if (!stroke->moves)
        select_dragged(editor, stroke);
    else if (!selection_move(&editor->selection, editor->sketch, TURN_NONE, by, &error))
        editor_warn(editor, error.message);
    sketch_commit(editor->sketch, "Move");
    if (editor->selection.things.count && editor->sidebar.tab != TAB_FIND &&
        editor->sidebar.tab != TAB_MISSION)
        editor->sidebar.tab = TAB_INSPECT;
}

static void draw_traced(Editor *editor, const Stroke *stroke) {
    tools_trace(editor, stroke);
    VEC_EACH (dab, &editor->dabs)
        brush_dab(editor->sketch, &stroke->brush, *dab);
}

static void end_stroke(Editor *editor, const Stroke *stroke) {
    Sketch *sketch = editor->sketch;
    Cells cells = tools_cells(editor, stroke);
    const Brush *brush = &stroke->brush;
    bool clicked_thing = stroke->start.thing && int3_equal(stroke->first.cell, stroke->last.cell) &&
                         brush->kind <= BRUSH_THING;
    if (editor->tool == TOOL_SELECT)
        end_selecting(editor, stroke);
    else if (cells_volume(cells) > STROKE_CELL_LIMIT)
        editor_warn(editor, "That is more than the limit of 16 million cells for one stroke");
    else if (editor->tool == TOOL_ERASE && clicked_thing)
        sketch_remove(sketch, stroke->start.thing);
    else if (editor->tool == TOOL_ERASE || editor->tool == TOOL_BOX)
        brush_box(sketch, brush, cells, stroke->first.face);
    else if (editor->tool == TOOL_ROOM)
        brush_room(sketch, brush, cells, stroke->first.cell.y);
    else if (editor->tool == TOOL_LINE)
        draw_traced(editor, stroke);
    if (editor->tool == TOOL_ERASE && !sketch->changing)
        editor_warn(editor, "Nothing there is of the kind that the palette has chosen");
    tools_cancel(editor);
}

static void press(Editor *editor) {
    Stroke stroke = tools_stroke(editor);
    const Selection *selection = &editor->selection;
    if (editor->floating) {
        put_down(editor);
    } else if (editor->tool == TOOL_PICK || holds(editor, BUTTON_LALT, BUTTON_RALT)) {
        pick(editor);
    } else if (editor->tool == TOOL_LINK) {
        link_things(editor);
    } else if (editor->tool >= TOOL_CARVE) {
        cave_tools_press(editor);
    } else if (editor->tool != TOOL_SELECT && !stroke.brush.name && !stroke.brush.erases) {
        editor_warn(editor, "Choose something in the palette first");
    } else if (editor->tool != TOOL_SELECT &&
               (stroke.first.cell.x < 0 || stroke.first.cell.z < 0)) {
        editor_warn(editor, "A map starts at 0. To make room here, select all and move it");
    } else if (editor->tool == TOOL_FILL) {
        brush_flood(editor->sketch, &stroke.brush, stroke.first);
        tools_cancel(editor);
    } else if (editor->tool == TOOL_REPLACE) {
        replace(editor, &stroke);
        tools_cancel(editor);
    } else {
        stroke.active = true;
        stroke.moves = editor->tool == TOOL_SELECT && !tools_hold_shift(editor) &&
                       (selection->boxed ? cells_contain(selection->box, stroke.first.cell)
                                         : selection_has(selection, stroke.start.thing));
        editor->stroke = stroke;
        if (editor->tool == TOOL_PLACE)
            brush_dab(editor->sketch, &stroke.brush, stroke.first);
    }
}

static void follow(Editor *editor, Stroke *stroke) {
    bool is_level = editor->tool == TOOL_SELECT || editor->tool == TOOL_ROOM;
    Dab dab;
    if (!target_follow(&stroke->start, stroke->first, is_level ? BRUSH_THING : stroke->brush.kind,
                       editor->target.ray, &dab) ||
        !editor->display->ui.pointing ||
        (vec3_distance(editor->target.ray.from, stroke->start.ray.from) == 0 &&
         vec3_distance(editor->target.ray.direction, stroke->start.ray.direction) == 0))
        return;
    Stroke part = *stroke;
    part.first = stroke->last;
    part.last = stroke->last = dab;
    if (editor->tool == TOOL_PLACE)
        draw_traced(editor, &part);
}

void tools_run(Editor *editor) {
    const Ui *ui = &editor->display->ui;
    if (editor->stroke.active && editor->tool >= TOOL_CARVE) {
        cave_tools_follow(editor, ui->released == MOUSE_LEFT);
    } else if (editor->stroke.active) {
        follow(editor, &editor->stroke);
        if (ui->released == MOUSE_LEFT)
            end_stroke(editor, &editor->stroke);
    } else if (ui->pressed == MOUSE_LEFT && editor->pointing && editor->target.valid) {
        press(editor);
    }
}
