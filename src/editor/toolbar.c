// The two rows of buttons at the top, and the status bar at the bottom.
#include "editor/deeds.h"
#include "editor/panels.h"
#include "editor/papers.h"
#include "editor/things.h"
#include "editor/tools.h"

#include <stdio.h>

#define GROUP_GAP 14.0F
#define LEAST_WIDTH_FOR_TITLES 1240.0F
enum { TALLEST = 64 };

static float width_of(Editor *editor, const char *label) {
    return canvas_text_width(editor->display->canvas, FONT_SMALL, slice_of(label)) + 22;
}

static void add_deed(Editor *editor, Rect *row, DeedName deed, float gap) {
    deed_button(editor, cut_left(row, width_of(editor, deeds[deed].label), gap), deed, false);
}

// Returns -1, 0 or 1.
static int run_stepper(Editor *editor, Rect *row, const char *title, int32_t value,
                       const char *help) {
    char label[32];
    snprintf(label, sizeof label, "%s %d", title, value);
    return panel_stepper(editor, cut_right(row, 68 + 2 * PANEL_ROW, GROUP_GAP), label, help);
}

static void run_files(Editor *editor, Rect row) {
    for (DeedName deed = DEED_NEW; deed <= DEED_PASTE; deed++)
        add_deed(editor, &row, deed,
                 deed == DEED_SAVE_AS || deed == DEED_REDO || deed == DEED_PASTE ? GROUP_GAP
                                                                                 : PANEL_GAP);
    deed_button(editor, cut_right(&row, 48, PANEL_GAP), DEED_HELP, false);
    deed_button(editor, cut_right(&row, 60, GROUP_GAP), DEED_PACKS, false);
    deed_button(editor, cut_right(&row, 76, GROUP_GAP), DEED_PLAY, true);
    panel_text(editor, row, editor_unsaved(editor) ? COLOR_WARNING : COLOR_DIM, "%s%s",
               papers_title(&editor->papers), editor_unsaved(editor) ? "  ● unsaved" : "");
}

static void run_tools(Editor *editor, Rect row) {
    Vantage *vantage = &editor->vantage;
    deed_button(editor, cut_right(&row, 48, GROUP_GAP), DEED_VIEW, vantage->flying);
    int step = run_stepper(editor, &row, "Level", vantage->level,
                           "The height that is worked on: 0 is the floor  (Page Up, Page Down)");
    editor->pending = step ? deeds[step > 0 ? DEED_HIGHER : DEED_LOWER].run : editor->pending;
    int32_t *height = editor->tool == TOOL_BOX ? &editor->box_height : &editor->room_height;
    if (editor->tool == TOOL_BOX || editor->tool == TOOL_ROOM || editor->tool == TOOL_SELECT) {
        *height += run_stepper(editor, &row, "Height", *height, "How many blocks high the box is");
        *height = CLAMP(*height, editor->tool == TOOL_BOX ? 1 : 3, TALLEST);
    }
    for (EditorTool tool = 0; tool < TOOL_COUNT; tool++) {
        const ToolLook *look = &tool_looks[tool];
        char label[32], help[160];
        if (!tools_in_kit(tool, editor->cave_kit))
            continue;
        if (editor->display->ui.screen.width < LEAST_WIDTH_FOR_TITLES)
            snprintf(label, sizeof label, "%s", look->icon);
        else
            snprintf(label, sizeof label, "%s %s", look->icon, look->title);
        snprintf(help, sizeof help, "%s  (%s)", look->help, button_names[look->key]);
        if (panel_button(editor, cut_left(&row, width_of(editor, label), PANEL_GAP),
                         (SmallLook){label, help, .lit = editor->tool == tool}))
            tools_choose(editor, tool);
    }
    const char *other = editor->cave_kit ? "Rooms…" : "Caves…";
    if (panel_button(editor, cut_left(&row, width_of(editor, other), 0),
                     (SmallLook){other, "Show the other tools", .bare = true}))
        tools_choose(editor, editor->cave_kit ? TOOL_ROOM : TOOL_CARVE);
}

void toolbar_run(Editor *editor, Rect *rest) {
    Rect room = panel_back(editor, cut_top(rest, 2 * PANEL_ROW + 3 * PANEL_GAP + 2, 0));
    run_files(editor, cut_top(&room, PANEL_ROW, PANEL_GAP));
    run_tools(editor, room);
    if (editor->cave_kit)
        cave_settings_run(editor,
                          panel_back(editor, cut_top(rest, PANEL_ROW + 2 * PANEL_GAP + 2, 0)));
}

void status_bar_run(Editor *editor, Rect *rest) {
    Rect room = panel_back(editor, cut_bottom(rest, 24, 0));
    const Target *target = &editor->target;
    const Grid *grid = editor->sketch->map->grid;
    Rect right = cut_right(&room, 400, GROUP_GAP);
    panel_text(editor, room, COLOR_DIM, "%s",
               editor->floating
                   ? "Click to put it down, with Shift for more. R turns, M mirrors, Esc lets go"
                   : tool_looks[editor->tool].help);
    if (!target->valid)
        return;
    Int3 cell = target->front;
    panel_text(editor, cut_right(&right, 90, PANEL_GAP), COLOR_TEXT, "%d  %d  %d", cell.x, cell.y,
               cell.z);
    panel_text(editor, cut_right(&right, 150, PANEL_GAP), COLOR_DIM, "%s", grid_area(grid, cell));
    CellValue block = grid_get(grid, PLANE_BLOCK, target->block);
    panel_text(editor, right, COLOR_ACCENT, "%s",
               target->thing
                   ? thing_title(editor->content, sketch_thing(editor->sketch, target->thing))
               : block ? grid_block(grid, block)->title.bytes
                       : "");
}
