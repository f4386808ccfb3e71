// import/dmm_overrides.h: writes how one placed thing differs from its archetype.
#pragma once
#include "import/dmm_plan.h"

// These make `*overrides` if it is NULL. The first takes over `value`.
void override_field(Json **overrides, const char *component, const char *field, Json *value);
void override_vector(Json **overrides, const char *component, const char *field, Vec3 value);
// Its access, state, contents and amount.
void override_settings(Json **overrides, const Content *content, const Thing *thing);
