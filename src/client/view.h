// client/view.h: builds the scene that a camera sees in a world.
#pragma once
#include "client/bursts.h"
#include "client/clouds.h"
#include "client/figures.h"
#include "client/firelight.h"
#include "client/pipework.h"
#include "client/shelter.h"
#include "client/tracks.h"
#include "client/water/motes.h"
#include "render/landscape.h"
#include "render/terrain.h"
#include "rules/hands/hands.h"

enum { VIEW_RANGE = 128, VIEW_SHADOWS = 128 };
#define VIEW_FOV 70.0

// How an entity is drawn.
typedef struct {
    Vec3 foot;
    double yaw;
    Rotation tilt;
} Posture;

typedef struct {
    Camera camera;
    double seconds;
    EntityId self; // whose eyes these are, or 0: it is not drawn, and its torch is at the eye
    const Tracks *tracks; // or NULL to draw everything where it is
    double tick;          // the moment to take from the tracks
    bool calm;            // the player's own hands do not sway, and blasts do not shake the camera
    bool aims;            // whether to highlight what is in the middle
    const Readings *readings; // of their scanner, or NULL
    Mist mist;                // over all else
    // A craft that is drawn, with its beam and its wake, as predicted and not by its track; or 0.
    EntityId craft;
    Posture craft_posture;
    bool in_cockpit; // its model is left out
} Viewpoint;

// Another player whose head can be seen.
typedef struct {
    EntityId entity;
    Vec3 above;
} NameTag;

typedef struct Props Props;

typedef struct {
    Observer observer;
    Sim *sim;
    Lights *lights;
    int32_t cut;
    Terrain *terrain;     // of a world with no land; or else NULL
    Landscape *landscape; // of one with
    Sight sight;
    Flood *floods; // one for each torch
    EntityId torches[TORCH_LIMIT];
    EntityIds lamps; // under water: those whose lights are out of the grid
    Wakes wakes;
    Vec3 last_eye;
    double paced;              // how far the eye has come, which sways the hands
    Table leaves, last_leaves; // entity -> how far open it was drawn
    Crops crops;
    Props *props;
    Shelter shelter;
    Pipework pipework;
    Clouds clouds;
    Firelight firelight;
    Bursts bursts;
    double haze_due; // when the haze is next looked at for fires
    // What the last view_build made.
    Scene scene;
    Aim aim;
    Offers offers; // what the viewpoint's own entity could do to that
    VEC(NameTag) tags;
} View;

// A world has one view at most, which keeps lamps of its own in the world's lights.
// Whatever is at height `cut` or above is left out; INT32_MAX shows it all.
View *view_create(Sim *sim, int32_t cut);
void view_destroy(View *view);
// It is shown from the moment of the last view_build on.
void view_burst(View *view, const Burst *burst);
void view_build(View *view, const Viewpoint *viewpoint);

// A land comes over several frames. This says whether the last one showed all that is in range.
bool view_complete(const View *view);

Posture view_posture(const View *view, const Viewpoint *viewpoint, EntityRef entity);
// Its own light and that of what it holds, as one.
Light view_light_carried(const Sim *sim, EntityRef entity);

// The light on something that stands at a point.
typedef struct {
    Rgbs lamps;
    float sky, sunlit; // from 0 to 1, as render/daylight.h takes them
} Exposure;

// These are for what is added after the terrain. They are quick, and load no land.
Exposure view_exposure(const View *view, Vec3 position);
// The lamps' red, green and blue, blended between cells.
Vec3 view_lamps(const View *view, Vec3 position);
// The same point, or if that is in the ground, the open air a little above it.
Vec3 view_unbury(const View *view, Vec3 position);
bool view_may_see(const View *view, Box box);
