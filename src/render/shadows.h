// render/shadows.h: the long soft shadows on one tile. A ray goes from each corner of its cells
// towards the sun, and finds how high the shadow of the land stands there.
#pragma once
#include "render/relief.h"
#include "world/slabs.h"

enum { SHADOW_SIDE = CHUNK_SIDE + 1, SHADOW_POINTS = SHADOW_SIDE * SHADOW_SIDE };

// In blocks, how far the shade of a tree or a building falls.
#define SHADE_REACH 32.0

typedef struct {
    Vec3 caster;   // the unit vector towards the sun or the moon
    double length; // of the rays, in blocks on the level; 0 for no shadows
} Sunbeam;

typedef struct {
    Sunbeam beam;
    int level;
    // By Z and X. All is in shadow below the first height, and nothing above the second.
    float dark[SHADOW_POINTS], bright[SHADOW_POINTS];
    // The ground, and how much of the sun the trees let through to it.
    float feet[SHADOW_POINTS], clear[SHADOW_POINTS];
    uint8_t hidden[SHADOW_POINTS]; // from what the ground is kept by what is built over it
} Shadow;

// The size of a tree or the like; all zeros if it casts no shade.
typedef struct {
    double radius, height;
} Crown;

typedef VEC(Slab) Slabs;

// What casts shade, besides the land.
typedef struct {
    Crown (*crown_of)(const void *context, const LandThing *thing);
    void (*add_built)(const void *context, Box within, Slabs *slabs);
    const void *context;
} Casters;

typedef struct {
    Casters casters;
    Slabs *scratch;
    // Gives the relief of a tile, or of a coarser one that holds it; or NULL.
    const Relief *(*find)(const void *context, Int3 at);
    const void *context;
} Atlas;

void shadow_cast(Shadow *shadow, const Relief *relief, Sunbeam beam, Atlas atlas);
// From 0 to 1, at a point that is given from the tile's origin.
float shadow_sunlit(const Shadow *shadow, Vec3 point);
// Copies facets with their share of the sun, cutting up those that a shadow's edge crosses. Their
// origin is `rise` above the tile's.
void shadow_apply(const Shadow *shadow, const Sheaf *plain, int32_t rise, Sheaf *lit);
