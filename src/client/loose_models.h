// client/loose_models.h: models that belong to no entity, such as a torpedo in flight.
#pragma once
#include "client/view.h"

// It points along `ahead`, whose length is its scale, and is rolled about that by so many degrees.
// It is always fairly well lit. Nothing is drawn of model 0.
void loose_models_add(View *view, NameId model, Vec3 position, Vec3 ahead, double roll);
