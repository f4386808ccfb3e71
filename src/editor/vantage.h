// editor/vantage.h: where the editor looks from: straight down on one height, or flying.
#pragma once
#include "client/display.h"

typedef struct {
    bool flying;
    Vec3 eye;          // from above, only its X and Z count
    double yaw, pitch; // when flying
    double span;       // from above: how many blocks fit from top to bottom
    int32_t level;     // the height that is worked on, and the highest that is seen from above
    bool gliding;      // towards these:
    Vec3 goal;
    double goal_span;
} Vantage;

typedef struct {
    Vec3 from, direction;
} Ray;

Camera vantage_camera(const Vantage *vantage, const Display *display);
// Follows the keys, if it is to, and goes on gliding. Returns whether it has moved.
bool vantage_move(Vantage *vantage, const Display *display, bool keys, double seconds);
// These take shares of the window's height. From above, dragging slides the map.
void vantage_drag(Vantage *vantage, double across, double down);
// By notches of the wheel, towards what the ray points at.
void vantage_zoom(Vantage *vantage, Ray ray, int notches);
// Sets off for a place from which the cell is in the middle. With `wide`, more is seen round it.
void vantage_visit(Vantage *vantage, const Grid *grid, Int3 cell, bool wide);
// Looks down on all of them, within that share of the window's height.
void vantage_frame(Vantage *vantage, Cells cells, double share);

// `across` and `down` run from 0 to 1.
Ray camera_ray(const Camera *camera, double across, double down);
// In the units of a screen of that size. It fails for what is behind the camera.
bool camera_point(const Camera *camera, Rect screen, Vec3 position, Point *point);
// Where it meets the plane at that coordinate on an axis. It fails if that is behind or far away.
bool ray_meets(Ray ray, Axis axis, double at, Vec3 *point);
