#include "client/groves.h"

#include "sim/appearance.h"

// How many columns are surveyed for one frame.
enum { SURVEYS_PER_UPDATE = 16, MILD = 128 };
enum { CLIMATE_STRIDE = CHUNK_SIDE / GROVE_CLIMATES };

void groves_free(Groves *groves) {
    for (int32_t i = 0; i < groves->side * groves->side; i++)
        VEC_FREE(&groves->ring[i].things);
    free(groves->ring);
    free(groves->order.items);
    land_release(groves->land);
    memset(groves, 0, sizeof *groves);
}

const ModelLook *groves_look(const Sim *sim, NameId archetype) {
    const PatchPart *part = patch_find(&sim->content->archetypes[archetype].components,
                                       entities_component(sim->entities, &model_fields));
    return part ? part->values : NULL;
}

static int compare_distances(const void *first, const void *second) {
    const Int3 *a = first, *b = second;
    int32_t further = a->x * a->x + a->z * a->z - b->x * b->x - b->z * b->z;
    return further ? further : int3_compare(*a, *b);
}

static void begin(Groves *groves, Land *land, int32_t range) {
    int32_t reach = range / CHUNK_SIDE + 1;
    groves->land = land_hold(land);
    groves->range = range;
    groves->side = 1;
    while (groves->side <= 2 * reach)
        groves->side *= 2;
    groves->ring = NEW_ARRAY(Grove, (size_t)groves->side * (size_t)groves->side);
    Cells square = {int3(-reach, 0, -reach), int3(reach, 0, reach)};
    BOX_EACH (at, square)
        if (hypot(MAX(abs(at.x) - 1, 0), MAX(abs(at.z) - 1, 0)) * CHUNK_SIDE < range)
            VEC_PUSH(&groves->order, at);
    VEC_SORT(&groves->order, compare_distances);
}

static Grove *slot_of(const Groves *groves, Int3 at) {
    return &groves->ring[(at.z & (groves->side - 1)) * groves->side + (at.x & (groves->side - 1))];
}

static Int3 column_of(Int3 cell) {
    return int3(cell.x >> CHUNK_BITS, 0, cell.z >> CHUNK_BITS);
}

static void learn(Grove *grove, const Sim *sim, Int3 at) {
    LandSurvey survey;
    land_survey(sim->grid->land, at.x * CHUNK_SIDE, at.z * CHUNK_SIDE, 1, &survey);
    grove->at = at;
    grove->known = true;
    for (int z = 0; z < GROVE_CLIMATES; z++) {
        for (int x = 0; x < GROVE_CLIMATES; x++) {
            int column = (z * CHUNK_SIDE + x) * CLIMATE_STRIDE;
            grove->temperature[z][x] = survey.temperature[column];
            grove->moisture[z][x] = survey.moisture[column];
        }
    }
    grove->things.count = 0;
    land_things(sim->grid->land, &survey, &grove->things);
    size_t kept = 0;
    Cells feet = cells_none();
    double radius = 0;
    VEC_EACH (thing, &grove->things) {
        const ModelLook *look = groves_look(sim, thing->archetype);
        Appearance appearance =
            look ? appearance_of_variety(look, thing->variety) : (Appearance){0};
        if (!appearance.model)
            continue;
        radius = MAX(radius, sim->content->models[appearance.model].radius * appearance.scale);
        feet = cells_union(feet, cells_around(thing->cell, 0));
        grove->things.items[kept++] = *thing;
    }
    grove->things.count = kept;
    grove->box = box_grow(box_of_cells(feet), MIN(radius, CHUNK_SIDE));
}

void groves_update(Groves *groves, const Sim *sim, Vec3 eye, int32_t range) {
    if (groves->land != sim->grid->land || groves->range != range) {
        groves_free(groves);
        if (sim->grid->land)
            begin(groves, sim->grid->land, range);
    }
    Int3 middle = column_of(vec3_cell(eye));
    groves->known = int3_equal(middle, groves->middle) ? groves->known : 0;
    groves->middle = middle;
    for (int left = SURVEYS_PER_UPDATE; groves->known < groves->order.count; groves->known++) {
        Int3 at = int3_add(middle, groves->order.items[groves->known]);
        Grove *grove = slot_of(groves, at);
        if (grove->known && int3_equal(grove->at, at))
            continue;
        if (!left--)
            return;
        learn(grove, sim, at);
    }
}

static const Grove *find(const Groves *groves, Int3 at) {
    const Grove *grove = groves->ring ? slot_of(groves, at) : NULL;
    return grove && grove->known && int3_equal(grove->at, at) ? grove : NULL;
}

const Grove *groves_nth(const Groves *groves, size_t index) {
    return find(groves, int3_add(groves->middle, groves->order.items[index]));
}

Pixel groves_tint(const Groves *groves, const TintTable *tint, Int3 cell) {
    const Grove *grove = find(groves, column_of(cell));
    int x = (cell.x & CHUNK_MASK) / CLIMATE_STRIDE, z = (cell.z & CHUNK_MASK) / CLIMATE_STRIDE;
    return grove ? tint_at(tint, grove->temperature[z][x], grove->moisture[z][x])
                 : tint_at(tint, MILD, MILD);
}
