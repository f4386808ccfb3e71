#include "editor/cursors.h"

#include "client/figures.h"
#include "editor/cave_tools.h"
#include "editor/ink.h"
#include "editor/landmarks.h"
#include "editor/things.h"
#include "editor/tools.h"
#include "rules/triggers/triggers.h"
#include "sim/aim.h"

#define COLOR_GLASS ((Pixel){120, 215, 255, 255})
#define COLOR_DOOR ((Pixel){255, 186, 72, 255})
#define BADGE_SIDE 0.5
#define GHOST_OPACITY 0.6
// From above, the grid and markers show only with fewer blocks than this from top to bottom.
#define DETAILED_SPAN 90.0
// The most cells, things or columns that get a picture or an outline each.
enum { GHOST_LIMIT = 600, OUTLINE_LIMIT = 1500, COLUMN_LIMIT = 16384, FLYING_REACH = 20 };
enum { DEPTH_STEP = 3, DEPTH_STEPS = 6 };

static Scene *scene_of(const Editor *editor) {
    return &editor->view->scene;
}

static Box cell_box(Int3 cell) {
    return box_of_cells((Cells){cell, cell});
}

// From above an upright face has no width, so it is shown as a strip along its block's edge.
static Box face_box(const Editor *editor, Dab dab) {
    Box box = box_of_face(dab.cell, dab.face);
    Axis axis = face_axis(dab.face);
    if (!editor->vantage.flying && axis != AXIS_Y)
        (face_sign(dab.face) > 0 ? &box.min : &box.max)->on[axis] -= 0.25 * face_sign(dab.face);
    return box;
}

static void veil_paint(const Editor *editor, Dab dab, NameId sprite, Pixel color) {
    ink_face(editor, face_box(editor, dab), editor->vantage.flying ? dab.face : FACE_TOP, sprite,
             color);
}

// The cells near enough to be worth looking through, at the height that is worked on.
static Cells cells_in_view(const Editor *editor) {
    const Camera *camera = &scene_of(editor)->camera;
    Cells cells =
        cells_around(vec3_cell(camera->eye), editor->vantage.flying ? FLYING_REACH : camera->range);
    if (!editor->vantage.flying) {
        cells.min.z = floor_to_int(camera->eye.z - camera->span / 2);
        cells.max.z = floor_to_int(camera->eye.z + camera->span / 2);
        cells.min.y = cells.max.y = editor->vantage.level;
    }
    return cells;
}

static bool is_detailed(const Editor *editor) {
    return editor->vantage.flying || editor->vantage.span < DETAILED_SPAN;
}

static void draw_grid(const Editor *editor) {
    bool flying = editor->vantage.flying;
    Cells cells = cells_in_view(editor);
    if (flying)
        cells = cells_around(editor->target.front, 4);
    cells.min = int3_max(cells.min, int3(0, 0, 0));
    bool in_void = editor->target.valid && !editor->target.on_pane &&
                   !grid_get(editor->sketch->map->grid, PLANE_BLOCK, editor->target.block);
    Box box = box_of_cells(cells);
    box.min.y = box.max.y = editor->vantage.level;
    for (Axis axis = AXIS_X; is_detailed(editor) && (!flying || in_void) && axis <= AXIS_Z;
         axis += 2) {
        for (int32_t at = cells.min.on[axis];
             cells.max.on[AXIS_Z - axis] >= 0 && at <= cells.max.on[axis] + 1; at++) {
            Vec3 from = box.min, to = box.max;
            from.on[axis] = to.on[axis] = at;
            ink_line(editor, from, to, 1, (Pixel){150, 190, 255, at % 8 ? 22 : 52});
        }
    }
    if (!flying)
        ink_outline(editor, box_of_cells(sketch_cells(editor->sketch)), 1,
                    faded(COLOR_ACCENT, 110));
}

Pixel area_color(const char *name) {
    double hue = (double)(names_key(slice_of(name)).low % 360);
    uint8_t parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = (uint8_t)(160 + 95 * yaw_direction(hue + 120 * i).x);
    return (Pixel){parts[0], parts[1], parts[2], 255};
}

// Each area is named on the longest row of it that is in view.
static void draw_areas(Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Cells cells = cells_in_view(editor);
    cells.min.y--;
    cells = cells_overlap(cells, grid->bounds);
    Dabs *longest = &editor->dabs; // by area: its first cell, with the length for a height
    for (longest->count = 0; longest->count < names_count(&grid->areas);)
        VEC_PUSH(longest, (Dab){0});
    Cells rows = {cells.min, int3(MIN(cells.min.x, cells.max.x), cells.max.y, cells.max.z)};
    BOX_EACH (row, rows) {
        for (Int3 first = row, end = row; first.x <= cells.max.x; first = end) {
            CellValue area = grid_get(grid, PLANE_AREA, first);
            while (end.x <= cells.max.x && grid_get(grid, PLANE_AREA, end) == area)
                end.x++;
            if (!area)
                continue;
            ink_face(editor, box_of_cells((Cells){first, int3_step(end, FACE_WEST)}), FACE_TOP, 0,
                     faded(area_color(grid_name(grid, PLANE_AREA, area)), 120));
            if (end.x - first.x > longest->items[area].cell.y)
                longest->items[area].cell = int3(first.x, end.x - first.x, first.z);
        }
    }
    for (CellValue area = 1; !editor->vantage.flying && area < longest->count; area++) {
        Int3 run = longest->items[area].cell;
        if (run.y > editor->vantage.span / 16)
            ink_caption(editor, vec3(run.x + run.y / 2.0, 0, run.z + 0.5),
                        grid_name(grid, PLANE_AREA, area), COLOR_TEXT);
    }
}

// Those of the brush's lane are bold, and all show through the floor.
static void draw_conduits(Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Pipework *pipework = &editor->view->pipework;
    Cells cells = cells_in_view(editor);
    cells.min.y--;
    pipework->spots.count = 0;
    pieces_within(grid, cells, &pipework->spots);
    VEC_EACH (spot, &pipework->spots) {
        const Conduit *conduit = &editor->content->conduits[piece_conduit(grid, *spot)];
        bool bold = conduit->lane == editor->content->conduits[editor->brush.name].lane;
        if (!bold && (editor->vantage.flying || !is_detailed(editor)))
            continue;
        Pixel color = {(uint8_t)conduit->tint.x, (uint8_t)conduit->tint.y, (uint8_t)conduit->tint.z,
                       bold ? 255 : 110};
        double aside = pipework->offsets[spot->lane];
        Vec3 hub = vec3(spot->cell.x + aside, spot->cell.y + 1, spot->cell.z + aside);
        uint32_t links = piece_links(grid, *spot);
        for (Face face = 0; face < FACE_COUNT; face++)
            if (links >> face & 1)
                ink_line(editor, hub,
                         vec3_add(hub, vec3_scale(vec3_of(int3_step(int3(0, 0, 0), face)), 0.5)),
                         bold ? 3 : 1.5F, color);
        if (bold && __builtin_popcount(links) < 2)
            ink_outline(editor, box_standing(hub, vec3(0.2, 0, 0.2)), 2, color);
    }
}

static void draw_edge(const Editor *editor, Int3 cell, Face side) {
    const Grid *grid = editor->sketch->map->grid;
    Box box = box_of_face(cell, side);
    if (grid_pane(grid, cell, side))
        ink_line(editor, box.min, box.max, 2.5F, COLOR_GLASS);
    else if (grid_opaque(grid, cell) != grid_opaque(grid, int3_step(cell, side)))
        ink_line(editor, box.min, box.max, 1, (Pixel){6, 9, 16, 200});
}

// From above, the top of a wall looks much like a floor, and a pane cannot be seen at all.
static void draw_walls(const Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Cells cells = cells_overlap(cells_in_view(editor), cells_grow(grid->bounds, 1)), rows = cells;
    rows.max.x = MIN(rows.min.x, rows.max.x);
    BOX_EACH (row, rows) {
        for (Int3 first = row, end = row;
             editor->showing.walls && editor->vantage.level && first.x <= cells.max.x;
             first = end) {
            bool solid = grid_solid(grid, first), opaque = grid_opaque(grid, first);
            while (end.x <= cells.max.x && grid_solid(grid, end) == solid &&
                   grid_opaque(grid, end) == opaque)
                end.x++;
            if (solid)
                ink_face(editor,
                         box_grow(box_of_cells((Cells){first, int3_step(end, FACE_WEST)}),
                                  -VEIL_LIFT / 2),
                         FACE_TOP, 0, opaque ? (Pixel){24, 33, 56, 195} : faded(COLOR_GLASS, 90));
        }
    }
    cells = is_detailed(editor) ? cells : cells_none();
    BOX_EACH (cell, cells) {
        draw_edge(editor, cell, FACE_WEST);
        draw_edge(editor, cell, FACE_NORTH);
    }
}

// How many steps of shade the floor under a cell is.
static int depth_step(const Grid *grid, Int3 cell) {
    int depth = 0;
    while (depth < DEPTH_STEP * DEPTH_STEPS &&
           !grid_solid(grid, int3(cell.x, cell.y - depth, cell.z)))
        depth++;
    return depth / DEPTH_STEP;
}

// Without perspective, a floor far below would look like one that is just under the level.
static void draw_depths(const Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Cells cells = cells_overlap(cells_in_view(editor), grid->bounds), rows = cells;
    rows.max.x = MIN(rows.min.x, rows.max.x);
    BOX_EACH (row, rows) {
        for (Int3 first = row, end = row; first.x <= cells.max.x; first = end) {
            int step = depth_step(grid, first);
            do
                end.x++;
            while (end.x <= cells.max.x && depth_step(grid, end) == step);
            if (step)
                ink_face(editor, box_of_cells((Cells){first, int3_step(end, FACE_WEST)}),
                         FACE_BOTTOM, 0, (Pixel){20, 90, 170, (uint8_t)(30 * step)});
        }
    }
}

// Of the chunk's columns in that cell's row, as bits: those that are rock there and open below.
static uint32_t hollows_under(const Grid *grid, Int3 cell) {
    uint32_t rock = grid_layer(grid, cell)->solid[cell.z & CHUNK_MASK], throughout = rock;
    while (--cell.y >= 0)
        throughout &= grid_layer(grid, cell)->solid[cell.z & CHUNK_MASK];
    return rock & ~throughout;
}

// The caves under the rock show faintly through it.
static void draw_hollows(const Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Cells parts = cells_overlap(cells_in_view(editor), grid->bounds);
    parts.min.x >>= CHUNK_BITS;
    parts.max.x >>= CHUNK_BITS;
    BOX_EACH (part, parts) {
        Int3 origin = int3(part.x * CHUNK_SIDE, part.y, part.z);
        for (uint64_t bits = hollows_under(grid, origin); bits;) {
            int first = __builtin_ctzll(bits), end = first + __builtin_ctzll(~(bits >> first));
            bits &= UINT64_MAX << end;
            Cells run = {int3_add(origin, int3(first, 0, 0)),
                         int3_add(origin, int3(end - 1, 0, 0))};
            ink_face(editor, box_of_cells(run), FACE_TOP, 0, (Pixel){150, 180, 230, 46});
        }
    }
}

static void draw_wall_paint(const Editor *editor) {
    const Grid *grid = editor->sketch->map->grid;
    Cells cells = cells_overlap(cells_in_view(editor), grid->bounds);
    BOX_EACH (cell, cells) {
        for (Face face = 0; grid_solid(grid, cell) && face < FACE_COUNT; face++) {
            CellValue sprite = grid_get(grid, PLANE_SPRITE + face, cell);
            if (sprite && face_axis(face) != AXIS_Y)
                veil_paint(editor, (Dab){cell, face}, sprite, (Pixel){255, 255, 255, 255});
        }
    }
}

// Lays the front of something that hangs on a wall on its back, at the foot of that wall.
static void draw_badge(const Editor *editor, const Look *look, const Place *place) {
    double width = look->size.x, height = look->size.y,
           zoom = BADGE_SIDE / MAX(MAX(width, height), 0.01);
    Vec3 middle = vec3_add(place->position, vec3_scale(yaw_direction(place->yaw), -0.4));
    middle.y = editor->vantage.level + 3;
    Picture picture = {vec3_sub(middle, vec3(width * zoom / 2, 0, height * zoom / 2)),
                       vec3(width * zoom, 0, 0),
                       vec3(0, 0, height * zoom),
                       figures_cell(editor->content, look->sprite, 0),
                       {(float)(1 - width) / 2 * SPRITE_SIDE, (float)(1 - height) * SPRITE_SIDE,
                        (float)width * SPRITE_SIDE, (float)height * SPRITE_SIDE},
                       look->tint,
                       .glow = 1};
    figures_veil(scene_of(editor), editor->view->lights, picture, 1);
}

// From above, doors and what hangs on walls are marked too, since they are seen edge on.
static void draw_markers(const Editor *editor) {
    const Sim *sim = editor->mirror->sim;
    Cells cells = cells_in_view(editor);
    SpaceSearch search =
        space_within(&sim->space, cells_overlap(cells, sketch_cells(editor->sketch)));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (!entity.slot || !cells_contain(cells, sim_cell(sim, entity)))
            continue;
        Category category = editor->mirror->categories[entity.slot->archetype];
        if (category == CATEGORY_DOORS && !editor->vantage.flying)
            ink_box(editor, box_grow(target_box(editor->mirror, entity), 0.04), 0,
                    faded(COLOR_DOOR, other->solid ? 220 : 70));
        const Place *place = place_of(sim->entities, entity);
        const Look *look = look_of(sim->entities, entity);
        if (!editor->vantage.flying && category != CATEGORY_DOORS && look_hangs(look))
            draw_badge(editor, look, place);
        if (category != CATEGORY_MARKERS && category != CATEGORY_NOTES)
            continue;
        const Trigger *trigger = trigger_of(sim->entities, entity);
        bool spawns = map_is_spawn_point(editor->content, entity.slot->archetype);
        Pixel color = trigger ? COLOR_LINK : spawns ? COLOR_SPAWN : COLOR_DIM;
        ink_box(editor, target_box(editor->mirror, entity), 0,
                faded(color, trigger || spawns ? 140 : 60));
        if (trigger)
            ink_box(editor, trigger_box(trigger, place), 0, faded(color, 60));
        if (spawns && !editor->vantage.flying)
            ink_line(editor, place->position,
                     vec3_add(place->position, vec3_scale(yaw_direction(place->yaw), 0.45)), 3,
                     color);
    }
}

static void outline_thing(const Editor *editor, ThingId thing, float width, Pixel color) {
    EntityRef entity = mirror_entity(editor->mirror, thing);
    if (entity.slot)
        ink_outline(
            editor,
            box_grow(target_box(editor->mirror, entity), editor->vantage.flying ? 0.02 : 0.12),
            width, color);
}

static void draw_selection(const Editor *editor) {
    const Selection *selection = &editor->selection;
    if (selection->boxed) {
        ink_box(editor, box_of_cells(selection->box), 0, faded(COLOR_SELECTED, 22));
        ink_measured(editor, selection->box, COLOR_SELECTED);
    }
    for (size_t i = 0; !selection->boxed && i < MIN(selection->things.count, OUTLINE_LIMIT); i++)
        outline_thing(editor, selection->things.items[i], 2, COLOR_SELECTED);
    if (editor->showing.links && selection->things.count == 1)
        ink_links(editor, selection->things.items[0]);
}

static void veil_thing(const Editor *editor, const Placement *placed) {
    Scene *scene = scene_of(editor);
    Look look;
    if (!thing_component(editor->content, placed, &look_fields, &look))
        return;
    size_t first = scene->figures.count;
    look.glow = 1;
    figures_add(scene, editor->view->lights,
                &(Subject){.look = &look,
                           .pose = {.position = cell_foot(placed->cell), .yaw = placed->yaw}});
    for (size_t i = first; i < scene->figures.count; i++) {
        scene->figures.items[i].opacity = (uint8_t)(255 * GHOST_OPACITY);
        VEC_PUSH(&scene->veils, scene->figures.items[i]);
    }
    scene->figures.count = first;
}

static void veil_dab(const Editor *editor, const Brush *brush, Dab dab) {
    const Content *content = editor->content;
    Pixel ghost = brush->erases ? faded(COLOR_ERASE, 110)
                                : (Pixel){255, 255, 255, (uint8_t)(255 * GHOST_OPACITY)};
    NameId name = brush->erases ? 0 : brush->name;
    if (brush->kind == BRUSH_PAINT)
        veil_paint(editor, dab, name, name ? faded(ghost, 230) : ghost);
    else if (brush->kind == BRUSH_PANE)
        veil_paint(editor, dab, name ? content->blocks[name].sprite : 0, ghost);
    else if (brush->kind == BRUSH_THING && name)
        veil_thing(editor, &(Placement){name, dab.cell, brush->yaw, NULL});
    else if (brush->kind == BRUSH_BLOCK && name)
        ink_box(editor, cell_box(dab.cell), content->blocks[name].sprite, ghost);
    else
        ink_box(editor, cell_box(dab.cell), 0, name ? faded(COLOR_ACCENT, 90) : ghost);
}

static void draw_brush(Editor *editor, const Stroke *stroke) {
    const Brush *brush = &stroke->brush;
    Pixel color = brush->erases ? COLOR_ERASE : COLOR_ACCENT;
    Cells cells = tools_cells(editor, stroke);
    bool has_face = brush->kind == BRUSH_PAINT || brush->kind == BRUSH_PANE;
    if (stroke->active && editor->tool == TOOL_LINE) {
        tools_trace(editor, stroke);
        for (size_t i = 0; i < MIN(editor->dabs.count, GHOST_LIMIT); i++)
            veil_dab(editor, brush, editor->dabs.items[i]);
        ink_measured(editor, cells, faded(color, 150));
        return;
    }
    if (stroke->active && editor->tool != TOOL_PLACE) {
        if (editor->tool == TOOL_ROOM || cells_volume(cells) > GHOST_LIMIT)
            ink_box(editor, box_of_cells(cells), 0, faded(color, 60));
        else
            BOX_EACH (cell, cells)
                veil_dab(editor, brush, (Dab){cell, stroke->first.face});
        ink_measured(editor, cells, color);
        return;
    }
    Dab dab = stroke->last;
    veil_dab(editor, brush, dab);
    ink_outline(editor, has_face ? face_box(editor, dab) : cell_box(dab.cell), 2, color);
    if (brush->kind == BRUSH_THING && !brush->erases)
        ink_line(editor, cell_foot(dab.cell),
                 vec3_add(cell_foot(dab.cell), vec3_scale(yaw_direction(brush->yaw), 0.7)), 2,
                 color);
}

// Its plan, as it would be seen from above.
static void draw_floating(const Editor *editor) {
    const Map *clip = editor->floating;
    Int3 origin = tools_landing(editor);
    Cells plan = {.max = int3(clip->size.x - 1, 0, clip->size.z - 1)};
    if (cells_volume(plan) <= COLUMN_LIMIT) {
        BOX_EACH (floor, plan) {
            Int3 cell = floor;
            cell.y += grid_get(clip->grid, PLANE_BLOCK, int3_step(cell, FACE_TOP)) != 0;
            const Block *block = grid_block(clip->grid, grid_get(clip->grid, PLANE_BLOCK, cell));
            NameId paint = grid_get(clip->grid, PLANE_SPRITE + FACE_TOP, cell),
                   sprite = paint        ? paint
                            : block->top ? block->top
                                         : block->sprite;
            Box box = cell_box(int3_add(cell, origin));
            box.max.y = editor->vantage.flying ? box.max.y : editor->vantage.level + 2;
            if (sprite)
                ink_face(editor, box, FACE_TOP, sprite,
                         cell.y ? (Pixel){70, 90, 140, 220} : (Pixel){255, 255, 255, 190});
        }
    }
    for (size_t i = 0; i < MIN(clip->placements.count, GHOST_LIMIT); i++) {
        Placement placed = clip->placements.items[i];
        placed.cell = int3_add(placed.cell, origin);
        placed.cell.y += editor->vantage.flying ? 0 : 2;
        veil_thing(editor, &placed);
    }
    ink_measured(editor, clip_cells(clip, origin), COLOR_ACCENT);
}

static void draw_cursor(Editor *editor) {
    Stroke stroke = tools_stroke(editor);
    EditorTool tool = editor->tool;
    ThingId thing = editor->target.thing;
    bool points = tool == TOOL_SELECT || tool == TOOL_PICK || tool == TOOL_LINK ||
                  (thing && !stroke.active && stroke.brush.kind <= BRUSH_THING &&
                   (tool == TOOL_ERASE || tool == TOOL_REPLACE));
    if (stroke.active && stroke.moves) {
        Cells cells = selection_cells(&editor->selection, editor->sketch);
        Int3 by = int3_sub(stroke.last.cell, stroke.first.cell);
        ink_measured(editor, (Cells){int3_add(cells.min, by), int3_add(cells.max, by)},
                     COLOR_ACCENT);
    } else if (stroke.active && tool == TOOL_SELECT) {
        ink_measured(editor, tools_cells(editor, &stroke), COLOR_SELECTED);
    } else if (!points) {
        draw_brush(editor, &stroke);
    } else if (thing) {
        outline_thing(editor, thing, 2, tool == TOOL_ERASE ? COLOR_ERASE : COLOR_ACCENT);
        if (editor->showing.links)
            ink_links(editor, thing);
    } else {
        ink_outline(editor, box_of_face(editor->target.block, editor->target.face), 1,
                    faded(COLOR_TEXT, 150));
    }
    EntityRef linking = mirror_entity(editor->mirror, editor->linking);
    if (linking.slot) {
        ink_links(editor, editor->linking);
        ink_line(editor, ink_middle(editor, linking), editor->target.point, 2, COLOR_TEXT);
    }
}

static void draw_flaw(const Editor *editor) {
    size_t visited = editor->sidebar.visited_flaw;
    if (editor->sidebar.tab != TAB_CHECKS || !visited || visited > editor->clerk.flaws.count)
        return;
    const Flaw *flaw = &editor->clerk.flaws.items[visited - 1];
    ink_outline(editor, box_grow(cell_box(flaw->cell), 0.1), 3, COLOR_ERASE);
    ink_caption(editor,
                vec3_add(cell_foot(flaw->cell), vec3(0, 1.3, editor->vantage.flying ? 0 : -1.2)),
                flaw->text, COLOR_WARNING);
}

void cursors_draw(Editor *editor) {
    BrushKind kind = editor->brush.kind;
    if (!editor->vantage.flying)
        draw_walls(editor);
    if (!editor->vantage.flying && editor->showing.walls && editor_is_deep(editor)) {
        draw_depths(editor);
        draw_hollows(editor);
    }
    if (editor->showing.grid)
        draw_grid(editor);
    if (editor->showing.areas || kind == BRUSH_AREA)
        draw_areas(editor);
    if (kind == BRUSH_CONDUIT)
        draw_conduits(editor);
    if (kind == BRUSH_PAINT && !editor->vantage.flying && is_detailed(editor))
        draw_wall_paint(editor);
    if (is_detailed(editor))
        draw_markers(editor);
    landmarks_draw(editor);
    draw_selection(editor);
    draw_flaw(editor);
    if (!editor->stroke.active && !(editor->pointing && editor->target.valid))
        return;
    if (editor->floating)
        draw_floating(editor);
    else if (editor->tool >= TOOL_CARVE)
        cave_tools_draw(editor);
    else
        draw_cursor(editor);
}
