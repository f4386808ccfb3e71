// render/landscape.h: keeps an endless land ready around the eye, and puts what can be seen of it
// into a scene.
#pragma once
#include "render/shadows.h"

typedef struct Landscape Landscape;

// The lights' grid must have a land. Blocks at height `cut` and above are left out of a plan.
Landscape *landscape_create(Lights *lights, const TintTable *tints, Casters casters, int32_t cut,
                            int threads);
// The grid must still be there.
void landscape_destroy(Landscape *landscape);
// Whether the grid's land and these tints are still those that it was made with.
bool landscape_is_current(const Landscape *landscape, const TintTable *tints);

// Does a frame's share of the work, and frees what has been left behind, in the grid and the lights
// as well. It waits for nothing but the ground under the eye. The scene's camera and daylight must
// be set.
void landscape_update(Landscape *landscape, const Scene *scene);
// The scene's torches must be set too. It sets `shows_sky`.
void landscape_draw(Landscape *landscape, const Sight *sight, Scene *scene);
// Says that what is built there has changed, so that its shade is cast again.
void landscape_reshade(Landscape *landscape, Box box);
// Whether the last update left nothing to do.
bool landscape_complete(const Landscape *landscape);
// How many chunks have been meshed so far.
uint64_t landscape_meshes_built(const Landscape *landscape);

// Both from 0 to 1, as render/daylight.h takes them.
typedef struct {
    float sky, sunlit;
} Sunshine;

// These two load nothing, and are as of the last frame.
Sunshine landscape_sunshine(const Landscape *landscape, Vec3 position);
// False if it is all behind the ground.
bool landscape_may_see(const Landscape *landscape, Box box);
