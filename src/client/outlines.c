#include "client/outlines.h"

// In blocks: what is lower is left out, and nothing is larger or thinner.
#define LEAST_HEIGHT 0.7
#define LARGEST_SIZE 32.0
#define LEAST_WIDTH 0.6
// A tree's crown starts at this share of its height.
#define TIER_SHARE 0.3
// A box looks as large as something round when it is this many of that's mean radius wide.
#define WIDTH_IN_RADII 1.8

// It stands for the vertices between two heights.
static OutlineTier tier_of(const Model *model, const ModelLook *look, double low, double high) {
    Vec3 plain = {0}, dyed = {0};
    double count = 0, radius = 0;
    VEC_EACH (vertex, &model->vertices) {
        double height = MAX(vertex->position[AXIS_Y] * look->scale, 0);
        if (height < low || height > high)
            continue;
        Vec3 *sum = vertex->coat == COAT_DYED || !model->dyed ? &dyed : &plain;
        *sum = vec3_add(*sum, vec3(vertex->color[0], vertex->color[1], vertex->color[2]));
        radius += hypotf(vertex->position[AXIS_X], vertex->position[AXIS_Z]) * look->scale;
        count++;
    }
    double share = 1 / MAX(count, 1),
           width = CLAMP(WIDTH_IN_RADII * radius * share, LEAST_WIDTH, LARGEST_SIZE);
    return (OutlineTier){
        box_standing(vec3(0, low, 0), vec3(width, high - low, width)),
        pixel_opaque(vec3_cell(vec3_scale(plain, share))),
        pixel_dyed(pixel_opaque(vec3_cell(vec3_scale(dyed, share))), pixel_opaque(look->tint))};
}

Outline *outlines_create(const Sim *sim) {
    const Content *content = sim->content;
    size_t count = names_count(&content->names[KIND_ARCHETYPE]);
    Outline *outlines = NEW_ARRAY(Outline, count);
    for (NameId id = 1; id < count; id++) {
        const PatchPart *part = patch_find(&content->archetypes[id].components,
                                           entities_component(sim->entities, &model_fields));
        const ModelLook *look = part ? (const void *)part->values : NULL;
        if (!look || !look->model)
            continue;
        const Model *model = &content->models[look->model];
        double height = MIN(model->bounds.max.y * look->scale, LARGEST_SIZE);
        if (height >= LEAST_HEIGHT)
            outlines[id] = (Outline){true,
                                     model->climate_id,
                                     {tier_of(model, look, 0, height * TIER_SHARE),
                                      tier_of(model, look, height * TIER_SHARE, height * 0.9)}};
    }
    return outlines;
}
