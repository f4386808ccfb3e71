// console/world_verbs.h: the verbs about a save's worlds, for this folder only.
#pragma once
#include "console/verbs.h"

extern const FieldTable world_argument_fields, founding_argument_fields, trip_argument_fields;
ANSWER(answer_worlds);
ANSWER(answer_world);
ANSWER(answer_world_new);
ANSWER(answer_travel);
ANSWER(answer_who);
