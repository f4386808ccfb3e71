// render/seabed.h: how the facets of a submerged world get into a scene.
#pragma once
#include "render/facets.h"

// As facet_draw. Murk and lamps are in the vertices, so it is cut up as finely as they need, and
// what is lost in the murk is left out.
void seabed_draw(const Easel *easel, const Facet *facet);
