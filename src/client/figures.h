// client/figures.h: the flat pictures that make up an entity's look, and outlines.
#pragma once
#include "client/tracks.h"
#include "render/scene.h"

typedef struct {
    const Look *look;
    Pose pose;
    bool walker;     // animates only while it moves
    double openness; // of its leaves, from 0 to 1
    bool highlighted;
} Subject;

// Which row of its sprite shows something with that heading to someone at `towards_eye` from it.
SpriteView figure_view(double yaw, Vec3 towards_eye);
void figures_add(Scene *scene, const Lights *lights, const Subject *subject);
// Draws the edges of a box, which may be flat.
void figures_outline(Scene *scene, Box box, Pixel color);
// Hangs a sprite's whole sheet in the sky, at a yaw and a pitch and so many degrees high.
void figures_backdrop(Scene *scene, const Sprite *sprite, Vec3 angles);

// A picture fixed before the eye. Lengths are shares of the screen's height.
typedef struct {
    NameId sprite;
    double right, up;  // of the middle of its bottom edge, from that of the screen
    double size, tilt; // the tilt is in degrees, clockwise about that point
    double glow;
    bool behind; // the others
} NearPicture;

void figures_near(Scene *scene, const Lights *lights, NearPicture picture);
