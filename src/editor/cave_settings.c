// The third row of the toolbar: the settings of a tool for caves.
#include "editor/cave_tools.h"
#include "editor/deeds.h"
#include "editor/panels.h"
#include "editor/tools.h"

#include <stdio.h>

#define SETTING_WIDTH 156.0F
#define SETTING_GAP 10.0F

typedef struct {
    const char *title, *unit, *help;
    int32_t least, most, step;
} Knob;

static void run_knob(Editor *editor, Rect *row, Knob knob, int32_t *value) {
    char label[48];
    snprintf(label, sizeof label, "%s %d%s", knob.title, *value, knob.unit);
    *value += knob.step *
              panel_stepper(editor, cut_left(row, SETTING_WIDTH, SETTING_GAP), label, knob.help);
    *value = CLAMP(*value, knob.least, knob.most);
}

static void run_surfaces(Editor *editor, Rect *row) {
    static const char *const titles[SURFACE_COUNT] = {"Floors", "Walls", "Ceilings", "All"};
    for (Surface surface = 0; surface < SURFACE_COUNT; surface++)
        if (panel_button(editor, cut_left(row, 64, PANEL_GAP),
                         (SmallLook){titles[surface], "Which surfaces it works on",
                                     .lit = editor->cave.surface == surface}))
            editor->cave.surface = surface;
}

static void run_ball(Editor *editor, Rect row) {
    CaveSettings *cave = &editor->cave;
    run_knob(editor, &row, (Knob){"Radius", "", "In blocks  ( [ and ] )", 1, CAVE_RADIUS_LIMIT, 1},
             &cave->radius);
    run_knob(editor, &row, (Knob){"Tall", "%", "Its height against its width", 25, 400, 25},
             &cave->tallness);
    if (editor->tool <= TOOL_HEAP)
        run_knob(editor, &row, (Knob){"Rough", "%", "How uneven its walls are", 0, 100, 20},
                 &cave->roughness);
    if (editor->tool == TOOL_COAT)
        run_knob(editor, &row, (Knob){"Cover", "%", "Less leaves it in patches", 10, 100, 10},
                 &cave->cover);
    if (editor->tool == TOOL_SCATTER)
        run_knob(editor, &row, (Knob){"Density", "%", "Of the cells of the surface", 1, 100, 1},
                 &cave->density);
    if (editor->tool >= TOOL_COAT)
        run_surfaces(editor, &row);
}

static void run_current(Editor *editor, Rect row) {
    CaveSettings *cave = &editor->cave;
    run_knob(editor, &row, (Knob){"Heading", "°", "0 is north and 90 east  (R)", -15, 360, 15},
             &cave->yaw);
    cave->yaw = (cave->yaw + 360) % 360;
    run_knob(editor, &row, (Knob){"Rise", "°", "90 is straight up", -90, 90, 15}, &cave->pitch);
    run_knob(editor, &row, (Knob){"Speed", "", "Blocks a second", 1, 20, 1}, &cave->speed);
    run_knob(editor, &row, (Knob){"Height", "", "Of the box, in blocks", 2, 64, 2}, &cave->height);
}

static void run_path(Editor *editor, Rect row) {
    const char *line = editor->cave.line.bytes;
    deed_button(editor, cut_left(&row, 76, PANEL_GAP), DEED_CAMERA_POINT, false);
    deed_button(editor, cut_left(&row, 76, SETTING_GAP), DEED_PREVIEW, false);
    panel_text(editor, row, COLOR_DIM, "Points go into %s. The Mission tab has the others.",
               *line ? line : "a new line");
}

void cave_settings_run(Editor *editor, Rect room) {
    panel_text(editor, cut_left(&room, 60, 0), COLOR_ACCENT, "%s", tool_looks[editor->tool].title);
    if (editor->tool < TOOL_CARVE)
        panel_text(editor, room, COLOR_DIM,
                   "Q and E change the level, Tab flies, and F5 plays from the cursor.");
    else if (editor->tool == TOOL_PATH)
        run_path(editor, room);
    else if (editor->tool == TOOL_CURRENT)
        run_current(editor, room);
    else
        run_ball(editor, room);
}
