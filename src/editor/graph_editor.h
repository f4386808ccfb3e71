// editor/graph_editor.h: one machine on the screen: its picture, and the form of what is selected.
#pragma once
#include "editor/form.h"
#include "editor/graph.h"

typedef struct {
    enum { SELECTED_MACHINE, SELECTED_REGION, SELECTED_STATE, SELECTED_ANY_STATE } kind;
    Text name;
    Text target; // a state, if it is the link to that which is selected
} GraphSelection;

// All zeros is ready to be shown a machine.
typedef struct {
    Graph graph;
    GraphRules rules; // for a moment at a time
    const Strings *mistakes;
    VEC(const char *) lit; // the states that its entity is in
    GraphSelection selection;
    bool naming, joining; // the form is to ask for a name, or for the event that leads to `target`
    Text added;           // names a new rule, which the form is to open
    bool all_links;
    // The picture keeps fitting its room until it is moved by hand.
    bool moved;
    float zoom;
    Point origin;
    enum { DRAG_NONE, DRAG_PRESSED, DRAG_PAN, DRAG_JOIN } drag;
    Point grip;
    size_t dragged; // the node that a new link starts at, or SIZE_MAX
    // For the caller to take: why something was refused, and a state that has another name.
    Error refusal;
    Text renamed;
} GraphEditor;

// After every change to the JSON. `mistakes` are the loader's, without the file's name.
void graph_editor_show(GraphEditor *editor, Json *machine, const Strings *mistakes, Rect room);
void graph_editor_free(GraphEditor *editor);
// NULL unless a state is selected, or "any state".
const GraphNode *graph_editor_node(const GraphEditor *editor);
// The part of a mistake that is about the node, or NULL if it is about something else.
const char *graph_mistake_in(const GraphNode *node, const char *mistake);
void graph_editor_select(GraphEditor *editor, const GraphNode *node);

// These return whether they changed the JSON, which must then be shown again before anything else.
bool graph_editor_add_state(GraphEditor *editor);
bool graph_editor_add_region(GraphEditor *editor);
bool graph_editor_delete(GraphEditor *editor);
bool graph_editor_picture(GraphEditor *editor, Ui *ui, Rect room);
bool graph_editor_form(GraphEditor *editor, Form *form);
