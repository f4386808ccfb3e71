// editor/graph.h: a machine's JSON as regions, nodes and links, and the edits that a graph makes
// to it. The JSON may have any mistakes.
#pragma once
#include "base/json_edit.h"
#include "content/content.h"
#include "ui/ui.h"

// Stands for the event of a timed rule.
#define GRAPH_TIMED "(after some seconds)"

typedef struct {
    const char *name; // "" if the machine holds its states itself, and NULL around "any state"
    Json *json;
    Rect rect;
} GraphRegion;

// The last is "any state", which has no name and the machine's own JSON.
typedef struct {
    const char *name;
    Json *json;
    size_t region;
    bool initial;
    const char *says; // in a dialogue; or else ""
    Rect rect;
} GraphNode;

enum { GRAPH_PATH_POINTS = 17 };

// All the rules of one node that lead to another.
typedef struct {
    size_t from, to;
    char label[112];
    const char *event;
    Json *rule;   // if it is just one
    bool crosses; // into another region
    Point path[GRAPH_PATH_POINTS];
    Rect label_rect;
} GraphLink;

// It borrows from the JSON until that is next edited.
typedef struct {
    Json *json;
    VEC(GraphRegion) regions;
    VEC(GraphNode) nodes;
    VEC(GraphLink) links;
    Rect bounds;
} Graph;

// One rule, in the list under `key` of `holder`.
typedef struct {
    Json *json, *holder;
    const char *key;
    size_t index;
    const char *event; // or GRAPH_TIMED, or NULL for one of `show`
} GraphRule;
typedef VEC(GraphRule) GraphRules;

// Replaces what `graph` held, which may be all zeros.
void graph_read(Graph *graph, Json *machine);
void graph_free(Graph *graph);
// Gives everything its place, in an area that is about `aspect` times as wide as it is high.
void graph_lay_out(Graph *graph, float aspect);
// NULL if there is none.
const GraphNode *graph_node(const Graph *graph, const char *name);
const GraphRegion *graph_region(const Graph *graph, const char *name);
// Replaces `rules` by those of a state or of the machine, in the order that they are tried.
void graph_rules(Json *owner, GraphRules *rules);

// After any of these, read the graph again. Those that fail have changed nothing.

// They give the name that it got.
void graph_add_state(const Graph *graph, const GraphRegion *region, Text *name);
bool graph_add_region(const Graph *graph, Text *name, Error *error);
bool graph_rename_state(const Graph *graph, const GraphNode *node, const char *name,
                        const Schema *schema, Error *error);
// The same for the states that `components` names, in a rule's `set` or in an archetype.
void graph_rename_in_components(Json *components, const char *old, const char *name);
bool graph_rename_region(const Graph *graph, const GraphRegion *region, const char *name,
                         Error *error);
// Rules that only lead there go, and those that do more stay where they are.
void graph_unlink(const GraphNode *from, const char *to);
// Everything is unlinked from it. A region goes with its last state.
bool graph_delete_state(const Graph *graph, const GraphNode *node, Error *error);
bool graph_delete_region(const Graph *graph, const GraphRegion *region, Error *error);
bool graph_move_state(const Graph *graph, const GraphNode *node, const GraphRegion *region,
                      Error *error);
// Takes over `rule`. Both it and `owner` must be objects. With no event, it is added to `show`.
void graph_add_rule(Json *owner, const char *event, Json *rule);
void graph_delete_rule(Json *owner, GraphRule rule);
// Has it tried before the one above it.
void graph_raise_rule(GraphRule rule);
