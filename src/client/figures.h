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
// The row and the column of its billboard that show just now, of a sheet with that many columns.
SpriteView figures_view_of(const Camera *camera, const Subject *subject);
uint32_t figures_frame(const Scene *scene, const Subject *subject, uint32_t frames);

// One layer of a billboard.
typedef struct {
    uint16_t cell;
    int top, end; // the rows of it that show
    int drop;     // by how many pixels it is moved down
    Int3 tint;
} Ply;

typedef struct {
    const Ply *plies; // from the back to the front
    size_t count;
    bool lying; // on its side, on the floor
} Stack;

// Which pixels of one content's plies are drawn. All zeros is ready for use.
typedef struct {
    Table by_ply;
} Crops;

// Draws the plies in place of the subject's sprite. Their empty margins cost nothing.
void figures_stack(Scene *scene, const Lights *lights, Crops *crops, const Subject *subject,
                   Stack stack);

// Any flat picture in the world.
typedef struct {
    Vec3 corner, across, down; // its top left, and its edges from there
    uint16_t cell;             // of the content's sprite cells; cell 0 is plain white
    float crop[4];             // left, top, width and height in pixels; all zeros is the whole cell
    Int3 tint;
    double glow; // the least brightness
    bool shaded; // by the way that it faces, which is that from which `across` runs to the right
} Picture;

#define TINT_WHITE int3(255, 255, 255)

// The cell of the first view of a sprite; frames go round.
uint16_t figures_cell(const Content *content, NameId sprite, double frame);
// A square that faces the camera squarely, for the caller to fill in.
Picture figures_facing(const Camera *camera, Vec3 middle, double side);
// A strip that runs `along` from a point, turned about that line towards the camera.
Picture figures_ribbon(const Camera *camera, Vec3 from, Vec3 along, double width);
// It has holes where its sprite is less than half opaque.
void figures_solid(Scene *scene, const Lights *lights, Picture picture);
// It is blended over what is behind it, and over the veils that were added before it.
void figures_veil(Scene *scene, const Lights *lights, Picture picture, double opacity);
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
