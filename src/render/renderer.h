// render/renderer.h: draws a scene with OpenGL. A context must be current throughout.
#pragma once
#include "render/scene.h"

typedef struct Renderer Renderer;

typedef struct {
    uint32_t draw_calls, quads, figures;
} FrameCounts;

Renderer *renderer_create(const Content *content, Error *error);
void renderer_destroy(Renderer *renderer);
// The driver's name for what does the drawing.
const char *renderer_device(void);

// `overlay` may be NULL.
FrameCounts renderer_draw(Renderer *renderer, const Scene *scene, const Overlay *overlay);
// What has been drawn and not yet shown. The caller frees its pixels.
Image renderer_read(int width, int height);
