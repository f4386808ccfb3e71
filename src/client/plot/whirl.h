// client/plot/whirl.h: the picture of a singularity.
#pragma once
#include "client/view.h"

typedef struct {
    Vec3 middle;
    double radius; // how far it eats
    bool damped;   // it turns slowly, and cold
} Whirl;

// Adds to the view's scene.
void whirl_add(View *view, Whirl whirl);
