#include "editor/editor.h"

#include "base/os.h"
#include "editor/cave_tools.h"
#include "editor/cursors.h"
#include "editor/deeds.h"
#include "editor/panels.h"
#include "editor/papers.h"
#include "editor/things.h"
#include "editor/tools.h"
#include "server/host.h"
#include "sim/players.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 2.5
#define FIRST_SPAN 36.0
#define FIRST_SHARE 0.8 // of the window's height, that a small map is shown in
#define FIRST_CAVE_SHARE 0.7
// With no input for this long, it draws only that often, and looks for input in between.
#define RESTING_SECONDS 0.5
#define RESTING_FRAME_SECONDS 0.25
#define NAP_SECONDS 0.005
#define LONGEST_STEP_SECONDS 0.1
#define CAVE_HASTE 1.6
#define WORKING_LIGHT 0.55
enum { SEARCH_LENGTH_LIMIT = 200, ROOM_HEIGHT = 4 };

static void drop_world(Editor *editor) {
    view_destroy(editor->view);
    mirror_destroy(editor->mirror);
    clerk_free(&editor->clerk);
    editor_float(editor, NULL);
    editor->view = NULL;
    editor->mirror = NULL;
    editor->target = (Target){0};
    editor->linking = editor->sidebar.inspected = 0;
    editor->sidebar.found_version = UINT64_MAX;
    editor->sidebar.mission.version = 0;
    palette_refresh(&editor->palette);
}

static void choose_usual_brushes(Editor *editor) {
    static const struct {
        NameKind kind;
        const char *name;
    } usual[] = {[BRUSH_BLOCK] = {KIND_BLOCK, "hull"},
                 [BRUSH_THING] = {KIND_ARCHETYPE, "airlock"},
                 [BRUSH_PAINT] = {KIND_SPRITE, "sprites/floors/hall"},
                 [BRUSH_PANE] = {KIND_BLOCK, "glass"},
                 [BRUSH_CONDUIT] = {KIND_CONDUIT, "cable"}};
    memset(editor->chosen, 0, sizeof editor->chosen);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        names_find(&editor->content->names[usual[i].kind], slice_of(usual[i].name),
                   &editor->chosen[i]);
    EditorTool tool = editor->tool;
    editor_choose(editor, BRUSH_BLOCK, editor->chosen[BRUSH_BLOCK], NULL);
    editor->tool = tool;
}

// A cave is seen whole, at the height of its spawn point or else half way up.
static void survey_cave(Editor *editor) {
    const Map *map = editor->sketch->map;
    Int3 middle = int3_shift(map->size, 1);
    ThingId spawn = things_first_spawn_point(editor->sketch);
    vantage_frame(&editor->vantage, sketch_cells(editor->sketch), FIRST_CAVE_SHARE);
    editor->vantage.level = spawn ? sketch_thing(editor->sketch, spawn)->cell.y : middle.y;
    CellValue rock = grid_get(map->grid, PLANE_BLOCK, int3(0, 0, 0));
    if (rock)
        editor_choose(editor, BRUSH_BLOCK, rock, NULL);
    tools_choose(editor, spawn ? TOOL_SELECT : TOOL_CARVE);
}

void editor_adopt(Editor *editor, Map *map) {
    drop_world(editor);
    sketch_destroy(editor->sketch);
    selection_clear(&editor->selection);
    bool empty = cells_empty(map->grid->bounds);
    Vec3 middle = vec3_scale(vec3_of(map->size), 0.5);
    editor->sketch = sketch_create(map);
    editor->mirror = mirror_create(editor->sketch, 1U << CATEGORY_NOTES);
    editor->vantage = (Vantage){.eye = middle, .span = FIRST_SPAN, .level = 1};
    Int3 extent = empty ? map->size : int3_sub(map->grid->bounds.max, map->grid->bounds.min);
    if (!empty && MAX(extent.x, extent.z) < FIRST_SPAN)
        vantage_frame(&editor->vantage, map->grid->bounds, FIRST_SHARE);
    else if (!empty)
        editor->vantage.eye = players_spawn_place(editor->mirror->sim).position;
    editor->tool = empty ? TOOL_ROOM : TOOL_SELECT;
    editor->stroke.active = false;
    editor->cave.line = (Text){0};
    choose_usual_brushes(editor);
    editor->cave_kit = !empty && editor_is_deep(editor);
    if (editor->cave_kit)
        survey_cave(editor);
}

Editor *editor_create(Display *display, const Strings *packs, const char *player, Error *error) {
    Content *content = host_load_content(packs, error);
    if (!content)
        return NULL;
    Editor *editor = NEW(Editor);
    editor->display = display;
    editor->content = content;
    editor->player = player;
    VEC_EACH (pack, packs)
        VEC_PUSH(&editor->packs, string_copy(*pack));
    editor->showing =
        (Showing){.grid = true, .walls = true, .links = true, .conduits = true, .panels = true};
    editor->cave = cave_tools_usual();
    editor->box_height = 1;
    editor->room_height = ROOM_HEIGHT;
    editor->palette.search = text_field_create(SEARCH_LENGTH_LIMIT);
    editor->sidebar.query = text_field_create(SEARCH_LENGTH_LIMIT);
    editor->sidebar.form = form_create();
    editor->started = editor->last_frame = editor->last_stir = os_seconds();
    display_use(display, content);
    editor_adopt(editor, map_create(content, int3(1, 1, 1), error));
    return editor;
}

void editor_destroy(Editor *editor) {
    if (!editor)
        return;
    tools_cancel(editor);
    papers_close(editor);
    drop_world(editor);
    sketch_destroy(editor->sketch);
    display_use(editor->display, NULL);
    content_destroy(editor->content);
    json_object_put(editor->brush.overrides);
    palette_free(&editor->palette);
    sidebar_free(&editor->sidebar);
    strings_free(&editor->packs);
    strings_free(&editor->dropped);
    VEC_FREE(&editor->selection.things);
    VEC_FREE(&editor->dabs);
    free(editor);
}

bool editor_reload(Editor *editor, Error *error) {
    Content *content = host_load_content(&editor->packs, error), *unused = content;
    if (!content)
        return false;
    uint32_t hidden = editor->mirror->hidden;
    drop_world(editor);
    bool ok = sketch_transplant(editor->sketch, content, error);
    if (ok) {
        unused = editor->content;
        editor->content = content;
        display_use(editor->display, content);
    }
    content_destroy(unused);
    editor->mirror = mirror_create(editor->sketch, hidden);
    choose_usual_brushes(editor);
    return ok;
}

void editor_choose(Editor *editor, BrushKind kind, NameId name, Json *overrides) {
    json_object_get(overrides);
    json_object_put(editor->brush.overrides);
    editor->brush = (Brush){kind, name, editor->brush.yaw, .overrides = overrides};
    editor->chosen[kind] = name;
    if (editor->palette.shelf != (int)kind && !editor->palette.searched.count) {
        editor->palette.shelf = (int)kind;
        palette_refresh(&editor->palette);
    }
    // Nobody wants a room of airlocks because they drew one of hull a moment ago.
    EditorTool tool = editor->tool;
    bool keeps =
        kind == BRUSH_THING ? tool == TOOL_REPLACE : tool > TOOL_SELECT && tool < TOOL_PICK;
    keeps |= cave_tools_take(tool, kind);
    tools_choose(editor, keeps ? tool : TOOL_PLACE);
}

void editor_float(Editor *editor, Map *clip) {
    map_destroy(editor->floating);
    editor->floating = clip;
}

void editor_say(Editor *editor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(editor->notice.bytes, sizeof editor->notice.bytes, format, arguments);
    va_end(arguments);
    editor->notice_warns = false;
    editor->notice_until = os_seconds() + NOTICE_SECONDS;
}

void editor_warn(Editor *editor, const char *text) {
    editor_say(editor, "%s", text);
    editor->notice_warns = true;
    editor->notice_until += NOTICE_SECONDS;
}

// From above, what is under the side panels is out of range.
static Camera camera_of(const Editor *editor) {
    Camera camera = vantage_camera(&editor->vantage, editor->display);
    Rect screen = editor->display->ui.screen, seen = editor->viewport;
    if (camera.span != 0 && seen.width > 0 && !editor->in_dialog) {
        double across = MAX(screen.width / 2 - seen.x, seen.x + seen.width - screen.width / 2);
        camera.range = (int32_t)(camera.span * MAX(across / screen.height, 0.5)) + 2;
    }
    if (camera.span != 0 && editor_is_deep(editor)) // down to the deepest floor
        camera.range = MAX(camera.range, editor->vantage.level + 2);
    return camera;
}

// The kind of world can be changed, and that can be undone.
static void follow_world(Editor *editor) {
    if (editor->mirror->sim->state.kind == map_kind(editor->sketch->map))
        return;
    uint32_t hidden = editor->mirror->hidden;
    drop_world(editor);
    editor->mirror = mirror_create(editor->sketch, hidden);
}

void editor_begin(Editor *editor) {
    follow_world(editor);
    int32_t cut = editor->vantage.flying ? INT32_MAX : editor->vantage.level + 1;
    if (editor->sketch->stale.count)
        selection_refresh(&editor->selection, editor->sketch);
    Camera camera = camera_of(editor);
    mirror_update(editor->mirror, editor->sketch,
                  cells_around(vec3_cell(camera.eye), camera.range + 2 * LOOK_OFFSET_LIMIT));
    if (!editor->view || editor->view->cut != cut) {
        view_destroy(editor->view);
        editor->view = view_create(editor->mirror->sim, cut);
        editor->pipe_scale = editor->view->pipework.scale;
    }
    editor->mirror->kind.murk_range =
        editor->showing.game_light
            ? editor->content->worlds[editor->mirror->sim->state.kind].murk_range
            : 0;
    editor->view->pipework.scale = editor->showing.conduits ? editor->pipe_scale : 0;
    view_build(
        editor->view,
        &(Viewpoint){.camera = camera, .seconds = os_seconds() - editor->started, .calm = true});
    Scene *scene = &editor->view->scene;
    scene->ambient = vec3_mix(editor->mirror->sim->kind->ambient, vec3(1, 1, 1),
                              editor->showing.game_light ? 0 : WORKING_LIGHT);
    display_begin(editor->display);
}

static bool is_typing(const Editor *editor) {
    return editor->typing || (editor->showing.panels && editor->sidebar.tab == TAB_INSPECT &&
                              editor->selection.things.count && form_typing(editor->sidebar.form));
}

static Ray pointer_ray(const Editor *editor) {
    Camera camera = vantage_camera(&editor->vantage, editor->display);
    return camera_ray(&camera, editor->display->ui.across, editor->display->ui.down);
}

// Returns true if a frame must be drawn before the next event.
static bool take_event(Editor *editor, const InputEvent *event) {
    Ui *ui = &editor->display->ui;
    Button button = event->button;
    bool is_wheel = button == WHEEL_UP || button == WHEEL_DOWN;
    if (event->kind == INPUT_CLOSE) {
        editor->pending = deeds_close;
        return true;
    }
    if (is_wheel && editor->pointing) {
        vantage_zoom(&editor->vantage, pointer_ray(editor), button == WHEEL_UP ? 1 : -1);
        return false;
    }
    if (is_wheel || event->kind == INPUT_POINT || button_is_mouse(button))
        return ui_feed(ui, event);
    if (display_action(editor->display, event) == ACTION_FULLSCREEN && button >= BUTTON_F1)
        display_toggle_fullscreen(editor->display);
    editor->skips_text &= event->kind != INPUT_PRESS;
    if (event->kind == INPUT_PRESS && !event->repeated)
        editor->chord = event->key.control ? button : BUTTON_NONE;
    bool works_anywhere =
        (event->key.control && button == BUTTON_S) || (button >= BUTTON_F1 && button <= BUTTON_F12);
    if (is_typing(editor) && !works_anywhere) {
        bool pointing = ui->pointing, waits = !editor->skips_text && ui_feed(ui, event);
        ui->pointing = pointing;
        return waits;
    }
    editor->pending = deeds_take_key(editor, event);
    if (editor->pending)
        form_settle(editor->sidebar.form);
    return editor->pending != NULL;
}

static void pan(Editor *editor) {
    const Ui *ui = &editor->display->ui;
    if (editor->panning)
        vantage_drag(&editor->vantage, (ui->x - editor->last_pointer.x) / ui->screen.height,
                     (ui->y - editor->last_pointer.y) / ui->screen.height);
    editor->last_pointer = (Point){ui->x, ui->y};
    if (ui->pressed == MOUSE_RIGHT || ui->pressed == MOUSE_MIDDLE)
        editor->panning = editor->pointing;
    if (ui->released == MOUSE_RIGHT || ui->released == MOUSE_MIDDLE)
        editor->panning = false;
}

static void draw_notice(Editor *editor) {
    Rect room = editor->viewport;
    if (!editor->sketch->done && !editor->stroke.active &&
        cells_empty(editor->sketch->map->grid->bounds))
        ui_plate(&editor->display->ui, room.x + room.width / 2, room.y + 24,
                 "Drag out a room, or drop a map here. F1 lists the keys.",
                 (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    if (editor->vantage.flying &&
        grid_opaque(editor->sketch->map->grid, vec3_cell(editor->vantage.eye)))
        ui_plate(&editor->display->ui, room.x + room.width / 2, room.y + 24,
                 "Inside the rock, and seeing through it", (TextStyle){FONT_TEXT, COLOR_DIM, 0.5F});
    if (os_seconds() < editor->notice_until)
        ui_plate(&editor->display->ui, room.x + room.width / 2, room.y + room.height - 34,
                 editor->notice.bytes,
                 (TextStyle){FONT_TEXT, editor->notice_warns ? COLOR_WARNING : COLOR_TEXT, 0.5F});
}

void editor_draw(Editor *editor) {
    Ui *ui = &editor->display->ui;
    editor_begin(editor);
    if (!is_typing(editor) || editor->typing)
        ui->focus = SIZE_MAX;
    editor->pointing = ui_points_at(ui, editor->viewport) && !ui->gripped;
    if (editor->pointing || editor->stroke.active)
        editor->target = target_find(editor->mirror, &editor->vantage, pointer_ray(editor));
    cursors_draw(editor);
    Rect rest = ui->screen;
    toolbar_run(editor, &rest);
    status_bar_run(editor, &rest);
    if (editor->showing.panels) {
        sidebar_run(editor, &rest);
        palette_run(editor, &rest);
    }
    editor->viewport = rest;
    draw_notice(editor);
    panel_draw_tip(editor);
    pan(editor);
    tools_run(editor);
    display_present(editor->display, editor->view);
}

void editor_frame(Editor *editor) {
    Window *window = editor->display->window;
    double now = os_seconds();
    for (InputEvent event; window_poll(window, &event);) {
        editor->last_stir = now;
        if (take_event(editor, &event))
            break;
    }
    if (!editor->pending && !editor->stroke.active) {
        editor->dropped = window_take_dropped(window);
        editor->pending = editor->dropped.count ? papers_take_dropped : NULL;
    }
    bool steers = !is_typing(editor) && !window_holds(window, BUTTON_LCTRL) &&
                  !window_holds(window, BUTTON_RCTRL) && !window_holds(window, editor->chord);
    if (vantage_move(&editor->vantage, editor->display, steers,
                     MIN(now - editor->last_move, LONGEST_STEP_SECONDS) *
                         (editor->vantage.flying && editor_is_deep(editor) ? CAVE_HASTE : 1)) ||
        editor->mirror->behind.count)
        editor->last_stir = now;
    editor->last_move = now;
    papers_update(editor, now);
    if (now > editor->last_stir + RESTING_SECONDS &&
        now < editor->last_frame + RESTING_FRAME_SECONDS) {
        os_sleep(NAP_SECONDS);
        return;
    }
    editor->last_frame = now;
    editor_draw(editor);
    Deed deed = editor->pending;
    editor->pending = NULL;
    if (deed) {
        deed(editor);
        editor->last_stir = os_seconds();
    }
}
