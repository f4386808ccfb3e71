// client/coverage.h: counts how deep large pictures lie over each part of the screen. A software
// renderer pays for every layer, so those that would lie too deep are left out.
#pragma once
#include "render/scene.h"

enum { COVERAGE_COLUMNS = 32, COVERAGE_ROWS = 18 };

typedef struct {
    Camera camera;
    CameraAxes axes;
    double deepest, screens_left;
    float layers[COVERAGE_ROWS][COVERAGE_COLUMNS];
} Coverage;

// However many pictures are offered, those let in lie about `deepest` layers deep at most, and
// together cover the screen about `screens` times.
void coverage_start(Coverage *coverage, const Camera *camera, double deepest, double screens);
// Offers a picture that faces the camera; the nearest should come first. Returns how strongly to
// draw it: 1 while there is room, and falling to 0, when it must be left out, so that none pops.
double coverage_take(Coverage *coverage, Vec3 middle, double width, double height);
