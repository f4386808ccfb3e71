// client/props.h: puts the models of entities, and the land's trees and rocks, into a scene.
#pragma once
#include "client/view.h"

static inline Props *props_create(const View *view) {
    (void)view;
    return NULL;
}
static inline void props_destroy(Props *props) {
    (void)props;
}
// The terrain must have been added.
static inline void props_add(Props *props, View *view, const Viewpoint *viewpoint) {
    (void)props, (void)view, (void)viewpoint;
}
// Whether all in range that it has been asked for is there.
static inline bool props_complete(const Props *props) {
    (void)props;
    return true;
}
