// client/minimap.h: a round, tilted model of the player's surroundings, kept up by a worker. In a
// submerged world it is a sonar instead.
#pragma once
#include "client/map_marks.h"
#include "render/diorama.h"

#define MINIMAP_SIDE 176.0F

typedef struct Minimap Minimap;

// A world has one at most. It must be a client's copy, and outlive it.
Minimap *minimap_create(Sim *sim);
void minimap_destroy(Minimap *minimap);

// What it would show around someone who stands there.
DioramaFrame minimap_frame(const Sim *sim, Vec3 foot, bool enlarged);
// Follows the player and the world's changes, without waiting for anything.
void minimap_update(Minimap *minimap, Vec3 foot, bool enlarged, double seconds);
// The newest that the worker has finished, and whether that is up to date.
const InsetModel *minimap_model(const Minimap *minimap);
bool minimap_settled(const Minimap *minimap);
// `rect` is square, and `tilt` is in degrees from looking straight down.
void minimap_draw(Minimap *minimap, Ui *ui, const Connection *connection, Rect rect, double tilt);
