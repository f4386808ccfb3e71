#include "editor/studio_beats.h"

#include "base/json_edit.h"
#include "content/revision.h"
#include "editor/graph.h"
#include "editor/graph_clauses.h"

#include <stdio.h>

// The most telling of its keys.
static void describe(Json *beat, size_t index, char *label, size_t size) {
    static const char *const keys[] = {"say",    "camera", "actor", "fade",   "do",
                                       "signal", "sound",  "music", "seconds"};
    snprintf(label, size, "%zu", index + 1);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Json *value = json_member(beat, keys[i]);
        if (!value)
            continue;
        value = json_object_is_type(value, json_type_boolean) ? json_member(beat, "line")
                                                              : json_item(value, 0);
        snprintf(label, size, "%zu  %s  %.255s", index + 1, keys[i], json_words(value));
        return;
    }
}

static bool beat_rows(Form *form, Json *beat) {
    bool changed = graph_deeds(form, beat, beat_tables, "+ say, camera, actor…");
    changed |= graph_conditions(form, beat);
    if (form_opens(form, "Condition", false))
        graph_offer_conditions(form);
    return changed;
}

bool studio_beats_form(Form *form, Json *cinematic) {
    Json *beats = json_member(cinematic, "beats");
    size_t count = json_object_is_type(beats, json_type_array) ? json_count(beats) : 0, raised = 0,
           dropped = count;
    bool changed = false;
    FormScope outer = form_enter(form, "beats");
    form_heading(form, "beats");
    char name[24], label[2 * sizeof(Text)];
    for (size_t i = 0; i < count; i++) {
        Json *beat = json_item(beats, i);
        snprintf(name, sizeof name, "%zu", i);
        describe(beat, i, label, sizeof label);
        bool open = false;
        Rect buttons = form_fold(form, name, label, 2, &open);
        if (form_button(form, cut_left(&buttons, FORM_ROW, 0),
                        (SmallLook){"↑", "Play it sooner", .bare = true, .disabled = !i}))
            raised = i;
        if (form_button(form, buttons, (SmallLook){"×", "Delete this beat", .bare = true}))
            dropped = i;
        FormScope listed = form_enter(form, name);
        changed |= open && json_object_is_type(beat, json_type_object) && beat_rows(form, beat);
        form_leave(form, listed);
    }
    bool adds = form_button(form, form_row(form), (SmallLook){"+ Add a beat", .dim = true});
    if (adds && !count)
        json_set(cinematic, "beats", json_object_new_array());
    if (adds) {
        json_object_array_add(json_member(cinematic, "beats"), json_object_new_object());
        snprintf(name, sizeof name, "%zu", count);
        form_unfold(form, name);
    }
    if (raised)
        graph_raise_rule((GraphRule){json_item(beats, raised), cinematic, "beats", raised, NULL});
    if (dropped < count)
        json_object_array_del_idx(beats, dropped, 1);
    form_leave(form, outer);
    return changed || adds || raised || dropped < count;
}
