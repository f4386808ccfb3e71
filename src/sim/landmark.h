// sim/landmark.h: entities that every player in their world knows of, however far away they are.
#pragma once
#include "base/fields.h"

// Any more than this in one world are known only to those nearby, until others go.
enum { LANDMARK_LIMIT = 512 };

extern const FieldTable landmark_fields;
