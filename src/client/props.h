// client/props.h: puts the models of entities, and the land's trees and rocks, into a scene.
#pragma once
#include "client/view.h"

Props *props_create(const View *view);
void props_destroy(Props *props);
// The terrain must have been added.
void props_add(Props *props, View *view, const Viewpoint *viewpoint);
// Whether all in range that it has been asked for is there.
bool props_complete(const Props *props);
