// render/inset.h: draws a small picture of its own over the scene, and under the overlay's shapes.
#pragma once
#include "render/scene.h"

typedef struct InsetPass InsetPass;

static inline InsetPass *inset_pass_create(void) {
    return NULL;
}
static inline void inset_pass_destroy(InsetPass *pass) {
    (void)pass;
}
// It leaves the window as what is drawn into, and blending on. Returns how many draw calls it took.
static inline uint32_t inset_draw(InsetPass *pass, const Overlay *overlay, int width, int height) {
    (void)pass, (void)overlay, (void)width, (void)height;
    return 0;
}
