#include "sim/lighting.h"

// What one entity has put into the lights.
typedef struct {
    Int3 lamp, shade;
    Rgbs color;
    bool shades;
} Share;

typedef struct Lighting {
    Lights *lights;
    Table shares, held;
} Lighting;

void lighting_destroy(Lighting *lighting) {
    if (!lighting)
        return;
    table_free_pointers(&lighting->shares);
    table_free(&lighting->held);
    lights_destroy(lighting->lights);
    free(lighting);
}

static Lighting *lighting_of(Sim *sim) {
    if (!sim->lighting) {
        sim->lighting = NEW(Lighting);
        sim->lighting->lights = lights_create(sim->grid);
        entities_watch(sim->entities, WATCH_LIGHT);
    }
    return sim->lighting;
}

static Share share_of(const Sim *sim, EntityRef entity) {
    Share share = {0};
    if (!entity.slot || !entity.slot->space_handle)
        return share;
    Vec3 position = place_of(sim->entities, entity)->position;
    const Light *light = light_of(sim->entities, entity);
    const Body *body = body_of(sim->entities, entity);
    if (light && light->on && !table_number(&sim->lighting->held, key_of(entity.id))) {
        share.lamp = vec3_cell(vec3_add(position, vec3(0, light->height, 0)));
        share.color = rgbs_of(light->color);
    }
    share.shades = body && body->opaque;
    share.shade = vec3_cell(position);
    return share;
}

static void refresh(Sim *sim, EntityId id) {
    Lighting *lighting = sim->lighting;
    Share *kept = table_pointer(&lighting->shares, key_of(id));
    Share before = kept ? *kept : (Share){0}, now = share_of(sim, sim_find(sim, id));
    // Adding first means that what stayed the same never reaches a count of zero.
    if (now.color)
        lights_add_lamp(lighting->lights, now.lamp, now.color);
    if (before.color)
        lights_remove_lamp(lighting->lights, before.lamp, before.color);
    if (now.shades)
        lights_add_shade(lighting->lights, now.shade);
    if (before.shades)
        lights_remove_shade(lighting->lights, before.shade);

    if (!now.color && !now.shades) {
        table_remove(&lighting->shares, key_of(id));
        free(kept);
    } else if (kept) {
        *kept = now;
    } else {
        table_set_pointer(&lighting->shares, key_of(id), memory_copy(&now, sizeof now));
    }
}

Lights *sim_lights(Sim *sim) {
    Lighting *lighting = lighting_of(sim);
    for (EntityId id = 0; entities_take_change(sim->entities, WATCH_LIGHT, &id);)
        refresh(sim, id);
    lights_update(lighting->lights);
    return lighting->lights;
}

void sim_hold_light(Sim *sim, EntityId id, bool held) {
    Lighting *lighting = lighting_of(sim);
    if (held)
        table_set_number(&lighting->held, key_of(id), 1);
    else
        table_remove(&lighting->held, key_of(id));
    entities_mark(sim->entities, WATCH_LIGHT, id);
}
