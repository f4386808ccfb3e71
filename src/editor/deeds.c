#include "editor/deeds.h"

#include "editor/cave_tools.h"
#include "editor/dialogs.h"
#include "editor/panels.h"
#include "editor/papers.h"
#include "editor/playtest.h"
#include "editor/preview.h"
#include "editor/tools.h"

#include <stdio.h>

static void tell_step(Editor *editor, const char *label, const char *verb) {
    if (label)
        editor_say(editor, "%s: %s", verb, label);
    else
        editor_say(editor, "%s: there is nothing left", verb);
    editor->selection.boxed = false; // what was in it may be somewhere else now
}

static void undo(Editor *editor) {
    tell_step(editor, sketch_undo(editor->sketch), "Undo");
}

static void redo(Editor *editor) {
    tell_step(editor, sketch_redo(editor->sketch), "Redo");
}

static void delete_selection(Editor *editor) {
    selection_delete(&editor->selection, editor->sketch);
    sketch_commit(editor->sketch, "Delete");
}

static void copy(Editor *editor) {
    papers_copy(editor);
}

static void cut(Editor *editor) {
    if (papers_copy(editor))
        delete_selection(editor);
}

static void select_all(Editor *editor) {
    tools_choose(editor, TOOL_SELECT);
    selection_box(&editor->selection, editor->sketch, sketch_cells(editor->sketch));
}

static void move(Editor *editor, Turn turn, Int3 by, const char *label) {
    Error error;
    if (!selection_move(&editor->selection, editor->sketch, turn, by, &error))
        editor_warn(editor, error.message);
    sketch_commit(editor->sketch, label);
}

// The clip that floats, or else the selection, or else the brush.
static void turn_by(Editor *editor, Turn turn, const char *label) {
    double yaw = editor->brush.yaw;
    if (editor->floating)
        editor->floating = clip_turn(editor->floating, turn);
    else if (editor->tool == TOOL_SELECT)
        move(editor, turn, int3(0, 0, 0), label);
    else if (editor->tool == TOOL_CURRENT)
        editor->cave.yaw = (editor->cave.yaw + (turn == TURN_MIRROR ? 180 : 90)) % 360;
    else
        editor->brush.yaw = yaw_normal(turn == TURN_MIRROR ? 360 - yaw : yaw + 90);
}

static void turn(Editor *editor) {
    turn_by(editor, TURN_CLOCKWISE, "Turn");
}

static void mirror(Editor *editor) {
    turn_by(editor, TURN_MIRROR, "Mirror");
}

static void type_in(Editor *editor, TextField *field) {
    editor->showing.panels = editor->skips_text = true;
    editor->typing = field;
    text_field_press(field, (KeyPress){.name = KEY_SELECT_ALL});
}

static void search(Editor *editor) {
    type_in(editor, editor->palette.search);
}

static void find(Editor *editor) {
    editor->sidebar.tab = TAB_FIND;
    type_in(editor, editor->sidebar.query);
}

static void next_flaw(Editor *editor) {
    const Flaws *flaws = &editor->clerk.flaws;
    editor->sidebar.tab = TAB_CHECKS;
    for (size_t i = 0; i < flaws->count; i++) {
        size_t index = (editor->sidebar.visited_flaw + i) % flaws->count;
        if (!(editor->sidebar.muted_flaws >> flaws->items[index].kind & 1)) {
            sidebar_visit_flaw(editor, index);
            return;
        }
    }
}

// Flying starts where the pointer is, and looking down starts over where it ended.
static void switch_view(Editor *editor) {
    Vantage *vantage = &editor->vantage;
    vantage->flying = !vantage->flying;
    vantage->gliding = false;
    if (!vantage->flying) {
        Int3 cell = vec3_cell(vantage->eye);
        const Grid *grid = editor->sketch->map->grid;
        if (editor_is_deep(editor))
            vantage->level = CLAMP(cell.y, 0, editor->sketch->map->size.y - 1);
        else if (cell.y < editor->sketch->map->size.y) // on whichever deck it has flown to
            vantage->level = MAX(target_floor(&(Target){.front = cell}, grid).y, 0);
        return;
    }
    vantage->eye = editor->pointing ? editor->target.point : vantage->eye;
    vantage->eye.y = vantage->level + 0.9;
    vantage->pitch = -12;
    while (!editor_is_deep(editor) &&
           grid_solid(editor->sketch->map->grid, vec3_cell(vantage->eye)))
        vantage->eye.y++;
}

static void go_higher(Editor *editor) {
    editor->vantage.level = MIN(editor->vantage.level + 1, MAP_SIDE_LIMIT - 1);
}

static void go_lower(Editor *editor) {
    editor->vantage.level = MAX(editor->vantage.level - 1, 0);
}

static void frame(Editor *editor) {
    Cells cells = selection_cells(&editor->selection, editor->sketch);
    vantage_frame(&editor->vantage, cells_empty(cells) ? sketch_cells(editor->sketch) : cells,
                  MIN(editor->viewport.width, editor->viewport.height) /
                      editor->display->ui.screen.height);
}

static void shrink_ball(Editor *editor) {
    editor->cave.radius = MAX(editor->cave.radius - 1, 1);
}

static void grow_ball(Editor *editor) {
    editor->cave.radius = MIN(editor->cave.radius + 1, CAVE_RADIUS_LIMIT);
}

static void toggle_panels(Editor *editor) {
    editor->showing.panels = !editor->showing.panels;
}

static void back_out(Editor *editor) {
    if (editor->floating || editor->linking || editor->stroke.active)
        tools_choose(editor, editor->tool);
    else if (editor->selection.boxed || editor->selection.things.count)
        selection_clear(&editor->selection);
    else
        tools_choose(editor, TOOL_SELECT);
}

static void leave(Editor *editor) {
    editor->quitting = papers_let_go(editor);
}

void deeds_close(Editor *editor) {
    tools_cancel(editor);
    leave(editor);
    editor->closed = editor->quitting;
}

static void print_key(const DeedLook *deed, char *text, size_t size) {
    snprintf(text, size, "%s%s%s", deed->control ? "Ctrl+" : "", deed->shift ? "Shift+" : "",
             button_names[deed->key]);
}

static void show_help(Editor *editor) {
    static const char *const others[][2] = {
        {"W A S D", "Move; faster with Shift"},
        {"Q, E", "Down and up"},
        {"Right drag", "Slide the map, or look around"},
        {"Wheel", "Zoom, or fly forwards"},
        {"1 to 0", "The tools for rooms"},
        {"C H G T X", "Carve, heap, smooth, coat and scatter"},
        {"U, P", "Currents and paths"},
        {"Alt+click", "Pick what is there"},
        {"Arrows", "Move the selection; with Shift, up and down"}};
    enum { LINES = COUNT_OF(others) + DEED_COUNT, ROWS = (LINES + 1) / 2 };
    for (bool open = true; open; dialog_end(editor)) {
        Rect room = dialog_begin(editor, "Keys", 940, 580);
        open = dialog_buttons(editor, &room, ANSWERS("Close")) < 0;
        for (int i = 0; i < LINES; i++) {
            int deed = i - (int)COUNT_OF(others), row = i % ROWS;
            Rect line =
                panel_part((Rect){room.x, room.y + 21 * (float)row, room.width, 21}, i / ROWS, 2);
            char key[48];
            if (deed >= 0)
                print_key(&deeds[deed], key, sizeof key);
            panel_text(editor, cut_left(&line, 96, 0), COLOR_ACCENT, "%s",
                       deed < 0 ? others[i][0] : key);
            panel_text(editor, line, COLOR_TEXT, "%s", deed < 0 ? others[i][1] : deeds[deed].help);
        }
    }
}

const DeedLook deeds[DEED_COUNT] = {
    [DEED_NEW] = {"New", "Start an empty map, or a block of rock", papers_new, BUTTON_N,
                  .control = true},
    [DEED_OPEN] = {"Open", "Open or import a map; or drop one on the window", papers_browse,
                   BUTTON_O, .control = true},
    [DEED_SAVE] = {"Save", "Save the map", papers_save, BUTTON_S, .control = true},
    [DEED_SAVE_AS] = {"Save as", "Save it under another name", papers_save_as, BUTTON_S,
                      .control = true, .shift = true},
    [DEED_UNDO] = {"↶ Undo", "Undo", undo, BUTTON_Z, .control = true, .repeats = true},
    [DEED_REDO] = {"↷ Redo", "Redo", redo, BUTTON_Y, .control = true, .repeats = true},
    [DEED_CUT] = {"Cut", "Cut the selection", cut, BUTTON_X, .control = true},
    [DEED_COPY] = {"Copy", "Copy the selection, for this map or another", copy, BUTTON_C,
                   .control = true},
    [DEED_PASTE] = {"Paste", "Paste", papers_paste, BUTTON_V, .control = true},
    [DEED_SELECT_ALL] = {"All", "Select the whole map", select_all, BUTTON_A, .control = true},
    [DEED_DELETE] = {"Delete", "Delete the selection", delete_selection, .key = BUTTON_DELETE},
    [DEED_TURN] = {"Turn", "Turn the selection, the paste or the brush", turn, .key = BUTTON_R},
    [DEED_MIRROR] = {"Mirror", "Mirror it, east for west", mirror, .key = BUTTON_M},
    [DEED_PREFAB] = {"Prefab", "Keep the selection as a prefab", papers_keep_prefab, BUTTON_P,
                     .control = true},
    [DEED_SEARCH] = {"Search", "Search the palette; Enter takes the first", search,
                     .key = BUTTON_SLASH},
    [DEED_FIND] = {"Find", "Find and replace things", find, BUTTON_F, .control = true},
    [DEED_NEXT_FLAW] = {"Next", "Go to the next thing that the checks found", next_flaw,
                        .key = BUTTON_F8},
    [DEED_SMALLER] = {"Smaller", "Make the brush's ball smaller", shrink_ball, BUTTON_LEFTBRACKET,
                      .repeats = true},
    [DEED_LARGER] = {"Larger", "Make it larger", grow_ball, BUTTON_RIGHTBRACKET, .repeats = true},
    [DEED_CAMERA_POINT] = {"Camera", "Add a point of the path where you look from",
                           cave_tools_add_camera, .key = BUTTON_K},
    [DEED_PREVIEW] = {"▶ Fly it", "Fly along the path", preview_line, .key = BUTTON_L},
    [DEED_VIEW] = {"Fly", "Fly freely, or look straight down", switch_view, .key = BUTTON_TAB},
    [DEED_HIGHER] = {"Up", "Work one level higher", go_higher, BUTTON_PAGEUP, .repeats = true},
    [DEED_LOWER] = {"Down", "Work one level lower", go_lower, BUTTON_PAGEDOWN, .repeats = true},
    [DEED_FRAME] = {"Fit", "Show all of the selection, or of the map", frame, .key = BUTTON_HOME},
    [DEED_PANELS] = {"Panels", "Hide or show the side panels", toggle_panels, .key = BUTTON_F2},
    [DEED_PLAY] = {"▶ Play", "Play from the cursor; the same key returns", playtest_run,
                   .key = PLAYTEST_KEY},
    [DEED_PACKS] = {"Packs", "Edit blocks, archetypes, recipes and machines", playtest_open_studio,
                    .key = STUDIO_KEY},
    [DEED_HELP] = {"Help", "List the keys", show_help, .key = BUTTON_F1},
    [DEED_BACK_OUT] = {"Back", "Let go, deselect, or take the select tool", back_out,
                       .key = BUTTON_ESCAPE},
    [DEED_LEAVE] = {"Leave", "Leave the editor", leave, BUTTON_Q, .control = true},
};

// The arrows go by how the map is seen.
static void nudge(Editor *editor, KeyPress key) {
    static const double yaws[KEY_COUNT] = {[KEY_RIGHT] = 90, [KEY_DOWN] = 180, [KEY_LEFT] = 270};
    Face face = yaw_face(yaws[key.name] + (editor->vantage.flying ? editor->vantage.yaw : 0));
    if (key.shift && key.name >= KEY_UP)
        face = key.name == KEY_UP ? FACE_TOP : FACE_BOTTOM;
    move(editor, TURN_NONE, int3_step(int3(0, 0, 0), face), "Move");
}

Deed deeds_take_key(Editor *editor, const InputEvent *event) {
    KeyPress key = event->key;
    Button button = event->button;
    if (event->kind == INPUT_TEXT && key.control)
        button = BUTTON_V;
    else if (event->kind != INPUT_PRESS)
        return NULL;
    if (editor->stroke.active)
        return button == BUTTON_ESCAPE ? back_out : NULL;
    // Undoing goes by what is printed on the key, and not by where that is.
    if (key.name == KEY_UNDO)
        return key.shift ? redo : undo;
    if (key.name >= KEY_LEFT && key.name <= KEY_DOWN)
        nudge(editor, key);
    if (!editor->vantage.flying && !key.control && (button == BUTTON_E || button == BUTTON_Q))
        return button == BUTTON_E ? go_higher : go_lower;
    for (EditorTool tool = 0; tool < TOOL_COUNT; tool++)
        if (button == tool_looks[tool].key && !key.control)
            tools_choose(editor, tool);

    for (const DeedLook *deed = deeds; deed < deeds + DEED_COUNT; deed++)
        if (deed->key == button && deed->control == key.control &&
            (deed->shift == key.shift || !key.control) && (deed->repeats || !event->repeated))
            return deed->run;
    return NULL;
}

void deed_button(Editor *editor, Rect rect, DeedName deed, bool lit) {
    const Sketch *sketch = editor->sketch;
    char key[48], help[160];
    print_key(&deeds[deed], key, sizeof key);
    snprintf(help, sizeof help, "%s  (%s)", deeds[deed].help, key);
    bool disabled = (deed == DEED_UNDO && !sketch->done) ||
                    (deed == DEED_REDO && sketch->done + 1 == sketch->steps.count) ||
                    ((deed == DEED_CUT || deed == DEED_COPY) && !editor->selection.boxed &&
                     !editor->selection.things.count);
    if (!panel_button(editor, rect,
                      (SmallLook){deeds[deed].label, help, lit, .disabled = disabled}))
        return;
    if (deed == DEED_TURN || deed == DEED_MIRROR) // those buttons are the selection's
        tools_choose(editor, TOOL_SELECT);
    editor->pending = deeds[deed].run;
}
