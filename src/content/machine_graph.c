#include "content/machine_graph.h"

#include "content/dialogue_flaws.h"

// A rule that leads to a state. `from` is the state that holds it, or NULL for the machine itself.
typedef struct {
    const State *from, *to;
    const Rule *rule;
} Edge;
typedef VEC(Edge) Edges;

static void add_edges(const Machine *machine, const State *from, const Rules *rules, Edges *edges) {
    VEC_EACH (rule, rules)
        if (rule->to || rule->effect.become || rule->effect.vanish)
            VEC_PUSH(edges, (Edge){from, machine_state(machine, rule->to), rule});
}

static Edges edges_of(const Machine *machine) {
    Edges edges = {0};
    VEC_EACH (state, &machine->states) {
        add_edges(machine, state, &state->on, &edges);
        add_edges(machine, state, &state->after, &edges);
    }
    add_edges(machine, NULL, &machine->on, &edges);
    return edges;
}

static bool *find_reachable(const Machine *machine, const Edges *edges) {
    const State *first = machine->states.items;
    bool *reached = NEW_ARRAY(bool, machine->states.count);
    VEC_EACH (state, &machine->states)
        reached[state - first] = name_list_has(&machine->initial, state->name);
    for (bool grew = true; grew;) {
        grew = false;
        VEC_EACH (edge, edges)
            if (edge->to && !reached[edge->to - first] &&
                (!edge->from || reached[edge->from - first]))
                grew = reached[edge->to - first] = true;
    }
    return reached;
}

static bool has_way_out(const Machine *machine, const Edges *edges, const State *state) {
    size_t siblings = 0;
    VEC_EACH (other, &machine->states)
        siblings += other != state && other->region == state->region;
    bool found =
        !siblings || state->final || state->entry.effect.become || state->entry.effect.vanish;
    VEC_EACH (edge, edges) {
        bool in_force = !edge->from || edge->from == state || edge->from->region != state->region;
        found |=
            in_force && (!edge->to || (edge->to != state && edge->to->region == state->region));
    }
    return found;
}

void machine_find_flaws(const Content *content, NameId id, Strings *flaws) {
    const Machine *machine = &content->machines[id];
    Edges edges = edges_of(machine);
    bool *reached = find_reachable(machine, &edges);
    VEC_EACH (state, &machine->states) {
        const char *flaw =
            !reached[state - machine->states.items] ? "nothing leads to it"
            : has_way_out(machine, &edges, state)
                ? NULL
                : "nothing leads out of it; if that is meant, mark it \"final\": true";
        if (flaw)
            VEC_PUSH(flaws, string_format("%s: states: %s: %s",
                                          content_file(content, KIND_MACHINE, id)->origin,
                                          content_name(content, KIND_STATE, state->name), flaw));
    }
    free(reached);
    VEC_FREE(&edges);
    dialogue_find_flaws(content, id, flaws);
}

// As the inside of a quoted string.
static void put_text(Buffer *out, const char *text) {
    for (; *text; text++)
        buffer_print(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
}

static void put_node(const Content *content, const State *state, const char *otherwise,
                     Buffer *out) {
    buffer_print(out, "\"");
    put_text(out, state ? content_name(content, KIND_STATE, state->name) : otherwise);
    buffer_print(out, "\"");
}

static void put_label(const Content *content, const Rule *rule, Buffer *out) {
    if (rule->event)
        put_text(out, content_name(content, KIND_EVENT, rule->event));
    else
        buffer_print(out, "%.3g s", (double)rule->ticks / TICKS_PER_SECOND);
    VEC_EACH (condition, &rule->conditions) {
        buffer_print(out, "%s%s", condition == rule->conditions.items ? "\\nif " : ", ",
                     condition->negated ? "!" : "");
        if (condition->kind == CONDITION_FIELD)
            buffer_print(out, "%s.%s", content->schema.components[condition->index]->name,
                         condition->field->name);
        else
            put_text(out, condition->kind == CONDITION_STATE
                              ? content_name(content, KIND_STATE, condition->index)
                              : content->schema.conditions[condition->index]);
        if (condition->operand.name) {
            buffer_print(out, " ");
            put_text(out, content_name(content,
                                       (NameKind)content->schema.condition_kinds[condition->index],
                                       condition->operand.name));
            buffer_print(out, " %d", condition->operand.number);
        }
    }
}

void machine_write_graph(const Content *content, NameId id, Buffer *out) {
    const Machine *machine = &content->machines[id];
    buffer_print(out, "digraph {\n");
    for (uint32_t region = 0; region < machine->initial.count; region++) {
        buffer_print(out, "  subgraph cluster_%u {\n", region);
        VEC_EACH (state, &machine->states) {
            if (state->region != region)
                continue;
            buffer_print(out, "    ");
            put_node(content, state, "", out);
            buffer_print(out, "%s;\n",
                         state->name == machine->initial.items[region] ? " [peripheries=2]" : "");
        }
        buffer_print(out, "  }\n");
    }
    Edges edges = edges_of(machine);
    VEC_EACH (edge, &edges) {
        buffer_print(out, "  ");
        put_node(content, edge->from, "(any state)", out);
        buffer_print(out, " -> ");
        put_node(content, edge->to, "(gone)", out);
        buffer_print(out, " [label=\"");
        put_label(content, edge->rule, out);
        // Dashed where a state of one region moves another.
        buffer_print(out, "\"%s];\n",
                     edge->from && edge->to && edge->from->region != edge->to->region
                         ? ", style=dashed"
                         : "");
    }
    buffer_print(out, "}\n");
    VEC_FREE(&edges);
}
