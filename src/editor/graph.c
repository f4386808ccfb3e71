#include "editor/graph.h"

#include <stdio.h>

enum { STATE_NAME_LIMIT = 64, CHOICE_LETTERS = 14 };

static bool names(Json *word, const char *name) {
    return word && text_is(text_trim(slice_of(json_words(word))), name);
}

const GraphNode *graph_node(const Graph *graph, const char *name) {
    VEC_EACH (node, &graph->nodes)
        if (node->name && text_is(text_trim(slice_of(name)), node->name))
            return node;
    return NULL;
}

const GraphRegion *graph_region(const Graph *graph, const char *name) {
    VEC_EACH (region, &graph->regions)
        if (region->name && text_is(slice_of(name), region->name))
            return region;
    return NULL;
}

static void add_rules(Json *holder, const char *key, const char *event, GraphRules *rules) {
    Json *list = json_member(holder, key);
    for (size_t i = 0; i < json_count(list); i++)
        VEC_PUSH(rules, (GraphRule){json_item(list, i), holder, key, i, event});
}

void graph_rules(Json *owner, GraphRules *rules) {
    rules->count = 0;
    Json *on = json_member(owner, "on");
    if (json_object_is_type(on, json_type_object)) {
        json_object_object_foreach (on, event, list) {
            (void)list;
            add_rules(on, event, event, rules);
        }
    }
    add_rules(owner, "after", GRAPH_TIMED, rules);
    add_rules(owner, "show", NULL, rules);
}

static void read_region(Graph *graph, const char *name, Json *json) {
    Json *states = json_member(json, "states");
    if (json_object_is_type(states, json_type_object)) {
        json_object_object_foreach (states, state, body)
            VEC_PUSH(&graph->nodes,
                     (GraphNode){state, body, graph->regions.count,
                                 .initial = names(json_member(json, "initial"), state),
                                 .says = json_words(json_member(body, "say"))});
    }
    VEC_PUSH(&graph->regions, (GraphRegion){.name = name, .json = json});
}

static void abridge(const char *choice, GraphLink *link) {
    Slice rest = slice_of(choice);
    for (int i = 0; rest.size && i < CHOICE_LETTERS; i++)
        text_take_character(&rest);
    snprintf(link->label, sizeof link->label, "%.*s%s", (int)(rest.bytes - choice), choice,
             rest.size ? "…" : "");
}

// A label has the first event or choice, and says whether there are others.
static void add_link(Graph *graph, size_t from, size_t to, const GraphRule *rule) {
    GraphLink made = {from, to, .event = rule->event, .rule = rule->json,
                      .crosses = graph->nodes.items[from].region != graph->nodes.items[to].region};
    if (strcmp(rule->event, GRAPH_TIMED) == 0)
        snprintf(made.label, sizeof made.label, "%g s",
                 json_object_get_double(json_member(rule->json, "seconds")));
    else if (*graph->nodes.items[from].says)
        abridge(json_words(json_member(rule->json, "label")), &made);
    else
        snprintf(made.label, sizeof made.label, "%.24s", rule->event);
    VEC_EACH (link, &graph->links) {
        if (link->from != from || link->to != to)
            continue;
        link->rule = NULL;
        if (strcmp(link->label, made.label) != 0 && !text_ends_with(link->label, " +"))
            strncat(link->label, " +", 3);
        return;
    }
    VEC_PUSH(&graph->links, made);
}

// Where one event leads several ways, as in a creature's mind, the condition says more.
static void label_by_condition(const Graph *graph, GraphLink *link) {
    Json *conditions = json_member(link->rule, "if");
    VEC_EACH (other, &graph->links)
        if (conditions && other != link && other->from == link->from &&
            other->event == link->event && strcmp(link->event, GRAPH_TIMED) != 0)
            snprintf(link->label, sizeof link->label, "if %.18s%s",
                     json_words(json_item(conditions, 0)), json_count(conditions) > 1 ? "…" : "");
}

void graph_read(Graph *graph, Json *machine) {
    graph->json = machine;
    graph->regions.count = graph->nodes.count = graph->links.count = 0;
    Json *regions = json_member(machine, "regions");
    if (json_object_is_type(regions, json_type_object)) {
        json_object_object_foreach (regions, name, region)
            read_region(graph, name, region);
    } else {
        read_region(graph, "", machine);
    }
    VEC_PUSH(&graph->nodes,
             (GraphNode){.json = machine, .region = graph->regions.count, .says = ""});
    VEC_PUSH(&graph->regions, (GraphRegion){0});
    GraphRules rules = {0};
    for (size_t from = 0; from < graph->nodes.count; from++) {
        graph_rules(graph->nodes.items[from].json, &rules);
        VEC_EACH (rule, &rules) {
            const GraphNode *to = graph_node(graph, json_words(json_member(rule->json, "to")));
            if (to && rule->event)
                add_link(graph, from, (size_t)(to - graph->nodes.items), rule);
        }
    }
    VEC_EACH (link, &graph->links)
        label_by_condition(graph, link);
    VEC_FREE(&rules);
}

void graph_free(Graph *graph) {
    VEC_FREE(&graph->regions);
    VEC_FREE(&graph->nodes);
    VEC_FREE(&graph->links);
}

static void add_state(const Graph *graph, Json *region, Text *name) {
    int number = 1;
    do
        snprintf(name->bytes, sizeof name->bytes, "state_%d", number++);
    while (graph_node(graph, name->bytes));
    if (!json_member(region, "initial"))
        json_set(region, "initial", json_object_new_string(name->bytes));
    json_set(json_object_at(region, "states"), name->bytes, json_object_new_object());
}

static Json *region_object(const Graph *graph, const GraphRegion *region) {
    return *region->name ? json_object_at(json_member(graph->json, "regions"), region->name)
                         : graph->json;
}

void graph_add_state(const Graph *graph, const GraphRegion *region, Text *name) {
    add_state(graph, region_object(graph, region), name);
}

bool graph_add_region(const Graph *graph, Text *name, Error *error) {
    if (graph->regions.count > NAME_LIST_LIMIT)
        return error_set(error, "A machine has at most %d regions.", NAME_LIST_LIMIT);
    Json *machine = graph->json, *region = json_object_new_object();
    add_state(graph, region, name);
    if (!json_member(machine, "regions") && json_member(machine, "states")) {
        Json *main = json_object_new_object();
        json_set(main, "initial", json_object_get(json_member(machine, "initial")));
        json_set(main, "states", json_object_get(json_member(machine, "states")));
        json_set(machine, "initial", NULL);
        json_rename(machine, "states", "regions");
        json_set(machine, "regions", json_object_new_object());
        json_set(json_member(machine, "regions"), "main", main);
    }
    Json *regions = json_object_at(machine, "regions");
    int number = 1;
    do
        snprintf(name->bytes, sizeof name->bytes, "region_%d", number++);
    while (json_key(regions, name->bytes));
    json_set(regions, name->bytes, region);
    return true;
}

static bool check_name(const char *name, Error *error) {
    return (*name && strlen(name) <= STATE_NAME_LIMIT && !strpbrk(name, " .!:")) ||
           error_set(error, "A name has 1 to %d letters, and no space, dot, colon or !",
                     STATE_NAME_LIMIT);
}

// In one word or a list of them, each of which may have a ! in front.
static void rename_words(Json *words, const char *old, const char *name) {
    for (size_t i = 0; i < json_count(words); i++) {
        Json *word = json_item(words, i);
        Slice text = text_trim(slice_of(json_words(word)));
        bool negated = text.size && text.bytes[0] == '!';
        if (!text_is(text_trim((Slice){text.bytes + negated, text.size - negated}), old))
            continue;
        char *renamed = string_format("%s%s", negated ? "!" : "", name);
        json_object_set_string(word, renamed);
        free(renamed);
    }
}

void graph_rename_in_components(Json *components, const char *old, const char *name) {
    rename_words(json_member(json_member(components, "machine"), "states"), old, name);
}

bool graph_rename_state(const Graph *graph, const GraphNode *node, const char *name,
                        const Schema *schema, Error *error) {
    if (!check_name(name, error))
        return false;
    const GraphNode *namesake = graph_node(graph, name);
    if (namesake && namesake != node)
        return error_set(error, "There is already a state called \"%s\".", name);
    for (uint32_t i = 0; i < schema->condition_count; i++)
        if (text_is(slice_of(name), schema->conditions[i]))
            return error_set(error, "\"%s\" is a condition, which a state would hide.", name);
    GraphRules rules = {0};
    VEC_EACH (each, &graph->nodes) {
        graph_rename_in_components(json_member(each->json, "set"), node->name, name);
        graph_rules(each->json, &rules);
        VEC_EACH (rule, &rules) {
            rename_words(json_member(rule->json, "to"), node->name, name);
            rename_words(json_member(rule->json, "if"), node->name, name);
            graph_rename_in_components(json_member(rule->json, "set"), node->name, name);
        }
    }
    VEC_FREE(&rules);
    Json *region = graph->regions.items[node->region].json;
    rename_words(json_member(region, "initial"), node->name, name);
    json_rename(json_member(region, "states"), node->name, name);
    return true;
}

bool graph_rename_region(const Graph *graph, const GraphRegion *region, const char *name,
                         Error *error) {
    if (!check_name(name, error))
        return false;
    const GraphRegion *namesake = graph_region(graph, name);
    if (namesake && namesake != region)
        return error_set(error, "There is already a region called \"%s\".", name);
    json_rename(json_member(graph->json, "regions"), region->name, name);
    return true;
}

void graph_add_rule(Json *owner, const char *event, Json *rule) {
    bool timed = event && strcmp(event, GRAPH_TIMED) == 0;
    Json *holder = event && !timed ? json_object_at(owner, "on") : owner;
    const char *key = timed ? "after" : event ? event : "show";
    Json *list = json_as_list(json_member(holder, key));
    size_t count = json_count(list);
    // Timed rules come in rising order, and say how long first.
    double last = json_object_get_double(json_member(json_item(list, count - 1), "seconds"));
    Json *made = json_object_new_object();
    if (timed)
        json_set(made, "seconds", json_real(last + 1));
    json_object_object_foreach (rule, name, value)
        if (!text_is(slice_of(name), "seconds") && (timed || !text_is(slice_of(name), "retry")))
            json_set(made, name, json_object_get(value));
    json_object_put(rule);
    json_object_array_add(list, made);
    json_set(holder, key, json_object_get(count ? list : made));
    json_object_put(list);
}

void graph_delete_rule(Json *owner, GraphRule rule) {
    Json *list = json_member(rule.holder, rule.key);
    if (json_count(list) > 1)
        json_object_array_del_idx(list, rule.index, 1);
    else
        json_set(rule.holder, rule.key, NULL);
    if (rule.holder != owner && !json_object_object_length(rule.holder))
        json_set(owner, "on", NULL);
}

void graph_raise_rule(GraphRule rule) {
    Json *list = json_member(rule.holder, rule.key),
         *above = json_object_get(json_item(list, rule.index - 1));
    json_object_array_put_idx(list, rule.index - 1, json_object_get(rule.json));
    json_object_array_put_idx(list, rule.index, above);
}

static bool only_leads(Json *rule) {
    static const char *const keys[] = {"to",    "if",     "seconds", "retry",
                                       "label", "locked", "once",    NULL};
    return json_only_keys(rule, keys, &(Error){""});
}

void graph_unlink(const GraphNode *from, const char *to) {
    GraphRules rules = {0};
    graph_rules(from->json, &rules);
    while (rules.count) {
        GraphRule rule = rules.items[--rules.count];
        if (!names(json_member(rule.json, "to"), to))
            continue;
        if (only_leads(rule.json))
            graph_delete_rule(from->json, rule);
        else
            json_set(rule.json, "to", NULL);
    }
    VEC_FREE(&rules);
}

// A condition that names it is left for the loader to point out: only its author knows what it
// should be instead.
static void unlink_state(const Graph *graph, const char *name) {
    VEC_EACH (node, &graph->nodes)
        graph_unlink(node, name);
}

bool graph_delete_region(const Graph *graph, const GraphRegion *region, Error *error) {
    if (graph->regions.count <= 2)
        return error_set(error, "A machine needs at least one state.");
    VEC_EACH (node, &graph->nodes)
        if (&graph->regions.items[node->region] == region)
            unlink_state(graph, node->name);
    json_set(json_member(graph->json, "regions"), region->name, NULL);
    return true;
}

static const GraphNode *sibling_of(const Graph *graph, const GraphNode *node) {
    VEC_EACH (other, &graph->nodes)
        if (other != node && other->region == node->region)
            return other;
    return NULL;
}

static void take_out(const Graph *graph, const GraphNode *node) {
    Json *region = graph->regions.items[node->region].json;
    if (node->initial)
        json_set(region, "initial", json_object_new_string(sibling_of(graph, node)->name));
    json_set(json_member(region, "states"), node->name, NULL);
}

bool graph_delete_state(const Graph *graph, const GraphNode *node, Error *error) {
    if (!sibling_of(graph, node))
        return graph_delete_region(graph, &graph->regions.items[node->region], error);
    unlink_state(graph, node->name);
    take_out(graph, node);
    return true;
}

bool graph_move_state(const Graph *graph, const GraphNode *node, const GraphRegion *region,
                      Error *error) {
    if (region == &graph->regions.items[node->region])
        return true;
    if (!sibling_of(graph, node))
        return error_set(error, "It is the only state of its region.");
    json_object_object_add(json_object_at(region_object(graph, region), "states"), node->name,
                           json_object_get(node->json));
    take_out(graph, node);
    return true;
}
