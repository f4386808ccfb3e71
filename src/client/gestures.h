// client/gestures.h: hands, what they hold and what they do, in one's own eyes and in others'.
#pragma once
#include "client/figures.h"
#include "client/view.h"

// The angle of the swing that walking gives the player's hands.
double gestures_sway(const View *view, bool calm);
// It leaves out the hand if that holds a gun with a picture for aiming.
void gestures_add_own(View *view, const Viewpoint *viewpoint);
// Adds what the person holds, and moves the subject with what they do, unless their model does.
void gestures_add_others(View *view, const Viewpoint *viewpoint, EntityRef person,
                         Subject *subject);
// Lays what the person's hands do over the poses of their model's joints, and adds what they hold.
void gestures_pose(View *view, const Viewpoint *viewpoint, EntityRef person,
                   const ModelInstance *instance);
