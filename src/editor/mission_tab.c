// The Mission tab: the map's kind of world, its goals by stage, its lines, and cinematics to try.
#include "editor/cave_tools.h"
#include "editor/deeds.h"
#include "editor/dialogs.h"
#include "editor/landmarks.h"
#include "editor/panels.h"
#include "editor/paths.h"
#include "editor/preview.h"
#include "editor/things.h"
#include "editor/tools.h"
#include "rules/missions/quests.h"

#include <stdio.h>

#define LIST_ROW 24.0F

static void visit(Editor *editor, ThingId thing) {
    selection_clear(&editor->selection);
    selection_toggle(&editor->selection, thing);
    vantage_visit(&editor->vantage, editor->sketch->map->grid,
                  sketch_thing(editor->sketch, thing)->cell, editor_is_deep(editor));
}

static void run_world(Editor *editor, Rect rect) {
    const Content *content = editor->content;
    NameId kind = map_kind(editor->sketch->map), count = names_count(&content->names[KIND_WORLD]);
    char label[128];
    snprintf(label, sizeof label, "World: %.100s", content_name(content, KIND_WORLD, kind));
    int step = panel_stepper(editor, rect, label, "The kind of world that the map is played in");
    if (!step)
        return;
    do
        kind = (kind + (step > 0 ? 1 : count - 1)) % count;
    while (!kind || content->worlds[kind].land);
    sketch_set_world(editor->sketch, kind, &(Error){""});
    sketch_commit(editor->sketch, "World");
}

// It comes after all that there are. Without words, players would not be told of it.
static void choose_goal(Editor *editor) {
    const MissionTab *tab = &editor->sidebar.mission;
    NameId archetype = 0;
    Error error;
    if (!content_require(editor->content, KIND_ARCHETYPE, slice_of("quest"), &archetype, &error)) {
        editor_warn(editor, error.message);
        return;
    }
    Json *overrides = json_object_new_object();
    overrides_set(overrides, quest_fields.name, "text",
                  json_object_new_string("Get to the marker"));
    if (tab->goals.count)
        overrides_set(overrides, quest_fields.name, "stage",
                      json_object_new_int(tab->goals.items[tab->goals.count - 1].stage + 1));
    editor_choose(editor, BRUSH_THING, archetype, overrides);
    tools_choose(editor, TOOL_PLACE);
    json_object_put(overrides);
    editor_say(editor, "Click where it goes");
}

static void run_goal_buttons(Editor *editor, Rect *room) {
    const ThingIds *selected = &editor->selection.things;
    ThingId goal = selected->count == 1 ? selected->items[0] : 0;
    Quest quest = {0};
    bool none = !thing_component(editor->content, sketch_thing(editor->sketch, goal), &quest_fields,
                                 &quest);
    Rect row = cut_top(room, PANEL_ROW, PANEL_GAP);
    if (panel_button(editor, panel_part(row, 0, 3),
                     (SmallLook){"New goal", .help = "Place one for the next stage"}))
        choose_goal(editor);
    if (panel_button(editor, panel_part(row, 1, 3),
                     (SmallLook){"Edit", "Its words, kind, tag and radius", .disabled = none}))
        editor->sidebar.tab = TAB_INSPECT;
    if (panel_button(
            editor, panel_part(row, 2, 3),
            (SmallLook){"Link a gate", "Click what it opens when it is met", .disabled = none})) {
        tools_choose(editor, TOOL_LINK);
        editor->linking = goal;
    }
    if (none)
        return;
    char label[32];
    snprintf(label, sizeof label, "Stage %d", quest.stage);
    int step = panel_stepper(editor, cut_bottom(room, PANEL_ROW, PANEL_GAP), label,
                             "It is set once those of lower stages are met");
    if (step && thing_override(editor->sketch, goal, quest_fields.name, "stage",
                               json_object_new_int(quest.stage + step), &(Error){""}))
        sketch_commit(editor->sketch, "Stage");
}

static void run_goals(Editor *editor, Rect room) {
    MissionTab *tab = &editor->sidebar.mission;
    run_goal_buttons(editor, &room);
    if (!tab->goals.count)
        ui_paragraph(&editor->display->ui, rect_inset(room, 4, 6),
                     "A map is won when all its goals are met, stage by stage. It has none yet.",
                     (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ListRows rows =
        panel_list(editor, room, tab->goals.count, LIST_ROW, &tab->scrolled[PAGE_GOALS]);
    for (size_t i = rows.first; i < rows.end; i++) {
        ThingId thing = tab->goals.items[i].thing;
        const Placement *placed = sketch_thing(editor->sketch, thing);
        Quest quest = {0};
        thing_component(editor->content, placed, &quest_fields, &quest);
        char text[160], note[32];
        snprintf(text, sizeof text, "%d   %.140s", quest.stage,
                 quest.text.bytes[0] ? quest.text.bytes : thing_title(editor->content, placed));
        snprintf(note, sizeof note, quest.optional ? "(%s)" : "%s",
                 fields_find(&quest_fields, slice_of("kind"))->choices[quest.kind]);
        if (panel_row(editor, list_row(rows, i), (Icon){0}, text, note,
                      selection_has(&editor->selection, thing)))
            visit(editor, thing);
    }
}

static void name_line(Editor *editor) {
    char *name =
        dialog_name(editor, "Start a line", "Routes and cinematics call it by this name", "");
    Error error;
    if (name && text_set(&editor->cave.line, slice_of(name), &error)) {
        selection_clear(&editor->selection);
        tools_choose(editor, TOOL_PATH);
    } else if (name) {
        editor_warn(editor, error.message);
    }
    free(name);
}

static void run_point_buttons(Editor *editor, Rect row, ThingId point) {
    for (int later = 0; later < 2; later++) {
        if (!panel_button(editor, panel_part(row, later, 3),
                          (SmallLook){later ? "Later" : "Earlier",
                                      "Change the selected point's turn", .disabled = !point}))
            continue;
        path_swap(editor->sketch, point, later);
        sketch_commit(editor->sketch, "Reorder");
    }
    if (panel_button(editor, panel_part(row, 2, 3),
                     (SmallLook){"Delete", "Take it out of the line", .disabled = !point}))
        editor->pending = deeds[DEED_DELETE].run;
}

static void run_points(Editor *editor, Rect room, ThingId selected) {
    SketchPath path = path_find(editor->sketch, editor->cave.line.bytes);
    run_point_buttons(editor, cut_top(&room, PANEL_ROW, PANEL_GAP), selected);
    ListRows rows =
        panel_list(editor, room, path.count, LIST_ROW, &editor->sidebar.mission.scrolled_points);
    for (size_t i = rows.first; i < rows.end; i++) {
        Int3 cell = vec3_cell(path.line.points[i].position);
        char text[32], note[48];
        snprintf(text, sizeof text, "Point %zu", i + 1);
        snprintf(note, sizeof note, "%d %d %d", cell.x, cell.y, cell.z);
        if (panel_row(editor, list_row(rows, i), (Icon){0}, text, note, path.points[i] == selected))
            visit(editor, path.points[i]);
    }
}

static void run_lines(Editor *editor, Rect room) {
    MissionTab *tab = &editor->sidebar.mission;
    ThingId selected = cave_tools_point(editor);
    Rect row = cut_top(&room, PANEL_ROW, PANEL_GAP);
    if (panel_button(editor, panel_part(row, 0, 3),
                     (SmallLook){"New line", .help = "Name a route or a camera path"}))
        editor->pending = name_line;
    deed_button(editor, panel_part(row, 1, 3), DEED_CAMERA_POINT, false);
    deed_button(editor, panel_part(row, 2, 3), DEED_PREVIEW, false);
    ListRows rows = panel_list(editor, cut_top(&room, room.height * 0.35F, PANEL_GAP),
                               tab->lines.count, LIST_ROW, &tab->scrolled[PAGE_LINES]);
    for (size_t i = rows.first; i < rows.end; i++) {
        const Text *line = &tab->lines.items[i];
        if (!panel_row(editor, list_row(rows, i), (Icon){0}, line->bytes, "",
                       strcmp(line->bytes, editor->cave.line.bytes) == 0))
            continue;
        SketchPath path = path_find(editor->sketch, line->bytes);
        if (path.count)
            visit(editor, path.points[path.count - 1]);
    }
    run_points(editor, room, selected);
}

static void run_scenes(Editor *editor, Rect room) {
    MissionTab *tab = &editor->sidebar.mission;
    const Names *names = &editor->content->names[KIND_CINEMATIC];
    ui_paragraph(
        &editor->display->ui, rect_inset(cut_top(&room, 42, PANEL_GAP), 4, 2),
        "Click a cinematic to see its camera here, as if the selected thing had started it.",
        (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    ListRows rows =
        panel_list(editor, room, names_count(names) - 1, LIST_ROW, &tab->scrolled[PAGE_SCENES]);
    for (NameId id = (NameId)rows.first + 1; id <= rows.end; id++) {
        if (!panel_row(editor, list_row(rows, id - 1), (Icon){0}, names_text(names, id), "▶",
                       false))
            continue;
        tab->scene = id;
        editor->pending = preview_scene;
    }
}

void mission_tab_run(Editor *editor, Rect room) {
    static const struct {
        const char *title, *help;
        void (*run)(Editor *editor, Rect room);
    } pages[PAGE_COUNT] = {{"Goals", "What must be done to win", run_goals},
                           {"Lines", "Routes and camera paths", run_lines},
                           {"Scenes", "Try a cinematic's camera", run_scenes}};
    MissionTab *tab = &editor->sidebar.mission;
    landmarks_list(editor);
    run_world(editor, cut_top(&room, PANEL_ROW, PANEL_GAP));
    Rect row = cut_top(&room, PANEL_ROW, 3 * PANEL_GAP);
    for (MissionPage page = 0; page < PAGE_COUNT; page++)
        if (panel_button(
                editor, panel_part(row, (int)page, PAGE_COUNT),
                (SmallLook){pages[page].title, pages[page].help, .lit = tab->page == page}))
            tab->page = page;
    pages[tab->page].run(editor, room);
}
