// render/terrain.h: keeps the meshes of a grid, and puts the quads that can be seen into a scene.
#pragma once
#include "render/scene.h"

typedef struct Terrain Terrain;

// Blocks at height `cut` and above are left out; INT32_MAX keeps them all. If it is `murky`, what
// is nearly lost in the murk is drawn with fewer quads.
Terrain *terrain_create(Lights *lights, int32_t cut, bool murky, int threads);
// The lights may already be gone.
void terrain_destroy(Terrain *terrain);

// Meshes the chunks that are in sight and have changed, on the workers, and adds their quads.
// The scene's camera and torches must be set.
void terrain_draw(Terrain *terrain, const Sight *sight, Scene *scene);
// How many chunks have been meshed so far.
uint64_t terrain_meshes_built(const Terrain *terrain);
