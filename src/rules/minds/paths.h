// rules/minds/paths.h: where a body can get to on foot, among blocks, shapes and solid bodies.
#pragma once
#include "sim/sim.h"

// The most places that one search looks beyond.
enum { PATH_SEARCH_LIMIT = 700 };

typedef struct {
    const Sim *sim;
    EntityId target; // which is not in its way
    Vec3 size;
    bool wades;    // it will go into water
    bool collides; // solid bodies stop it
} Tread;

// One short step from where it stands to the X and Z of `to`, whose Y becomes that of the ground.
bool path_step(const Tread *tread, Vec3 from, Vec3 *to);
// Walks straight towards a point. `end` is how far it gets. Returns whether that is all the way.
bool path_line(const Tread *tread, Vec3 from, Vec3 to, Vec3 *end);

// `next` is the first corner of a way to the point, or else of one to the nearest place to it that
// was found. Returns whether the way goes there. It takes the places that it looks beyond off
// `budget`.
bool path_search(const Tread *tread, Vec3 from, Vec3 to, int32_t *budget, Vec3 *next);
