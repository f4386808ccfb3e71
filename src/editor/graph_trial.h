// editor/graph_trial.h: the strip under a graph, which lights its states from a running entity:
// one in the game, or that of the preview, which it has buttons to send events to.
#pragma once
#include "editor/graph_editor.h"
#include "editor/studio_preview.h"

typedef struct {
    const Sim *game; // or NULL if the game has no entity with this machine at hand
    EntityId entity;
    bool stale;    // the preview runs an earlier version
    bool detached; // the user would rather follow the preview
    bool restarts; // they asked in this frame for it to start again
} GraphTrial;

// Cuts the strip off `room`, and returns the hole in it for the preview's picture.
Rect graph_trial(GraphTrial *trial, GraphEditor *editor, StudioPreview *preview, Ui *ui,
                 Rect *room);
