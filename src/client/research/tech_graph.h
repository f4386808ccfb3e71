// client/research/tech_graph.h: the tech tree as one widget, in which one tech is chosen.
#pragma once
#include "client/display.h"
#include "client/research/tech_layout.h"
#include "rules/research/research.h"

#define SCIENCE_EMBLEM_SIDE 16.0F

// All zeros is ready for use.
typedef struct {
    TechLayout layout;
    GraphCell first; // the corner of what is in view
    NameId chosen;
} TechGraph;

void tech_graph_free(TechGraph *graph);
// Returns whether the chosen tech was worked: by Enter, or a double click.
bool tech_graph_run(TechGraph *graph, Display *display, Rect rect, const Knowledge *knowledge);

void science_draw_emblem(Display *display, Rect rect, NameId science);
// The first thing that it unlocks.
void tech_draw_picture(Display *display, Rect rect, NameId tech);
