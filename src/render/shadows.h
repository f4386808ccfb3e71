// render/shadows.h: the long soft shadows on one tile. A ray goes from each corner of its cells
// towards the sun, and finds how high the shadow of the land stands there.
#pragma once
#include "render/relief.h"

enum { SHADOW_SIDE = CHUNK_SIDE + 1, SHADOW_POINTS = SHADOW_SIDE * SHADOW_SIDE };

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
} Shadow;

// The size of a tree or the like; all zeros if it casts no shade.
typedef struct {
    double radius, height;
} Crown;

typedef struct {
    Crown (*of)(const void *context, const LandThing *thing);
    const void *context;
} Crowns;

typedef struct {
    Crowns crowns;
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
