#include "render/seabed.h"

// Shares of the murk's range: beyond the first a sprite shows only as its colour, and beyond the
// second no ripples of light do.
#define PLAIN_SHARE 0.56
#define RIPPLE_SHARE 0.55
#define RIPPLE_DAYLIGHT 0.2
// Blocks to a side, at no distance and for each block of it.
#define MURKY_SIDE 5.0
#define MURKY_GROWTH 0.16
#define LAMPLIT_GROWTH 0.15
// In more daylight than this a lamp adds too little to be worth a cut.
#define DAZZLING 0.8

static double longest_side(const Water *water, Vec3 middle, double radius, double distance) {
    double side = water->range > 0 ? MURKY_SIDE + MURKY_GROWTH * distance : CHUNK_SIDE;
    if (water_daylight(water, middle.y - radius) > DAZZLING)
        return side;
    for (const WaterLamp *lamp = water->lamps; lamp < water->lamps + water->lamp_count; lamp++)
        if (water_lamp_touches(lamp, middle, radius))
            side = fmin(side, 1 + LAMPLIT_GROWTH * vec3_distance(lamp->position, middle));
    return side;
}

static SceneLayer layer_for(const Water *water, const Facet *facet, double y, double nearest) {
    double share = water->range > 0 ? nearest / water->range : 0;
    if (facet->layer != LAYER_OPAQUE)
        return facet->layer;
    if (share > PLAIN_SHARE)
        return LAYER_PLAIN;
    return facet->face == FACE_TOP && share < RIPPLE_SHARE &&
                   water_daylight(water, y) > RIPPLE_DAYLIGHT
               ? LAYER_RIPPLED
               : LAYER_OPAQUE;
}

static void draw_halves(const Easel *easel, const Facet *facet) {
    int u = facet->width >= facet->height ? facet->width / 2 : 0, v = u ? 0 : facet->height / 2;
    const Facet halves[] = {facet_part(facet, 0, 0, u ? u : facet->width, v ? v : facet->height),
                            facet_part(facet, u, v, facet->width - u, facet->height - v)};
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        if (sight_sees_any(easel->sight, facet_front_cells(easel, &halves[i])))
            seabed_draw(easel, &halves[i]);
}

void seabed_draw(const Easel *easel, const Facet *facet) {
    const Water *water = &easel->scene->water;
    Box box = box_of_cells(facet_front_cells(easel, facet));
    Vec3 middle = vec3_mix(box.min, box.max, 0.5);
    double radius = vec3_distance(middle, box.max),
           distance = vec3_distance(middle, easel->scene->camera.eye);
    int side = MAX(facet->width, facet->height);
    if (water->range > 0 && distance - radius > water->range)
        return;
    if (side > 1 && side > longest_side(water, middle, radius, distance)) {
        draw_halves(easel, facet);
        return;
    }
    Facet own = *facet;
    own.layer = (uint8_t)layer_for(water, facet, middle.y, distance - radius);
    facet_draw(easel, &own);
}
