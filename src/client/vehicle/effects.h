// client/vehicle/effects.h: what is seen of any craft's grabber, tow line, shield and drill.
#pragma once
#include "client/vehicle/attitudes.h"
#include "client/view.h"
#include "rules/vehicles/gear.h"

enum { GRAB_LIMIT = 8, RUBBLE_LIMIT = 32 };

// All zeros is ready for use. The counts are of all so far, and the lists are rings.
typedef struct {
    struct {
        Grabbed told;
        double began;
    } grabs[GRAB_LIMIT];
    struct {
        Drilled told;
        double began;
    } rubble[RUBBLE_LIMIT];
    size_t grab_count, rubble_count;
} Effects;

// It ignores news of other types.
void effects_hear(Effects *effects, const View *view, const FieldTable *type, const void *details);
// `hidden` is a craft that the camera is in, or 0.
void effects_add(const Effects *effects, const Attitudes *attitudes, const Connection *connection,
                 View *view, EntityId hidden);
