// editor/studio_preview.h: a small world that shows one definition, and runs its machine.
#pragma once
#include "client/display.h"

// All zeros shows nothing.
typedef struct {
    Sim *sim;
    View *view;
    EntityId entity;  // or 0
    bool runs;        // time passes in it
    Vec3 middle;      // of what is shown, from the entity's position if there is one
    double size;      // in blocks, or 0 if there is nothing to see
    double yaw, tilt; // how far it has been turned
    double seconds, phase;
    Point pointer; // in the last frame
} StudioPreview;

// Starts again with that definition, if the content has it. The content must outlive its use.
void studio_preview_show(StudioPreview *preview, const Content *content, NameKind kind,
                         const char *name);
void studio_preview_clear(StudioPreview *preview);
void studio_preview_send(StudioPreview *preview, const char *event);
// Moves it on, and builds its view so that what it shows fills `hole`. Dragging there turns it.
void studio_preview_frame(StudioPreview *preview, Display *display, Rect hole, double seconds);
