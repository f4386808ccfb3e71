// The panel on the right: the inspector, finding and replacing, the checks, and what is shown.
#include "editor/panels.h"
#include "editor/things.h"

#include <stdio.h>

#define SIDEBAR_WIDTH 310.0F
// A longer one names its room, and leaves no room for its cell.
enum { LONGEST_PLACED_FLAW = 30 };

void sidebar_free(Sidebar *sidebar) {
    form_destroy(sidebar->form);
    json_object_put(sidebar->overrides);
    text_field_destroy(sidebar->query);
    VEC_FREE(&sidebar->inherited);
    VEC_FREE(&sidebar->stack);
    VEC_FREE(&sidebar->queried);
    VEC_FREE(&sidebar->found);
    VEC_FREE(&sidebar->shown_flaws);
    VEC_FREE(&sidebar->mission.goals);
    VEC_FREE(&sidebar->mission.lines);
}

static void run_found_buttons(Editor *editor, Rect row) {
    Sidebar *sidebar = &editor->sidebar;
    bool none = !sidebar->found.count;
    if (panel_button(editor, panel_part(row, 0, 2),
                     (SmallLook){"Edit all", "Select them, to change a field of all at once",
                                 .disabled = none})) {
        selection_clear(&editor->selection);
        VEC_EACH (thing, &sidebar->found)
            VEC_PUSH(&editor->selection.things, *thing);
        sidebar->tab = TAB_INSPECT;
    }
    if (panel_button(
            editor, panel_part(row, 1, 2),
            (SmallLook){"Replace all",
                        "Make them the thing that is chosen in the palette, with their overrides",
                        .disabled =
                            none || editor->brush.kind != BRUSH_THING || !editor->brush.name})) {
        things_retype(editor->sketch, &sidebar->found, editor->brush.name);
        sketch_commit(editor->sketch, "Replace");
        editor_say(editor, "Replaced %zu", sidebar->found.count);
    }
}

static void run_find(Editor *editor, Rect room) {
    Sidebar *sidebar = &editor->sidebar;
    panel_field(editor, cut_top(&room, PANEL_ROW + 2, PANEL_GAP), sidebar->query,
                "airlock, or light.on=true");
    if (panel_field_changed(sidebar->query, &sidebar->queried) ||
        sidebar->found_version != sketch_version(editor->sketch)) {
        sidebar->found.count = 0;
        sidebar->found_version = sketch_version(editor->sketch);
        if (sidebar->queried.count)
            things_find(editor->sketch, buffer_slice(&sidebar->queried), &sidebar->found);
    }
    run_found_buttons(editor, cut_top(&room, PANEL_ROW, PANEL_GAP));
    panel_text(editor, cut_top(&room, 18, PANEL_GAP), COLOR_DIM, "%zu found", sidebar->found.count);
    ListRows rows =
        panel_list(editor, room, sidebar->found.count, 32, &sidebar->scrolled[TAB_FIND]);
    for (size_t i = rows.first; i < rows.end; i++) {
        ThingId thing = sidebar->found.items[i];
        const Placement *placed = sketch_thing(editor->sketch, thing);
        char place[48];
        snprintf(place, sizeof place, "%d %d %d", placed->cell.x, placed->cell.y, placed->cell.z);
        if (panel_row(editor, list_row(rows, i),
                      panel_icon(editor->content, KIND_ARCHETYPE, placed->archetype),
                      thing_title(editor->content, placed), place,
                      selection_has(&editor->selection, thing)) &&
            placed->archetype) {
            selection_clear(&editor->selection);
            selection_toggle(&editor->selection, thing);
            vantage_visit(&editor->vantage, editor->sketch->map->grid, placed->cell,
                          editor_is_deep(editor));
        }
    }
}

void sidebar_visit_flaw(Editor *editor, size_t index) {
    editor->sidebar.tab = TAB_CHECKS;
    editor->sidebar.visited_flaw = index + 1;
    vantage_visit(&editor->vantage, editor->sketch->map->grid,
                  editor->clerk.flaws.items[index].cell, editor_is_deep(editor));
}

static void run_checks(Editor *editor, Rect room) {
    static const char *const kinds[FLAW_KIND_COUNT] = {"Spawn", "Leaks", "Cut off",
                                                       "Power", "Loose", "Goals"};
    Sidebar *sidebar = &editor->sidebar;
    const Flaws *flaws = &editor->clerk.flaws;
    size_t counts[FLAW_KIND_COUNT] = {0};
    sidebar->shown_flaws.count = 0;
    for (size_t i = 0; i < flaws->count; i++) {
        counts[flaws->items[i].kind]++;
        if (!(sidebar->muted_flaws >> flaws->items[i].kind & 1))
            VEC_PUSH(&sidebar->shown_flaws, i);
    }
    Rect filters = cut_top(&room, PANEL_ROW, 0), totals = cut_top(&room, 20, PANEL_GAP);
    for (int kind = 0; kind < FLAW_KIND_COUNT; kind++) {
        char count[24];
        snprintf(count, sizeof count, counts[kind] ? "%zu" : "✓", counts[kind]);
        ui_label(&editor->display->ui, panel_part(totals, kind, FLAW_KIND_COUNT), count,
                 (TextStyle){FONT_SMALL, counts[kind] ? COLOR_WARNING : COLOR_DIM, 0.5F});
        if (panel_button(editor, panel_part(filters, kind, FLAW_KIND_COUNT),
                         (SmallLook){kinds[kind], "List these, or leave them out",
                                     .lit = !(sidebar->muted_flaws >> kind & 1)}))
            sidebar->muted_flaws ^= 1U << kind;
    }
    panel_text(editor, cut_bottom(&room, 18, 0), COLOR_DIM, "%s",
               !clerk_is_current(&editor->clerk, editor->sketch) ? "Checking…"
               : flaws->count ? "Click one to go there, or press F8 for the next"
                              : "Nothing is wrong");
    ListRows rows =
        panel_list(editor, room, sidebar->shown_flaws.count, 22, &sidebar->scrolled[TAB_CHECKS]);
    for (size_t i = rows.first; i < rows.end; i++) {
        size_t index = sidebar->shown_flaws.items[i];
        Int3 at = flaws->items[index].cell;
        char note[48] = "";
        if (index < editor->clerk.fresh && editor->clerk.fresh < flaws->count)
            snprintf(note, sizeof note, "new");
        else if (strlen(flaws->items[index].text) <= LONGEST_PLACED_FLAW)
            snprintf(note, sizeof note, "%d %d %d", at.x, at.y, at.z);
        if (panel_row(editor, list_row(rows, i), (Icon){0}, flaws->items[index].text, note,
                      sidebar->visited_flaw == index + 1))
            sidebar_visit_flaw(editor, index);
    }
}

static bool run_switch(Editor *editor, Rect rect, const char *title, bool on) {
    char label[64];
    snprintf(label, sizeof label, "%s  %s", on ? "☑" : "☐", title);
    return on ^ panel_button(editor, rect, (SmallLook){label, .dim = !on, .left = true});
}

static void run_show(Editor *editor, Rect room) {
    uint32_t hidden = 0;
    Rect row = {0};
    panel_text(editor, cut_top(&room, 22, 0), COLOR_DIM,
               "Things. What is hidden cannot be clicked.");
    for (int category = 0; category < CATEGORY_COUNT; category++) {
        row = category % 2 ? row : cut_top(&room, PANEL_ROW, PANEL_GAP);
        hidden |= (uint32_t)!run_switch(editor, panel_part(row, category % 2, 2),
                                        category_titles[category],
                                        !(editor->mirror->hidden >> category & 1))
                  << category;
    }
    if (hidden != editor->mirror->hidden)
        mirror_hide(editor->mirror, editor->sketch, hidden);
    Showing *showing = &editor->showing;
    const struct {
        const char *title;
        bool *on;
    } others[] = {{"Conduits", &showing->conduits}, {"Areas", &showing->areas},
                  {"Links", &showing->links},       {"Grid", &showing->grid},
                  {"Dark walls", &showing->walls},  {"The game's light", &showing->game_light}};
    panel_text(editor, cut_top(&room, 26, 0), COLOR_DIM, "The rest");
    for (int i = 0; i < (int)COUNT_OF(others); i++) {
        row = i % 2 ? row : cut_top(&room, PANEL_ROW, PANEL_GAP);
        *others[i].on =
            run_switch(editor, panel_part(row, i % 2, 2), others[i].title, *others[i].on);
    }
}

void sidebar_run(Editor *editor, Rect *rest) {
    static const struct {
        const char *title, *help;
        void (*run)(Editor *editor, Rect room);
    } tabs[TAB_COUNT] = {
        {"Inspect", "The fields of what is selected", inspector_run},
        {"Find", "Find and replace things, by type or field  (Ctrl+F)", run_find},
        {"Mission", "Goals, routes, camera paths, and the kind of world", mission_tab_run},
        {"Checks", "Leaks, power, loose ends, goals, and what cannot be reached  (F8)", run_checks},
        {"Show", "Hide things by category", run_show}};
    Sidebar *sidebar = &editor->sidebar;
    Rect room = panel_back(editor, cut_right(rest, SIDEBAR_WIDTH, 0)),
         row = cut_top(&room, PANEL_ROW, 2 * PANEL_GAP);
    tabs[sidebar->tab].run(editor, room);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        Rect rect = panel_part(row, tab, TAB_COUNT);
        if (panel_button(
                editor, rect,
                (SmallLook){tabs[tab].title, tabs[tab].help, .lit = (int)sidebar->tab == tab}))
            sidebar->tab = (SidebarTab)tab;
        if (tab == TAB_CHECKS && editor->clerk.flaws.count)
            canvas_box(editor->display->canvas, (Rect){rect.x + rect.width - 9, rect.y + 3, 6, 6},
                       COLOR_WARNING);
    }
}
