#include "editor/graph_trial.h"

#include "sim/machine.h"

#define HOLE_SIZE 96.0F
#define TOP_HEIGHT 31.0F
#define EVENT_HEIGHT 19.0F
#define EVENT_GAP 2.0F
#define PADDING 8.0F

// Returns the height that they take. Without `shown`, that is all it does.
static float event_buttons(StudioPreview *preview, Ui *ui, Rect room, bool shown) {
    const Sim *sim = preview->sim;
    EntityRef entity = sim_find(sim, preview->entity);
    Rect rest = room, row = {0};
    const char *sent = NULL;
    for (NameId id = 1; entity.slot && id < names_count(&sim->content->names[KIND_EVENT]); id++) {
        if (!machine_knows(sim, entity, id))
            continue;
        const char *name = content_name(sim->content, KIND_EVENT, id);
        float width = canvas_text_width(ui->canvas, FONT_SMALL, slice_of(name)) + 12;
        row = row.width < width ? cut_top(&rest, EVENT_HEIGHT, EVENT_GAP) : row;
        Rect rect = cut_left(&row, width, EVENT_GAP);
        bool fires = machine_rule(sim, entity, id, (EntityRef){0});
        if (shown && small_button(ui, rect, (SmallLook){name, .lit = fires, .dim = !fires}))
            sent = name;
    }
    if (sent)
        studio_preview_send(preview, sent);
    return rest.y - room.y;
}

static void light_states(GraphEditor *editor, const Sim *sim, EntityId entity) {
    const MachineRun *run = machine_of(sim->entities, sim_find(sim, entity));
    editor->lit.count = 0;
    for (uint32_t i = 0; run && i < run->states.count; i++)
        VEC_PUSH(&editor->lit, content_name(sim->content, KIND_STATE, run->states.items[i]));
}

Rect graph_trial(GraphTrial *trial, GraphEditor *editor, StudioPreview *preview, Ui *ui,
                 Rect *room) {
    bool attached = trial->game && !trial->detached;
    float hole_width = attached || preview->size == 0 ? 0 : HOLE_SIZE,
          events = event_buttons(preview, ui,
                                 (Rect){.width = room->width - hole_width - 2 * PADDING}, false);
    Rect strip = cut_bottom(
             room, attached ? TOP_HEIGHT : MAX(TOP_HEIGHT + events + EVENT_GAP, HOLE_SIZE), 0),
         hole = cut_left(&strip, hole_width, 0);
    canvas_box(ui->canvas, strip, FORM_COLOR_PANEL);
    strip = rect_inset(strip, PADDING, 0);
    Rect top = rect_inset(cut_top(&strip, TOP_HEIGHT, 0), 0, 5);
    trial->detached ^=
        trial->game &&
        small_button(ui, cut_right(&top, 130, FORM_GAP),
                     (SmallLook){.label = attached ? "Try it here" : "Follow the game"});
    trial->restarts = !attached && small_button(ui, cut_right(&top, 80, FORM_GAP),
                                                (SmallLook){.label = "Restart"});
    ui_label(ui, top,
             attached       ? "In the game, it is in the green states. Save, and the game follows."
             : trial->stale ? "This runs the last version that had no mistakes."
                            : "It is in the green states. Send it an event: blue ones fire a rule.",
             (TextStyle){FONT_SMALL, COLOR_DIM, 0});
    if (!attached)
        event_buttons(preview, ui, strip, true);
    light_states(editor, attached ? trial->game : preview->sim,
                 attached ? trial->entity : preview->entity);
    return hole;
}
