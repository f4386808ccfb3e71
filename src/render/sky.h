// render/sky.h: draws what is behind everything: stars, and where there is a sun, the whole sky.
#pragma once
#include "render/scene.h"

typedef struct Sky Sky;

Sky *sky_create(void);
void sky_destroy(Sky *sky);
// After all that is opaque, with the depth test on and depth writes off. It leaves blending on.
// `height` is in pixels. Returns how many draw calls it took.
uint32_t sky_draw(Sky *sky, const Scene *scene, const float *projection, int height);
