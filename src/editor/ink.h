// editor/ink.h: drawing on the map. Translucent surfaces go into the scene, where walls hide them.
// Lines go over it, so that a selection or a link is seen through anything.
#pragma once
#include "editor/editor.h"

#define COLOR_ERASE ((Pixel){255, 104, 96, 255})
#define COLOR_SELECTED ((Pixel){255, 255, 255, 255})
#define COLOR_LINK ((Pixel){214, 140, 255, 255})
#define COLOR_SPAWN ((Pixel){110, 235, 140, 255})
#define COLOR_CURRENT ((Pixel){96, 226, 226, 255})
#define VEIL_LIFT 0.004 // off its surface

static inline Pixel faded(Pixel color, uint8_t alpha) {
    color.a = alpha;
    return color;
}

bool ink_locate(const Editor *editor, Vec3 position, Point *point);
void ink_line(const Editor *editor, Vec3 from, Vec3 to, float width, Pixel color);
void ink_arrow(const Editor *editor, Vec3 from, Vec3 to, float width, Pixel color);
void ink_outline(const Editor *editor, Box box, float width, Pixel color);
// An outline with its size written on it.
void ink_measured(const Editor *editor, Cells cells, Pixel color);
// Three rings, or from above one. `reach` is its radius along each axis.
void ink_ball(const Editor *editor, Vec3 centre, Vec3 reach, float width, Pixel color);
// The same size at any distance.
void ink_dot(const Editor *editor, Vec3 at, float radius, Pixel color);
// Arrows across the box, which are longer for a faster flow.
void ink_flow(const Editor *editor, Box box, Vec3 flow, Pixel color);
// From a thing to all that is on its channel.
void ink_links(const Editor *editor, ThingId thing);
Vec3 ink_middle(const Editor *editor, EntityRef entity);
void ink_caption(const Editor *editor, Vec3 at, const char *text, Pixel color);
// Sprite 0 is a plain colour, whose alpha is the opacity in any case.
void ink_face(const Editor *editor, Box box, Face face, NameId sprite, Pixel color);
void ink_box(const Editor *editor, Box box, NameId sprite, Pixel color);
