// What moves or removes part of the JSON waits until the rows that borrow from it are drawn.
#include "content/revision.h"
#include "editor/graph_clauses.h"
#include "editor/graph_editor.h"

#include <stdio.h>

#define DEEDS_LABEL "+ label, sound, send…"

typedef struct {
    enum { RULE_KEEP, RULE_DELETE, RULE_RAISE, RULE_MOVE } what;
    GraphRule rule;
    Text event;
} RuleEdit;

static void offer_states(Form *form, const Graph *graph) {
    VEC_EACH (node, &graph->nodes)
        if (node->name)
            form_offer(form, node->name, graph->regions.items[node->region].name, 0);
}

static void offer_events(Form *form, bool timed) {
    if (timed)
        form_offer(form, GRAPH_TIMED, NULL, 0);
    form_offer_names(form, KIND_EVENT);
}

static bool is_timed(const char *event) {
    return event && strcmp(event, GRAPH_TIMED) == 0;
}

static bool trigger_rows(Form *form, const Graph *graph, GraphRule rule, bool may_time,
                         RuleEdit *edit) {
    const char *event = form_picker(form, form_labelled(form, "on", "What fires it", true), "on",
                                    (SmallLook){rule.event, .left = true});
    if (form_opens(form, "Event", true))
        offer_events(form, may_time);
    if (event && strcmp(event, rule.event) != 0) {
        *edit = (RuleEdit){.what = RULE_MOVE, .rule = rule};
        snprintf(edit->event.bytes, sizeof edit->event.bytes, "%s", event);
    }
    const char *to = json_words(json_member(rule.json, "to"));
    to = form_picker(form, form_labelled(form, "to", "The state to enter, in any region", *to),
                     "to", (SmallLook){*to ? to : "(stays)", .left = true, .dim = !*to});
    if (form_opens(form, "State", false)) {
        form_offer(form, "", NULL, 0);
        offer_states(form, graph);
    }
    if (to)
        json_set(rule.json, "to", *to ? json_object_new_string(to) : NULL);
    return to;
}

static bool rule_rows(Form *form, const Graph *graph, GraphRule rule, bool may_time,
                      RuleEdit *edit) {
    bool changed = rule.event && trigger_rows(form, graph, rule, may_time, edit);
    changed |= graph_conditions(form, rule.json);
    if (form_opens(form, "Condition", false)) {
        graph_offer_conditions(form);
        offer_states(form, graph);
    }
    return graph_deeds(form, rule.json,
                       is_timed(rule.event) ? timed_rule_tables : event_rule_tables, DEEDS_LABEL) ||
           changed;
}

static bool leads_to(Json *rule, const char *state) {
    return *state && text_is(slice_of(state), json_words(json_member(rule, "to")));
}

static void describe(GraphRule rule, Buffer *out) {
    Json *conditions = json_member(rule.json, "if"), *to = json_member(rule.json, "to");
    if (is_timed(rule.event))
        buffer_print(out, "after %s s", json_words(json_member(rule.json, "seconds")));
    else
        buffer_print(out, "%s", rule.event ? rule.event : "show");
    if (to)
        buffer_print(out, " → %s", json_words(to));
    else if (json_member(rule.json, "refuse"))
        buffer_print(out, " refused");
    for (size_t i = 0; i < json_count(conditions); i++)
        buffer_print(out, "%s%s", i ? ", " : "  if ", json_words(json_item(conditions, i)));
}

static bool rule_fold(GraphEditor *editor, Form *form, GraphRule rule, bool may_time,
                      RuleEdit *edit) {
    char name[sizeof(Text)];
    snprintf(name, sizeof name, "%s %zu", rule.key, rule.index);
    Buffer label = {0};
    describe(rule, &label);
    bool open = leads_to(rule.json, editor->selection.target.bytes);
    if (strcmp(name, editor->added.bytes) == 0) {
        form_unfold(form, name);
        editor->added.bytes[0] = 0;
    }
    Rect buttons = form_fold(form, name, label.items, 2, &open);
    VEC_FREE(&label);
    if (form_button(form, cut_left(&buttons, FORM_ROW, 0),
                    (SmallLook){"↑", "Try it sooner: an event fires the first rule that holds",
                                .bare = true, .disabled = !rule.index}))
        *edit = (RuleEdit){.what = RULE_RAISE, .rule = rule};
    if (form_button(form, buttons, (SmallLook){"×", "Delete this rule", .bare = true}))
        *edit = (RuleEdit){.what = RULE_DELETE, .rule = rule};
    FormScope outer = form_enter(form, name);
    bool changed = open && json_object_is_type(rule.json, json_type_object) &&
                   rule_rows(form, &editor->graph, rule, may_time, edit);
    form_leave(form, outer);
    return changed;
}

// It is opened when it is next drawn.
static void add_rule(GraphEditor *editor, Json *owner, const char *event, Json *rule) {
    graph_add_rule(owner, event, rule);
    graph_rules(owner, &editor->rules);
    VEC_EACH (each, &editor->rules)
        if (event ? each->event && text_is(slice_of(each->event), event) : !each->event)
            snprintf(editor->added.bytes, sizeof(Text), "%s %zu", each->key, each->index);
}

static void edit_rule(GraphEditor *editor, Json *owner, const RuleEdit *edit) {
    Json *moved = edit->what == RULE_MOVE ? json_object_get(edit->rule.json) : NULL;
    if (edit->what == RULE_RAISE)
        graph_raise_rule(edit->rule);
    else if (edit->what != RULE_KEEP)
        graph_delete_rule(owner, edit->rule);
    if (moved)
        add_rule(editor, owner, edit->event.bytes, moved);
}

static bool is_unconditional(Json *rule) {
    return !json_count(json_member(rule, "if")) && !json_member(rule, "tool");
}

// A selected link shows its own rules, among the others for the same events.
static bool is_listed(const GraphEditor *editor, const GraphRule *rule) {
    const char *target = editor->selection.target.bytes;
    VEC_EACH (other, &editor->rules)
        if (other->key == rule->key && leads_to(other->json, target))
            return true;
    return !*target;
}

// Those of `show`, or all the others.
static bool rule_list(GraphEditor *editor, Form *form, Json *owner, bool show) {
    bool changed = false, may_time = owner != editor->graph.json;
    RuleEdit edit = {0};
    graph_rules(owner, &editor->rules);
    bool hidden = false;
    VEC_EACH (rule, &editor->rules) {
        hidden =
            rule->index && !is_timed(rule->event) && (hidden || is_unconditional(rule[-1].json));
        if ((rule->event == NULL) != show || !is_listed(editor, rule))
            continue;
        changed |= rule_fold(editor, form, *rule, may_time, &edit);
        if (hidden)
            form_note(form, "It is never tried: a rule above it always fires.", COLOR_WARNING);
    }
    edit_rule(editor, owner, &edit);
    if (editor->joining)
        form_start_picking(form, "add");
    SmallLook look = {"+ Add a rule", "Or drag from this node to another", .dim = true};
    const char *target = editor->selection.target.bytes,
               *event = show ? NULL : form_picker(form, form_row(form), "add", look);
    char title[sizeof(Text) + 16];
    snprintf(title, sizeof title, *target ? "To %s, on:" : "Event", target);
    if (!show && form_opens(form, title, true))
        offer_events(form, may_time);

    look.help = NULL;
    if (!event && !(show && form_button(form, form_row(form), look)))
        return changed || edit.what != RULE_KEEP;
    Json *rule = json_object_new_object();
    json_set(rule, "to", *target ? json_object_new_string(target) : NULL);
    add_rule(editor, owner, event, rule);
    return true;
}

static bool name_row(GraphEditor *editor, Form *form) {
    const Graph *graph = &editor->graph;
    Text *name = &editor->selection.name;
    FormScope outer = form_enter(form, "name");
    if (editor->naming)
        form_start_typing(form, "");
    editor->naming = false;
    const char *typed =
        form_entry(form, form_labelled(form, "name", "All that refers to it follows", true), "",
                   (SmallLook){.label = name->bytes});
    const GraphNode *node = graph_editor_node(editor);
    Error error;
    bool renamed =
        typed &&
        (node ? graph_rename_state(graph, node, typed, &form_content(form)->schema, &error)
              : graph_rename_region(graph, graph_region(graph, name->bytes), typed, &error));
    if (renamed) {
        editor->renamed = node ? *name : editor->renamed;
        snprintf(name->bytes, sizeof name->bytes, "%s", typed);
    } else if (typed) {
        form_refuse(form, error.message);
    }
    form_leave(form, outer);
    return renamed;
}

static bool state_form(GraphEditor *editor, Form *form, const GraphNode *node) {
    const Graph *graph = &editor->graph;
    const GraphRegion *region = &graph->regions.items[node->region], *moved_to = NULL;
    if (name_row(editor, form))
        return true;
    if (*region->name) {
        const char *picked =
            form_picker(form, form_labelled(form, "region", "It is in one state of each", true),
                        "region", (SmallLook){region->name, .left = true});
        if (form_opens(form, "Region", false))
            for (size_t i = 0; i + 1 < graph->regions.count; i++)
                form_offer(form, graph->regions.items[i].name, NULL, 0);
        moved_to = picked ? graph_region(graph, picked) : NULL;
    }
    Rect row = form_continued(form);
    bool changed = form_button(form, cut_left(&row, row.width * 0.6F, FORM_GAP),
                               (SmallLook){node->initial ? "✓ Starts here" : "Start here",
                                           "The first state of its region", .lit = node->initial}),
         deletes = form_button(form, row,
                               (SmallLook){.label = "Delete", "Rules that only lead here go too"});
    if (changed)
        json_set(region->json, "initial", json_object_new_string(node->name));
    if (json_object_is_type(node->json, json_type_object)) {
        if (*node->says)
            form_note(form, node->says, COLOR_TEXT);
        form_heading(form, "On entering");
        changed |= graph_deeds(form, node->json, state_tables, "+ say, sound, send…");
        form_heading(form, *node->says ? "Choices" : "Rules");
        changed |= rule_list(editor, form, node->json, false);
    }
    return changed || (deletes && graph_editor_delete(editor)) ||
           (moved_to && graph_move_state(graph, node, moved_to, &editor->refusal));
}

static bool region_form(GraphEditor *editor, Form *form) {
    if (name_row(editor, form))
        return true;
    Rect row = form_continued(form);
    bool adds = form_button(form, cut_left(&row, row.width * 0.6F, FORM_GAP),
                            (SmallLook){.label = "+ State"}),
         deletes = form_button(form, row, (SmallLook){.label = "Delete", "With all its states"});
    form_note(form, "A machine is in one state of each of its regions at once.", COLOR_DIM);
    return (adds && graph_editor_add_state(editor)) || (deletes && graph_editor_delete(editor));
}

static bool panel_line(Form *form, Json *panel, const char *label) {
    FormScope outer = form_enter(form, label);
    Rect row = form_row(form), cross = cut_right(&row, FORM_ROW, 0);
    const char *typed = form_entry(form, cut_left(&row, row.width * 0.45F, FORM_GAP), "label",
                                   (SmallLook){.label = label});
    bool renames = typed && *typed && (!json_key(panel, typed) || text_is(slice_of(typed), label));
    if (typed && !renames)
        form_refuse(form, "Each line needs a label of its own.");
    if (renames)
        json_rename(panel, label, typed);
    const char *field = form_picker(
        form, row, "field", (SmallLook){json_words(json_member(panel, label)), .left = true});
    if (form_opens(form, "Field", false))
        graph_offer_fields(form, false);
    bool drops = form_button(form, cross, (SmallLook){"×", "Delete this line", .bare = true});
    if (field || drops)
        json_set(panel, label, drops ? NULL : json_object_new_string(field));
    form_leave(form, outer);
    return renames || field || drops;
}

static bool panel_rows(Form *form, Json *machine) {
    Json *panel = json_object_to_edit(machine, "panel"), *before = json_copy(panel);
    bool changed = false;
    json_object_object_foreach (before, label, unused) {
        (void)unused;
        changed |= panel_line(form, panel, label);
    }
    json_object_put(before);
    const char *field =
        form_picker(form, form_row(form), "line", (SmallLook){"+ Add a line", .dim = true});
    if (form_opens(form, "Field", false))
        graph_offer_fields(form, false);
    if (field)
        json_set(panel, field, json_object_new_string(field));
    json_finish_edit(machine, "panel", panel, changed || field);
    return changed || field;
}

static bool machine_form(GraphEditor *editor, Form *form) {
    form_note(form,
              "Click a state, a link or a region to edit it. Drag from one state to another to "
              "join them. Double-click in a region to add a state. The wheel zooms.",
              COLOR_DIM);
    form_heading(form, "Its panel");
    bool changed = panel_rows(form, editor->graph.json);
    form_heading(form, "Shown after any change");
    return rule_list(editor, form, editor->graph.json, true) || changed;
}

static bool any_state_form(GraphEditor *editor, Form *form) {
    form_note(form, "These are tried when no state that it is in has a rule that holds.",
              COLOR_DIM);
    form_heading(form, "Rules");
    return rule_list(editor, form, editor->graph.json, false);
}

static bool link_form(GraphEditor *editor, Form *form, const GraphNode *from) {
    char title[2 * sizeof(Text)];
    snprintf(title, sizeof title, "%s → %s", from->name ? from->name : "any state",
             editor->selection.target.bytes);
    form_heading(form, title);
    return json_object_is_type(from->json, json_type_object) &&
           rule_list(editor, form, from->json, false);
}

bool graph_editor_form(GraphEditor *editor, Form *form) {
    const GraphNode *node = graph_editor_node(editor);
    VEC_EACH (mistake, editor->mistakes) {
        const char *own = node ? graph_mistake_in(node, *mistake) : *mistake;
        if (own)
            form_note(form, own, FORM_COLOR_BAD);
    }
    bool changed = node && editor->selection.target.bytes[0]   ? link_form(editor, form, node)
                   : node && node->name                        ? state_form(editor, form, node)
                   : node                                      ? any_state_form(editor, form)
                   : editor->selection.kind == SELECTED_REGION ? region_form(editor, form)
                                                               : machine_form(editor, form);
    editor->joining = false;

    return changed;
}
