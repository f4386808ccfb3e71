#include "client/looks.h"

#include "rules/fluids/fluids.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/power/power.h"
#include "sim/appearance.h"

#define GAUGE_FPS 4.0
#define GAUGE_GLOW 0.35

NameId looks_sprite(const Content *content, const char *name) {
    NameId id = 0;
    names_find(&content->names[KIND_SPRITE], slice_of(name), &id);
    return id;
}

bool looks_unpowered(const Sim *sim, EntityRef entity) {
    const Light *light = light_of(sim->entities, entity);
    return !power_allows(sim, entity) && !(light && light->on);
}

Look looks_shown(const Sim *sim, EntityRef entity) {
    Look look = *look_of(sim->entities, entity);
    if (appearance_of(sim, entity).model)
        look.size = vec3(0, 0, 0); // its model is drawn instead
    if (looks_unpowered(sim, entity)) {
        look.glow = look.fps = 0;
        look.lights = 0;
    }
    const Lungs *lungs = lungs_of(sim->entities, entity);
    // The outfit stays in the look, since a model takes its colour from it.
    NameId guise = entity_has(sim->entities, entity, &person_fields) && health_dead(sim, entity)
                       ? looks_sprite(sim->content, "sprites/people/dead")
                   : lungs && lungs->suited ? looks_sprite(sim->content, "sprites/people/suited")
                                            : 0;
    look.sprite = guise ? guise : look.sprite;
    return look;
}

bool looks_gauge(const Sim *sim, EntityRef entity, Look *look) {
    const Gauge *gauge = gauge_of(sim->entities, entity);
    const FluidHolder *holder = gauge ? fluid_holder_of(sim->entities, entity) : NULL;
    if (!holder || !holder->fluid)
        return false;
    *look = (Look){.shape = SHAPE_BOX,
                   .sprite = gauge->sprite,
                   .size = gauge->size,
                   .offset = gauge->offset,
                   .scale = 1,
                   .glow = GAUGE_GLOW,
                   .fps = GAUGE_FPS,
                   .tint = sim->content->fluids[holder->fluid].color};
    // The last drop still shows as one row of pixels.
    look->size.y = MAX(gauge->size.y * holder->percent / 100, 1.0 / SPRITE_SIDE);
    return true;
}

const void *looks_held(const Sim *sim, EntityRef person, const FieldTable *component) {
    const Hands *hands = hands_of(sim->entities, person);
    const PatchPart *part = hands ? patch_find(&sim->content->archetypes[hands->held].components,
                                               entities_component(sim->entities, component))
                                  : NULL;
    return part ? part->values : NULL;
}
