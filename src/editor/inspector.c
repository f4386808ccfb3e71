// The inspector: the overrides of what is selected, in a form, and the things that share its cell.
#include "editor/deeds.h"
#include "editor/panels.h"
#include "editor/things.h"

enum { STACK_LIMIT = 8 };

// Anything may be given a name and an exact place, so those are always offered.
static void inspect(Editor *editor, ThingId thing) {
    Sidebar *sidebar = &editor->sidebar;
    const Content *content = editor->content;
    const Placement *placed = sketch_thing(editor->sketch, thing);
    json_object_put(sidebar->overrides);
    sidebar->overrides = overrides_copy(placed->overrides);
    sidebar->inspected = thing;
    sidebar->inspected_version = sketch_version(editor->sketch);
    sidebar->usual_place = (Place){.position = cell_foot(placed->cell), .yaw = placed->yaw};
    sidebar->inherited.count = sidebar->stack.count = 0;
    for (ComponentId id = 0; id < content->schema.component_count; id++) {
        const FieldTable *table = content->schema.components[id];
        const void *values = archetype_component(content, placed->archetype, table);
        values = table == &place_fields              ? &sidebar->usual_place
                 : table == &label_fields && !values ? table->defaults
                                                     : values;
        if (values)
            VEC_PUSH(&sidebar->inherited, (PatchPart){id, fields_all(table), (void *)values});
    }
    sketch_within(editor->sketch, cells_around(placed->cell, 0), &sidebar->stack);
}

// Returns the one that was clicked, or 0.
static ThingId run_stack(Editor *editor, Rect *room) {
    const Sidebar *sidebar = &editor->sidebar;
    Rect row = cut_top(room, 36, PANEL_GAP);
    ThingId clicked = 0;
    size_t own = 0;
    while (own + 1 < sidebar->stack.count && sidebar->stack.items[own] != sidebar->inspected)
        own++;
    size_t first = own < STACK_LIMIT - 1 ? 0 : own - (STACK_LIMIT - 2);
    for (size_t i = first; i < MIN(sidebar->stack.count, first + STACK_LIMIT); i++) {
        const Placement *placed = sketch_thing(editor->sketch, sidebar->stack.items[i]);
        Rect rect = panel_part(row, (int)(i - first), STACK_LIMIT);
        if (panel_button(editor, rect,
                         (SmallLook){"", thing_title(editor->content, placed), .lit = i == own}))
            clicked = sidebar->stack.items[i];
        panel_draw_icon(editor, rect,
                        panel_icon(editor->content, KIND_ARCHETYPE, placed->archetype));
    }
    return clicked;
}

static void run_buttons(Editor *editor, Rect row) {
    static const DeedName offered[] = {DEED_TURN, DEED_MIRROR, DEED_COPY, DEED_PREFAB, DEED_DELETE};
    for (size_t i = 0; i < COUNT_OF(offered); i++)
        deed_button(editor, panel_part(row, (int)i, COUNT_OF(offered)), offered[i], false);
}

static void apply(Editor *editor) {
    Sidebar *sidebar = &editor->sidebar;
    Json *before = overrides_copy(sketch_thing(editor->sketch, sidebar->inspected)->overrides);
    Error error;
    if (things_edit(editor->sketch, &editor->selection.things, before, sidebar->overrides, &error))
        editor_warn(editor, error.message);
    json_object_put(before);
    sketch_commit(editor->sketch, "Edit");
    sidebar->inspected = 0;
}

static ThingId first_shown(const Editor *editor) {
    VEC_EACH (thing, &editor->selection.things)
        if (mirror_entity(editor->mirror, *thing).slot)
            return *thing;
    return editor->selection.things.items[0];
}

void inspector_run(Editor *editor, Rect room) {
    Sidebar *sidebar = &editor->sidebar;
    Selection *selection = &editor->selection;
    Ui *ui = &editor->display->ui;
    if (selection->boxed || selection->things.count)
        run_buttons(editor, cut_top(&room, PANEL_ROW, PANEL_GAP));
    if (!selection->things.count) {
        ui_paragraph(ui, rect_inset(room, 4, 6),
                     selection->boxed ? "The box holds no things. Drag it to move it."
                                      : "Select a thing (1) to change its fields. With several "
                                        "selected, a change goes to all that have the field.",
                     (TextStyle){FONT_SMALL, COLOR_DIM, 0});
        return;
    }
    ThingId thing = first_shown(editor), clicked = 0;
    if (thing != sidebar->inspected || sidebar->inspected_version != sketch_version(editor->sketch))
        inspect(editor, thing);
    const Placement *placed = sketch_thing(editor->sketch, thing);
    ui_label(ui, cut_top(&room, 22, 0), thing_title(editor->content, placed),
             (TextStyle){FONT_BOLD, COLOR_TEXT, 0});
    Rect line = cut_top(&room, 18, PANEL_GAP);
    if (selection->things.count > 1)
        panel_text(editor, line, COLOR_WARNING, "and %zu more: a change goes to all",
                   selection->things.count - 1);
    else
        panel_text(editor, line, COLOR_DIM, "%s at %d %d %d",
                   content_name(editor->content, KIND_ARCHETYPE, placed->archetype), placed->cell.x,
                   placed->cell.y, placed->cell.z);
    if (selection->things.count == 1 && sidebar->stack.count > 1)
        clicked = run_stack(editor, &room);
    form_begin(sidebar->form, ui, editor->content, room, thing);
    bool changed = form_components(sidebar->form, sidebar->overrides, &sidebar->inherited);
    form_end(sidebar->form);
    if (changed)
        apply(editor);
    if (clicked) {
        selection_clear(selection);
        selection_toggle(selection, clicked);
    }
}
