// rules/plots/sites.h: finds where an incident strikes, on any map.
#pragma once
#include "content/incident.h"
#include "sim/sim.h"

typedef struct {
    Place place;     // in space, it faces the hull
    EntityId entity; // for a tagged one
} Site;
typedef VEC(Site) Sites;

// Appends up to `count` sites, which are fewer or none where the station has no more. `near` is an
// earlier one that they must be close to, or NULL.
void sites_find(Sim *sim, const Incident *incident, int32_t count, const Place *near, Sites *sites);
