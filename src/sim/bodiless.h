// sim/bodiless.h: those who only watch a world.
#pragma once
#include "base/fields.h"

// It is nowhere in space, so nothing sees, meets or harms it, and if it flies it passes through
// walls. Only players who are bodiless themselves are sent it.
extern const FieldTable bodiless_fields;
