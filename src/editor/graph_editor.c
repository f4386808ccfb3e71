#include "editor/graph_editor.h"

#include <stdio.h>

void graph_editor_show(GraphEditor *editor, Json *machine, const Strings *mistakes, Rect room) {
    graph_read(&editor->graph, machine);
    graph_lay_out(&editor->graph, room.width / MAX(room.height, 1));
    editor->mistakes = mistakes;
    GraphSelection *selection = &editor->selection;
    if (selection->kind == SELECTED_REGION ? !graph_region(&editor->graph, selection->name.bytes)
                                           : !graph_editor_node(editor))
        *selection = (GraphSelection){0};
    if (!graph_node(&editor->graph, selection->target.bytes))
        selection->target.bytes[0] = 0;
}

void graph_editor_free(GraphEditor *editor) {
    graph_free(&editor->graph);
    VEC_FREE(&editor->rules);
    VEC_FREE(&editor->lit);
    *editor = (GraphEditor){0};
}

const GraphNode *graph_editor_node(const GraphEditor *editor) {
    const Graph *graph = &editor->graph;
    if (editor->selection.kind == SELECTED_ANY_STATE)
        return &graph->nodes.items[graph->nodes.count - 1];
    return editor->selection.kind == SELECTED_STATE
               ? graph_node(graph, editor->selection.name.bytes)
               : NULL;
}

const char *graph_mistake_in(const GraphNode *node, const char *mistake) {
    if (!node->name)
        return strncmp(mistake, "on: ", 4) == 0 ? mistake : NULL;
    char place[sizeof(Text) + 16];
    snprintf(place, sizeof place, "states: %s: ", node->name);
    const char *found = strstr(mistake, place);
    return found ? found + strlen(place) : NULL;
}

void graph_editor_select(GraphEditor *editor, const GraphNode *node) {
    editor->selection = (GraphSelection){.kind = node->name ? SELECTED_STATE : SELECTED_ANY_STATE};
    snprintf(editor->selection.name.bytes, sizeof(Text), "%s", node->name ? node->name : "");
}

static const GraphRegion *selected_region(const GraphEditor *editor) {
    const GraphNode *node = graph_editor_node(editor);
    if (node && node->name)
        return &editor->graph.regions.items[node->region];
    return editor->selection.kind == SELECTED_REGION
               ? graph_region(&editor->graph, editor->selection.name.bytes)
               : editor->graph.regions.items;
}

bool graph_editor_add_state(GraphEditor *editor) {
    const GraphRegion *region = selected_region(editor);
    if (!region->name)
        return graph_editor_add_region(editor);
    editor->selection = (GraphSelection){.kind = SELECTED_STATE};
    graph_add_state(&editor->graph, region, &editor->selection.name);
    return editor->naming = true;
}

bool graph_editor_add_region(GraphEditor *editor) {
    GraphSelection added = {.kind = SELECTED_REGION};
    if (!graph_add_region(&editor->graph, &added.name, &editor->refusal))
        return false;
    editor->selection = added;
    return editor->naming = true;
}

static bool delete_link(GraphEditor *editor) {
    graph_unlink(graph_editor_node(editor), editor->selection.target.bytes);
    editor->selection = (GraphSelection){0};
    return true;
}

bool graph_editor_delete(GraphEditor *editor) {
    if (editor->selection.kind == SELECTED_REGION)
        return graph_delete_region(&editor->graph, selected_region(editor), &editor->refusal);
    if (editor->selection.target.bytes[0])
        return delete_link(editor);
    return editor->selection.kind == SELECTED_STATE &&
           graph_delete_state(&editor->graph, graph_editor_node(editor), &editor->refusal);
}
