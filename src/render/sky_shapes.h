// render/sky_shapes.h: the triangles that a sky is made of. It uses no OpenGL.
#pragma once
#include "render/scene.h"

typedef struct {
    float way[3];     // from the eye; only the direction counts
    Pixel color;      // its alpha is how much of the sky behind it covers
    uint8_t u, v;     // in its picture
    uint16_t picture; // a sprite cell plus one, or 0
} SkyVertex;
typedef VEC(SkyVertex) SkyVertices;

// Each of these replaces the vertices. A star is a point, whose `u` is its size.
void sky_shape_stars(SkyVertices *points);
void sky_shape_dome(const Scene *scene, SkyVertices *triangles);
// Under water: those parts of the screen in which sight gets to the end of the murk.
void sky_shape_murk(const Scene *scene, SkyVertices *triangles);
// The sun, the moon and the satellite.
void sky_shape_bodies(const Daylight *daylight, SkyVertices *triangles);
// Those in view, from far to near.
void sky_shape_clouds(const Scene *scene, SkyVertices *triangles);
