// import/dmm_overrides.h: writes how one placed thing differs from its archetype.
#pragma once
#include "import/dmm_plan.h"

// These make `*overrides` if it is NULL. The first takes over `value`.
void override_field(Json **overrides, const char *component, const char *field, Json *value);
void override_vector(Json **overrides, const char *component, const char *field, Vec3 value);
// `moles` times `scale`, which gives millimoles.
void override_gases(Json **overrides, const Content *content, const char *component,
                    const Amounts *moles, double scale);
// NULL changes nothing.
void override_state(Json **overrides, const char *state);
void override_hookup(Json **overrides, const Content *content, Hookup hookup);
// Its access, state, contents, amount and gas.
void override_settings(Json **overrides, const Content *content, const Thing *thing);
