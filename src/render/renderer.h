// render/renderer.h: draws a scene with OpenGL. A context must be current throughout.
#pragma once
#include "render/scene.h"

typedef struct Renderer Renderer;

typedef struct {
    uint32_t draw_calls, quads, figures;
} FrameCounts;

Renderer *renderer_create(Error *error);
void renderer_destroy(Renderer *renderer);
// Takes a copy of the content's pictures, in place of any it had.
void renderer_load_sprites(Renderer *renderer, const Content *content);
// Below 1, the scene is drawn with fewer pixels and stretched. The overlay stays sharp.
void renderer_set_scale(Renderer *renderer, double scale);
// The driver's name for what does the drawing.
const char *renderer_device(void);

// `overlay` may be NULL.
FrameCounts renderer_draw(Renderer *renderer, const Scene *scene, const Overlay *overlay);
// Returns once all that was asked for has been drawn.
void renderer_finish(void);
// What has been drawn and not yet shown. The caller frees its pixels.
Image renderer_read(int width, int height);
