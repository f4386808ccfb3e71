#include "audio/hearing.h"

#include "world/collide.h"

// What one wall lets through.
#define WALL_GAIN 0.55
#define WALL_TREBLE 0.05
// A source this near a surface is in front of it: a foot on the floor, or a tool on a pane.
#define CLEARANCE 0.1

double hearing_gain(const Sound *sound, double distance, double walls) {
    double share = distance / sound->range;
    return share < 1 ? sound->volume * (1 - share) / (1 + 3 * share) * pow(WALL_GAIN, walls) : 0;
}

double hearing_treble(double walls) {
    return pow(WALL_TREBLE, MIN(walls, 1.5));
}

// A block sounds from its nearest point, or its neighbours would hide it from all but straight on.
static Vec3 surface_of(const Grid *grid, Vec3 listener, Vec3 source) {
    Int3 cell = vec3_cell(source);
    if (!grid_solid(grid, cell))
        return source;
    return box_nearest(box_grow(box_of_cells((Cells){cell, cell}), CLEARANCE), listener);
}

bool hearing_in_vacuum(const Grid *grid, const Haze *haze, const WorldKind *world, Vec3 point) {
    Int3 cell = vec3_cell(point);
    uint8_t mark = haze_at(haze, cell);
    if (mark != HAZE_OUTSIDE)
        return mark == HAZE_VACUUM;
    for (size_t gas = 1; gas < COUNT_OF(world->outside.of); gas++)
        if (world->outside.of[gas])
            return false;
    // A block or a shut door has no air of its own, and sounds in the air beside it.
    for (Face face = 0; face < FACE_COUNT; face++)
        if (haze_at(haze, int3_step(cell, face)) >= HAZE_CLEAR && !grid_pane(grid, cell, face))
            return false;
    return true;
}

int hearing_walls(const Grid *grid, Vec3 listener, Vec3 source) {
    source = surface_of(grid, listener, source);
    double distance = vec3_distance(listener, source);
    Vec3 direction = vec3_scale(vec3_sub(source, listener), 1 / MAX(distance, CLEARANCE));
    int walls = 0;
    RayHit hit;
    for (double gone = 0;
         walls < WALL_LIMIT && collide_ray(grid, vec3_add(listener, vec3_scale(direction, gone)),
                                           direction, distance - CLEARANCE - gone, &hit);
         gone += hit.distance + CLEARANCE)
        walls += grid_block(grid, hit.block)->airtight;
    return walls;
}
