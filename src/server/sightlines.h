// server/sightlines.h: whether one person could see another. Opaque blocks and shut doors hide
// people. It errs towards yes by less than a wall's thickness, so nobody appears late at a corner.
#pragma once
#include "net/messages.h"

enum { VIEW_TILES = 2 * INTEREST_RADIUS + 3, VIEW_SIDE = VIEW_TILES * CHUNK_SIDE };

// The cells that opaque bodies fill in one layer of a chunk, as in Layer.
typedef struct {
    uint32_t rows[CHUNK_SIDE];
} Shades;

typedef struct {
    const uint32_t *blocks, *shades; // their rows; NULL until they are needed
} Tile;

// The rays from an eye that are still going, by how far east they get for each block north or
// south.
typedef struct {
    double low, high;
} Beam;
typedef VEC(Beam) Beams;

// All zeros, with a grid, is ready for use.
typedef struct {
    const Grid *grid;
    Table shaded; // entity -> the Int3 that it fills
    Table counts; // cell -> how many fill it
    Table layers; // the origin of a layer -> its Shades
    Vec3 eyes[2]; // where the viewer's is, and where it will be soon
    size_t eye_count;
    // Most who might be seen are in the eye's own layer, all of which is traced at once.
    bool level, traced;
    Int3 origin;
    Tile tiles[VIEW_TILES][VIEW_TILES];
    uint32_t seen[VIEW_SIDE][VIEW_TILES];
    Beams beams, onward;
} Sightlines;

void sightlines_free(Sightlines *lines);
// An entity has changed, or is gone.
void sightlines_note(Sightlines *lines, const Sim *sim, EntityRef entity);

void sightlines_stand(Sightlines *lines, Vec3 eye, Vec3 velocity);
// From where the last call stood. On a land, whoever is under the open sky is on everyone's map.
bool sightlines_see(Sightlines *lines, Vec3 foot, double height);
